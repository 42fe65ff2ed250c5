// A program's SQL may lack a piece that could not be worked out. The piece may hold anything, so the rest proves no fault.
import { coded } from "../sql/codes.js";
import type { Dialect } from "../sql/dialect.js";
import { Lexer } from "../sql/lexer.js";
import type { Parsed } from "../sql/parse.js";
import { coveredBy, type Span } from "../sql/tree/span.js";

/** One inside a string or a comment changes nothing around it. */
export function hasUnknownPiece(text: string, { start, end }: Span, dialect: Dialect): boolean {
  const statement = text.slice(start, end);
  if (!statement.includes("${")) return false;
  const lexer = new Lexer(statement, dialect, 0);
  for (let token = lexer.next(); token.kind !== "end"; token = lexer.next())
    if (token.kind !== "string" && statement.slice(token.start, token.end).includes("${")) return true;
  return false;
}

export function excuseUnknownPieces({ statements, problems }: Parsed, text: string, dialect: Dialect): Parsed {
  const isExcused = coveredBy(
    statements.filter((each) => each.kind === "unreadable" && hasUnknownPiece(text, each, dialect)),
  );
  const message =
    "Part of this statement is known only when the program runs, so it cannot be read and what it writes is unknown. Set its variables under vars in lineage-delta.yml.";
  return {
    statements,
    problems: problems.map((problem) =>
      problem.code === "syntax-error" && isExcused(problem.offset)
        ? { ...coded("unsupported"), message, offset: problem.offset }
        : problem,
    ),
  };
}
