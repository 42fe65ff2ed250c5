// Nothing that could read or write a table is passed over in silence. Whatever skips a token asks here first, so a new
// rule needs no word of its own.
import type { Cursor } from "./cursor.js";
import type { Problem } from "./script.js";
import { nodesIn } from "./tree/nodes.js";
import { coveredBy } from "./tree/span.js";
import type { Statement } from "./tree/statement.js";
import { words } from "./words.js";

const MESSAGE =
  "The tables that this reads or writes are left out of the lineage, because SQL is not supported in this part of a statement.";
const AFTER_PRIVILEGE = words(", on to from");
const BEFORE_INTO = words("insert merge replace errors");
const FROM_OR_END = /\bfrom\b|;(?!\S)|$/gi;

export function warnOfPassedOver(cursor: Cursor, offset = cursor.start): void {
  cursor.warn("unsupported", MESSAGE, offset);
}

/** Warns if the token that is about to be skipped opens a query or a change. `withoutThoseRead` has the last word. */
export function noteSkipped(cursor: Cursor): void {
  if (cursor.token.kind === "word" && opensDataStatement(cursor)) warnOfPassedOver(cursor);
}

function opensDataStatement(cursor: Cursor): boolean {
  switch (cursor.token.word) {
    case "select":
      return !AFTER_PRIVILEGE.has(cursor.peek().word);
    case "into":
      return BEFORE_INTO.has(cursor.previous.word);
    case "overwrite":
      return cursor.previous.word === "insert";
    case "from":
      return cursor.previous.word === "delete";
    case "update":
      return cursor.peek().word !== "statistics" && (cursor.peek(2).word === "set" || cursor.peek(2).word === ".");
    default:
      return false;
  }
}

/** Takes back the warnings for queries that another rule has read after all or that read no table, and repeats. */
export function withoutThoseRead(
  problems: readonly Problem[],
  statements: readonly Statement[],
  text: string,
): readonly Problem[] {
  if (!problems.some(({ message }) => message === MESSAGE)) return problems;
  const nodes = nodesIn(statements);
  const selects = new Set(nodes.filter((node) => node.kind === "select").map(({ start }) => start));
  const unreadable = nodes.filter((node) => node.kind === "unreadable");
  const isUnreadable = coveredBy(unreadable.sort((left, right) => left.start - right.start));
  let warnedUpTo = -1;
  const isNeeded = ({ offset }: Problem): boolean => {
    if (offset < warnedUpTo || selects.has(offset) || isUnreadable(offset)) return false;
    FROM_OR_END.lastIndex = offset;
    const stop = FROM_OR_END.exec(text);
    if (text.slice(offset, offset + 6).toLowerCase() === "select" && stop?.[0].toLowerCase() !== "from") return false;
    warnedUpTo = text.indexOf(";", offset) + 1 || text.length;
    return true;
  };
  return problems.filter((problem) => problem.message !== MESSAGE || isNeeded(problem));
}
