// Draws a description for the panel.
import { append } from "../../../collections/keyed.js";
import type { ChangeData, ProblemData, Spot } from "../data.js";
import { type Description, type Entry, groupOf, type List, noteOf } from "./description.js";
import { breakable, classes, type Content, html, paged } from "./dom.js";
import { edgeName, fullName, type GraphNode, type Table } from "./graph.js";
import { addressOf, addressOfEdge, addressOfNode, type Selection, widened } from "./selection.js";
import { placeOf, sqlAt } from "./sql-view.js";

const FIRST_ENTRIES = 8;
const FIRST_IN_GROUP = 5;
const FIRST_SPOTS = 3;

export function drawDescription(description: Description, selection: Selection): HTMLElement {
  const { title, badges = [], facts, remarks = [], lists } = description;
  const wider = widened(selection);
  const back = `← ${wider.node ? fullName(wider.node) : "Overview"}`;
  const badge = (word: string | undefined): Content => word && html("span", { class: `badge ${word}` }, word);
  return html(
    "div",
    {},
    (selection.node ?? selection.edge) && html("a", { class: "back", href: addressOf(wider) }, back),
    html("h1", {}, ...breakable(title)),
    html("p", { class: "facts" }, ...badges.map(badge), facts),
    ...remarks.map((text) => text && html("p", { class: "remark" }, text)),
    ...lists.map((list) => list.entries.length > 0 && drawList(list, selection)),
  );
}

function drawList({ heading, entries, grouped }: List, selection: Selection): HTMLElement {
  const groups = new Map<Table | undefined, Entry[]>();
  if (grouped) for (const entry of entries) append(groups, groupOf(entry), entry);
  const drawGroup = ([table, members]: [Table | undefined, Entry[]]): Content[] => [
    table && html("h3", {}, html("a", { href: addressOfNode(table, selection) }, ...breakable(table.data.name))),
    ...paged(members, FIRST_IN_GROUP, (entry) => drawEntry(entry, table, selection)),
  ];
  const items = grouped
    ? paged([...groups], FIRST_ENTRIES, drawGroup)
    : paged(entries, FIRST_ENTRIES, (entry) => drawEntry(entry, entry.under, selection));
  const title = html("h2", {}, heading, " ", html("span", {}, entries.length.toLocaleString("en")));
  return html("section", { class: grouped && "grouped" }, title, ...items);
}

/** Under its table, a column has its own name alone. */
function drawEntry(entry: Entry, under: Table | undefined, selection: Selection): Content[] {
  const { node, edge, spots = [], problem, change } = entry;
  if (problem) return [drawProblem(problem, selection)];
  if (change) return drawChange(change, selection);
  const link = (href: string, label: string): HTMLElement => {
    const note = html("small", { class: node?.data.status }, noteOf(entry));
    return html("a", { class: "entry", href, title: label }, html("span", {}, ...breakable(label)), " ", note);
  };
  const labelOf = (node: GraphNode): string =>
    node.kind === "column" && node.table === under ? node.data.name : fullName(node);
  const named = node
    ? link(addressOfNode(node, selection), labelOf(node))
    : edge && link(addressOfEdge(edge, selection), edgeName(edge));
  const toSql =
    node &&
    edge &&
    html("a", { class: "sql", href: addressOfEdge(edge, selection), "aria-label": `SQL of ${edgeName(edge)}` }, "SQL");
  return [
    toSql ? html("div", { class: "pair" }, named, toSql) : named,
    ...(spots.length > 0 ? paged(spots, FIRST_SPOTS, (spot) => [drawSpot(spot, selection)]) : []),
  ];
}

function drawSpot(spot: Spot, selection: Selection, code?: readonly Content[], label = ""): HTMLElement {
  const sql = sqlAt(spot, selection.graph);
  return html(
    "a",
    { class: "spot", href: addressOf({ ...selection, spot }) },
    ...(code ?? [sql && html("code", {}, sql)]),
    html("small", {}, label, ...breakable(placeOf(spot, selection.graph))),
  );
}

function drawProblem({ severity, code, message, spot, cause }: ProblemData, selection: Selection): HTMLElement {
  const isOld = cause && selection.graph.files[cause[0]]?.revision === "before";
  return html(
    "div",
    { class: classes("problem", severity) },
    html("p", {}, message, " ", html("small", {}, `${severity} ${code}`)),
    drawSpot(spot, selection),
    cause &&
      drawSpot(
        cause,
        selection,
        isOld ? [html("code", {}, html("del", {}, sqlAt(cause, selection.graph)))] : undefined,
        "Cause: ",
      ),
  );
}

function drawChange({ subjects, summary, gone, come, spot }: ChangeData, selection: Selection): Content[] {
  const nodes = subjects.flatMap((id) => selection.graph.nodes[id] ?? []);
  const link = (node: GraphNode, label: string): Content =>
    html("a", { class: "entry", href: addressOfNode(node, selection) }, html("span", {}, ...breakable(label)));
  const lines = [...gone.map((line) => html("del", {}, line)), ...come.map((line) => html("ins", {}, line))];
  const code = lines.length > 0 ? [html("code", {}, ...lines)] : undefined;
  return [
    nodes[0] && link(nodes[0], summary),
    ...(spot ? [drawSpot(spot, selection, code)] : (code ?? [])),
    ...(nodes.length > 1
      ? paged(nodes.slice(1), FIRST_IN_GROUP, (node) => [link(node, `Also in ${fullName(node)}`)])
      : []),
  ];
}
