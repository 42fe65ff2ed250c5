import { UserError } from "../user-error.js";
import { gitListing } from "./local.js";
import { isRegularMode, pathspec, type Scope } from "./scope.js";

/** The ids of a file's content. Undefined where it is not there, or is no regular file. */
export interface Change {
  readonly before: string | undefined;
  readonly after: string | undefined;
}

/** By path in the project. */
export type Changes = ReadonlyMap<string, Change>;

const PLAINLY = ["--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative"];
const CHANGE = /:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]*)\0/g;
const COMMIT = /\w+\0((?::[^\0]*\0[^\0]*\0)*)/g;

/** Of the index against a commit; by default HEAD, or nothing before the first commit. */
export function listStagedChanges(scope: Scope, commit?: string): Changes {
  return changesFrom(scope, ["diff", "--cached", ...PLAINLY, ...(commit === undefined ? [] : [commit])]);
}

export function listChanges(scope: Scope, from: string, to: string): Changes {
  return changesFrom(scope, ["diff-tree", "-r", ...PLAINLY, from, to]);
}

/** Of each commit against that parent, in one process. */
export function listChangesOfCommits(
  scope: Scope,
  pairs: readonly (readonly [commit: string, parent: string])[],
): Changes[] {
  const command = ["diff-tree", "-r", "--stdin", "--always", ...PLAINLY, ...pathspec(scope)];
  const output = gitListing(scope.repository, command, pairs.map((pair) => `${pair.join(" ")}\n`).join(""));
  return Array.from(output.matchAll(COMMIT), ([, listed = ""]) => changesIn(listed, scope));
}

function changesFrom(scope: Scope, command: readonly string[]): Changes {
  return changesIn(gitListing(scope.repository, [...command, ...pathspec(scope)]), scope);
}

function changesIn(output: string, scope: Scope): Changes {
  const changes = new Map<string, Change>();
  for (const [, oldMode = "", newMode = "", oldId, newId, status, path = ""] of output.matchAll(CHANGE)) {
    if (status === "U") throw new UserError(`${path} has a merge conflict; resolve it and stage the result first.`);
    changes.set(path.slice(scope.prefix.length), {
      before: isRegularMode(oldMode) ? oldId : undefined,
      after: isRegularMode(newMode) ? newId : undefined,
    });
  }
  return changes;
}
