import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Edge, GraphNode } from "./graph.js";
import { type Card, restOf, type Scene } from "./scene.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Point, Size {}

export interface Layout extends Size {
  readonly cardWidth: number;
  /** Of each card's heading, and of each of its rows. */
  readonly boxes: ReadonlyMap<GraphNode, Box>;
  readonly routeOf: (edge: Edge<GraphNode>) => Route;
}

/** The line and its arrowhead are SVG paths. */
export interface Route {
  readonly line: string;
  readonly head: string;
  readonly middle: Point;
}

const WIDE_CARD = 232;
/** For a database without rows, of which an overview may need seven abreast. */
const NARROW_CARD = 156;
export const HEADING_HEIGHT = 46;
export const ROW_HEIGHT = 24;
const GAP = 68;
const MARGIN = 32;
const CARD_GAP = 20;
const ARROW = 8;
/** Layout time grows faster than the number of edges. Further ones are drawn, but do not move the cards. */
const MAX_GUIDING_EDGES = 200;

export const heightOf = (card: Card): number =>
  HEADING_HEIGHT + ROW_HEIGHT * (card.rows.length + Math.sign(restOf(card)));

export function layOut({ cards, cardEdges }: Scene): Layout {
  const cardWidth = cards.every(({ head, rows }) => head.kind === "database" && rows.length === 0)
    ? NARROW_CARD
    : WIDE_CARD;
  const keys = new Map<GraphNode, string>(cards.map(({ head }, n) => [head, String(n)]));
  const keyOf = (node: GraphNode): string => keys.get(node.kind === "column" ? node.table : node) ?? "";
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: "LR", ranksep: GAP, nodesep: CARD_GAP, edgesep: 14 });
  const joined = new Set<GraphNode>();
  for (const [n, { from, to }] of cardEdges.entries()) {
    if (from === to || (n >= MAX_GUIDING_EDGES && joined.has(from) && joined.has(to))) continue;
    graph.setEdge(keyOf(from), keyOf(to), {});
    joined.add(from).add(to);
  }
  const linked = cards.filter(({ head }) => joined.has(head));
  for (const card of linked) graph.setNode(keyOf(card.head), { width: cardWidth, height: heightOf(card) });
  const above = linked.length > 0 ? arranged(graph) : { width: 0, height: MARGIN };

  const boxes = new Map<GraphNode, Box>();
  const place = ({ head, rows }: Card, x: number, y: number): void => {
    boxes.set(head, { x, y, width: cardWidth, height: HEADING_HEIGHT });
    for (const [n, row] of rows.entries())
      boxes.set(row, { x, y: y + HEADING_HEIGHT + n * ROW_HEIGHT, width: cardWidth, height: ROW_HEIGHT });
  };
  for (const card of linked) {
    const { x = 0, y = 0, width, height } = graph.node(keyOf(card.head));
    place(card, x - width / 2, y - height / 2);
  }
  const alone = cards.filter(({ head }) => !joined.has(head));
  const size = placeInGrid(alone, cardWidth, above, place);

  const routeOf = ({ from, to }: Edge<GraphNode>): Route => {
    const [start, end] = [boxes.get(from), boxes.get(to)];
    const ends = [keyOf(from), keyOf(to)] as const;
    if (!start || !end) throw new Error("An edge of the scene has an end that is not drawn.");
    return route(start, end, (graph.hasEdge(...ends) && graph.edge(...ends).points) || []);
  };
  return { ...size, cardWidth, boxes, routeOf };
}

/** Lays the graph out within a margin. The size that dagre gives leaves out the lanes above and below the cards. */
function arranged(graph: Graph<GraphLabel, NodeLabel, EdgeLabel>): Size {
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const points = graph.edges().flatMap((edge) => graph.edge(edge).points ?? []);
  const top = points.reduce((least, { y }) => Math.min(least, y), 0);
  const bottom = points.reduce((most, { y }) => Math.max(most, y), height);
  for (const moved of [...points, ...graph.nodes().map((key) => graph.node(key))]) {
    moved.x = (moved.x ?? 0) + MARGIN;
    moved.y = (moved.y ?? 0) + MARGIN - top;
  }
  return { width: width + 2 * MARGIN, height: bottom - top + 2 * MARGIN };
}

/** Puts the cards without edges below the others, and gives the size of it all. */
function placeInGrid(
  cards: readonly Card[],
  cardWidth: number,
  above: Size,
  place: (card: Card, x: number, y: number) => void,
): Size {
  const pitch = cardWidth + GAP;
  const across = Math.max(Math.round(above.width / pitch), Math.min(4, Math.ceil(Math.sqrt(cards.length))));
  let { width, height } = above;
  for (let first = 0; first < cards.length; first += across) {
    const row = cards.slice(first, first + across);
    for (const [n, card] of row.entries()) place(card, MARGIN + n * pitch, height);
    width = Math.max(width, row.length * pitch - GAP + 2 * MARGIN);
    height += Math.max(...row.map(heightOf)) + MARGIN;
  }
  return { width: Math.ceil(Math.max(width, MARGIN)), height: Math.ceil(height) };
}

function route(from: Box, to: Box, points: readonly Point[]): Route {
  const [fromY, toY] = [from.y + from.height / 2, to.y + to.height / 2];
  if (from.x === to.x) {
    const [side, bulge] = [from.x + from.width, from.x + from.width + GAP / 2];
    const line = `M${side},${fromY - 6}C${bulge},${fromY - 12} ${bulge},${toY + 6} ${side + ARROW},${toY + 6}`;
    return { line, head: arrowhead({ x: side, y: toY + 6 }, -1), middle: { x: bulge, y: (fromY + toY) / 2 } };
  }
  // An edge that closes a cycle runs from right to left, a little below those that run forwards.
  const way = Math.sign(to.x - from.x);
  const [half, drop] = [(way * from.width) / 2, way < 0 ? Math.min(from.height, to.height) / 3 : 0];
  // Every second point of dagre's lies in a column of cards, where it has kept a lane free for the edge.
  const lanes = points.filter((_, n) => n % 2 === 0 && n > 0 && n < points.length - 1);
  const start = { x: from.x + from.width / 2 + half, y: fromY + drop };
  const tip = { x: to.x + to.width / 2 - half, y: toY + drop };
  let [at, line] = [start, `M${start.x},${start.y}`];
  for (const lane of lanes) {
    line += `${curve(at, { x: lane.x - half, y: lane.y })}H${lane.x + half}`;
    at = { x: lane.x + half, y: lane.y };
  }
  const end = { x: tip.x - ARROW * way, y: tip.y };
  const middle = lanes[lanes.length >> 1] ?? { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  return { line: line + curve(at, end), head: arrowhead(tip, way), middle };
}

function arrowhead({ x, y }: Point, way: number): string {
  return `M${x},${y}l${-ARROW * way},${-ARROW / 2}v${ARROW}Z`;
}

function curve(from: Point, to: Point): string {
  const middle = (from.x + to.x) / 2;
  return `C${middle},${from.y} ${middle},${to.y} ${to.x},${to.y}`;
}
