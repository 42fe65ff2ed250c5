import type { Change, Delta } from "../delta/model.js";
import type { JudgedReview } from "../review/review.js";
import type { Commit } from "./commits.js";
import type { Rename } from "./renames.js";

/** What is told of one commit. */
export type Entry = Compared | Uncompared;

export interface Compared {
  readonly commit: Commit;
  readonly review: JudgedReview;
  /** The review's, less what a merge only brings in, and less what does not concern the name that is followed. */
  readonly delta: Delta;
  /** Null unless a name is followed. */
  readonly followed: Followed | null;
}

export interface Followed {
  readonly renames: readonly Pick<Rename, "before" | "after">[];
  /** Edited files of what is followed that could not be read in full, and may hide a change. */
  readonly unread: readonly string[];
}

/** A commit whose configuration or schema snapshot cannot be read. */
export interface Uncompared {
  readonly commit: Commit;
  readonly fault: string;
}

/** Of a merge, the changes that are new against every parent. Any other is listed at the commit that made it. */
export function ownDelta({ delta, parents: [, ...others] }: JudgedReview): Delta {
  if (others.length === 0) return delta;
  const keySets = others.map((other) => new Set(other.delta.changes.map(keyOf)));
  const changes = delta.changes.filter((change) => keySets.every((keys) => keys.has(keyOf(change))));
  return { files: delta.files, changes, impact: [], findings: delta.findings };
}

function keyOf({ kind, dataset, column, before, after }: Change): string {
  // A rewiring against one parent may be a recomputation against the other.
  const what = kind === "column-rewired" ? "column-recomputed" : kind;
  return JSON.stringify([what, dataset, column, kind.startsWith("upstream-") ? (before ?? after) : null]);
}

export function isEmpty({ delta, followed }: Compared): boolean {
  const told = followed ? followed.renames.length + followed.unread.length : 0;
  return told + delta.changes.length + delta.findings.length === 0;
}
