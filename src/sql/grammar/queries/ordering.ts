import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import type { Expression, SortKey } from "../../tree/expression.js";
import type { Query } from "../../tree/query.js";
import { words } from "../../words.js";
import { parseExpression } from "../expressions/expressions.js";
import { commaSeparated } from "../common/lists.js";
import { parseLabel, parseTableName } from "../common/names.js";
import { acceptInto, acceptWindows } from "./selects.js";
import { skipBrackets, skipListItem } from "../common/skipping.js";
import { parseSortKeys } from "../expressions/windows.js";
import { acceptSampleClause } from "./clauses.js";
import { parseAssignment } from "../dml/assignments.js";

const SORTING = words("order cluster distribute sort zorder");
const LIMITING = words("limit offset fetch");
const LOCKS = words("update share no key read");
const LOCK_WORDS = words("update share no key read only nowait skip locked");
const ROW_WORDS = words("row rows percent only");

export function atOrdering(cursor: Cursor): boolean {
  return cursor.atAny(SORTING) || cursor.atAny(LIMITING);
}

/** { (ORDER | CLUSTER | DISTRIBUTE | SORT) BY keys } [LIMIT …] [OFFSET …] [FETCH …] [FOR UPDATE …] */
export function parseOrdering(cursor: Cursor, query: Query): Query {
  if (cursor.token.kind !== "word") return query;
  const tail = cursor.token.start;
  let keys: readonly SortKey[] = NONE;
  for (let clause = 0; clause < SORTING.size && cursor.acceptAny(SORTING); clause++) {
    cursor.acceptIf("connect-by", "siblings");
    keys = keys.concat(parseSortKeys(cursor));
  }
  const windows = acceptWindows(cursor);
  const body = windows.length > 0 && query.kind === "select" ? { ...query, windows } : query;
  cursor.skipHidden();
  let limits = cursor.atAny(LIMITING) ? parseLimits(cursor) : NONE;
  if (limits.length > 0 && cursor.at("by") && cursor.has("query-settings")) {
    keys = keys.concat(parseSortKeys(cursor));
    limits = limits.concat(parseLimits(cursor));
  }
  acceptSampleClause(cursor);
  skipQueryOptions(cursor);
  if (keys.length === 0 && limits.length === 0) return body;
  cursor.wrap();
  return { kind: "ordered", body, keys, limits, tail, start: body.start, end: cursor.previousEnd };
}

function parseLimits(cursor: Cursor): readonly Expression[] {
  let offset = acceptOffset(cursor);
  let limit: Expression | null = null;
  if (cursor.accept("limit")) {
    if (cursor.peek().word === "%" && cursor.has("sample-clause")) cursor.skip(2);
    else if (!cursor.accept("all")) limit = parseExpression(cursor);
    cursor.acceptIf("sample-clause", "percent");
    if (cursor.has("query-settings")) cursor.acceptWords("with", "ties");
    if (cursor.accept(",")) [offset, limit] = [limit, parseExpression(cursor)];
  } else if (acceptFetch(cursor)) {
    if (!cursor.atAny(ROW_WORDS)) limit = parseExpression(cursor);
    while (cursor.atAny(ROW_WORDS)) cursor.advance();
    cursor.acceptWords("with", "ties");
  }
  return [limit, offset ?? acceptOffset(cursor)].filter((expression) => expression !== null);
}

/** `FETCH NEXT FROM` is a statement of its own. */
function acceptFetch(cursor: Cursor): boolean {
  if (cursor.peek().kind === "number") return cursor.acceptIf("bare-fetch", "fetch");
  return (
    cursor.peek(2).word !== "from" && (cursor.acceptWords("fetch", "first") || cursor.acceptWords("fetch", "next"))
  );
}

function acceptOffset(cursor: Cursor): Expression | null {
  if (!cursor.accept("offset")) return null;
  const offset = parseExpression(cursor);
  cursor.acceptAny(ROW_WORDS);
  return offset;
}

/** Locks, hints and output formats. */
function skipQueryOptions(cursor: Cursor): void {
  cursor.skipHidden();
  acceptInto(cursor);
  while (cursor.at("for") && LOCKS.has(cursor.peek().word)) {
    cursor.advance();
    while (cursor.atAny(LOCK_WORDS)) {
      cursor.advance();
      if (cursor.accept("of")) commaSeparated(cursor, parseTableName);
    }
    if (cursor.at("wait") && cursor.has("query-options")) cursor.skip(2);
  }
  if (!cursor.has("query-options")) return;
  if (cursor.acceptWords("for", "xml") || cursor.acceptWords("for", "json")) commaSeparated(cursor, skipListItem);
  if (cursor.acceptWords("lock", "in", "share")) cursor.expect("mode");
  if (cursor.accept("option")) skipBrackets(cursor);
  if (cursor.has("query-settings")) skipSettings(cursor);
}

/** { SETTINGS name = value, … | INTO OUTFILE … | FORMAT name } */
function skipSettings(cursor: Cursor): void {
  while (cursor.at("settings") || cursor.at("format")) {
    if (cursor.advance().word === "format") parseLabel(cursor);
    else commaSeparated(cursor, parseAssignment);
    acceptInto(cursor);
  }
}
