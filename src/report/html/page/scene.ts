import {
  byImportance,
  type Column,
  type Database,
  type Edge,
  farEnd,
  type GraphNode,
  opensOnDatabases,
  type Table,
  tableOf,
} from "./graph.js";
import {
  changePlan,
  cutCaption,
  databasePlan,
  hasStatus,
  MAX_OPENED_TABLES,
  pathPlan,
  type Plan,
  tablePlan,
} from "./plans.js";
import type { Opening, Selection } from "./selection.js";

/** The part of the graph that is drawn. */
export interface Scene {
  readonly cards: readonly Card[];
  /** Between cards, the ones nearest to what is chosen first. */
  readonly cardEdges: readonly Edge<Card["head"]>[];
  readonly columnEdges: readonly Edge[];
  readonly lit: ReadonlySet<GraphNode>;
  /** What must be on screen. */
  readonly focus: readonly GraphNode[];
  /** The first that the latest opening adds. */
  readonly opened?: GraphNode;
  readonly caption: string | null;
}

/** A table with some of its columns, or a database with some of its tables. */
export interface Card {
  readonly head: Table | Database;
  readonly rows: readonly (Column | Table)[];
  readonly dimmed: boolean;
}

type Rows = Map<Table, readonly Column[]>;

const MAX_ROWS = 40;
const MAX_DATABASES = 16;
const DATABASE_ROWS = 4;

/** How many of its columns or tables a card with rows leaves out. */
export const restOf = ({ head, rows }: Card): number =>
  rows.length === 0 ? 0 : (head.kind === "table" ? head.columns : head.tables).length - rows.length;

/** A card other than the chosen one is filled up to `spareRows` with rows that the scene is not about. */
export function sceneOf(selection: Selection, spareRows: number): Scene {
  const { graph, node, edge, depth } = selection;
  const scene = (plan: Plan): Scene => tableScene(plan, selection, spareRows);
  if (edge?.parts) return databaseScene(selection, spareRows);
  if (node?.kind === "column") return scene(pathPlan(node));
  if (node?.kind === "table") return scene(tablePlan(node, depth));
  if (node) return scene(databasePlan(node));
  if (graph.scope === "change") return scene(changePlan(graph));
  if (edge && edge.to.kind !== "database") return scene(tablePlan(tableOf(edge.to), 1));
  const [only] = graph.databases.values();
  return only && !opensOnDatabases(graph) ? scene(databasePlan(only)) : databaseScene(selection, spareRows);
}

const endsOf = ({ edge }: Selection): GraphNode[] => (edge ? [edge.from, edge.to] : []);

function databaseScene(selection: Selection, spareRows: number): Scene {
  const { databases } = selection.graph;
  const focus = endsOf(selection).filter((end) => end.kind === "database");
  const weight = ({ tables, inputs, outputs }: Database): number => tables.length + inputs.length + outputs.length;
  const largest = [...databases.values()].sort((a, b) => weight(b) - weight(a)).slice(0, MAX_DATABASES);
  const drawn = new Set([...largest, ...focus]);
  const rows = Math.min(spareRows, DATABASE_ROWS);
  const cards = [...drawn].map((head) => ({ head, rows: head.tables.slice(0, rows), dimmed: false }));
  const cardEdges = [...drawn].flatMap(({ inputs }) => inputs.filter(({ from }) => drawn.has(from)));
  const caption = drawn.size < databases.size ? "Small databases are not drawn. The panel lists them all." : null;
  return { cards, cardEdges, columnEdges: [], lit: new Set(), focus, caption };
}

function tableScene(plan: Plan, selection: Selection, spareRows: number): Scene {
  const { node, edge, openings } = selection;
  const ends = endsOf(selection).filter((end) => end.kind !== "database");
  const chosen = node && node.kind !== "database" ? [node] : [];
  const isChosen = (table: Table): boolean => chosen.some((each) => tableOf(each) === table);
  const lit: Scene["lit"] = plan.path?.nodes ?? new Set();
  const matters = plan.path ? (column: Column): boolean => lit.has(column) : hasStatus;
  const wanted = new Set([...ends, ...chosen]);
  const rowsFor = (table: Table): Column[] => rowsOf(table, wanted, matters, isChosen(table) ? MAX_ROWS : spareRows);

  const rows: Rows = new Map([...plan.tables, ...ends.map(tableOf)].map((table) => [table, rowsFor(table)]));
  const beside = new Set(plan.beside.filter((table) => !rows.has(table)));
  for (const table of beside) rows.set(table, []);
  const opened = openings.map((opening) => rows.has(opening.table) && open(opening, rows, rowsFor)).at(-1) || null;

  const cards = [...rows].map(([head, rows]) => ({ head, rows, dimmed: beside.has(head) }));
  const drawn = new Set<GraphNode>(cards.flatMap(({ head, rows }) => [head, ...rows]));
  const isDrawn = ({ from, to }: Edge): boolean => drawn.has(from) && drawn.has(to);
  const isOffPath = ({ from, to }: Edge<Table>): boolean =>
    lit.size > 0 && [from, to].some((end) => beside.has(end)) && ![from, to].some(isChosen);
  const cardEdges = cards.flatMap(({ head }) => head.inputs.filter((each) => isDrawn(each) && !isOffPath(each)));
  const chosenEdge = ends[0]?.kind === "column" ? ends[0].outputs.filter((each) => each === edge) : [];
  const columnEdges = [...new Set([...(plan.path?.edges ?? edgesOfChange(rows)), ...chosenEdge])].filter(isDrawn);
  const focus = ends.length > 0 ? ends : chosen;
  return { cards, cardEdges, columnEdges, lit, focus, opened: opened?.first, caption: opened?.caption ?? plan.caption };
}

/** Adds what an opening asks for, and gives the first node that it adds. */
function open(
  { table, part }: Opening,
  rows: Rows,
  rowsFor: (table: Table) => Column[],
): { first: GraphNode | undefined; caption: string | null } {
  if (part === "columns") {
    const shown = new Set(rows.get(table));
    rows.set(table, table.columns);
    return { first: table.columns.find((column) => !shown.has(column)), caption: null };
  }
  const all = byImportance(table[part].map((edge) => farEnd(edge, part)));
  const added = all.filter((far) => !rows.has(far)).slice(0, Math.max(0, MAX_OPENED_TABLES - rows.size));
  for (const far of added) rows.set(far, rowsFor(far));
  const where = part === "inputs" ? `that ${table.data.name} reads` : `that read ${table.data.name}`;
  return { first: added[0], caption: cutCaption(all.filter((far) => rows.has(far)).length, all.length, where) };
}

/** The wanted columns and those that matter, with others up to `spare` rows, in the table's order. */
function rowsOf(
  table: Table,
  wanted: ReadonlySet<GraphNode>,
  matters: (column: Column) => boolean,
  spare: number,
): Column[] {
  const rows = new Set(table.columns.filter(matters).slice(0, MAX_ROWS));
  for (const column of table.columns) if (rows.size < spare) rows.add(column);
  return table.columns.filter((column) => wanted.has(column) || rows.has(column));
}

/** The column edges that a change adds or removes, and those along which it spreads. */
function edgesOfChange(rows: Rows): Edge[] {
  const into = [...rows].flatMap(([table, columns]) => [...table.uses, ...columns.flatMap(({ inputs }) => inputs)]);
  return into.filter(({ from, to, status }) => (status && to.kind === "column") || (hasStatus(from) && hasStatus(to)));
}
