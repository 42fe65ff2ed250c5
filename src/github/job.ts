import { getInput, setSecret } from "@actions/core";
import { context, getOctokit } from "@actions/github";
import { serverFromEnvironment } from "../datahub/server.js";
import type { Server } from "../http/http.js";
import type { FailOn } from "../delta/options.js";
import { CONFIG_FILE } from "../project/config/options.js";
import { encodedToken } from "../project/git/environment.js";
import { openProject, type Project } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import type { Api } from "./api.js";

/** What the workflow and the runner give a run. None of it is from the repository, which a pull request can change. */
export interface Job {
  readonly project: Project;
  /** `owner/name`. */
  readonly repositoryName: string;
  readonly repositoryUrl: string;
  readonly runUrl: string | null;
  /** Null without a token. */
  readonly api: Api | null;
  readonly comments: boolean;
  readonly datahub: Server | null;
}

const FAIL_ON: readonly FailOn[] = ["error", "warning", "never"];

export function readJob(): Job {
  const token = getInput("github-token");
  // The runner masks the token, but not the form in which git sends it.
  if (token !== "") setSecret(encodedToken(token));
  const { serverUrl, repo: repository, runId } = context;
  const repositoryName = `${repository.owner}/${repository.repo}`;
  const repositoryUrl = `${serverUrl}/${repositoryName}`;
  const config = getInput("config");
  return {
    project: openProject({
      cwd: process.env.GITHUB_WORKSPACE ?? process.cwd(),
      // The file of the usual name is optional.
      config: config === "" || config === CONFIG_FILE ? undefined : config,
      flags: { fail_on: choiceOf("fail-on", FAIL_ON) },
      access: { serverUrl, token },
    }),
    repositoryName,
    repositoryUrl,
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
