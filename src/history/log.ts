import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { configNames } from "../project/config/options.js";
import { openTree } from "../project/files/tree.js";
import { parentsOf } from "../project/git/history.js";
import { repositoryOf, type Project } from "../project/project.js";
import { revisionAt } from "../project/revision.js";
import { UserError } from "../project/user-error.js";
import { reviewChange } from "../review/review.js";
import { listCommits, type Range } from "./commits.js";
import { isEmpty, ownDelta, type Entry } from "./entry.js";
import { Follower } from "./follower.js";
import { stepsThrough, type Step } from "./steps.js";

export interface LogRequest extends Range {
  /** Of a table or a column. */
  readonly name?: string;
  readonly upstream?: boolean;
  /** Reads every commit under the configuration that is on the disk. */
  readonly currentConfig?: boolean;
}

export type LogEvent =
  | { readonly kind: "entry"; readonly entry: Entry }
  /** A sentence about what the log cannot show. */
  | { readonly kind: "note"; readonly text: string }
  /** Comes before each commit. */
  | { readonly kind: "progress"; readonly read: number; readonly total: number };

/** Reviews each commit of a range against its parents, the newest first. It does no work ahead of its reader. */
export async function* log(start: Project, request: LogRequest): AsyncGenerator<LogEvent> {
  const { name, upstream, currentConfig } = request;
  const repository = repositoryOf(start);
  const commits = listCommits(repository, request);
  const follower = name === undefined ? null : new Follower(name, upstream ? "upstream" : "own");
  let read = 0;
  for await (const step of stepsThrough(currentConfig ? withCurrentConfig(start) : start, commits)) {
    const { id, parents } = step.commit;
    yield { kind: "progress", read, total: commits.length };
    if (read++ === 0 && follower) {
      await follower.start(step);
      if (follower.unknown !== null)
        yield note(`${short(id)} has no "${name}", so it is looked for in earlier commits.`);
    }
    if (parents.length === 0 && (await parentsOf(repository, id)).length > 0) {
      yield note(
        `This shallow clone ends at ${short(id)}, so what that commit and earlier ones changed is unknown; "git fetch --unshallow" gets the rest.`,
      );
      continue;
    }
    const entry = step.isIdle ? null : await entryOf(step, follower);
    if (entry === null || "fault" in entry) follower?.pass(step);
    if (entry === null) continue;
    if ("fault" in entry || !isEmpty(entry)) yield { kind: "entry", entry };
    if (!("fault" in entry)) yield* notesOn(step, entry.review.basePrefix).map(note);
  }
  if (follower?.unknown) throw new UserError(follower.unknown);
}

async function entryOf(step: Step, follower: Follower | null): Promise<Entry> {
  const { project, commit } = step;
  const [base = revisionAt(null), ...otherParents] = commit.parents.map(revisionAt);
  const target = base.kind === "empty" ? undefined : base;
  const review = await reviewChange(project, { base, head: revisionAt(commit.id), target, otherParents }).catch(
    faultOf,
  );
  if (typeof review === "string") return { commit, fault: review };
  const entry = { commit, review, delta: ownDelta(review), followed: null };
  return follower ? follower.narrow(step, entry) : entry;
}

/** One commit with a broken configuration must not end the log. An error with a cause is a failure of git, which does. */
function faultOf(error: unknown): string {
  if (error instanceof UserError && error.cause === undefined) return error.message;
  throw error;
}

/** Where the commits before this one are not read as the user may expect. */
function notesOn({ project, commit: { id, parents } }: Step, basePrefix: string): string[] {
  const [parent] = parents;
  if (parent === undefined) return [];
  if (basePrefix !== project.prefix) {
    return [
      `Before ${short(id)} the project was in ${basePrefix || "the top folder"}; for that part, check out ${short(parent)} and run log there.`,
    ];
  }
  const hasConfig = (commit: string): boolean => {
    const tree = openTree(project, revisionAt(commit));
    return configNames(project.config).some((config) => tree.idOf(config) !== undefined);
  };
  return parents.length === 1 && hasConfig(id) && !hasConfig(parent)
    ? [`The commits before ${short(id)} have no ${project.config}; --current-config reads them under today's.`]
    : [];
}

/** A configuration that is named by an absolute path belongs to no revision, and so holds for all. */
function withCurrentConfig(project: Project): Project {
  const config = resolve(project.folder, project.config);
  if (!existsSync(config)) throw new UserError(`--current-config needs ${project.config}, which \`init\` writes.`);
  return { ...project, config };
}

function note(text: string): LogEvent {
  return { kind: "note", text };
}

export function short(commit: string): string {
  return commit.slice(0, 10);
}
