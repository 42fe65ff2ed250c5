import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

/** What a CI job gives git: a token for one server, and trust in a workspace that another user may own. */
export interface GitAccess {
  /** Such as `https://github.com`. The token is sent nowhere else. */
  readonly serverUrl: string;
  readonly user: string;
  readonly token: string;
  /** A file with the certificates that vouch for the server, where the system's may not. */
  readonly certificates?: string;
}

export interface Repository {
  /** The top of the working tree. git runs there, since a hook's `GIT_INDEX_FILE` is relative to it. */
  readonly root: string;
  /** git's directory for this working tree. */
  readonly gitDirectory: string;
  readonly access?: GitAccess;
  /** Where commits are fetched from, if not from origin. */
  readonly remote?: string;
}

/** The repository that git's own variables name, as they do in a hook under `git --git-dir --work-tree`. */
export function repositoryInEnvironment(): Repository | null {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  return GIT_DIR && GIT_WORK_TREE ? { root: realpathSync(GIT_WORK_TREE), gitDirectory: resolve(GIT_DIR) } : null;
}

/** The repository whose top is this folder. Asking the disk spares the hook a process, and `show` needs no git. */
export function repositoryAt(root: string): Repository | null {
  const entry = join(root, ".git");
  if (!existsSync(entry)) return null;
  if (statSync(entry).isDirectory()) return { root, gitDirectory: entry };
  const target = /^gitdir: (.+)/.exec(readFileSync(entry, "utf8"))?.[1];
  return target === undefined ? null : { root, gitDirectory: resolve(root, target) };
}

/** The commits that a merge in progress brings in. */
export function mergeHeads({ gitDirectory }: Repository): string[] {
  const file = join(gitDirectory, "MERGE_HEAD");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
}
