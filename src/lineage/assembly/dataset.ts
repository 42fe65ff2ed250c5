import { sortedUnion } from "../../collections/sets.js";
import { NONE } from "../../sql/lists.js";
import type { DatasetFacts } from "../analysis.js";
import type { Resolution } from "../catalog/resolve-runs.js";
import type { ColumnRef } from "../model.js";
import { compareColumns, compareText } from "../order.js";
import { isPlaceholder } from "../routines/values/placeholders.js";
import { isClosed } from "../schema/stored-relation.js";
import { typeRulesOf } from "../types/index.js";
import type { TypeRules } from "../types/rules.js";
import { ColumnList, declaredColumns, finishColumn } from "./columns.js";
import type { Draft } from "./draft.js";
import { addReadColumns } from "./read-columns.js";
import { derivationsOf, mergedRefs, sortedRefs, writeOf, type Renames, type WriteFacts } from "./writes.js";
import type { CopiedWildcard, Assembled } from "./assembled.js";

/** In order of name. */
export function assembleAll(drafts: ReadonlyMap<string, Draft>, resolution: Resolution): DatasetFacts[] {
  const ordered = [...drafts.values()].sort(compareDrafts);
  const final = renamesIn(ordered, resolution);
  // A function that writes its parameter to a table has no source for it where it is defined.
  const hasRoutines = resolution.runs[0]?.library.isEmpty === false;
  const renames: Renames = hasRoutines ? (refs) => final(refs.filter((ref) => !isPlaceholder(ref))) : final;
  const assembled = ordered.map((draft) => assemble(draft, renames));
  addReadColumns(assembled);
  return assembled.map(({ facts }) => facts);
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

function assemble(draft: Draft, renames: Renames): Assembled {
  const { dataset, run, shape, files } = draft;
  const { dialect, database } = run.settings;
  const types = typeRulesOf(dialect.name);
  const facts: DatasetFacts = {
    name: dataset.name,
    platform: dataset.platform,
    kind: draft.kind,
    files: files.length < 2 ? files : sortedUnion([files], compareText),
    upstreams: [],
    columns: declaredColumns(shape, types),
    complete: isClosed(shape),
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
  return { facts, wildcards: draft.outputs.length === 0 ? NONE : addWrites(facts, draft, renames, types) };
}

function addWrites(facts: DatasetFacts, draft: Draft, renames: Renames, types: TypeRules): CopiedWildcard[] {
  const columns = new ColumnList(facts.columns, draft.shape);
  const wildcards: CopiedWildcard[] = [];
  const all: WriteFacts[] = [];
  for (const { output, run } of draft.outputs) {
    const part = writeOf(output, renames, run.settings);
    all.push(part);
    facts.uncertain ||= part.uncertain;
    for (const written of output.columns) columns.add(written, derivationsOf(written, part.write, renames));
    for (const wildcard of output.wildcards) if (!wildcard.drifted) wildcards.push({ wildcard, write: part.write });
  }
  for (const column of facts.columns) finishColumn(column, draft, types);

  facts.writes = all.map(({ write }) => write);
  facts.upstreams = sortedUnion(
    facts.writes.map(({ upstreams }) => upstreams),
    compareText,
  );
  facts.uses = mergedRefs(facts.writes.map(({ uses }) => uses));
  facts.mentions = mergedRefs(facts.writes.map(({ mentions }) => mentions));
  if (wildcards.length > 0)
    facts.starOf = sortedUnion(
      wildcards.map(({ wildcard }) => wildcard.tables.map((table) => table.dataset.name)),
      compareText,
    );
  return wildcards;
}
