import type { Select } from "../../../sql/tree/query.js";
import { fingerprintOf, mix, type Fingerprint } from "../../fingerprint.js";
import type { ResolverContext } from "../context.js";
import { resolveCondition, resolveValue, useAsCondition } from "../expressions/expression.js";
import { reportHidden } from "../faults.js";
import { resolveFrom } from "../from/from.js";
import { resolveTransform } from "../from/generators.js";
import { bindImpliedColumns, keysAsAliases } from "../scope/implied-names.js";
import { resolveGrouping, resolveKey, type Sortable } from "./keys.js";
import { narrowed, ONE_ROW, Relation, valuesOf, type Entry, type Rows } from "../model/relation.js";
import { withAliases, type QueryScope } from "../scope/scope.js";
import { Sources } from "../model/sources.js";
import { resolveSelectList, type SelectList } from "./select-list.js";
import { NO_SOURCES, sourcesOf } from "../model/value.js";
import { NamedExpressions } from "../scope/named-expressions.js";

export function resolveSelect(select: Select, outer: QueryScope | null, context: ResolverContext): Sortable {
  const tables = emptyScopeOf(select, outer, context);
  const joined = select.from ? resolveFrom(select.from, tables, context) : ONE_ROW;
  if (select.grouping || select.hierarchical) bindImpliedColumns(select, tables, context);
  if (select.windows.length > 0) mentionWindows(select, tables, context);

  const { items, transform } = select;
  const list = resolveSelectList(items, tables, keysAsAliases(select, tables, context), context);
  if (transform) list.entries = resolveTransform(transform, items, list.entries, context);
  const scope = withAliases(tables, { values: list, rank: "first" });
  const filtered = filteredRows(select, joined, list, tables, context);
  const rows = select.distinct ? distinctRows(select, filtered, list.entries, scope, context) : filtered;
  return { relation: new Relation(list.entries, rows), scope };
}

function emptyScopeOf(select: Select, outer: QueryScope | null, context: ResolverContext): QueryScope {
  const { windows, hiddenClauses } = select;
  const { meaning } = context.dialect;
  const scope: QueryScope = {
    sources: new Sources(),
    outer,
    aliases: meaning.has("aliases-everywhere")
      ? { values: new NamedExpressions(select, () => scope, context), rank: "always" }
      : null,
    innerAliases: null,
    windows: windows.length > 0 ? new Map(windows.map(({ name, window }) => [name, window])) : null,
    hasHiddenSources: hiddenClauses.length > 0,
    namesakes: meaning.has("first-namesake-in-clauses")
      ? "first"
      : meaning.has("leftmost-namesake")
        ? "leftmost"
        : "ambiguous",
  };
  return scope;
}

const WHERE = fingerprintOf("where");
const GROUP = fingerprintOf("group");
const HAVING = fingerprintOf("having");
const QUALIFY = fingerprintOf("qualify");
const GENERATE = fingerprintOf("generate");
const DISTINCT = fingerprintOf("distinct");

function narrowedBy(rows: Rows, clause: Fingerprint, by: Fingerprint): Rows {
  return narrowed(rows, mix(by, clause));
}

/** Applies the clauses between `FROM` and `DISTINCT`. */
function filteredRows(
  select: Select,
  joined: Rows,
  list: SelectList,
  tables: QueryScope,
  context: ResolverContext,
): Rows {
  const { where, grouping, having, qualify } = select;
  const { meaning } = context.dialect;
  const grouped = withAliases(tables, { values: list, rank: "grouped" });
  let rows = joined;
  if (where) {
    const scope = meaning.has("aliases-in-where")
      ? withAliases(tables, { values: list.aliases, rank: "last" })
      : tables;
    rows = narrowedBy(rows, WHERE, resolveCondition(where, scope, context));
  }
  if (grouping) rows = narrowedBy(rows, GROUP, resolveGrouping(select, grouping, list.entries, grouped, context));
  if (having) {
    const scope = meaning.has("aliases-as-whole-keys") ? tables : grouped;
    rows = narrowedBy(rows, HAVING, resolveCondition(having, scope, context));
  }
  if (qualify) rows = narrowedBy(rows, QUALIFY, resolveCondition(qualify, grouped, context));
  for (const generator of list.generators) rows = narrowedBy(rows, GENERATE, generator);
  for (const clause of select.hiddenClauses) {
    const text = context.script.text.slice(clause.start, clause.end);
    reportHidden(context, text, "any filter or join in it is unknown", clause);
    rows = narrowedBy(rows, fingerprintOf(clause.text), 0);
  }
  return rows;
}

function distinctRows(
  select: Select,
  filtered: Rows,
  outputs: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Rows {
  let rows = filtered;
  for (const key of select.distinctOn) {
    rows = narrowedBy(
      rows,
      DISTINCT,
      useAsCondition(resolveKey(key, outputs, scope, context), key, context, "group", "DISTINCT ON"),
    );
  }
  if (select.distinctOn.length > 0) return rows;
  context.usage.addWords("comparison", "group", select, sourcesOf(valuesOf(outputs)), "DISTINCT");
  context.usage.addWords("condition", "group", select, NO_SOURCES, "DISTINCT");
  return narrowedBy(rows, DISTINCT, 0);
}

/** Where views are bound to their columns, even a window that nothing uses holds on to its keys. */
function mentionWindows({ windows }: Select, scope: QueryScope, context: ResolverContext): void {
  if (!context.dialect.meaning.has("unused-definitions-bind")) return;
  for (const { window } of windows) {
    for (const key of [...window.partition, ...window.order.map(({ expression }) => expression)])
      resolveValue(key, scope, context);
  }
}
