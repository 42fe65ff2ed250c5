import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { CONFIG_FILE } from "../config/options.js";
import { git } from "../git/command.js";
import type { Repository } from "../git/repository.js";
import { isInside } from "../project.js";
import { create, isTaken, type Outcome, textOf } from "./files.js";
import { withLocalHook } from "./pre-commit-config.js";

interface Hook {
  readonly root: string;
  /** Where git looks for hooks now. */
  readonly folder: string;
  readonly command: string;
  readonly args: string;
}

/** Never `npx`: where the package is missing, that would run whatever has its name on the public registry. */
const LOCAL_COMMAND = "node_modules/.bin/lineage-delta";
const SCRIPT_START =
  "#!/bin/sh\n# Refuses a commit that breaks SQL downstream. Skip it with `git commit --no-verify`.\n";
const EXECUTABLE = 0o777;

export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

/** Joins husky or the pre-commit framework where the repository has one. `config` is a path from its top. */
export async function setUpHook(repository: Repository, config: string, cliFile: string): Promise<Outcome> {
  const { root } = repository;
  const paths = await git(repository, ["rev-parse", "--git-path", "hooks", "--git-common-dir"]);
  const [folder = "", gitFolder = ""] = paths.split("\n").map((path) => resolve(root, path));
  const command = existsSync(join(root, LOCAL_COMMAND)) ? LOCAL_COMMAND : "lineage-delta";
  const args = config === CONFIG_FILE ? "diff --staged" : `diff --staged --config ${shellWord(config)}`;
  const hook = { root, folder, command, args };

  const husky = huskyFolder(hook);
  if (husky !== null) return joinHusky(hook, husky);
  if (existsSync(join(root, ".pre-commit-config.yaml"))) return joinPreCommit(hook);
  if (isInside(gitFolder, folder)) return writePlainHook(hook, privateScript(hook, cliFile), []);
  if (isInside(root, folder)) return writePlainHook(hook, `exec ${command} ${args}\n`, installAdvice(hook));
  return leftToUser(hook, folder, `Other repositories share the hooks in ${folder}.`);
}

/** The one in use, which may be in a subfolder, or else the one that husky will use once it is on. */
function huskyFolder({ root, folder }: Hook): string | null {
  const inUse = /^(.*[\\/]\.husky)([\\/]_)?$/.exec(folder)?.[1];
  if (inUse !== undefined && isInside(root, inUse)) return inUse;
  const usual = join(root, ".husky");
  return existsSync(usual) || /"husky"\s*:\s*"/.test(textOf(join(root, "package.json"))) ? usual : null;
}

function joinHusky(hook: Hook, husky: string): Outcome {
  const file = join(husky, "pre-commit");
  const text = textOf(file);
  const line = `${hook.command} ${hook.args}\n`;
  const todo = installAdvice(hook);
  if (!isInside(husky, hook.folder))
    todo.push("Run `husky` at the top of the repository: its hooks are not installed in this clone.");
  if (isIn(text, hook)) return { action: "kept", file, todo };
  if (/^(exit|exec)\b/m.test(text)) return leftToUser(hook, file, "A line after the husky hook would not run.");
  if (!isTaken(file)) {
    create(file, line, EXECUTABLE);
    return { action: "wrote", file, todo };
  }
  appendFileSync(file, text === "" || text.endsWith("\n") ? line : `\n${line}`);
  return { action: "added to", file, todo };
}

function joinPreCommit(hook: Hook): Outcome {
  const file = join(hook.root, ".pre-commit-config.yaml");
  const text = textOf(file);
  const entry = `${hook.command} ${hook.args}`;
  const todo = installAdvice(hook);
  if (!existsSync(join(hook.folder, "pre-commit")))
    todo.push("Run `pre-commit install`: its hooks are not installed in this clone.");
  const hasShippedHook = /^[\s-]*id: lineage-delta\b/m.test(text) && !text.includes("lineage-delta diff");
  if (hasShippedHook || isIn(text, hook)) return { action: "kept", file, todo };
  const extended = withLocalHook(text, entry);
  if (extended === null) return { action: "kept", file, todo: [...todo, `Give it a local hook that runs: ${entry}`] };
  writeFileSync(file, extended);
  return { action: "added to", file, todo };
}

/** Another hook is left alone: it may be in any language, and a line after it would hide its exit status. */
function writePlainHook(hook: Hook, script: string, todo: readonly string[]): Outcome {
  const file = join(hook.folder, "pre-commit");
  if (isIn(textOf(file), hook)) return { action: "kept", file, todo };
  if (isTaken(file)) return leftToUser(hook, file, "There is a pre-commit hook already.");
  create(file, SCRIPT_START + script, EXECUTABLE);
  return { action: "wrote", file, todo };
}

/** A hook that is not committed may name this very installation, which a linked worktree or a GUI would not find. */
function privateScript({ args }: Hook, cliFile: string): string {
  return `\
if [ -x ${LOCAL_COMMAND} ]; then exec ${LOCAL_COMMAND} ${args}; fi
if [ -f ${shellWord(cliFile)} ]; then exec node ${shellWord(cliFile)} ${args}; fi
exec lineage-delta ${args}
`;
}

/** For this project: a line with a further `--config` is for another. */
function isIn(script: string, { args }: Hook): boolean {
  return script.split("\n").some((line) => {
    const [, rest] = line.split(` ${args}`);
    return /^[^#]*lineage-delta/.test(line) && rest !== undefined && !rest.startsWith(" --config");
  });
}

function leftToUser({ command, args }: Hook, file: string, reason: string): Outcome {
  return { action: "kept", file, todo: [`${reason} Put this first in the hook: ${command} ${args} || exit`] };
}

function installAdvice({ command }: Hook): string[] {
  const isOnPath = (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, command)));
  if (command === LOCAL_COMMAND || isOnPath) return [];
  return ["Install lineage-delta on the PATH, because the hook runs it by that name."];
}
