import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CONFIG_FILE } from "../config/options.js";
import { currentBranch, defaultBranch, resolveCommit } from "../git/history.js";
import type { Repository } from "../git/repository.js";
import { create, isTaken, type Outcome, textOf } from "./files.js";
import { type JobSettings, nightlyWorkflow, PACKAGE_VARIABLE, reviewWorkflow } from "./workflow-text.js";

/** A lock file's entry that a runner can fetch: anything but a path outside the repository. */
const LOCKED = /"node_modules\/lineage-delta": \{(?![^}]*"resolved": "((git\+)?file:)?(\.\.|\/))/;
const NIGHTLY_ENDING = ".nightly.yml";

/** Faults of a workflow that reviews pull requests: how each shows in its text, and how to mend it. */
const PITFALLS: readonly (readonly [sign: RegExp, remedy: string])[] = [
  [
    /^\s+schedule:/m,
    "move `schedule` to a workflow of its own: GitHub disables a scheduled workflow, with its pull request check, " +
      "after 60 quiet days in a public repository.",
  ],
  [
    /^\s+group:(?!.*(\.number|head_ref)).*github\.ref\b/m,
    "name the concurrency group after `github.event.pull_request.number || github.ref`: " +
      "a label on a merged pull request can cancel a publish.",
  ],
  [
    /^(?!.*--allow-remote).*npm .*--allow-git/m,
    "give npm `--allow-remote=root`: npm 12 refuses a tarball's URL without it.",
  ],
];

/** `config` is a path from the repository's top. */
export function jobSettingsOf({ root }: Repository, config: string): JobSettings {
  const suffix = dirname(config) === "." ? "" : `-${dirname(config).replace(/[^\p{L}\p{N}]+/gu, "-")}`;
  const isLocked = LOCKED.test(textOf(join(root, "package-lock.json")));
  return { suffix, config, packageSource: isLocked ? "lock-file" : "variable" };
}

export async function setUpWorkflows(repository: Repository, job: JobSettings): Promise<Outcome[]> {
  const { suffix, config, packageSource } = job;
  const folder = join(repository.root, ".github/workflows");
  const file = join(folder, `lineage-delta${suffix}.yml`);
  const existing = isTaken(file) ? file : workflowsIn(folder).find((other) => runsAction(textOf(other), config));
  if (existing !== undefined) return [{ action: "kept", file: existing, todo: remediesFor(existing) }];

  const settings = { ...job, mainBranch: await mainBranch(repository) };
  create(file, reviewWorkflow(settings));
  const nightly = join(folder, `lineage-delta${suffix}${NIGHTLY_ENDING}`);
  const hadNightly = isTaken(nightly);
  if (!hadNightly) create(nightly, nightlyWorkflow(settings));
  const advice = `On GitHub, set the repository variable ${PACKAGE_VARIABLE} to a git URL or tarball of lineage-delta.`;
  return [
    { action: "wrote", file, todo: packageSource === "lock-file" ? [] : [advice] },
    { action: hadNightly ? "kept" : "wrote", file: nightly, todo: [] },
  ];
}

function remediesFor(file: string): string[] {
  const workflow = textOf(file);
  if (!workflow.includes("pull_request")) return [];
  return PITFALLS.filter(([sign]) => sign.test(workflow)).map(([, remedy]) => `In ${basename(file)}, ${remedy}`);
}

function workflowsIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /\.ya?ml$/.test(name) && !name.endsWith(NIGHTLY_ENDING))
    .map((name) => join(folder, name));
}

function runsAction(workflow: string, config: string): boolean {
  return /^[\s-]*uses:.*\/lineage-delta\b/m.test(workflow) && (config === CONFIG_FILE || workflow.includes(config));
}

/** `init` is often run on a branch of its own. */
async function mainBranch(repository: Repository): Promise<string> {
  const recorded = await defaultBranch(repository);
  if (recorded !== null) return recorded;
  for (const name of ["main", "master"]) {
    if (await resolveCommit(repository, `refs/heads/${name}`)) return name;
  }
  return (await currentBranch(repository)) ?? "main";
}
