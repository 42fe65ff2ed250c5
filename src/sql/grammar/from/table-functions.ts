import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import type { Call, Expression } from "../../tree/expression.js";
import type { Alias, Source } from "../../tree/query.js";
import type { ColumnDefinition } from "../../tree/statement.js";
import { words } from "../../words.js";
import { parseCall, parseNamedCall } from "../expressions/calls.js";
import { parseType } from "../common/data-types.js";
import { parseExpression } from "../expressions/expressions.js";
import { bracketed, bracketedList, commaSeparated } from "../common/lists.js";
import { atBareAlias, isLabel, parseLabel, parsePath, parseTableName } from "../common/names.js";
import {
  call,
  column,
  columnDefinition,
  derivedSource,
  directorySource,
  literal,
  plainSelect,
  selectAll,
  selectAllWith,
  selectItem,
  subquery,
  tableSource,
} from "../common/nodes.js";
import { parsePrimary } from "../expressions/primaries.js";
import { skipBrackets, skipListItem, skipToClosingBracket, skipUntil } from "../common/skipping.js";
import { acceptAlias, parseSource } from "./sources.js";
import { parseOutput } from "../queries/transforms.js";
import { parsePartitioning, parseSortKeys } from "../expressions/windows.js";
import { rowsReadBy, withoutOptions } from "./reading-functions.js";
import { parseMethod } from "../expressions/suffixes.js";
import { stringOf } from "../../lexing/values.js";

/** Their arguments name servers and what is on them, and are no expressions. */
const REMOTE = words(`
  azureblobstorage dictionary executable jdbc merge mongodb mysql odbc opendatasource openquery openrowset postgresql redis
  remote remotesecure sqlite`);
const FULL_TEXT = words("containstable freetexttable");
const TRACKED = words(
  "sys_change_version sys_change_creation_version sys_change_operation sys_change_columns sys_change_context",
);
const TRACKED_OF_VERSION = words("sys_change_version sys_change_context");
const DESCRIPTIONS = words("history detail");
const BEFORE_COLUMNS = words("columns passing");

/** The rest of name ( arguments ) [WITH ORDINALITY] [alias] */
export function parseFunctionSource(cursor: Cursor, name: string, start: number): Source {
  if (cursor.peek().word === "on") return parsePartitionedFunction(cursor, name, start);
  if (name === "json_table" || name === "xmltable") return parseDocumentTable(cursor, name, start);
  if (name === "changetable") return parseChangeTable(cursor, start);
  if (name === "openrowset" && cursor.peek().word === "bulk") return parseBulkRows(cursor, start);
  const calls = [parseTableCall(cursor, name, start)];
  // OPENJSON (…) WITH ( column type [path], … )
  const hasColumns = cursor.atWords("with", "(") && name.startsWith("open") && cursor.accept("with");
  return finish(cursor, calls, hasColumns ? bracketedList(cursor, parseDocumentColumns).flat() : NONE, start);
}

function parseNamedTableCall(cursor: Cursor): Call {
  const { start } = cursor;
  return parseTableCall(cursor, parsePath(cursor).join("."), start);
}

function parseTableCall(cursor: Cursor, name: string, start: number): Call {
  if (REMOTE.has(name) || name === "getnextval") return skipCall(cursor, name, start);
  if (FULL_TEXT.has(name)) return callOver(name, parseFirstTable(cursor), start, cursor.previousEnd);
  if (name === "directory" && cursor.has("stages"))
    return callOver(name, bracketed(cursor, parseSource), start, cursor.previousEnd);
  if (!name.endsWith(".nodes") || !cursor.has("xml-methods")) return parseCall(cursor, name, start);
  const path = name.split(".").slice(0, -1);
  const end = cursor.previousEnd;
  const document: Expression = name.startsWith("@")
    ? { kind: "variable", name: path.join("."), start, end }
    : column(path, start, end);
  return parseMethod(cursor, document, "nodes", start);
}

function skipCall(cursor: Cursor, name: string, start: number): Call {
  skipBrackets(cursor);
  // OPENDATASOURCE (…).database.schema.table
  while (cursor.accept(".")) if (!cursor.at(".")) parseLabel(cursor);
  const end = cursor.previousEnd;
  return call(name, [literal("string", cursor.text.slice(start, end), start, end)], start, end);
}

/** ( [CHANGES | VERSION] table, … ) */
function parseFirstTable(cursor: Cursor): Source {
  cursor.expect("(");
  if (isLabel(cursor.peek())) cursor.advance();
  const table = tableSource(parseTableName(cursor));
  skipToClosingBracket(cursor);
  cursor.expect(")");
  return table;
}

/** The rest of CHANGETABLE ( … ) [alias] */
function parseChangeTable(cursor: Cursor, start: number): Source {
  const added = cursor.peek().word === "version" ? TRACKED_OF_VERSION : TRACKED;
  const query = selectAllWith(parseFirstTable(cursor), [...added], { start, end: cursor.previousEnd });
  const alias = acceptAlias(cursor);
  return { kind: "derived", query, lateral: false, listsKeyOnly: true, alias, start, end: query.end };
}

/** The rest of OPENROWSET ( BULK path, … ) [WITH ( column type, … )] [alias]. Under a DATA_SOURCE, the path is not whole. */
function parseBulkRows(cursor: Cursor, start: number): Source {
  const path = cursor.peek(2);
  const opened = skipCall(cursor, "openrowset", start);
  const declared =
    cursor.atWords("with", "(") && cursor.accept("with") ? bracketedList(cursor, parseDocumentColumns).flat() : NONE;
  if (path.kind !== "string" || /\bdata_source\s*=/i.test(cursor.text.slice(start, opened.end)))
    return finish(cursor, [opened], declared, start);
  const files = selectAll(
    directorySource([{ uri: stringOf(cursor.text, path, cursor.dialect), start: path.start, end: path.end }]),
  );
  const items = declared.map(({ name, start, end }) => selectItem(column([name], start, end)));
  return derivedSource(items.length > 0 ? { ...files, items } : files, acceptAlias(cursor));
}

/** A function that needs a table, and none of its columns. */
function callOver(name: string, table: Source, start: number, end: number): Call {
  const rows = plainSelect([selectItem(literal("number", "1", start, start))], { first: table, steps: NONE }, table);
  return call(name, [subquery("list", rows, start, table.end)], start, end);
}

export function parseBareFunction(cursor: Cursor): Source {
  const { word, start, end } = cursor.advance();
  return finish(cursor, [call(word, NONE, start, end)], NONE, start);
}

/** CAST ( value AS type ) [alias], which PostgreSQL reads as a call. */
export function parseCastSource(cursor: Cursor): Source {
  const value = parsePrimary(cursor);
  return finish(cursor, [call("cast", [value], value.start, value.end)], NONE, value.start);
}

export function atDescription(cursor: Cursor): boolean {
  const isVerb = (cursor.at("describe") || cursor.at("desc")) && cursor.has("file-sources");
  return isVerb && DESCRIPTIONS.has(cursor.peek().word) && cursor.peek(2).word !== ")";
}

/** The rest of Delta's ( DESCRIBE (HISTORY | DETAIL) table [LIMIT n] ) [alias]. It needs the table, and none of its columns. */
export function parseDescription(cursor: Cursor, start: number): Source {
  cursor.advance();
  const name = `describe ${cursor.advance().word}`;
  const table = parseSource(cursor);
  skipToClosingBracket(cursor);
  cursor.expect(")");
  return finish(cursor, [callOver(name, table, start, cursor.previousEnd)], NONE, start);
}

/** The rest of TABLE ( call | collection ) */
export function parseWrappedFunction(cursor: Cursor, start: number): Source {
  if (cursor.has("multisets")) {
    const rows = bracketed(cursor, parseExpression);
    return finish(cursor, [rows.kind === "call" ? rows : call("unnest", [rows], rows.start, rows.end)], NONE, start);
  }
  return finish(cursor, [bracketed(cursor, parseNamedTableCall)], NONE, start);
}

/** The rest of ROWS FROM ( call [AS ( column type, … )], … ) */
export function parseRowsFrom(cursor: Cursor, start: number): Source {
  const calls = bracketedList(cursor, () => {
    const member = parseNamedCall(cursor);
    if (cursor.accept("as")) bracketedList(cursor, parseOutput);
    return member;
  });
  return finish(cursor, calls, NONE, start);
}

function finish(cursor: Cursor, calls: readonly Call[], declared: readonly ColumnDefinition[], start: number): Source {
  const rows = calls.length === 1 && calls[0] ? rowsReadBy(calls[0], cursor) : null;
  if (rows) return derivedSource(rows, acceptAlias(cursor) ?? { name: calls[0]?.name ?? "", columns: NONE });
  let ordinality = cursor.acceptWords("with", "ordinality") ? "ordinality" : null;
  const ownName = calls[0]?.name ?? "";
  let alias: Alias | null =
    cursor.atWords("as", "(") && cursor.accept("as")
      ? { name: ownName, columns: bracketedList(cursor, parseOutput) }
      : acceptAlias(cursor);
  if (declared.length > 0 && (alias === null || alias.columns.length === 0)) {
    alias = { name: alias?.name ?? ownName, columns: declared };
  }
  if (cursor.acceptWords("with", "offset")) {
    ordinality = cursor.accept("as") || atBareAlias(cursor) ? parseLabel(cursor) : "offset";
  }
  return {
    kind: "function",
    calls: calls.map((each) => withoutOptions(each, cursor)),
    ordinality,
    alias,
    start,
    end: cursor.previousEnd,
  };
}

/** JSON_TABLE ( document, path COLUMNS ( column, … ) ) | XMLTABLE ( path PASSING document COLUMNS column, … ) */
function parseDocumentTable(cursor: Cursor, name: string, start: number): Source {
  cursor.expect("(");
  const operands = name === "json_table" ? [parseExpression(cursor)] : [];
  for (skipUntil(cursor, BEFORE_COLUMNS); cursor.accept("passing"); skipUntil(cursor, BEFORE_COLUMNS)) {
    if (cursor.accept("by")) cursor.advance();
    operands.push(parseExpression(cursor));
  }
  cursor.expect("columns");
  const columns = (cursor.at("(") ? bracketedList : commaSeparated)(cursor, parseDocumentColumns).flat();
  skipToClosingBracket(cursor);
  cursor.expect(")");
  return finish(cursor, [call(name, operands, start, cursor.previousEnd)], columns, start);
}

/** name (type … | FOR ORDINALITY) | NESTED path COLUMNS ( … ) */
function parseDocumentColumns(cursor: Cursor): ColumnDefinition[] {
  const { start } = cursor;
  if (cursor.at("nested") && (cursor.peek().word === "path" || cursor.peek().kind === "string")) {
    skipUntil(cursor, BEFORE_COLUMNS);
    cursor.expect("columns");
    const outer = cursor.enter();
    const columns = bracketedList(cursor, parseDocumentColumns).flat();
    cursor.leave(outer);
    return columns;
  }
  const name = parseLabel(cursor);
  const type = cursor.at("for") ? null : parseType(cursor);
  skipListItem(cursor);
  return [columnDefinition(name, type, null, { start, end: cursor.previousEnd })];
}

/** Hive's name ( ON source [PARTITION BY …] [ORDER BY …] [argument ( expression ), …] ) [alias] */
function parsePartitionedFunction(cursor: Cursor, name: string, start: number): Source {
  const outer = cursor.enter();
  cursor.expect("(");
  cursor.expect("on");
  const input = parseSource(cursor);
  parsePartitioning(cursor);
  if (cursor.accept("order") || cursor.accept("sort")) parseSortKeys(cursor);
  skipToClosingBracket(cursor);
  cursor.expect(")");
  cursor.wrap();
  cursor.leave(outer);
  const rows = selectAll(input);
  // The built-in `noop` functions give back their input.
  if (!name.startsWith("noop")) {
    return finish(cursor, [call(name, [subquery("list", rows, start, rows.end)], start, rows.end)], NONE, start);
  }
  const alias = acceptAlias(cursor) ?? (input.alias && { name: input.alias.name, columns: NONE });
  return alias === null
    ? input
    : { kind: "derived", query: rows, lateral: false, alias, start, end: cursor.previousEnd };
}
