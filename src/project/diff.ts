import { findingsOfMerge } from "../delta/merge.js";
import { compareRevisions, type CompareOptions, type Comparison } from "./compare.js";
import type { Glance } from "./git/glance.js";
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

/** The index against HEAD. In a merge, a finding counts only if it is new against every parent. */
export async function compareStaged(project: Project, glance: Glance | null, run: CompareOptions): Promise<Comparison> {
  const repository = repositoryOf(project);
  const [base, index]: [Revision, Revision] = glance?.head
    ? [
        { kind: "commit", id: glance.head },
        { kind: "index", changes: glance.changes },
      ]
    : [await checkedOut(repository), { kind: "index" }];
  const comparison = await compareRevisions(project, base, index, run);
  const all = [comparison];
  for (const id of comparison.delta.files.changed.length > 0 ? mergeHeads(repository) : []) {
    all.push(await compareRevisions(project, { kind: "commit", id }, { kind: "index" }, run));
  }
  if (all.length === 1) return comparison;
  const texts = new Map(all.flatMap((each) => [...each.texts]));
  return { ...comparison, texts, delta: { ...comparison.delta, findings: findingsOfMerge(all) } };
}

/** From the merge base of two revisions, as users name them, to the second; without it, to the working tree. */
export async function revisionsToCompare(
  project: Project,
  baseName?: string,
  headName?: string,
): Promise<[Revision, Revision]> {
  const repository = repositoryOf(project);
  if (baseName === undefined) return [await checkedOut(repository), { kind: "working-tree" }];
  // git allows no ".." in a name, so this can only be a range.
  const range = headName === undefined ? /^(.+?)\.{2,3}(.*)$/.exec(baseName) : null;
  if (range) return revisionsToCompare(project, range[1], range[2] || "HEAD");
  const headId = await requireCommit(repository, headName ?? "HEAD");
  const head: Revision = headName === undefined ? { kind: "working-tree" } : { kind: "commit", id: headId };
  if (EMPTY_TREES.includes(baseName)) return [{ kind: "empty" }, head];
  const id = await mergeBase(repository, await requireCommit(repository, baseName), headId);
  if (id !== null) return [{ kind: "commit", id }, head];
  throw new UserError(`${baseName} and ${headName ?? "HEAD"} have no common ancestor${await shallowHint(repository)}.`);
}

async function checkedOut(repository: Repository): Promise<Revision> {
  return revisionAt(await resolveCommit(repository, "HEAD"));
}

async function requireCommit(repository: Repository, name: string): Promise<string> {
  const id = await resolveCommit(repository, name);
  if (id === null) throw new UserError(`There is no commit named ${name}${await shallowHint(repository)}.`);
  return id;
}

async function shallowHint(repository: Repository): Promise<string> {
  return (await isShallow(repository))
    ? ' in this shallow clone; "git fetch --unshallow" gets the rest of the history'
    : "";
}
