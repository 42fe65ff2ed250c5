import { findingsOfMerge } from "../delta/merge.js";
import { compareRevisions, type CompareOptions, type Comparison } from "../project/compare.js";
import type { Options } from "../project/config/options.js";
import { readOptions } from "../project/config/setup.js";
import { openTree } from "../project/files/tree.js";
import type { Project } from "../project/project.js";
import type { Revision } from "../project/revision.js";
import type { Review } from "../report/review.js";
import type { MetadataCatalog } from "./catalog.js";
import { gateOf, ownGate, verdictOf, type Gate, type Verdict } from "./gate.js";
import { projectIn } from "./moved-project.js";
import { formerInputs, withFindingsOfObscuredFiles, withFindingsOfSqlEdits } from "./sql-edits.js";

/** The trees are compared directly: finding a merge base is up to the caller. */
export interface ProposedChange {
  readonly base: Revision;
  readonly head: Revision;
  /** The branch that it is proposed to, whose settings judge it. A commit in the making has none, and its own do. */
  readonly target?: Revision;
  /** Of a merge, besides `base`. A finding then counts only if it is new against every parent. */
  readonly otherParents?: readonly Revision[];
}

/** What a front end can give a review. */
export interface ReviewServices {
  readonly openCatalog?: (options: Options) => Promise<MetadataCatalog>;
  /** The labels of the pull request. They are asked for only if the change would fail. */
  readonly labels?: () => Promise<readonly string[]>;
  readonly onProgress?: (activity: string) => void;
}

export interface JudgedReview extends Review {
  readonly gate: Gate;
  readonly verdict: Verdict;
  /** The project's folder in the base, which the change may have moved. */
  readonly basePrefix: string;
  /** With the base, and then with a merge's other parents, unless no file differs from the base. */
  readonly parents: readonly Comparison[];
}

/** The one review, of the hook, `diff` and the Action. */
export async function reviewChange(
  project: Project,
  change: ProposedChange,
  { openCatalog, labels, onProgress }: ReviewServices = {},
): Promise<JudgedReview> {
  const { base, head, target, otherParents = [] } = change;
  const targetGate = target && (await gateOf(project, { base, head, target }));
  const catalog = await openCatalog?.(targetGate?.options ?? (await readOptions(project, head)));
  const run = {
    reviewOptions: targetGate?.options,
    schemaSource: catalog?.schemaSource,
    lookUpSensitive: catalog?.sensitiveColumns,
    onProgress,
  };

  const first = await compareWithParent(project, change, run);
  const all = [first];
  // What is staged was listed against the first parent alone.
  const result: Revision = head.kind === "index" ? { kind: "index" } : head;
  for (const parent of first.delta.files.changed.length > 0 ? otherParents : [])
    all.push(await compareWithParent(project, { base: parent, head: result, target }, run));
  const comparison = all.length === 1 ? first : { ...first, ...ofMerge(first, all) };

  const gate = targetGate ?? ownGate(comparison.options);
  const outside = (await catalog?.outsideImpact(comparison)) ?? null;
  return {
    ...comparison,
    parents: all,
    outside,
    gate,
    verdict: await verdictOf(comparison.delta.findings, gate, labels),
  };
}

async function compareWithParent(
  project: Project,
  { base, head, target }: ProposedChange,
  run: CompareOptions,
): Promise<Comparison & { readonly basePrefix: string }> {
  const baseProject = projectIn(base, project, head);
  const compare = (more?: CompareOptions): Promise<Comparison> =>
    compareRevisions(project, base, head, { ...run, baseProject, ...more });
  let comparison = await compare();
  if (comparison.editsSqlAndSettings) {
    const former = formerInputs(comparison);
    // Only a change that judges itself may leave a file out of its own review.
    const tree = target || former.length === 0 ? null : openTree(project, head);
    const alsoRead = former.filter((path) => tree?.idOf(path) === undefined);
    comparison = await withFindingsOfSqlEdits(comparison, alsoRead, compare);
    if (target) comparison = await withFindingsOfObscuredFiles(comparison, compare);
  }
  return { ...comparison, basePrefix: baseProject.prefix };
}

function ofMerge({ delta }: Comparison, all: readonly Comparison[]): Pick<Review, "texts" | "delta"> {
  return {
    texts: new Map(all.flatMap(({ texts }) => [...texts])),
    delta: { ...delta, findings: findingsOfMerge(all) },
  };
}
