import { CommitListing } from "./commit-listing.js";
import { gitBytes, gitListing } from "./local.js";
import { isRegularMode, pathspec, type Scope } from "./scope.js";

/** Regular files by their path in the project, each with the id of its content. Links and submodules are left out. */
export type Listing = Pick<ReadonlyMap<string, string>, "get"> & { keys(): Iterable<string> };

const INDEX_ENTRY = /(?:^|\0)100\d+ (\w+) 0\t([^\0]*)/g;
const WORKING_ENTRY = /(?:\? |(\w) (\d+) (\w+) \d\t)([^\0]*)\0/g;

export function listCommit(scope: Scope, commit: string): CommitListing {
  const output = gitBytes(scope.repository, ["ls-tree", "-r", "-z", commit, ...pathspec(scope)]);
  return new CommitListing(output, scope.prefix);
}

export function listIndex(scope: Scope): Listing {
  const output = gitListing(scope.repository, ["ls-files", "--stage", "-z", ...pathspec(scope)]);
  const listing = new Map<string, string>();
  for (const [, id = "", path = ""] of output.matchAll(INDEX_ENTRY)) listing.set(path.slice(scope.prefix.length), id);
  return listing;
}

export interface WorkingFiles {
  /** Files that are on disk as in the index, or that a sparse checkout leaves out. */
  readonly clean: ReadonlyMap<string, string>;
  /** Modified, deleted, in conflict, or untracked and not ignored. */
  readonly dirty: ReadonlySet<string>;
  /** Those of `clean` that git was told not to look for on the disk. */
  readonly unchecked: ReadonlySet<string>;
}

export function listWorkingTree(scope: Scope): WorkingFiles {
  const kinds = ["--stage", "--modified", "--others", "--exclude-standard"];
  const output = gitListing(scope.repository, ["ls-files", "-z", "-v", ...kinds, ...pathspec(scope)]);
  const clean = new Map<string, string>();
  const [dirty, unchecked] = [new Set<string>(), new Set<string>()];
  for (const [, tag = "?", mode = "", id = "", fullPath = ""] of output.matchAll(WORKING_ENTRY)) {
    const path = fullPath.slice(scope.prefix.length);
    if (!"HhSs".includes(tag)) dirty.add(path);
    else if (isRegularMode(mode)) clean.set(path, id);
    if ("hSs".includes(tag)) unchecked.add(path);
  }
  for (const path of dirty) clean.delete(path);
  return { clean, dirty, unchecked };
}
