import { addNew, sorted } from "../../collections/sets.js";
import type { Dialect } from "../../sql/dialect.js";
import { NONE } from "../../sql/lists.js";
import type { Span } from "../../sql/tree/span.js";
import type { BorrowedColumns, ColumnDefinition, CreateTable } from "../../sql/tree/statement.js";
import type { Query } from "../../sql/tree/query.js";
import type { ResolverContext } from "../query/context.js";
import { reportAmbiguous, reportWildcards, reportHidden } from "../query/faults.js";
import { resolveQuery } from "../query/query.js";
import {
  field,
  NO_NAMES,
  ONE_ROW,
  opaqueWildcard,
  Relation,
  settled,
  valuesOf,
  type Entry,
} from "../query/model/relation.js";
import { renamed } from "../query/from/renaming.js";
import { originAt, NO_INPUTS, NO_SOURCES } from "../query/model/value.js";
import { withDistinctNames } from "./distinct-names.js";
import { noteRead, outputOf, written, type Output, type Store } from "./output.js";
import { declaredEntry, declaredValue, hiddenColumns, shapeOf, UNKNOWN_SHAPE, type Shape } from "../schema/shape.js";

export interface Created {
  readonly shape: Shape;
  /** Null without a query or parents. */
  readonly output: Output | null;
}

/** Table formats that keep partition columns where they are declared. */
const UNORDERED_PROVIDERS: ReadonlySet<string> = new Set(["delta", "iceberg", "paimon"]);

export function resolveCreate(create: CreateTable, store: Store, context: ResolverContext): Created {
  const { query } = create;
  const { entries, inherited, relation } = query
    ? queriedColumns(create, query, context)
    : declaredColumns(create, store, context);
  const { parents = NONE, columnComments } = create;
  for (const parent of parents) noteRead(store.open(parent, "read", context.usage), context.usage);
  const shape = shapeOfTable(
    create,
    columnComments?.size ? described(entries, columnComments) : entries,
    inherited,
    context.dialect,
  );
  if (relation) return { shape, output: definedBy(new Relation(shape.entries, relation), create, context) };
  return { shape, output: parents.length > 0 ? outputOf("define", create, ONE_ROW, context) : null };
}

function described(entries: readonly Entry[], comments: ReadonlyMap<string, string>): Entry[] {
  return entries.map((entry) => {
    const comment = entry.kind === "field" && comments.get(entry.name.toLowerCase());
    return comment ? { ...entry, value: { ...entry.value, comment } } : entry;
  });
}

function shapeOfTable(
  create: CreateTable,
  entries: readonly Entry[],
  inherited: readonly string[],
  { meaning }: Dialect,
): Shape {
  const { location, properties, partitionColumns } = create;
  const comment = create.comment ?? properties.get("comment") ?? null;
  if (inherited.length + partitionColumns.length === 0)
    return shapeOf(entries, NO_NAMES, { comment, location, properties });
  const partitions = new Set<string>();
  for (const name of inherited) partitions.add(name);
  for (const { name } of partitionColumns) partitions.add(name);
  const moves = meaning.has("partitions-last") && !UNORDERED_PROVIDERS.has(properties.get("provider") ?? "");
  const ordered = moves ? withPartitionsLast(entries, [...partitions]) : entries;
  return shapeOf(ordered, partitions, { comment, location, properties });
}

/** A bare `SELECT`, read as a dataset. */
export function resolveBareQuery(query: Query, span: Span, context: ResolverContext): Created {
  const relation = settled(resolveQuery(query, null, context), context.types);
  const entries = withDistinctNames(relation.entries);
  reportWildcards(context, entries, span);
  return {
    shape: shapeOf(entries, NO_NAMES, UNKNOWN_SHAPE),
    output: definedBy(new Relation(entries, relation), span, context),
  };
}

function definedBy(relation: Relation, span: Span, context: ResolverContext): Output {
  const columns = relation.fields.map(({ name, value, named }) => written(name, value, named ? name : null));
  return outputOf("define", span, relation, context, { columns, wildcards: relation.wildcards, replaces: true });
}

interface Columns {
  readonly entries: readonly Entry[];
  /** The partition columns of the tables that it takes columns from. */
  readonly inherited: readonly string[];
  readonly relation: Relation | null;
}

function declaredColumns({ columns, partitionColumns }: CreateTable, store: Store, context: ResolverContext): Columns {
  const inherited: string[] = [];
  const all: Entry[] = [];
  for (const column of columns) {
    if (column.kind === "inherits") for (const entry of borrowed(column, inherited, store, context)) all.push(entry);
  }
  for (const column of columns) {
    if (column.kind === "column") all.push(declaredEntry(column, context.script, context.types));
    else if (column.kind !== "inherits")
      for (const entry of borrowed(column, inherited, store, context)) all.push(entry);
  }
  if (all.length === 0) all.push(opaqueWildcard());
  for (const column of partitionColumns)
    if (column.type) all.push(declaredEntry(column, context.script, context.types));
  // A column that is both inherited and declared is one column.
  const names = new Set<string>();
  return {
    entries: all.filter((entry) => entry.kind === "wildcard" || addNew(names, entry.name)),
    inherited,
    relation: null,
  };
}

function borrowed(
  columns: BorrowedColumns,
  partitions: string[],
  store: Store,
  context: ResolverContext,
): readonly Entry[] {
  if (columns.kind === "hidden") {
    const text = context.script.text.slice(columns.start, columns.end);
    reportHidden(context, text, "the columns that it stands for are unknown", columns);
    return [hiddenColumns()];
  }
  const { shape, table } = store.open(columns.table, "read", context.usage);
  for (const name of shape.partitions) partitions.push(name);
  const origin = originAt(context.script, columns, NO_INPUTS, "NULL");
  return shape.entries.map((entry): Entry => {
    if (entry.kind === "wildcard")
      return { ...opaqueWildcard(), lost: [table], drifted: entry.drifted, mayBeEmpty: entry.mayBeEmpty };
    return field(entry.name, {
      ...entry.value,
      fingerprint: 0,
      sources: NO_SOURCES,
      copied: false,
      origin,
      branches: null,
      members: null,
    });
  });
}

function queriedColumns(create: CreateTable, query: Query, context: ResolverContext): Columns {
  const relation = settled(resolveQuery(query, null, context), context.types);
  const listed = create.columns.filter((column) => column.kind === "column");
  const declared = listed.length > 0 ? [...listed, ...create.partitionColumns.filter(({ type }) => type)] : NONE;
  const named = declared.length > 0 ? underDeclaredNames(relation, declared, create, context) : relation.entries;
  // The columns of a temporary table are followed by name, and only missed by a later `*`.
  if (!create.temporary) reportWildcards(context, named, create.name);
  const entries = withDistinctNames(named);
  // A data frame may have two columns of one name.
  const isFrame = create.temporary && context.script.isPieced;
  if (entries !== named && !isFrame && !context.dialect.meaning.has("renames-duplicates"))
    reportDuplicates(new Relation(named, relation), create.name, context);
  if (declared.length === 0) return { entries, inherited: NONE, relation };
  const declarations = new Map(declared.map((column) => [column.name, column]));
  return { entries: entries.map((entry) => annotated(entry, declarations, context)), inherited: NONE, relation };
}

function underDeclaredNames(
  relation: Relation,
  declared: readonly ColumnDefinition[],
  create: CreateTable,
  context: ResolverContext,
): readonly Entry[] {
  const isTyped = declared.every(({ type }) => type);
  const added = declared.filter(({ name }) => relation.named(name).length === 0);
  // A list that is too short to go by position can only be meant to annotate.
  const byName =
    context.dialect.meaning.has("declarations-by-name") ||
    (added.length === 0 && declared.length < relation.entries.length);
  const names = declared.map(({ name }) => name);
  return isTyped && byName
    ? [...added.map((column) => declaredEntry(column, context.script, context.types)), ...relation.entries]
    : renamed(relation.entries, names, create.name, context);
}

function annotated(
  entry: Entry,
  declarations: ReadonlyMap<string, ColumnDefinition>,
  { script, types }: ResolverContext,
): Entry {
  const declaration = entry.kind === "field" && declarations.get(entry.name);
  if (!declaration) return entry;
  const { type, comment } = declaredValue(declaration, script, types);
  return {
    ...entry,
    value: { ...entry.value, type: type ?? entry.value.type, comment: comment ?? entry.value.comment },
  };
}

function reportDuplicates(relation: Relation, span: Span, context: ResolverContext): void {
  for (const column of relation.fields) {
    const namesakes = relation.named(column.name);
    if (column.named && namesakes[1] === column) reportAmbiguous(context, column.name, valuesOf(namesakes), span);
  }
}

function withPartitionsLast(entries: readonly Entry[], order: readonly string[]): readonly Entry[] {
  const rank = (entry: Entry): number => (entry.kind === "field" ? order.indexOf(entry.name) : -1);
  const partitions = entries.filter((entry) => rank(entry) >= 0);
  return entries
    .filter((entry) => rank(entry) < 0)
    .concat(sorted(partitions, (left, right) => rank(left) - rank(right)));
}
