import { append, remembered } from "../collections/keyed.js";
import { perFile, type SourceFile } from "./file.js";
import type { Files } from "./files.js";
import { searchLink, wordLink, wordsIn } from "./links.js";

/** Past so many, it is quicker to list each file's words once than to search its text for each name. */
const FEW_SEARCHES = 50;

const wordsOf = perFile(({ text }) => wordsIn(text));

/** Finds files by the names in their text. Whoever asks depends only on the files that hold those, now or after an edit. */
export class NameSearch {
  /** In order of path. */
  readonly all: readonly SourceFile[];
  private readonly found = new Map<string, SourceFile[]>();
  private byWord: Map<string, SourceFile[]> | undefined;

  /** Of the files that `Files.pathsBelow` gives for each folder and each of the file names. */
  constructor(
    private readonly files: Files,
    folders: readonly string[],
    fileNames: readonly string[],
  ) {
    const paths = folders.flatMap((folder) =>
      fileNames.flatMap((name) => {
        files.link(searchLink(folder, name));
        return files.peekBelow(folder, name);
      }),
    );
    this.all = files.load([...new Set(paths)].sort());
  }

  /** Those that hold all the names. The rarest should come first. */
  holding(...names: [string, ...string[]]): readonly SourceFile[] {
    const word = /\w+/.exec(names[0])?.[0] ?? "";
    const search = (): SourceFile[] =>
      this.candidatesFor(word).filter(({ text }) => names.every((name) => holdsName(text, name)));
    const found = remembered(this.found, search)(names.join("\0"));
    this.files.link(wordLink(word));
    for (const { path } of found) this.files.link(path);
    return found;
  }

  private candidatesFor(word: string): readonly SourceFile[] {
    if (this.found.size <= FEW_SEARCHES) return this.all;
    if (!this.byWord) {
      this.byWord = new Map();
      for (const file of this.all) for (const each of wordsOf(file)) append(this.byWord, each, file);
    }
    return this.byWord.get(word) ?? [];
  }
}

/** Not as a part of a longer name, nor in a `ref`, which only uses it. */
function holdsName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + name.length))
    if (
      !/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length)) &&
      !text.startsWith("ref(", at - "ref('".length)
    )
      return true;
  return false;
}
