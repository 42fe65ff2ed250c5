import * as v from "valibot";
import type { CiJob } from "../ci/job.js";
import { serverFromEnvironment } from "../datahub/server.js";
import type { Server } from "../http/http.js";
import { openProject, type ProjectRequest } from "../project/project.js";
import { given, id, readVariables, webAddress } from "./variables.js";

/** What the pipeline's variables give a run. */
export interface Job extends CiJob {
  readonly pipelineId: number;
  readonly logUrl: string | null;
  /** Null without `GITLAB_TOKEN`. The job's own token may write no note. */
  readonly api: Server | null;
}

/** The job's log. */
export interface Log {
  readonly print: (report: string) => void;
  /** A sentence, which may hold users' text. */
  readonly tell: (message: string) => void;
}

const jobVariables = v.object({
  CI_SERVER_URL: webAddress,
  CI_SERVER_TLS_CA_FILE: v.optional(v.string()),
  CI_API_V4_URL: webAddress,
  CI_PROJECT_PATH: given,
  CI_PROJECT_URL: webAddress,
  CI_PIPELINE_ID: id,
  CI_JOB_URL: v.optional(v.string()),
  CI_JOB_TOKEN: v.optional(v.string(), ""),
  GITLAB_TOKEN: v.optional(v.pipe(v.string(), v.trim()), ""),
});

export function readJob(environment: NodeJS.ProcessEnv, request: ProjectRequest): Job {
  const variables = readVariables(jobVariables, environment);
  const access = {
    serverUrl: variables.CI_SERVER_URL,
    user: "gitlab-ci-token",
    token: variables.CI_JOB_TOKEN,
    // The runner clones in another container, and git in this one does not know a company's own authority.
    certificates: variables.CI_SERVER_TLS_CA_FILE,
  };
  return {
    project: openProject({ ...request, access }),
    repositoryName: variables.CI_PROJECT_PATH,
    repositoryUrl: variables.CI_PROJECT_URL,
    // A link to `-/commit` is a reference, for which GitLab adds a "mentioned in" note to the commit.
    routes: { file: "-/blob", commit: "-/tree" },
    datahub: serverFromEnvironment(environment),
    pipelineId: variables.CI_PIPELINE_ID,
    logUrl: variables.CI_JOB_URL ?? null,
    api: variables.GITLAB_TOKEN === "" ? null : { url: variables.CI_API_V4_URL, token: variables.GITLAB_TOKEN },
  };
}
