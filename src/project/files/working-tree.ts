import { createHash } from "node:crypto";
import { join } from "node:path";
import { isRegularFile, readFromDisk, walk } from "./disk.js";
import { listWorkingTree } from "../git/listing.js";
import { pathFrom, scopeOf, type Project } from "../project.js";
import type { Content } from "../revision.js";
import { treeOfBlobs, type Tree } from "./tree.js";
import { UserError } from "../user-error.js";

const SHA256_LENGTH = 64;

/** The working tree as git sees it. Only the files that differ from the index are read from the disk. */
export async function openWorkingTree(project: Project, only?: string): Promise<Tree> {
  const { clean, dirty } = await listWorkingTree(scopeOf(project, only));
  const unchanged = treeOfBlobs(project, clean, "HEAD");
  const onDisk = new Set([...dirty].filter((path) => isRegularFile(join(project.folder, path))));
  const [anyId] = clean.values();
  const algorithm = anyId?.length === SHA256_LENGTH ? "sha256" : "sha1";
  // Each file is read once, so that an editor saving it meanwhile cannot put one content under another's id.
  const loaded = new Map<string, { id: string; content: Content }>();
  const load = (path: string): { id: string; content: Content } => {
    const content = loaded.get(path)?.content ?? readFromDisk(join(project.folder, path));
    const file = loaded.get(path) ?? { id: blobId(content, algorithm), content };
    loaded.set(path, file);
    return file;
  };
  return {
    listing: clean,
    paths: () => [...clean.keys(), ...onDisk],
    idOf: (path) => (onDisk.has(path) ? load(path).id : clean.get(path)),
    read: async (paths) =>
      new Map([
        ...(await unchanged.read(paths)),
        ...paths.filter((path) => onDisk.has(path)).map((path) => [path, load(path).content] as const),
      ]),
  };
}

function blobId(content: Content, algorithm: string): string {
  if (!(content instanceof Uint8Array)) return content.reason;
  return createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** The files on disk in a folder that `wanted` accepts, by their path in the project. It needs no git. */
export async function filesIn(project: Project, folder: string, wanted: (path: string) => boolean): Promise<string[]> {
  const below = pathFrom(project.folder, folder);
  const known = await knownToGit(project, below);
  const found = known.filter((path) => wanted(path) && isRegularFile(join(project.folder, path)));
  if (found.length > 0) return found;
  // git knows of nothing in a folder that it ignores as a whole, which the user has nevertheless asked for.
  const walked = walk(folder).map((path) => pathFrom(project.folder, join(folder, path)));
  return walked.filter(wanted);
}

/** git, where it can be asked, also knows which ignored files are tracked all the same. */
async function knownToGit(project: Project, folder: string): Promise<string[]> {
  if (!project.repository) return [];
  try {
    const { clean, dirty } = await listWorkingTree(scopeOf(project, folder));
    return [...clean.keys(), ...dirty];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
