import type { StagedState } from "./git/staged-state.js";
import { isShallow, mergeBase, resolveCommit } from "./git/history.js";
import { mergeHeads, type Repository } from "./git/repository.js";
import { repositoryOf, type Project } from "./project.js";
import { revisionAt, type Revision } from "./revision.js";
import { UserError } from "./user-error.js";

/** Under SHA-1 and under SHA-256. Scripts pass it as the base of a first commit. */
const EMPTY_TREES = [
  "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
];

/** The index against HEAD, and in a merge against the other parents too. */
export async function stagedRevisions(
  project: Project,
  staged: StagedState | null,
): Promise<{ base: Revision; head: Revision; otherParents: Revision[] }> {
  const repository = repositoryOf(project);
  const otherParents = mergeHeads(repository).map(revisionAt);
  if (!staged?.head) return { base: await checkedOut(repository), head: { kind: "index" }, otherParents };
  return { base: revisionAt(staged.head), head: { kind: "index", changes: staged.changes }, otherParents };
}

/**
 * From the merge base of two revisions, as users name them, to the second; without it, to the working tree.
 * `target` is the first of them itself.
 */
export async function namedRevisions(
  project: Project,
  baseName?: string,
  headName?: string,
): Promise<{ base: Revision; head: Revision; target?: Revision }> {
  const repository = repositoryOf(project);
  if (baseName === undefined) return { base: await checkedOut(repository), head: { kind: "working-tree" } };
  // git allows no ".." in a name, so this can only be a range.
  const range = headName === undefined ? /^(.+?)\.{2,3}(.*)$/.exec(baseName) : null;
  if (range) return namedRevisions(project, range[1], range[2] || "HEAD");
  const headId = await requireCommit(repository, headName ?? "HEAD");
  const head: Revision = headName === undefined ? { kind: "working-tree" } : revisionAt(headId);
  if (EMPTY_TREES.includes(baseName)) return { base: { kind: "empty" }, head };
  const targetId = await requireCommit(repository, baseName);
  const id = await mergeBase(repository, targetId, headId);
  if (id !== null) return { base: revisionAt(id), head, target: revisionAt(targetId) };
  throw new UserError(`${baseName} and ${headName ?? "HEAD"} have no common ancestor${await shallowHint(repository)}.`);
}

async function checkedOut(repository: Repository): Promise<Revision> {
  return revisionAt(await resolveCommit(repository, "HEAD"));
}

export async function requireCommit(repository: Repository, name: string): Promise<string> {
  const id = await resolveCommit(repository, name);
  if (id === null) throw new UserError(`There is no commit named ${name}${await shallowHint(repository)}.`);
  return id;
}

async function shallowHint(repository: Repository): Promise<string> {
  return (await isShallow(repository))
    ? ' in this shallow clone; "git fetch --unshallow" gets the rest of the history'
    : "";
}
