import { moveInList, moveInPicture } from "./arrows.js";
import { go, type MapPage } from "./map-page.js";
import { widened } from "./selection.js";
import { ZOOM_STEP } from "./viewport.js";

export function onKey(event: KeyboardEvent, page: MapPage): void {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target instanceof HTMLSelectElement)
    return;
  if (!(target instanceof Element)) return;
  if (page.panel.element.contains(target)) moveInList(event, page.panel.element);
  else if (!target.closest(".sql-view")) moveInPicture(event, page.picture);

  const act = target === page.panel.query ? searchAction(event.key, page) : pageAction(event.key, page);
  if (act === undefined) return;
  event.preventDefault();
  act();
}

function searchAction(key: string, page: MapPage): (() => void) | undefined {
  if (key === "Enter") return () => page.panel.element.querySelector<HTMLElement>(".entry")?.click();
  if (key !== "Escape") return undefined;
  return () => {
    page.panel.query.blur();
    page.endSearch();
  };
}

function pageAction(key: string, page: MapPage): (() => void) | undefined {
  const { selection, panel, viewport } = page;
  switch (key) {
    case "/":
      return () => panel.query.focus();
    case "Escape":
      if (panel.query.value !== "") return () => page.endSearch();
      return () => go(selection.spot && !selection.edge ? { ...selection, spot: null } : widened(selection));
    case "+":
    case "=":
      return () => viewport.zoomBy(ZOOM_STEP);
    case "-":
      return () => viewport.zoomBy(1 / ZOOM_STEP);
    case "0":
      return () => viewport.fit();
    default:
      return undefined;
  }
}
