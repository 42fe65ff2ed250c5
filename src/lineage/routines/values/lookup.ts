// Names that stand for variables.
import { call } from "../../../sql/grammar/common/nodes.js";
import type { ColumnName, Expression } from "../../../sql/tree/expression.js";
import type { Values } from "../../../sql/tree/query.js";
import type { Span } from "../../../sql/tree/span.js";
import { fingerprintOf, mixText } from "../../fingerprint.js";
import type { ResolverContext } from "../../query/context.js";
import { reportMissingIn, reportUnresolved } from "../../query/faults.js";
import { memberOf } from "../../query/model/members.js";
import { mayHold, ONE_ROW, opaqueWildcard, Relation, valueInWildcard, valuesOf } from "../../query/model/relation.js";
import { computed, mixAll, NO_SOURCES, originAt, sourcesOf, type Value } from "../../query/model/value.js";
import { bareCandidates, type QueryScope } from "../../query/scope/scope.js";
import { isImplicit } from "../plan/definitions.js";
import { pathOfVariable, type Found, type Variable } from "../variables.js";
import { fromRows } from "./contents.js";
import { scalarCall } from "./functions.js";

function find(path: readonly string[], { routines }: ResolverContext): Found | null {
  return routines?.step.scope?.find(path, routines.step.index) ?? null;
}

/** What a variable holds. Reading it makes whatever fed it an upstream. */
function read(variable: Variable, { routines, usage }: ResolverContext): Relation {
  const content = routines?.contentOf(variable);
  if (content) usage.earlier.push(content.usage);
  return new Relation(content?.shape.entries ?? [], content?.rows ?? ONE_ROW, variable.name);
}

/** For `r.*`. */
export function rowOf(path: readonly string[], context: ResolverContext): Relation | null {
  const found = find(path, context);
  return found?.length === path.length ? read(found.variable, context) : null;
}

/** A trigger's changed rows, or a table that is given as an argument. */
export function tableVariable(path: readonly string[], context: ResolverContext): Relation | null {
  const rows = find(path, context)?.variable.type.form === "table" ? rowOf(path, context) : null;
  return rows?.entries.length === 0 ? new Relation([opaqueWildcard()], ONE_ROW) : rows;
}

/** `VALUES (r.*)`, and PL/SQL's `VALUES r` and `VALUES rows(i)`. */
export function rowOfValues({ rows }: Values, context: ResolverContext): Relation | null {
  const node = rows.length === 1 && rows[0]?.length === 1 ? rows[0][0] : undefined;
  if (!node || !context.routines) return null;
  if (node.kind === "star") return rowOf(node.qualifier, context);
  const path = node.kind === "column" ? node.path : pathOf(node, context);
  const row = path && context.dialect.syntax.has("packages") ? rowOf(path, context) : null;
  return row && row.entries.length + row.wildcards.length > 1 ? row : null;
}

/** The value of `@a`, `:a.b`, `a(i).b` or `a[i].b`. Null if no such variable is declared. */
export function markedVariable(node: Expression, context: ResolverContext): Value | null {
  const path = context.routines?.step.scope ? pathOf(node, context) : null;
  if (!path) return null;
  const found = find([`:${path[0]}`], context) ?? find(path, context);
  return found && valueOf(found, path, node, context);
}

function pathOf(node: Expression, context: ResolverContext): readonly string[] | null {
  if (node.kind === "variable") return pathOfVariable(node, context.script.text);
  if (node.kind === "call") {
    const [name] = node.operands;
    if (node.name === "getvariable" && name?.kind === "literal") return [`$${name.text.toLowerCase()}`];
    return context.dialect.syntax.has("packages") ? node.name.split(".") : null;
  }
  const base =
    node.kind === "field" && node.name !== "*" && node.base.kind !== "column" ? pathOf(node.base, context) : null;
  return base && node.kind === "field" ? [...base, node.name] : null;
}

/** The value of a name without a mark, unless it is a column's. */
export function bareVariable(node: ColumnName, scope: QueryScope, context: ResolverContext): Value | null {
  const step = context.routines?.step;
  const { path } = node;
  const found = find(path, context);
  // PL/SQL calls a function without arguments by its name alone.
  const mayBeCall = !found && context.dialect.syntax.has("packages") && step?.run.library.has(path.at(-1) ?? "");
  const called =
    mayBeCall && rivalOf(path, scope) !== "column" && (path.length > 1 || rivalOf(path, scope) !== "unknown column");
  const given = called ? scalarCall(call(path.join("."), [], node.start, node.end), scope, context) : null;
  if (given || !step?.scope) return given;
  const rival = rivalOf(path, scope);
  if (!found) {
    // Outside any query, a name is the engine's or another package's.
    const isForeign =
      rival === "no tables"
        ? step.isInner || (step.statement.kind === "query" && !!step.statement.into)
        : rival !== "column" && isOfRoutines(path, context);
    return isForeign ? unset(path) : null;
  }
  const { variable } = found;
  const { meaning } = context.dialect;
  if (rival === "column" && (path.length > 1 || !meaning.has("variables-before-columns"))) return null;
  if (rival === "unknown column" && path.length === 1 && !meaning.has("variables-before-columns")) {
    if (meaning.has("marked-variables") && step.within?.routine.form !== "function") return null;
    // `SELECT total INTO total`: nothing is in the variable yet.
    const isFilledHere = variable.isOutput || step.sets.some((target) => target?.variable === variable);
    if (isFilledHere && !(variable.isParameter && !variable.isOutput) && !context.routines?.contentOf(variable)?.rows)
      return null;
  }
  // `c%FOUND` is no arithmetic.
  return variable.cursor && context.script.text.startsWith("%", node.end)
    ? unset(path)
    : valueOf(found, path, node, context);
}

function isOfRoutines([first = "", second]: readonly string[], { routines, dialect }: ResolverContext): boolean {
  return !!routines?.step.isInner && (isImplicit(first) || (second !== undefined && dialect.syntax.has("packages")));
}

/** What else the first part of a path could be. */
function rivalOf(
  path: readonly string[],
  innermost: QueryScope,
): "column" | "unknown column" | "nothing" | "no tables" {
  const [name = ""] = path;
  let rival: "unknown column" | "nothing" | "no tables" = "no tables";
  for (let scope: QueryScope | null = innermost; scope; scope = scope.outer) {
    const { sources, aliases } = scope;
    const { known, possible } = bareCandidates(name, sources);
    const isQualifier = path.some((_, length) => length > 0 && sources.qualifiedBy(path, length).length > 0);
    if (known.length > 0 || isQualifier || (path.length === 1 && aliases?.values.get(name))) return "column";
    if (possible.length > 0) rival = "unknown column";
    else if (sources.bindings.length > 0 && rival === "no tables") rival = "nothing";
  }
  return rival;
}

function unset(path: readonly string[]): Value {
  return computed({ type: null, fingerprint: fingerprintOf(path.join(".")) }, NO_SOURCES, null);
}

function valueOf({ variable, length }: Found, path: readonly string[], span: Span, context: ResolverContext): Value {
  const row = read(variable, context);
  const [name, ...inner] = path.slice(length);
  const column = name === undefined ? null : columnOf(row, name, span, context);
  if (column) return inner.reduce((value, part) => partOf(value, part, span, context), fromRows(column, row));
  if (name !== undefined && variable.isStrict && row.entries.length > 0)
    reportMissingIn(context, name, { datasets: [...row.datasets], place: row.datasets.join(", ") }, span);
  if (row.entries.length === 0 || (name !== undefined && row.entries.length > 1)) return unset(path);
  const value = wholeOf(variable, row, span, context);
  return path.slice(length).reduce((struct, part) => partOf(struct, part, span, context), value);
}

function columnOf(row: Relation, name: string, span: Span, context: ResolverContext): Value | undefined {
  const [column] = row.named(name);
  const [wildcard, other] = column ? [] : row.wildcards.filter((each) => mayHold(each, name));
  if (other || wildcard?.lost.length) reportUnresolved(context, { column: name }, row.wildcards, span);
  return column?.value ?? (wildcard && (other ? unset([name]) : valueInWildcard(wildcard, name)));
}

function wholeOf({ type: declared }: Variable, row: Relation, span: Span, context: ResolverContext): Value {
  const values = valuesOf(row.entries);
  const [only, other] = values;
  reportUnresolved(context, "the columns of *", row.wildcards, span);
  if (!only || other) {
    const origin = originAt(context.script, span, values);
    return computed(
      { type: null, fingerprint: mixAll(row.rows, values), members: { entries: row.entries, arrays: 0 } },
      sourcesOf(values),
      origin,
    );
  }
  const type = declared.type && declared.name[0] !== "record" ? context.types.declared(declared.type) : null;
  return fromRows(declared.type || declared.name.length > 0 ? { ...only, type } : only, row);
}

function partOf(struct: Value, name: string, span: Span, { types, script }: ResolverContext): Value {
  const member = memberOf(struct, name);
  if (member) return member;
  const typed = { type: types.fieldOf(struct.type, name), fingerprint: mixText(struct.fingerprint, name) };
  return computed(typed, struct.sources, originAt(script, span, [struct]));
}
