import { catalogOpener } from "../datahub/server.js";
import type { Delta } from "../delta/model.js";
import { acceptFindings } from "../delta/verdict.js";
import { revisionAt } from "../project/revision.js";
import { type JudgedReview, reviewChange, type ReviewServices } from "../review/review.js";
import type { CiJob } from "./job.js";
import type { Range } from "./range.js";

export interface RangeReview extends JudgedReview {
  readonly range: Range;
}

/** With what DataHub knows, if the job names a server. */
export async function reviewRange(
  { project, datahub }: CiJob,
  range: Range,
  labels?: ReviewServices["labels"],
): Promise<RangeReview> {
  const change = {
    base: revisionAt(range.base),
    head: revisionAt(range.head),
    target: range.target === null ? undefined : revisionAt(range.target),
  };
  return { ...(await reviewChange(project, change, { openCatalog: catalogOpener(datahub, project), labels })), range };
}

/** For a log or an annotation, where a break that the label accepts must not look like an error. */
export function deltaAsJudged({ delta, verdict }: JudgedReview): Delta {
  return verdict === "accepted" ? { ...delta, findings: acceptFindings(delta.findings) } : delta;
}
