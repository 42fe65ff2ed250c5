import { drawCard, type View } from "./cards.js";
import { classes, svg } from "./dom.js";
import { type Edge, edgeName, type GraphNode, tableOf } from "./graph.js";
import { layOut, type Size } from "./layout.js";
import { FONT_FAMILY, lettered, printable, widthOf } from "./lettering.js";
import { sceneOf } from "./scene.js";
import { addressOfEdge, type Selection } from "./selection.js";

/** One SVG, so that what is on screen can be saved and printed as it is. */
export interface Picture extends View {
  readonly element: SVGElement;
}

const SPARE_ROWS = 8;
const THICKEST_FLOW = 4.5;

/** Cards show some rows of no particular interest only while the picture stays within a readable size. */
export function drawPicture(selection: Selection, readable: Size): Picture {
  const withRows = (spareRows: number): View => {
    const scene = sceneOf(selection, spareRows);
    return { scene, layout: layOut(scene), selection, stops: new Map() };
  };
  // Rows make a table's card only higher, and a database's wider too.
  const fits = ({ scene, layout }: View): boolean =>
    layout.height <= readable.height && (layout.width <= readable.width || scene.cards[0]?.head.kind === "table");
  const bare = withRows(0);
  const roomy = fits(bare) ? withRows(SPARE_ROWS) : bare;
  const view = fits(roomy) ? roomy : bare;
  const { scene, layout } = view;
  const edges = [...plainCardEdges(view), ...scene.columnEdges];
  const element = svg(
    "svg",
    {
      class: classes("picture", scene.lit.size > 0 && "tracing"),
      viewBox: `0 0 ${layout.width} ${layout.height}`,
      "font-family": FONT_FAMILY,
      role: "group",
      "aria-label": "Lineage",
    },
    ...edges.map((edge) => drawEdge(edge, view)),
    ...edges.map((edge) => drawCount(edge, view)),
    ...scene.cards.map((card) => drawCard(card, view)),
  );
  return { ...view, element };
}

/** Where column edges join two tables, one more between their headings would say nothing. */
function plainCardEdges({ scene, selection }: View): Edge<GraphNode>[] {
  const pairOf = ({ from, to }: Edge<GraphNode>): string =>
    [from, to].map((end) => (end.kind === "database" ? "" : tableOf(end).data.id)).join(" ");
  const joined = new Set(scene.columnEdges.map(pairOf));
  return scene.cardEdges.filter((edge) => edge === selection.edge || !joined.has(pairOf(edge)));
}

function drawEdge(edge: Edge<GraphNode>, { scene, layout, selection }: View): SVGElement {
  const { from, to, status, parts } = edge;
  const { line, head } = layout.routeOf(edge);
  const ofColumn = from.kind === "column";
  const look = classes(
    "edge",
    status ?? (ofColumn && scene.lit.size === 0 && from.data.status && "affected"),
    ofColumn && scene.lit.has(from) && "lit",
    ofColumn && to.kind === "table" && "use",
    edge === selection.edge && "chosen",
  );
  const thickness = Math.min(THICKEST_FLOW, 1.5 + Math.log2(parts?.length ?? 1) / 2);
  return svg(
    "a",
    { class: look, href: addressOfEdge(edge, selection), tabindex: -1 },
    svg("title", {}, printable(edgeName(edge))),
    svg("path", { class: "reach", d: line }),
    svg("path", { class: "line", d: line, "stroke-width": thickness }),
    svg("path", { class: "head", d: head }),
  );
}

/** How many edges between tables a flow stands for. */
function drawCount(edge: Edge<GraphNode>, { layout }: View): SVGElement | null {
  if (!edge.parts) return null;
  const { x, y } = layout.routeOf(edge).middle;
  const label = edge.parts.length.toLocaleString("en");
  const width = widthOf(label, 11) + 12;
  return svg(
    "g",
    { class: "count", transform: `translate(${x - width / 2} ${y - 9})` },
    svg("rect", { width, height: 18, rx: 9 }),
    lettered(label, { x: width / 2, y: 13, size: 11, anchor: "middle", room: width }),
  );
}
