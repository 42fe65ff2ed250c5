import { remembered } from "../../collections/keyed.js";
import type { DataType } from "../../sql/tree/data-type.js";
import type { ParsedScript } from "../../sources/script.js";
import type { ColumnDefinition } from "../../sql/tree/statement.js";
import type { Retirement } from "../analysis.js";
import { isTemplated } from "../names.js";
import { field, opaqueWildcard, type Entry, type Rows } from "../query/model/relation.js";
import type { Usage } from "../query/model/usage.js";
import { originAt, NO_INPUTS, NO_SOURCES, UNKNOWN, type Value } from "../query/model/value.js";
import type { TypeRules } from "../types/rules.js";
import { isTemplatedType } from "../types/templated.js";

/** A table's columns and settings at one time. */
export interface Shape {
  readonly entries: readonly Entry[];
  readonly partitions: ReadonlySet<string>;
  readonly retiredColumns: ReadonlyMap<string, Retirement>;
  readonly comment: string | null;
  readonly location: string | null;
  readonly properties: ReadonlyMap<string, string>;
  readonly fromCatalog: boolean;
}

export const UNKNOWN_SHAPE: Shape = {
  entries: [opaqueWildcard()],
  partitions: new Set(),
  retiredColumns: new Map(),
  comment: null,
  location: null,
  properties: new Map(),
  fromCatalog: false,
};

/** What a table that is passed through holds: its shape's values are those that were last written to it. */
export interface Content {
  readonly shape: Shape;
  /** Null until something is written. */
  readonly rows: Rows | null;
  readonly usage: Usage;
}

export function declaredValue(column: ColumnDefinition, script: ParsedScript, types: TypeRules): Value {
  const type = column.type && !isTemplatedType(column.type) ? types.declared(column.type) : null;
  const origin = originAt(script, column, NO_INPUTS, "NULL");
  return { type, fingerprint: 0, sources: NO_SOURCES, copied: false, comment: column.comment, origin, branches: null };
}

export function declaredEntry(column: ColumnDefinition, script: ParsedScript, types: TypeRules): Entry {
  if (isTemplated(column.name)) return hiddenColumns();
  const entry = field(column.name, declaredValue(column, script, types));
  return column.automatic ? { ...entry, automatic: true } : entry;
}

const valueOfType = remembered(new WeakMap<DataType, Value>(), (type): Value => ({ ...UNKNOWN, type }));

/** For a table that is kept, whose columns are their own sources. Their values then need no origin, and can be shared. */
export function stored(shape: Shape): Shape {
  const entries = shape.entries.map((entry): Entry => {
    if (entry.kind === "wildcard" || entry.automatic) return entry;
    const { type, comment, origin } = entry.value;
    const value = type && comment === null ? valueOfType(type) : { ...UNKNOWN, type, comment };
    return { kind: "field", name: entry.name, value, named: true, script: origin?.script, offset: origin?.start };
  });
  return withEntries(shape, entries);
}

export function shapeOf(
  entries: readonly Entry[],
  partitions: Shape["partitions"],
  { comment, location, properties }: Pick<Shape, "comment" | "location" | "properties">,
): Shape {
  const { retiredColumns } = UNKNOWN_SHAPE;
  return { entries, partitions, retiredColumns, comment, location, properties, fromCatalog: false };
}

export function hiddenColumns(): Entry {
  return { ...opaqueWildcard(), mayBeEmpty: true };
}

/** Spelt out, because `...` would lose the accessors of an `AlteredShape`. */
export function withEntries(shape: Shape, entries: readonly Entry[]): Shape {
  const { partitions, retiredColumns, comment, location, properties, fromCatalog } = shape;
  return { entries, partitions, retiredColumns, comment, location, properties, fromCatalog };
}
