import { context } from "@actions/github";
import { runOnBranch } from "../ci/branch.js";
import { remoteDefaultBranch } from "../ci/checkout.js";
import { rangeOfTrialMerge } from "../ci/range.js";
import { type RangeReview, reviewRange } from "../ci/review.js";
import { remoteTarget } from "../project/git/history.js";
import { oldGitNotice } from "../project/git/version.js";
import { repositoryOf } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import { prose } from "../report/markdown/inline.js";
import { count } from "../report/wording.js";
import { withRetries } from "./api.js";
import { type BranchEvent, type MergeGroup, type PullRequest, triggerOf } from "./event.js";
import { type Job, readJob } from "./job.js";
import { reportPublishing, reportToPullRequest, reportToRunner } from "./report.js";
import { rangeOfPullRequest } from "./revisions.js";
import { addToSummary, log, setOutputs } from "./runner.js";

export async function run(): Promise<void> {
  const trigger = triggerOf(context);
  if (trigger.kind === "idle") return skipReview(trigger.why);
  // An old git passes over the token without a word.
  const oldGit = oldGitNotice();
  if (oldGit !== null) log("warning", oldGit);
  const job = readJob();
  if (job.project.repository === null) {
    throw new UserError("The workspace is not a git repository. Run actions/checkout first, with git on the PATH.");
  }
  switch (trigger.kind) {
    case "pull-request":
      return onPullRequest(job, trigger);
    case "merge-group":
      return onMergeGroup(job, trigger);
    case "push":
    case "manual":
    case "schedule":
      return onBranch(job, trigger);
  }
}

async function onPullRequest(job: Job, pull: PullRequest): Promise<void> {
  const range = await rangeOfPullRequest(repositoryOf(job.project), pull);
  const review = await reviewRange(job, range, () => Promise.resolve(pull.labels));
  await reportToRunner(job, review);
  if (await isOvertaken(job, pull)) log("info", "The pull request has newer commits, so the comment is left as it is.");
  else await reportToPullRequest(job, review, pull.number);
  enforce(review);
}

async function onMergeGroup(job: Job, group: MergeGroup): Promise<void> {
  const range = await rangeOfTrialMerge(repositoryOf(job.project), group.base, group.head);
  const review = await reviewRange(job, range, () => labelsOf(job, group));
  await reportToRunner(job, review);
  enforce(review);
}

async function onBranch(job: Job, event: BranchEvent): Promise<void> {
  const defaultBranch = event.defaultBranch ?? (await remoteDefaultBranch(repositoryOf(job.project)));
  const reporter = { onReview: (review: RangeReview) => reportToRunner(job, review), onNoReview: skipReview };
  const published = await runOnBranch(job, { ...event, defaultBranch }, reporter);
  if (published !== null) return reportPublishing(published);
  if (event.branch === defaultBranch) {
    log("info", "Nothing is published: there is no datahub-url, or the configuration names another branch.");
  }
}

/** A re-run has its old commit. First attempts are not asked about, as the ref can lag behind their event. */
async function isOvertaken({ project }: Job, { number, head }: PullRequest): Promise<boolean> {
  const isRerun = context.runAttempt > 1;
  return isRerun && ((await remoteTarget(repositoryOf(project), `refs/pull/${number}/head`)) ?? head) !== head;
}

function skipReview(why: string): void {
  log("info", why);
  addToSummary(`No lineage review. ${prose(why)}`);
  setOutputs({ verdict: "skipped" });
}

/** A break that its pull request accepted must get through the queue too. */
async function labelsOf({ api }: Job, { number }: MergeGroup): Promise<string[]> {
  if (api === null || number === null) return [];
  const { octokit, repository } = api;
  try {
    const request = { ...repository, issue_number: number, per_page: 100 };
    const labels = await withRetries(() => octokit.paginate(octokit.rest.issues.listLabelsOnIssue, request));
    return labels.map(({ name }) => name);
  } catch (error) {
    const problem = `The labels of pull request ${number} could not be read, so none accepts the change.`;
    log("warning", `${problem} ${String(error)}`);
    return [];
  }
}

function enforce({ verdict, delta }: RangeReview): void {
  if (verdict !== "failed") return;
  const findings = count(delta.findings.length, "finding");
  log("setFailed", `This change brings ${findings}. The job summary has the review.`);
}
