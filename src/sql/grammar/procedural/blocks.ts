// Runs of statements. One that cannot be read costs only itself.
import { type Cursor, Failure } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { recover } from "../../recovery/recover.js";
import { HIDDEN_MARK } from "../../script.js";
import type { Statement } from "../../tree/statement.js";
import { parseVariableSet } from "./assignments.js";
import { acceptControlFlow } from "./control-flow.js";
import { Nesting } from "./nesting.js";
import { acceptProceduralStatement } from "./steps.js";
import { TABLE_NAME } from "../common/names.js";
import { parseStatement } from "../statements.js";
import { discardedQueries } from "../checks/subqueries.js";

/** A value that starts on the line of its SET. That of a `hivevar` is often a whole statement. */
const SETTING = /^set\s+(?!hivevar:)[^\n=]+=[ \t]*\S/i;
const SETTING_VARIABLE = /^set\s+var(?:iable)?\s/i;
const STATEMENT_ON_LINE = /(?<=\n\s{0,80})(?:insert\s+(?:into|overwrite)|create|select)\s/i;

/** Up to the end of the text. */
export function readScript(cursor: Cursor): Statement[] {
  return readStatements(new Nesting(cursor), cursor, () => false);
}

/** A routine's body that is not in quotes: one statement or block, or in T-SQL the rest of the batch. */
export function readBlock(cursor: Cursor, opening: "declarations" | null): Statement[] {
  const nesting = new Nesting(cursor);
  if (opening) nesting.enter(opening);
  const isBatch = cursor.has("optional-semicolons");
  return readStatements(nesting, cursor, () => cursor.atKind("batch-end") || (!isBatch && !nesting.innermost));
}

/** Up to a closing bracket. */
export function readList(cursor: Cursor): Statement[] {
  return readStatements(
    new Nesting(cursor),
    cursor,
    () => cursor.at(")") || (cursor.atWords(";", ")") && cursor.accept(";")),
  );
}

function readStatements(nesting: Nesting, cursor: Cursor, isOver: () => boolean): Statement[] {
  while (!cursor.atKind("end")) {
    const read = readStatement(cursor, nesting);
    if (cursor.anchors.length > 0) nesting.add(cursor.anchors.splice(0));
    nesting.add(read);
    if (cursor.atKind("batch-end")) nesting.leaveAll();
    else nesting.leaveBare();
    if (isOver()) break;
    cursor.accept(";");
  }
  nesting.leaveAll();
  return nesting.statements;
}

function readStatement(cursor: Cursor, nesting: Nesting): readonly Statement[] {
  const hasControlFlow = cursor.context !== "script" || cursor.has("scripting");
  let { start } = cursor;
  const outcome = cursor.attempt(() => {
    while (acceptHiddenStatement(cursor) || (hasControlFlow && acceptControlFlow(cursor, nesting)))
      ({ start } = cursor);
    if (cursor.atKind("command")) return readCommand(cursor, nesting);
    if (cursor.atStatementEnd()) return NONE;
    const procedural = hasControlFlow ? acceptProceduralStatement(cursor, nesting) : null;
    const read = finish(cursor, procedural ?? parseStatement(cursor));
    return cursor.preceding ? [...cursor.preceding, ...read] : read;
  });
  if (!(outcome instanceof Failure)) return outcome;
  return rereadWithQuotedNames(cursor, outcome, start) ?? [recover(cursor, outcome, start)];
}

function finish(cursor: Cursor, statements: readonly Statement[]): readonly Statement[] {
  cursor.skipHidden();
  const endsList = cursor.context === "procedure" && cursor.at(")") && cursor.has("statement-macros");
  if (!cursor.atStatementEnd() && !endsList && !cursor.has("optional-semicolons")) cursor.fail('";"');
  return statements;
}

/** A table's name in double quotes shows that a setting of the engine makes all of them names, and none strings. */
function rereadWithQuotedNames(
  cursor: Cursor,
  { token, message }: Failure,
  start: number,
): readonly Statement[] | null {
  const { text, dialect } = cursor;
  if (token.kind !== "string" || !text.startsWith('"', token.start) || !message.endsWith(TABLE_NAME)) return null;
  const branch = cursor.branch(text, { ...dialect, nameQuotes: `${dialect.nameQuotes}"`, stringQuotes: "'" }, start);
  const outcome = branch.attempt(() => finish(branch, parseStatement(branch)));
  if (outcome instanceof Failure) return null;
  cursor.restartAt(branch.start);
  return outcome;
}

/** A variable without a value where a statement starts: a whole statement, or something like `EXPLAIN` before one. */
function acceptHiddenStatement(cursor: Cursor): boolean {
  if (!cursor.atKind("variable")) return false;
  const { word, start } = cursor.advance();
  if (cursor.atStatementEnd() && !word.startsWith(`\${${HIDDEN_MARK}`)) {
    const message = `${word} stands for a whole statement and has no value. Set it under vars in lineage-delta.yml, or with --var.`;
    cursor.warn("unresolved-variable", message, start);
  }
  return true;
}

/** Hive takes all up to the next `;` as the value of a SET, and so runs nothing of a statement that follows without one. */
function readCommand(cursor: Cursor, nesting: Nesting): readonly Statement[] {
  const { start, end } = cursor.advance();
  const command = cursor.text.slice(start, end);
  // Within Spark's blocks, SET is for variables.
  if (SETTING_VARIABLE.test(command) || (nesting.innermost && /^set\s/i.test(command)))
    return cursor.lookAhead(parseVariableSet, start) ?? discardedQueries(cursor, start, end);
  const swallowed = SETTING.test(command) ? command.search(STATEMENT_ON_LINE) : -1;
  if (swallowed >= 0) {
    const message = 'The SET before this statement has no ";", so the statement is part of its value and never runs.';
    cursor.warn("missing-semicolon", message, start + swallowed);
  }
  return NONE;
}
