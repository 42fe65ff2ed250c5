import type { Expression } from "../../../sql/tree/expression.js";
import type { Pivot, SelectItem, Unpivot } from "../../../sql/tree/query.js";
import type { Span } from "../../../sql/tree/span.js";
import { fingerprintOf, mix, mixText } from "../../fingerprint.js";
import type { MaybeType } from "../../types/rules.js";
import type { ResolverContext } from "../context.js";
import { resolveValue } from "../expressions/expression.js";
import type { Generated } from "./generators.js";
import { field, opaqueWildcard, valuesOf, without, type Entry } from "../model/relation.js";
import type { QueryScope } from "../scope/scope.js";
import { originAt, computed, eitherOf, mixAll, NO_SOURCES, sourcesOf, type Value } from "../model/value.js";
import { expandStar } from "../select/stars.js";
import { reportUnresolved } from "../faults.js";

/** Resolves expressions, and gathers the names of the columns that they read: those leave the table. */
function consuming(
  scope: QueryScope,
  context: ResolverContext,
): { names: Set<string>; resolve: (node: Expression) => Value } {
  const names = new Set<string>();
  const resolve = (node: Expression): Value => {
    const parts = new Map<Expression, MaybeType>();
    const value = resolveValue(node, scope, context, parts);
    for (const part of [node, ...parts.keys()])
      if (part.kind === "column") names.add(scope.sources.unqualified(part.path)[0] ?? "");
    return value;
  };
  return { names, resolve };
}

export function resolvePivot(
  pivot: Pivot,
  input: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Generated {
  const { names, resolve } = consuming(scope, context);
  const keys = pivot.keys.map(resolve);
  const aggregates = pivot.aggregates.map((item) => ({ item, value: resolve(item.expression) }));
  const grouped = pivot.groups?.map((key) => field(key.path.at(-1) ?? "", resolve(key))) ?? without(input, names);
  context.usage.addWords("key", "group", pivot, sourcesOf(valuesOf(grouped)), "PIVOT");

  const output = (label: string, item: Span, inputs: readonly Value[]): Value => {
    const typed = { type: inputs[0]?.type ?? null, fingerprint: mixAll(fingerprintOf(label), inputs) };
    return computed(typed, sourcesOf(inputs), originAt(context.script, item, inputs));
  };
  const columns = pivot.values.flatMap((pivoted) =>
    aggregates.map(({ item, value }) => {
      const cell = output(labelOf(pivoted.expression, context), item.expression, [value, ...keys]);
      return field(columnName(pivoted, item, pivot, context), cell);
    }),
  );
  const dynamic = opaqueWildcard({
    ...output("", pivot, [...aggregates.map(({ value }) => value), ...keys]),
    type: null,
  });
  return { entries: [...grouped, ...(columns.length > 0 ? columns : [dynamic])], fingerprint: fingerprintOf("pivot") };
}

function columnName(
  { expression, aliases }: SelectItem,
  aggregate: SelectItem,
  pivot: Pivot,
  context: ResolverContext,
): string {
  const { pivotNames } = context.dialect;
  const textOf = (span: Span): string => context.script.secrets.shown(span).toLowerCase();
  const label = labelOf(expression, context).toLowerCase();
  const [alias] = aggregate.aliases;
  if (pivotNames === "total_x") {
    const name = aliases[0] ?? label;
    return alias === undefined ? name.replace(/^(?=\d)/, "_") : `${alias}_${name}`;
  }
  const name = aliases[0] ?? (pivotNames === "'x'_total" ? textOf(expression) : label);
  const isSuffixed = pivot.aggregates.length > 1 || (pivotNames !== undefined && alias !== undefined);
  return isSuffixed ? `${name}_${alias ?? textOf(aggregate)}` : name;
}

function labelOf(node: Expression, context: ResolverContext): string {
  if (node.kind === "literal") return context.script.secrets.shownAs(node.text, node);
  if (node.kind === "column") return node.path.join(".");
  if (node.kind === "operation" && node.operator === "row")
    return `{${node.operands.map((part) => labelOf(part, context)).join(", ")}}`;
  return context.script.secrets.shown(node);
}

export function resolveUnpivot(
  unpivot: Unpivot,
  input: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Generated {
  const { types, script } = context;
  const { names, resolve } = consuming(scope, context);
  const groups = unpivot.groups.flatMap((group) => {
    const [only] = group.length === 1 ? group : [];
    if (only?.kind !== "star") return [group.map(resolve)];
    const entries = expandStar(only, scope, context);
    reportUnresolved(context, "the columns of *", entries, only);
    for (const entry of entries) if (entry.kind === "field") names.add(entry.name);
    return entries.map(({ value }) => [value]);
  });
  const values = unpivot.valueColumns.map((name, position) => {
    const branches = groups.flatMap((group) => group[position] ?? []);
    return field(name, eitherOf(branches, types.common(branches.map(({ type }) => type))));
  });
  // The name column holds the columns' names, which are constants.
  const type = types.typeOf({ kind: "literal", form: "string", text: "", start: unpivot.start, end: unpivot.end }, []);
  const origin = originAt(script, unpivot);
  const fingerprint = [...names].reduce(mixText, 0);
  const label = field(unpivot.nameColumn, computed({ type, fingerprint }, NO_SOURCES, origin));
  return {
    entries: [...without(input, names), label, ...values],
    fingerprint: mix(groups.length, Number(unpivot.includeNulls)),
  };
}
