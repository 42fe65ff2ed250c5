import { coded } from "../codes.js";
import type { Cursor, Failure } from "../cursor.js";
import { HIDDEN_MARK, type Problem } from "../script.js";
import { targetsOf } from "./targets.js";
import type { Unreadable } from "../tree/statement.js";
import { explain } from "./explain.js";
import { findExtent } from "./extent.js";

/** Reports a statement's failure, and leaves the cursor at the end of the statement. */
export function recover(cursor: Cursor, failure: Failure, start: number): Unreadable {
  const { text, dialect } = cursor;
  const extent = findExtent(cursor, start, failure);
  const { message, offset } =
    failure.code !== "syntax-error"
      ? { message: failure.message, offset: failure.token.start }
      : explain(cursor, failure, extent);
  cursor.problems.push({ ...classify(cursor, failure, message), offset: Math.min(offset, text.length) });
  if (extent.end !== cursor.start) cursor.restartAt(extent.end);
  return { kind: "unreadable", ...targetsOf(text, extent, dialect), start, end: extent.end };
}

/** It is an error only if the engine is sure to refuse the statement. */
function classify({ dialect }: Cursor, { code, token, previous }: Failure, message: string): Omit<Problem, "offset"> {
  if (code !== "syntax-error") return { ...coded(code), message };
  const variable = [token, previous].find(({ kind }) => kind === "variable");
  if (
    variable !== undefined &&
    !variable.word.includes(HIDDEN_MARK) &&
    token.kind !== "invalid" &&
    !endsStatement(token)
  ) {
    const advice = `This statement cannot be read until ${variable.word} has a value. Set it under vars in lineage-delta.yml, or with --var.`;
    return { ...coded("unresolved-variable"), message: advice };
  }
  if (dialect.wholeGrammar) return { ...coded(code), message };
  return {
    ...coded("unsupported"),
    message: `This statement could not be read as ${dialect.name}. ${message}`,
  };
}

function endsStatement({ kind, word }: Failure["token"]): boolean {
  return kind === "end" || word === ";";
}
