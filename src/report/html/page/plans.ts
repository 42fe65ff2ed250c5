// Which tables each kind of view draws. They stay few enough to read and to lay out at once, whatever the warehouse.
import { count } from "../../wording.js";
import {
  byImportance,
  type Column,
  type Database,
  directions,
  farEnd,
  type Graph,
  type GraphNode,
  inTurns,
  type Path,
  pathOf,
  reachOf,
  type Table,
  tableOf,
} from "./graph.js";

export interface Plan {
  /** The most wanted first. */
  readonly tables: readonly Table[];
  /** Only for orientation. They are drawn without columns. */
  readonly beside: readonly Table[];
  readonly path?: Path;
  /** Says what is left out, if anything is. */
  readonly caption: string | null;
}

const MAX_TABLES = 40;
/** For a reader who asks for more. */
export const MAX_OPENED_TABLES = 300;
const MAX_TABLES_ON_PATH = 100;
const MAX_NEIGHBOURS = 12;
const FEW_CARDS = 14;

export const hasStatus = (node: GraphNode): boolean => node.data.status !== undefined;

export function cutCaption(drawn: number, all: number, where: string): string | null {
  return drawn < all ? `${drawn} of the ${count(all, "table")} ${where}. The panel lists them all.` : null;
}

function firstOf(wanted: readonly Table[], most: number, where: string): Plan {
  return { tables: wanted.slice(0, most), beside: [], caption: cutCaption(most, wanted.length, where) };
}

export function tablePlan(chosen: Table, depth: number): Plan {
  if (depth !== Infinity) return { tables: neighbourhood(chosen, depth), beside: [], caption: null };
  const all = new Set([chosen, ...inTurns(reachOf(chosen, "inputs"), reachOf(chosen, "outputs"))]);
  return firstOf([...all], MAX_OPENED_TABLES, "upstream and downstream");
}

export function pathPlan(column: Column): Plan {
  const path = pathOf(column);
  const nodes = [...path.nodes];
  const onPath = new Set(nodes.map(tableOf));
  const withValue = nodes.filter((node) => node.kind === "column").map(tableOf);
  const filtered = nodes.filter((node) => node.kind === "table").slice(0, MAX_NEIGHBOURS);
  const tables = [...new Set([...withValue, ...filtered])].slice(0, MAX_TABLES_ON_PATH);
  const beside = tables.length > FEW_CARDS ? [] : neighbourhood(column.table, 1).filter((table) => !onPath.has(table));
  return { tables, beside, path, caption: cutCaption(tables.length, onPath.size, "on this path") };
}

/** With the tables next to them in other databases, if those are few. */
export function databasePlan(database: Database): Plan {
  const plan = firstOf(database.tables, MAX_TABLES, `of ${database.data.name}`);
  const neighbours = directions.flatMap((direction) =>
    plan.tables.flatMap((table) => table[direction].map((edge) => farEnd(edge, direction))),
  );
  const beside = [...new Set(neighbours)].filter((table) => table.database !== database);
  return plan.tables.length + beside.length <= MAX_TABLES ? { ...plan, beside } : plan;
}

export function changePlan(graph: Graph): Plan {
  const all = [...graph.tables.values()];
  const withStatus = all.filter(hasStatus);
  if (all.length <= FEW_CARDS)
    return { tables: withStatus, beside: all.filter((table) => !hasStatus(table)), caption: null };
  const changed = withStatus.filter(({ data }) => data.status !== "affected");
  const rewired = changed.flatMap((table) => table.inputs.filter(({ status }) => status).map(({ from }) => from));
  const plan = firstOf([...new Set([...changed, ...withStatus])], MAX_TABLES, "in this change");
  return { ...plan, beside: [...new Set(rewired)].filter((table) => !hasStatus(table)).slice(0, MAX_NEIGHBOURS) };
}

/** What the table reads and what reads it, step by step, the nearest first. */
function neighbourhood(chosen: Table, depth: number): Table[] {
  const found = new Set([chosen]);
  const sides = directions.map((direction) => ({ direction, frontier: [chosen] }));
  for (let step = 0; step < depth; step++) {
    for (const side of sides) {
      const neighbours = side.frontier.flatMap((table) =>
        byImportance(table[side.direction].map((edge) => farEnd(edge, side.direction))).slice(0, MAX_NEIGHBOURS),
      );
      side.frontier = [...new Set(neighbours)].filter((table) => !found.has(table)).slice(0, MAX_TABLES - found.size);
      for (const table of side.frontier) found.add(table);
    }
  }
  return [...found];
}
