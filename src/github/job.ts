import { getInput, setSecret } from "@actions/core";
import { context, getOctokit } from "@actions/github";
import type { CiJob } from "../ci/job.js";
import { serverFromEnvironment } from "../datahub/server.js";
import type { FailOn } from "../delta/options.js";
import { CONFIG_FILE } from "../project/config/options.js";
import { encodedToken } from "../project/git/environment.js";
import { openProject } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import type { Api } from "./api.js";

/** What the workflow and the runner give a run. */
export interface Job extends CiJob {
  readonly runUrl: string | null;
  /** Null without a token. */
  readonly api: Api | null;
  readonly comments: boolean;
}

const FAIL_ON: readonly FailOn[] = ["error", "warning", "never"];

export function readJob(): Job {
  const token = getInput("github-token");
  const { serverUrl, repo: repository, runId } = context;
  const access = { serverUrl, user: "x-access-token", token };
  // The runner masks the token, but not the form in which git sends it.
  if (token !== "") setSecret(encodedToken(access));
  const repositoryName = `${repository.owner}/${repository.repo}`;
  const repositoryUrl = `${serverUrl}/${repositoryName}`;
  const config = getInput("config");
  return {
    project: openProject({
      cwd: process.env.GITHUB_WORKSPACE ?? process.cwd(),
      // The file of the usual name is optional.
      config: config === "" || config === CONFIG_FILE ? undefined : config,
      flags: { fail_on: choiceOf("fail-on", FAIL_ON) },
      access,
    }),
    repositoryName,
    repositoryUrl,
    routes: { file: "blob", commit: "commit" },
    runUrl: Number.isNaN(runId) ? null : `${repositoryUrl}/actions/runs/${runId}`,
    api: token === "" ? null : { octokit: getOctokit(token), repository },
    comments: choiceOf("comment", ["true", "false"]) !== "false",
    datahub: serverFromEnvironment({
      DATAHUB_GMS_URL: getInput("datahub-url") || process.env.DATAHUB_GMS_URL,
      DATAHUB_GMS_TOKEN: getInput("datahub-token") || process.env.DATAHUB_GMS_TOKEN,
    }),
  };
}

function choiceOf<Choice extends string>(input: string, choices: readonly Choice[]): Choice | undefined {
  const value = getInput(input);
  const choice = choices.find((candidate) => candidate === value.toLowerCase());
  if (value === "" || choice !== undefined) return choice;
  throw new UserError(`The input ${input} must be one of ${choices.join(", ")}, not "${value}".`);
}
