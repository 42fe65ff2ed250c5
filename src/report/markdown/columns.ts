import { qualified } from "../../delta/revision.js";
import type { Column } from "../../lineage/model.js";
import { blocks, codes, remainder, table } from "./blocks.js";
import { code } from "./inline.js";

/** Each column with what it is made from. `most` bounds the rows, and the lines in a cell. */
export function columnTable(columns: readonly Column[], most = Infinity): string {
  const lines = (texts: readonly string[]): string => codes(texts, most).join("<br>");
  const row = ({ name, assumed, type, sources, derivations }: Column): string[] => [
    code(name) + (assumed ? " (assumed)" : ""),
    type === null ? "" : code(type),
    lines(sources.map(qualified)),
    lines([...new Set(derivations.map(({ expression }) => expression))]),
  ];
  return blocks(
    table(["Column", "Type", "Sources", "Expression"], columns.slice(0, most).map(row)),
    remainder(columns, most),
  );
}
