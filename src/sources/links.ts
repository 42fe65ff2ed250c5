// A link is what a script was made from: a path, all the files of some name below a folder, or a word in those.
import { baseName, extensionOf } from "./file.js";

/** Follows which of those files there are. `folder` is empty or ends in `/`. */
export function listingLink(folder: string, name: string): string {
  return `${folder}\0${name}`;
}

/** Follows what they hold too. */
export function contentLink(folder: string, name: string): string {
  return `${folder}\0${name}\0`;
}

/** Says that they were searched for words. A change to one follows the `wordLink` of each word in its new text. */
export function searchLink(folder: string, name: string): string {
  return `${folder}\0${name}\0\0`;
}

export function wordLink(word: string): string {
  return `\0\0\0${word}`;
}

/** The empty word is in every text, and stands for a name that has no other. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/\w+/g)).add("");
}

/** The links that a change to a file follows, whatever its text. */
export function linksTo(path: string, change: "edited" | "added or removed"): string[] {
  return [path, ...linksAbove(path, contentLink), ...(change === "edited" ? [] : linksAbove(path, listingLink))];
}

/** One for each folder above a file, and each name that it is listed by. */
export function linksAbove(path: string, linkOf: (folder: string, name: string) => string): string[] {
  const names = namesOf(path);
  return foldersAbove(path).flatMap((folder) => names.map((name) => linkOf(folder, name)));
}

/** From the top. Each is empty or ends in `/`. */
export function foldersAbove(path: string): string[] {
  const folders = [""];
  for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1)) folders.push(path.slice(0, end + 1));
  return folders;
}

/** The names that a file is listed by: its own, its extension as `*.sql`, and `*`. */
export function namesOf(path: string): string[] {
  return [...new Set([baseName(path), `*${extensionOf(path)}`, "*"])];
}
