import { html } from "./dom.js";
import type { GraphNode } from "./graph.js";
import type { Box, Size } from "./layout.js";
import type { Picture } from "./picture.js";

export const ZOOM_STEP = 1.25;
const MIN_ZOOM = 0.02;
const MAX_ZOOM = 2;
/** Below this, names are hard to read, so a larger picture starts at its chosen part instead of whole. */
export const READABLE_ZOOM = 0.56;
/** Where nothing is chosen, seeing it all is worth smaller letters. */
const OVERVIEW_ZOOM = 0.45;
const PARTIAL_ZOOM = 0.85;
const DRAG_THRESHOLD = 4;
const FOCUS_MARGIN = 48;

export interface Position {
  readonly zoom: number;
  readonly left: number;
  readonly top: number;
}

/** A window on the picture. The browser scrolls it, so touch, wheels and focus work as on any page. */
export class Viewport {
  readonly element = html("div", { class: "viewport", tabindex: 0, role: "region", "aria-label": "Picture" });
  #picture: Picture | null = null;
  #zoom = 1;

  constructor() {
    this.element.addEventListener(
      "wheel",
      (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150));
      },
      { passive: false },
    );
    this.element.addEventListener("pointerdown", (event) => {
      if (event.pointerType === "mouse" && event.button === 0) this.#drag(event);
    });
    this.element.addEventListener("dragstart", (event) => event.preventDefault());
  }

  get position(): Position {
    return { zoom: this.#zoom, left: this.element.scrollLeft, top: this.element.scrollTop };
  }

  show(picture: Picture, { zoom, left, top }: Position): void {
    if (picture !== this.#picture) this.element.replaceChildren(picture.element);
    this.#picture = picture;
    this.#setZoom(zoom);
    this.element.scrollTo(left, top);
  }

  /** Shows the whole picture if that leaves it readable, and else these nodes. */
  frame(nodes: readonly GraphNode[]): void {
    const [whole, part] = [this.#around([]), this.#around(nodes)];
    const fits = this.#zoomThatFits(whole);
    if (nodes.length === 0) this.#setZoom(Math.max(fits, OVERVIEW_ZOOM));
    else this.#setZoom(fits >= READABLE_ZOOM ? fits : Math.min(PARTIAL_ZOOM, this.#zoomThatFits(part)));
    this.#centre(part.x + part.width / 2, part.y + part.height / 2);
  }

  /** Moves the picture only if one of these nodes is out of sight. */
  reveal(nodes: readonly GraphNode[]): void {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    const isInSight = (node: GraphNode): boolean => {
      const box = this.#picture?.stops.get(node)?.getBoundingClientRect();
      return !box || (box.left >= left && box.right <= right && box.top >= top && box.bottom <= bottom);
    };
    if (!nodes.every(isInSight)) this.frame(nodes);
  }

  fit(): void {
    this.#setZoom(this.#zoomThatFits(this.#around([])));
  }

  zoomBy(factor: number): void {
    if (!this.#picture) return;
    const [frame, picture] = [this.element.getBoundingClientRect(), this.#picture.element.getBoundingClientRect()];
    const x = (frame.x + frame.width / 2 - picture.x) / this.#zoom;
    const y = (frame.y + frame.height / 2 - picture.y) / this.#zoom;
    this.#setZoom(this.#zoom * factor);
    this.#centre(x, y);
  }

  /** The box around some nodes; around none, the whole picture. */
  #around(nodes: readonly GraphNode[]): Box {
    const layout = this.#picture?.layout;
    const boxes = nodes.flatMap((node) => layout?.boxes.get(node) ?? []);
    if (boxes.length === 0) return { x: 0, y: 0, width: layout?.width ?? 1, height: layout?.height ?? 1 };
    const x = Math.min(...boxes.map((box) => box.x)) - FOCUS_MARGIN;
    const y = Math.min(...boxes.map((box) => box.y)) - FOCUS_MARGIN;
    const right = Math.max(...boxes.map((box) => box.x + box.width)) + FOCUS_MARGIN;
    const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + FOCUS_MARGIN;
    return { x, y, width: right - x, height: bottom - y };
  }

  #zoomThatFits({ width, height }: Size): number {
    const { offsetWidth, offsetHeight } = this.element;
    // A pixel to spare, or rounding brings up scroll bars.
    return Math.min(1, (offsetWidth - 1) / width, (offsetHeight - 1) / height);
  }

  #setZoom(zoom: number): void {
    const { width, height } = this.#around([]);
    this.#zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom));
    this.#picture?.element.setAttribute("width", String(width * this.#zoom));
    this.#picture?.element.setAttribute("height", String(height * this.#zoom));
  }

  #centre(x: number, y: number): void {
    this.element.scrollTo(
      x * this.#zoom - this.element.clientWidth / 2,
      y * this.#zoom - this.element.clientHeight / 2,
    );
  }

  #drag(start: PointerEvent): void {
    const { element } = this;
    const { scrollLeft, scrollTop } = element;
    const released = new AbortController();
    addEventListener(
      "pointermove",
      ({ x, y, pointerId }) => {
        if (!element.hasPointerCapture(pointerId) && Math.hypot(x - start.x, y - start.y) < DRAG_THRESHOLD) return;
        // The capture also keeps the release from counting as a click on the link where the drag began.
        element.setPointerCapture(pointerId);
        element.scrollTo(scrollLeft + start.x - x, scrollTop + start.y - y);
      },
      { signal: released.signal },
    );
    addEventListener("pointerup", () => released.abort(), { signal: released.signal });
  }
}
