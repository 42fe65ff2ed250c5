// Clauses that carry no lineage may still name columns. The grammar passes over them, and notes those names on the way.
import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import type { Expression } from "../../tree/expression.js";
import type { TableName } from "../../tree/span.js";
import type { ColumnCheck, TableChange } from "../../tree/statement.js";
import { column } from "../common/nodes.js";

/** @param table Null for the statement's own table. */
export function noteColumns(cursor: Cursor, columns: readonly Expression[], table: TableName | null = null): void {
  if (columns.length > 0) cursor.namedColumns.push({ table, columns });
}

/** Notes a name that has just been read. */
export function noteColumn(cursor: Cursor, name: string, start: number): void {
  noteColumns(cursor, [column([name], start, cursor.previousEnd)]);
}

/** Notes the `table.column%TYPE` that has just been read. A record or a package before the dot is no known table. */
export function noteAnchor(cursor: Cursor, path: readonly string[], start: number): void {
  const end = cursor.previousEnd;
  // PostgreSQL looks up the types in a function's header only when it creates the function.
  const runs = cursor.context === "script" && cursor.has("statement-functions") ? "once" : "repeatedly";
  const table = { parts: path.slice(0, -1), start, end };
  const columns = [column(path.slice(-1), start, end)];
  cursor.anchors.push({ kind: "column-check", table, columns, runs, changes: NONE, start, end });
}

/** What has been noted in the statement: one check for its own table, and one for each table that it refers to. */
export function takeChecks(
  cursor: Cursor,
  own: TableName,
  start: number,
  runs: ColumnCheck["runs"],
  changes: readonly TableChange[] = NONE,
): readonly ColumnCheck[] {
  if (cursor.namedColumns.length === 0) return NONE;
  const byTable = new Map<TableName, Expression[]>([[own, []]]);
  for (const { table, columns } of cursor.namedColumns.splice(0)) {
    const all = byTable.get(table ?? own) ?? [];
    for (const named of columns) all.push(named);
    byTable.set(table ?? own, all);
  }
  const end = cursor.previousEnd;
  return [...byTable]
    .filter(([, columns]) => columns.length > 0)
    .map(([table, columns]) => {
      const isOwn = table.parts.at(-1) === own.parts.at(-1);
      return { kind: "column-check", table, columns, runs, changes: isOwn ? changes : NONE, start, end };
    });
}
