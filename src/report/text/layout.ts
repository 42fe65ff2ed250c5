import { count } from "../wording.js";
import type { Screen } from "./screen.js";

/** One very long name must not push every other row's next cell off the screen. */
const WIDEST_CELL = 36;

/** The cells, each as wide as the column that they make. */
export function padded(cells: readonly string[], { widthOf }: Screen): string[] {
  const widths = cells.map((cell) => widthOf(cell));
  let widest = 0;
  for (const width of widths) if (width > widest && width <= WIDEST_CELL) widest = width;
  return cells.map((cell, row) => cell.padEnd(cell.length + widest - (widths[row] ?? 0)));
}

/** "a, b and 3 more". */
export function abridged(items: readonly string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** The line that stands for what a list leaves out, if it leaves out anything. */
export function remainder(items: readonly unknown[], most: number, noun: string): string[] {
  return items.length > most ? [`… and ${count(items.length - most, `more ${noun}`)}`] : [];
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Groups of lines, with an empty line between them and a newline at the end. */
export function paragraphs(groups: readonly (readonly string[])[]): string {
  return groups
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map((line) => line.trimEnd()).join("\n")}\n`)
    .join("\n");
}
