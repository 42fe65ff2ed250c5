import type { Subject } from "../../../delta/trace.js";
import type { Spot } from "../data.js";
import {
  type Direction,
  type Edge,
  type Graph,
  type GraphNode,
  opensOnDatabases,
  sitesOf,
  type Table,
  tableOf,
} from "./graph.js";

/** What is chosen. It lives in the address, so that links, reloading and the back button keep it. */
export interface Selection {
  readonly graph: Graph;
  readonly node: GraphNode | null;
  readonly edge: Edge<GraphNode> | null;
  /** The line that is marked in the SQL below the picture. */
  readonly spot: Spot | null;
  /** How many steps of a table's neighbourhood are drawn. */
  readonly depth: number;
  readonly openings: readonly Opening[];
}

/** Asks for all of a table's columns, or for all its neighbours on one side. */
export interface Opening {
  readonly table: Table;
  readonly part: "columns" | Direction;
}

const DEFAULT_DEPTH = 2;
export const depths = [1, DEFAULT_DEPTH, 3, Infinity];

/** The parameters that name a node. */
type NodeKeys = Readonly<Record<GraphNode["kind"], string>>;
const NODE: NodeKeys = { database: "database", table: "table", column: "column" };
const FROM: NodeKeys = { database: "from-database", table: "from", column: "from-column" };
const TO: NodeKeys = { database: "to-database", table: "to", column: "to-column" };
const PARTS: readonly Opening["part"][] = ["columns", "inputs", "outputs"];

export function addressOf({ graph, node, edge, spot, depth, openings }: Selection): string {
  const parameters = new URLSearchParams();
  const write = (keys: NodeKeys, named: GraphNode | null | undefined): void => {
    if (named?.kind === "column") write(keys, named.table);
    if (named) parameters.set(keys[named.kind], named.data.name);
  };
  write(NODE, node);
  write(FROM, edge?.from);
  write(TO, edge?.to);
  if (depth !== DEFAULT_DEPTH) parameters.set("depth", String(depth));
  for (const { table, part } of openings) parameters.append(`all-${part}`, table.data.name);
  const file = spot && graph.files[spot[0]];
  if (file) {
    parameters.set(file.revision === "before" ? "old-file" : "file", file.path);
    parameters.set("line", String(spot[1]));
  }
  return `#${parameters.toString()}`;
}

/** A card whose columns were opened stays so while one of them is chosen. */
export function addressOfNode(node: GraphNode | null, selection: Selection): string {
  const openings = selection.openings.filter(
    ({ table, part }) => part === "columns" && node?.kind === "column" && node.table === table,
  );
  return addressOf({ ...selection, node, edge: null, spot: null, openings });
}

export function addressOfEdge(edge: Edge<GraphNode>, selection: Selection): string {
  return addressOf({ ...selection, edge, spot: sitesOf(edge)[0] ?? null });
}

export function addressOfName({ dataset, column }: Subject): string {
  return `#${new URLSearchParams({ table: dataset, ...(column !== undefined && { column }) }).toString()}`;
}

/** `stale` is the name in an address that this map does not have, as when the link was made for an earlier one. */
export function readAddress(address: string, graph: Graph): { selection: Selection; stale: string | null } {
  const parameters = new URLSearchParams(address.slice(1));
  let stale: string | null = null;
  const read = (keys: NodeKeys): GraphNode | null => {
    const databaseName = parameters.get(keys.database);
    const [name, columnName] = [databaseName ?? parameters.get(keys.table), parameters.get(keys.column)];
    if (name === null) return null;
    const owner = (databaseName === null ? graph.tables : graph.databases).get(name);
    if (owner === undefined) stale = name;
    if (owner?.kind !== "table" || columnName === null) return owner ?? null;
    const column = owner.columns.find(({ data }) => data.name === columnName);
    if (column === undefined) stale = `${name}.${columnName}`;
    return column ?? owner;
  };
  const [node, from, to] = [read(NODE), read(FROM), read(TO)];
  const edges: readonly Edge<GraphNode>[] = from?.outputs ?? [];
  const edge = edges.find((candidate) => candidate.to === to) ?? null;
  if (from && to && !edge) stale ??= `edge from ${from.data.name} to ${to.data.name}`;
  const depth = depths.find((candidate) => String(candidate) === parameters.get("depth")) ?? DEFAULT_DEPTH;
  const openings = [...parameters].flatMap(([key, name]): Opening[] => {
    const [table, part] = [graph.tables.get(name), PARTS.find((each) => key === `all-${each}`)];
    return table && part ? [{ table, part }] : [];
  });
  const file = graph.files.findIndex(
    ({ path, revision }) => path === parameters.get(revision === "before" ? "old-file" : "file"),
  );
  if (file < 0) stale ??= parameters.get("file") ?? parameters.get("old-file");
  const spot: Spot | null = file < 0 ? null : [file, Number(parameters.get("line"))];
  return { selection: { graph, node, edge, spot, depth, openings }, stale };
}

/** One step less: from an edge to what was chosen before it, and from a node to what holds it. */
export function widened(selection: Selection): Selection {
  const { graph, node, edge } = selection;
  if (edge) return { ...selection, edge: null, spot: null };
  const database = node?.kind === "table" && opensOnDatabases(graph) ? node.database : null;
  return { ...selection, node: node?.kind === "column" ? tableOf(node) : database, spot: null, openings: [] };
}
