import { Text } from "../../strings/text.js";
import { argumentsOf, callOf } from "../evaluation/calls.js";
import { each, eachCall } from "../evaluation/choices.js";
import { evaluate } from "../evaluation/evaluate.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { invoke } from "../evaluation/functions.js";
import type { Scope } from "../evaluation/scope.js";
import { textOf } from "../evaluation/texts.js";
import { type Call, type Closure, NOTHING, type Value, withArguments } from "../evaluation/values.js";
import { frameIn } from "../frames/frame.js";
import { userFunction } from "../frames/functions.js";
import { write } from "../frames/writer.js";
import { runCommand } from "./commands.js";
import { enterDag } from "./dags.js";

/** A decorator is taken to leave its function as it is, unless it is one of these. */
export function decorated(closure: Closure, scope: Scope, run: Evaluation): Value {
  for (const decorator of closure.node.decorators ?? []) {
    const callee = evaluate(decorator.kind === "call" ? decorator.callee : decorator, scope, run);
    const call = argumentsOf(decorator.kind === "call" ? decorator.items : [], callOf(decorator, scope, run));
    const path = callee.kind === "unknown" ? callee.path : "";
    if (/(?:^|\.)(?:pandas_)?udf$/.test(path)) return userFunction(closure.node.name ?? "udf");
    if (/^airflow\..*\bdag$/.test(path)) enterDag(call);
    if (/^airflow\..*\btask\.bash$/.test(path)) return bashTask(closure);
    const [, kind] =
      /^(?:dlt|pyspark\.pipelines)\.(?:create_)?(table|view|materialized_view|temporary_view|append_flow)$/.exec(
        path,
      ) ?? [];
    if (kind !== undefined) eachCall(call, (settled) => definePipelineTable(kind, closure, settled));
  }
  return closure;
}

function bashTask(closure: Closure): Value {
  return {
    kind: "native",
    method: (name, call) =>
      name === "apply"
        ? each(invoke(closure, call), call.run, (command) => (runCommand(command, call), NOTHING))
        : undefined,
  };
}

/** `@dlt.table`: the function's frame is the table, named after the function unless the decorator says otherwise. */
function definePipelineTable(kind: string, closure: Closure, call: Call): Value {
  const given = call.named.get(kind === "append_flow" ? "target" : "name") ?? call.args[0];
  const name = given ? textOf(given, call) : Text.inserted(closure.node.name ?? "", call.spot);
  const verb = kind === "append_flow" ? "flow" : kind === "table" || kind === "materialized_view" ? "refresh" : "view";
  return each(
    invoke(closure, withArguments(call, [])),
    call.run,
    (result) => (write(frameIn(result, call), verb, name, call), NOTHING),
  );
}
