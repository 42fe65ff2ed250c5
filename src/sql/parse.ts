import { trimmed } from "./lists.js";
import { Cursor, Failure } from "./cursor.js";
import type { Dialect } from "./dialect.js";
import { readScript } from "./grammar/procedural/blocks.js";
import { parseType } from "./grammar/common/data-types.js";
import type { Problem } from "./script.js";
import type { DataType } from "./tree/data-type.js";
import type { Statement } from "./tree/statement.js";
import { withoutThoseRead } from "./passed-over.js";

export interface Parsed {
  readonly statements: readonly Statement[];
  readonly problems: readonly Problem[];
}

/** Never throws: a statement that cannot be read becomes a problem and an `Unreadable` node. */
export function parseStatements(
  text: string,
  dialect: Dialect,
  context: Cursor["context"] = "script",
  start = 0,
): Parsed {
  const problems: Problem[] = [];
  const cursor = new Cursor(text, dialect, problems, start);
  cursor.context = context;
  const statements = trimmed(readScript(cursor));
  return { statements, problems: withoutThoseRead(problems, statements, text) };
}

/** Null unless the whole text is one type. */
export function parseDataType(text: string, dialect: Dialect): DataType | null {
  const cursor = new Cursor(text, dialect, []);
  const type = cursor.attempt(() => parseType(cursor));
  return type instanceof Failure || !cursor.atKind("end") ? null : type;
}
