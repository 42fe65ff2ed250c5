import { addAll } from "../collections/sets.js";
import { UNKNOWN_COLUMNS } from "../delta/changes/columns.js";
import { ColumnMap } from "../delta/column-map.js";
import { reachableColumns, reachableDatasets } from "../delta/graph.js";
import type { Subject } from "../delta/trace.js";
import type { DatasetFacts } from "../lineage/analysis.js";
import type { ColumnRef } from "../lineage/model.js";

/** What feeds a dataset. It holds nothing else of its analysis, so one can be kept for each of a commit's datasets. */
export interface Inflow extends Pick<DatasetFacts, "upstreams" | "uses" | "starOf"> {
  /** By column. */
  readonly sources: ReadonlyMap<string, readonly ColumnRef[]>;
}

export type InflowLookup = (dataset: string) => Inflow | undefined;

export function inflowOf({ upstreams, uses, starOf, columns }: DatasetFacts): Inflow {
  const stated = columns.filter(({ evidence }) => evidence !== "read");
  return { upstreams, uses, starOf, sources: new Map(stated.map(({ name, sources }) => [name, sources])) };
}

/** The tables and columns of one revision whose changes are asked for. */
export class Interest {
  /** With all their columns. */
  readonly #tables = new Set<string>();
  /** Those whose rows matter to some column. */
  readonly #rows = new Set<string>();
  readonly #columns = new ColumnMap<true>();

  constructor(subjects: readonly Subject[], inflows: InflowLookup, reach: "own" | "upstream") {
    const next: InflowLookup = reach === "upstream" ? inflows : () => undefined;
    const upstreamOf = (start: string): Set<string> =>
      reachableDatasets([start], (name) => next(name)?.upstreams ?? []);
    for (const { dataset, column } of subjects) {
      if (column === undefined) {
        addAll(this.#tables, upstreamOf(dataset));
        continue;
      }
      // The rows of its table say nothing of a column that is not there yet.
      const inflow = inflows(dataset);
      const rows = inflow && (inflow.sources.has(column) || inflow.starOf.length > 0) ? [...upstreamOf(dataset)] : [];
      addAll(this.#rows, rows);
      const starts = [{ dataset, column }, ...rows.flatMap((name) => next(name)?.uses ?? [])];
      for (const ref of reachableColumns(starts, (each) => sourcesOf(each, next))) this.#columns.set(ref, true);
    }
  }

  /** Without a column: the dataset as a whole, or its rows. */
  has({ dataset, column }: Subject): boolean {
    if (this.#tables.has(dataset)) return true;
    if (column === undefined || column === UNKNOWN_COLUMNS) return this.#rows.has(dataset);
    return this.#columns.has({ dataset, column });
  }
}

/** A column that is not listed may come through any `*`. */
function sourcesOf({ dataset, column }: ColumnRef, inflows: InflowLookup): readonly ColumnRef[] {
  const inflow = inflows(dataset);
  return inflow?.sources.get(column) ?? inflow?.starOf.map((name) => ({ dataset: name, column })) ?? [];
}
