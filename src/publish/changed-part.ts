import type { Analysis } from "../lineage/analysis.js";
import { analyzeRevision, type RunOptions } from "../project/analyze.js";
import { compareRevisions, type Comparison } from "../project/compare.js";
import { canObtain } from "../project/git/history.js";
import type { Project } from "../project/project.js";
import type { Revision } from "../project/revision.js";
import { labelsColumns } from "./plan.js";
import type { ResolvedRevision } from "./revision.js";

/** The part of a revision that a run looks at. */
export interface AnalyzedPart {
  readonly analysis: Analysis;
  /** The datasets that may differ from what was published, of which the analysis is exact. Null: it is of every file. */
  readonly names: ReadonlySet<string> | null;
  /** Of the whole revision. */
  readonly unreadable: ReadonlySet<string>;
}

export async function analyzeWhole(
  project: Project,
  { revision }: ResolvedRevision,
  run: RunOptions,
): Promise<AnalyzedPart> {
  const { analysis } = await analyzeRevision(project, revision, run);
  return { analysis, names: null, unreadable: analysis.unreadableFiles };
}

/** What changed since the published commit, under the same options. Null where that takes every file to tell. */
export async function analyzeChanges(
  project: Project,
  head: ResolvedRevision,
  published: { readonly commit: string | null; readonly unreadable: readonly string[] },
  run: RunOptions,
): Promise<AnalyzedPart | null> {
  const id = published.commit;
  if (id === null || !project.repository || !(await canObtain(project.repository, id))) return null;
  const comparison = await narrowComparison(project, { kind: "commit", id }, head, run);
  const unreadable = new Set(published.unreadable);
  return comparison && { analysis: comparison.after, names: comparison.whole, unreadable };
}

/** Its `whole` datasets have all the facts that are published. Null where no comparison can promise that. */
export async function narrowComparison(
  project: Project,
  base: Revision,
  { revision, options }: ResolvedRevision,
  run: RunOptions,
): Promise<Comparison | null> {
  // A tag comes from any distance upstream.
  const comparison = await compareRevisions(project, base, revision, { ...run, withUpstream: labelsColumns(options) });
  const { before, after, delta } = comparison;
  // What an unreadable file makes may be missing from both analyses.
  const isUnreadable = (file: string): boolean => before.unreadableFiles.has(file) || after.unreadableFiles.has(file);
  return delta.files.changed.some(isUnreadable) ? null : comparison;
}
