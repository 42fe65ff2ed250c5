// What the panel says of a selection, and of a search.
import {
  changeEntries,
  describeChange,
  describeDatabase,
  describeFlow,
  describeWarehouse,
  problemEntries,
  withDependents,
} from "./describe-overview.js";
import { type Description, entriesAt, entriesFor, type Entry, type List } from "./description.js";
import {
  byImportance,
  type Column,
  type Direction,
  type Edge,
  edgeName,
  farEnd,
  fullName,
  type Graph,
  pathOf,
  reachOf,
  sitesOf,
  sitesReading,
  type Table,
  tableOf,
} from "./graph.js";
import type { Matches } from "./search.js";
import type { Selection } from "./selection.js";

export function describeSelection({ graph, node, edge }: Selection): Description {
  if (edge) {
    const { from, to, status, parts = [] } = edge;
    return from.kind === "database" || to.kind === "database"
      ? describeFlow(edge, parts)
      : describeEdge({ from, to, status });
  }
  if (!node) return graph.scope === "change" ? describeChange(graph) : describeWarehouse(graph);
  if (node.kind === "database") return describeDatabase(node);
  return node.kind === "table" ? describeTable(node, graph) : describeColumn(node, graph);
}

export function describeMatches({ tables, columns, corrected }: Matches): Description {
  const isEmpty = tables.length + columns.length === 0;
  return {
    title: "Search",
    remarks: [
      isEmpty
        ? "No table or column has that in its name."
        : corrected && `No name has that. These have “${corrected}”.`,
    ],
    lists: [
      { heading: "Tables", entries: tables.map(withDependents) },
      { heading: "Columns", entries: entriesFor(columns), grouped: true },
    ],
  };
}

/** A map of a change or a trace must not pass for all that there is. */
function scopeRemark(table: Table, { scope }: Graph): string | null {
  if (scope === "whole") return null;
  return table.data.statements
    ? `Only the readers that this ${scope} reaches are on the map. There may be others.`
    : `This ${scope} does not reach ${table.data.name}, so the map leaves out what feeds it, and may leave out readers.`;
}

function changesTo(nodes: readonly (Table | Column)[], graph: Graph): List {
  const ids = new Set(nodes.map(({ data }) => data.id));
  const changes = graph.changes.filter(({ subjects }) => subjects.some((id) => ids.has(id)));
  return { heading: "Changes", entries: changeEntries(changes, graph) };
}

function describeTable(table: Table, graph: Graph): Description {
  const { name, about, status, statements, declared } = table.data;
  const side = (direction: Direction, heading: string, further: string): List[] => {
    const edges = new Map(table[direction].map((edge) => [farEnd(edge, direction), edge]));
    return [
      { heading, entries: byImportance(edges.keys()).map((node) => ({ node, edge: edges.get(node) })) },
      { heading: further, entries: entriesFor(reachOf(table, direction).filter((far) => !edges.has(far))) },
    ];
  };
  return {
    title: name,
    badges: [about?.kind, status],
    remarks: [
      about?.comment,
      about?.complete === false && "Its schema is not known, so it may have more columns than these.",
      scopeRemark(table, graph),
    ],
    lists: [
      { heading: "Problems", entries: problemEntries(table.problems, graph) },
      changesTo([table, ...table.columns], graph),
      { heading: "Declared in", entries: entriesAt([declared]) },
      { heading: "Written by", entries: entriesAt(statements) },
      ...side("inputs", "Reads", "Further upstream"),
      ...side("outputs", "Read by", "Further downstream"),
      { heading: "Columns", entries: table.columns.map((node) => ({ node, under: table })) },
      { heading: "Filtered, joined or grouped by", entries: table.uses.map(useEntry), grouped: true },
    ],
  };
}

const useEntry = (edge: Edge): Entry => ({ node: edge.from, spots: sitesOf(edge) });

function describeColumn(column: Column, graph: Graph): Description {
  const { type, status, comment, assumed, declared, sites } = column.data;
  const { inputs, outputs } = pathOf(column);
  const downstream = new Set([column, ...outputs].flatMap((node) => (node.kind === "column" ? node.data.id : [])));
  // A column that several statements or branches fill has expressions that this one has no part in.
  const stepsTo = (kind: "column" | "table"): Entry[] =>
    outputs
      .filter((node) => node.kind === kind)
      .map((node) => ({ node, spots: sitesReading(node.data.sites, downstream) }));
  const stepFrom = (node: Table | Column): Entry => ({
    node,
    spots: node.data.sites?.length ? node.data.sites : [node.data.declared].filter((spot) => spot !== undefined),
  });
  const fed = new Set(column.outputs.flatMap(({ to }) => (to.kind === "column" ? to.table : [])));
  const starred = column.table.outputs.filter(
    ({ to }) => to.data.copies?.includes(column.table.data.id) && !fed.has(to),
  );
  const isAlone = graph.scope === "whole" && inputs.length + outputs.length + starred.length === 0;
  return {
    title: fullName(column),
    badges: [status],
    facts: type ?? "type unknown",
    remarks: [
      comment,
      assumed && "The table's schema is not known, so this name is taken from the query that fills it.",
      isAlone && "In the SQL that was read, no column feeds it, and it feeds and filters nothing.",
      scopeRemark(column.table, graph),
    ],
    lists: [
      changesTo([column], graph),
      { heading: "Computed as", entries: entriesAt(sites) },
      { heading: "Comes from", entries: inputs.map(stepFrom), grouped: true },
      { heading: "Goes to", entries: stepsTo("column"), grouped: true },
      { heading: "Tables that copy its table with *", entries: starred.map((edge) => ({ node: edge.to, edge })) },
      { heading: "Filters, joins or groups", entries: stepsTo("table") },
      { heading: "Declared in", entries: entriesAt([declared]) },
    ],
  };
}

function describeEdge(edge: Edge): Description {
  const { from, to, status } = edge;
  const ids = new Set(from.kind === "table" ? from.columns.map(({ data }) => data.id) : []);
  const { columns, uses } = tableOf(to);
  const fed = columns.map((node) => ({ node, under: node.table, spots: sitesReading(node.data.sites, ids) }));
  return {
    title: edgeName(edge),
    badges: [status],
    lists: [
      { heading: "SQL", entries: entriesAt(sitesOf(edge)) },
      { heading: "Columns that it feeds", entries: fed.filter(({ spots }) => spots.length > 0) },
      {
        heading: "Filtered, joined or grouped by",
        entries: uses.filter((use) => ids.has(use.from.data.id)).map(useEntry),
        grouped: true,
      },
    ],
  };
}
