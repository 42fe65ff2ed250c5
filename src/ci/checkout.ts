import { git } from "../project/git/command.js";
import {
  deepen,
  isShallow,
  mergeBase,
  obtain,
  remoteTarget,
  remoteUrl,
  resolveCommit,
} from "../project/git/history.js";
import type { Repository } from "../project/git/repository.js";
import { UserError } from "../project/user-error.js";

const FIRST_DEEPENING = 32;
const GROWTH = 8;
/** What git itself takes for "all of it". */
const ALL_HISTORY = 2 ** 31 - 1;

/** Asks origin, as the checkout may have no other branch, or an old state of it. Null if there is no such branch. */
export async function obtainTip(repository: Repository, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  if ((await remoteUrl(repository)) === null) return resolveCommit(repository, ref);
  const id = await remoteTarget(repository, ref);
  return id === null ? null : obtain(repository, id);
}

export async function remoteDefaultBranch(repository: Repository): Promise<string> {
  const answer = await git(repository, ["ls-remote", "--symref", "origin", "HEAD"]);
  const branch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(answer)?.[1];
  if (branch === undefined)
    throw new UserError("Neither the event nor the remote origin says which branch is the default.");
  return branch;
}

/** Deepens a shallow clone as far as that takes. Null if the commits are unrelated. */
export async function obtainMergeBase(repository: Repository, first: string, second: string): Promise<string | null> {
  for (let commits = FIRST_DEEPENING; ; commits *= GROWTH) {
    const base = await mergeBase(repository, first, second);
    // A remote that is itself shallow never completes the clone.
    if (commits > ALL_HISTORY || !(await isShallow(repository))) return base;
    if (base !== null && !(await isCutShort(repository, [first, second], base))) return base;
    await deepen(repository, [first, second], commits);
  }
}

/** Whether some line of history from the tips ends before it meets `base`. A newer common ancestor may lie beyond it. */
async function isCutShort(repository: Repository, tips: readonly string[], base: string): Promise<boolean> {
  return (await git(repository, ["rev-list", "--count", "--max-parents=0", ...tips, `^${base}`])).trim() !== "0";
}
