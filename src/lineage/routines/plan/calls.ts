// A procedure is read again at a call that gives it something to work with, or that takes something from it.
import { selectItem } from "../../../sql/grammar/common/nodes.js";
import {
  assignment,
  execution,
  procedureCall,
  variable as variableNode,
} from "../../../sql/grammar/procedural/nodes.js";
import { NONE } from "../../../sql/lists.js";
import type { Call, Expression } from "../../../sql/tree/expression.js";
import { preparedName, RESULT, type Action, type Argument, type Routine } from "../../../sql/tree/procedural.js";
import type { Select } from "../../../sql/tree/query.js";
import type { BareQuery } from "../../../sql/tree/statement.js";
import { isWritten, takes, type Definition } from "../library.js";
import { pathOfVariable, VariableScope } from "../variables.js";
import { assign, assignValue, targetsOf, whole, type Targets } from "./assignments.js";
import { argumentFor, bindArguments, bindRows, declareHeader, declareOwn, planBody, rowsOf } from "./definitions.js";
import { planExecution } from "./dynamic.js";
import { hasEffects, mayHoldData, runsText } from "./mentions.js";
import type { Planner } from "./planner.js";
import type { Setting } from "./setting.js";

/** The engines' own procedures, which have no body to look for. */
const BUILT_IN = /^(?:sp_|xp_|dbms_|utl_|htp$|sys$|system\b|dbc$|syslib$|msdb$|bq$|mysql$|raise_application_error$)/;

export function planCall(planner: Planner, call: Action<"call">, setting: Setting): void {
  const { name, arguments: values, into } = call;
  const prepared = preparedName(name.join("."));
  if (setting.scope.named(prepared))
    return planExecution(planner, execution(variableNode(prepared, call), values, into, call), setting);
  // A collection's method.
  if (name.length > 1 && setting.scope.named(name[0] ?? "")) return;
  const targets = targetsOf(planner, into, setting);
  const outcome = follow(planner, call, targets, setting);
  if (outcome === "followed") return;
  if (call.trigger) assign(planner, rowsOf(call.trigger), NONE, setting);
  for (const { value } of values) assignValue(planner, value, NONE, setting);
  if (outcome === "read elsewhere" || call.trigger || name.some((part) => BUILT_IN.test(part))) return;
  const message = `What this call reads and writes is unknown, because the repository does not have exactly one SQL definition of ${name.join(".")}.`;
  planner.warn("dynamic-sql", message, call, setting);
}

/** `SELECT f(…)` and `x := f(…)` call a function for what it does. Tells whether that has set the targets. */
export function planCallingQuery(
  planner: Planner,
  { query }: BareQuery,
  setting: Setting,
  targets: Targets = NONE,
): boolean {
  if (query.kind !== "select" || query.items.length !== 1) return false;
  const [item, source] = [query.items[0]?.expression, query.from?.first];
  const isSource = item?.kind === "star" && source?.kind === "function" && query.from?.steps.length === 0;
  const call = isSource ? source.calls[0] : item;
  if (call?.kind !== "call" || !setting.script.settings.dialect.meaning.has("functions-write")) return false;
  if (!isWritten(call.name, setting.script.text, call)) return false;
  const rows = isSource || !query.from ? null : query;
  const statement = procedureCall(call.name.split("."), argumentsOf(call), NONE, call);
  return follow(planner, statement, targets, setting, rows) === "followed";
}

/** Named arguments come last. */
export function argumentsOf({ operands, modifiers }: Call): Argument[] {
  const names = modifiers.filter((each) => each.endsWith(" =>")).map((each) => each.slice(0, -" =>".length));
  return operands.map((value, position) => ({ name: names[position - operands.length + names.length] ?? null, value }));
}

/** @param rows The query that makes the call once for each of its rows. */
function follow(
  planner: Planner,
  call: Action<"call">,
  targets: Targets,
  caller: Setting,
  rows: Select | null = null,
): "followed" | "read elsewhere" | "unknown" {
  const { run, active } = planner;
  const { name, arguments: values, trigger } = call;
  const holdsData = ({ value }: Argument): boolean =>
    mayHoldData(value, caller) || (value.kind !== "literal" && (rows !== null || planner.branches.isInLoop));
  const supplies = trigger !== null || targets.some(Boolean) || values.some(holdsData);
  run.calls.push({ name: name.at(-1) ?? "", supplies });
  const fits = (routine: Routine): boolean =>
    !routine.form.startsWith("package") && (!!trigger || takes(routine, values.length));
  const [callee, other] = run.library.find(name, caller, fits);
  if (!callee || other) return "unknown";
  const { routine } = callee;
  // Such a function is read with the statement that calls it.
  const isInstance =
    routine.form === "function" && !rows && !values.some(holdsData) && runsText(routine, callee.script.text);
  const isWanted = hasEffects(routine) && !isInstance && (supplies || dependsOnCall(callee, planner));
  if (!isWanted || active.includes(callee)) return "read elsewhere";
  if (!planner.admits(routine.end - routine.start, call, caller)) return "read elsewhere";
  run.followed.push({ callee, from: planner.root });

  const takesRows = targets[0]?.variable.type.form === "table";
  const rowTargets = takesRows ? targets.map((each) => each && { ...each, keeps: true }) : NONE;
  const setting = { ...settingOf(planner, callee, caller), rowTargets };
  const given = rows || trigger ? null : values;
  const parameters = bindArguments(planner, routine.parameters, given, { caller, callee: setting, span: routine });
  for (const [position, parameter] of rows ? routine.parameters.entries() : NONE) {
    const [value, variable] = [argumentFor(parameter, position, values)?.value, parameters[position]];
    if (rows && value && variable)
      assign(planner, assignment(NONE, { ...rows, items: [selectItem(value)] }, rows), [whole(variable)], caller);
  }
  if (trigger) bindRows(planner, trigger, caller, setting);
  planBody(planner, routine, parameters, setting);

  const span = { start: routine.start, end: routine.start };
  for (const [position, parameter] of routine.parameters.entries()) {
    const path = parameter.mode === "in" ? null : pathOf(argumentFor(parameter, position, values)?.value, caller);
    const outer = path && targetsOf(planner, [{ path, keeps: false }], caller);
    if (outer) assignValue(planner, variableNode(`$${position + 1}`, span), outer, setting);
  }
  if (targets.length > 0 && !takesRows) assignValue(planner, variableNode(RESULT, span), targets, setting);
  return "followed";
}

export function pathOf(value: Expression | undefined, { script }: Setting): readonly string[] | null {
  if (value?.kind === "variable") return pathOfVariable(value, script.text);
  return value?.kind === "column" ? value.path : null;
}

/** Whether it gives values back, or runs SQL that its arguments may shape, itself or through those that it calls. */
function dependsOnCall(callee: Definition, { run }: Planner): boolean {
  if (givesBack(callee.routine)) return true;
  const reached = new Set([callee]);
  for (const definition of reached) {
    const { routine, script, namespaces } = definition;
    if (runsText(routine, script.text)) return true;
    for (const name of passesOnTo(routine))
      for (const each of run.library.find(name, { script, namespaces, within: definition }, hasEffects))
        reached.add(each);
  }
  return false;
}

export function givesBack({ form, parameters }: Routine): boolean {
  return form === "procedure" && parameters.some(({ mode }) => mode !== "in");
}

/** The routines that it calls with more than constants. */
export function passesOnTo({ parameters, statements }: Routine): (readonly string[])[] {
  const varies = (values: readonly Expression[]): boolean => values.some(({ kind }) => kind !== "literal");
  return (parameters.length === 0 ? NONE : statements).flatMap((each) => {
    if (each.kind === "control" && each.action === "call")
      return varies(each.arguments.map(({ value }) => value)) ? [each.name] : [];
    const item = each.kind === "query" && each.query.kind === "select" ? each.query.items[0]?.expression : null;
    return item?.kind === "call" && varies(item.operands) ? [item.name.split(".")] : [];
  });
}

/** A routine looks for tables where it was defined, and sees the variables of its package and of the session. */
export function settingOf(planner: Planner, callee: Definition, caller: Setting): Setting {
  const { script, routine, parent } = callee;
  const { defaultDatabase, dialect } = script.settings;
  const isElsewhere = callee.namespaces.length === 0 && defaultDatabase !== planner.run.settings.defaultDatabase;
  const namespaces = isElsewhere ? [(defaultDatabase ?? dialect.defaultNamespace).split(".")] : callee.namespaces;
  const setting = {
    script,
    namespaces,
    scope: caller.scope.session,
    within: callee,
    isInner: true,
    rowTargets: NONE,
    depth: caller.depth + 1,
  };
  if (parent && !planner.scopes.has(parent)) {
    const outer = { ...setting, scope: new VariableScope(setting.scope, parent.routine.name.at(-1)), within: parent };
    planner.scopes.set(parent, outer.scope);
    declareHeader(planner, parent, outer);
    declareOwn(planner, parent, outer);
  }
  const outer = (parent && planner.scopes.get(parent)) ?? setting.scope;
  return { ...setting, scope: new VariableScope(outer, routine.name.at(-1)) };
}
