// Runs the built `lineage-delta gitlab` as GitLab's runner does: with the predefined variables, in a shallow clone of one commit.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkOut, NO_COMMIT } from "./action.js";
import { runCli } from "./cli.js";
import { IID, PROJECT, TOKENS } from "./gitlab.js";

export function mergeRequestPipeline(gitlab, head: string, more = {}) {
  gitlab.mergeRequest.sha = more.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA ?? head;
  return {
    CI_PIPELINE_SOURCE: "merge_request_event",
    CI_COMMIT_SHA: head,
    CI_MERGE_REQUEST_EVENT_TYPE: "detached",
    CI_MERGE_REQUEST_IID: String(IID),
    CI_MERGE_REQUEST_PROJECT_ID: String(PROJECT.id),
    CI_MERGE_REQUEST_PROJECT_URL: `${gitlab.url}/${PROJECT.path}`,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: "",
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: "",
    ...more,
  };
}

export function branchPipeline(branch: string, before: string, head: string, more = {}) {
  return { CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: branch, CI_COMMIT_BEFORE_SHA: before, CI_COMMIT_SHA: head, ...more };
}

export function variablesOf({ url }, pipeline) {
  const path = pipeline.CI_PROJECT_PATH ?? PROJECT.path;
  return {
    CI_SERVER_URL: url,
    CI_API_V4_URL: `${url}/api/v4`,
    CI_PROJECT_ID: String(PROJECT.id),
    CI_PROJECT_PATH: path,
    CI_PROJECT_URL: `${url}/${path}`,
    CI_DEFAULT_BRANCH: "main",
    CI_COMMIT_BEFORE_SHA: NO_COMMIT,
    CI_PIPELINE_ID: "500",
    CI_JOB_URL: `${url}/${path}/-/jobs/900`,
    CI_JOB_TOKEN: TOKENS.job,
    GITLAB_TOKEN: TOKENS.api,
    ...pipeline,
  };
}

export function workspaceOf(gitlab, pipeline) {
  const { CI_PROJECT_PATH, CI_PROJECT_URL, CI_COMMIT_SHA } = variablesOf(gitlab, pipeline);
  const workspace = checkOut(gitlab.repositories[CI_PROJECT_PATH], CI_COMMIT_SHA);
  workspace.git("remote", "set-url", "origin", `${CI_PROJECT_URL}.git`);
  return workspace;
}

export async function runJob(gitlab, pipeline, { args = [], workspace = workspaceOf(gitlab, pipeline) } = {}) {
  const { status, stdout, stderr } = await runCli(workspace.folder, ["gitlab", ...args], { env: variablesOf(gitlab, pipeline) });
  const file = join(workspace.folder, "gl-code-quality-report.json");
  return { status, log: stdout + stderr, report: existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : null };
}
