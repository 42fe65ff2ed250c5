import { coded } from "../../sql/codes.js";
import { NONE } from "../../sql/lists.js";
import type { Span } from "../../sql/tree/span.js";
import type { Delete, Merge, MergeClause, Update } from "../../sql/tree/statement.js";
import { fingerprintOf, mix } from "../fingerprint.js";
import type { ResolverContext } from "../query/context.js";
import { readCte, withCtes } from "../query/ctes.js";
import { resolveCondition } from "../query/expressions/expression.js";
import { mixOrder } from "../query/expressions/calls.js";
import { reportUnresolved } from "../query/faults.js";
import { resolveFrom } from "../query/from/from.js";
import { chosen } from "../query/scope/lookup.js";
import { narrowed, ONE_ROW, Relation, type Rows } from "../query/model/relation.js";
import { candidatesFor, visibleEntries } from "../query/scope/binding.js";
import { bareCandidates, scopeOver, type QueryScope } from "../query/scope/scope.js";
import { Sources } from "../query/model/sources.js";
import { resolveSelectList } from "../query/select/select-list.js";
import { passedOn } from "../query/model/value.js";
import {
  assign,
  bindTarget,
  changesUntracedCte,
  recordChange,
  targetScope,
  type Changed,
  type ChangedTable,
} from "./assignments.js";
import { outputOf, written, type Store, type WrittenColumn } from "./output.js";
import { isClosed } from "../schema/stored-relation.js";
import { placeByPosition } from "./placement.js";

function changedTable(
  { target, through, alias, returning }: Update | Delete | Merge,
  store: Store,
  context: ResolverContext,
): ChangedTable {
  const view = through === undefined ? null : readCte(through, context);
  return { target: store.open(target, "write", context.usage), name: target, view, alias, returning };
}

export function resolveUpdateOrDelete(
  statement: Update | Delete,
  store: Store,
  outer: ResolverContext,
): Changed | null {
  const context = withCtes(statement.ctes, null, outer);
  if (statement.through === undefined && changesUntracedCte(statement.target, context)) return null;
  const change = changedTable(statement, store, context);
  const scope = statement.targetInFrom ? scopeOver(new Sources(), null) : targetScope(change);
  let rows = statement.from
    ? resolveFrom(statement.from, scope, statement.targetInFrom ? sparingTarget(change, store, context) : context)
    : (change.view ?? ONE_ROW);
  if (statement.where) rows = narrowed(rows, resolveCondition(statement.where, scope, context));
  for (const key of statement.order ?? NONE)
    rows = narrowed(rows, mixOrder(resolveCondition(key.expression, scope, context, "sort", "ORDER BY"), key));
  if (statement.kind === "update" && statement.targetInFrom && setsAnotherTable(statement, change, scope, context))
    return null;
  const columns = statement.kind === "update" ? assign(statement.assignments, change, scope, context) : [];
  const replaces = statement.kind === "delete" && !change.view && !statement.from && !statement.where;
  const output = outputOf(statement.kind, statement, rows, context, { columns, replaces });
  recordChange(change, output, store);
  return { change, rows, output, scope, context };
}

/** MySQL lets a bare name be the column of any table in the join, and only the first is followed. */
function setsAnotherTable(
  { assignments }: Update,
  { target }: ChangedTable,
  { sources }: QueryScope,
  { dialect, usage }: ResolverContext,
): boolean {
  if (!dialect.meaning.has("updates-any-table")) return false;
  const foreign = assignments.find(({ columns: [path = []] }) => {
    const [name = ""] = path;
    if (path.length > 1 || target.relation().named(name).length > 0) return false;
    const { known, possible } = bareCandidates(name, sources);
    return known.length > 0 || (isClosed(target.shape) && possible.length > 0);
  });
  const message =
    "this column is not in the first table of the UPDATE, so the statement is left out of the lineage; put its table's name before it";
  if (foreign) usage.faults.push({ ...coded("unsupported"), message, offset: foreign.start });
  return foreign !== undefined;
}

/** In the joined forms the target stands in `FROM` too, where naming it once is no read. */
function sparingTarget({ target }: ChangedTable, store: Store, context: ResolverContext): ResolverContext {
  let spared = false;
  const readTable: ResolverContext["readTable"] = (name, usage) => {
    if (spared || store.open(name, "read", usage).table !== target.table) return context.readTable(name, usage);
    spared = true;
    return target.relation();
  };
  return { ...context, readTable };
}

/** What a clause of `MERGE` can see: a row that is not matched exists on one side only. */
type MergeScopes = Readonly<Record<MergeClause["when"], QueryScope>>;

export function resolveMerge(merge: Merge, store: Store, outer: ResolverContext): Changed | null {
  const context = withCtes(merge.ctes, null, outer);
  if (merge.through === undefined && changesUntracedCte(merge.target, context)) return null;
  const change = changedTable(merge, store, context);
  const source = scopeOver(new Sources(), null);
  let rows: Rows = resolveFrom(merge.from, source, context);
  const both = scopeOver(source.sources.sibling(), null);
  for (const binding of source.sources.bindings) both.sources.insert(binding);
  bindTarget(change, both.sources);
  const scopes: MergeScopes = {
    matched: both,
    "not-matched": { ...source, outer: qualifiedOnly(targetScope(change)) },
    "not-matched-by-source": targetScope(change),
  };

  if (change.view) rows = narrowed(rows, change.view.rows);
  rows = narrowed(rows, resolveCondition(merge.on, both, context, "join"));
  const columns = merge.clauses.flatMap((clause) => {
    const condition = clause.condition ? resolveCondition(clause.condition, scopes[clause.when], context) : 0;
    rows = narrowed(rows, mix(fingerprintOf(`${clause.when} ${clause.action.kind === "delete"}`), condition));
    return columnsSetBy(clause, change, scopes, context);
  });
  const copies = merge.clauses.some(({ action }) => action.kind === "copy") && !isClosed(change.target.shape);
  const wildcards = copies ? new Relation(visibleEntries(source.sources.bindings), rows).wildcards : [];
  const output = outputOf("merge", merge, rows, context, { columns, wildcards });
  recordChange(change, output, store);
  return { change, rows, output, scope: both, context };
}

function qualifiedOnly(scope: QueryScope): QueryScope {
  for (const binding of scope.sources.bindings) binding.reach = "qualified";
  return scope;
}

function columnsSetBy(
  clause: MergeClause,
  change: ChangedTable,
  scopes: MergeScopes,
  context: ResolverContext,
): WrittenColumn[] {
  const { action } = clause;
  const scope = scopes[clause.when];
  switch (action.kind) {
    case "update":
      return assign(action.assignments, change, scope, context);
    case "insert": {
      const items = action.values.map((expression) => ({
        expression,
        aliases: [],
        start: expression.start,
        end: expression.end,
      }));
      const values = resolveSelectList(items, scope, null, context).entries;
      if (values.length === 0) return [];
      const placement = {
        target: change.target,
        listed: action.columns,
        dynamicPartitions: [],
        staticPartitions: [],
        span: clause,
      };
      return placeByPosition(values, placement, context);
    }
    case "copy":
      return copiedByName(change, scopes["not-matched"], action.except, clause, context);
    case "delete":
    case "nothing":
      return [];
  }
}

/** `SET *` and `INSERT *` give each of the target's columns the source's column of that name. */
function copiedByName(
  { target }: ChangedTable,
  { sources: { bindings } }: QueryScope,
  except: readonly string[],
  span: Span,
  context: ResolverContext,
): WrittenColumn[] {
  const isCopied = ({ name }: { name: string }): boolean => !except.includes(name);
  const certain = target
    .relation()
    .fields.filter(isCopied)
    .map(({ name }) => {
      const value = chosen(name, candidatesFor(name, bindings, "bare"), bindings, span, context);
      return written(name, passedOn(value, context.script, span, name), name);
    });
  if (isClosed(target.shape)) return certain;
  const offered = new Relation(visibleEntries(bindings), ONE_ROW);
  reportUnresolved(context, "the columns of *", offered.wildcards, span);
  // The source may have more columns than the target takes.
  const likely = offered.fields.filter(isCopied).filter(({ name }) => target.relation().named(name).length === 0);
  return [
    ...certain,
    ...likely.map(({ name, value }) => ({
      ...written(name, passedOn(value, context.script, span, name), name),
      assumed: true,
    })),
  ];
}
