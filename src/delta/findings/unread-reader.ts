import { coded } from "../../sql/codes.js";
import type { Change } from "../model.js";
import { type RawFinding, type RuleContext, located } from "./context.js";

const WORD = /[\p{L}\p{N}_]+/gu;

/** SQL that could not be read, and that names a table or a column which the change takes away. Only words are compared. */
export function unreadReaders({ before, after, changes }: RuleContext): RawFinding[] {
  const losses = changes.flatMap((change) => {
    const loss = lossOf(change);
    const dataset = before.datasets.get(change.dataset);
    const isTable = dataset?.kind === "table" || dataset?.kind === "view";
    // A name with a variable in it belongs to its own file.
    return loss && isTable && dataset.naming !== "directory" && dataset.naming !== "templated"
      ? [{ ...loss, change, table: dataset.path.at(-1) ?? "" }]
      : [];
  });
  if (losses.length === 0) return [];
  const unread = after.statements().filter(({ isReadable }) => !isReadable);
  return unread.flatMap(({ sql, place }) => {
    const words = new Set(wordsIn(sql));
    const isNamed = (name: string): boolean =>
      wordsIn(name).length > 0 && wordsIn(name).every((word) => words.has(word));
    return losses
      .filter(({ table, column }) => isNamed(table) && (column === undefined || isNamed(column)))
      .map(({ change: { dataset, place: cause }, column, fate }): RawFinding => ({
        ...coded("unread-reader"),
        message: `${column === undefined ? dataset : `${dataset}.${column}`} is ${fate}, and this SQL mentions it but could not be read; check whether it still works`,
        ...located(place, cause?.revision === "after" ? cause : undefined),
        subject: { datasets: [dataset], column },
      }));
  });
}

function lossOf({ kind, column, before }: Change): { readonly column?: string; readonly fate: string } | null {
  if (kind === "column-renamed") return { column: String(before), fate: `renamed to ${column}` };
  return kind === "dataset-removed" || kind === "column-removed" ? { column, fate: "removed" } : null;
}

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
