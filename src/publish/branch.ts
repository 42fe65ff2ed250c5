import type { Options } from "../project/config/options.js";
import { git } from "../project/git/command.js";
import {
  canObtain,
  currentBranch,
  deepen,
  defaultBranch,
  isAncestor,
  isShallow,
  remoteTarget,
  remoteUrl,
  resolveCommit,
  unlessRemoteFails,
} from "../project/git/history.js";
import type { Repository } from "../project/git/repository.js";
import { UserError } from "../project/user-error.js";

const USUAL_DEFAULTS = ["main", "master"];
const COMMITS_TO_DEEPEN = 200;

/** A commit that is about to be published. */
export interface Candidate {
  readonly repository: Repository;
  readonly commit: string;
  readonly branch: string;
  /** Whether it is known to have been on the remote's branch, as in a workflow run. */
  readonly wasPushed: boolean;
}

/** Null where nothing says which it is. */
export async function defaultBranchOf(repository: Repository, { datahub }: Options): Promise<string | null> {
  const stated = datahub?.default_branch ?? (await defaultBranch(repository));
  if (stated !== null) return stated;
  for (const name of USUAL_DEFAULTS) if ((await tipsOf(repository, name)).length > 0) return name;
  const [only, other] = (await git(repository, ["for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"])).split(
    "\n",
  );
  return only && !other && (await remoteUrl(repository)) === null ? only : null;
}

export async function requireDefaultBranch(
  repository: Repository,
  commit: string,
  branch: string | null,
  target: string,
): Promise<void> {
  if (branch === null) {
    throw new UserError(
      "Only the default branch publishes, and this clone does not say which that is; set datahub.default_branch.",
    );
  }
  const current = await currentBranch(repository);
  if (current === branch) return;
  for (const tip of current === null ? await tipsOf(repository, branch) : []) {
    if (await isAncestor(repository, commit, tip)) return;
  }
  // A job may have fetched the one commit, and no branch.
  if (current === null && (await remoteTip(repository, branch)) === commit) return;
  throw new UserError(
    `Only ${branch} publishes to ${target}, and this is ${current ?? "a commit that is not on it"}; ` +
      "use --dry-run or --output, or else --force.",
  );
}

/**
 * Whether to leave DataHub at the commit that it has. History alone cannot tell an old run from a force-push,
 * so where the candidate does not simply follow, the branch's present tip decides.
 */
export async function isOvertaken(
  { repository, commit, branch, wasPushed }: Candidate,
  published: string,
): Promise<boolean> {
  if (published === commit) return false;
  const precedes = async (first: string, second: string): Promise<boolean> =>
    (await canObtain(repository, first)) &&
    (await canObtain(repository, second)) &&
    isAncestor(repository, first, second);
  if (await precedes(published, commit)) {
    // A commit that was pushed, and lies beyond the tip, has been dropped.
    const wasOnRemote = wasPushed || (await resolveCommit(repository, `refs/remotes/origin/${branch}`)) === commit;
    return wasOnRemote && (await remoteTip(repository, branch)) === published;
  }
  const tip = await remoteTip(repository, branch);
  if (tip === commit) return false;
  if (tip === published) return true;
  if (await isShallow(repository)) await unlessRemoteFails(deepen(repository, [commit, published], COMMITS_TO_DEEPEN));
  if (await precedes(published, commit)) return false;
  if (await precedes(commit, published)) return true;
  if (tip !== null) return !(await precedes(tip, commit));
  const [localTip = commit] = await tipsOf(repository, branch);
  return localTip !== commit;
}

/** The local branch's first. */
async function tipsOf(repository: Repository, branch: string): Promise<string[]> {
  const tips = await Promise.all(
    ["heads", "remotes/origin"].map((kind) => resolveCommit(repository, `refs/${kind}/${branch}`)),
  );
  return tips.filter((tip) => tip !== null);
}

function remoteTip(repository: Repository, branch: string): Promise<string | null> {
  return unlessRemoteFails(remoteTarget(repository, `refs/heads/${branch}`));
}
