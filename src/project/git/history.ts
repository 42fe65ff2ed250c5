import { UserError } from "../user-error.js";
import { git } from "./command.js";
import { BARE_FETCH } from "./local.js";
import type { Repository } from "./repository.js";

/** The full id of a commit, or null if this clone has none of that name. */
export async function resolveCommit(repository: Repository, revision: string): Promise<string | null> {
  if (/[\r\n]/.test(revision)) return null;
  // On standard input, a revision cannot be taken for an option.
  const answer = await git(repository, ["cat-file", "--batch-check"], `${revision}^{commit}\n`);
  return /^([0-9a-f]+) commit \d+\n$/.exec(answer)?.[1] ?? null;
}

/** Also in a shallow clone that lacks them. */
export async function parentsOf(repository: Repository, commit: string): Promise<string[]> {
  const [header = ""] = (await git(repository, ["cat-file", "commit", "--end-of-options", commit])).split("\n\n", 1);
  return header
    .split("\n")
    .filter((line) => line.startsWith("parent "))
    .map((line) => line.slice("parent ".length));
}

/** Of two commits that this clone has. Null if they are unrelated, or if a shallow clone lacks the history. */
export async function mergeBase(repository: Repository, first: string, second: string): Promise<string | null> {
  return (await git(repository, ["merge-base", "--end-of-options", first, second])).trim() || null;
}

/** Both are full ids. False, too, where a shallow clone lacks the history between them. */
export async function isAncestor(repository: Repository, ancestor: string, descendant: string): Promise<boolean> {
  return (await mergeBase(repository, ancestor, descendant)) === ancestor;
}

export async function isShallow(repository: Repository): Promise<boolean> {
  return (await git(repository, ["rev-parse", "--is-shallow-repository"])).trim() === "true";
}

/** Null when HEAD is detached. */
export async function currentBranch(repository: Repository): Promise<string | null> {
  return (await git(repository, ["branch", "--show-current"])).trim() || null;
}

/** The branch that the clone recorded as origin's default, if it did. */
export async function defaultBranch(repository: Repository): Promise<string | null> {
  const target = await git(repository, ["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]);
  return target.trim().slice("refs/remotes/origin/".length) || null;
}

/** As it is configured, so it may hold credentials. */
export async function remoteUrl(repository: Repository): Promise<string | null> {
  return (await git(repository, ["config", "--get", "remote.origin.url"])).trim() || null;
}

/**
 * Fetches full commit ids or refspecs from origin; a failure throws a `UserError`. A shallow clone gets `depth`
 * commits of each, and a complete clone stays complete.
 */
export async function fetchCommits(repository: Repository, revisions: readonly string[], depth = 1): Promise<void> {
  const limit = (await isShallow(repository)) ? [`--depth=${depth}`] : [];
  await fetchFromOrigin(repository, limit, revisions);
}

/** Fetches a commit unless the clone has it. The id may be an annotated tag's, and the result is the commit's. */
export async function obtain(repository: Repository, id: string): Promise<string> {
  const present = await resolveCommit(repository, id);
  if (present !== null) return present;
  await fetchCommits(repository, [id]);
  const fetched = await resolveCommit(repository, id);
  if (fetched === null) throw new UserError(`${id} is not a commit of this repository.`);
  return fetched;
}

/** A commit that a force-push dropped may be gone for good. */
export async function canObtain(repository: Repository, id: string): Promise<boolean> {
  return (await unlessRemoteFails(obtain(repository, id))) !== null;
}

/** What a ref points to on origin now, if it exists. */
export async function remoteTarget(repository: Repository, ref: string): Promise<string | null> {
  const listing = await git(repository, ["ls-remote", "--end-of-options", repository.remote ?? "origin", ref]);
  const lines = listing.split("\n").map((line) => line.split("\t"));
  return lines.find(([, name]) => name === ref)?.[0] ?? null;
}

/** Gets so many more commits of the history of these, in a shallow clone. */
export async function deepen(repository: Repository, revisions: readonly string[], commits: number): Promise<void> {
  await fetchFromOrigin(repository, [`--deepen=${commits}`], revisions);
}

async function fetchFromOrigin(repository: Repository, flags: string[], revisions: readonly string[]): Promise<void> {
  const { remote = "origin" } = repository;
  await git(repository, ["fetch", ...BARE_FETCH, ...flags, "--end-of-options", remote, ...revisions]);
}

/** A scheduler's clone may have no remote, or no right to read it. */
export async function unlessRemoteFails<Result>(request: Promise<Result>): Promise<Result | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}
