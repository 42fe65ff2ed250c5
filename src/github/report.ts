import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { markdownSettingsOf, markerOf, worthOf } from "../ci/comment.js";
import { deltaAsJudged, type RangeReview } from "../ci/review.js";
import type { PublishReport } from "../datahub/report.js";
import type { Delta } from "../delta/model.js";
import { blocks, verbatim } from "../report/markdown/blocks.js";
import { code, link } from "../report/markdown/inline.js";
import { reviewAsMarkdown } from "../report/markdown/review.js";
import { reviewAsText } from "../report/text/review.js";
import { isForbidden } from "./api.js";
import { keepComment, MOST_COMMENT_BYTES } from "./comment.js";
import type { Job } from "./job.js";
import { addToSummary, annotate, log, MOST_SUMMARY_BYTES, setOutputs } from "./runner.js";

/** In characters. With the review before it, the summary must stay under its limit. */
const LONGEST_PUBLISH_REPORT = 20_000;

/** The log, the annotations, the summary and the outputs. None of them needs a token. */
export async function reportToRunner(job: Job, review: RangeReview): Promise<void> {
  const { range, verdict } = review;
  const delta = deltaAsJudged(review);
  process.stdout.write(await reviewAsText({ ...review, delta }, { color: false }));
  annotate(delta, job.project.prefix);
  addToSummary(reviewAsMarkdown(review, { ...markdownSettingsOf(job, review, []), mostBytes: MOST_SUMMARY_BYTES }));
  const errors = review.delta.findings.filter(({ severity }) => severity === "error").length;
  setOutputs({
    verdict,
    errors,
    warnings: delta.findings.length - errors,
    changes: delta.changes.length,
    "affected-datasets": new Set(delta.impact.map(({ dataset }) => dataset)).size,
    "delta-file": save(delta),
    base: range.base ?? "",
    head: range.head,
  });
}

/** A comment that cannot be written fails nothing: the summary and the annotations say the same. */
export async function reportToPullRequest(job: Job, review: RangeReview, pullNumber: number): Promise<void> {
  if (!job.comments) return;
  if (job.api === null) return logNoComment("notice", "there is no github-token");
  const settings = markdownSettingsOf(job, review, hintsOf(job, review));
  try {
    const url = await keepComment(job.api, {
      pullNumber,
      marker: markerOf(job),
      markdown: reviewAsMarkdown(review, { ...settings, mostBytes: MOST_COMMENT_BYTES }),
      worth: worthOf(review),
    });
    setOutputs({ "comment-url": url ?? "" });
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (isForbidden(error)) logNoComment("notice", "this is a fork, or the workflow lacks `pull-requests: write`");
    else logNoComment("warning", error.message);
  }
}

function logNoComment(level: "notice" | "warning", reason: string): void {
  log(level, `No comment was written (${reason}). The review is in the job summary.`);
}

function hintsOf({ runUrl }: Job, { gate, verdict }: RangeReview): string[] {
  const hints = runUrl === null ? [] : [link("job summary", runUrl)];
  if (verdict !== "failed") return hints;
  return [...hints, `On purpose? The label ${code(gate.acceptLabel)} accepts it for this pull request.`];
}

export async function reportPublishing(report: PublishReport): Promise<void> {
  const text = (await import("../datahub/report.js")).publishReportAsText(report);
  process.stdout.write(text);
  addToSummary(blocks("### DataHub", verbatim(text.slice(0, LONGEST_PUBLISH_REPORT))));
  setOutputs({ published: report.sent.aspects });
  if (report.failures.length > 0) log("setFailed", report.failures.join(" "));
}

/** An output is too small for a large delta, so later steps get a file. */
function save(delta: Delta): string {
  const file = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "lineage-delta-")), "delta.json");
  writeFileSync(file, JSON.stringify(delta));
  return file;
}
