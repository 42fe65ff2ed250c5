import { listChanges, listStagedChanges } from "../git/changes.js";
import { listCommit, listIndex } from "../git/listing.js";
import { scopeOf, type Project } from "../project.js";
import type { Content, Revision } from "../revision.js";
import { treeOfBlobs, type Tree } from "./blob-tree.js";
import { openWorkingTree } from "./working-tree.js";

export type { Tree };

/** With `only`, a tree of at most that one file, which is quick to list. */
export function openTree(project: Project, revision: Revision, only?: string): Tree {
  switch (revision.kind) {
    case "empty":
      return treeOfBlobs(project, new Map(), "HEAD");
    case "commit":
      if (project.walk?.scope.prefix === project.prefix)
        return treeOfBlobs(project, project.walk.listingOf(revision.id), revision.id, project.walk.blobs);
      return treeOfBlobs(project, listCommit(scopeOf(project, only), revision.id), revision.id);
    case "index":
      return treeOfBlobs(project, listIndex(scopeOf(project, only)), "HEAD");
    case "working-tree":
      return openWorkingTree(project, only);
  }
}

export interface Trees {
  readonly base: Tree;
  readonly head: Tree;
  /** Holds every path that is not the same in both. */
  readonly suspect: Iterable<string>;
}

/** The head is listed as its changes to the base: that is quicker, and leaves out what `git add -N` only announces. */
export function openTrees(project: Project, base: Revision, head: Revision, baseProject = project): Trees {
  if (
    project.walk ||
    base.kind !== "commit" ||
    (head.kind !== "index" && head.kind !== "commit") ||
    baseProject.prefix !== project.prefix
  ) {
    const [older, newer] = [openTree(baseProject, base), openTree(project, head)];
    return { base: older, head: newer, suspect: suspectPaths(older, newer) };
  }
  const scope = scopeOf(project);
  const committed = listCommit(scope, base.id);
  const changes =
    head.kind === "commit" ? listChanges(scope, base.id, head.id) : (head.changes ?? listStagedChanges(scope, base.id));
  const get = (path: string): string | undefined =>
    changes.has(path) ? changes.get(path)?.after : committed.get(path);
  const keys = (): string[] => [...new Set([...committed.keys(), ...changes.keys()])].filter(get);
  const blobs = new Map<string, Content>();
  return {
    base: treeOfBlobs(project, committed, base.id, blobs),
    head: treeOfBlobs(project, { get, keys }, head.kind === "commit" ? head.id : base.id, blobs),
    suspect: [...changes.keys()],
  };
}

/** Holds every path that is not the same in both trees, and reads no file to tell. */
export function suspectPaths(older: Tree, newer: Tree): Set<string> {
  const isSuspect = (path: string): boolean => (newer.listing.get(path) ?? "") !== older.listing.get(path);
  return new Set([...older.paths().filter(isSuspect), ...newer.paths().filter(isSuspect)]);
}
