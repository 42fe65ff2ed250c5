import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { CONDITION } from "../../tree/procedural.js";
import type { Statement } from "../../tree/statement.js";
import { words } from "../../words.js";
import { parseLabel, parseTableName } from "../common/names.js";
import { skipEnclosingStatement } from "../common/skipping.js";
import { parseWhere } from "../queries/selects.js";
import { parseStatement } from "../statements.js";
import { assignment, queryOf, target } from "./nodes.js";
import { blockOf } from "./routines.js";
import { onTrial, spanFrom } from "./trial.js";

const EVENTS = words("insert update delete");

/** PostgreSQL's rule on a change is read like a trigger. Any other is passed over. */
export function parseRule(cursor: Cursor, start: number): readonly Statement[] {
  const rule = onTrial(
    cursor,
    () => parseRuleOnChange(cursor, start),
    () => cursor.atStatementEnd(),
  );
  return rule ? [rule] : skipEnclosingStatement(cursor);
}

/** RULE name AS ON event TO table [WHERE condition] DO [ALSO | INSTEAD] actions */
function parseRuleOnChange(cursor: Cursor, start: number): Statement {
  cursor.expect("rule");
  parseLabel(cursor);
  if (!cursor.acceptWords("as", "on") || !cursor.acceptAny(EVENTS)) cursor.fail("AS ON and an event");
  cursor.expect("to");
  const trigger = { table: parseTableName(cursor), newRow: "new", oldRow: "old", tables: NONE };
  const where = parseWhere(cursor);
  cursor.expect("do");
  if (!cursor.accept("also")) cursor.accept("instead");
  const condition = where ? [assignment([target(CONDITION, true)], queryOf(where), where)] : NONE;
  const actions = parseActions(cursor).map((each) => (each.kind === "query" ? { ...each, discarded: true } : each));
  return { ...blockOf([...condition, ...actions], spanFrom(cursor, start)), trigger };
}

/** NOTHING | statement | ( statement; … ) */
function parseActions(cursor: Cursor): readonly Statement[] {
  if (cursor.accept("nothing")) return NONE;
  if (!cursor.accept("(")) return parseStatement(cursor);
  const actions: (readonly Statement[])[] = [];
  while (!cursor.accept(")")) if (!cursor.accept(";")) actions.push(parseStatement(cursor));
  return actions.flat();
}
