import { count } from "../../wording.js";
import { button, html } from "./dom.js";
import { fullName } from "./graph.js";
import { go, type MapPage } from "./map-page.js";
import { csvOfLists, download, pngOf, svgOf } from "./saving.js";
import { depths } from "./selection.js";
import { switchTheme } from "./theme.js";
import { ZOOM_STEP } from "./viewport.js";

const KEYS = "/ search · arrows move · Enter choose · Esc back";
/** Without it, Excel takes a CSV file to be in the system's own encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

function fileName({ selection: { node } }: MapPage, extension: string): string {
  return `${
    node
      ? fullName(node)
          .replace(/[^\p{L}\p{N}._-]+/gu, "-")
          .slice(0, 80)
      : "map"
  }-lineage.${extension}`;
}

export function pictureControls(page: MapPage): HTMLElement {
  const { viewport, caption } = page;
  const savePng = (): void =>
    void pngOf(page.picture).then(
      (png) => download(png, fileName(page, "png")),
      () => (caption.textContent = "The browser could not make a PNG of this picture. Save it as SVG."),
    );
  const saveSvg = (): void =>
    download(new Blob([svgOf(page.picture)], { type: "image/svg+xml" }), fileName(page, "svg"));
  return html(
    "footer",
    {},
    html("span", { class: "keys" }, KEYS),
    depthControl(page),
    button("−", "Zoom out", () => viewport.zoomBy(1 / ZOOM_STEP)),
    button("+", "Zoom in", () => viewport.zoomBy(ZOOM_STEP)),
    button("Fit", "Fit the window", () => viewport.fit()),
    button("Save SVG", "Save SVG of the picture", saveSvg),
    button("Save PNG", "Save PNG of the picture", savePng),
    button("◐", "Switch between light and dark", switchTheme),
  );
}

function depthControl(page: MapPage): HTMLElement {
  const label = (depth: number): string => (depth === Infinity ? "All steps" : count(depth, "step"));
  const options = depths.map((depth) => html("option", { value: depth }, label(depth)));
  const select = html("select", { "aria-label": "Steps to draw" }, ...options);
  const update = (): void => {
    select.value = String(page.selection.depth);
    select.hidden = page.selection.node?.kind !== "table";
  };
  select.addEventListener("change", () => go({ ...page.selection, depth: Number(select.value) }));
  addEventListener("hashchange", update);
  update();
  return select;
}

export function listControls(page: MapPage): HTMLElement {
  const csv = (): string => csvOfLists(page.panel.state.description, page.selection.graph);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(csv());
      page.caption.textContent = "The lists are copied, as CSV.";
    } catch {
      page.caption.textContent = "The browser does not let this page copy. Save the lists as CSV.";
    }
  };
  const save = (): void => download(new Blob([BYTE_ORDER_MARK, csv()], { type: "text/csv" }), fileName(page, "csv"));
  return html(
    "footer",
    {},
    button("Copy", "Copy the lists", () => void copy()),
    button("Save CSV", "Save CSV of the lists", save),
    button("Print", "Print the picture and the lists", () => print()),
  );
}

/** Shows the whole of a cut name while the pointer or the focus is on it. */
export function fullNameTip({ viewport }: MapPage): HTMLElement {
  const tip = html("p", { class: "full-name", role: "tooltip", hidden: "" });
  const update = ({ target }: Event): void => {
    const link = target instanceof Element ? target.closest(".heading, .row") : null;
    tip.hidden = !link?.querySelector(".cut");
    tip.textContent = link?.querySelector("title")?.textContent ?? "";
  };
  for (const type of ["pointerover", "focusin"]) viewport.element.addEventListener(type, update);
  for (const type of ["pointerleave", "focusout"]) viewport.element.addEventListener(type, () => (tip.hidden = true));
  return tip;
}
