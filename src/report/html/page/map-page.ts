import { focusPicture } from "./arrows.js";
import { html } from "./dom.js";
import { fullName, type Graph } from "./graph.js";
import { Panel, type PanelState } from "./panel.js";
import { drawPicture, type Picture } from "./picture.js";
import { addressOf, readAddress, type Selection } from "./selection.js";
import { SqlView } from "./sql-view.js";
import { type Position, READABLE_ZOOM, Viewport } from "./viewport.js";

/** An entry of the browser's history, as it was left. */
interface Visit {
  readonly picture: Picture;
  readonly position: Position;
  readonly panel: PanelState;
  readonly focused: Element | null;
}

/** As many as a browser's history holds. */
const MAX_VISITS = 50;
/** Of the caption and the buttons. */
const BARS_HEIGHT = 80;

/** Shows what the address names. */
export class MapPage {
  readonly viewport = new Viewport();
  readonly caption = html("p", { class: "caption", role: "status" });
  readonly panel: Panel;
  selection: Selection;
  picture: Picture;
  readonly #sql = new SqlView();
  readonly main = html("main", {}, this.caption, this.viewport.element, this.#sql.element);
  /** By the key in `history.state`. */
  readonly #visits = new Map<unknown, Visit>();
  #key: unknown = null;

  constructor(private readonly graph: Graph) {
    this.selection = readAddress(location.hash, graph).selection;
    this.panel = new Panel(this.selection);
    document.body.append(this.main, this.panel.element);
    this.picture = this.#pictureOf(this.selection);
  }

  followAddress(): void {
    const { selection: left, viewport, panel } = this;
    const isFirst = this.#key === null;
    if (!isFirst) this.#remember();
    const visit = this.#visits.get(history.state);
    if (!visit) history.replaceState(Math.random(), "");
    this.#key = history.state;

    const { selection, stale } = readAddress(location.hash, this.graph);
    const { node, spot, depth } = (this.selection = selection);
    // A line of SQL comes and goes without a change to the rest, so that the reader keeps their place in a list.
    const isSameView = addressOf({ ...left, spot }) === addressOf(selection);
    this.picture = visit?.picture ?? (isSameView ? this.picture : this.#pictureOf(selection));
    const { scene } = this.picture;
    this.caption.textContent = stale === null ? scene.caption : `This map has no ${stale}.`;
    document.title = node ? `${fullName(node)} · Lineage map` : "Lineage map";
    this.#sql.show(selection);
    viewport.show(this.picture, visit?.position ?? viewport.position);
    if (visit) {
      panel.state = visit.panel;
      if (visit.focused instanceof HTMLElement || visit.focused instanceof SVGElement)
        visit.focused.focus({ preventScroll: true });
      return;
    }
    const hasMoreOpen = isFirst ? node?.kind !== "column" : selection.openings.length > left.openings.length;
    const focus = scene.opened && hasMoreOpen && !selection.edge ? [scene.opened] : scene.focus;
    if (isFirst || node !== left.node || depth !== left.depth || !spot !== !left.spot) viewport.frame(focus);
    else viewport.reveal(focus);
    if (isFirst || !isSameView) this.endSearch();
  }

  endSearch(): void {
    const keepsFocus = document.activeElement instanceof HTMLSelectElement;
    this.panel.describe(this.selection);
    if (this.selection.node !== null && !keepsFocus) focusPicture(this.picture);
  }

  #pictureOf(selection: Selection): Picture {
    const { offsetWidth, offsetHeight } = this.main;
    const readable = { width: offsetWidth / READABLE_ZOOM, height: (offsetHeight - BARS_HEIGHT) / READABLE_ZOOM };
    return drawPicture({ ...selection, spot: null }, readable);
  }

  #remember(): void {
    const { picture, viewport, panel } = this;
    this.#visits.delete(this.#key);
    this.#visits.set(this.#key, {
      picture,
      position: viewport.position,
      panel: panel.state,
      focused: document.activeElement,
    });
    if (this.#visits.size > MAX_VISITS) this.#visits.delete(this.#visits.keys().next().value);
  }
}

export function go(selection: Selection): void {
  location.hash = addressOf(selection);
}
