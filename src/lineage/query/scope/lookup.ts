import { NONE } from "../../../sql/lists.js";
import type { ColumnName } from "../../../sql/tree/expression.js";
import type { Span } from "../../../sql/tree/span.js";
import { fingerprintOf, mixText } from "../../fingerprint.js";
import { isTemplated } from "../../names.js";
import type { ResolverContext } from "../context.js";
import { reportUnresolved, reportAmbiguous, reportDrift, reportMissing, reportMissingIn } from "../faults.js";
import { mayHaveColumn, soleColumn, type Binding, type Candidates, type Possibility } from "./binding.js";
import { bareCandidates, candidatesIn, type QueryScope } from "./scope.js";
import { originAt, commonTo, computed, NO_SOURCES, type Value } from "../model/value.js";
import { wholeRow } from "../expressions/whole-rows.js";
import { valuesOf } from "../model/relation.js";
import { memberOf } from "../model/members.js";
import { withDottedName } from "./dotted-columns.js";
import { bareVariable } from "../../routines/values/lookup.js";

const MAX_QUALIFIER_PARTS = 3;

/** The value that a name stands for. What follows the column in its path are struct fields. */
export function lookUp(written: ColumnName, scope: QueryScope, context: ResolverContext): Value {
  const mayBeDotted = written.path.length > 1 && context.dialect.meaning.has("dotted-columns");
  const node = mayBeDotted ? withDottedName(written, scope) : written;
  const variable = context.routines && bareVariable(node, scope, context);
  if (variable) return variable;
  const plain = plainColumn(node, scope);
  if (plain) {
    context.usage.mentions.push(plain.sources);
    return plain;
  }
  const qualified = node.path.length > 1 ? qualifiedColumn(node, scope, context) : null;
  if (!qualified && isSequenceValue(node, context)) return supplied(node.path.join("."), context);
  const value = qualified?.value ?? bareColumn(node, scope, context);
  const length = qualified?.length ?? 1;
  context.usage.mentions.push(value.sources);
  if (length === node.path.length) return value;
  return fieldIn(value, node.path.slice(length), node, context);
}

/** A field of a struct that the query builds has its own sources. Any other counts as its whole column. */
function fieldIn(struct: Value, path: readonly string[], node: ColumnName, context: ResolverContext): Value {
  let [value, fields] = [struct, path];
  for (let member; fields[0] !== undefined && (member = memberOf(value, fields[0])); fields = fields.slice(1))
    value = { ...member, type: context.types.fieldOf(value.type, fields[0]) ?? member.type };
  if (value !== struct) context.usage.mentions.push(value.sources);
  if (fields.length === 0) return value;
  checkFields(value, fields, node, context);
  const type = fields.reduce(context.types.fieldOf, value.type);
  const origin = originAt(context.script, node, [value]);
  return computed({ type, fingerprint: fields.reduce(mixText, value.fingerprint) }, value.sources, origin);
}

function isSequenceValue({ path }: ColumnName, { dialect }: ResolverContext): boolean {
  const last = path.at(-1);
  return path.length > 1 && (last === "nextval" || last === "currval") && dialect.meaning.has("sequence-columns");
}

/** Most names are a known column of the innermost query, with or without its table's alias. */
function plainColumn({ path }: ColumnName, { sources, aliases }: QueryScope): Value | undefined {
  const name = path[path.length - 1] ?? "";
  if (path.length === 2) return soleColumn(name, sources.qualifiedBy(path, 1), "qualified");
  return path.length === 1 && aliases?.rank !== "first" && aliases?.rank !== "always"
    ? soleColumn(name, sources.decidingOn(name), "bare")
    : undefined;
}

/** Only a table's own column has a type that is certain enough to say that a field is missing. */
function checkFields(
  { type: declared, copied, sources }: Value,
  fields: readonly string[],
  span: Span,
  context: ResolverContext,
): void {
  const [source] = sources;
  if (!copied || !source || sources.length > 1) return;
  let type = declared;
  for (const [depth, name] of fields.entries()) {
    if (lacksField(type, name)) {
      const path = [source.column, ...fields.slice(0, depth + 1)].join(".");
      return reportMissingIn(context, path, { datasets: [source.dataset], place: source.dataset }, span);
    }
    type = context.types.fieldOf(type, name);
  }
}

function lacksField(type: Value["type"], name: string): boolean {
  if (type?.kind !== "struct" || isTemplated(name)) return false;
  return type.fields.every((field) => field.name !== name && !isTemplated(field.name));
}

interface Found {
  readonly value: Value;
  /** How many parts of the path it takes to name the column. */
  readonly length: number;
}

function qualifiedColumn(node: ColumnName, innermost: QueryScope, context: ResolverContext): Found | null {
  const { path } = node;
  for (let scope: QueryScope | null = innermost; scope; scope = scope.outer) {
    const { sources } = scope;
    for (let length = Math.min(path.length - 1, MAX_QUALIFIER_PARTS); length > 0; length--) {
      const bindings = sources.qualifiedBy(path, length);
      // In `a.t.x`, `a` is only taken for a database if no table of that name may have a column `t`.
      if (bindings.length === 0 || (length > 1 && (mayHaveMember(path, scope) || isStruct(path, scope)))) continue;
      const name = path[length] ?? "";
      const candidates = candidatesIn(scope, name, bindings, "qualified");
      if (candidates.known.length + candidates.possible.length === 0) {
        if (isStruct(path, scope)) return null;
        if (hasOuterNamesake(scope, path, length)) break;
      }
      return { value: chosen(name, candidates, bindings, node, context), length: length + 1 };
    }
    if (scope.outer && isStruct(path, scope)) return null;
  }
  return null;
}

/** A table that has the name of its own database, as in `movies.movies.id`, is not taken to have such a column too. */
function mayHaveMember(path: readonly string[], { sources }: QueryScope): boolean {
  const tables = sources.qualifiedBy(path, 1).filter(({ qualifier }) => qualifier.at(-2) !== path[0]);
  return tables.some((table) => mayHaveColumn(table, path[1] ?? ""));
}

/** Whether the first part of a path is a known column. */
function isStruct(path: readonly string[], { sources }: QueryScope): boolean {
  return bareCandidates(path[0] ?? "", sources).known.length > 0;
}

function hasOuterNamesake({ outer }: QueryScope, path: readonly string[], length: number): boolean {
  return (
    outer !== null && (outer.sources.qualifiedBy(path, length).length > 0 || hasOuterNamesake(outer, path, length))
  );
}

/** Settles on a column among the candidates of these bindings, or says why it cannot. */
export function chosen(
  name: string,
  { known, possible }: Candidates,
  searched: readonly Binding[],
  span: Span,
  context: ResolverContext,
): Value {
  if (known.length > 0) return theOnly(name, known, span, context);
  if (isNoColumn(name, context)) return supplied(name, context);
  if (possible.length > 0) return agreed(name, possible, null, span, context);
  reportMissing(context, name, searched, span);
  return supplied(name, context);
}

function theOnly(name: string, known: readonly Value[], span: Span, context: ResolverContext): Value {
  const [first] = known;
  if (first && known.every(({ fingerprint }) => fingerprint === first.fingerprint)) return first;
  reportAmbiguous(context, name, known, span);
  return commonTo(known);
}

/** Keeps the edges that hold under every reading, and notes the doubt if that loses any. */
function agreed(
  name: string,
  possible: readonly Possibility[],
  certain: Value | null,
  span: Span,
  context: ResolverContext,
): Value {
  const only = possible.length === 1 && !certain ? possible[0] : undefined;
  if (only && only.wildcard.lost.length === 0 && !only.wildcard.drifted) return only.value;
  const readings = possible.map(({ value }) => value);
  const wildcards = possible.map(({ wildcard }) => wildcard);
  if (certain) readings.push(certain);
  const value = commonTo(readings);
  const lostSome = readings.some(({ sources }) => sources.length > value.sources.length);
  if (lostSome || wildcards.some(({ lost }) => lost.length > 0))
    reportUnresolved(context, { column: name }, wildcards, span);
  const wildcard = wildcards[0];
  if (wildcard && wildcards.every(({ drifted }) => drifted)) reportDrift(context, name, wildcard, span);
  return value;
}

function isNoColumn(name: string, { dialect }: ResolverContext): boolean {
  return dialect.virtualColumns.has(name) || isTemplated(name);
}

/** A value that comes from no column. */
function supplied(name: string, { types }: ResolverContext): Value {
  const type = name === "grouping__id" ? types.declared({ kind: "scalar", name: "bigint", parameters: [] }) : null;
  return computed({ type, fingerprint: fingerprintOf(name) }, NO_SOURCES, null);
}

/** Looks outwards for the first part of a path. An unknown table on the way may have the name too. */
function bareColumn(node: ColumnName, innermost: QueryScope, context: ResolverContext): Value {
  const name = node.path[0] ?? "";
  let onTheWay: readonly Possibility[] = NONE;
  let hasHiddenSources = false;
  for (let scope: QueryScope | null = innermost; scope; scope = scope.outer) {
    const candidates = candidatesIn(scope, name, scope.sources.decidingOn(name), "bare");
    const { known, possible } = candidates;
    const alias = aliasIn(scope, name, candidates);
    const mayBeRow = known.length === 0 && !alias && node.path.length === 1;
    const row = mayBeRow ? wholeRow(name, scope, node, context) : undefined;
    const certain = alias ?? row ?? (known.length > 0 ? theOnly(name, known, node, context) : undefined);
    const wildcardsComeFirst = !row && (!alias || scope.aliases?.rank === "last");
    if (wildcardsComeFirst) onTheWay = onTheWay.length === 0 ? possible : [...onTheWay, ...possible];
    if (certain) return onTheWay.length === 0 ? certain : agreed(name, onTheWay, certain, node, context);
    hasHiddenSources ||= scope.hasHiddenSources;
  }
  const hiddenSource = hasHiddenSources && (node.path.length > 1 || onTheWay.length === 0);
  if (hiddenSource || isNoColumn(name, context)) return supplied(name, context);
  if (onTheWay.length > 0) return agreed(name, onTheWay, null, node, context);
  const elements = untypedElements(innermost);
  if (elements.length > 0) {
    const { fingerprint, sources } = commonTo(elements);
    return computed(
      { type: null, fingerprint: mixText(fingerprint, name) },
      sources,
      originAt(context.script, node, elements),
    );
  }
  reportMissing(context, node.path.join("."), searchedFrom(innermost), node);
  return supplied(name, context);
}

/** Any of them may be a struct, whose fields need no qualifier. */
function untypedElements(scope: QueryScope | null): Value[] {
  if (!scope) return [];
  const own = scope.sources.bindings.flatMap(({ rangeVariable, relation }) =>
    rangeVariable === null ? [] : valuesOf(relation.entries),
  );
  return [...own.filter(({ type }) => type === null), ...untypedElements(scope.outer)];
}

function aliasIn({ aliases }: QueryScope, name: string, { known, possible }: Candidates): Value | undefined {
  const alias = aliases?.values.get(name);
  if (!aliases || !alias || (aliases.rank === "fallback" && possible.length > 0)) return undefined;
  if (aliases.rank === "first" || aliases.rank === "always" || known.length === 0) return alias;
  return aliases.rank === "grouped" && known.length > 1 ? alias : undefined;
}

function searchedFrom(scope: QueryScope): readonly Binding[] {
  const tables = scope.sources.bindings.filter(
    ({ reach, rangeVariable }) => reach !== "unlisted" && rangeVariable === null,
  );
  return tables.length === 0 && scope.outer ? searchedFrom(scope.outer) : tables;
}
