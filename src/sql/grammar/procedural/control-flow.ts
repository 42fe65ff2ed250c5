// The words of procedural SQL that stand around its statements.
import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { CONDITION } from "../../tree/procedural.js";
import type { Statement } from "../../tree/statement.js";
import { words } from "../../words.js";
import { discardedQueries } from "../checks/subqueries.js";
import { isLabel, parseLabel } from "../common/names.js";
import { plainSelect, selectItem } from "../common/nodes.js";
import { atStatementBoundary, skipBrackets, skipUnit, skipUntil } from "../common/skipping.js";
import { parseExpression } from "../expressions/expressions.js";
import { parseLoopHead } from "./cursors.js";
import type { Nesting } from "./nesting.js";
import { assignment, target } from "./nodes.js";
import { onTrial } from "./trial.js";

const THEN = words("then");
const WHEN = words("when");
const END = words("end");
const BEFORE_LOOP = words("loop do");
const LABELLED = words("begin loop while repeat for");
const NOT_BLOCKS = words("; transaction tran work distributed isolation read name dialog conversation");
const TIMING = words("of each row statement");
const CHANGES = words("insert update delete merge execute");
const ENDED = new Map<string, "if" | "case" | "loop">([
  ["if", "if"],
  ["case", "case"],
  ["loop", "loop"],
  ["while", "loop"],
  ["for", "loop"],
  ["repeat", "loop"],
]);

/** Reads one piece of control flow that a statement follows with no `;` between. */
export function acceptControlFlow(cursor: Cursor, nesting: Nesting): boolean {
  if (acceptLabel(cursor, nesting)) return true;
  if (cursor.at("begin")) return acceptBegin(cursor, nesting);
  if (cursor.at("declare")) return acceptDeclare(cursor, nesting);
  if (nesting.innermost?.kind === "declarations" || cursor.peek().word === ":=") return false;
  switch (cursor.token.word) {
    case "#":
      return acceptCompilerOption(cursor);
    case "exception":
      return cursor.accept("exception");
    case "if":
      nesting.add(parseCondition(cursor, THEN));
      nesting.enter("if", cursor.has("optional-semicolons") ? "bare" : "end");
      return true;
    case "else":
    case "elsif":
    case "elseif":
      parseElse(cursor, nesting);
      return true;
    case "case":
      if (cursor.peek().word === "when") cursor.advance();
      else nesting.add(parseCondition(cursor, WHEN));
      nesting.enter("selector");
      return true;
    case "when":
      parseWhen(cursor, nesting);
      return true;
    case "loop":
    case "repeat":
      cursor.advance();
      nesting.enter("loop");
      return true;
    case "while":
      nesting.add(parseCondition(cursor, BEFORE_LOOP));
      nesting.enter("loop", cursor.has("optional-semicolons") ? "bare" : "end");
      return true;
    case "for":
    case "foreach":
      if (cursor.has("optional-semicolons")) return false;
      nesting.add(parseLoopHead(cursor));
      nesting.enter("loop");
      return true;
    case "forall":
      skipUntil(cursor, CHANGES);
      return true;
    default:
      return false;
  }
}

/** PL/pgSQL's `#variable_conflict use_column` */
function acceptCompilerOption(cursor: Cursor): boolean {
  if (cursor.context !== "procedure" || cursor.peek().kind !== "word" || cursor.peek(2).kind !== "word") return false;
  cursor.skip(3);
  return true;
}

/** << name >> | name : */
function acceptLabel(cursor: Cursor, nesting: Nesting): boolean {
  if (cursor.accept("<<")) {
    nesting.addLabel(parseLabel(cursor));
    if (!cursor.accept(">>") && !cursor.acceptWords(">", ">")) cursor.fail('">>"');
    return true;
  }
  if (!isLabel(cursor.token) || cursor.peek().word !== ":") return false;
  if (cursor.peek().start !== cursor.token.end && !LABELLED.has(cursor.peek(2).word)) return false;
  nesting.addLabel(parseLabel(cursor));
  return cursor.accept(":");
}

function acceptBegin(cursor: Cursor, nesting: Nesting): boolean {
  if (NOT_BLOCKS.has(cursor.peek().word) || cursor.peek().kind === "end") return false;
  cursor.advance();
  if (cursor.accept("catch")) return true;
  if (!cursor.accept("atomic") && !cursor.accept("try")) cursor.acceptWords("not", "atomic");
  if (cursor.previous.word === "atomic" && cursor.atWords("with", "(") && cursor.accept("with")) skipBrackets(cursor);
  if (nesting.innermost?.kind === "declarations") nesting.innermost.kind = "block";
  else nesting.enter("block");
  return true;
}

/** The DECLARE that opens a list of declarations | DECLARE action HANDLER FOR condition, … */
function acceptDeclare(cursor: Cursor, nesting: Nesting): boolean {
  if (cursor.has("declare-sections")) {
    cursor.advance();
    if (nesting.innermost?.kind !== "declarations") nesting.enter("declarations");
    return true;
  }
  if (cursor.peek(2).word !== "handler" || cursor.peek(3).word !== "for") return false;
  const action = cursor.peek().word === "continue" ? "continue" : "exit";
  cursor.skip(4);
  do {
    if (cursor.accept("sqlstate")) cursor.accept("value");
    else cursor.accept("not");
    cursor.advance();
  } while (cursor.accept(","));
  nesting.enterHandler(action);
  return true;
}

/** ELSE | (ELSIF | ELSEIF | T-SQL's ELSE IF) condition */
function parseElse(cursor: Cursor, nesting: Nesting): void {
  const construct = nesting.innermost;
  const isBranching = construct?.kind === "if" || construct?.kind === "case";
  const isLast = cursor.accept("else") && !(construct?.isBare && cursor.at("if"));
  const condition = isLast ? NONE : parseCondition(cursor, THEN);
  if (isBranching) nesting.mark(isLast ? "else" : "else-if");
  if (isBranching) construct.hasElse = isLast;
  nesting.add(condition);
}

/** A branch of a CASE, or the handler of an exception. */
function parseWhen(cursor: Cursor, nesting: Nesting): void {
  const construct = nesting.innermost;
  const condition = parseCondition(cursor, THEN);
  if (construct?.kind === "block") return nesting.mark("handler");
  if (construct?.kind === "case") nesting.mark("else-if");
  if (construct?.kind === "selector") construct.kind = "case";
  nesting.add(condition);
}

/** keyword condition, and the word that ends it unless that opens the next piece. */
function parseCondition(cursor: Cursor, stops: ReadonlySet<string>): readonly Statement[] {
  const { start } = cursor.advance();
  const isBare = cursor.has("optional-semicolons");
  const condition = onTrial(cursor, parseExpression, () => isBare || cursor.atAny(stops));
  if (!condition && !isBare) skipUntil(cursor, stops);
  while (!condition && isBare && (!atStatementBoundary(cursor) || cursor.atWords("update", "("))) skipUnit(cursor);
  const end = cursor.previousEnd;
  if (!isBare && !cursor.atAny(stops)) cursor.fail([...stops].join(" or ").toUpperCase());
  if (!isBare && stops !== WHEN && stops !== END) cursor.advance();
  if (!condition) return discardedQueries(cursor, start, end);
  return [assignment([target(CONDITION, true)], plainSelect([selectItem(condition)], null, condition), { start, end })];
}

/** [UNTIL condition] END [IF | LOOP | …] [label] */
export function parseEnd(cursor: Cursor, nesting: Nesting): readonly Statement[] {
  if (cursor.at("until")) nesting.add(parseCondition(cursor, END));
  cursor.expect("end");
  if (!cursor.has("optional-semicolons")) {
    const kind = ENDED.get(cursor.token.word) ?? null;
    if (kind) cursor.advance();
    nesting.leave(kind);
    if (isLabel(cursor.token)) cursor.advance();
    while (cursor.has("packages") && cursor.atAny(TIMING)) cursor.advance();
  } else if (cursor.accept("try")) nesting.mark("handler");
  else {
    cursor.accept("catch");
    nesting.leave(null);
  }
  return NONE;
}
