import { fullNameTip, listControls, pictureControls } from "./controls.js";
import { link } from "./graph.js";
import { onKey } from "./keys.js";
import { MapPage } from "./map-page.js";
import { readData } from "./read-data.js";
import { addressOfName } from "./selection.js";
import { restoreTheme } from "./theme.js";

restoreTheme();

void readData().then((data) => {
  if (data.start && location.hash === "") history.replaceState(null, "", addressOfName(data.start));
  const page = new MapPage(link(data));
  addEventListener("hashchange", () => page.followAddress());
  addEventListener("keydown", (event) => onKey(event, page));
  addEventListener("beforeprint", () => page.panel.unfold());
  // A match that is chosen already changes no address, and must still end the search.
  page.panel.element.addEventListener("click", ({ target }) => {
    const isChosen = target instanceof Element && target.closest("a")?.hash === location.hash;
    if (isChosen && page.panel.query.value !== "") page.endSearch();
  });
  page.panel.element.append(listControls(page));
  page.main.append(fullNameTip(page), pictureControls(page));
  page.followAddress();
});
