import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { TABLE_KINDS } from "../../temporary-names.js";
import type { Expression, Window } from "../../tree/expression.js";
import type { From, Query, Select, Transform } from "../../tree/query.js";
import { words } from "../../words.js";
import { parseExpression } from "../expressions/expressions.js";
import { parseFrom, parseFromSteps } from "../from/from.js";
import { bracketed, bracketedList, commaSeparated } from "../common/lists.js";
import { parseNumber } from "../expressions/literals.js";
import { parseName, parseString, parseTableName } from "../common/names.js";
import { selectItem, star } from "../common/nodes.js";
import { parseSelectItems } from "./select-items.js";
import { skipUntil } from "../common/skipping.js";
import { atTransform, parseTransform, parseTransformInputs } from "./transforms.js";
import { parseWindow } from "../expressions/windows.js";
import { parseClauses } from "./clauses.js";
import { isDual } from "../from/sources.js";
import type { SelectItem } from "../../tree/query.js";
import { acceptTargets } from "../procedural/assignments.js";

const SELECT_OPTIONS = words(`
  high_priority straight_join sql_small_result sql_big_result sql_buffer_result sql_cache sql_no_cache
  sql_calc_found_rows`);
const NORMALIZE_OPTIONS = words("on meets or overlaps");
const AFTER_EMPTY_SELECT = words("from where into ) ; union intersect except");
const STRUCT_GIVERS = words("any_value array_agg named_struct struct");
const AFTER_COLUMN = words(", . from as");
const FROM = words("from");

/**
 * SELECT [DISTINCT] items [INTO …] [FROM …] [WHERE …] [GROUP BY …] [HAVING …] [WINDOW …] [QUALIFY …]
 * In Hive's `FROM … SELECT …` the sources have been read already.
 */
export function parseSelect(cursor: Cursor, leadingFrom: From | null): Query {
  const { start } = cursor;
  const hiddenBefore = cursor.hidden.length;
  const { namedExpressions: outerNames, columnSet: outerColumns } = cursor;
  if (cursor.has("named-expressions")) cursor.namedExpressions = [];
  const hasKeyword = cursor.accept("select");
  const distinct = hasKeyword && parseQuantifier(cursor);
  const isValue = cursor.previous.word === "value";
  const distinctOn = distinct && cursor.acceptIf("distinct-on", "on") ? bracketedList(cursor, parseExpression) : NONE;
  const top = acceptTop(cursor);
  if (cursor.context === "procedure") acceptInto(cursor);
  let transform: Transform | null = null;
  let items: Select["items"] = NONE;
  if (!hasKeyword && leadingFrom && cursor.has("from-first")) {
    items = [selectItem(star(NONE, leadingFrom.first.start, leadingFrom.first.end))];
  } else if (!hasKeyword || atTransform(cursor)) {
    items = parseTransformInputs(cursor);
    transform = parseTransform(cursor);
  } else if (!(cursor.has("empty-select") && (cursor.atAny(AFTER_EMPTY_SELECT) || cursor.atKind("end")))) {
    items = isValue ? parseSelectItems(cursor).map(asValueRow) : parseSelectItems(cursor);
  }
  acceptInto(cursor);
  const from = parseSources(cursor, leadingFrom);
  const { where, hierarchical, grouping, having, windows, qualify } = parseClauses(cursor);
  const namedExpressions = cursor.namedExpressions ?? NONE;
  cursor.namedExpressions = outerNames;
  cursor.columnSet = outerColumns;
  const hiddenClauses = cursor.hidden.length > hiddenBefore ? cursor.hidden.splice(hiddenBefore) : NONE;
  const end = cursor.previousEnd;
  const select: Select = {
    kind: "select",
    distinct,
    distinctOn,
    items,
    transform,
    from,
    where,
    hierarchical,
    grouping,
    having,
    windows,
    qualify,
    hiddenClauses,
    namedExpressions,
    start,
    end,
  };
  return top === null ? select : { kind: "ordered", body: select, keys: NONE, limits: [top], tail: null, start, end };
}

/** The fields of a struct under `SELECT AS VALUE` are the query's columns. Only these forms are sure to give a struct. */
function asValueRow(item: SelectItem): SelectItem {
  const { expression: base, start, end } = item;
  const picked = base.kind === "subscript" ? base.base : base;
  const isStruct = picked.kind === "call" && STRUCT_GIVERS.has(picked.name);
  return isStruct ? selectItem({ kind: "field", base, name: "*", start, end }) : item;
}

export function parseQuantifier(cursor: Cursor): boolean {
  if (cursor.at("all") && !AFTER_COLUMN.has(cursor.peek().word)) cursor.advance();
  const distinct =
    cursor.accept("distinct") || cursor.accept("distinctrow") || cursor.acceptIf("select-unique", "unique");
  if (cursor.acceptIf("normalized-periods", "normalize")) while (cursor.atAny(NORMALIZE_OPTIONS)) cursor.advance();
  if (!cursor.has("query-options")) return distinct;
  while (cursor.atAny(SELECT_OPTIONS)) cursor.advance();
  if (!cursor.acceptWords("as", "struct")) cursor.acceptWords("as", "value");
  return distinct;
}

/** TOP (count | ( expression )) [PERCENT] [WITH TIES] */
export function acceptTop(cursor: Cursor): Expression | null {
  if (!cursor.at("top") || !cursor.has("top") || (cursor.peek().kind !== "number" && cursor.peek().word !== "(")) {
    return null;
  }
  cursor.advance();
  const count = cursor.at("(") ? bracketed(cursor, parseExpression) : parseNumber(cursor);
  cursor.accept("percent");
  cursor.acceptWords("with", "ties");
  cursor.accept("distinct");
  return count;
}

/** INTO [TEMPORARY] [TABLE] table | INTO [STRICT] variable, … */
export function acceptInto(cursor: Cursor): void {
  if (!cursor.at("into") && !cursor.atWords("bulk", "collect")) return;
  const next = cursor.peek();
  if ((next.word === "outfile" || next.word === "dumpfile") && cursor.peek(2).kind === "string") {
    return parseOutfile(cursor);
  }
  const isTable = cursor.has("select-into") && (cursor.context !== "procedure" || cursor.has("optional-semicolons"));
  if (!isTable) {
    const isInRoutine = cursor.context === "procedure" || (cursor.has("scripting") && !cursor.has("multi-insert"));
    if (isInRoutine || next.kind === "parameter" || next.word === ":")
      cursor.into = { variables: acceptTargets(cursor) };
    return;
  }
  cursor.advance();
  let temporary = false;
  while (cursor.atAny(TABLE_KINDS) && cursor.peek().word !== "from" && cursor.peek().word !== ".") {
    temporary = cursor.advance().word.startsWith("temp") || temporary;
  }
  cursor.into = { name: parseTableName(cursor), temporary };
}

/** INTO OUTFILE path { format option } */
function parseOutfile(cursor: Cursor): void {
  const { start } = cursor.peek(2);
  cursor.skip(2);
  cursor.into = { uri: parseString(cursor), start, end: cursor.previousEnd };
  skipUntil(cursor, FROM);
}

function parseSources(cursor: Cursor, leadingFrom: From | null): From | null {
  if (leadingFrom !== null) {
    return cursor.at("lateral") ? parseFromSteps(cursor, leadingFrom.first, [...leadingFrom.steps]) : leadingFrom;
  }
  if (cursor.accept("from")) {
    const from = parseFrom(cursor);
    return from.steps.length === 0 && from.first.alias === null && isDual(from.first) ? null : from;
  }
  if (!cursor.atWords("lateral", "view")) return null;
  // Spark allows a lateral view without FROM; it applies to one row without columns.
  const { start } = cursor;
  const query: Query = { kind: "values", rows: [NONE], start, end: start };
  return parseFromSteps(cursor, { kind: "derived", query, lateral: false, alias: null, start, end: start }, []);
}

/** [WHERE condition]; a variable may hide the `WHERE` itself. */
export function parseWhere(cursor: Cursor): Expression | null {
  const followsHidden = cursor.skipHidden() || cursor.previous.kind === "variable";
  return cursor.accept("where") || (followsHidden && cursor.accept("and")) ? parseCondition(cursor) : null;
}

/** An expression, in which variables without a value may stand for further terms: `a = 1 ${more} AND b = 2`. */
export function parseCondition(cursor: Cursor): Expression {
  const first = parseExpression(cursor);
  if (!cursor.atKind("variable")) return first;
  const operators: string[] = [];
  const operands = [first];
  while (cursor.skipHidden() && (cursor.at("and") || cursor.at("or"))) {
    operators.push(cursor.advance().word);
    operands.push(parseExpression(cursor));
  }
  return operators.length === 0
    ? first
    : { kind: "chain", operators, operands, start: first.start, end: cursor.previousEnd };
}

/** WINDOW name AS window, … */
export function acceptWindows(cursor: Cursor): Select["windows"] {
  return cursor.accept("window") ? commaSeparated(cursor, parseNamedWindow) : NONE;
}

function parseNamedWindow(cursor: Cursor): { name: string; window: Window } {
  const name = parseName(cursor);
  cursor.expect("as");
  return { name, window: parseWindow(cursor) };
}
