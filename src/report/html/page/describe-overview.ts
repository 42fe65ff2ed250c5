// What the panel says of a whole map, of a database, and of a flow between two.
import { count } from "../../wording.js";
import { type ChangeData, type ProblemData, TEMPLATED } from "../data.js";
import { worstOf } from "./cards.js";
import { type Description, entriesFor, type Entry } from "./description.js";
import {
  type Database,
  type Edge,
  edgeName,
  type Graph,
  type GraphNode,
  isReal,
  opensOnDatabases,
  type Table,
} from "./graph.js";

const MOST_DEPENDED_ON = 8;

function sizeOf(tables: readonly Table[]): string {
  const columns = tables.reduce((sum, table) => sum + table.columns.length, 0);
  return `${count(tables.length, "table")}, ${count(columns, "column")}`;
}

export const withDependents = (node: Table): Entry =>
  node.data.dependents > 0 ? { node, note: `feeds ${count(node.data.dependents, "table")}` } : { node };

const withSize = (node: Database): Entry => ({ node, note: count(node.tables.length, "table") });

function flowEntries(flows: readonly Edge<Database>[]): Entry[] {
  const size = ({ parts = [] }: Edge<Database>): number => parts.length;
  return flows.toSorted((a, b) => size(b) - size(a)).map((edge) => ({ edge, note: count(size(edge), "edge") }));
}

/** Those with errors first, then by importance. */
function troubledAmong(tables: readonly Table[]): Entry[] {
  const tally = ({ problems }: Table): string => {
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const parts = [
      [errors, "error"],
      [problems.length - errors, "warning"],
    ] as const;
    return parts.flatMap(([amount, noun]) => (amount > 0 ? count(amount, noun) : [])).join(", ");
  };
  return ["error", "warning"]
    .flatMap((severity) => tables.filter(({ problems }) => worstOf(problems) === severity))
    .map((node) => ({ node, note: tally(node) }));
}

export function problemEntries(problems: readonly ProblemData[], { tables }: Graph): Entry[] {
  return problems.map((problem) => ({ problem, under: tables.get(problem.dataset ?? "") }));
}

export function changeEntries(changes: readonly ChangeData[], { nodes }: Graph): Entry[] {
  return changes.map((change) => ({ change, node: nodes[change.subjects[0] ?? -1] }));
}

export function describeWarehouse(graph: Graph): Description {
  const [tables, databases] = [[...graph.tables.values()], [...graph.databases.values()]];
  const elsewhere = graph.problems.filter(({ dataset = "" }) => !graph.tables.has(dataset));
  return {
    title: "Lineage map",
    facts: `${count(databases.filter(isReal).length, "database")}, ${sizeOf(tables)}`,
    remarks: [
      tables.length === 0 && "The SQL defines, writes and reads no table.",
      opensOnDatabases(graph) &&
        "Choose a database, a table or an arrow. An arrow's number counts the edges between their tables.",
      graph.scope === "trace" && "This map holds only the tables of one trace.",
    ],
    lists: [
      { heading: "Databases", entries: databases.filter(isReal).map(withSize) },
      { heading: "In no database", entries: databases.filter((database) => !isReal(database)).map(withSize) },
      {
        heading: "Most depended on",
        entries: tables
          .filter(({ data }) => data.dependents > 0)
          .slice(0, MOST_DEPENDED_ON)
          .map(withDependents),
      },
      { heading: "Tables with problems", entries: troubledAmong(tables) },
      { heading: "Flows", entries: flowEntries(databases.flatMap(({ inputs }) => inputs)) },
      { heading: "Problems in other SQL", entries: problemEntries(elsewhere, graph) },
    ],
  };
}

export function describeChange(graph: Graph): Description {
  const { problems, changes, tables } = graph;
  const affected = [...tables.values()].filter(({ data }) => data.status === "affected" || data.status === "broken");
  return {
    title: "Lineage change",
    facts: `${count(changes.length, "change")}, ${count(problems.length, "finding")}`,
    remarks: [changes.length === 0 && "No lineage changed."],
    lists: [
      { heading: "Findings", entries: problemEntries(problems, graph), grouped: true },
      { heading: "Changes", entries: changeEntries(changes, graph), grouped: true },
      { heading: "Affected", entries: entriesFor(affected) },
    ],
  };
}

export function describeDatabase({ data, tables, inputs, outputs }: Database): Description {
  return {
    title: data.name,
    facts: sizeOf(tables),
    remarks: [
      data.name === TEMPLATED &&
        "These names hold a variable without a value, so each belongs to one file alone. Set the values under “vars” in lineage-delta.yml, and the tables join up.",
    ],
    lists: [
      { heading: "Tables", entries: tables.map(withDependents) },
      { heading: "Tables with problems", entries: troubledAmong(tables) },
      { heading: "Flows in", entries: flowEntries(inputs) },
      { heading: "Flows out", entries: flowEntries(outputs) },
    ],
  };
}

export function describeFlow(flow: Edge<GraphNode>, parts: readonly Edge<Table>[]): Description {
  const entries = parts.map((edge) => ({ node: edge.from, edge, under: edge.to }));
  return {
    title: edgeName(flow),
    facts: `${count(parts.length, "edge")} between their tables`,
    lists: [{ heading: "Tables, with what they read", entries, grouped: true }],
  };
}
