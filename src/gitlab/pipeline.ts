import * as v from "valibot";
import { type BranchRun, commitId, NO_COMMIT } from "../ci/range.js";
import { given, id, readVariables, webAddress } from "./variables.js";

/** What started the pipeline, reduced to what decides which commits to compare and what to do with them. */
export type Trigger = MergeRequest | BranchRun;

export interface MergeRequest {
  readonly kind: "merge-request" | "merge-train";
  /** Of the project that it is proposed to. */
  readonly projectId: number;
  readonly iid: number;
  /** That project's address, if the pipeline runs in a fork of it. */
  readonly parentUrl: string | null;
  readonly targetBranch: string;
  /** The commit that is checked out. */
  readonly head: string;
  /** What GitLab merged or rebased the request onto to make `head`. Null if that is the source branch's own commit. */
  readonly onto: string | null;
  readonly sourceHead: string;
  readonly diffBase: string | null;
  readonly labels: readonly string[];
}

/** GitLab leaves out a commit that does not apply, or gives an empty text, or zeros. */
const commitOrNone = v.pipe(
  v.optional(v.string(), ""),
  v.transform((text) => (text === "" || NO_COMMIT.test(text) ? null : text)),
  v.nullable(commitId),
);

const branchVariables = v.object({
  CI_COMMIT_SHA: commitId,
  CI_COMMIT_BEFORE_SHA: commitOrNone,
  CI_COMMIT_BRANCH: v.optional(given),
  CI_DEFAULT_BRANCH: given,
  CI_PIPELINE_SOURCE: given,
});

const mergeRequestVariables = v.object({
  CI_COMMIT_SHA: commitId,
  CI_PROJECT_ID: id,
  CI_MERGE_REQUEST_IID: id,
  CI_MERGE_REQUEST_PROJECT_ID: id,
  CI_MERGE_REQUEST_PROJECT_URL: webAddress,
  CI_MERGE_REQUEST_EVENT_TYPE: v.optional(v.string()),
  CI_MERGE_REQUEST_TARGET_BRANCH_NAME: given,
  CI_MERGE_REQUEST_TARGET_BRANCH_SHA: commitOrNone,
  CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: commitOrNone,
  CI_MERGE_REQUEST_DIFF_BASE_SHA: commitOrNone,
  CI_MERGE_REQUEST_LABELS: v.optional(v.string()),
});

export function triggerOf(environment: NodeJS.ProcessEnv): Trigger {
  // A child pipeline has a source of its own, and its parent's merge request.
  return environment.CI_MERGE_REQUEST_IID || environment.CI_PIPELINE_SOURCE === "merge_request_event"
    ? mergeRequest(readVariables(mergeRequestVariables, environment))
    : branchRun(readVariables(branchVariables, environment));
}

function mergeRequest(variables: v.InferOutput<typeof mergeRequestVariables>): MergeRequest {
  const projectId = variables.CI_MERGE_REQUEST_PROJECT_ID;
  return {
    kind: variables.CI_MERGE_REQUEST_EVENT_TYPE === "merge_train" ? "merge-train" : "merge-request",
    projectId,
    iid: variables.CI_MERGE_REQUEST_IID,
    parentUrl: projectId === variables.CI_PROJECT_ID ? null : variables.CI_MERGE_REQUEST_PROJECT_URL,
    targetBranch: variables.CI_MERGE_REQUEST_TARGET_BRANCH_NAME,
    head: variables.CI_COMMIT_SHA,
    onto: variables.CI_MERGE_REQUEST_TARGET_BRANCH_SHA,
    sourceHead: variables.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA ?? variables.CI_COMMIT_SHA,
    diffBase: variables.CI_MERGE_REQUEST_DIFF_BASE_SHA,
    // No label's name holds a comma.
    labels: variables.CI_MERGE_REQUEST_LABELS?.split(",") ?? [],
  };
}

function branchRun(variables: v.InferOutput<typeof branchVariables>): BranchRun {
  const source = variables.CI_PIPELINE_SOURCE;
  return {
    kind: source === "push" || source === "schedule" ? source : "manual",
    branch: variables.CI_COMMIT_BRANCH ?? null,
    defaultBranch: variables.CI_DEFAULT_BRANCH,
    before: variables.CI_COMMIT_BEFORE_SHA,
    head: variables.CI_COMMIT_SHA,
  };
}
