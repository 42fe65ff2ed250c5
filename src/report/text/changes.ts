import type { Change, ChangeKind } from "../../delta/model.js";
import { changedSql } from "../differing-sql.js";
import { differingExcerpt, excerpt } from "../excerpt.js";
import { isLoss } from "../touched.js";
import { abridged, indented, remainder } from "./layout.js";
import { type Palette, terminalSafe } from "./terminal.js";

const MOST_CHANGES = 30;
const MOST_VALUES = 6;
const LONGEST_SQL = 160;

const MARKS: Record<ChangeKind, readonly [mark: string, color: "green" | "red" | "yellow"]> = {
  "dataset-added": ["+", "green"],
  "dataset-removed": ["-", "red"],
  "upstream-added": ["+", "green"],
  "upstream-removed": ["-", "red"],
  "column-added": ["+", "green"],
  "column-removed": ["-", "red"],
  "column-renamed": ["~", "yellow"],
  "column-retyped": ["~", "yellow"],
  "column-rewired": ["~", "yellow"],
  "column-recomputed": ["~", "yellow"],
  "rows-changed": ["~", "yellow"],
};

/** One dataset's changes, under its name. */
export function changeLines(dataset: string, changes: readonly Change[], palette: Palette): string[] {
  const ordered = [...changes.filter(isLoss), ...changes.filter((change) => !isLoss(change))];
  const lines = ordered.slice(0, MOST_CHANGES).flatMap((change) => {
    const [mark, color] = MARKS[change.kind];
    const place = change.place && palette.dim(terminalSafe(`${change.place.file}:${change.place.line}`));
    const headline = `${palette[color](mark)} ${terminalSafe(summaryOf(change))}  ${place ?? ""}`;
    return [headline, ...indented(indented(sqlLines(change, palette)))];
  });
  return [palette.bold(terminalSafe(dataset)), ...indented([...lines, ...remainder(ordered, MOST_CHANGES, "change")])];
}

export function summaryOf({ kind, column = "", before, after }: Change): string {
  const [older, newer] = [listOf(before), listOf(after)];
  switch (kind) {
    case "dataset-added":
      return "added";
    case "dataset-removed":
      return "removed";
    case "upstream-added":
      return `now reads ${newer}`;
    case "upstream-removed":
      return `no longer reads ${older}`;
    case "column-added":
      return `${column} added${newer && newer !== column ? `: ${excerpt(newer, LONGEST_SQL)}` : ""}`;
    case "column-removed":
      return `${column} removed`;
    case "column-renamed":
      return `${older} renamed to ${newer}`;
    case "column-retyped":
      return `${column} retyped from ${older} to ${newer}`;
    case "column-rewired":
      return `${column} ${newer ? `now comes from ${newer}` : "no longer comes from a column"} (was ${older || "none"})`;
    case "column-recomputed":
      return `${column} is computed differently`;
    case "rows-changed":
      return "filters, joins or groups differently";
  }
}

function listOf(value: Change["before"]): string {
  return abridged([value ?? []].flat(), MOST_VALUES);
}

/** The SQL that went and the SQL that came. */
function sqlLines(change: Change, palette: Palette): string[] {
  const linesOf = (mark: string, texts: readonly string[], others: readonly string[]): string[] => [
    ...texts
      .slice(0, MOST_VALUES)
      .map((sql) => `${mark} ${terminalSafe(differingExcerpt(sql, others.slice(0, MOST_VALUES), LONGEST_SQL))}`),
    ...remainder(texts, MOST_VALUES, "condition"),
  ];
  const [gone, come] = changedSql(change);
  return [...linesOf(palette.red("-"), gone, come), ...linesOf(palette.green("+"), come, gone)];
}
