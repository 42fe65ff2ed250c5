import { sortedUnion } from "../../collections/sets.js";
import { NONE } from "../../sql/lists.js";
import type { ColumnFacts, DatasetFacts } from "../analysis.js";
import type { Resolution } from "../catalog/resolve-runs.js";
import type { ColumnRef } from "../model.js";
import { compareColumns, compareText } from "../order.js";
import { fieldsAmong } from "../query/model/relation.js";
import { isPlaceholder } from "../routines/values/placeholders.js";
import { isClosed } from "../schema/stored-relation.js";
import { columnsOf } from "./columns.js";
import type { Draft } from "./draft.js";
import { addReadColumns } from "./read-columns.js";
import { mergedRefs, sortedRefs, writeOf, type Renames, type WriteFacts } from "./writes.js";
import type { CopiedWildcard } from "./assembled.js";

type Outline = Omit<DatasetFacts, "columns">;

export interface AssemblyOptions {
  /** Puts a dataset's columns together whenever they are asked for, which suits a caller that goes through them once. */
  readonly discardsColumns?: boolean;
}

/** In order of name. */
export function assembleAll(
  drafts: ReadonlyMap<string, Draft>,
  resolution: Resolution,
  { discardsColumns }: AssemblyOptions,
): DatasetFacts[] {
  const ordered = [...drafts.values()].sort(compareDrafts);
  const final = renamesIn(ordered, resolution);
  // A function that writes its parameter to a table has no source for it where it is defined.
  const hasRoutines = resolution.runs[0]?.library.isEmpty === false;
  const renames: Renames = hasRoutines ? (refs) => final(refs.filter((ref) => !isPlaceholder(ref))) : final;
  const onDemand = columnsOnDemand(drafts, renames);
  const assembled = ordered.map((draft) => {
    const { facts, wildcards } = assemble(draft, renames);
    const whole =
      discardsColumns && hasSettledColumns(draft)
        ? onDemand(facts)
        : Object.assign(facts, { columns: columnsOf(draft, facts.writes, renames) });
    // Values that reach no known column have been added to these by now.
    facts.mentions = mergedRefs(facts.writes.map(({ mentions }) => mentions));
    return { facts: whole, wildcards };
  });
  addReadColumns(assembled);
  return assembled.map(({ facts }) => facts);
}

/** Readers add columns to a dataset that is not complete, and assumed columns add to its writes' mentions. */
function hasSettledColumns({ shape, outputs }: Draft): boolean {
  return isClosed(shape) && outputs.every(({ output }) => !output.columns.some(({ assumed }) => assumed));
}

/** All datasets get the same getter, so that V8 keeps them compact. It remembers the columns that it gave last. */
function columnsOnDemand(drafts: ReadonlyMap<string, Draft>, renames: Renames): (facts: Outline) => DatasetFacts {
  let last: { draft: Draft | undefined; columns: ColumnFacts[] } = { draft: undefined, columns: [] };
  function get(this: Outline): ColumnFacts[] {
    const draft = drafts.get(this.name);
    if (draft && draft !== last.draft) last = { draft, columns: columnsOf(draft, this.writes, renames) };
    return last.columns;
  }
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- the compiler cannot see what this defines
  return (facts) => Object.defineProperty(facts, "columns", { get, enumerable: true }) as DatasetFacts;
}

function compareDrafts(left: Draft, right: Draft): number {
  return compareText(left.dataset.name, right.dataset.name);
}

/** A statement that ran before an `ALTER` read the column under its former name. */
function renamesIn(drafts: readonly Draft[], { tables }: Resolution): Renames {
  if (drafts.every(({ shape }) => shape.retiredColumns.size === 0)) return sortedRefs;
  const finalRefs = new Map<ColumnRef, readonly ColumnRef[]>();
  for (const { dataset, shape } of drafts) {
    const refsOf = (column: string): readonly ColumnRef[] => tables.intern(dataset).value(column, null, null).sources;
    for (const [former, { renamedTo }] of shape.retiredColumns)
      for (const ref of refsOf(former)) finalRefs.set(ref, renamedTo === null ? [] : refsOf(renamedTo));
  }
  return (refs) =>
    sortedUnion(
      refs.map((ref) => finalRefs.get(ref) ?? [ref]),
      compareColumns,
    );
}

function assemble(draft: Draft, renames: Renames): { facts: Outline; wildcards: readonly CopiedWildcard[] } {
  const { dataset, run, shape, files } = draft;
  const { dialect, database } = run.settings;
  const facts: Outline = {
    name: dataset.name,
    platform: dataset.platform,
    kind: draft.kind,
    files: files.length < 2 ? files : sortedUnion([files], compareText),
    upstreams: [],
    complete: isClosed(shape),
    isFromCatalog: shape.fromCatalog && fieldsAmong(shape.entries).length > 0,
    uses: [],
    mentions: [],
    comment: shape.comment,
    path: dataset.path,
    naming: draft.naming,
    database,
    dialect: dialect.name,
    definition: draft.definition,
    writes: NONE,
    starOf: NONE,
    uncertain: draft.uncertain,
    retiredColumns: shape.retiredColumns,
    location: shape.location,
    properties: shape.properties,
  };
  return { facts, wildcards: draft.outputs.length === 0 ? NONE : addWrites(facts, draft, renames) };
}

function addWrites(facts: Outline, draft: Draft, renames: Renames): CopiedWildcard[] {
  const wildcards: CopiedWildcard[] = [];
  const all: WriteFacts[] = [];
  for (const { output, run } of draft.outputs) {
    const part = writeOf(output, renames, run.settings);
    all.push(part);
    facts.uncertain ||= part.uncertain;
    for (const wildcard of output.wildcards) if (!wildcard.drifted) wildcards.push({ wildcard, write: part.write });
  }

  facts.writes = all.map(({ write }) => write);
  const upstreams = facts.writes.map(({ upstreams }) => upstreams);
  facts.upstreams = upstreams.length === 1 ? (upstreams[0]?.slice() ?? []) : sortedUnion(upstreams, compareText);
  facts.uses = mergedRefs(facts.writes.map(({ uses }) => uses));
  if (wildcards.length > 0)
    facts.starOf = sortedUnion(
      wildcards.map(({ wildcard }) => wildcard.tables.map((table) => table.dataset.name)),
      compareText,
    );
  return wildcards;
}
