import type { ParsedScript } from "../../../sources/script.js";
import { NONE } from "../../../sql/lists.js";
import { mix, type Fingerprint } from "../../fingerprint.js";
import type { TypeRules } from "../../types/rules.js";
import type { Table } from "./table.js";
import { datasetsBehind, eitherOf, UNKNOWN, type Value } from "./value.js";

export interface Field {
  readonly kind: "field";
  readonly name: string;
  readonly value: Value;
  /** Whether the SQL gives it this name, rather than the engine. */
  readonly named: boolean;
  /** Of a declared column: the engine fills it, so values that go by position pass it over. */
  readonly automatic?: boolean;
  /** Of a declared column: where its definition is, or the last `ALTER` that gave it a name or a type. */
  readonly script?: ParsedScript;
  readonly offset?: number;
}

/** A run of columns that cannot be listed: `*` over a table of unknown schema, say. */
export interface Wildcard {
  readonly kind: "wildcard";
  /** A name asked of the wildcard is that column of each of these. */
  readonly tables: readonly Table[];
  /** Without tables, the value of each of its columns. */
  readonly value: Value;
  /** Tables that feed its columns by position, so that their part is lost. */
  readonly lost: readonly Table[];
  readonly except: ReadonlySet<string>;
  /** A template block may give no column at all. Any other wildcard holds at least one. */
  readonly mayBeEmpty: boolean;
  /** The column pattern that picked it. */
  readonly matches: ((name: string) => boolean) | null;
  /** Columns that DataHub has and the DDL lacks. Such a wildcard holds no others, and takes up no position. */
  readonly drifted: ReadonlySet<string> | null;
  /** It is a table's primary key, which no schema would tell. */
  readonly isKey?: true;
}

export type Entry = Field | Wildcard;

export const NO_NAMES: ReadonlySet<string> = new Set();

export function field(name: string, value: Value): Field {
  return { kind: "field", name, value, named: true };
}

export function isWildcard(entry: Entry): entry is Wildcard {
  return entry.kind === "wildcard";
}

function areFields(entries: readonly Entry[]): entries is readonly Field[] {
  for (const entry of entries) if (entry.kind === "wildcard") return false;
  return true;
}

export function fieldsAmong(entries: readonly Entry[]): readonly Field[] {
  return areFields(entries) ? entries : entries.filter((entry) => entry.kind === "field");
}

export function hasWildcard(entries: readonly Entry[]): boolean {
  return !areFields(entries);
}

/** The columns of a table that a wildcard in its shape stands for. */
export function wildcardOver(table: Table, { mayBeEmpty, drifted }: Wildcard): Wildcard {
  return {
    kind: "wildcard",
    tables: [table],
    value: UNKNOWN,
    lost: NONE,
    except: NO_NAMES,
    mayBeEmpty,
    matches: null,
    drifted,
  };
}

export function opaqueWildcard(value: Value = UNKNOWN): Wildcard {
  return {
    kind: "wildcard",
    tables: NONE,
    value,
    lost: NONE,
    except: NO_NAMES,
    mayBeEmpty: false,
    matches: null,
    drifted: null,
  };
}

export function mayHold({ except, drifted, matches }: Wildcard, name: string): boolean {
  return (except === NO_NAMES || !except.has(name)) && (drifted?.has(name) ?? true) && (matches?.(name) ?? true);
}

export function valueInWildcard({ tables, value }: Wildcard, name: string): Value {
  if (tables.length < 2) return tables.at(0)?.value(name, null, null) ?? value;
  const columns = tables.map((table) => table.value(name, null, null));
  return eitherOf(columns, null);
}

/** Whether the schema of some table would expand it. */
export function hidesTables(entry: Entry): boolean {
  return entry.kind === "wildcard" && !entry.drifted && entry.tables.length + entry.lost.length > 0;
}

/** The tables whose schemas would expand these wildcards. */
export function tablesBehind(entries: readonly Entry[]): Table[] {
  const behind: Table[] = [];
  for (const entry of entries) {
    if (entry.kind === "field" || entry.drifted) continue;
    for (const table of entry.tables) behind.push(table);
    for (const table of entry.lost) behind.push(table);
  }
  return behind;
}

/** Which rows something has. */
export interface Rows {
  /** Of its tables, filters, joins and grouping. */
  readonly rows: Fingerprint;
  /** Of its tables alone: two sources with the same are the sides of a self-join. */
  readonly tables: Fingerprint;
}

export const ONE_ROW: Rows = { rows: 0, tables: 0 };

export function narrowed({ rows, tables }: Rows, by: Fingerprint): Rows {
  return { rows: mix(rows, by), tables };
}

export function combined(left: Rows, right: Rows, by: Fingerprint): Rows {
  return { rows: mix(mix(left.rows, by), right.rows), tables: mix(left.tables, right.tables) };
}

const SCAN_LIMIT = 600;

/** The columns of a table or a query, in order. */
export class Relation implements Rows {
  readonly rows: Fingerprint;
  readonly tables: Fingerprint;
  readonly wildcards: readonly Wildcard[];
  /** The first field of each name. */
  private index: Map<string, Field> | null = null;
  private scanned = 0;

  private namesakes: Map<string, Field[]> | null = null;

  /**
   * @param label The name of the table that it is, for messages.
   * @param behind The datasets to look in for a column that it lacks, if not those that its fields come from.
   */
  constructor(
    private readonly listed: readonly Entry[],
    { rows, tables }: Rows,
    readonly label: string | null = null,
    private behind: readonly string[] | null = null,
  ) {
    this.rows = rows;
    this.tables = tables;
    this.wildcards = hasWildcard(listed) ? listed.filter(isWildcard) : NONE;
  }

  get entries(): readonly Entry[] {
    return this.listed;
  }

  get fields(): readonly Field[] {
    return fieldsAmong(this.entries);
  }

  /** Those that its fields come from. */
  get datasets(): readonly string[] {
    this.behind ??= datasetsBehind(valuesOf(this.fields));
    return this.behind;
  }

  named(name: string): readonly Field[] {
    const field = this.only(name);
    if (field !== null) return field ? [field] : NONE;
    return this.namesakes?.get(name) ?? this.fields.filter((namesake) => namesake.name === name);
  }

  /** The one field of this name, without making a list: undefined if there is none, and null if there are several. */
  only(name: string): Field | null | undefined {
    // An index pays only for a table that is asked often, or a very wide one.
    if (this.index || (this.scanned += this.entries.length) > SCAN_LIMIT) {
      const field = (this.index ?? this.buildIndex()).get(name);
      return field && this.namesakes?.has(name) ? null : field;
    }
    let found: Field | undefined;
    for (const entry of this.entries) {
      if (entry.kind !== "field" || entry.name !== name) continue;
      if (found) return null;
      found = entry;
    }
    return found;
  }

  private buildIndex(): Map<string, Field> {
    this.index = new Map();
    for (const entry of this.entries) {
      if (entry.kind === "wildcard") continue;
      const first = this.index.get(entry.name);
      if (!first) this.index.set(entry.name, entry);
      else if (this.namesakes?.has(entry.name)) this.namesakes.get(entry.name)?.push(entry);
      else (this.namesakes ??= new Map()).set(entry.name, [first, entry]);
    }
    return this.index;
  }
}

/** Gives untyped literals the type that they take once a query's outputs are fixed. */
export function settled(relation: Relation, types: TypeRules): Relation {
  if (!types.hasUntypedLiterals) return relation;
  const isSettled = ({ value }: Entry): boolean => types.stored(value.type) === value.type;
  if (relation.entries.every(isSettled)) return relation;
  const settle = (entry: Entry): Entry => ({
    ...entry,
    value: { ...entry.value, type: types.stored(entry.value.type) },
  });
  const entries = relation.entries.map((entry) => (isSettled(entry) ? entry : settle(entry)));
  return new Relation(entries, relation);
}

export function without(entries: readonly Entry[], names: ReadonlySet<string>): readonly Entry[] {
  if (names.size === 0) return entries;
  return entries
    .filter((entry) => entry.kind === "wildcard" || !names.has(entry.name))
    .map((entry) => (entry.kind === "wildcard" ? { ...entry, except: new Set([...entry.except, ...names]) } : entry));
}

/** The entries that take up positions. */
export function positioned(entries: readonly Entry[]): readonly Entry[] {
  for (const entry of entries) if (!takesPosition(entry)) return entries.filter(takesPosition);
  return entries;
}

function takesPosition(entry: Entry): boolean {
  return entry.kind === "field" || !entry.drifted;
}

/**
 * Spreads entries over a known number of columns, or gives null if they cannot be that many. Those before the first
 * wildcard count from the left and those after the last from the right; a position that is not certain holds a wildcard.
 */
export function aligned(entries: readonly Entry[], width: number): readonly Entry[] | null {
  if (!hasWildcard(entries)) return entries.length === width ? entries : null;
  const items = positioned(entries);
  const first = items.findIndex((entry) => entry.kind === "wildcard");
  const firstWildcard = items[first];
  const fewest = items.filter((entry) => entry.kind === "field" || !entry.mayBeEmpty).length;
  // With no column to spare, each wildcard is exactly one.
  if (fewest === width && items.length === width) return items;
  if (fewest > width || !firstWildcard) return null;
  const last = items.findLastIndex((entry) => entry.kind === "wildcard");
  const tail = items.slice(last + 1);
  const filler = first === last ? firstWildcard : { ...opaqueWildcard(), lost: tablesBehind(items) };
  return [...items.slice(0, first), ...Array.from({ length: width - first - tail.length }, () => filler), ...tail];
}

/** The fields whose positions are certain however wide the wildcards are. */
export function leadingFields(entries: readonly Entry[]): readonly Field[] {
  if (areFields(entries)) return entries;
  const fields: Field[] = [];
  for (const entry of entries) {
    if (entry.kind === "field") fields.push(entry);
    else if (!entry.drifted) break;
  }
  return fields;
}

export function valuesOf(entries: readonly Entry[]): Value[] {
  return entries.map(({ value }) => value);
}
