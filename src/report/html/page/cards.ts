import { count } from "../../wording.js";
import type { ProblemData } from "../data.js";
import { classes, type Content, svg } from "./dom.js";
import { type Column, type Direction, farEnd, fullName, type GraphNode, type Table } from "./graph.js";
import { HEADING_HEIGHT, heightOf, type Layout, ROW_HEIGHT } from "./layout.js";
import { lettered, printable, widthOf } from "./lettering.js";
import { MAX_OPENED_TABLES } from "./plans.js";
import { type Card, restOf, type Scene } from "./scene.js";
import { addressOf, addressOfNode, type Opening, type Selection } from "./selection.js";

export interface View {
  readonly scene: Scene;
  readonly layout: Layout;
  readonly selection: Selection;
  /** The link of each heading and row, as they are drawn. */
  readonly stops: Map<GraphNode, SVGElement>;
}

const PADDING = 10;
const BASELINE = 16.5;
const SMALL = 11;

export function drawCard(card: Card, view: View): SVGElement {
  const { head, rows, dimmed } = card;
  const { node } = view.selection;
  const { x = 0, y = 0 } = view.layout.boxes.get(head) ?? {};
  const isChosen = head === (node?.kind === "column" ? node.table : node);
  const isExternal = head.kind === "table" && head.data.about?.kind === "external";
  const look = classes(
    "card",
    head.kind,
    head.data.status,
    isChosen && "chosen",
    dimmed && "dimmed",
    isExternal && "external",
  );
  const outline = { width: view.layout.cardWidth, height: heightOf(card), rx: 7 };
  return svg(
    "g",
    { class: look, transform: `translate(${x} ${y})` },
    svg("rect", { class: "body", ...outline }),
    drawHeading(card, view),
    ...rows.map((row, n) => drawRow(row, HEADING_HEIGHT + n * ROW_HEIGHT, view)),
    restOf(card) > 0 && drawRest(card, view),
    rows.length > 0 && svg("path", { class: "rule", d: `M0,${HEADING_HEIGHT}H${outline.width}` }),
    svg("rect", { class: "outline", ...outline }),
    head.kind === "table" && drawStub(head, "inputs", view),
    head.kind === "table" && drawStub(head, "outputs", view),
  );
}

function stop(
  node: GraphNode,
  look: string,
  y: number,
  { selection, scene, layout, stops }: View,
  ...texts: Content[]
): SVGElement {
  const isRow = y > 0;
  const link = svg(
    "a",
    {
      class: classes(look, scene.lit.has(node) && "lit"),
      href: addressOfNode(node, selection),
      transform: `translate(0 ${y})`,
      tabindex: -1,
      "aria-current": selection.node === node ? "true" : undefined,
    },
    svg("title", {}, printable(fullName(node))),
    svg("rect", { width: layout.cardWidth, height: isRow ? ROW_HEIGHT : HEADING_HEIGHT, rx: isRow ? 2 : 7 }),
    ...texts,
  );
  stops.set(node, link);
  return link;
}

function drawHeading({ head }: Card, view: View): SVGElement {
  const room = view.layout.cardWidth - 2 * PADDING;
  const { name, status } = head.data;
  const problems = head.kind === "table" ? head.problems : head.tables.flatMap((table) => table.problems);
  const kind = head.kind === "table" ? (head.data.about?.kind ?? "") : "";
  const badge = status ?? (problems.length > 0 ? count(problems.length, "problem") : kind);
  // The end of a name tells tables apart, so it gets a line of its own.
  const namespace = head.kind === "table" ? ((/^.*[/@](?=.)/s.exec(name) ?? /^.*\.(?=.)/s.exec(name))?.[0] ?? "") : "";
  const above = head.kind === "table" ? namespace : count(head.tables.length, "table");
  const look = classes("aside", status ?? worstOf(problems));
  return stop(
    head,
    "heading",
    0,
    view,
    lettered(above, { x: PADDING, y: 18, size: 12, room: room - widthOf(badge, SMALL) - PADDING, look: "aside" }),
    lettered(name.slice(namespace.length), { x: PADDING, y: 36, size: 14, weight: 700, room, look: "name" }),
    lettered(badge, { x: PADDING + room, y: 18, size: SMALL, anchor: "end", room, look }),
  );
}

export function worstOf(problems: readonly ProblemData[]): ProblemData["severity"] | undefined {
  return (problems.find(({ severity }) => severity === "error") ?? problems[0])?.severity;
}

/** A column of a table's card, or a table of a database's. */
function drawRow(node: Column | Table, y: number, view: View): SVGElement {
  const room = view.layout.cardWidth - 2 * PADDING;
  const { name, status } = node.data;
  const prefix = node.kind === "table" ? `${node.database.data.name}.` : null;
  const label = prefix !== null && name.startsWith(prefix) ? name.slice(prefix.length) : name;
  const aside =
    status ??
    (node.kind === "column"
      ? node.data.type
      : node.data.dependents > 0 && `feeds ${node.data.dependents.toLocaleString("en")}`);
  const weight = view.scene.lit.has(node) ? 600 : 400;
  // The name has first call on the room. What is left of a type must still say something.
  const asideRoom = Math.max(status ? room / 3 : 0, room - widthOf(label, 13, weight) - PADDING);
  const hasAside = aside && asideRoom >= Math.min(room / 4, widthOf(aside, SMALL));
  return stop(
    node,
    classes("row", status, node.kind === "column" && node.data.assumed && "assumed"),
    y,
    view,
    lettered(label, {
      x: PADDING,
      y: BASELINE,
      size: 13,
      weight,
      room: hasAside ? room - asideRoom : room,
      look: "name",
    }),
    hasAside &&
      lettered(aside, { x: PADDING + room, y: BASELINE, size: SMALL, anchor: "end", room: asideRoom, look: "aside" }),
  );
}

function addressOfOpening(opening: Opening, selection: Selection): string {
  const others = selection.openings.filter(({ table, part }) => table !== opening.table || part !== opening.part);
  return addressOf({ ...selection, openings: [...others, opening] });
}

function drawRest(card: Card, { layout, selection }: View): SVGElement {
  const { head } = card;
  const href =
    head.kind === "table"
      ? addressOfOpening({ table: head, part: "columns" }, selection)
      : addressOfNode(head, selection);
  const label = count(restOf(card), head.kind === "table" ? "more column" : "more table");
  return svg(
    "a",
    { class: "rest", href, transform: `translate(0 ${heightOf(card) - ROW_HEIGHT})` },
    svg("rect", { width: layout.cardWidth, height: ROW_HEIGHT, rx: 7 }),
    lettered(label, { x: PADDING, y: BASELINE, size: 12, room: layout.cardWidth }),
  );
}

/** Counts the neighbours on one side that are not drawn. */
function drawStub(table: Table, direction: Direction, { scene, layout, selection }: View): SVGElement | null {
  const hidden = table[direction].filter((edge) => !layout.boxes.has(farEnd(edge, direction))).length;
  if (hidden === 0 || scene.lit.size > 0) return null;
  // Where they cannot all be added to this picture, the table gets one of its own, and the panel lists them.
  const fits = scene.cards.length + hidden <= MAX_OPENED_TABLES;
  const base = fits ? selection : { ...selection, node: table, edge: null, spot: null, depth: 1, openings: [] };
  const label = `+${hidden.toLocaleString("en")}`;
  const width = widthOf(label, SMALL) + 12;
  const x = direction === "inputs" ? 8 - width : layout.cardWidth - 8;
  return svg(
    "a",
    { class: "stub", href: addressOfOpening({ table, part: direction }, base), transform: `translate(${x} -9)` },
    svg("title", {}, `${count(hidden, "more table")} ${direction === "inputs" ? "upstream" : "downstream"}`),
    svg("rect", { width, height: 18, rx: 9 }),
    lettered(label, { x: width / 2, y: 13, size: SMALL, anchor: "middle", room: width }),
  );
}
