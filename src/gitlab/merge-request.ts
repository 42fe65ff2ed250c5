import { markdownSettingsOf, markerOf, worthOf } from "../ci/comment.js";
import { type RangeReview, reviewRange } from "../ci/review.js";
import { repositoryOf } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import { code, link } from "../report/markdown/inline.js";
import { reviewAsMarkdown } from "../report/markdown/review.js";
import { MergeRequestApi } from "./api.js";
import type { Job, Log } from "./job.js";
import { type Draft, keepNote } from "./note.js";
import type { MergeRequest } from "./pipeline.js";
import { rangeOfMergeRequest } from "./revisions.js";

/** In a note, GitLab hides a longer diagram behind a warning. */
const LONGEST_DIAGRAM = 2000;

export async function reviewMergeRequest(job: Job, request: MergeRequest, log: Log): Promise<RangeReview> {
  const range = await rangeOfMergeRequest(repositoryOf(job.project), request, log);
  return reviewRange(job, range, () => labelsOf(job, request, log));
}

/** A label starts no pipeline, so those of this moment count, where the token can read them. */
async function labelsOf({ api }: Job, request: MergeRequest, log: Log): Promise<readonly string[]> {
  if (api === null) return request.labels;
  try {
    return (await new MergeRequestApi(api, request).standing()).labels;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    log.tell(`The labels are taken from CI_MERGE_REQUEST_LABELS. ${error.message}`);
    return request.labels;
  }
}

/** A note that cannot be written fails nothing: the log and the Code Quality report say the same. */
export async function writeNote(job: Job, request: MergeRequest, review: RangeReview, log: Log): Promise<void> {
  if (job.api === null) return log.tell("No note was written: GITLAB_TOKEN is not set, or is a protected variable.");
  const api = new MergeRequestApi(job.api, request);
  try {
    const { state, sha } = await api.standing();
    if (state !== "opened") return log.tell(`The merge request is ${state}, so the note is left as it is.`);
    const isCurrent = (sha ?? request.sourceHead) === request.sourceHead;
    if (isCurrent && (await keepNote(api, draftOf(job, review))) === "kept") return;
    log.tell("The merge request has a newer commit or pipeline, so the note is left as it is.");
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    log.tell(`The note is not up to date. ${error.message}`);
  }
}

/** `quoted` writes the label's name. */
export function acceptHint({ gate }: RangeReview, quoted: (label: string) => string): string {
  return `On purpose? Add the label ${quoted(gate.acceptLabel)} to the merge request, and run a new pipeline.`;
}

function draftOf(job: Job, review: RangeReview): Draft {
  const hints = [
    ...(job.logUrl === null ? [] : [link("job log", job.logUrl)]),
    ...(review.verdict === "failed" ? [acceptHint(review, code)] : []),
  ];
  const settings = { ...markdownSettingsOf(job, review, hints), longestDiagram: LONGEST_DIAGRAM };
  return {
    marker: markerOf(job),
    pipelineId: job.pipelineId,
    markdownWithin: (mostBytes) => reviewAsMarkdown(review, { ...settings, mostBytes }),
    worth: worthOf(review),
  };
}
