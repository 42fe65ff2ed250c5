#!/usr/bin/env node
// The hook runs on every commit, and most commits hold no SQL. Those end here, before the program is loaded.
import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { bytesCacheOf, type Cache } from "../project/cache.js";
import { requireCompiled } from "../project/compiled-code.js";
import { gitListing } from "../project/git/local.js";
import { readStagedState, type StagedState } from "../project/git/staged-state.js";
import { isSurelyIdle } from "../project/hook/idle.js";
import { openProject, repositoryOf, scopeOf, type Project } from "../project/project.js";

interface Hook {
  readonly config: string | undefined;
  readonly project: Project;
  readonly staged: StagedState;
  readonly isIdle: boolean;
}

/** Null for any other command. */
function hookIn([command, mode, flag, config, ...others]: readonly string[]): Hook | null {
  const hasOtherFlags = flag !== undefined && (flag !== "--config" || config === undefined || others.length > 0);
  if (command !== "diff" || mode !== "--staged" || hasOtherFlags) return null;
  try {
    const project = openProject({ cwd: process.cwd(), config });
    const staged = readStagedState(scopeOf(project), project.config);
    return { config, project, staged, isIdle: isSurelyIdle(project, staged) };
  } catch {
    // The program meets the same fault, and explains it.
    return null;
  }
}

/** No code is taken from a directory that git itself would not use, such as a `/tmp/.git` of another user. */
function codeCacheOf(project: Project, name: string): Cache<Buffer> {
  const repository = repositoryOf(project);
  const used = resolve(gitListing(repository, ["rev-parse", "--absolute-git-dir"]).trimEnd());
  return bytesCacheOf(
    used === realpathSync(repository.gitDirectory) ? project : { ...project, repository: null },
    name,
  );
}

/** Those that people run again and again, and wait for. */
const REPEATED = ["show", "diff", "trace", "log"];

/** A runner may keep git's directory from one branch's job for the next, so no code is taken from there in CI. */
function codeCacheFor(command = ""): Cache<Buffer> | null {
  if (!REPEATED.includes(command) || process.env.CI) return null;
  try {
    return codeCacheOf(openProject({ cwd: process.cwd() }), `code-for-${command}`);
  } catch {
    return null;
  }
}

async function runProgram(): Promise<void> {
  (await import("../project/v8-settings.js")).tuneV8();
  const cache = codeCacheFor(process.argv[2]);
  const file = join(__dirname, "program.js");
  (cache ? requireCompiled<typeof import("./program.js")>(file, cache) : await import("./program.js")).run();
}

const hook = hookIn(process.argv.slice(2));
if (!hook) {
  void runProgram();
} else if (!hook.isIdle) {
  const cache = codeCacheOf(hook.project, "code");
  requireCompiled<typeof import("./hook.js")>(join(__dirname, "hook.js"), cache).run(hook.config, hook.staged);
}
