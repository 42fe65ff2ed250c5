import { describeMatches, describeSelection } from "./describe.js";
import type { Description } from "./description.js";
import { html } from "./dom.js";
import { drawDescription } from "./lists.js";
import { type Search, searchIn } from "./search.js";
import type { Selection } from "./selection.js";

/** All that it takes to show a panel again as it was left. The content keeps the lists that were unfolded. */
export interface PanelState {
  readonly selection: Selection;
  readonly query: string;
  readonly description: Description;
  readonly content: HTMLElement;
  readonly top: number;
}

/** The search box, and below it the matches or else what is chosen. */
export class Panel {
  readonly query = html("input", {
    type: "search",
    placeholder: "Search tables and columns",
    "aria-label": "Search",
    spellcheck: "false",
  });
  readonly #scroller = html("div", { class: "panel", tabindex: 0, role: "group", "aria-label": "Details" });
  readonly element = html("aside", {}, this.query, this.#scroller);
  readonly #search: Search;
  #shown: PanelState;

  constructor(selection: Selection) {
    this.#search = searchIn(selection.graph);
    this.#shown = this.state = this.#stateFor(selection, "");
    this.query.addEventListener("input", () => (this.state = this.#stateFor(this.#shown.selection, this.query.value)));
  }

  get state(): PanelState {
    return { ...this.#shown, top: this.#scroller.scrollTop };
  }

  set state(state: PanelState) {
    this.#shown = state;
    if (this.query.value !== state.query) this.query.value = state.query;
    this.#scroller.replaceChildren(state.content);
    this.#scroller.scrollTop = state.top;
  }

  describe(selection: Selection): void {
    this.state = this.#stateFor(selection, "");
  }

  /** Draws every list to its end, as paper has no buttons. */
  unfold(): void {
    const folded = (): HTMLElement[] => [...this.#scroller.querySelectorAll<HTMLElement>(".more:not([hidden])")];
    for (let buttons = folded(); buttons.length > 0; buttons = folded()) for (const more of buttons) more.click();
  }

  #stateFor(selection: Selection, query: string): PanelState {
    const description = query.trim() === "" ? describeSelection(selection) : describeMatches(this.#search(query));
    return { selection, query, description, content: drawDescription(description, selection), top: 0 };
  }
}
