import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { sharedScalar, type DataType, type StructField } from "../../tree/data-type.js";
import { words } from "../../words.js";
import { bracketed, bracketedList, commaSeparated } from "./lists.js";
import { isLabel, parseLabel, parsePath, parseString } from "./names.js";
import { skipBrackets, skipListItem } from "./skipping.js";

const INTERVAL_FIELDS = words("year month day hour minute second to");
const SIGNEDNESS = words("unsigned signed zerofill");
const CHARACTER_ENDINGS = words("character char varchar varying");
/** The words that may go on the name of a type. */
const NAME_ENDINGS = new Map([
  ["double", words("precision")],
  ["character", CHARACTER_ENDINGS],
  ["char", CHARACTER_ENDINGS],
  ["nchar", CHARACTER_ENDINGS],
  ["national", CHARACTER_ENDINGS],
  ["bit", words("varying")],
  ["binary", words("varying")],
  ["long", words("raw varchar")],
  ["unsigned", words("int integer")],
  ["signed", words("int integer")],
  ["interval", INTERVAL_FIELDS],
]);

export function parseType(cursor: Cursor): DataType {
  const outer = cursor.enter();
  let type = parseElementType(cursor);
  for (let isArray = false; acceptArraySuffix(cursor); isArray = true) {
    // PostgreSQL does not tell arrays apart by their dimensions.
    if (!isArray) type = { kind: "array", element: type };
  }
  cursor.leave(outer);
  return type;
}

/** The usual case: a known type of one word, which ends its item. */
export function acceptPlainType(cursor: Cursor): DataType | null {
  const next = cursor.peek().word;
  if ((next !== "," && next !== ")") || !cursor.dialect.typeNames?.has(cursor.token.word)) return null;
  return sharedScalar(cursor.advance().word);
}

/** [] | [size] | ARRAY */
function acceptArraySuffix(cursor: Cursor): boolean {
  if (!cursor.at("[")) return cursor.peek().word !== "join" && cursor.accept("array");
  cursor.advance();
  if (cursor.atKind("number")) cursor.advance();
  cursor.expect("]");
  return true;
}

/** A type without the `[]` of an array. */
export function parseElementType(cursor: Cursor): DataType {
  if (!isLabel(cursor.token) || cursor.at("as") || cursor.at("from")) cursor.fail("a type");
  const { typeNames } = cursor.dialect;
  if (typeNames !== null && cursor.atKind("word") && !cursor.atAny(typeNames) && !cursor.token.word.includes("$")) {
    cursor.fail("a type");
  }
  const written = cursor.peek().word === "." ? parsePath(cursor).join(".") : parseLabel(cursor);
  // PostgreSQL's "char" and "bit" are other types than char and bit.
  const isQuoted = cursor.previous.kind === "quoted-name" && cursor.dialect.quotedNamesKeepCase;
  const name = isQuoted && (written === "char" || written === "bit") ? `"${written}"` : written;
  if (name === "struct" && cursor.accept("<>")) return { kind: "struct", fields: NONE };
  return (cursor.at("<") || cursor.at("(") ? parseComplexType(cursor, name) : null) ?? parseScalarType(cursor, name);
}

function parseComplexType(cursor: Cursor, name: string): DataType | null {
  switch (name) {
    case "array":
      return { kind: "array", element: enclosed(cursor, parseMember) };
    case "map":
      return enclosed(cursor, parseMapTypes);
    case "multiset":
      return { kind: "array", element: enclosed(cursor, parseMember) };
    case "nested":
      return { kind: "array", element: { kind: "struct", fields: enclosed(cursor, parseFields) } };
    case "struct":
    case "tuple":
    case "row":
    case "object":
      return { kind: "struct", fields: enclosed(cursor, parseFields) };
    case "uniontype":
      return { kind: "union", members: enclosed(cursor, () => commaSeparated(cursor, parseType)) };
    case "range":
      return { kind: "scalar", name, parameters: [enclosed(cursor, parseLabel)] };
    default:
      return null;
  }
}

/** < rule > | ( rule ) */
function enclosed<Node>(cursor: Cursor, rule: (cursor: Cursor) => Node): Node {
  if (!cursor.accept("<")) return bracketed(cursor, rule);
  const node = rule(cursor);
  cursor.expect(">");
  return node;
}

function parseMember(cursor: Cursor): DataType {
  const type = parseType(cursor);
  cursor.acceptWords("not", "null");
  if (cursor.accept("collate")) {
    do cursor.advance();
    while (cursor.accept("."));
  }
  return type;
}

function parseMapTypes(cursor: Cursor): DataType {
  const key = parseMember(cursor);
  cursor.expect(",");
  return { kind: "map", key, value: parseMember(cursor) };
}

function parseFields(cursor: Cursor): readonly StructField[] {
  return cursor.at(">") ? NONE : commaSeparated(cursor, parseField);
}

/** [name [:]] type [COMMENT string] */
function parseField(cursor: Cursor): StructField {
  const next = cursor.peek();
  const name = next.word === ":" || isLabel(next) ? parseFieldName(cursor) : "";
  cursor.accept(":");
  const type = parseMember(cursor);
  if (cursor.accept("options")) skipBrackets(cursor);
  return {
    name,
    type,
    comment:
      cursor.accept("comment") || (cursor.atKind("string") && cursor.has("unlisted-options"))
        ? parseString(cursor)
        : null,
  };
}

/** The metastore prints fields such as `$ref` and `1` without quotes. */
function parseFieldName(cursor: Cursor): string {
  return isLabel(cursor.token)
    ? parseLabel(cursor)
    : cursor.text.slice(cursor.start, cursor.advance().end).toLowerCase();
}

function parseScalarType(cursor: Cursor, firstWord: string): DataType {
  let name = firstWord;
  const endings = NAME_ENDINGS.get(firstWord);
  while (endings !== undefined && cursor.atAny(endings)) name += ` ${cursor.advance().word}`;
  if (cursor.has("empty-lists")) cursor.acceptWords("(", ")");
  const parameters = cursor.at("(") ? bracketedList(cursor, parseParameter) : NONE;
  if (firstWord === "timestamp" || firstWord === "time") name += parseTimeZone(cursor);
  while (cursor.atAny(SIGNEDNESS)) name += ` ${cursor.advance().word}`;
  return sharedScalar(name, parameters);
}

/** `10`, `max`, `-2`, `*`, `'red'`, `20 char`, `Decimal(9, 2)` */
function parseParameter(cursor: Cursor): string {
  const { start, kind } = cursor.token;
  cursor.accept("-");
  if ((cursor.atKind("symbol") && !(cursor.at("*") && cursor.has("unlisted-options"))) || cursor.atKind("end"))
    cursor.fail("a length or a precision");
  const isFraction = cursor.atKind("number") && cursor.text.slice(start, cursor.token.end).includes(".");
  if (isFraction && !cursor.has("unlisted-options")) cursor.fail("a whole number");
  cursor.advance();
  if (cursor.at("(") && cursor.has("unlisted-options")) skipBrackets(cursor);
  const text = cursor.text.slice(start, cursor.previousEnd);
  if (cursor.has("unlisted-options")) skipListItem(cursor);
  return kind === "word" ? text.toLowerCase() : text;
}

export function parseTimeZone(cursor: Cursor): string {
  if (cursor.acceptWords("with", "time", "zone")) return " with time zone";
  if (cursor.acceptWords("without", "time", "zone")) return " without time zone";
  if (!cursor.acceptWords("with", "local", "time")) return "";
  cursor.expect("zone");
  return " with local time zone";
}
