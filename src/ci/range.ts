import * as v from "valibot";
import { obtain, unlessRemoteFails } from "../project/git/history.js";
import type { Repository } from "../project/git/repository.js";
import { obtainMergeBase, obtainTip } from "./checkout.js";

/** Only a full id reaches git, so that nothing in an event can pass for an option. */
export const commitId = v.pipe(v.string(), v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "Not a full commit id"));
export const NO_COMMIT = /^0+$/;

/** The two trees to compare, both present in the clone. */
export interface Range {
  /** Null is the empty tree. */
  readonly base: string | null;
  readonly head: string;
  /** The tip of the branch that the change is proposed to. Null for a push. */
  readonly target: string | null;
}

/** A run for a branch or a tag, and for no proposed change. */
export interface BranchRun {
  readonly kind: "push" | "manual" | "schedule";
  /** Null for a tag. */
  readonly branch: string | null;
  readonly defaultBranch: string;
  /** Null unless a push moved a branch or tag that was there before. */
  readonly before: string | null;
  readonly head: string;
}

/** Of a branch as its author left it. */
export async function rangeOfProposal(repository: Repository, target: string, proposed: string): Promise<Range> {
  const [tip, head] = [await obtain(repository, target), await obtain(repository, proposed)];
  return { base: await obtainMergeBase(repository, tip, head), head, target: tip };
}

/** Of a change that the server has merged or rebased on trial. In a queue, `onto` has the changes ahead of it. */
export async function rangeOfTrialMerge(repository: Repository, onto: string, result: string): Promise<Range> {
  const base = await obtain(repository, onto);
  return { base, head: await obtain(repository, result), target: base };
}

/** Null where there is nothing to compare with. */
export async function rangeOfBranch(repository: Repository, run: BranchRun): Promise<Range | null> {
  const head = await obtain(repository, run.head);
  // After a force push, the server need not keep the old commit.
  const before = run.before === null ? null : await unlessRemoteFails(obtain(repository, run.before));
  if (before !== null) return { base: before, head, target: null };
  if (run.branch === run.defaultBranch) {
    const created = run.kind === "push" && run.before === null;
    return created ? { base: null, head, target: null } : null;
  }
  const tip = await obtainTip(repository, run.defaultBranch);
  return { base: tip === null ? null : await obtainMergeBase(repository, tip, head), head, target: null };
}
