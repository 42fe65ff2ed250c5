import type { FileData, Spot } from "../data.js";
import { breakable, html } from "./dom.js";
import type { Graph } from "./graph.js";
import { addressOf, type Selection } from "./selection.js";

function linesOf(file: FileData | undefined): { number: number; text: string }[] {
  return (file?.runs ?? []).flatMap(([first, run]) => run.split("\n").map((text, n) => ({ number: first + n, text })));
}

export function placeOf([file, line]: Spot, { files }: Graph): string {
  return `${files[file]?.path}:${line}${files[file]?.revision === "before" ? ", before the change" : ""}`;
}

/** A site's expression, or else the line as it is written. */
export function sqlAt([file, line, , expression]: Spot, { files }: Graph): string {
  if (typeof expression === "string") return expression;
  const [first, run] = files[file]?.runs.findLast(([first]) => first <= line) ?? [line, ""];
  return run.split("\n", line - first + 1)[line - first]?.trim() ?? "";
}

/** The lines of a file below the picture, with one of them marked. */
export class SqlView {
  readonly element = html("section", { class: "sql-view", "aria-label": "SQL", hidden: "" });

  show(selection: Selection): void {
    const { graph, spot } = selection;
    this.element.hidden = spot === null;
    if (spot === null) return this.element.replaceChildren();
    const lines = linesOf(graph.files[spot[0]]);
    const code = html("div", { class: "lines", tabindex: 0, role: "group", "aria-label": "Lines of the file" });
    for (const [n, { number, text }] of lines.entries()) {
      if (n > 0 && lines[n - 1]?.number !== number - 1) code.append(html("hr"));
      code.append(
        html(number === spot[1] ? "mark" : "div", {}, html("span", {}, String(number)), html("code", {}, text)),
      );
    }
    const mark = code.querySelector("mark");
    const close = html("a", { href: addressOf({ ...selection, spot: null }) }, "Close");
    this.element.replaceChildren(
      html("header", {}, html("h2", {}, ...breakable(placeOf(spot, graph))), close),
      mark ? code : html("p", {}, "The map does not hold this line."),
    );
    if (mark) code.scrollTop = mark.offsetTop - code.clientHeight / 2;
  }
}
