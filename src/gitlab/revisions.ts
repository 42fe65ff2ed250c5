import { obtainTip } from "../ci/checkout.js";
import { type Range, rangeOfProposal, rangeOfTrialMerge } from "../ci/range.js";
import type { Repository } from "../project/git/repository.js";
import { UserError } from "../project/user-error.js";
import type { Log } from "./job.js";
import type { MergeRequest } from "./pipeline.js";

export async function rangeOfMergeRequest(repository: Repository, request: MergeRequest, log: Log): Promise<Range> {
  const { onto, head, parentUrl, diffBase } = request;
  // In a train that is the car ahead. Where trains rebase, the result has no parent that says so.
  if (onto !== null) return rangeOfTrialMerge(repository, onto, head);
  if (parentUrl === null) return rangeFromTargetBranch(repository, request);
  try {
    // A fork's branch of the target's name is its author's own, and may be the very one that is proposed.
    return await rangeFromTargetBranch({ ...repository, remote: `${parentUrl}.git` }, request);
  } catch (error) {
    if (!(error instanceof UserError) || diffBase === null) throw error;
    log.tell(
      `This fork cannot read ${parentUrl}, so the settings of the merge base judge the change. ${error.message}`,
    );
    return rangeOfProposal(repository, diffBase, head);
  }
}

/** The branch's tip judges the change, since its author can start from any older commit. */
async function rangeFromTargetBranch(repository: Repository, { targetBranch, head }: MergeRequest): Promise<Range> {
  const tip = await obtainTip(repository, targetBranch);
  if (tip === null) throw new UserError(`The target branch ${targetBranch} no longer exists.`);
  return rangeOfProposal(repository, tip, head);
}
