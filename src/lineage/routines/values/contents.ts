// A variable holds what a temporary table does: columns, each with its sources, and the statements that led to them.
import { sameType } from "../../types/shapes.js";
import { append } from "../../../collections/keyed.js";
import { mix } from "../../fingerprint.js";
import {
  combined,
  field,
  ONE_ROW,
  type Entry,
  type Rows,
  type Wildcard,
  valueInWildcard,
  mayHold,
} from "../../query/model/relation.js";
import type { Usage } from "../../query/model/usage.js";
import { eitherOf, type Value } from "../../query/model/value.js";
import { UNKNOWN_SHAPE, withEntries, type Content } from "../../schema/shape.js";

export function contentOf(entries: readonly Entry[], rows: Rows | null, usage: Usage): Content {
  return { shape: withEntries(UNKNOWN_SHAPE, entries), rows, usage };
}

/** What any of these may have left. `usage` is made to lead to theirs. */
export function united(ways: readonly Content[], usage: Usage): Content {
  const filled = ways.filter(({ rows }) => rows !== null);
  const [first = ways[0], second] = filled;
  usage.earlier.length = 0;
  for (const way of filled) if (way.usage !== usage) usage.earlier.push(way.usage);
  if (!first || !second) return { shape: first?.shape ?? UNKNOWN_SHAPE, rows: first?.rows ?? null, usage };
  const rows = filled.reduce<Rows>((sum, way) => combined(sum, way.rows ?? ONE_ROW, 0), ONE_ROW);
  return { shape: withEntries(first.shape, unitedEntries(filled.map(({ shape }) => shape.entries))), rows, usage };
}

/** By name, but a single value is the same whatever its query called it. */
function unitedEntries(lists: readonly (readonly Entry[])[]): Entry[] {
  const [[leading] = []] = lists;
  const isSingle = leading?.kind === "field" && lists.every(([entry, other]) => entry?.kind === "field" && !other);
  const values = new Map<string, Value[]>();
  const wildcards: Wildcard[] = [];
  for (const entry of lists.flat()) {
    if (entry.kind === "wildcard") wildcards.push(entry);
    else append(values, isSingle ? leading.name : entry.name, entry.value);
  }
  for (const list of wildcards.length > 0 ? lists : []) {
    const own = new Set(list.map((entry) => entry.kind === "field" && entry.name));
    const wildcard = list.find((entry) => entry.kind === "wildcard");
    for (const [name, taken] of values)
      if (wildcard && !own.has(name) && mayHold(wildcard, name)) taken.push(valueInWildcard(wildcard, name));
  }
  const fields = [...values].map(([name, taken]) => field(name, oneOf(taken)));
  const [wildcard] = wildcards;
  if (!wildcard) return fields;
  const tables = [...new Set(wildcards.flatMap((each) => each.tables))];
  const lost = [...new Set(wildcards.flatMap((each) => each.lost))];
  const rest = {
    ...wildcard,
    tables,
    lost,
    value: oneOf(wildcards.map(({ value }) => value)),
    except: new Set(values.keys()),
  };
  // Beside a wildcard, a field has a name and no position.
  return fields.length > 0 ? [rest, ...fields, { ...rest, tables: [], matches: () => false }] : [rest];
}

function oneOf(values: readonly Value[]): Value {
  const distinct = [...new Set(values)];
  const type = distinct[0]?.type ?? null;
  const isSame = distinct.every((each) => sameType(each.type, type));
  return eitherOf(distinct, isSame ? type : null);
}

/** A value that one of several rows gave depends on which rows there were. */
export function fromRows(value: Value, { rows }: Rows): Value {
  return rows === ONE_ROW.rows ? value : { ...value, fingerprint: mix(value.fingerprint, rows) };
}
