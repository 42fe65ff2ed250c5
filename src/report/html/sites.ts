import { append } from "../../collections/keyed.js";
import type { Analysis, DatasetFacts, TableReference } from "../../lineage/analysis.js";
import { usingClauses, wordingOf } from "../../lineage/derivations.js";
import type { ColumnRef } from "../../lineage/model.js";
import type { ColumnData, NodeId, Site, TableData } from "./data.js";
import type { Drawing } from "./drawing.js";
import { type RevisionName, shownSql } from "./excerpts.js";

/** Finds the SQL behind the edges of one revision. */
export class Sites {
  readonly #reads = new Map<string | null, TableReference[]>();

  constructor(
    private readonly drawing: Drawing,
    { references }: Analysis,
    private readonly revision: RevisionName,
  ) {
    for (const reference of references) if (reference.role === "read") append(this.#reads, reference.from, reference);
  }

  addAll(dataset: DatasetFacts): void {
    const table = this.drawing.table(dataset.name);
    table.statements = this.statementsOf(dataset);
    if (dataset.starOf.length > 0) table.copies = this.#tableIds(dataset.starOf);
    for (const [node, sites] of this.into(dataset)) if (sites.length > 0) node.sites = sites;
  }

  /** For the table and for each of its columns, the SQL of the edges that end there. */
  *into({ name, upstreams, writes, columns }: DatasetFacts): Generator<[TableData | ColumnData, Site[]]> {
    const read = new Set(upstreams);
    const reads = (this.#reads.get(name) ?? [])
      .filter((reference) => read.has(reference.name))
      .map(({ name, place }) => this.#site(place, this.#tableIds([name])));
    const clauses = writes
      .flatMap(usingClauses)
      .map((clause) => this.#site(clause.place, this.#columnIds(clause.uses), wordingOf(clause)));
    yield [this.drawing.table(name), merged([...reads, ...clauses])];
    for (const { name: column, derivations } of columns) {
      const sites = derivations.map((each) => this.#site(each, this.#columnIds(each.sources), each.expression));
      yield [this.drawing.column({ dataset: name, column }), merged(sites)];
    }
  }

  statementsOf({ writes }: DatasetFacts): Site[] {
    const sites = writes.map(({ place, end, sql, upstreams }) => {
      const hasLines = this.drawing.excerpts.keep(place, end, this.revision);
      return this.#site(place, this.#tableIds(upstreams), hasLines ? undefined : sql);
    });
    return merged(sites);
  }

  #site(place: { file: string; line: number }, sources: NodeId[], sql?: string): Site {
    const [file, line] = this.drawing.excerpts.spot(place, this.revision);
    return sql === undefined ? [file, line, sources] : [file, line, sources, shownSql(sql)];
  }

  #tableIds(names: readonly string[]): NodeId[] {
    return names.map((name) => this.drawing.table(name).id);
  }

  #columnIds(refs: readonly ColumnRef[]): NodeId[] {
    return refs.map((ref) => this.drawing.column(ref).id);
  }
}

/** SQL that runs in several ways, as in a loop or in dbt's first and later runs, is written once. */
function merged(sites: Site[]): Site[] {
  if (sites.length < 2) return sites;
  const byPlace = new Map<string, Site[]>();
  for (const site of sites) append(byPlace, `${site[0]} ${site[1]} ${site[3] ?? ""}`, site);
  return [...byPlace.values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map(([file, line, , ...sql]): Site => [file, line, [...new Set(same.flatMap((site) => site[2]))], ...sql]),
  );
}
