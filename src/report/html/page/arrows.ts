import type { Point } from "@dagrejs/dagre";
import { farEnd, type GraphNode } from "./graph.js";
import type { Picture } from "./picture.js";

const steps = new Map([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

/** How much nearer something must be to win over what lies straight ahead. */
const SIDEWAYS_COST = 3;

/** Moves the focus to a heading or row in an arrow's direction. From a lit one, it stays on the lit path. */
export function moveInPicture(event: KeyboardEvent, picture: Picture): void {
  const step = steps.get(event.key);
  if (step === undefined) return;
  event.preventDefault();
  const [from] = [...picture.stops].find(([, stop]) => stop === document.activeElement) ?? [];
  if (!from) return focusPicture(picture);
  const to = picture.scene.lit.has(from) ? alongPath(from, step, picture) : nearest(from, step, picture);
  const stop = to && picture.stops.get(to);
  stop?.focus({ preventScroll: true });
  stop?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function boxOf(node: GraphNode, { layout }: Picture): Point {
  return layout.boxes.get(node) ?? { x: 0, y: 0 };
}

/** Left and right take an edge. Up and down go through all that is lit, so that every branch can be reached. */
function alongPath(from: GraphNode, step: Point, picture: Picture): GraphNode | undefined {
  const at = (node: GraphNode): Point => boxOf(node, picture);
  if (step.x === 0) {
    const lit = [...picture.stops.keys()].filter((node) => picture.scene.lit.has(node));
    lit.sort((a, b) => at(a).x - at(b).x || at(a).y - at(b).y);
    return lit[lit.indexOf(from) + step.y];
  }
  const [back, ahead] = step.x < 0 ? (["outputs", "inputs"] as const) : (["inputs", "outputs"] as const);
  const ends = picture.scene.columnEdges
    .filter((edge) => farEnd(edge, back) === from)
    .map((edge) => farEnd(edge, ahead));
  const distance = (node: GraphNode): number => Math.hypot(at(node).x - at(from).x, at(node).y - at(from).y);
  return ends.filter((end) => end !== from).sort((a, b) => distance(a) - distance(b))[0];
}

function nearest(from: GraphNode, step: Point, picture: Picture): GraphNode | undefined {
  const origin = boxOf(from, picture);
  const ahead = [...picture.stops.keys()].flatMap((node) => {
    const { x, y } = boxOf(node, picture);
    const along = (x - origin.x) * step.x + (y - origin.y) * step.y;
    const across = step.x === 0 ? x - origin.x : y - origin.y;
    return along > 1 ? [{ node, cost: along + SIDEWAYS_COST * Math.abs(across) }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.node;
}

export function focusPicture({ stops, selection: { node } }: Picture): void {
  const [first] = stops.values();
  ((node && stops.get(node)) ?? first)?.focus({ preventScroll: true });
}

/** Moves the focus up and down the search box and the entries below it. */
export function moveInList(event: KeyboardEvent, sidebar: HTMLElement): void {
  const step = steps.get(event.key)?.y;
  const stops = [...sidebar.querySelectorAll<HTMLElement>("input, .panel a, .more:not([hidden])")];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  if (!step || at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
