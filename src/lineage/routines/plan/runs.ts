import type { ParsedScript } from "../../../sources/script.js";
import { NONE } from "../../../sql/lists.js";
import type { Run } from "../../catalog/run.js";
import { Library, type Definition } from "../library.js";
import { VariableScope } from "../variables.js";
import { runsText } from "./mentions.js";
import { Planner } from "./planner.js";

const NO_ROUTINES: ReadonlySet<Definition> = new Set();

/** @param scripts In the order in which their changes to tables apply. */
export function planRuns(scripts: readonly ParsedScript[]): Run[] {
  const library = new Library(scripts);
  const runs = scripts.map((script, rank) => planRun(script, rank, library, NO_ROUTINES));
  if (library.isEmpty) return runs;
  const omitted = readAtCalls(runs);
  for (const definition of omitted) definition.planned = null;
  const defining = new Set([...omitted].map(({ script }) => script));
  return runs.map((run) => (defining.has(run.script) ? planRun(run.script, run.rank, library, omitted) : run));
}

function planRun(script: ParsedScript, rank: number, library: Library, omitted: ReadonlySet<Definition>): Run {
  const { path, settings } = script;
  const run: Run = {
    path,
    rank,
    script,
    settings,
    library,
    steps: [],
    notices: [],
    calls: [],
    followed: [],
    isProcedural: false,
  };
  const setting = {
    script,
    namespaces: NONE,
    scope: new VariableScope(null),
    within: null,
    isInner: false,
    rowTargets: NONE,
    depth: 0,
  };
  new Planner(run, omitted).plan(script.statements, setting);
  run.steps = run.steps.slice();
  return run;
}

/** The routines whose calls say all that their definitions would. Those that only call each other stay. */
function readAtCalls(runs: readonly Run[]): Set<Definition> {
  const calls = runs.flatMap(({ followed }) => followed);
  const called = new Set(calls.map(({ callee }) => callee));
  const reached = calls.filter(({ from }) => !from || !called.has(from)).map(({ callee }) => callee);
  // A query may call a function for its value, which is worked out where it is defined.
  return new Set(
    reached.filter(({ routine, script }) => routine.form !== "function" || runsText(routine, script.text)),
  );
}
