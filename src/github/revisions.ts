import { type Range, rangeOfProposal, rangeOfTrialMerge } from "../ci/range.js";
import { parentsOf, resolveCommit } from "../project/git/history.js";
import type { Repository } from "../project/git/repository.js";
import type { PullRequest } from "./event.js";

export async function rangeOfPullRequest(repository: Repository, pull: PullRequest): Promise<Range> {
  const checkedOut = await resolveCommit(repository, "HEAD");
  const [firstParent, secondParent] = checkedOut === null ? [] : await parentsOf(repository, checkedOut);
  // The payload's base can be older than the trial merge's, and would blame the pull request for others' commits.
  return checkedOut !== null && firstParent !== undefined && secondParent === pull.head
    ? rangeOfTrialMerge(repository, firstParent, checkedOut)
    : rangeOfProposal(repository, pull.base, pull.head);
}
