import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { analyzeRevision, type RunOptions } from "../analyze.js";
import { pathFrom, type Project } from "../project.js";
import { type Advice, leftOutByInclude, unreadSql } from "../unread.js";
import { configText } from "./config-text.js";
import { type Coverage, coverageOf } from "./coverage.js";
import { create, isTaken, type Outcome, textOf } from "./files.js";
import { setUpGitLab } from "./gitlab.js";
import { setUpHook } from "./hook.js";
import { propose, type Proposal } from "./proposal.js";
import { jobSettingsOf, setUpWorkflows } from "./workflow.js";

/** The heading under which 0.1 copied example values into the configuration, where they pass for facts. */
const COPIED_EXAMPLES = "# From usage comments";
const REPLACE_EXAMPLES =
  "The configuration has values from usage comments, which are published as they are. " +
  "Delete those that you have not checked, with their heading, and set `usage_comments: true`.";

export type CiService = "github" | "gitlab";

export interface Setup {
  /** Null where there was a configuration already. */
  readonly proposal: Proposal | null;
  readonly outcomes: readonly Outcome[];
  readonly coverage: Coverage;
  readonly unread: readonly Advice[];
}

/** Writes whichever of the configuration, the hook and the workflow is missing. The latter two need a repository. */
export async function initialize(
  project: Project,
  cliFile: string,
  services: readonly CiService[],
  run: RunOptions,
): Promise<Setup> {
  const file = resolve(project.folder, project.config);
  run.onProgress?.("Trying the dialects");
  const proposal = isTaken(file) ? null : await propose(project);
  if (proposal !== null) create(file, configText(proposal, installedSchema(project)));
  const analyzed = await analyzeRevision(project, { kind: "working-tree" }, run);
  const unread = [...unreadSql(analyzed.analysis.diagnostics), ...leftOutByInclude(project, analyzed.options)];

  const { repository } = project;
  const outcomes: Outcome[] = [
    {
      action: proposal === null ? "kept" : "wrote",
      file,
      todo: [
        ...(textOf(file).includes(COPIED_EXAMPLES) ? [REPLACE_EXAMPLES] : []),
        ...(repository === null ? ["For the hook and the workflow, run `git init` and then `init` again."] : []),
      ],
    },
  ];
  if (repository !== null) {
    const config = pathFrom(repository.root, file);
    const job = jobSettingsOf(repository, config);
    outcomes.push(await setUpHook(repository, config, cliFile));
    if (services.includes("github")) outcomes.push(...(await setUpWorkflows(repository, job)));
    if (services.includes("gitlab")) outcomes.push(...setUpGitLab(repository, job));
  }
  return { proposal, outcomes, coverage: coverageOf(analyzed), unread };
}

/** The JSON Schema's path from the project, if the package is installed where every clone will have it. */
function installedSchema({ folder, repository }: Project): string | null {
  const file = join(repository?.root ?? folder, "node_modules/lineage-delta/dist/lineage-delta.schema.json");
  return existsSync(file) ? pathFrom(folder, file) : null;
}
