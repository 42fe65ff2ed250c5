import type { PublishReport } from "../datahub/report.js";
import { readOptions } from "../project/config/setup.js";
import { obtain } from "../project/git/history.js";
import { repositoryOf } from "../project/project.js";
import { revisionAt } from "../project/revision.js";
import { UserError } from "../project/user-error.js";
import { obtainTip } from "./checkout.js";
import type { CiJob } from "./job.js";
import { type BranchRun, rangeOfBranch } from "./range.js";
import { type RangeReview, reviewRange } from "./review.js";

export interface BranchReporter {
  readonly onReview: (review: RangeReview) => Promise<void>;
  readonly onNoReview: (why: string) => void;
}

/**
 * Reviews what was pushed, and publishes if this is the branch for that; null if it is not. No finding fails the run:
 * a push shows no label, so that would overrule a proposal whose break was accepted.
 */
export async function runOnBranch(
  job: CiJob,
  run: BranchRun,
  { onReview, onNoReview }: BranchReporter,
): Promise<PublishReport | null> {
  const server = job.datahub !== null && (await isPublishingBranch(job, run)) ? job.datahub : null;
  try {
    const range = await rangeOfBranch(repositoryOf(job.project), run);
    if (range === null) onNoReview("There is no earlier commit to compare with.");
    else await onReview(await reviewRange(job, range));
  } catch (error) {
    // An older commit that cannot be read, or be had, is no reason to keep the newest from DataHub.
    if (server === null || !(error instanceof UserError)) throw error;
    onNoReview(`This push could not be compared: ${error.message}`);
  }
  if (server === null) return null;
  const { publish } = await import("../datahub/publish.js");
  // It starts from DataHub's own checkpoint: the run for a push's `before` may never have happened.
  return publish({
    project: job.project,
    server,
    commit: run.head,
    all: run.kind === "schedule",
    hosting: {
      repository: job.repositoryName,
      url: job.repositoryUrl,
      fileRoute: job.routes.file,
      defaultBranch: run.branch ?? run.defaultBranch,
    },
  });
}

/** The repository's default branch publishes, unless its own configuration names another. No branch can name itself. */
async function isPublishingBranch({ project }: CiJob, run: BranchRun): Promise<boolean> {
  const repository = repositoryOf(project);
  const namesThisBranch = async (id: string | null): Promise<boolean> => {
    const options = await readOptions(project, revisionAt(id));
    return (options.datahub?.default_branch ?? run.defaultBranch) === run.branch;
  };
  if (!(await namesThisBranch(await obtain(repository, run.head)))) return false;
  return run.branch === run.defaultBranch || namesThisBranch(await obtainTip(repository, run.defaultBranch));
}
