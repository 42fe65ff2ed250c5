import type { ClauseFacts, DatasetFacts, Write } from "../../lineage/analysis.js";
import type { Place } from "../../sql/tree/span.js";
import { ColumnMap } from "../column-map.js";
import type { Change } from "../model.js";
import { compareText } from "../../lineage/order.js";
import { datasetPlace, mayRemain, ownDataset, type Revisions } from "../revision.js";
import { columnChanges } from "./columns.js";
import {
  differ,
  distinct,
  onlyFollowsRenames,
  type Pair,
  pairOf,
  placed,
  type Renames,
  sameItems,
  without,
} from "./pair.js";

export interface Changes {
  /** In order of dataset. */
  readonly list: Change[];
  readonly renames: Renames;
}

export function changesBetween(revisions: Revisions): Changes {
  const renames: Renames = new ColumnMap();
  // Upstreams come first, so that a renamed column is known by the time its readers are compared.
  const names = distinct([...revisions.after.components.keys(), ...revisions.before.datasets.keys()]);
  const list = names.flatMap((name) => changesOf(revisions, name, renames));
  return { list: list.sort((a, b) => compareText(a.dataset, b.dataset)), renames };
}

function changesOf(revisions: Revisions, dataset: string, renames: Renames): Change[] {
  const before = madeDataset(ownDataset(revisions.before, dataset));
  const after = madeDataset(ownDataset(revisions.after, dataset));
  if (before && after) return changesWithin(pairOf(revisions, before, after, renames));
  if (after) return [{ kind: "dataset-added", dataset, ...placed("after", datasetPlace(after)) }];
  if (!before || mayRemain(revisions, before)) return [];
  return [{ kind: "dataset-removed", dataset, ...placed("before", datasetPlace(before)) }];
}

/** Between two states of one dataset, whatever its name in each. */
export function changesWithin(pair: Pair): Change[] {
  return [...upstreamChanges(pair), ...columnChanges(pair), ...rowChanges(pair)];
}

/** Nothing is known of a dataset that only unreadable statements name, not even that it exists. */
function madeDataset(dataset: DatasetFacts | undefined): DatasetFacts | undefined {
  return dataset?.uncertain && !dataset.definition && dataset.writes.length === 0 ? undefined : dataset;
}

function upstreamChanges({ name: dataset, before, after, showsLosses, showsGains }: Pair): Change[] {
  const removed = showsLosses ? without(before.upstreams, after.upstreams) : [];
  const added = showsGains ? without(after.upstreams, before.upstreams) : [];
  if (removed.length + added.length === 0) return [];
  const [oldPlaces, newPlaces] = [upstreamPlaces(before), upstreamPlaces(after)];
  return [
    ...removed.map((name): Change => ({
      kind: "upstream-removed",
      dataset,
      before: name,
      ...placed("before", oldPlaces.get(name)),
    })),
    ...added.map((name): Change => ({
      kind: "upstream-added",
      dataset,
      after: name,
      ...placed("after", newPlaces.get(name)),
    })),
  ];
}

/** The first statement that reads each upstream. */
function upstreamPlaces({ writes }: DatasetFacts): Map<string, Place> {
  return new Map(writes.toReversed().flatMap(({ upstreams, place }) => upstreams.map((name) => [name, place])));
}

function rowChanges(pair: Pair): Change[] {
  const { name: dataset, before, after } = pair;
  const [oldRows, newRows] = [before.writes.map(({ rows }) => rows), after.writes.map(({ rows }) => rows)];
  if (!differ(pair, oldRows, newRows)) return [];

  const [oldClauses, newClauses] = [clausesOf(before.writes), clausesOf(after.writes)];
  const [oldConditions, newConditions] = [conditionsAmong(oldClauses), conditionsAmong(newClauses)];
  const otherTables = !sameItems(before.upstreams, after.upstreams);
  // Other tables under the same conditions are told by the upstream changes.
  if ((otherTables || pair.knowledgeDiffers) && pair.sameSecrets && sameItems(oldConditions, newConditions)) return [];
  if (onlyFollowsRenames(pair, before.uses, oldConditions, newConditions)) return [];

  const known = new Set(oldRows);
  const writes = after.writes.filter(({ rows }) => !known.has(rows));
  const changed = changedClause(oldClauses, clausesOf(writes)) ?? writes[0];
  const place = placed("after", changed?.place ?? datasetPlace(after));
  return [{ kind: "rows-changed", dataset, before: oldConditions, after: newConditions, ...place }];
}

function clausesOf(writes: readonly Write[]): ClauseFacts[] {
  return writes.flatMap(({ clauses }) => clauses());
}

function conditionsAmong(clauses: readonly ClauseFacts[]): string[] {
  return distinct(clauses.filter(({ role }) => role === "condition").map(({ text }) => text));
}

/** The first new condition, or the new part of it. A condition's parts are listed before it. */
function changedClause(before: readonly ClauseFacts[], after: readonly ClauseFacts[]): ClauseFacts | undefined {
  const known = new Set(before.map(({ text }) => text));
  const added = after.filter(({ text }) => !known.has(text));
  const condition = added.find(({ role }) => role === "condition");
  return condition && added.find(({ text }) => condition.text.includes(text));
}
