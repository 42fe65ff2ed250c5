// The part of the walk over an expression that concerns calls, with their windows and lambdas.
import { column } from "../../../sql/grammar/common/nodes.js";
import type { Call, Expression, Lambda, SortKey, Star, Window } from "../../../sql/tree/expression.js";
import { fingerprintOf, mix, mixText, type Fingerprint } from "../../fingerprint.js";
import type { MaybeType } from "../../types/rules.js";
import type { ResolverContext } from "../context.js";
import {
  isEachColumn,
  over,
  typesOf,
  visit,
  visitAll,
  visitColumns,
  visitEntry,
  visitMember,
  type ExpressionVisitor,
} from "./expression.js";
import { field, ONE_ROW, Relation } from "../model/relation.js";
import { bareCandidates, scopeOver, withAliases, withInnerAliases, type QueryScope } from "../scope/scope.js";
import { Sources } from "../model/sources.js";
import { computed, mixAll, NO_SOURCES, sourcesOf, type Typed } from "../model/value.js";
import { EACH_COLUMN } from "../../../sql/tree/expression.js";
import { buildsStruct, type Visited } from "./structs.js";
import { words } from "../../../sql/words.js";
import { NONE } from "../../../sql/lists.js";

const GETTERS = words("get get_path struct_extract tupleelement");

export function visitCall(call: Call, outerWalk: ExpressionVisitor): Visited {
  const [base, key] = call.operands.length === 2 && GETTERS.has(call.name) ? call.operands : NONE;
  if (base && key) return visitEntry(call, call.name, base, key, outerWalk);
  const scope = scopeInside(call, outerWalk.scope, outerWalk.context);
  const walk = scope === outerWalk.scope ? outerWalk : walkIn(scope, outerWalk);
  const operands: Typed[] = [];
  const spelt = visitArguments(call, operands, walk);
  let label = call.modifiers.reduce(mixText, fingerprintOf(call.name));
  const from = walk.inputs.length;
  for (const key of call.order) {
    operands.push(visit(key.expression, walk));
    label = mixOrder(label, key);
  }
  const sorting = { from, to: walk.inputs.length };
  if (call.filter) label = mix(label, visit(call.filter, walk).fingerprint);
  if (call.window) label = mix(label, visitWindow(call.window, walk));
  const result = over(spelt, label, operands, walk);
  if (!result.members || !result.covers) return result;
  // An aggregate's sort keys pick among whole structs, and are no sources of their fields.
  walk.context.usage.addClause("key", "sort", call, sourcesOf(walk.inputs.slice(sorting.from, sorting.to)));
  return { ...result, covers: [...result.covers, sorting] };
}

function walkIn(scope: QueryScope, { context, inputs, partTypes }: ExpressionVisitor): ExpressionVisitor {
  return { scope, context, inputs, partTypes };
}

/** Fills `operands`, and gives the call with each `*` spelt out, since `struct(*)` names its fields after them. */
function visitArguments(call: Call, operands: Typed[], walk: ExpressionVisitor): Call {
  const spelt: Expression[] = [];
  let hasColumns = false;
  for (const written of call.operands) {
    const operand = isEachColumn(written, walk.scope) ? column([EACH_COLUMN], written.start, written.end) : written;
    if (operand.kind === "star" && !countsRows(call, operand, walk.scope)) {
      const { start, end } = operand;
      hasColumns = true;
      for (const entry of visitColumns(operand, walk)) {
        operands.push(entry.value);
        spelt.push(entry.kind === "wildcard" ? operand : column([entry.name], start, end));
      }
      continue;
    }
    spelt.push(operand);
    if (operand.kind === "lambda") {
      operands.push(visitLambda(operand, walk.context.types.lambdaParameters(call, typesOf(operands)), walk));
    } else if (operand.kind !== "star") {
      operands.push(buildsStruct(call) ? visitMember(operand, walk) : visit(operand, walk));
    }
  }
  return hasColumns ? { ...call, operands: spelt } : call;
}

/** An aggregate's arguments are columns of the rows beneath it, even where the select list has that alias. */
function scopeInside(call: Call, scope: QueryScope, { types, dialect }: ResolverContext): QueryScope {
  const { aliases, outer, sources } = scope;
  const hidesColumns = aliases !== null && aliases.rank !== "last";
  if ((!hidesColumns && !outer) || call.window || !types.isAggregate(call)) return scope;
  const only = outer && call.operands.length === 1 && dialect.meaning.has("local-aggregates") ? call.operands[0] : null;
  const isLocal =
    only?.kind === "column" &&
    only.path.length === 1 &&
    bareCandidates(only.path[0] ?? "", sources).possible.length > 0;
  const inside = hidesColumns ? withAliases(scope, { values: aliases.values, rank: "fallback" }) : scope;
  return isLocal ? { ...inside, outer: null } : inside;
}

function countsRows({ name, modifiers }: Call, { qualifier, matches }: Star, { sources }: QueryScope): boolean {
  if ((name !== "count" && name !== "count_big") || matches || modifiers.includes("distinct")) return false;
  // In MATCH_RECOGNIZE, `count(up.*)` counts the rows of a pattern's variable.
  return qualifier.length === 0 || sources.qualifiedBy(qualifier, 1)[0]?.reach === "qualified";
}

function visitWindow(window: Window, outerWalk: ExpressionVisitor): Fingerprint {
  const walk = walkIn(withInnerAliases(outerWalk.scope), outerWalk);
  const parts = withBases(window, walk.scope);
  let sum = 1;
  for (const { partition } of parts) sum = mixAll(sum, visitAll(partition, walk));
  sum = mix(sum, 2);
  for (const { order } of parts)
    for (const key of order) sum = mixOrder(mix(sum, visit(key.expression, walk).fingerprint), key);
  return mixText(sum, parts.map(({ frame }) => frame).join(""));
}

/** A window and the named ones that it extends, each once even if they go round in a circle. */
function withBases(window: Window, { windows }: QueryScope): Window[] {
  if (window.base === null) return [window];
  const found = new Set([window]);
  for (const { base } of found) {
    const extended = base === null ? undefined : windows?.get(base);
    if (extended) found.add(extended);
  }
  return [...found];
}

export function mixOrder(sum: Fingerprint, { descending, nulls }: SortKey): Fingerprint {
  return mixText(sum, `${descending} ${nulls}`);
}

/** A parameter has no sources of its own: the array that it runs over is an argument of the same call. */
export function visitLambda({ parameters, body }: Lambda, types: readonly MaybeType[], walk: ExpressionVisitor): Typed {
  const depth = depthOf(walk.scope);
  const fields = parameters.map((name, position) => {
    const typed = { type: types[position] ?? null, fingerprint: mix(depth, position) };
    return field(name, computed(typed, NO_SOURCES, null));
  });
  const sources = new Sources();
  sources.add(new Relation(fields, ONE_ROW), [], "alias").reach = "unlisted";
  return visit(body, walkIn({ ...scopeOver(sources, walk.scope), windows: walk.scope.windows }, walk));
}

function depthOf({ outer }: QueryScope): number {
  return outer ? depthOf(outer) + 1 : 1;
}
