import * as v from "valibot";
import { type BranchRun, commitId, NO_COMMIT } from "../ci/range.js";
import { UserError } from "../project/user-error.js";

/** What started the run, reduced to what decides which commits to compare and what to do with them. */
export type Trigger = PullRequest | MergeGroup | BranchEvent | { readonly kind: "idle"; readonly why: string };

export interface PullRequest {
  readonly kind: "pull-request";
  readonly number: number;
  readonly base: string;
  readonly head: string;
  readonly labels: readonly string[];
}

export interface MergeGroup {
  readonly kind: "merge-group";
  /** Of the pull request that this entry of the queue merges. */
  readonly number: number | null;
  readonly base: string;
  readonly head: string;
}

export interface BranchEvent extends Omit<BranchRun, "defaultBranch"> {
  /** Undefined where the payload does not name it. */
  readonly defaultBranch: string | undefined;
}

/** The runner's description of the event. */
export interface Event {
  readonly eventName: string;
  readonly payload: unknown;
  readonly sha: string;
  readonly ref: string;
}

const repository = v.optional(v.object({ default_branch: v.optional(v.string()) }), {});

const pullRequestPayload = v.object({
  action: v.optional(v.string()),
  number: v.optional(v.number()),
  pull_request: v.object({
    number: v.optional(v.number()),
    state: v.optional(v.string()),
    merged: v.nullish(v.boolean()),
    base: v.object({ sha: commitId }),
    head: v.object({ sha: commitId }),
    labels: v.optional(v.array(v.object({ name: v.string() })), []),
  }),
});
const mergeGroupPayload = v.object({
  merge_group: v.object({ base_sha: commitId, head_sha: commitId, head_ref: v.optional(v.string(), "") }),
});
const pushPayload = v.object({
  ref: v.string(),
  before: commitId,
  after: commitId,
  deleted: v.optional(v.boolean()),
  repository,
});
const manualPayload = v.object({ ref: v.optional(v.string(), ""), repository });

export function triggerOf(event: Event): Trigger {
  const read = <Value>(schema: v.GenericSchema<unknown, Value>, value = event.payload): Value => {
    const result = v.safeParse(schema, value);
    if (result.success) return result.output;
    const [issue] = result.issues;
    const field = v.getDotPath(issue) ?? "commit or branch";
    throw new UserError(`The ${event.eventName} event has no usable ${field}: ${issue.message}.`);
  };
  switch (event.eventName) {
    case "pull_request":
    case "pull_request_target":
      return pullRequest(read(pullRequestPayload));
    case "merge_group":
      return mergeGroup(read(mergeGroupPayload));
    case "push":
      return push(read(pushPayload));
    case "workflow_dispatch": {
      const { ref, repository } = read(manualPayload);
      // A short name could be a branch's or a tag's.
      const branch = branchOf(ref.startsWith("refs/") ? ref : event.ref);
      const head = read(commitId, event.sha);
      return { kind: "manual", branch, defaultBranch: repository.default_branch, before: null, head };
    }
    case "schedule": {
      // A schedule runs on the default branch alone, and its payload need not name it.
      const branch = read(v.string(), branchOf(event.ref));
      return { kind: "schedule", branch, defaultBranch: branch, before: null, head: read(commitId, event.sha) };
    }
    default:
      return { kind: "idle", why: `A ${event.eventName} event has no change to review or publish.` };
  }
}

function pullRequest(payload: v.InferOutput<typeof pullRequestPayload>): Trigger {
  const { action, pull_request: pull, number = pull.number } = payload;
  // The push that a merge makes is what publishes. Labels and edits still fire events afterwards.
  if (action === "closed" || pull.state === "closed" || pull.merged)
    return { kind: "idle", why: "The pull request is closed." };
  if (number === undefined) throw new UserError("The event does not give the number of its pull request.");
  const labels = pull.labels.map(({ name }) => name);
  return { kind: "pull-request", number, base: pull.base.sha, head: pull.head.sha, labels };
}

function mergeGroup({ merge_group: group }: v.InferOutput<typeof mergeGroupPayload>): Trigger {
  // The payload has no pull request, but the queue's branch is named after it.
  const number = /\/pr-(\d+)-[0-9a-f]+$/.exec(group.head_ref)?.[1];
  return { kind: "merge-group", base: group.base_sha, head: group.head_sha, number: number ? Number(number) : null };
}

function push({ ref, before, after, deleted, repository }: v.InferOutput<typeof pushPayload>): Trigger {
  if (deleted || NO_COMMIT.test(after)) return { kind: "idle", why: "The branch or tag was deleted." };
  return {
    kind: "push",
    branch: branchOf(ref),
    defaultBranch: repository.default_branch,
    before: NO_COMMIT.test(before) ? null : before,
    head: after,
  };
}

function branchOf(ref: string): string | null {
  return ref.startsWith("refs/heads/") ? ref.slice("refs/heads/".length) : null;
}
