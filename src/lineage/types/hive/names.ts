// After getColAlias and recommendName in Hive's source.
import type { Expression } from "../../../sql/tree/expression.js";
import type { ListPlace, Wording } from "../rules.js";

export function outputName(node: Expression, place: ListPlace, wording: Wording): string {
  if (node.kind === "field") return node.name;
  const name = nameOfCastColumn(node, wording);
  return name === null || place.taken.has(name) ? `_c${place.position}` : name;
}

/** A cast of a whole column keeps that column's name. */
export function nameOfCastColumn(node: Expression, { unqualified }: Wording): string | null {
  if (node.kind !== "cast" || node.operand.kind !== "column") return null;
  const path = unqualified(node.operand);
  return path.length === 1 ? (path[0] ?? null) : null;
}
