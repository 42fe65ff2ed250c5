import { without } from "../delta/changes/pair.js";
import type { Change } from "../delta/model.js";
import { MASK } from "../secrets/mask.js";

/** The SQL that went and the SQL that came. Where both sides read the same, a secret in them has changed. */
export function differingSql(older: readonly string[], newer: readonly string[]): [gone: string[], come: string[]] {
  const [gone, come] = [without(older, newer), without(newer, older)];
  if (gone.length + come.length > 0) return [gone, come];
  const masked = newer.filter((sql) => sql.includes(MASK));
  return [masked, masked];
}

/** Of a change's expressions or conditions, those that differ. */
export function changedSql(change: Change): [gone: string[], come: string[]] {
  const sides = change.kind === "column-recomputed" || change.kind === "rows-changed" ? change : change.expressions;
  return differingSql([sides?.before || []].flat(), [sides?.after || []].flat());
}
