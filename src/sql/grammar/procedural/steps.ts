import type { Cursor } from "../../cursor.js";
import type { Statement } from "../../tree/statement.js";
import { words } from "../../words.js";
import { discardedQueries } from "../checks/subqueries.js";
import { isName, parseLabel } from "../common/names.js";
import { skipStatement } from "../common/skipping.js";
import { parseDataStatement } from "../statements.js";
import { atAssignment, parseAssignment, parsePipeRow, parseReturn } from "./assignments.js";
import { atBareCall, parseBareCall } from "./calls.js";
import { parseEnd } from "./control-flow.js";
import { parseFetch, parseOpen } from "./cursors.js";
import { parseDeclaration } from "./declarations.js";
import type { Nesting } from "./nesting.js";
import { mark } from "./nodes.js";
import { stepOnTrial } from "./trial.js";

const INERT_STEPS = words("assert begin close deallocate get move null print raise resignal signal");

/** A statement that only procedural SQL has; null at any other. */
export function acceptProceduralStatement(cursor: Cursor, nesting: Nesting): readonly Statement[] | null {
  if (nesting.innermost?.kind === "declarations" && !cursor.at("end")) return parseDeclaration(cursor);
  if (atAssignment(cursor)) return stepOnTrial(cursor, parseAssignment);
  switch (cursor.token.word) {
    case "end":
    case "until":
      return cursor.peek().word === "conversation" ? skipStep(cursor) : parseEnd(cursor, nesting);
    case "declare":
    case "let":
      cursor.advance();
      return parseDeclaration(cursor);
    case "perform":
      return parsePerform(cursor);
    case "return":
      return parseReturn(cursor);
    case "pipe":
      return stepOnTrial(cursor, parsePipeRow);
    case "open":
      return stepOnTrial(cursor, parseOpen);
    case "fetch":
      return stepOnTrial(cursor, parseFetch, () => []);
    case "goto": {
      const { start } = cursor.advance();
      return [nesting.jumpTo(parseLabel(cursor), start)];
    }
    case "break":
    case "continue":
    case "exit":
    case "iterate":
    case "leave":
      return parseJump(cursor);
    default:
      if (cursor.atAny(INERT_STEPS)) return skipStep(cursor);
      return nesting.innermost && atBareCall(cursor) ? stepOnTrial(cursor, parseBareCall) : null;
  }
}

function skipStep(cursor: Cursor): readonly Statement[] {
  const { start } = cursor.advance();
  skipStatement(cursor);
  return discardedQueries(cursor, start, cursor.previousEnd);
}

/** verb [label] [WHEN condition] */
function parseJump(cursor: Cursor): readonly Statement[] {
  const { start } = cursor.advance();
  const hasLabel = isName(cursor, cursor.token) && !cursor.has("optional-semicolons");
  const label = hasLabel ? parseLabel(cursor) : null;
  const isConditional = cursor.at("when");
  skipStatement(cursor);
  const end = cursor.previousEnd;
  const jump = mark("leave", end, label);
  return isConditional ? [...discardedQueries(cursor, start, end), mark("if", end), jump, mark("end", end)] : [jump];
}

/** PERFORM stands for SELECT where the result is not wanted. */
function parsePerform(cursor: Cursor): readonly Statement[] {
  cursor.token = { ...cursor.token, word: "select" };
  return parseDataStatement(cursor).map((each) => (each.kind === "query" ? { ...each, discarded: true } : each));
}
