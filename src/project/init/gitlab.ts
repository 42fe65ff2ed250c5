import { appendFileSync, lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { JsonObject } from "../../collections/json.js";
import { CONFIG_FILE } from "../config/options.js";
import type { Repository } from "../git/repository.js";
import { create, isTaken, type Outcome, textOf } from "./files.js";
import { additionTo, DEFAULT_STAGE, parsePipeline, scriptsIn, stageIn, suitsMergeRequestJob } from "./gitlab-ci.js";
import { gitLabJob, jobName } from "./gitlab-job.js";
import { shellWord } from "./hook.js";
import { type JobSettings, PACKAGE_VARIABLE } from "./workflow-text.js";

export const GITLAB_CI_FILE = ".gitlab-ci.yml";

const SET_PACKAGE = `On GitLab, set the CI/CD variable ${PACKAGE_VARIABLE} to a tarball or git URL of lineage-delta, unless the job's image has it.`;
const SET_TOKEN =
  "For the note on merge requests, set the CI/CD variable GITLAB_TOKEN (masked, not protected) to a project access token " +
  "with the role Reporter and the scope api.";
const BRANCH_PIPELINES =
  `${GITLAB_CI_FILE} itself has no rule for merge request pipelines. If your jobs run only in branch pipelines, move them first, ` +
  'or "Pipelines must succeed" would look at the lineage job alone. docs/gitlab.md of lineage-delta has the `workflow` rules for that.';

/** The job goes at the end of .gitlab-ci.yml where that surely does no harm, and otherwise in a file to include. */
export function setUpGitLab({ root }: Repository, settings: JobSettings): Outcome[] {
  const file = join(root, GITLAB_CI_FILE);
  const todo = [...(settings.packageSource === "variable" ? [SET_PACKAGE] : []), SET_TOKEN];
  if (!isTaken(file)) {
    create(file, gitLabJob(settings, DEFAULT_STAGE));
    return [{ action: "wrote", file, todo }];
  }
  const [name, text] = [jobName(settings), textOf(file)];
  const ownPath = `.gitlab/${name}.yml`;
  const pipeline = parsePipeline(text);
  if (text.includes(ownPath) || (pipeline && runsCommand(pipeline, settings.config))) {
    return [{ action: "kept", file, todo: [] }];
  }
  if (pipeline !== null && name in pipeline) {
    const advice = `The job ${name} in ${GITLAB_CI_FILE} does not run \`lineage-delta gitlab\`. Rename it, and run \`init\` again.`;
    return [{ action: "kept", file, todo: [advice] }];
  }

  const job = gitLabJob(settings, (pipeline && stageIn(pipeline)) ?? DEFAULT_STAGE);
  const obstacles = obstaclesIn(lstatSync(file).isFile() ? pipeline : null);
  const ownFile = join(root, ownPath);
  const hadOwnFile = isTaken(ownFile);
  const addition = obstacles.length === 0 && !hadOwnFile ? additionTo(text, job) : null;
  if (addition !== null) {
    appendFileSync(file, addition);
    return [{ action: "added to", file, todo }];
  }
  if (!hadOwnFile) create(ownFile, job);
  return [
    {
      action: "kept",
      file,
      todo: [...obstacles, `In ${GITLAB_CI_FILE}, add \`- local: ${ownPath}\` under \`include\`.`],
    },
    { action: hadOwnFile ? "kept" : "wrote", file: ownFile, todo },
  ];
}

function obstaclesIn(pipeline: JsonObject | null): string[] {
  if (pipeline === null) return [`${GITLAB_CI_FILE} is a link, or could not be read as a pipeline.`];
  return [
    ...(suitsMergeRequestJob(pipeline) ? [] : [BRANCH_PIPELINES]),
    ...(stageIn(pipeline) === null
      ? [`If your pipeline has no stage ${DEFAULT_STAGE}, give the lineage job another.`]
      : []),
  ];
}

function runsCommand(pipeline: JsonObject, config: string): boolean {
  const commands = scriptsIn(pipeline).flatMap((script) => script.match(/lineage-delta["']? gitlab\b.*/g) ?? []);
  const flags = [config, dirname(config)].map((path) => `--config ${shellWord(path)} `);
  return commands.some((line) =>
    line.includes("--config") ? flags.some((flag) => `${line} `.includes(flag)) : config === CONFIG_FILE,
  );
}
