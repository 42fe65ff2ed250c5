#!/usr/bin/env node
// The hook runs on every commit, and most commits hold no SQL. Those end here, before the program is loaded.
import { join } from "node:path";
import { bytesCacheOf } from "../project/cache.js";
import { readStagedState, type StagedState } from "../project/git/staged-state.js";
import { requireCompiled } from "../project/hook/compiled-code.js";
import { isSurelyIdle } from "../project/hook/idle.js";
import { openProject, scopeOf, type Project } from "../project/project.js";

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

const hook = hookIn(process.argv.slice(2));
if (!hook) {
  void import("./program.js").then(({ run }) => run());
} else if (!hook.isIdle) {
  const cache = bytesCacheOf(hook.project, "code");
  requireCompiled<typeof import("./hook.js")>(join(__dirname, "hook.js"), cache).run(hook.config, hook.staged);
}
