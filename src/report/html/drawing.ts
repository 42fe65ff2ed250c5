import type { ColumnFacts, DatasetFacts } from "../../lineage/analysis.js";
import type { ColumnRef, Diagnostic } from "../../lineage/model.js";
import {
  type ColumnData,
  type EdgeData,
  type MapData,
  type NodeId,
  type ProblemData,
  type TableData,
  TEMPLATED,
} from "./data.js";
import { countDependents } from "./dependents.js";
import type { Excerpts, RevisionName } from "./excerpts.js";

/** Collects the tables and columns of a map, and numbers each when it is first named. */
export class Drawing {
  readonly #entries = new Map<string, { table: TableData; columns: Map<string, ColumnData> }>();
  #nextId: NodeId = 0;

  constructor(
    readonly excerpts: Excerpts,
    private readonly datasetNamed: (name: string) => DatasetFacts | undefined,
  ) {}

  table(name: string): TableData {
    return this.#entry(name).table;
  }

  column({ dataset, column: name }: ColumnRef): ColumnData {
    const { table, columns } = this.#entry(dataset);
    let column = columns.get(name);
    if (column === undefined) {
      column = { id: this.#nextId++, name };
      columns.set(name, column);
      table.columns.push(column);
    }
    return column;
  }

  /** Comes before anything that names the dataset's columns, so that they keep their order. */
  declare({ name, kind, complete, comment, columns, definition }: DatasetFacts, revision: RevisionName): void {
    const table = this.table(name);
    table.about = { kind, complete, comment };
    if (definition?.by === "columns") table.declared = this.excerpts.spot(definition.place, revision);
    for (const column of columns) this.declareColumn(name, column, revision);
  }

  declareColumn(
    dataset: string,
    { name, type, comment, assumed, place, derivations }: ColumnFacts,
    revision: RevisionName,
  ): void {
    const column = this.column({ dataset, column: name });
    if (type !== null) column.type = type;
    if (comment !== null) column.comment = comment;
    if (assumed) column.assumed = true;
    // A view's column is declared by the item that computes it.
    if (place !== null && !derivations.some(({ file, line }) => file === place.file && line === place.line))
      column.declared = this.excerpts.spot(place, revision);
  }

  edgesInto({ name, upstreams, uses, columns }: DatasetFacts): EdgeData[] {
    const { id } = this.table(name);
    return [
      ...upstreams.map((upstream): EdgeData => [this.table(upstream).id, id]),
      ...uses.map((used): EdgeData => [this.column(used).id, id]),
      ...columns.flatMap(({ name: column, sources }) =>
        sources.map((source): EdgeData => [this.column(source).id, this.column({ dataset: name, column }).id]),
      ),
    ];
  }

  problem(diagnostic: Diagnostic): ProblemData {
    const { severity, code, message, dataset, cause } = diagnostic;
    const spot = this.excerpts.spot(diagnostic);
    return { severity, code, message, dataset, spot, cause: cause && this.excerpts.spot(cause) };
  }

  /** Comes after all that leads to a line. */
  finish(edges: readonly EdgeData[]): Pick<MapData, "tables" | "edges" | "files"> {
    const tables = [...this.#entries.values()].map(({ table }) => table);
    countDependents(tables, edges);
    return { tables, edges, files: this.excerpts.files };
  }

  #entry(name: string): { table: TableData; columns: Map<string, ColumnData> } {
    let entry = this.#entries.get(name);
    if (entry === undefined) {
      const database = databaseOf(this.datasetNamed(name));
      entry = { table: { id: this.#nextId++, name, database, columns: [], dependents: 0 }, columns: new Map() };
      this.#entries.set(name, entry);
    }
    return entry;
  }
}

function databaseOf(dataset: DatasetFacts | undefined): string {
  if (dataset === undefined) return "(unknown)";
  const { name, path, naming, platform } = dataset;
  if (naming === "file") return "(queries)";
  if (naming === "directory") return "(directories)";
  if (naming === "templated") return TEMPLATED;
  return (name.startsWith(`${platform}:`) ? `${platform}:` : "") + (path.slice(0, -1).join(".") || "(no database)");
}
