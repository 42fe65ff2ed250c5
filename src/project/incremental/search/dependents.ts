import type { SourceFile } from "../../../sources/file.js";
import { linksAbove, linksTo, searchLink, wordLink, wordsIn } from "../../../sources/links.js";
import type { Change } from "../../git/changes.js";
import { searchKey } from "./keys.js";
import type { SearchIndex } from "./search-index.js";

/**
 * The inputs whose scripts were made from any of the changed files, or that looked for one.
 * @param read Gives the files as they now are. Without it, a file that was searched may hold any word.
 */
export function dependentsOf(
  index: SearchIndex,
  changes: Iterable<readonly [string, Change]>,
  read?: (paths: readonly string[]) => SourceFile[],
): Set<string> {
  const linked = (links: Iterable<string>): Set<string> =>
    index.find(new Set(Array.from(links, (link) => searchKey("link", link))));
  const links: string[] = [];
  const searched: string[] = [];
  for (const [path, { before, after }] of changes) {
    links.push(...linksTo(path, before !== undefined && after !== undefined ? "edited" : "added or removed"));
    const searches = linksAbove(path, searchLink);
    if (!read) links.push(...searches);
    else if (linked(searches).size > 0) searched.push(path);
  }
  for (const { text } of read?.(searched) ?? []) for (const word of wordsIn(text)) links.push(wordLink(word));
  return linked(links);
}
