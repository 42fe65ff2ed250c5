import { addAll, addNew, sorted, sortedUnion } from "../../collections/sets.js";
import type { ClauseFacts, DerivationFacts, Write } from "../analysis.js";
import { mixText } from "../fingerprint.js";
import type { ColumnRef } from "../model.js";
import { compareColumns, compareText } from "../order.js";
import { upstreamUsages, writtenUsages, type Usage } from "../query/model/usage.js";
import { leavesOf, NO_INPUTS, textOf, type Value } from "../query/model/value.js";
import type { FileSettings } from "../../sources/settings.js";
import type { Output, WrittenColumn } from "../statements/output.js";

/** Sorts references, under their columns' final names, and without those that a later `ALTER` drops. */
export type Renames = (refs: readonly ColumnRef[]) => ColumnRef[];

export interface WriteFacts {
  readonly write: Write;
  readonly uncertain: boolean;
}

export function sortedRefs(refs: readonly ColumnRef[]): ColumnRef[] {
  return sorted(refs, compareColumns);
}

/** Of lists that are sorted. */
export function mergedRefs(lists: readonly ColumnRef[][]): ColumnRef[] {
  return lists.length < 2 ? (lists.at(0) ?? []) : sortedUnion(lists, compareColumns);
}

export function writeOf(output: Output, renames: Renames, { dialect, database }: FileSettings): WriteFacts {
  const { operation, span, usage, rows, positional } = output;
  const usages = upstreamUsages(usage);
  const read = new Set<string>();
  const stated = new Set<string>();
  let uncertain = false;
  for (const each of usages) {
    uncertain ||= each.uncertain;
    for (const { table, guessed } of each.reads) {
      read.add(table.dataset.name);
      if (!guessed) stated.add(table.dataset.name);
    }
  }
  // Such an engine keeps a view from losing even the columns that only an unread CTE names.
  const naming = dialect.meaning.has("unused-definitions-bind") ? [...usages, ...writtenUsages(usage)] : usages;
  const { uses, mentions } = rolesOf(output, usages, naming);
  const upstreams = sorted([...read], compareText);
  const write: Write = {
    operation,
    place: usage.script.locate(span.start),
    end: usage.script.locate(Math.max(span.start, span.end - 1)),
    sql: usage.script.secrets.shown(span),
    secrets: usage.script.secrets.within(span).reduce(mixText, 0),
    upstreams,
    guessedUpstreams: stated.size === 0 ? upstreams : upstreams.filter((name) => !stated.has(name)),
    database,
    uses: renames(uses),
    mentions: renames(mentions),
    rows: rows.rows,
    clauses: clausesOf(usages, renames),
    positional,
  };
  return { write, uncertain };
}

/** Holds on to the scripts and the spans, and to nothing else of the usages. */
function clausesOf(usages: readonly Usage[], renames: Renames): Write["clauses"] {
  const parts = usages.map(({ script, clauses }) => ({ script, clauses }));
  return () =>
    parts.flatMap(({ script, clauses }) =>
      clauses.map((clause): ClauseFacts => ({
        role: clause.role,
        effect: clause.effect,
        text: `${clause.words} ${script.secrets.shown(clause)}`.trim(),
        place: script.locate(clause.start),
        uses: renames(clause.uses),
      })),
    );
}

/** Sorts the columns that a statement names into those that shape its rows and those that do nothing. */
function rolesOf(
  output: Output,
  flowing: readonly Usage[],
  naming: readonly Usage[],
): { uses: ColumnRef[]; mentions: ColumnRef[] } {
  const placed = new Set<ColumnRef>();
  for (const { clauses } of flowing)
    for (const { role, uses } of clauses) if (role !== "comparison") addAll(placed, uses);
  const uses = [...placed];
  for (const { value } of output.columns) addAll(placed, value.sources);
  for (const { clauses } of flowing)
    for (const clause of clauses)
      if (clause.role === "comparison") for (const ref of clause.uses) if (addNew(placed, ref)) uses.push(ref);
  const effective = placed.size;
  for (const usage of naming) for (const refs of usage.mentions) addAll(placed, refs);
  return { uses, mentions: [...placed].slice(effective) };
}

/** One for each branch of a union. A value of which nothing is known has none. */
export function derivationsOf(column: WrittenColumn, write: Write, renames: Renames): DerivationFacts[] {
  const { value } = column;
  if (!value.branches) return isKnown(value) ? [derivationOf(value, column, write, renames)] : [];
  return leavesOf(value)
    .filter(isKnown)
    .map((leaf) => derivationOf(leaf, column, write, renames));
}

function isKnown({ origin, sources }: Value): boolean {
  return origin !== null || sources.length > 0;
}

function derivationOf(value: Value, { name, label }: WrittenColumn, write: Write, renames: Renames): DerivationFacts {
  const { origin, sources, fingerprint, copied, type } = value;
  const { file, line, column } = origin ? origin.script.locate(origin.start) : write.place;
  return {
    expression: origin ? textOf(origin) : name,
    sources: renames(sources),
    file,
    line,
    column,
    fingerprint,
    copied,
    label,
    valueType: type,
    inputs: origin?.inputs ?? NO_INPUTS,
    write,
  };
}
