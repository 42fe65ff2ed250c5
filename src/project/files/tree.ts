import { prefetchBlobs, readBlobs } from "../git/blobs.js";
import { listCommit, listIndex, listStagedChanges, type Listing } from "../git/listing.js";
import { repositoryOf, scopeOf, type Project } from "../project.js";
import type { Content, Revision } from "../revision.js";

/** A project's regular files in one revision. */
export interface Tree {
  /** What git says of them. It leaves out the files of a working tree that have been edited. */
  readonly listing: Listing;
  readonly paths: () => string[];
  /** Equal ids mean equal content. Undefined for a path that is not there. */
  readonly idOf: (path: string) => string | undefined;
  /** Those of the paths that are there, in a fixed number of processes. */
  readonly read: (paths: readonly string[]) => Promise<Map<string, Content>>;
}

/** With `only`, a tree of at most that one file, which is quick to list. */
export async function openTree(project: Project, revision: Revision, only?: string): Promise<Tree> {
  switch (revision.kind) {
    case "empty":
      return treeOfBlobs(project, new Map(), "HEAD");
    case "commit":
      return treeOfBlobs(project, await listCommit(scopeOf(project, only), revision.id), revision.id);
    case "index":
      return treeOfBlobs(project, await listIndex(scopeOf(project, only)), "HEAD");
    case "working-tree":
      return (await import("./working-tree.js")).openWorkingTree(project, only);
  }
}

/** In a blobless clone, `commit` is where to look for the blobs that are missing. */
export function treeOfBlobs(project: Project, listing: Listing, commit: string): Tree {
  return {
    listing,
    paths: () => [...listing.keys()],
    idOf: (path) => listing.get(path),
    read: async (paths) => {
      const ids = paths.flatMap((path) => listing.get(path) ?? []);
      if (ids.length === 0) return new Map();
      await prefetchBlobs(repositoryOf(project), commit, ids);
      const blobs = await readBlobs(repositoryOf(project), ids);
      const contents = new Map<string, Content>();
      for (const path of paths) {
        const content = blobs.get(listing.get(path) ?? "");
        if (content) contents.set(path, content);
      }
      return contents;
    },
  };
}

export interface Trees {
  readonly base: Tree;
  readonly head: Tree;
  /** Holds every path that is not the same in both. */
  readonly suspect: Iterable<string>;
}

/** The index is listed as its changes to the base: that is quicker, and leaves out what `git add -N` only announces. */
export async function openTrees(project: Project, base: Revision, head: Revision): Promise<Trees> {
  if (base.kind !== "commit" || head.kind !== "index") {
    const [older, newer] = await Promise.all([openTree(project, base), openTree(project, head)]);
    const isSuspect = (path: string): boolean => (newer.listing.get(path) ?? "") !== older.listing.get(path);
    return { base: older, head: newer, suspect: new Set([...older.paths(), ...newer.paths()].filter(isSuspect)) };
  }
  const scope = scopeOf(project);
  const [committed, changes] = await Promise.all([
    listCommit(scope, base.id),
    head.changes ? new Map(head.changes) : listStagedChanges(scope, base.id),
  ]);
  const get = (path: string): string | undefined =>
    changes.has(path) ? (changes.get(path) ?? undefined) : committed.get(path);
  const keys = (): string[] => [...new Set([...committed.keys(), ...changes.keys()])].filter(get);
  return {
    base: treeOfBlobs(project, committed, base.id),
    head: treeOfBlobs(project, { get, keys }, base.id),
    suspect: [...changes.keys()],
  };
}
