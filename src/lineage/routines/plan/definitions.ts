// The body of a routine, where it is defined or where it is called.
import { certain } from "../../../sources/strings/alternatives.js";
import { plainSelect, selectAll, selectItem, tableSource } from "../../../sql/grammar/common/nodes.js";
import { ANY_TYPE, assignment, variable as variableNode } from "../../../sql/grammar/procedural/nodes.js";
import { NONE } from "../../../sql/lists.js";
import { RESULT, type Argument, type Parameter, type Routine, type Trigger } from "../../../sql/tree/procedural.js";
import type { Span } from "../../../sql/tree/span.js";
import type { BareQuery } from "../../../sql/tree/statement.js";
import type { Definition } from "../library.js";
import { placeholderFor } from "../values/placeholders.js";
import { VariableScope, type Variable } from "../variables.js";
import { assign, assignValue, whole } from "./assignments.js";
import type { Planner } from "./planner.js";
import type { Setting } from "./setting.js";
import { Strings } from "./strings.js";

/** Variables that the engine sets. */
const IMPLICIT_VARIABLES = `
  found sqlcode sqlerrm sqlstate tg_argv tg_level tg_name tg_nargs tg_op tg_relid tg_table_name tg_table_schema tg_when
  new old`;
const IMPLICIT_NAMES: ReadonlySet<string> = new Set(IMPLICIT_VARIABLES.trim().split(/\s+/));

export function isImplicit(name: string): boolean {
  return IMPLICIT_NAMES.has(name);
}

/** Its statements count whether or not anything calls it, with parameters of which nothing is known. */
export function planDefinition(planner: Planner, routine: Routine, outer: Setting): void {
  const { run } = planner;
  const definition = run.library.definitionOf(routine);
  if (definition && (planner.omitted.has(definition) || definition.script !== run.script)) return;
  const setting = {
    ...outer,
    scope: new VariableScope(outer.scope, routine.name.at(-1)),
    within: definition,
    isInner: true,
  };
  // It may never run, so it is like a branch.
  planner.mark(routine.form === "block" && !routine.trigger ? "block" : "if", routine.start, outer);
  if (definition) planner.scopes.set(definition, setting.scope);
  if (definition) declareHeader(planner, definition, setting);
  const parameters = bindArguments(planner, routine.parameters, null, {
    caller: outer,
    callee: setting,
    span: routine,
  });
  if (routine.form === "function")
    for (const [position, each] of parameters.entries()) each.placeholder = placeholderFor(position);
  if (routine.trigger) for (const rows of bindRows(planner, routine.trigger, outer, setting)) rows.isStrict = true;
  const { root } = planner;
  planner.root = definition;
  const result = planBody(planner, routine, parameters, setting);
  planner.root = root;
  if (definition && routine.form === "function")
    definition.planned = { routine, run, parameters, result, end: run.steps.length };
  planner.mark("end", routine.end, outer);
}

/** Gives the variable that holds what it returns. */
export function planBody(
  planner: Planner,
  routine: Routine,
  parameters: readonly Variable[],
  setting: Setting,
): Variable {
  const { returns, statements } = routine;
  const span = { start: routine.start, end: routine.start };
  // In PL/pgSQL the columns of the result are variables too.
  const columns = setting.script.settings.dialect.syntax.has("statement-functions") ? (returns?.fields ?? NONE) : NONE;
  const outputs = [
    ...parameters.filter((_, position) => routine.parameters[position]?.mode !== "in"),
    ...columns.map((name) => planner.declare(name, ANY_TYPE, span, setting)),
  ];
  for (const output of outputs) output.isOutput = true;
  const fields = routine.form === "function" && outputs.length > 0 ? outputs.map(({ name }) => name) : returns?.fields;
  const result = planner.declare(RESULT, { ...(returns ?? ANY_TYPE), fields: fields ?? NONE }, span, setting);
  if (setting.within) planner.active.push(setting.within);
  planner.mark("routine", routine.start, setting);
  planner.plan(statements, setting);
  planner.mark("end", routine.end, setting);
  if (setting.within) planner.active.pop();
  if (routine.form === "function" && outputs.some(({ isAssigned }) => isAssigned)) {
    const items = outputs.map(({ name }) => selectItem(variableNode(name, span)));
    assign(
      planner,
      assignment(NONE, plainSelect(items, null, span), span),
      [{ ...whole(result), keeps: true }],
      setting,
    );
  }
  return result;
}

interface Sides {
  readonly caller: Setting;
  readonly callee: Setting;
  readonly span: Span;
}

/** Declares the parameters, and gives each its argument or its default. Without a call, `values` is null. */
export function bindArguments(
  planner: Planner,
  parameters: readonly Parameter[],
  values: readonly Argument[] | null,
  { caller, callee, span: { start } }: Sides,
): Variable[] {
  const span = { start, end: start };
  return parameters.map((parameter, position) => {
    const variable = planner.declare(parameter.name || `$${position + 1}`, parameter.type, span, callee);
    callee.scope.variables.set(`$${position + 1}`, variable);
    variable.isParameter = true;
    variable.texts = certain(new Strings(callee, planner.branches).unknown(variable.name, span));
    const given = values && argumentFor(parameter, position, values);
    if (given && parameter.mode !== "out") assignValue(planner, given.value, [whole(variable)], caller);
    else if (values && parameter.initial) assignValue(planner, parameter.initial, [whole(variable)], callee);
    return variable;
  });
}

export function argumentFor({ name }: Parameter, position: number, values: readonly Argument[]): Argument | undefined {
  const positional = values[position];
  return values.find((each) => each.name === name) ?? (positional?.name === null ? positional : undefined);
}

/** A trigger's rows are those of its table. */
export function rowsOf({ table }: Trigger): BareQuery {
  return assignment(NONE, selectAll(tableSource(table)), table);
}

export function bindRows(planner: Planner, trigger: Trigger, caller: Setting, callee: Setting): Variable[] {
  const { table, newRow, oldRow, tables } = trigger;
  const rows = rowsOf(trigger);
  const hasRows = !caller.script.settings.dialect.syntax.has("optional-semicolons");
  return [...(hasRows ? [newRow, oldRow] : NONE), ...tables].map((name) => {
    const type = { ...ANY_TYPE, form: tables.includes(name) ? "table" : "value" } as const;
    const variable = planner.declare(name, type, table, { ...caller, scope: callee.scope });
    assign(planner, rows, [whole(variable)], caller);
    variable.trigger = trigger;
    return variable;
  });
}

/** The body of a package sees what its header declares. */
export function declareHeader(planner: Planner, body: Definition, setting: Setting): void {
  const { name, form } = body.routine;
  if (form !== "package-body") return;
  planner.run.calls.push({ name: name.at(-1) ?? "", supplies: true });
  const caller = { script: body.script, namespaces: body.namespaces, within: null };
  const [header] = planner.run.library.find(name, caller, (routine) => routine.form === "package");
  if (!header) return;
  planner.run.followed.push({ callee: header, from: null });
  declareOwn(planner, header, setting);
}

export function declareOwn(planner: Planner, { routine, script }: Definition, setting: Setting): void {
  const { statements } = routine;
  const end = statements.findIndex(({ kind }) => kind !== "control" && kind !== "query" && kind !== "column-check");
  const declarations = statements
    .slice(0, end < 0 ? undefined : end)
    .filter(({ kind }) => kind !== "column-check")
    .filter((each) => each.kind !== "control" || each.action === "declare" || each.action === "cursor");
  planner.plan(declarations, { ...setting, script });
}
