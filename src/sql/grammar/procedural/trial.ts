// Procedural languages have far more forms than this grammar. One that it lacks is passed over, and is no error.
import { type Cursor, Failure } from "../../cursor.js";
import type { Span } from "../../tree/span.js";
import type { Statement } from "../../tree/statement.js";
import { discardedQueries } from "../checks/subqueries.js";
import { atStatementBoundary, skipEnclosingStatement, skipStatement } from "../common/skipping.js";

export function spanFrom(cursor: Cursor, start: number): Span {
  return { start, end: cursor.previousEnd };
}

/** What a rule reads, if it stops where it should. Otherwise null, and the cursor is back where it was. */
export function onTrial<Node>(
  cursor: Cursor,
  rule: (cursor: Cursor) => Node,
  isDone: (cursor: Cursor) => boolean,
): Node | null {
  const { start, token, previous, problems } = cursor;
  const count = problems.length;
  const outcome = cursor.attempt(() => rule(cursor));
  if (outcome instanceof Failure && outcome.code === "limit-exceeded") throw outcome;
  if (!(outcome instanceof Failure) && isDone(cursor)) return outcome;
  problems.length = count;
  if (cursor.token !== token) cursor.restartAt(start);
  cursor.previous = previous;
  return null;
}

export function atStepEnd(cursor: Cursor): boolean {
  if (!cursor.has("optional-semicolons")) return cursor.atStatementEnd();
  return atStatementBoundary(cursor) || cursor.opensLine();
}

/** A whole statement, from its verb. If that fails, `otherwise` says what it may have done. */
export function stepOnTrial(
  cursor: Cursor,
  rule: (cursor: Cursor) => readonly Statement[],
  otherwise: (span: Span) => readonly Statement[] = (span) => unreadValue(cursor, span),
): readonly Statement[] {
  const { start } = cursor;
  const read = onTrial(cursor, rule, atStepEnd);
  if (read) return read;
  cursor.advance();
  if (cursor.has("optional-semicolons")) skipStatement(cursor);
  else skipEnclosingStatement(cursor);
  return otherwise(spanFrom(cursor, start));
}

export function unreadValue(cursor: Cursor, { start, end }: Span): readonly Statement[] {
  if (/\b(?:select|from)\b/i.test(cursor.text.slice(start, end)))
    cursor.warn(
      "unsupported",
      "This statement of the routine could not be read, so the value that it sets is left out of the lineage.",
      start,
    );
  return discardedQueries(cursor, start, end);
}
