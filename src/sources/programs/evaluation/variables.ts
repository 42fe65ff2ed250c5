import { absolutePath } from "../../hosts/paths.js";
import { ALWAYS } from "../../strings/alternatives.js";
import { Text } from "../../strings/text.js";
import type { Node } from "../syntax/tree.js";
import { callOf, callMethod } from "./calls.js";
import { each, eachSettled, reassigned } from "./choices.js";
import { companionName } from "./classes.js";
import { sequenceOf } from "./containers.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import { invoke } from "./functions.js";
import { inheritedStatic, ownMember } from "./members.js";
import type { Scope, Variable } from "./scope.js";
import { type Call, listOf, NOTHING, stringValue, textValue, type Value, valuesIn, withArguments } from "./values.js";

export function lookUp(name: string, call: Call): Value {
  const { scope, run } = call;
  const variable = scope.find(name);
  const value = variable ? read(variable, run) : (inheritedStatic(name, call) ?? unbound(name, call));
  return value.kind === "function" && value.node.isProperty ? invoke(value, withArguments(call, [])) : value;
}

function unbound(name: string, call: Call): Value {
  const { run, spot } = call;
  const { module } = call.scope;
  if (name === "__file__") return textValue(absolutePath(module.path, spot));
  if (name === "__name__") return stringValue(module.path === run.host.path ? "__main__" : module.path, spot);
  for (const wildcard of module.wildcards.toReversed()) {
    const member = ownMember(read(wildcard, run), name, call);
    if (member) return member;
  }
  // In Scala and Java it may begin a name in full, such as `com.shop.Tables.ORDERS`.
  const source = module.language !== "python" && /^[a-z]{2,3}$/.test(name) ? "import" : undefined;
  return run.importer.neighbour(name, module) ?? run.unknown(name, { identity: name, source });
}

/** A deferred value is worked out apart from the branch and the loop that happen to need it first. */
export function read(variable: Variable, run: Evaluation): Value {
  const { value } = variable;
  if (typeof value !== "function") return value;
  // It may refer to itself.
  variable.value = run.unknown("value");
  const { openLoops, jump } = run;
  run.openLoops = 0;
  variable.value = run.host.branches.under(variable.when, value);
  run.openLoops = openLoops;
  run.jump = jump;
  return variable.value;
}

export function deferred(node: Node, scope: Scope, run: Evaluation, name = "value"): Variable {
  return { value: () => named(evaluate(node, scope, run), name), when: run.when, loops: run.openLoops };
}

export function declare(scope: Scope, name: string, value: Value, run: Evaluation): void {
  scope.variables.set(name, { value, when: run.when, loops: run.openLoops });
}

export function define(scope: Scope, name: string, value: Value): void {
  scope.variables.set(name, { value, when: ALWAYS, loops: 0 });
}

/** Makes these names of a Python function stand for the variables outside it. */
export function shareOuterVariables(names: readonly string[], scope: Scope, run: Evaluation): Value {
  const globals = scope.module.scope;
  for (const name of names) {
    if (!scope.parent?.find(name)) declare(globals, name, run.unknown(name), run);
    const variable = scope.parent?.find(name);
    if (variable) scope.variables.set(name, variable);
  }
  return NOTHING;
}

export function evaluateAssignment(node: Node & { kind: "assign" }, scope: Scope, run: Evaluation): Value {
  const { target, mode } = node;
  if (mode === "defer" && target.kind === "name") {
    // Of two imports under one name, as in `try` and `except ImportError`, either may hold.
    const isRival = scope.module.language === "python" && run.when.size > 0 && scope.variables.has(target.name);
    if (!isRival) return defer(target.name, node.value, scope, run);
  }
  const value = evaluate(node.value, scope, run);
  if (!run.jump) assign(target, value, { scope, run, mode });
  return value;
}

function defer(name: string, node: Node, scope: Scope, run: Evaluation): Value {
  const variable = deferred(node, scope, run, name);
  const isClass = node.kind === "class" && !node.isSingleton;
  if (isClass) scope.variables.set(companionName(name), variable);
  if (!isClass || !scope.variables.has(name)) scope.variables.set(name, variable);
  if (node.kind === "class") run.types.push({ variable, module: scope.module });
  return NOTHING;
}

interface Assignment {
  readonly scope: Scope;
  readonly run: Evaluation;
  readonly mode: "declare" | "defer" | "update";
}

export function assign(target: Node, value: Value, assignment: Assignment): void {
  const { scope, run, mode } = assignment;
  if (target.kind === "name") {
    const variable = mode === "update" ? scope.find(target.name) : scope.variables.get(target.name);
    store(variable ?? scope, target.name, value, callOf(target, scope, run));
  } else if (target.kind === "list") {
    unpack(target, value, assignment);
  } else if (target.kind === "member") {
    each(evaluate(target.object, scope, run), run, (object) => {
      const fields =
        object.kind === "object"
          ? object.fields
          : object.kind === "class"
            ? object.statics
            : object.kind === "module"
              ? object.module.scope
              : null;
      if (fields) store(fields.variables.get(target.name) ?? fields, target.name, value, callOf(target, scope, run));
      return NOTHING;
    });
  } else if (target.kind === "call") {
    const object = evaluate(
      target.callee.kind === "member" && target.callee.name === "[]" ? target.callee.object : target.callee,
      scope,
      run,
    );
    const keys = target.items.map((item) => evaluate(item.value, scope, run));
    callMethod(object, "[]=", withArguments(callOf(target, scope, run), [...keys, value]));
  }
}

function store(place: Variable | Scope, name: string, assigned: Value, call: Call): void {
  const { run } = call;
  const value = named(assigned, name);
  if ("variables" in place) return declare(place, name, value, run);
  const isOverload = value.kind === "function" && call.scope.module.language !== "python";
  if (isOverload && typeof place.value !== "function" && place.value.kind === "function") {
    place.value = { ...value, overload: place.value };
  } else if (place.when === run.when && place.loops >= run.openLoops) {
    place.value = value;
  } else {
    const old = read(place, run);
    place.value = reassigned(old, place.loops < run.openLoops ? afterOpenLoop(old, value, name, call) : value, run);
  }
}

/** A loop of unknown length is followed for one turn. What it adds to or counts up would have gone on growing. */
function afterOpenLoop(old: Value, value: Value, name: string, { run, spot }: Call): Value {
  if (value.kind === "constant" && typeof value.value === "number") return run.unknown(name);
  if (old.kind !== "text" || value.kind !== "text") return value;
  return value.text.isMadeFrom(old.text) ? textValue(value.text.concat(Text.unknown(name, spot))) : value;
}

/** An unknown value takes the name of the first variable that holds it, by which `vars` can supply it. */
export function named(value: Value, name: string): Value {
  return value.kind === "unknown" && value.source !== "setting" && value.source !== "import"
    ? { ...value, name }
    : value;
}

function unpack(target: Node & { kind: "list" }, whole: Value, assignment: Assignment): void {
  const { run } = assignment;
  eachSettled([whole], run, ([list]) => {
    const sequence = list && sequenceOf(list, run);
    const values = sequence && !sequence.isOpen ? valuesIn(sequence) : null;
    const star = target.items.findIndex(({ spread }) => spread);
    const extra = (values?.length ?? 0) - target.items.length;
    target.items.forEach((item, index) => {
      const fits = values && (star < 0 ? extra === 0 : extra >= -1);
      const part =
        index === star
          ? listOf(values?.slice(index, index + extra + 1) ?? [], run)
          : values?.[star >= 0 && index > star ? index + extra : index];
      assign(item.value, (fits && part) || run.unknown("value"), assignment);
    });
    return NOTHING;
  });
}
