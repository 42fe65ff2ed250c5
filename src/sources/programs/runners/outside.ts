import { callValue } from "../evaluation/calls.js";
import { alternativesOf } from "../evaluation/choices.js";
import { invoke } from "../evaluation/functions.js";
import {
  type Call,
  type Native,
  NOTHING,
  type Plain,
  type Unknown,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { Frame } from "../frames/frame.js";
import { callSpark } from "../frames/session.js";
import { DATA_FUNCTIONS } from "../library/data-files.js";
import { FILE_FUNCTIONS } from "../library/file-functions.js";
import { FUNCTIONS } from "../library/functions.js";
import { SETTING_FUNCTIONS } from "../library/settings.js";
import { callAirflow } from "./airflow.js";
import { callProcess } from "./commands.js";
import { runConfigured } from "./configured.js";
import { callConnection } from "./connections.js";

/** Text that goes to these is only shown. */
const PRINTS =
  /(?:^|\.)(?:p?print(?:ln|f|_exc)?|display\w*|echo|debug|info|warn(?:ing)?|error|exception|critical|fatal|trace|log\w*|\w*(?:Error|Exception)|assert\w*|require)$|^sqlite3\./;
const DOCUMENTATION = /^(?:doc(?:_\w+)?|description|help|comment)$/;

/** Calls something that the repository does not define. */
export function callOutside(callee: Unknown, call: Call): Value {
  const { path } = callee;
  const name = path.slice(path.lastIndexOf(".") + 1);
  return (
    runConfigured(path, call) ??
    callSpark(callee, name, call) ??
    libraryFunctionAt(path, name, call)?.(call) ??
    callConnection(callee, name, call) ??
    callAirflow(callee, name, call) ??
    callProcess(callee, call) ??
    callUnknown(callee, name, call)
  );
}

function libraryFunctionAt(path: string, name: string, { scope }: Call): ((call: Call) => Value) | undefined {
  const lastTwo = path.slice(path.lastIndexOf(".", path.length - name.length - 2) + 1);
  // A class of the JVM is known by its own name, wherever it is imported from.
  const isClass = scope.module.language !== "python" && (/^[A-Z]/.test(name) || name === "getResourceAsStream");
  const find = (key: string): ((call: Call) => Value) | undefined =>
    SETTING_FUNCTIONS.get(key) ?? DATA_FUNCTIONS.get(key) ?? FILE_FUNCTIONS.get(key) ?? FUNCTIONS.get(key);
  return find(lastTwo) ?? (isClass ? find(name) : undefined);
}

function callUnknown(callee: Unknown, name: string, call: Call): Value {
  const { run } = call;
  if (/^(?:sys\.exit|exit|quit|os\._exit|System\.exit)$/.test(callee.path)) run.jump = "throw";
  if (PRINTS.test(callee.path) || run.jump) return run.unknown(name, { path: callee.path });
  const inputs = new Set<Native>(callee.inputs);
  const given: Plain[] = [];
  for (const value of call.args) addParts(value, given);
  for (const [keyword, value] of call.named) if (!DOCUMENTATION.test(keyword)) addParts(value, given);
  let isFromParameter = callee.source === "parameter";
  for (const value of given) {
    if (value.kind === "text")
      run.host.sink.unread(value.text, callee.source === "import" ? callee.path : call.written);
    if (value instanceof Frame) inputs.add(value);
    if (value.kind === "unknown") for (const input of value.inputs ?? []) inputs.add(input);
    if (value.kind === "unknown" && value.source === "parameter") isFromParameter = true;
    // It may be there to be filled.
    if (
      (value.kind === "list" && value.items.length === 0) ||
      (value.kind === "dictionary" && value.entries.size === 0)
    )
      value.isOpen = true;
  }
  const result = callBack(name, call);
  // Scala's `Try { … }.get` and the like give what their block gives.
  if (result && /^(?:Try|Using|Future)$/.test(name)) return result;
  const [first] = call.args;
  const key = /^(?:\[\]|get\w*|apply)$/.test(name) && first?.kind === "text" ? first.text.known : null;
  return run.unknown(key ?? (name === "[]" ? (callee.receiver?.name ?? name) : callee.name), {
    path: callee.path,
    session: callee.session,
    inputs: inputs.size > 0 ? [...inputs] : undefined,
    source: isFromParameter ? "parameter" : undefined,
    identity: key === null ? undefined : `${callee.receiver?.identity ?? callee.identity}[${key}]`,
  });
}

/** A value with the items that it holds itself. */
function addParts(value: Value, parts: Plain[]): void {
  const add = (part: { readonly value: Value }): void => {
    for (const way of alternativesOf(part.value)) parts.push(way.value);
  };
  add({ value });
  if (value.kind === "list") value.items.forEach(add);
  if (value.kind === "dictionary") value.entries.forEach(add);
}

/** A library calls the functions that it is given: those of a pool with the arguments beside them, a lambda with its own. */
function callBack(name: string, call: Call): Value | undefined {
  const { args, named, run } = call;
  const [first = NOTHING, ...others] = args;
  const target = named.get("target") ?? (/^(?:submit|apply_async)$/.test(name) ? first : undefined);
  if (target?.kind === "function") {
    const list = named.get("args") ?? (name === "apply_async" ? others[0] : undefined);
    return invoke(target, withArguments(call, list?.kind === "list" ? valuesIn(list) : others));
  }
  if (name === "map" && first.kind === "function" && others[0]?.kind === "list") return FUNCTIONS.get("map")?.(call);
  const lambdas = [...args, ...named.values()].filter((value) => value.kind === "function" && value.node.name === null);
  run.openLoops++;
  const results = lambdas.map((lambda) => callValue(lambda, { ...withArguments(call, []), form: "open" }));
  run.openLoops--;
  return results[0];
}
