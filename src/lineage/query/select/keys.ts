// The keys of GROUP BY, ORDER BY and DISTINCT ON, which may name the select list's outputs.
import type { Expression } from "../../../sql/tree/expression.js";
import type { Grouping, Ordered, Select } from "../../../sql/tree/query.js";
import { fingerprintOf, mix, type Fingerprint } from "../../fingerprint.js";
import { mixOrder } from "../expressions/calls.js";
import type { ResolverContext } from "../context.js";
import { resolveValue, useAsCondition } from "../expressions/expression.js";
import { leadingFields, narrowed, Relation, valuesOf, type Entry } from "../model/relation.js";
import { openScope, withAliases, type QueryScope } from "../scope/scope.js";
import { Sources } from "../model/sources.js";
import { mixAll, NO_SOURCES, sourcesOf, type Value } from "../model/value.js";

const GROUPING_LISTS: ReadonlySet<string> = new Set(["rollup", "cube", "grouping sets", "row"]);
const ORDER = fingerprintOf("order");

/** A resolved query, and the scope of an `ORDER BY` after it. */
export interface Sortable {
  readonly relation: Relation;
  readonly scope: QueryScope;
}

/** A whole number is a position in the select list. */
export function resolveKey(
  key: Expression,
  outputs: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Value {
  const position = key.kind === "literal" && key.form === "number" ? Number(key.text) : NaN;
  const output = Number.isInteger(position) ? leadingFields(outputs)[position - 1] : undefined;
  return output?.value ?? resolveValue(key, forKey(key, scope, context), context);
}

function forKey(key: Expression, scope: QueryScope, { dialect }: ResolverContext): QueryScope {
  const isList = key.kind === "operation" && GROUPING_LISTS.has(key.operator);
  return key.kind === "column" || isList || !dialect.meaning.has("aliases-as-whole-keys")
    ? scope
    : withAliases(scope, null);
}

export function resolveGrouping(
  select: Select,
  { keys, all }: Grouping,
  outputs: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Fingerprint {
  const grouped = all
    ? select.items.map(({ expression }) => expression).filter((item) => !aggregates(item, context))
    : keys;
  // Sorted, because the order of the keys does not change the groups.
  const prints = grouped.map((key) =>
    useAsCondition(resolveKey(key, outputs, scope, context), key, context, "group", "GROUP BY"),
  );
  return prints.sort(ascending).reduce(mix, 0);
}

function ascending(left: number, right: number): number {
  return left - right;
}

function aggregates(node: Expression, context: ResolverContext): boolean {
  const any = (parts: readonly (Expression | null)[]): boolean =>
    parts.some((part) => part && aggregates(part, context));
  switch (node.kind) {
    case "call":
      return node.window !== null || context.types.isAggregate(node) || any(node.operands);
    case "chain":
    case "operation":
      return any(node.operands);
    case "case":
      return any([node.operand, node.otherwise, ...node.branches.flatMap(({ when, then }) => [when, then])]);
    case "cast":
      return any([node.operand]);
    case "field":
    case "subscript":
      return any([node.base]);
    case "literal":
    case "variable":
    case "subquery":
    case "lambda":
    case "column":
    case "star":
    case "pattern":
      return false;
  }
}

/** The scope of an `ORDER BY` that follows anything but a plain `SELECT`: only the outputs. */
export function sortable(relation: Relation, outer: QueryScope | null): Sortable {
  const sources = new Sources();
  sources.add(relation, [], "alias");
  // Engines differ on whether the branches' own tables may be named here, so a name that is not found is no error.
  return { relation, scope: openScope(sources, outer) };
}

export function resolveOrder(
  { keys, limits, tail, end }: Ordered,
  { relation, scope }: Sortable,
  context: ResolverContext,
): Relation {
  let order = ORDER;
  for (const key of keys) {
    const values = sortsByAll(key.expression, relation)
      ? valuesOf(relation.fields)
      : [resolveKey(key.expression, relation.entries, scope, context)];
    context.usage.addClause("key", "sort", key.expression, sourcesOf(values));
    order = mixOrder(mixAll(order, values), key);
  }
  // Sorting only decides which rows there are if some are cut off.
  if (limits.length === 0) return relation;
  let cut = order;
  for (const limit of limits) {
    const { sources, fingerprint } = resolveValue(limit, scope, context);
    context.usage.addClause(tail === null ? "condition" : "key", "filter", limit, sources, "LIMIT");
    cut = mix(cut, fingerprint);
  }
  if (tail !== null) context.usage.addClause("condition", "sort", { start: tail, end }, NO_SOURCES);
  return new Relation(relation.entries, narrowed(relation, cut));
}

/** `ORDER BY ALL`, unless an output has that name. */
function sortsByAll(key: Expression, outputs: Relation): boolean {
  const isKeyword = key.kind === "literal" && key.form === "keyword" && key.text === "all";
  const isName = key.kind === "column" && key.path.length === 1 && key.path[0] === "all";
  return (isKeyword || isName) && outputs.named("all").length === 0;
}
