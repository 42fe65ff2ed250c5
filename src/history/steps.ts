import { readOptions } from "../project/config/setup.js";
import { listChangesOfCommits, type Changes } from "../project/git/changes.js";
import { scopeOf, type Project } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import { Walk } from "../project/walk.js";
import { inputsUnder } from "../sources/inputs.js";
import type { Commit } from "./commits.js";

/** A commit, and the project to compare it in: that knows its trees and those of its parents without asking git. */
export interface Step {
  readonly commit: Commit;
  readonly project: Project;
  /** Whether the project's folder is the same as in the first parent. */
  readonly isIdle: boolean;
}

/** Batches start small, so that the first commits come at once, and grow to spare processes. */
const FIRST_BATCH = 8;
const LARGEST_BATCH = 128;
/** A walk keeps every file that it has read, so a long history takes several. */
const COMMITS_PER_WALK = 2_000;

export async function* stepsThrough(start: Project, commits: readonly Commit[]): AsyncGenerator<Step> {
  for (let from = 0; from < commits.length; from += COMMITS_PER_WALK)
    yield* stepsOfWalk(start, commits.slice(from, from + COMMITS_PER_WALK));
}

async function* stepsOfWalk(start: Project, commits: readonly Commit[]): AsyncGenerator<Step> {
  const walk = new Walk(scopeOf(start));
  const project = { ...start, walk };
  for (
    let from = 0, size = FIRST_BATCH;
    from < commits.length;
    from += size, size = Math.min(2 * size, LARGEST_BATCH)
  ) {
    const batch = commits.slice(from, from + size);
    const pairs = batch.flatMap(({ id, parents }) => parents.map((parent) => [id, parent] as const));
    const changes = listChangesOfCommits(walk.scope, pairs);
    await readAhead(project, batch, changes);
    for (const commit of batch) {
      const own = changes.splice(0, commit.parents.length);
      for (const [index, each] of own.entries()) walk.addParent(commit.parents[index] ?? "", commit.id, each);
      yield { commit, project, isIdle: own[0]?.size === 0 };
      walk.leave(commit.id);
    }
  }
}

/** Every version of every input in a batch. Any other file is read when it is asked for. */
async function readAhead(
  project: Project & { readonly walk: Walk },
  batch: readonly Commit[],
  changes: readonly Changes[],
): Promise<void> {
  const [newest] = batch;
  if (!newest) return;
  const options = await readOptions(project, { kind: "commit", id: newest.id }).catch((error: unknown) => {
    // The commit's own review reports it.
    if (error instanceof UserError) return {};
    throw error;
  });
  const isInput = inputsUnder(options);
  const edits = changes.flatMap((each) => [...each]);
  const versions = [
    ...project.walk.listingOf(newest.id),
    ...edits.flatMap(([path, { before, after }]) => [[path, before] as const, [path, after] as const]),
  ];
  project.walk.load(
    versions.flatMap(([path, id]) => (id !== undefined && isInput(path) ? id : [])),
    batch.flatMap(({ id, parents }) => [id, ...parents]),
  );
}
