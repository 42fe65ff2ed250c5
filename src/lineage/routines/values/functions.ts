// Calls of the repository's own functions and macros.
import { coded } from "../../../sql/codes.js";
import type { Call } from "../../../sql/tree/expression.js";
import { nodesIn } from "../../../sql/tree/nodes.js";
import type { Routine } from "../../../sql/tree/procedural.js";
import { fingerprintOf } from "../../fingerprint.js";
import type { ColumnRef } from "../../model.js";
import type { ResolverContext } from "../../query/context.js";
import { resolveValue } from "../../query/expressions/expression.js";
import { reportUnresolved } from "../../query/faults.js";
import type { Generated } from "../../query/from/generators.js";
import { field, narrowed, ONE_ROW, opaqueWildcard, Relation, valuesOf } from "../../query/model/relation.js";
import { upstreamUsages, type Effect, type Usage } from "../../query/model/usage.js";
import { originAt, computed, mixAll, sourcesOf, UNKNOWN, type Value } from "../../query/model/value.js";
import type { QueryScope } from "../../query/scope/scope.js";
import { isWritten, takes, type Definition } from "../library.js";
import { argumentsOf } from "../plan/calls.js";
import { argumentFor } from "../plan/definitions.js";
import { isPlaceholder } from "./placeholders.js";

interface Returned {
  readonly rows: Relation;
  readonly routine: Routine;
}

/** The value of a call, or null if the function is not the repository's. */
export function scalarCall(call: Call, scope: QueryScope, context: ResolverContext): Value | null {
  const returned = followCall(call, scope, context);
  if (!returned) return null;
  const { rows, routine } = returned;
  const values = valuesOf(rows.entries);
  reportUnresolved(context, `what ${call.name} gives`, rows.wildcards, call);
  const declared = routine.returns?.type;
  const isGeneric = /^any|^record$/.test(routine.returns?.name[0] ?? "");
  const own = values.length === 1 && !routine.returns ? (values[0]?.type ?? null) : null;
  const type = declared && !isGeneric ? context.types.declared(declared) : own;
  const origin = originAt(context.script, call, values);
  const members = values.length === 1 ? values[0]?.members : { entries: rows.entries, arrays: 0 };
  return computed({ type, fingerprint: mixAll(rows.rows, values), members }, sourcesOf(values), origin);
}

/** The columns of a call in `FROM`, or null if the function is not the repository's. */
export function tableCall(call: Call, scope: QueryScope, context: ResolverContext): Generated | null {
  const returned = followCall(call, scope, context);
  if (!returned) return null;
  const { rows, routine } = returned;
  const [only, other] = rows.entries;
  const { returns, name } = routine;
  // A function of a plain type has one column, with the name of the function or of its alias.
  const isPlain =
    only?.kind === "field" &&
    !other &&
    returns?.type?.kind === "scalar" &&
    returns.name.length === 1 &&
    returns.name[0] !== "record";
  const entries = isPlain ? [field(name.at(-1) ?? "", only.value)] : rows.entries;
  return { entries, fingerprint: rows.rows, takesAlias: isPlain, isQuery: true };
}

/** What the function returns, with the arguments in place of its parameters. */
function followCall(call: Call, scope: QueryScope, context: ResolverContext): Returned | null {
  const state = context.routines;
  const instance = state && (state.step.instances?.get(call) ?? definitionOf(call, context)?.planned);
  if (!state || !instance?.result.isAssigned) return null;
  const { routine, run, parameters, result, end } = instance;

  const given = argumentsOf(call);
  const values = new Map(given.map(({ value }) => [value, resolveValue(value, scope, context)]));
  const replacements = new Map<ColumnRef | undefined, Value>();
  for (const [position, parameter] of routine.parameters.entries()) {
    const node = argumentFor(parameter, position, given)?.value;
    const fallback = {
      ...UNKNOWN,
      fingerprint: parameter.initial ? fingerprintOf(JSON.stringify(parameter.initial, withoutPlaces)) : 0,
    };
    replacements.set(parameters[position]?.placeholder?.sources[0], (node && values.get(node)) ?? fallback);
  }
  // Null in the first round of a recursion.
  const content = state.contentOf(result, { run, index: end });
  if (!content) return { rows: new Relation([opaqueWildcard()], ONE_ROW), routine };
  context.usage.earlier.push(content.usage);
  for (const [effect, refs] of usedParameters(content.usage))
    for (const ref of refs) context.usage.addClause("key", effect, call, replacements.get(ref)?.sources ?? []);

  const replaced = (value: Value): Value => {
    if (!value.sources.some(isPlaceholder)) return value;
    const inputs = value.sources.flatMap((ref) => replacements.get(ref) ?? []);
    const sources = sourcesOf([{ ...UNKNOWN, sources: value.sources.filter((ref) => !isPlaceholder(ref)) }, ...inputs]);
    const origin = originAt(context.script, call, [value, ...inputs]);
    return computed({ type: value.type, fingerprint: mixAll(value.fingerprint, inputs) }, sources, origin);
  };
  const entries = content.shape.entries.map((entry) => ({ ...entry, value: replaced(entry.value) }));
  return {
    rows: new Relation(entries, narrowed(content.rows ?? ONE_ROW, mixAll(0, [...replacements.values()]))),
    routine,
  };
}

function withoutPlaces(key: string, value: unknown): unknown {
  return key === "start" || key === "end" ? undefined : value;
}

function definitionOf(call: Call, { routines, usage, script }: ResolverContext): Definition | null {
  const step = routines?.step;
  if (!step?.run.library.has(call.name.slice(call.name.lastIndexOf(".") + 1))) return null;
  if (!isWritten(call.name, script.text, call)) return null;
  const isPlain =
    !call.window && !call.filter && call.operands.every(({ kind }) => kind !== "star" && kind !== "lambda");
  const fits = (routine: Routine): boolean => routine.form === "function" && takes(routine, call.operands.length);
  const found = isPlain ? step.run.library.find(call.name.split("."), step, fits) : [];
  const [definition, other] = found;
  if (!definition || !other) return definition ?? null;
  // Where no body reads a table, the arguments are all that the value can come from.
  if (!found.some(({ routine }) => nodesIn(routine).some(({ kind }) => kind === "table"))) return null;
  const [first, second] = [definition, other].map(({ script, routine }) => script.locate(routine.start));
  const places = `${first?.file}:${first?.line} and ${second?.file}:${second?.line}`;
  const message = `${call.name} is defined at ${places}, so the tables that it reads are unknown; keep one definition`;
  usage.faults.push({ ...coded("conflicting-definitions"), message, offset: call.start });
  return null;
}

const usedBy = new WeakMap<Usage, ReadonlyMap<Effect, ReadonlySet<ColumnRef>>>();

/** Those that filter, join, group or sort. */
function usedParameters(body: Usage): ReadonlyMap<Effect, ReadonlySet<ColumnRef>> {
  const known = usedBy.get(body);
  if (known) return known;
  const used = new Map<Effect, Set<ColumnRef>>();
  for (const { role, effect, uses } of upstreamUsages(body).flatMap(({ clauses }) => clauses)) {
    for (const ref of role === "comparison" ? [] : uses.filter(isPlaceholder))
      used.set(effect, (used.get(effect) ?? new Set<ColumnRef>()).add(ref));
  }
  usedBy.set(body, used);
  return used;
}
