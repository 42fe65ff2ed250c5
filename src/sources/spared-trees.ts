// A syntax tree takes ten times the memory of its text. So in a large repository the queries in it are dropped
// after parsing, parsed again when they are resolved, and then dropped for good.
import { NONE } from "../sql/lists.js";
import { parseStatements } from "../sql/parse.js";
import type { Query } from "../sql/tree/query.js";
import type { Statement } from "../sql/tree/statement.js";
import { writtenBy } from "../sql/tree/written.js";
import type { ParsedScript } from "./script.js";

/** Stands for a query, since other stages still ask whether there is one. */
const DROPPED: Query = { kind: "values", rows: NONE, start: 0, end: 0 };

/** Without these, what follows a `CREATE TABLE` is read the same whatever came before, which need not be parsed again. */
const CHANGES_LEXING = /delimiter|\/\*!/i;

/** For a script whose statements are just as the parser gave them. What they define and write can still be seen. */
export function shelveQueries(script: ParsedScript): void {
  if (script.statements.some(({ kind }) => kind === "routine" || kind === "control")) return;
  for (const statement of script.statements) {
    const hasOtherTargets = writtenBy(statement).some((name) => !("target" in statement) || name !== statement.target);
    if (!hasOtherTargets) dropQuery(statement);
  }
}

/** To be called before anything looks into a statement's query. It restores the script's others too. */
export function restoreQuery(statement: Statement, { text, settings, statements }: ParsedScript): void {
  if (!lacksQuery(statement)) return;
  const first = statements.findIndex(lacksQuery);
  const previous = statements[first - 1];
  const canSkip = previous?.kind === "create" && text[previous.end] === ";" && !CHANGES_LEXING.test(text);
  const [skipped, start] =
    canSkip && previous.end < (statements[first]?.start ?? 0) ? [first, previous.end + 1] : [0, 0];
  const again = parseStatements(text, settings.dialect, "script", start).statements;
  for (const [index, each] of statements.entries()) if (lacksQuery(each)) Object.assign(each, again[index - skipped]);
}

function lacksQuery(statement: Statement): boolean {
  return "query" in statement && statement.query === DROPPED;
}

/** For a statement that has been resolved. Its kind, its span and its target are left. */
export function discardTree(statement: Statement): void {
  dropQuery(statement);
  if (statement.kind === "create") Object.assign(statement, { columns: NONE, partitionColumns: NONE });
}

function dropQuery(statement: Statement): void {
  if (statement.kind === "insert") Object.assign(statement, { ctes: NONE, partitions: NONE, query: DROPPED });
  else if (statement.kind === "create" && statement.query) Object.assign(statement, { query: DROPPED });
}
