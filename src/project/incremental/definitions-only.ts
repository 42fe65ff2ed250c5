import type { Extraction } from "../../sources/extractor.js";
import type { Statement } from "../../sql/tree/statement.js";

/**
 * A file that is analysed only for the tables that it defines, without the `INSERT`s that load them: those count as little as
 * they would in a file of their own. Beside any other statement they may do more, and then the file stays whole.
 */
export function definitionsOnly(extraction: Extraction): Extraction {
  const { parsed } = extraction;
  if (!parsed?.every(({ statements }) => statements.every(isIndependent))) return extraction;
  const trimmed = parsed.map((script) => ({
    ...script,
    statements: script.statements.filter(({ kind }) => kind !== "insert"),
  }));
  return { ...extraction, parsed: trimmed };
}

function isIndependent(statement: Statement): boolean {
  const { kind } = statement;
  return kind === "create" ? statement.query === null : kind === "insert" || kind === "use";
}
