import type { Server } from "../http/http.js";
import { repositoryOf } from "../project/project.js";
import { readOptions } from "../project/config/setup.js";
import { revisionAt } from "../project/revision.js";
import { blocks, verbatim } from "../report/markdown/blocks.js";
import { obtain, obtainTip } from "./checkout.js";
import type { BranchRun } from "./event.js";
import type { Job } from "./job.js";
import { addToSummary, log, setOutputs } from "./runner.js";

/** In characters. With the review before it, the summary must stay under its limit. */
const LONGEST_REPORT = 20_000;

/** The repository's default branch publishes, unless its own configuration names another. No branch can name itself. */
export async function isPublishingBranch({ project }: Job, run: BranchRun): Promise<boolean> {
  const repository = repositoryOf(project);
  const namesThisBranch = async (id: string | null): Promise<boolean> => {
    const options = await readOptions(project, revisionAt(id));
    return (options.datahub?.default_branch ?? run.defaultBranch) === run.branch;
  };
  if (!(await namesThisBranch(await obtain(repository, run.head)))) return false;
  return run.branch === run.defaultBranch || namesThisBranch(await obtainTip(repository, run.defaultBranch));
}

/** Brings DataHub up to date from its own checkpoint: the run for a push's `before` may never have happened. */
export async function publishRun(job: Job, server: Server, run: BranchRun): Promise<void> {
  const { publish } = await import("../datahub/publish.js");
  const { publishReportAsText } = await import("../datahub/report.js");
  const report = await publish({
    project: job.project,
    server,
    commit: run.head,
    all: run.kind === "schedule",
    hosting: { repository: job.repositoryName, url: job.repositoryUrl, defaultBranch: run.branch ?? run.defaultBranch },
  });
  const text = publishReportAsText(report);
  process.stdout.write(text);
  addToSummary(blocks("### DataHub", verbatim(text.slice(0, LONGEST_REPORT))));
  setOutputs({ published: report.sent.aspects });
  if (report.failures.length > 0) log("setFailed", report.failures.join(" "));
}
