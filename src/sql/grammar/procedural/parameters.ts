import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import type { Argument, Parameter, VariableType } from "../../tree/procedural.js";
import { words } from "../../words.js";
import { noteAnchor } from "../checks/notes.js";
import { parseType } from "../common/data-types.js";
import { commaSeparated } from "../common/lists.js";
import { isLabel, parsePath } from "../common/names.js";
import { atStatementBoundary, skipUnit } from "../common/skipping.js";
import { parseExpression } from "../expressions/expressions.js";
import { parseVariable } from "./assignments.js";
import { ANY_TYPE } from "./nodes.js";
import { onTrial } from "./trial.js";

const MODES = words("in out inout output variadic nocopy readonly");
const BEFORE_VALUE = words("default := =");
const AFTER_TYPE = words("default := = , ) as with for out output");
/** These go on the name of a type, so the word before them is no parameter's. */
const IN_TYPE = words(", ) ( [ . % default := = precision varying with without");
const NAMING = words("=> := =");

/** [( parameter, … )]. Those of a macro need no type. */
export function acceptParameters(cursor: Cursor, owner: "macro" | "routine" = "routine"): readonly Parameter[] {
  const isBracketed = cursor.accept("(");
  if (!isBracketed && !cursor.atKind("parameter")) return NONE;
  const parameters = cursor.at(")") ? NONE : commaSeparated(cursor, () => parseParameter(cursor, owner));
  if (isBracketed) cursor.expect(")");
  return parameters;
}

/** [mode] [name] [mode] [type] [(DEFAULT | = | :=) value] [mode] */
function parseParameter(cursor: Cursor, owner: "macro" | "routine"): Parameter {
  const modes = new Set<string>();
  const acceptModes = (): void => {
    while (cursor.atAny(MODES)) modes.add(cursor.advance().word);
  };
  if (isLabel(cursor.peek())) acceptModes();
  const isNamed = cursor.atKind("parameter") || owner === "macro" || !IN_TYPE.has(cursor.peek().word);
  const name = isNamed && (isLabel(cursor.token) || cursor.atKind("parameter")) ? parseVariable(cursor) : "";
  cursor.accept("as");
  acceptModes();
  const type = parseVariableType(cursor);
  const initial = cursor.acceptAny(BEFORE_VALUE) ? onTrial(cursor, parseExpression, () => true) : null;
  acceptModes();
  while (!name.startsWith("@") && !cursor.at(",") && !cursor.at(")") && !cursor.atStatementEnd()) skipUnit(cursor);
  const isOut = modes.has("out") || modes.has("output");
  const isBoth = modes.has("inout") || (isOut && (modes.has("in") || name.startsWith("@")));
  return { name, mode: isBoth ? "inout" : isOut ? "out" : "in", type, initial };
}

/** A type with whatever options it has, up to a value or the end of its item. */
export function parseVariableType(cursor: Cursor): VariableType {
  const type = acceptType(cursor);
  while (!cursor.atAny(AFTER_TYPE) && !atStatementBoundary(cursor) && !cursor.at("begin")) skipUnit(cursor);
  return type;
}

/** TABLE [( column, … ) | < column, … >] | SETOF name | name % (TYPE | ROWTYPE) | type */
export function acceptType(cursor: Cursor): VariableType {
  if (cursor.accept("table") || cursor.acceptWords("any", "table"))
    return { ...ANY_TYPE, form: "table", fields: parseFieldNames(cursor) };
  if (!isLabel(cursor.token) || cursor.atAny(AFTER_TYPE)) return ANY_TYPE;
  const isSet = cursor.accept("setof");
  const { start } = cursor;
  const name = cursor.lookAhead(parsePath, start) ?? NONE;
  const type = onTrial(cursor, parseType, () => true);
  if (!cursor.accept("%")) return { type, name, form: isSet ? "row" : "value", fields: NONE };
  if (cursor.advance().word === "rowtype") return { ...ANY_TYPE, name, form: "row" };
  if (name.length > 1) noteAnchor(cursor, name, start);
  return ANY_TYPE;
}

function parseFieldNames(cursor: Cursor): readonly string[] {
  if (cursor.at("(")) return acceptParameters(cursor, "macro").map(({ name }) => name);
  if (!cursor.accept("<")) return NONE;
  const names = commaSeparated(cursor, () => {
    const name = parseVariable(cursor);
    parseType(cursor);
    return name;
  });
  cursor.expect(">");
  return names;
}

/** [( argument, … )] */
export function acceptArguments(cursor: Cursor): readonly Argument[] {
  if (!cursor.accept("(")) return NONE;
  const values = cursor.at(")") ? NONE : commaSeparated(cursor, parseArgument);
  cursor.expect(")");
  return values;
}

/** [mode] [name (=> | := | =)] value [mode | AS name] */
export function parseArgument(cursor: Cursor): Argument {
  while (cursor.atAny(MODES) && isLabel(cursor.peek())) cursor.advance();
  const isNamed = NAMING.has(cursor.peek().word) && (isLabel(cursor.token) || cursor.atKind("parameter"));
  const name = isNamed ? parseVariable(cursor) : null;
  if (isNamed) cursor.advance();
  const value = parseExpression(cursor);
  cursor.acceptAny(MODES);
  return { name: cursor.accept("as") ? parseVariable(cursor) : name, value };
}
