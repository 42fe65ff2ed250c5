// What the hook asks before anything else. It starts git itself: loading simple-git takes longer than these answers do.
import { spawnSync } from "node:child_process";
import { environmentOf } from "./environment.js";
import type { Repository } from "./repository.js";
import type { Scope } from "./scope.js";
import { parseStagedChanges, stagedChangesCommand } from "./staged-changes.js";

/** All that a comparison of the index with HEAD depends on, as far as git knows of it. */
export interface Glance {
  /** Null before the first commit. */
  readonly head: string | null;
  /** Against `head`. */
  readonly changes: readonly (readonly [path: string, id: string | null])[];
  /** In the index. */
  readonly configId: string | undefined;
}

/** Null if git fails, which the full comparison then explains. */
export function glanceAtIndex(scope: Scope, config: string): Glance | null {
  const { repository, prefix } = scope;
  const ids = outputOf(repository, ["cat-file", "--batch-check=%(objectname)"], `HEAD\n:0:${prefix}${config}\n`);
  if (ids === null) return null;
  const [head, configId] = ids.split("\n").map((id) => (id.endsWith(" missing") ? undefined : id));
  const changes = outputOf(repository, stagedChangesCommand(scope, head));
  if (changes === null) return null;
  return {
    head: head ?? null,
    changes: [...parseStagedChanges(changes, scope)],
    configId,
  };
}

function outputOf(repository: Repository, args: string[], input?: string): string | null {
  const place = { cwd: repository.root, env: environmentOf(repository) };
  const { status, stdout } = spawnSync("git", args, { ...place, input, encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout : null;
}
