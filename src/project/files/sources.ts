import { join } from "node:path";
import { chunksOf } from "../../collections/chunks.js";
import { Extractor, type Extraction } from "../../sources/extractor.js";
import type { FileStore, SourceFile } from "../../sources/file.js";
import { inputsUnder } from "../../sources/inputs.js";
import { settingsByPath } from "../../sources/settings.js";
import type { Options } from "../config/options.js";
import type { Project } from "../project.js";
import type { Content, Revision } from "../revision.js";
import { MAX_KEPT } from "./blob-tree.js";
import { decode } from "./decode.js";
import { readFromDisk } from "./disk.js";
import { installedFiles } from "./installed.js";
import { openTree, type Tree } from "./tree.js";
import { filesIn } from "./working-tree.js";

/** The scripts of some inputs, and the text of every file that went into them. */
export interface Sources {
  /** Only those that run SQL. */
  readonly inputs: readonly Extraction[];
  readonly texts: ReadonlyMap<string, string>;
}

const decoded = new WeakMap<Content, { readonly file: SourceFile; readonly encoding: string | undefined }>();

/** Two revisions that have the same blob get the same file, so that `perFile` does its work once. */
function decodeOnce(path: string, content: Content, encoding: string | undefined): SourceFile {
  const known = decoded.get(content);
  if (known?.file.path === path && known.encoding === encoding) return known.file;
  const file = decode(path, content, encoding);
  decoded.set(content, { file, encoding });
  return file;
}

/** Installed packages are in no revision, so every revision gets those that are on the disk. */
export function decodingStore(
  { paths, read }: Pick<Tree, "paths" | "read">,
  project: Project,
  options: Options,
): FileStore {
  const settingsOf = settingsByPath(options);
  const installed = new Set<string>();
  const fromDisk = (path: string): [string, Content][] =>
    installed.has(path) ? [[path, readFromDisk(join(project.folder, path))]] : [];
  return {
    paths,
    read: (wanted) =>
      chunksOf(wanted, MAX_KEPT).flatMap((chunk) =>
        [...read(chunk), ...chunk.flatMap(fromDisk)].map(([path, content]) =>
          decodeOnce(path, content, settingsOf(path).encoding),
        ),
      ),
    ignoredBelow: (folder) => {
      const found = paths().some((path) => path.startsWith(folder)) ? [] : installedFiles(project, folder);
      for (const path of found) installed.add(path);
      return found;
    },
  };
}

export async function sourcesAt(extractor: Extractor, paths: readonly string[]): Promise<Sources> {
  const extractions = await extractor.extract(paths);
  return { inputs: extractions.filter(({ scripts }) => scripts.length > 0), texts: extractor.texts() };
}

/** Of a whole revision. */
export function readSources(project: Project, revision: Revision, options: Options): Promise<Sources> {
  const store = storeAt(project, revision, options);
  return sourcesAt(new Extractor(store, options), store.paths().filter(inputsUnder(options)));
}

/** The inputs of a revision as they are written, in order of path. */
export function readInputs(project: Project, revision: Revision, options: Options): SourceFile[] {
  const store = storeAt(project, revision, options);
  return store.read(store.paths().filter(inputsUnder(options)).sort());
}

export function storeAt(project: Project, revision: Revision, options: Options): FileStore {
  if (revision.kind !== "working-tree") return decodingStore(openTree(project, revision), project, options);
  const paths = new Set(filesIn(project, project.folder, inputsUnder(options)));
  const read = (wanted: readonly string[]): Map<string, Content> =>
    new Map(wanted.filter((path) => paths.has(path)).map((path) => [path, readFromDisk(join(project.folder, path))]));
  return decodingStore({ paths: () => [...paths], read }, project, options);
}
