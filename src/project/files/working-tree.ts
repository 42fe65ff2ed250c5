import { join } from "node:path";
import { isRegularFile, readFromDisk, walk } from "./disk.js";
import { blobIdOf } from "../git/blob-id.js";
import { listWorkingTree } from "../git/listing.js";
import { pathFrom, scopeOf, type Project } from "../project.js";
import type { Content } from "../revision.js";
import { treeOfBlobs, type Tree } from "./blob-tree.js";
import { UserError } from "../user-error.js";

/** The working tree as git sees it. Only the files that differ from the index are read from the disk. */
export function openWorkingTree(project: Project, only?: string): Tree {
  const { clean, dirty } = listWorkingTree(scopeOf(project, only));
  const unchanged = treeOfBlobs(project, clean, "HEAD");
  const onDisk = new Set([...dirty].filter((path) => isRegularFile(join(project.folder, path))));
  const [anyId] = clean.values();
  // Each file is read once, so that an editor saving it meanwhile cannot put one content under another's id.
  const loaded = new Map<string, { id: string; content: Content }>();
  const load = (path: string): { id: string; content: Content } => {
    const content = loaded.get(path)?.content ?? readFromDisk(join(project.folder, path));
    const file = loaded.get(path) ?? {
      id: content instanceof Uint8Array ? blobIdOf(content, anyId) : content.reason,
      content,
    };
    loaded.set(path, file);
    return file;
  };
  return {
    listing: clean,
    paths: () => [...clean.keys(), ...onDisk],
    idOf: (path) => (onDisk.has(path) ? load(path).id : clean.get(path)),
    read: (paths) =>
      new Map([
        ...unchanged.read(paths),
        ...paths.filter((path) => onDisk.has(path)).map((path) => [path, load(path).content] as const),
      ]),
  };
}

/** The files on disk in a folder, by their path in the project. It needs no git. */
export function filesIn(project: Project, folder: string, isInput: (path: string) => boolean): string[] {
  const found = knownToGit(project, pathFrom(project.folder, folder));
  if (found.some(isInput)) return found;
  // git knows of nothing in a folder that it ignores as a whole, which the user has nevertheless asked for.
  return walk(folder).map((path) => pathFrom(project.folder, join(folder, path)));
}

/** git, where it can be asked, also knows which ignored files are tracked all the same. */
function knownToGit(project: Project, folder: string): string[] {
  if (!project.repository) return [];
  try {
    const { clean, dirty, unchecked } = listWorkingTree(scopeOf(project, folder));
    const isThere = (path: string): boolean => isRegularFile(join(project.folder, path));
    return [...clean.keys(), ...dirty].filter((path) => (clean.has(path) && !unchecked.has(path)) || isThere(path));
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
