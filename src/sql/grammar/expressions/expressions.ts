// Operators, by precedence. Their operands are in primaries.ts.
import type { Cursor } from "../../cursor.js";
import { appended } from "../../lists.js";
import type { Expression } from "../../tree/expression.js";
import { words } from "../../words.js";
import { bracketed } from "../common/lists.js";
import { parsePath, parseString } from "../common/names.js";
import { call, literal, operation } from "../common/nodes.js";
import { parseIs, parsePredicate, parseQuantifiedOr } from "./predicates.js";
import { parsePrimary } from "./primaries.js";
import { parseSuffixes } from "./suffixes.js";
import { withQualifiers } from "./qualifiers.js";

export const Precedence = {
  none: 0,
  or: 1,
  xor: 2,
  and: 3,
  not: 4,
  is: 5,
  comparison: 6,
  predicate: 7,
  bitOr: 8,
  bitAnd: 9,
  other: 10,
  sum: 11,
  product: 12,
  power: 13,
  timeZone: 14,
  sign: 15,
} as const;

const PRECEDENCE = new Map<string, number>(
  (
    [
      [Precedence.or, "or"],
      [Precedence.xor, "xor"],
      [Precedence.and, "and"],
      [Precedence.is, "is isnull notnull"],
      [Precedence.comparison, "= == <> != ^= < <= > >= <=> !< !>"],
      [
        Precedence.predicate,
        "in between like ilike rlike regexp iregexp glob global sounds similar overlaps not ! match_any match_all match_phrase member",
      ],
      [Precedence.bitOr, "|"],
      [Precedence.bitAnd, "&"],
      [Precedence.other, "|| && << -> ->> ~ ~* !~ !~* ~~ ~~* !~~ !~~* operator"],
      [Precedence.sum, "+ -"],
      [Precedence.product, "* / % div mod"],
      [Precedence.power, "^ multiset"],
      [Precedence.timeZone, "at"],
    ] as const
  ).flatMap(([precedence, operators]) => operators.split(" ").map((operator) => [operator, precedence] as const)),
);

const NEGATABLE = words("in between like ilike rlike regexp iregexp glob similar member");
/** These end a select item, so an operator's word before one is the item's alias. */
const AFTER_ALIAS = words(", from");
const FREE_OPERATOR = /^(?!=>$)[-+*/<>=~!@#%^&|?]+$/;
const SPACED_OPERATORS = new Map(
  Object.entries({ "<=": "<=", ">=": ">=", "<>": "<>", "!=": "<>", "!<": ">=", "!>": "<=", "not=": "<>", "**": "**" }),
);
const NOT_PREFIXES = words("* / % ^ < > = <= >= <> != ? ||");

export function parseExpression(cursor: Cursor): Expression {
  const expression = parseAbove(cursor, Precedence.none);
  return cursor.at("?") && cursor.has("conditional-operator") ? parseConditional(cursor, expression) : expression;
}

/** The rest of condition ? value : value */
function parseConditional(cursor: Cursor, condition: Expression): Expression {
  const outer = cursor.enter();
  cursor.advance();
  const then = parseExpression(cursor);
  cursor.expect(":");
  const operands = [condition, then, parseExpression(cursor)];
  cursor.leave(outer);
  return call("if", operands, condition.start, cursor.previousEnd);
}

/** An expression without comparisons or logic, so that an `IN`, `NOT NULL` or `AND` after it is left alone. */
export function parseValue(cursor: Cursor): Expression {
  return parseAbove(cursor, Precedence.predicate);
}

/** An expression of the operators that bind tighter than `floor`. */
export function parseAbove(cursor: Cursor, floor: number): Expression {
  const outer = cursor.enter();
  const { start } = cursor;
  let left = parseOperand(cursor);
  for (let precedence = precedenceAt(cursor); precedence > floor; precedence = precedenceAt(cursor)) {
    if (precedence === Precedence.is) left = parseIs(cursor, left, start);
    else if (precedence === Precedence.predicate) left = parsePredicate(cursor, left, start);
    else if (precedence === Precedence.timeZone) left = parseTimeZone(cursor, left, start);
    else left = parseChain(cursor, left, precedence, start);
    cursor.wrap();
  }
  cursor.leave(outer);
  return left;
}

function precedenceAt(cursor: Cursor): number {
  const { word, kind } = cursor.token;
  if (word === "," || word === ")") return Precedence.none;
  const precedence = PRECEDENCE.get(word);
  if (precedence === undefined) return kind === "symbol" && isFreeOperator(cursor) ? Precedence.other : Precedence.none;
  switch (word) {
    case "and":
    case "or":
    case "=":
    case "is":
    case "in":
      return precedence;
    case "not":
    case "!":
      if (SPACED_OPERATORS.has(word + cursor.peek().word) && cursor.has("spaced-operators"))
        return Precedence.comparison;
      return NEGATABLE.has(cursor.peek().word) ? precedence : Precedence.none;
    case "global":
      return cursor.has("in-tables") && (cursor.peek().word === "in" || cursor.peek().word === "not")
        ? precedence
        : Precedence.none;
    case "glob":
    case "iregexp":
      return cursor.has("word-operators") && !endsItem(cursor) ? precedence : Precedence.none;
    case "multiset":
      return cursor.has("multisets") && !endsItem(cursor) ? precedence : Precedence.none;
    case "at":
      return cursor.peek().word === "time" || cursor.peek().word === "local" ? precedence : Precedence.none;
    case "similar":
      return cursor.peek().word === "to" ? precedence : Precedence.none;
    case "sounds":
      return cursor.peek().word === "like" && cursor.has("match-against") ? precedence : Precedence.none;
    case "member":
      return cursor.peek().word === "of" ? precedence : Precedence.none;
    case "operator":
      return cursor.peek().word === "(" ? precedence : Precedence.none;
    case "||":
      return cursor.has("pipes-as-or") ? Precedence.or : precedence;
    case "&&":
      return cursor.dialect.spelling.has("free-operators") ? precedence : Precedence.and;
    case ">":
      return atShift(cursor) ? Precedence.other : precedence;
    default:
      return kind === "word" && endsItem(cursor) ? Precedence.none : precedence;
  }
}

function endsItem(cursor: Cursor): boolean {
  return !cursor.at("isnull") && !cursor.at("notnull") && AFTER_ALIAS.has(cursor.peek().word);
}

function isFreeOperator(cursor: Cursor): boolean {
  return cursor.dialect.spelling.has("free-operators") && FREE_OPERATOR.test(cursor.token.word);
}

/** The lexer leaves `>>` in two, for the sake of `array<array<int>>`. */
function atShift(cursor: Cursor): boolean {
  return cursor.text.startsWith(">>", cursor.start);
}

function parseChain(cursor: Cursor, first: Expression, precedence: number, start: number): Expression {
  let operators = [parseOperator(cursor, precedence)];
  let operands = [first, parseQuantifiedOr(cursor, precedence)];
  while (precedenceAt(cursor) === precedence) {
    operators = appended(operators, parseOperator(cursor, precedence));
    operands = appended(operands, parseQuantifiedOr(cursor, precedence));
  }
  return { kind: "chain", operators, operands, start, end: cursor.previousEnd };
}

export function parseOperator(cursor: Cursor, precedence: number): string {
  const { word } = cursor.advance();
  if (precedence === Precedence.or) return "or";
  if (precedence === Precedence.and) return "and";
  const joined = cursor.atKind("symbol") ? SPACED_OPERATORS.get(word + cursor.token.word) : undefined;
  if (joined !== undefined && cursor.acceptIf("spaced-operators", cursor.token.word)) return joined;
  switch (word) {
    case "==":
      return "=";
    case "!=":
    case "^=":
      return "<>";
    case "!<":
      return ">=";
    case "!>":
      return "<=";
    case "mod":
      return "%";
    case "multiset":
      return `multiset ${cursor.advance().word}${cursor.accept("all") || !cursor.accept("distinct") ? "" : " distinct"}`;
    case "operator":
      return bracketed(cursor, parseQualifiedOperator);
    case ">":
      return precedence === Precedence.other && cursor.accept(">") ? (cursor.accept(">") ? ">>>" : ">>") : word;
    default:
      return word;
  }
}

/** [schema .] operator */
function parseQualifiedOperator(cursor: Cursor): string {
  while (cursor.peek().word === "." && cursor.advance().kind !== "end") cursor.advance();
  if (!cursor.atKind("symbol") || cursor.atStatementEnd()) cursor.fail("an operator");
  return cursor.advance().word;
}

/** AT TIME ZONE zone | AT LOCAL */
function parseTimeZone(cursor: Cursor, left: Expression, start: number): Expression {
  if (cursor.acceptWords("at", "local")) return operation("at time zone", [left], start, cursor.previousEnd);
  cursor.expect("at");
  cursor.expect("time");
  cursor.expect("zone");
  return operation("at time zone", [left, parseAbove(cursor, Precedence.timeZone)], start, cursor.previousEnd);
}

function parseOperand(cursor: Cursor): Expression {
  const { word, kind, start } = cursor.token;
  if (word === "not" || word === "!") return parsePrefixed(cursor, "not", Precedence.not);
  if (kind === "symbol" && word !== "(") {
    const isSign = word === "-" || word === "+" || word === "~";
    if (isSign || (!NOT_PREFIXES.has(word) && isFreeOperator(cursor))) {
      return parsePrefixed(cursor, word, Precedence.sign);
    }
  }
  const primary = parsePrimary(cursor);
  if (cursor.at(",") || cursor.at(")")) return primary;
  let operand = parseSuffixes(cursor, primary, start);
  if (cursor.has("interval-qualifiers")) operand = withQualifiers(cursor, operand, start);
  while (cursor.accept("collate")) {
    const nameStart = cursor.start;
    const name = cursor.atKind("string") ? parseString(cursor) : (parsePath(cursor).at(-1) ?? "");
    operand = operation(
      "collate",
      [operand, literal("keyword", name.toLowerCase(), nameStart, cursor.previousEnd)],
      start,
      cursor.previousEnd,
    );
    cursor.wrap();
  }
  return operand;
}

function parsePrefixed(cursor: Cursor, operator: string, precedence: number): Expression {
  const { start } = cursor.advance();
  return operation(operator, [parseAbove(cursor, precedence)], start, cursor.previousEnd);
}
