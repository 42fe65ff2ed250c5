import type { ColumnFacts, DatasetFacts, DerivationFacts, Write } from "../../lineage/analysis.js";
import type { Place } from "../../sql/tree/span.js";
import { append } from "../../collections/keyed.js";
import { coded } from "../../sql/codes.js";
import { columnPlace, datasetPlace, derivationPlace, type Revision } from "../revision.js";
import { type RawFinding, type RuleContext, located } from "./context.js";

/** A value of a positional INSERT, and the column that receives it. */
interface Slot {
  readonly column: ColumnFacts;
  readonly position: number;
  readonly value: DerivationFacts;
  readonly name: string | null;
}

type Key = string | number | null;

interface Shift {
  readonly from: Slot;
  readonly to: Slot;
}

const MOST_NAMED = 3;

/** The positional INSERTs whose values now land in other columns. */
export function columnShifts(context: RuleContext): RawFinding[] {
  return [...context.after.datasets.values()].flatMap((after) => {
    const before = context.before.datasets.get(after.name);
    if (!before || before.complete !== after.complete) return [];
    const renamed = ({ name }: ColumnFacts): string =>
      context.renames.get({ dataset: after.name, column: name }) ?? name;
    const [oldSlots, newSlots] = [slotsOf(before), slotsOf(after)];
    const [wasBroken, isBroken] = [brokenFiles(context.before, before), brokenFiles(context.after, after)];
    return pairedWrites([...oldSlots.keys()], [...newSlots.keys()]).flatMap(([older, newer]) => {
      // Positions mean nothing in a statement that does not line up.
      if (wasBroken.has(older.place.file) || isBroken.has(newer.place.file)) return [];
      const [first, ...others] = shiftsBetween(oldSlots.get(older) ?? [], newSlots.get(newer) ?? [], renamed);
      return first ? [findingOf(context, after, first, others)] : [];
    });
  });
}

function brokenFiles({ errorsByDataset }: Revision, { name }: DatasetFacts): Set<string> {
  return new Set(errorsByDataset.get(name)?.map(({ file }) => file));
}

function slotsOf({ columns, writes }: DatasetFacts): Map<Write, Slot[]> {
  const slots = new Map<Write, Slot[]>();
  for (const [index, column] of columns.entries()) {
    for (const value of column.derivations) {
      const { write, label, copied, sources } = value;
      // Assumed columns stand in the order of the first statement that writes them.
      if (!write.positional || write.operation === "define" || (column.assumed && write !== writes[0])) continue;
      // The later branches of a UNION share the first one's label.
      const isLaterBranch = slots.get(write)?.at(-1)?.column === column;
      const name = isLaterBranch ? (copied && sources[0]?.column) || null : label;
      append(slots, write, { column, position: index + 1, value, name });
    }
  }
  return slots;
}

/** Each statement with its older self: the same text, else the same rows, else the same tables, else the same file. */
function pairedWrites(olds: readonly Write[], news: readonly Write[]): [Write, Write][] {
  const likenesses: ((write: Write) => string | number)[] = [
    ({ sql }) => sql,
    ({ rows }) => rows,
    ({ upstreams }) => JSON.stringify(upstreams),
    ({ place }) => place.file,
  ];
  const [oldsLeft, newsLeft] = [new Set(olds), new Set(news)];
  const pairs: [Write, Write][] = [];
  for (const likeness of likenesses) {
    const candidates = new Map<string | number, Write[]>();
    for (const older of [...oldsLeft].reverse()) append(candidates, likeness(older), older);
    for (const newer of newsLeft) {
      const older = candidates.get(likeness(newer))?.pop();
      if (!older) continue;
      pairs.push([older, newer]);
      oldsLeft.delete(older);
      newsLeft.delete(newer);
    }
  }
  return pairs;
}

/** At most one for each receiving column. A value is known by its name, or else by its computation. */
function shiftsBetween(
  olds: readonly Slot[],
  news: readonly Slot[],
  renamed: (column: ColumnFacts) => string,
): Shift[] {
  const byName = finderOf(olds, news, ({ name }) => name);
  const byValue = finderOf(olds, news, ({ value }) => (value.sources.length > 0 ? value.fingerprint : null));
  const shifts = new Map<ColumnFacts, Shift>();
  for (const to of news) {
    const from = byName(to) ?? byValue(to);
    if (!from || shifts.has(to.column)) continue;
    // A value that arrives in the column of its own name was put right.
    const isInPlace = to.column.assumed
      ? from.position === to.position
      : [renamed(from.column), to.name].includes(to.column.name);
    if (!isInPlace) shifts.set(to.column, { from, to });
  }
  return [...shifts.values()];
}

/** Finds the older slot with the same key, where that key goes to one column only in each revision. */
function finderOf(
  olds: readonly Slot[],
  news: readonly Slot[],
  keyOf: (slot: Slot) => Key,
): (slot: Slot) => Slot | undefined {
  const unambiguous = (slots: readonly Slot[]): Map<Key, Slot | undefined> => {
    const byKey = new Map<Key, Slot | undefined>([[null, undefined]]);
    for (const slot of slots) {
      const key = keyOf(slot);
      byKey.set(key, !byKey.has(key) || byKey.get(key)?.column === slot.column ? slot : undefined);
    }
    return byKey;
  };
  const [older, newer] = [unambiguous(olds), unambiguous(news)];
  return (slot) => newer.get(keyOf(slot)) && older.get(keyOf(slot));
}

function findingOf(context: RuleContext, dataset: DatasetFacts, first: Shift, others: readonly Shift[]): RawFinding {
  const named = [first, ...others].slice(0, MOST_NAMED).map(describe);
  const rest = others.length >= MOST_NAMED ? `, and ${others.length + 1 - MOST_NAMED} more` : "";
  return {
    ...coded("column-shift"),
    message: `this INSERT fills ${dataset.name} by position, and its values now go to other columns: ${named.join(", ")}${rest}; check their order`,
    ...located(derivationPlace(first.to.value), causeOf(context, dataset, first.to)),
    dataset: dataset.name,
    subject: { datasets: [dataset.name], column: first.to.column.name },
  };
}

function describe({ from, to }: Shift): string {
  const value = to.name ?? "a value";
  if (to.column.assumed) return `${value} to column ${to.position} (was ${from.position})`;
  return `${value} to ${to.column.name} (was ${from.column.name})`;
}

/** An untouched statement shifts with the target's columns, or with those of a table that it reads through `*`. */
function causeOf({ after, edited }: RuleContext, dataset: DatasetFacts, { column, value }: Slot): Place | undefined {
  if (edited.has(value.file)) return undefined;
  const sources = value.sources.flatMap((source) => after.column(source) ?? []);
  return [...[column, ...sources].map(columnPlace), datasetPlace(dataset)].find(
    (place) => place && edited.has(place.file),
  );
}
