import type {
  Alias,
  From,
  Join,
  LateralView,
  MatchRecognize,
  Pivot,
  Query,
  Source,
  Unpivot,
} from "../../../sql/tree/query.js";
import type { Span } from "../../../sql/tree/span.js";
import { fingerprintOf, mix } from "../../fingerprint.js";
import { LimitExceeded, type ResolverContext } from "../context.js";
import { readCte } from "../ctes.js";
import { resolveCondition } from "../expressions/expression.js";
import { NO_SOURCES } from "../model/value.js";
import { bindChanges } from "./changes.js";
import { FrameSteps } from "./frame-steps.js";
import { resolveGenerator, type Generated } from "./generators.js";
import { mergeKeys } from "./join-keys.js";
import { resolvePivot, resolveUnpivot } from "./pivot.js";
import { resolveQuery, resolveSortable } from "../query.js";
import { resolveOrder, type Sortable } from "../select/keys.js";
import { combined, narrowed, ONE_ROW, Relation, settled, type Entry, type Rows } from "../model/relation.js";
import { renamed } from "./renaming.js";
import { visibleEntries } from "../scope/binding.js";
import type { QueryScope } from "../scope/scope.js";
import { bindFunction, unnestedColumn } from "./table-functions.js";
import { resolveMatch } from "./match-recognize.js";
import { readFiles } from "./files.js";
import { bindCollection } from "./collections.js";
import { bindArrayJoin } from "./array-join.js";
import { tableVariable } from "../../routines/values/lookup.js";

/** Each `USING` looks at all the sources before it. */
const MAX_JOINS = 3000;

/** Adds the sources of a `FROM` to the scope, left to right, so that each can see those before it. */
export function resolveFrom({ first, steps }: From, scope: QueryScope, context: ResolverContext): Rows {
  if (steps.length > MAX_JOINS && steps.filter(({ kind }) => kind === "join").length > MAX_JOINS)
    throw new LimitExceeded(`this FROM has more than ${MAX_JOINS} joins`);
  const { sources } = scope;
  // Where the operands of the next join start: a comma binds looser than `JOIN`.
  let left = sources.bindings.length;
  let rows = bindSource(first, scope, context);
  let frame: FrameSteps | undefined;
  for (const step of steps) {
    if (step.kind === "join") {
      if (step.type === "comma") left = sources.bindings.length;
      rows = resolveJoin(step, { left, rows }, scope, context);
    } else if (step.kind === "lateral-view") {
      rows = narrowed(rows, (step.hides ? bindArrayJoin : bindLateralView)(step, scope, context));
    } else if (step.kind === "frame-step") {
      rows = (frame ??= new FrameSteps(scope, context)).apply(step.action, rows);
    } else {
      const input = visibleEntries(sources.bindings.slice(left));
      const { entries, fingerprint } = reshaped(step, input, scope, context);
      rows = narrowed(rows, fingerprint);
      const [pivoted] = sources.removeFrom(left);
      bind(new Relation(entries, rows), step.alias, pivoted?.qualifier ?? [], step, scope, context);
    }
  }
  return rows;
}

function reshaped(
  step: Pivot | Unpivot | MatchRecognize,
  input: readonly Entry[],
  scope: QueryScope,
  context: ResolverContext,
): Generated {
  if (step.kind === "match-recognize") return resolveMatch(step, input, scope, context);
  return step.kind === "pivot"
    ? resolvePivot(step, input, scope, context)
    : resolveUnpivot(step, input, scope, context);
}

function resolveJoin(
  join: Join,
  { left, rows }: { left: number; rows: Rows },
  scope: QueryScope,
  context: ResolverContext,
): Rows {
  const { bindings } = scope.sources;
  const right = bindings.length;
  const joined = bindSource(join.source, scope, context);
  const type = join.type === "cross" || join.type === "comma" ? "inner" : join.type;
  let condition = fingerprintOf(type);
  if (join.using.length > 0 || join.natural)
    condition = mix(condition, mergeKeys(join, { left, right }, scope, context));
  if (join.on) {
    const words = type === "inner" ? "" : `${type.toUpperCase()} JOIN ON`;
    condition = mix(condition, resolveCondition(join.on, scope, context, "join", words));
  } else if (type !== "inner") {
    context.usage.addWords("condition", "join", join, NO_SOURCES, `${type.toUpperCase()} JOIN`);
  }
  if (join.type === "semi" || join.type === "anti")
    for (const binding of bindings.slice(right)) binding.reach = "qualified";
  return combined(rows, joined, condition);
}

function bindLateralView(
  { generator, columns, alias, outer }: LateralView,
  scope: QueryScope,
  context: ResolverContext,
): number {
  const { entries, fingerprint } = resolveGenerator(generator, columns, scope, context);
  context.usage.addClause("condition", "join", generator, NO_SOURCES, outer ? "OUTER" : "");
  scope.sources.add(new Relation(entries, ONE_ROW), alias === null ? [] : [alias], "alias");
  return mix(fingerprint, Number(outer));
}

function bindSource(source: Source, scope: QueryScope, context: ResolverContext): Rows {
  const { alias } = source;
  switch (source.kind) {
    case "table": {
      const collection =
        context.dialect.meaning.has("collection-tables") && bindCollection(source.name, alias?.name, scope, context);
      if (collection) return collection;
      const unnested = unnestedColumn(source, scope, context);
      if (unnested) return bindFunction(unnested, scope, context);
      const { parts } = source.name;
      const cte = parts.length === 1 ? (readCte(parts[0] ?? "", context) ?? tableVariable(parts, context)) : null;
      const rows = bind(cte ?? context.readTable(source.name, context.usage), alias, parts, source, scope, context);
      return source.sample === null ? rows : narrowed(rows, fingerprintOf(source.sample));
    }
    case "directory":
      return bind(readFiles([source, ...source.others], context), alias, [], source, scope, context);
    case "derived": {
      if (source.keepsAliases) return bindPipeInput(source.query, scope, context);
      const relation = resolveQuery(source.query, source.lateral ? scope : scope.outer, context);
      if (source.listsKeyOnly) return bindChanges(relation, source, scope, context);
      return bind(settled(relation, context.types), alias, [], source, scope, context);
    }
    case "function":
      return bindFunction(source, scope, context);
    case "nested":
      return bindNested(source, scope, context);
  }
}

function bindPipeInput(query: Query, scope: QueryScope, context: ResolverContext): Rows {
  const resolve = (part: Query): Sortable => {
    if (part.kind !== "ordered") return resolveSortable(part, scope.outer, context);
    const body = resolve(part.body);
    return { relation: resolveOrder(part, body, context), scope: body.scope };
  };
  const { relation, scope: inner } = resolve(query);
  scope.sources.add(settled(relation, context.types), [], "table");
  for (const binding of inner.sources.bindings) {
    if (binding.qualifier.length > 0) scope.sources.insert({ ...binding, reach: "qualified" });
    else if (binding.rangeVariable !== null && binding.reach === "unlisted") scope.sources.insert(binding);
  }
  return relation;
}

/** A bracketed join is resolved in a scope of its own, so that its conditions cannot see the tables to its left. */
function bindNested(source: Extract<Source, { kind: "nested" }>, scope: QueryScope, context: ResolverContext): Rows {
  const inner: QueryScope = { ...scope, sources: scope.sources.sibling(), outer: scope };
  const rows = resolveFrom(source.from, inner, context);
  const { bindings } = inner.sources;
  if (source.alias) return bind(new Relation(visibleEntries(bindings), rows), source.alias, [], source, scope, context);
  for (const binding of bindings) scope.sources.insert(binding);
  return rows;
}

function bind(
  relation: Relation,
  alias: Alias | null,
  written: readonly string[],
  span: Span,
  scope: QueryScope,
  context: ResolverContext,
): Rows {
  const names = alias && alias.columns.length > 0 && alias.columns.map(({ name }) => name);
  const bound = names ? new Relation(renamed(relation.entries, names, span, context), relation) : relation;
  if (alias) scope.sources.add(bound, [alias.name], "alias");
  else scope.sources.add(bound, written, "table");
  return relation;
}
