import { changesWithin } from "../delta/changes/datasets.js";
import { pairOf } from "../delta/changes/pair.js";
import { ColumnMap } from "../delta/column-map.js";
import { keepsMostColumns, renamedTables } from "../delta/findings/renamed-tables.js";
import { uniqueMatches, type MatchKey } from "../delta/matching.js";
import type { Change, ChangeKind } from "../delta/model.js";
import { revisionOf, type Revisions } from "../delta/revision.js";
import type { Subject } from "../delta/trace.js";
import type { Analysis, DatasetFacts } from "../lineage/analysis.js";
import type { Review } from "../report/review.js";
import { baseName } from "../sources/file.js";

/** A dataset that a delta has as removed under one name and added under another. */
export interface Rename {
  readonly before: string;
  readonly after: string;
  /** What else happened to it in that commit, under its new name. */
  readonly changes: readonly Change[];
}

export function renamesIn({ delta, before, after }: Review): Rename[] {
  const those = (wanted: ChangeKind, { datasets }: Analysis): DatasetFacts[] =>
    delta.changes.flatMap(({ kind, dataset }) => (kind === wanted ? (datasets.get(dataset) ?? []) : []));
  const [removed, added] = [those("dataset-removed", before), those("dataset-added", after)];
  if (removed.length === 0 || added.length === 0) return [];
  const revisions = { before: revisionOf(before), after: revisionOf(after), edited: new Set(delta.files.changed) };
  const likenesses = [byWrites, byFileName, byFiles];
  const stated = uniqueMatches(removed, added, [byAlter(revisions), byDefinition(revisions)]);
  const taken = new Set([...stated].flat());
  const isLeft = (dataset: DatasetFacts): boolean => !taken.has(dataset);
  const alike = [...uniqueMatches(removed.filter(isLeft), added.filter(isLeft), likenesses)].filter(
    ([dataset, former]) => former.columns.length + dataset.columns.length === 0 || keepsMostColumns(former, dataset),
  );
  return [...stated, ...alike].map(([dataset, former]) => ({
    before: former.name,
    after: dataset.name,
    changes: changesWithin(pairOf(revisions, former, dataset, new ColumnMap())),
  }));
}

/** What a table or column was called before the changes. */
export function formerName(subject: Subject, renames: readonly Rename[], changes: readonly Change[]): Subject {
  const rename = renames.find(({ after }) => after === subject.dataset);
  const dataset = rename?.before ?? subject.dataset;
  if (subject.column === undefined) return { dataset };
  const renamed = (rename?.changes ?? changes).find(
    (change) =>
      change.kind === "column-renamed" && change.dataset === subject.dataset && change.column === subject.column,
  );
  return { dataset, column: renamed ? String(renamed.before) : subject.column };
}

function byAlter({ after: { retired } }: Revisions): MatchKey<DatasetFacts> {
  return ({ name }, side) => (side === "after" ? name : (retired.get(name)?.renamedTo ?? null));
}

function byDefinition(revisions: Revisions): MatchKey<DatasetFacts> {
  const renamed = renamedTables(revisions);
  return ({ name }, side) => (side === "after" ? name : (renamed.get(name)?.name ?? null));
}

/** The same values from the same rows. */
function byWrites({ writes, upstreams, columns }: DatasetFacts): string | null {
  const values = columns.flatMap(({ derivations }) => derivations.map(({ fingerprint }) => fingerprint));
  return upstreams.length === 0 ? null : JSON.stringify([upstreams, writes.map(({ rows }) => rows), values]);
}

/** A name that is made from a file's path changes when the file moves to another folder. */
function byFileName({ naming, files: [file = ""] }: DatasetFacts): string | null {
  return naming === "file" || naming === "templated" ? baseName(file) : null;
}

function byFiles({ files }: DatasetFacts): string {
  return JSON.stringify(files);
}
