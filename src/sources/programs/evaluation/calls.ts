import type { Spot } from "../../strings/text.js";
import type { Item, Node } from "../syntax/tree.js";
import { each, eachSettled } from "./choices.js";
import { classOf, instantiate } from "./classes.js";
import { sequenceOf } from "./containers.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import { invoke } from "./functions.js";
import { memberOf, ownMember, unknownMember } from "./members.js";
import type { Scope } from "./scope.js";
import { type Call, NO_NAMES, type Value, valuesIn } from "./values.js";

/** A call without arguments, which also says where any other operation happens. */
export function callOf(spot: Spot, scope: Scope, run: Evaluation, written = ""): Call {
  return { run, scope, spot, args: [], named: NO_NAMES, written, form: "plain" };
}

export function evaluateCall(node: Node & { kind: "call" }, scope: Scope, run: Evaluation): Value {
  const { callee, items } = node;
  const target = evaluate(callee.kind === "member" ? callee.object : callee, scope, run);
  const site = callOf(node, scope, run, writtenName(callee));
  const finish = (call: Call): Value =>
    run.library.configured(call.written, call) ??
    (callee.kind === "member" ? callMethod(target, callee.name, call) : callValue(target, call));
  if (!items.some(({ spread }) => spread)) return finish(argumentsOf(items, site));
  const values = items.map((item) => evaluate(item.value, scope, run));
  return eachSettled(values, run, (settled) => finish(spreadOut(items, settled, site)));
}

export function argumentsOf(items: readonly Item[], site: Call): Call {
  return spreadOut(
    items,
    items.map((item) => evaluate(item.value, site.scope, site.run)),
    site,
  );
}

function spreadOut(items: readonly Item[], values: readonly Value[], { run, scope, spot, written }: Call): Call {
  const args: Value[] = [];
  let named: Map<string, Value> | undefined;
  let isOpen = false;
  values.forEach((value, index) => {
    const { name, spread } = items[index] ?? {};
    if (spread === "list") {
      const list = sequenceOf(value, run);
      if (!isOpen && list) for (const item of valuesIn(list)) args.push(item);
      isOpen ||= list?.isOpen ?? true;
    } else if (spread === "dictionary") {
      if (value.kind === "dictionary")
        for (const [key, entry] of value.entries) (named ??= new Map()).set(key, entry.value);
      isOpen ||= value.kind !== "dictionary" || value.isOpen;
    } else if (name !== undefined) {
      (named ??= new Map()).set(name, value);
    } else if (!isOpen) {
      args.push(value);
    }
  });
  return { run, scope, spot, args, named: named ?? NO_NAMES, written, form: isOpen ? "open" : "plain" };
}

/** The last names of `a.b().c`. */
function writtenName(callee: Node, most = 4): string {
  if (callee.kind === "name") return callee.name;
  if (callee.kind === "call") return writtenName(callee.callee, most);
  if (callee.kind !== "member") return "";
  const before = most > 1 ? writtenName(callee.object, most - 1) : "";
  return before === "" ? callee.name : `${before}.${callee.name}`;
}

export function callMethod(receiver: Value, name: string, call: Call): Value {
  const { run } = call;
  return each(receiver, run, (object) => {
    const own = ownMember(object, name, call);
    if (own)
      return callValue(own.kind === "function" && own.node.isProperty ? memberOf(object, name, call) : own, call);
    if (object.kind === "unknown" || object.kind === "object" || object.kind === "class")
      return callValue(memberOf(object, name, call), call);
    if (object.kind === "function" && /^(?:apply|call|accept|get|run)$/.test(name)) return invoke(object, call);
    return run.library.method(object, name, call) ?? run.library.call(unknownMember(run.unknown("value"), name), call);
  });
}

export function callValue(value: Value, call: Call): Value {
  const { run } = call;
  const { language } = call.scope.module;
  return each(value, run, (callee) => {
    // Scala calls a method without parameters by naming it, and Java's `write()` is the others' `write`.
    const hasNoArguments = call.args.length + call.named.size === 0 && call.form !== "open";
    if (callee.kind === "function") return run.library.configured(qualifiedName(callee), call) ?? invoke(callee, call);
    if (callee.kind === "class") return instantiate(callee, call);
    if (callee.kind === "unknown") return run.library.call(callee, call);
    if (hasNoArguments && language !== "python") return callee;
    if (callee.kind !== "object") return run.library.method(callee, "apply", call) ?? run.unknown("value");
    const apply = ownMember(callee, language === "python" ? "__call__" : "apply", call);
    return apply?.kind === "function" ? invoke(apply, call) : caseClassOf(callee, call);
  });
}

/** A case class is made by calling its companion. */
function caseClassOf(companion: Value, call: Call): Value {
  const type = classOf(companion, call.run);
  return type.kind === "class" ? instantiate(type, call) : call.run.unknown("value");
}

function qualifiedName({ node, scope }: Value & { kind: "function" }): string {
  return `${scope.module.path.replace(/(?:\/__init__)?\.\w+$/, "").replaceAll("/", ".")}.${node.name}`;
}
