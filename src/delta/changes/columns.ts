import type { ColumnFacts, DatasetFacts } from "../../lineage/analysis.js";
import type { Change } from "../model.js";
import { columnPlace, datasetPlace } from "../revision.js";
import { differ, type Pair, placed } from "./pair.js";
import { renamedColumns } from "./renames.js";
import { expressionOf, valueChange } from "./values.js";

/** Stands for the columns that a dataset copies from tables of unknown schema. */
export const UNKNOWN_COLUMNS = "*";

/** Also adds the dataset's renamed columns to `pair.renames`. */
export function columnChanges(pair: Pair): Change[] {
  const [oldColumns, newColumns] = [comparableColumns(pair, pair.before), comparableColumns(pair, pair.after)];
  const removed = [...oldColumns.values()].filter((column) => !newColumns.has(column.name) && isRemoved(pair, column));
  const added = new Set(
    [...newColumns.values()].filter((column) => !oldColumns.has(column.name) && isAdded(pair, column)),
  );

  const formerly = renamedColumns(pair, removed, [...added]);
  for (const [column, former] of formerly) pair.renames.set({ dataset: pair.name, column: former.name }, column.name);
  const renamed = new Set(formerly.values());

  return [
    ...removed.filter((column) => !renamed.has(column)).map((column) => removal(pair, column)),
    ...[...newColumns.values()].flatMap((column) => {
      const former = oldColumns.get(column.name) ?? formerly.get(column);
      if (former) return changesToColumn(pair, former, column);
      return added.has(column) ? [addition(pair, column)] : [];
    }),
    ...starChanges(pair),
  ];
}

function comparableColumns({ before, after }: Pair, { columns }: DatasetFacts): Map<string, ColumnFacts> {
  // Assumed names say nothing of the names in a schema.
  const isComparable = ({ evidence, assumed }: ColumnFacts): boolean =>
    evidence !== "read" && !(assumed && (before.complete || after.complete));
  return new Map(columns.filter(isComparable).map((column) => [column.name, column]));
}

function isRemoved({ before, after, showsLosses }: Pair, column: ColumnFacts): boolean {
  return (showsLosses || after.complete) && isAbsent(column, before, after);
}

function isAdded({ before, after, showsGains }: Pair, column: ColumnFacts): boolean {
  const isNewlyDeclared = !before.definition && after.definition?.by === "columns";
  return (showsGains || before.complete) && (isNewlyDeclared || isAbsent(column, after, before));
}

/** Whether the other revision of a dataset, which does not list this column of its owner, really is without it. */
function isAbsent(column: ColumnFacts, owner: DatasetFacts, other: DatasetFacts): boolean {
  // A schema from a catalogue is not the repository's doing.
  if (column.evidence === "catalog" || other.columns[0]?.evidence === "catalog") return false;
  if (other.complete) return true;
  const isCopied = column.sources.some(
    (source) => source.column === column.name && other.starOf.includes(source.dataset),
  );
  return !owner.complete && !isCopied;
}

export function removal({ name: dataset }: Pick<Pair, "name">, column: ColumnFacts): Change {
  const before = descriptionOf(column);
  return {
    kind: "column-removed",
    dataset,
    column: column.name,
    ...(before && { before }),
    ...placed("before", columnPlace(column)),
  };
}

export function addition({ name: dataset }: Pick<Pair, "name">, column: ColumnFacts): Change {
  const after = descriptionOf(column);
  return {
    kind: "column-added",
    dataset,
    column: column.name,
    ...(after && { after }),
    ...placed("after", columnPlace(column)),
  };
}

function descriptionOf(column: ColumnFacts): string | null {
  return expressionOf(column) || column.type;
}

function changesToColumn(pair: Pair, before: ColumnFacts, after: ColumnFacts): Change[] {
  const subject = { dataset: pair.name, column: after.name };
  const place = placed("after", columnPlace(after));
  const changes: Change[] = [];
  if (before.name !== after.name) {
    changes.push({ kind: "column-renamed", ...subject, before: before.name, after: after.name, ...place });
  }
  const isFromCatalog = before.evidence === "catalog" || after.evidence === "catalog";
  const isDeclaredAlike = pair.before.complete === pair.after.complete;
  if (before.type !== null && after.type !== null && before.type !== after.type && !isFromCatalog && isDeclaredAlike) {
    changes.push({ kind: "column-retyped", ...subject, before: before.type, after: after.type, ...place });
  }
  const change = valueChange(pair, before, after);
  return change ? [...changes, change] : changes;
}

function starChanges(pair: Pair): Change[] {
  const { name: dataset, before, after } = pair;
  if (pair.sameSql || pair.upstreamKnowledgeDiffers || !differ(pair, before.starOf, after.starOf)) return [];
  const starsOf = ({ starOf }: DatasetFacts): string[] => starOf.map((name) => `${name}.${UNKNOWN_COLUMNS}`);
  const subject = { dataset, column: UNKNOWN_COLUMNS };
  const place = placed("after", datasetPlace(after));
  if (after.starOf.length === 0) return [{ kind: "column-removed", ...subject, before: starsOf(before), ...place }];
  if (before.starOf.length === 0) return [{ kind: "column-added", ...subject, after: starsOf(after), ...place }];
  return [{ kind: "column-rewired", ...subject, before: starsOf(before), after: starsOf(after), ...place }];
}
