import { rmSync, writeFileSync } from "node:fs";
import { runOnBranch } from "../ci/branch.js";
import type { BranchRun } from "../ci/range.js";
import { deltaAsJudged, type RangeReview } from "../ci/review.js";
import type { PublishReport } from "../datahub/report.js";
import { oldGitNotice } from "../project/git/version.js";
import type { ProjectRequest } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import { deltaAsCodeQuality } from "../report/code-quality.js";
import { reviewAsText } from "../report/text/review.js";
import type { Verdict } from "../review/gate.js";
import { type Job, type Log, readJob } from "./job.js";
import { acceptHint, reviewMergeRequest, writeNote } from "./merge-request.js";
import { type MergeRequest, triggerOf } from "./pipeline.js";

/** The job that `init` writes hands this file to GitLab. */
const REPORT_FILE = "gl-code-quality-report.json";

export interface Outcome {
  /** Only a merge request is judged. */
  readonly verdict?: Verdict;
  readonly published?: PublishReport;
}

export async function runInPipeline(
  environment: NodeJS.ProcessEnv,
  request: ProjectRequest,
  log: Log,
): Promise<Outcome> {
  const trigger = triggerOf(environment);
  const job = readJob(environment, request);
  // A change may have committed a report of its own, or a link that the writing would follow.
  rmSync(REPORT_FILE, { force: true });
  // An old git passes over the token without a word.
  const oldGit = oldGitNotice();
  if (oldGit !== null) log.tell(oldGit);
  if (job.project.repository === null) {
    throw new UserError("The job has no git repository. Set GIT_STRATEGY to fetch or clone.");
  }
  return "iid" in trigger ? onMergeRequest(job, trigger, log) : onBranch(job, trigger, log);
}

async function onMergeRequest(job: Job, request: MergeRequest, log: Log): Promise<Outcome> {
  const review = await reviewMergeRequest(job, request, log);
  const { verdict, gate } = review;
  await print(review, log);
  writeFileSync(REPORT_FILE, deltaAsCodeQuality(deltaAsJudged(review), job.project.prefix));
  // A train's review is of the cars ahead too, which may yet leave it.
  if (request.kind === "merge-request") await writeNote(job, request, review, log);
  if (verdict === "accepted") log.tell(`The label ${gate.acceptLabel} accepts the findings.`);
  if (verdict === "failed") log.tell(`The findings fail this job. ${acceptHint(review, String)}`);
  return { verdict };
}

async function onBranch(job: Job, run: BranchRun, log: Log): Promise<Outcome> {
  // GitLab compares a merge request's report with its target's, and would call each finding of this push fixed.
  writeFileSync(REPORT_FILE, "[]\n");
  const published = await runOnBranch(job, run, { onReview: (review) => print(review, log), onNoReview: log.tell });
  if (published !== null) return { published };
  log.tell(
    run.branch === run.defaultBranch
      ? "Nothing is published: DATAHUB_GMS_URL is not set, or the configuration names another branch."
      : "This is not a merge request pipeline, so no finding fails it and no note is written.",
  );
  return {};
}

async function print(review: RangeReview, log: Log): Promise<void> {
  const { base, head } = review.range;
  log.tell(`Compared ${head.slice(0, 8)} with ${base?.slice(0, 8) ?? "an empty tree"}.`);
  for (const notice of review.gate.notices) log.tell(notice);
  log.print(
    (await reviewAsText({ ...review, delta: deltaAsJudged(review) }, { color: false })) || "No lineage changed.",
  );
}
