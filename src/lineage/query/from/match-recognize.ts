import type { Expression } from "../../../sql/tree/expression.js";
import type { MatchRecognize } from "../../../sql/tree/query.js";
import { fingerprintOf, mix } from "../../fingerprint.js";
import type { ResolverContext } from "../context.js";
import { mixOrder } from "../expressions/calls.js";
import { resolveCondition, resolveValue } from "../expressions/expression.js";
import { field, ONE_ROW, Relation, without, type Entry, type Field } from "../model/relation.js";
import { bindingOf } from "../scope/binding.js";
import type { QueryScope } from "../scope/scope.js";
import { resolveSelectList } from "../select/select-list.js";
import type { Generated } from "./generators.js";

/** A measure has the sources of its expression. The keys and the definitions decide which rows there are. */
export function resolveMatch(
  match: MatchRecognize,
  input: readonly Entry[],
  tables: QueryScope,
  context: ResolverContext,
): Generated {
  const scope: QueryScope = { ...tables, sources: tables.sources.sibling(), outer: tables };
  const rows = new Relation(input, ONE_ROW);
  for (const [position, name] of match.variables.entries())
    scope.sources.insert({ ...bindingOf(rows, [name], "alias", position + 1), reach: "qualified" });

  let fingerprint = fingerprintOf(match.pattern);
  for (const key of match.partition) fingerprint = mix(fingerprint, resolveCondition(key, scope, context, "group"));
  for (const condition of match.definitions)
    fingerprint = mix(fingerprint, resolveCondition(condition, scope, context));
  for (const key of match.order)
    fingerprint = mixOrder(mix(fingerprint, resolveCondition(key.expression, scope, context, "sort")), key);

  const columnsAmong = (keys: readonly Expression[]): Field[] =>
    keys.flatMap((key) =>
      key.kind === "column" ? field(key.path.at(-1) ?? "", resolveValue(key, scope, context)) : [],
    );
  const measures = resolveSelectList(match.measures, scope, null, context).entries;
  if (!match.allRows) return { entries: [...columnsAmong(match.partition), ...measures], fingerprint };
  if (context.dialect.meaning.has("measures-last")) return { entries: [...input, ...measures], fingerprint };
  const keys = columnsAmong([...match.partition, ...match.order.map(({ expression }) => expression)]);
  return { entries: [...keys, ...measures, ...without(input, new Set(keys.map(({ name }) => name)))], fingerprint };
}
