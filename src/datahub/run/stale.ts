import { queryStem } from "../../lineage/names.js";
import type { DataHubOptions } from "../../project/config/datahub-options.js";
import type { Entity } from "../aspects/entity.js";
import type { Checkpoint, DatasetRecord } from "../checkpoint/checkpoint.js";
import { entityTypeOf } from "../naming/urns.js";

const DEFAULT_FAIL_SAFE_THRESHOLD = 75;

export interface StaleEntities {
  readonly entities: readonly Entity[];
  /** For the next checkpoint. */
  readonly datasets: ReadonlyMap<string, DatasetRecord>;
  /** Why nothing is removed, if the fail-safe says so. */
  readonly failSafe: string | null;
  readonly uncounted: readonly string[];
}

function removesStale({ stateful_ingestion }: DataHubOptions): boolean {
  return stateful_ingestion?.enabled !== false && stateful_ingestion?.remove_stale_metadata !== false;
}

/** Why nothing may be removed, if too much is gone. As with the connectors, containers count and queries do not. */
export function failSafeOf(
  earlier: Iterable<string>,
  current: ReadonlySet<string>,
  options: DataHubOptions,
): string | null {
  const threshold = options.stateful_ingestion?.fail_safe_threshold ?? DEFAULT_FAIL_SAFE_THRESHOLD;
  const counted = [...earlier].filter((urn) => entityTypeOf(urn) !== "query");
  const gone = counted.filter((urn) => !current.has(urn)).length;
  if (!removesStale(options) || gone * 100 <= threshold * counted.length) return null;
  return (
    `Nothing was removed: ${gone} of the ${counted.length} published datasets and containers are gone, which is over ${threshold}%. ` +
    "If that is intended, set datahub.stateful_ingestion.fail_safe_threshold to 100 for one run."
  );
}

/** What to do with the entities that were published, or may have been, and that no dataset has any more. */
export function staleEntities(
  checkpoint: Checkpoint,
  datasets: ReadonlyMap<string, DatasetRecord>,
  options: DataHubOptions,
): StaleEntities {
  const earlier = urnsIn(checkpoint.datasets);
  const counted = new Set(earlier);
  for (const urn of checkpoint.uncounted) counted.delete(urn);
  const failSafe = failSafeOf(
    counted,
    new Set([...urnsIn(datasets), ...supersededUrns(checkpoint.datasets, datasets)]),
    options,
  );
  const kept = failSafe === null ? datasets : withEarlierUrns(datasets, checkpoint.datasets);
  const current = urnsIn(kept);
  const entities = removalsFor([...new Set([...earlier, ...checkpoint.pending])], current, options);
  const uncounted = failSafe === null ? [] : [...current].filter((urn) => !counted.has(urn)).sort();
  return { entities, datasets: kept, failSafe, uncounted };
}

export function removalsFor(
  earlier: readonly string[],
  current: ReadonlySet<string>,
  options: DataHubOptions,
): Entity[] {
  return earlier
    .filter((urn) => !current.has(urn))
    .map((urn) => ({ urn, treatment: removesStale(options) || entityTypeOf(urn) === "query" ? "delete" : "withdraw" }));
}

/** A query that was named after its file is no loss once that file builds a table, as a dbt model does. */
function supersededUrns(
  earlier: ReadonlyMap<string, DatasetRecord>,
  datasets: ReadonlyMap<string, DatasetRecord>,
): string[] {
  const inUse = new Set([...datasets.values()].flatMap(({ files }) => files));
  const isSuperseded = (name: string, file: string): boolean => name === queryStem(file) && inUse.has(file);
  return [...earlier].flatMap(([name, { files, urns }]) =>
    files.some((file) => isSuperseded(name, file)) ? urns : [],
  );
}

function urnsIn(datasets: ReadonlyMap<string, DatasetRecord>): Set<string> {
  return new Set([...datasets.values()].flatMap(({ urns }) => urns));
}

function withEarlierUrns(
  datasets: ReadonlyMap<string, DatasetRecord>,
  earlier: ReadonlyMap<string, DatasetRecord>,
): Map<string, DatasetRecord> {
  const kept = new Map(datasets);
  for (const [name, record] of earlier) {
    const next = datasets.get(name) ?? record;
    kept.set(name, { ...next, urns: [...new Set([...next.urns, ...record.urns])] });
  }
  return kept;
}
