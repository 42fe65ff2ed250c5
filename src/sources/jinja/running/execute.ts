import { checkDepth } from "../limits.js";
import type { Body, Tag, Target } from "../syntax/tree.js";
import { itemsOf } from "../values/conversions.js";
import { holeFor } from "../values/holes.js";
import { printed } from "../values/printing.js";
import { Instance, TemplateError, Unknown, type Value } from "../values/value.js";
import { evaluateCall, macroOf } from "./calls.js";
import { decide, evaluate, filtered } from "./evaluate.js";
import { executeLoop } from "./loops.js";
import { executeImport, executeInclude } from "./other-templates.js";
import { Output } from "./output.js";
import type { Scope } from "./run.js";
import { derived } from "./unknowns.js";

/** How a body ends before its last tag. */
export type Jump = "break" | "continue" | "return" | null;

/** dbt keeps these for itself, and prints nothing for them. */
const SILENT_SECTIONS = ["test", "data_test", "docs", "materialization"];

export function execute(body: Body, scope: Scope): Jump {
  const { run } = scope;
  const depth = ++run.depth;
  checkDepth(depth);
  let jump: Jump = null;
  for (const tag of body) {
    run.budget.spend(1);
    if (scope.source === run.source) run.offset = tag.start;
    try {
      jump = executeTag(tag, scope);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      run.depth = depth;
      giveUp(tag, error, scope);
    }
    if (run.returned) jump = "return";
    if (jump) break;
  }
  run.depth--;
  return jump;
}

/** The fault may as well be a feature that is missing here, so it costs only its own tag. */
function giveUp(tag: Tag, { message }: TemplateError, scope: Scope): void {
  const { file, line } = scope.source.locate(tag.start);
  const place = scope.source === scope.run.source ? "" : ` at ${file}:${line}`;
  const unknown = new Unknown("written" in tag ? tag.written : message, `Jinja fails${place}: ${message}`);
  if (tag.kind === "set") assign(tag.target, unknown, scope);
  else if (tag.kind !== "do" || !scope.parent)
    scope.print(holeFor(unknown, tag.kind === "do" ? "" : undefined), tag.start);
  // A macro that goes on without the tag's effect would give a wrong value in silence.
  else scope.run.returned = { value: unknown };
}

function executeTag(tag: Tag, scope: Scope): Jump {
  const { source, output } = scope;
  switch (tag.kind) {
    case "text":
      output.add({
        text: source.text.slice(tag.start, tag.end),
        source,
        start: tag.start,
        copied: true,
        calledAt: null,
      });
      return null;
    case "print":
      scope.print(printed(asWritten(evaluate(tag.value, scope), tag.written, scope)), tag.start);
      return null;
    case "do":
      evaluate(tag.value, scope);
      return null;
    case "if":
      return executeIf(tag, scope);
    case "for":
      return executeLoop(tag, scope);
    case "break":
    case "continue":
      return tag.kind;
    case "set":
      assign(tag.target, evaluate(tag.value, scope), scope);
      return null;
    case "capture": {
      const inner = scope.inner(new Output());
      const jump = execute(tag.body, inner);
      const value = tag.filters.reduce<Value>((operand, filter) => filtered(operand, filter, scope), inner.captured());
      if (tag.target) assign(tag.target, value, scope);
      else scope.print(printed(value), tag.start);
      return jump;
    }
    case "with": {
      const inner = scope.inner();
      for (const [target, value] of tag.bindings) assign(target, evaluate(value, scope), inner);
      return execute(tag.body, inner);
    }
    case "macro":
      scope.variables.set(tag.routine.name, macroOf(tag.routine, scope));
      return null;
    case "call":
      scope.print(printed(evaluateCall(tag.call, scope, macroOf(tag.caller, scope))), tag.start);
      return null;
    case "include":
    case "extends":
      return executeInclude(tag, scope);
    case "import":
      return executeImport(tag, scope);
    case "section":
      return SILENT_SECTIONS.includes(tag.word) ? null : execute(tag.body, scope.inner());
  }
}

/** Outside loops and macros, an expression has one value. Its text is then the name under which users can give it one. */
function asWritten(value: Value, written: string, scope: Scope): Value {
  const isRenamed = value instanceof Unknown && !scope.parent && !/^[\w.]+$/.test(value.name) && value.reason === null;
  return isRenamed ? new Unknown(written) : value;
}

function executeIf({ branches }: Tag & { readonly kind: "if" }, scope: Scope): Jump {
  let isTried = false;
  for (const { test, body } of branches) {
    const holds = test ? decide(test, scope) : true;
    if (holds === false) continue;
    isTried ||= holds !== true;
    const jump = execute(body, scope);
    if (holds === true || jump === "return") return isTried && jump !== "return" ? null : jump;
  }
  return null;
}

export function assign(target: Target, value: Value, scope: Scope): void {
  if (target.kind === "name") {
    scope.variables.set(target.name, value);
  } else if (target.kind === "tuple") {
    const items =
      value instanceof Unknown
        ? target.items.map((_, index) => derived(`${value.name}[${index}]`, value))
        : itemsOf(value);
    if (items.length !== target.items.length)
      throw new TemplateError(`${items.length} values are assigned to ${target.items.length} names`);
    for (const [index, item] of target.items.entries()) assign(item, items[index], scope);
  } else {
    const owner = evaluate({ kind: "name", name: target.owner }, scope);
    const { unknownItems } = scope.run;
    if (owner instanceof Instance && owner.fields)
      owner.fields.set(
        target.name,
        unknownItems ? derived(`${target.name} after ${unknownItems.name}`, unknownItems) : value,
      );
    else if (!(value instanceof Unknown)) throw new TemplateError(`${target.owner} is not a namespace`);
  }
}
