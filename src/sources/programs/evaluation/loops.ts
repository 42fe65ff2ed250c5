import { both } from "../../strings/alternatives.js";
import type { Node } from "../syntax/tree.js";
import { each } from "./choices.js";
import { sequenceOf } from "./containers.js";
import { truthOf } from "./control.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import type { Scope } from "./scope.js";
import { NOTHING, type Value } from "./values.js";
import { assign } from "./variables.js";

/** A loop that counts further is followed like one of unknown length. */
export const MAX_COUNTED_TURNS = 400;

/** One turn for each known item, and one that stands for all the others. */
export function forEachItem(items: Value, run: Evaluation, turn: (item: Value) => void): void {
  each(items, run, (iterable) => {
    const list = sequenceOf(iterable, run);
    for (const item of [...(list?.items ?? [])]) {
      const when = both(run.when, item.when);
      if (!when) continue;
      const isCertain = when.size === run.when.size;
      run.host.branches.under(isCertain ? run.when : when, () => turn(item.value));
      if (!isCertain) run.jump = null;
      if (endsLoop(run)) return NOTHING;
    }
    const source = iterable.kind === "unknown" && iterable.source === "parameter" ? "parameter" : undefined;
    if (!list || list.isOpen) openTurn(run, () => turn(run.unknown("item", { source })));
    return NOTHING;
  });
}

function endsLoop(run: Evaluation): boolean {
  run.host.budget.turn();
  const { jump } = run;
  if (jump === "continue" || jump === "break") run.jump = null;
  return jump !== null && jump !== "continue";
}

/** There may be no turn at all, so the program goes on however this one ends. */
function openTurn(run: Evaluation, turn: () => void): void {
  run.openLoops++;
  run.host.branches.under(run.when, turn);
  run.openLoops--;
  run.jump = null;
}

export function evaluateFor(node: Node & { kind: "for" }, scope: Scope, run: Evaluation): Value {
  forEachItem(evaluate(node.items, scope, run), run, (item) => {
    const inner = scope.module.language === "python" ? scope : scope.inner();
    if (node.target.kind === "name") inner.variables.delete(node.target.name);
    assign(node.target, item, { scope: inner, run, mode: "declare" });
    evaluate(node.body, inner, run);
  });
  return NOTHING;
}

export function evaluateWhile(node: Node & { kind: "while" }, scope: Scope, run: Evaluation): Value {
  const turn = (): void => {
    evaluate(node.body, scope, run);
    if (run.jump === "continue") run.jump = null;
  };
  for (let turns = 0; turns < MAX_COUNTED_TURNS && node.test.kind !== "constant"; turns++) {
    const test = evaluate(node.test, scope, run);
    const truth = test.kind === "choice" ? null : truthOf(test, run);
    if (truth === false) return NOTHING;
    if (truth === null) break;
    run.host.branches.under(run.when, turn);
    if (endsLoop(run)) return NOTHING;
    if (node.update) evaluate(node.update, scope, run);
  }
  openTurn(run, () => {
    // The counter stands for all its values.
    if (node.update) evaluate(node.update, scope, run);
    turn();
  });
  return NOTHING;
}
