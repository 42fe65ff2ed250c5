import { remembered } from "../collections/keyed.js";
import type { Problem } from "../sql/script.js";

export interface SourceFile {
  /** From the project's folder, with `/` between its parts. */
  readonly path: string;
  readonly text: string;
  /** Why the file cannot be read, with an offset into `text`, which is then only a guess at what it holds. */
  readonly problem?: Problem;
}

/** All the files of one revision, whether they are inputs or not. */
export interface FileStore {
  readonly paths: () => readonly string[];
  /** Those of the paths that are there. */
  readonly read: (paths: readonly string[]) => SourceFile[];
  /** The files on the disk below a folder that has none in this revision. From then on they can be read. */
  readonly ignoredBelow?: (folder: string) => readonly string[];
}

export function storeOf(files: readonly SourceFile[]): FileStore {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return { paths: () => [...byPath.keys()], read: (paths) => paths.flatMap((path) => byPath.get(path) ?? []) };
}

/** For work that needs nothing but one file. It is done once, also for two revisions that both have that file. */
export function perFile<Value>(compute: (file: SourceFile) => Value): (file: SourceFile) => Value {
  return remembered(new WeakMap<SourceFile, Value>(), compute);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its dot, in lower case. Empty if the file has none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot).toLowerCase() : "";
}
