import type { Sink } from "../hosts/sink.js";
import { LimitPassed } from "../hosts/budget.js";
import { runEntryPoints } from "./evaluation/entry-points.js";
import type { Evaluation } from "./evaluation/evaluation.js";
import { startsLikeSql } from "./runners/submit.js";

/** Where a table is named, or at the very start. */
const UNKNOWN_TABLE = /(?:^|\b(?:into|table|view|exists|from|join|update|use|directory|copy)\s)\s*[`'"\w.]*\uFFFC/i;

/**
 * A module whose functions ran SQL for this program is read here, with their real arguments, and not by itself. It is
 * read by itself as well if it has SQL that the program did not reach and that needs no caller.
 */
export function claimLibraries(run: Evaluation): void {
  const { host } = run;
  for (const module of [...run.modulesWithSql]) {
    if (module.path === host.path || module.mentions.has("__name__")) continue;
    try {
      if (!hasSqlOfItsOwn(host.onTrial(() => runEntryPoints([module], run)))) host.files.toRun(module.path);
    } catch (error) {
      if (!(error instanceof LimitPassed)) throw error;
      return;
    }
  }
}

function hasSqlOfItsOwn({ sessions, handovers }: Sink): boolean {
  const submissions = [...sessions.values()].flat().map(({ value }) => value);
  return (
    handovers.some(({ text }) => startsLikeSql(text)) ||
    submissions.some((each) =>
      each.kind === "file"
        ? each.path.known !== null
        : /\b(?:from|into|table|update)\b/i.test(each.sql.value) && !UNKNOWN_TABLE.test(each.sql.value),
    )
  );
}
