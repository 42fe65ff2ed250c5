import { append, remembered } from "../../../collections/keyed.js";
import type { ColumnData, MapData, NodeId, ProblemData, Site, TableData } from "../data.js";

export type Direction = "inputs" | "outputs";

export interface Database extends Record<Direction, Edge<Database>[]> {
  readonly kind: "database";
  readonly data: { readonly name: string; readonly status?: undefined };
  /** The most important first. */
  readonly tables: Table[];
}

export interface Table extends Record<Direction, Edge<Table>[]> {
  readonly kind: "table";
  readonly data: TableData;
  readonly database: Database;
  readonly columns: Column[];
  /** From the columns that filter, join, group or sort its rows. */
  readonly uses: Edge[];
  readonly problems: ProblemData[];
}

export interface Column extends Record<Direction, Edge[]> {
  readonly kind: "column";
  readonly data: ColumnData;
  readonly table: Table;
}

export type GraphNode = Database | Table | Column;

export interface Edge<End extends GraphNode = Table | Column> {
  readonly from: End;
  readonly to: End;
  readonly status?: "added" | "removed";
  /** Of a flow between two databases, the edges between their tables. */
  readonly parts?: readonly Edge<Table>[];
}

export interface Graph extends Pick<MapData, "scope" | "files" | "problems" | "changes"> {
  /** The most important first. */
  readonly tables: ReadonlyMap<string, Table>;
  /** The largest first. */
  readonly databases: ReadonlyMap<string, Database>;
  readonly nodes: Readonly<Record<NodeId, Table | Column>>;
}

/** All that a column's value comes from and goes to, the nearest first. A table is one whose rows it decides. */
export interface Path extends Record<Direction, readonly (Table | Column)[]> {
  /** Both directions together, after the column itself. */
  readonly nodes: ReadonlySet<Table | Column>;
  readonly edges: readonly Edge[];
}

export const directions: readonly Direction[] = ["inputs", "outputs"];

export const tableOf = (node: Table | Column): Table => (node.kind === "table" ? node : node.table);

export const fullName = (node: GraphNode): string =>
  node.kind === "column" ? `${node.table.data.name}.${node.data.name}` : node.data.name;

export const edgeName = ({ from, to }: Edge<GraphNode>): string => `${fullName(from)} → ${fullName(to)}`;

export const farEnd = <End extends GraphNode>(edge: Edge<End>, direction: Direction): End =>
  direction === "inputs" ? edge.from : edge.to;

/** A change, or a warehouse of one database, opens on its tables. */
export const opensOnDatabases = ({ scope, databases }: Graph): boolean => scope !== "change" && databases.size > 1;

/** As opposed to a group of what is in none, such as `(queries)`. */
export const isReal = ({ data }: Database): boolean => !data.name.startsWith("(");

/** Those that most tables depend on come first, then those of a real database, then those that read the most. */
export const byImportance = (tables: Iterable<Table>): Table[] =>
  [...tables].sort(
    (a, b) =>
      b.data.dependents - a.data.dependents ||
      Number(isReal(b.database)) - Number(isReal(a.database)) ||
      b.inputs.length - a.inputs.length,
  );

export function link({ tables: tableData, edges, ...rest }: MapData): Graph {
  const nodes: (Table | Column)[] = [];
  const databases = new Map<string, Database>();
  const databaseNamed = remembered(databases, (name): Database => ({
    kind: "database",
    data: { name },
    tables: [],
    inputs: [],
    outputs: [],
  }));
  const unsorted = tableData.map((data) => {
    const database = databaseNamed(data.database);
    const table: Table = {
      kind: "table",
      data,
      database,
      columns: [],
      inputs: [],
      outputs: [],
      uses: [],
      problems: [],
    };
    nodes[data.id] = table;
    for (const columnData of data.columns) {
      const column: Column = { kind: "column", data: columnData, table, inputs: [], outputs: [] };
      table.columns.push(column);
      nodes[columnData.id] = column;
    }
    return table;
  });
  for (const [fromId, toId, status] of edges) {
    const from = nodes[fromId];
    const to = nodes[toId];
    if (from && to) connect(from, to, status);
  }
  const tables = new Map(byImportance(unsorted).map((table) => [table.data.name, table]));
  for (const table of tables.values()) table.database.tables.push(table);
  for (const database of databases.values()) addFlowsInto(database);
  for (const problem of rest.problems) tables.get(problem.dataset ?? "")?.problems.push(problem);
  const bySize = [...databases].sort(([, a], [, b]) => b.tables.length - a.tables.length);
  return { ...rest, tables, databases: new Map(bySize), nodes };
}

function connect(from: Table | Column, to: Table | Column, status: Edge["status"]): void {
  if (from.kind === "column") {
    const edge = { from, to, status };
    from.outputs.push(edge);
    (to.kind === "column" ? to.inputs : to.uses).push(edge);
  } else if (to.kind === "table") {
    const edge = { from, to, status };
    from.outputs.push(edge);
    to.inputs.push(edge);
  }
}

function addFlowsInto(to: Database): void {
  const bySource = new Map<Database, Edge<Table>[]>();
  for (const { inputs } of to.tables) for (const edge of inputs) append(bySource, edge.from.database, edge);
  bySource.delete(to);
  for (const [from, parts] of bySource) {
    const flow = { from, to, parts };
    from.outputs.push(flow);
    to.inputs.push(flow);
  }
}

/** Where an edge is written. A table that is read by way of a temporary one has only its statement. */
export function sitesOf({ from, to }: Edge<GraphNode>): Site[] {
  if (from.kind === "database" || to.kind === "database") return [];
  const own = sitesReading(to.data.sites, new Set([from.data.id]));
  return own.length > 0 ? own : sitesReading(tableOf(to).data.statements, new Set([tableOf(from).data.id]));
}

export function sitesReading(sites: readonly Site[] | undefined, ids: ReadonlySet<NodeId>): Site[] {
  return sites?.filter(([, , sources]) => sources.some((id) => ids.has(id))) ?? [];
}

/** All the tables upstream or downstream of one, the nearest first. */
export function reachOf(table: Table, direction: Direction): Table[] {
  // A set's iterator also visits what is added on the way, which makes this breadth first.
  const reached = new Set([table]);
  for (const near of reached) for (const edge of near[direction]) reached.add(farEnd(edge, direction));
  return [...reached].slice(1);
}

export function pathOf(column: Column): Path {
  const edges = new Set<Edge>();
  const follow = (direction: Direction): (Table | Column)[] => {
    const reached = new Set<Table | Column>([column]);
    for (const node of reached) {
      if (node.kind === "table") continue;
      for (const edge of node[direction]) {
        edges.add(edge);
        reached.add(farEnd(edge, direction));
      }
    }
    return [...reached].slice(1);
  };
  const [inputs, outputs] = [follow("inputs"), follow("outputs")];
  return { inputs, outputs, nodes: new Set([column, ...inTurns(inputs, outputs)]), edges: [...edges] };
}

/** So that a drawing cut short still shows both sides. */
export function inTurns<Item>(left: readonly Item[], right: readonly Item[]): Item[] {
  const pairs = Array.from({ length: Math.max(left.length, right.length) }, (_, n) => [left[n], right[n]]);
  return pairs.flat().filter((item) => item !== undefined);
}
