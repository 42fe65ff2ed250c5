import { trimmed } from "../../lists.js";
import type { Cursor } from "../../cursor.js";
import { isQuoted, type Token } from "../../lexing/token.js";
import { foldCase, nameOf, stringOf } from "../../lexing/values.js";
import { significantParts } from "../../temporary-names.js";
import type { Name, TableName } from "../../tree/span.js";
import { words } from "../../words.js";
import { bracketed } from "./lists.js";

export const TABLE_NAME = "a table's name";

/** Words that open or continue a clause, and so are no alias without `AS`. */
const CLAUSE_WORDS = words(`
  create cross except for from full group having inner insert intersect into join lateral left natural on order right
  select set union using when where with`);
/** These open a clause only before one of the given words. */
const CLAUSE_OPENINGS = new Map(
  [
    ["cluster", "by"],
    ["distribute", "by"],
    ["distributed", "by randomly"],
    ["sort", "by"],
    ["connect", "by"],
    ["start", "with"],
    ["partition", "by ("],
    ["force", "index key"],
    ["ignore", "index key"],
    ["use", "index key"],
    ["lock", "in"],
    ["row", "format"],
    ["semi", "join left right"],
    ["anti", "join left right"],
    ["asof", "join left right full inner"],
    ["outer", "join apply union intersect except"],
    ["option", "("],
    ["log", "errors"],
    ["before", "system_time"],
    ["directed", "join"],
    ["match_recognize", "("],
    ["do", "nothing update"],
    ["minus", "select ( all distinct values table from"],
  ].map(([word = "", following = ""]) => [word, words(following)]),
);
/** These are an alias only where no clause could follow. */
const SOFT_CLAUSE_WORDS = words(`
  fetch limit loop map offset output pivot qualify recordreader recordwriter reduce returning sample straight_join
  tablesample unpivot values window`);
const AFTER_ALIAS = words(", ) ; from on using where join left right inner full cross lateral group order union");
const CONTINUES_NAME = words(". - @ *");
const PIPELINE_WORDS = /\b(?:(?:live|streaming)\s+(?:table|view)|or\s+refresh|apply\s+changes|auto\s+cdc|flow)\b/i;
/** The only statements that both a pipeline and a job can have. */
const PIPELINE_VIEW = /\b(?:materialized|temporary|temp)\s+view\b/i;
const AFTER_NAME_PIECE = words(") , ||");
const DOT_OUTSIDE_VARIABLE = /(?:\$\{[^{}]*\}|[^.])+/g;

export function isName(cursor: Cursor, token: Token): boolean {
  return token.kind === "word"
    ? !cursor.dialect.reserved.has(token.word)
    : token.kind === "quoted-name" || token.kind === "variable";
}

export function isLabel(token: Token): boolean {
  return token.kind === "word" || token.kind === "quoted-name" || token.kind === "variable";
}

/** A name where even a reserved word can be nothing else, as after a dot. */
export function parseLabel(cursor: Cursor): string {
  if (isLabel(cursor.token)) return nameOf(cursor.text, cursor.advance(), cursor.dialect);
  // Snowflake's t.$1
  if (cursor.atKind("parameter") && cursor.previous.word === ".") {
    return cursor.text.slice(cursor.start, cursor.advance().end);
  }
  if (!cursor.accept(":")) cursor.fail("a name");
  return `\${${parseVariableName(cursor)}}`;
}

/** What follows the colon of psql's `:name`, `:'name'` and `:"name"`. */
export function parseVariableName(cursor: Cursor): string {
  const { kind, start, end } = cursor.token;
  const quoted = isQuoted(cursor.token);
  if (start !== cursor.previousEnd || !(quoted || kind === "word" || kind === "number"))
    cursor.fail("a variable's name");
  cursor.advance();
  return quoted ? cursor.text.slice(start + 1, end - 1) : cursor.text.slice(start, end);
}

export function parseName(cursor: Cursor): string {
  if (cursor.atKind("word") && cursor.atAny(cursor.dialect.reserved)) cursor.fail("a name");
  return parseLabel(cursor);
}

export function parsePlacedName(cursor: Cursor): Name {
  const { start } = cursor;
  return { text: parseLabel(cursor), start, end: cursor.previousEnd };
}

/** label . label … */
export function parsePath(cursor: Cursor): string[] {
  const path = [parseLabel(cursor)];
  while (cursor.accept(".")) path.push(parseLabel(cursor));
  return path;
}

export function atQuotedString(cursor: Cursor): boolean {
  return cursor.atKind("quoted-name") && cursor.has("quoted-ddl-strings");
}

export function parseString(cursor: Cursor): string {
  if (cursor.atKind("variable") || cursor.at(":")) return parseLabel(cursor);
  if (!cursor.atKind("string") && !atQuotedString(cursor)) cursor.fail("a string");
  let value = stringOf(cursor.text, cursor.advance(), cursor.dialect);
  while (cursor.atKind("string") && continuesString(cursor, value)) {
    value += stringOf(cursor.text, cursor.advance(), cursor.dialect);
  }
  if (cursor.at("uescape") && cursor.peek().kind === "string") cursor.skip(2);
  return value;
}

export function parseNameOrString(cursor: Cursor): string {
  return cursor.atKind("string") ? parseString(cursor) : parseLabel(cursor);
}

/** The standard joins two strings only across lines. One that touches an empty string is a quote gone wrong. */
function continuesString(cursor: Cursor, value: string): boolean {
  return cursor.has("adjacent-strings") ? value !== "" || cursor.start > cursor.previousEnd : cursor.opensLine();
}

/** A name that BI tools and MySQL may also write as a string. */
export function parseAliasName(cursor: Cursor): string {
  if (cursor.atKind("string") && cursor.has("string-aliases")) {
    return foldCase(stringOf(cursor.text, cursor.advance(), cursor.dialect).trim());
  }
  if (cursor.at("from") && !AFTER_ALIAS.has(cursor.peek().word)) cursor.fail("a name");
  return parseLabel(cursor);
}

export function isClauseWord({ word }: Token): boolean {
  return CLAUSE_WORDS.has(word);
}

/** Whether an alias without `AS` comes next. */
export function atBareAlias(cursor: Cursor): boolean {
  const { kind, word } = cursor.token;
  if (kind !== "word") return kind === "quoted-name";
  if (CLAUSE_WORDS.has(word) || cursor.dialect.reserved.has(word)) return false;
  if (cursor.dialect.clauseWords?.has(word)) return false;
  // The label of the next statement.
  if (cursor.has("optional-semicolons") && cursor.peek().word === ":") return false;
  const following = CLAUSE_OPENINGS.get(word);
  if (following !== undefined) return !following.has(cursor.peek().word);
  if (!SOFT_CLAUSE_WORDS.has(word)) return true;
  const next = cursor.peek();
  return next.kind === "end" || AFTER_ALIAS.has(next.word);
}

/** [catalog .] [namespace .] name | IDENTIFIER ( string ) */
export function parseTableName(cursor: Cursor): TableName {
  const { start, end, kind } = cursor.token;
  const next = cursor.peek().word;
  if (kind === "word" && !CONTINUES_NAME.has(next) && !cursor.at("identifier") && isName(cursor, cursor.token))
    return { parts: [parseLabel(cursor)], start, end };
  const parts: string[] = [];
  if (cursor.atWords("identifier", "(")) {
    cursor.advance();
    for (const part of parseComputedName(cursor)) parts.push(part);
  } else if (cursor.atKind("parameter")) {
    parts.push(cursor.text.slice(start, cursor.advance().end).toLowerCase());
  } else {
    const isQualifier = cursor.atKind("word") && cursor.peek().word === ".";
    if (!isQualifier && !isName(cursor, cursor.token) && !cursor.at(":")) cursor.fail(TABLE_NAME);
    addPart(cursor, parts);
    while (cursor.accept(".")) {
      if (cursor.at(".") && cursor.has("omitted-schemas")) parts.push(cursor.dialect.defaultNamespace);
      else addPart(cursor, parts);
    }
  }
  const link = acceptLink(cursor);
  if (link !== null) parts.unshift(link, ...(parts.length === 1 ? [cursor.dialect.defaultNamespace] : []));
  const isImplied = parts.length === 2 && isImpliedSchema(parts[0], cursor, start);
  return {
    parts: isImplied ? parts.slice(1) : trimmed(significantParts(parts, cursor.dialect)),
    start,
    end: cursor.previousEnd,
  };
}

/** BigQuery's `_SESSION`, and a pipeline's `LIVE`. Where a statement may or may not be a pipeline's, capitals decide. */
function isImpliedSchema(schema: string | undefined, cursor: Cursor, start: number): boolean {
  if (schema === "_session") return cursor.has("path-names");
  if (schema !== "live" || !cursor.has("file-sources")) return false;
  return (
    isInPipeline(cursor, start) ||
    (cursor.text.startsWith("LIVE", start) && PIPELINE_VIEW.test(statementBefore(cursor, start)))
  );
}

/** Whether the statement, up to this offset, shows that it belongs to a Databricks pipeline. */
export function isInPipeline(cursor: Cursor, offset: number): boolean {
  return PIPELINE_WORDS.test(statementBefore(cursor, offset));
}

function statementBefore({ text }: Cursor, offset: number): string {
  return text.slice(text.lastIndexOf(";", offset) + 1, offset);
}

/** ( text ) */
export function parseComputedName(cursor: Cursor): readonly string[] {
  return pathInString(bracketed(cursor, parseNameInString));
}

/** Oracle's @ link, which stands for a database, as a catalogue does elsewhere. */
export function acceptLink(cursor: Cursor): string | null {
  return cursor.acceptIf("database-links", "@") ? parsePath(cursor).join(".") : null;
}

/** The parts of the name that `IDENTIFIER` is given. */
export function pathInString(written: string): readonly string[] {
  return dottedParts(foldCase(written).replace(/[`"]/g, ""));
}

function dottedParts(name: string): readonly string[] {
  return name.match(DOT_OUTSIDE_VARIABLE) ?? [name];
}

/** piece || … | concat ( piece, … ). Anything but a constant is only known at run time, like a variable without a value. */
function parseNameInString(cursor: Cursor): string {
  const isCall = cursor.acceptWords("concat", "(");
  let name = parseNamePiece(cursor);
  while (cursor.accept("||") || (isCall && cursor.accept(","))) name += parseNamePiece(cursor);
  if (isCall) cursor.expect(")");
  while (cursor.accept("||")) name += parseNamePiece(cursor);
  return name;
}

function parseNamePiece(cursor: Cursor): string {
  const { start } = cursor;
  if (cursor.atKind("string")) return parseString(cursor);
  for (let depth = 0; !cursor.atStatementEnd() && (depth > 0 || !cursor.atAny(AFTER_NAME_PIECE)); cursor.advance())
    depth += cursor.at("(") ? 1 : cursor.at(")") ? -1 : 0;
  if (cursor.start === start) cursor.fail("a name");
  return `\${${cursor.text.slice(start, cursor.previousEnd).replace(/^[$:]|[{}]/g, "")}}`;
}

function addPart(cursor: Cursor, parts: string[]): void {
  const { kind, start } = cursor.token;
  const part = parseLabel(cursor);
  if (kind === "quoted-name" && cursor.has("dotted-quotes")) addDottedParts(parts, part);
  else if (atHyphenOrWildcard(cursor)) addDottedParts(parts, parseHyphenatedName(cursor, start));
  else parts.push(part);
}

function addDottedParts(parts: string[], name: string): void {
  for (const part of dottedParts(name)) parts.push(part);
}

function atHyphenOrWildcard(cursor: Cursor): boolean {
  return (cursor.at("-") || (cursor.at("*") && cursor.start === cursor.previousEnd)) && cursor.has("path-names");
}

/** The rest of `events_*`, or of `my-project-123.sales`, in which `123.` reads as a number. */
function parseHyphenatedName(cursor: Cursor, start: number): string {
  while (
    cursor.start === cursor.previousEnd &&
    (atHyphenOrWildcard(cursor) || cursor.atKind("number") || cursor.atKind("word"))
  ) {
    cursor.advance();
  }
  return foldCase(cursor.text.slice(start, cursor.previousEnd));
}
