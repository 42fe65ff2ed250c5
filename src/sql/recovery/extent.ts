// Where a statement that failed ends. A quote without its partner pairs with one in a later statement, hiding the `;`.
import type { Cursor, Failure } from "../cursor.js";
import { isQuoted, type Token } from "../lexing/token.js";
import type { Span } from "../tree/span.js";
import { words } from "../words.js";

export interface Extent extends Span {
  /** The first quote that seems to have lost its partner. */
  readonly unclosedQuote: Token | null;
  readonly firstInvalid: Token | null;
}

const STATEMENT_END = /;[ \t]*(?:--.*)?\r?\n|;\s*(?:select|insert|create|drop|alter|with|use|set)\s/i;
const BARE_VERBS = words("insert update delete merge create alter drop declare exec execute if truncate print");

/** Reads the statement's tokens again. */
export function findExtent(cursor: Cursor, start: number, failure: Failure): Extent {
  const { text } = cursor;
  let unclosedQuote: Token | null = null;
  let firstInvalid: Token | null = null;
  let firstMultiline: Token | null = null;
  for (cursor.restartAt(start); !cursor.atStatementEnd(); cursor.advance()) {
    const { token } = cursor;
    if (token.start > start && token.start >= failure.token.start && startsBareStatement(cursor)) break;
    if (token.kind === "invalid") firstInvalid ??= token;
    if (!isQuoted(token) || text.startsWith("$", token.start)) continue;
    const inner = text.slice(token.start, token.end);
    const isSuspect =
      touchesName(text, token) || token.end === failure.previous.end || token.start === failure.token.start;
    if (isSuspect && inner.includes("\n")) firstMultiline ??= token;
    if (touchesName(text, token)) unclosedQuote ??= firstMultiline ?? token;
    const hiddenEnd = isSuspect || unclosedQuote !== null ? inner.search(STATEMENT_END) : -1;
    if (hiddenEnd >= 0)
      return { start, end: token.start + hiddenEnd, unclosedQuote: unclosedQuote ?? token, firstInvalid };
  }
  const isOdd = firstInvalid !== null && /['"`]$/.test(text.slice(firstInvalid.start, firstInvalid.end));
  return { start, end: cursor.start, unclosedQuote: isOdd ? unclosedQuote : null, firstInvalid };
}

/** What looks like a closing quote right before a letter is more likely an opening one. */
function touchesName(text: string, { end }: Token): boolean {
  return /[\p{L}\d%$_]/u.test(text.charAt(end));
}

/** Without semicolons, a verb that opens a line is the best sign of the next statement. */
function startsBareStatement(cursor: Cursor): boolean {
  return (
    cursor.has("optional-semicolons") &&
    cursor.atAny(BARE_VERBS) &&
    cursor.previous.word !== "then" &&
    cursor.opensLine()
  );
}
