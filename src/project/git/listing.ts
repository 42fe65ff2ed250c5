import { git } from "./command.js";
import { CommitListing } from "./commit-listing.js";
import { isRegularMode, pathspec, type Scope } from "./scope.js";
import { parseStagedChanges, stagedChangesCommand } from "./staged-changes.js";

/** Regular files by their path in the project, each with the id of its content. Links and submodules are left out. */
export type Listing = Pick<ReadonlyMap<string, string>, "get"> & { keys(): Iterable<string> };

const INDEX_ENTRY = /(?:^|\0)100\d+ (\w+) 0\t([^\0]*)/g;
const WORKING_ENTRY = /(?:\? |(\w) (\d+) (\w+) \d\t)([^\0]*)\0/g;

export async function listCommit(scope: Scope, commit: string): Promise<CommitListing> {
  const output = await git(scope.repository, ["ls-tree", "-r", "-z", commit, ...pathspec(scope)]);
  return new CommitListing(output, scope.prefix);
}

export async function listIndex(scope: Scope): Promise<Listing> {
  const output = await git(scope.repository, ["ls-files", "--stage", "-z", ...pathspec(scope)]);
  const listing = new Map<string, string>();
  for (const [, id = "", path = ""] of output.matchAll(INDEX_ENTRY)) listing.set(path.slice(scope.prefix.length), id);
  return listing;
}

/** What the index changes in a commit: each path's new id, or null. */
export async function listStagedChanges(scope: Scope, commit: string): Promise<Map<string, string | null>> {
  return parseStagedChanges(await git(scope.repository, stagedChangesCommand(scope, commit)), scope);
}

export interface WorkingFiles {
  /** Files that are on disk as in the index, or that a sparse checkout leaves out. */
  readonly clean: ReadonlyMap<string, string>;
  /** Modified, deleted, in conflict, or untracked and not ignored. */
  readonly dirty: ReadonlySet<string>;
}

export async function listWorkingTree(scope: Scope): Promise<WorkingFiles> {
  const kinds = ["--stage", "--modified", "--others", "--exclude-standard"];
  const output = await git(scope.repository, ["ls-files", "-z", "-t", ...kinds, ...pathspec(scope)]);
  const clean = new Map<string, string>();
  const dirty = new Set<string>();
  for (const [, tag, mode = "", id = "", fullPath = ""] of output.matchAll(WORKING_ENTRY)) {
    const path = fullPath.slice(scope.prefix.length);
    if (tag !== "H" && tag !== "S") dirty.add(path);
    else if (isRegularMode(mode)) clean.set(path, id);
  }
  for (const path of dirty) clean.delete(path);
  return { clean, dirty };
}
