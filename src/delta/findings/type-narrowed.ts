import { typeRulesOf } from "../../lineage/types/index.js";
import { coded } from "../../sql/codes.js";
import { ColumnMap } from "../column-map.js";
import { qualified } from "../revision.js";
import { type RawFinding, type RuleContext, located } from "./context.js";

/** The columns whose new type cannot hold every value of the old. */
export function narrowedTypes({ before, after, changes }: RuleContext): RawFinding[] {
  const formerNames = new ColumnMap<string>();
  const retyped = new ColumnMap<true>();
  for (const { kind, dataset, column = "", before: former } of changes) {
    if (kind === "column-renamed") formerNames.set({ dataset, column }, String(former));
    if (kind === "column-retyped") retyped.set({ dataset, column }, true);
  }

  return changes.flatMap(({ kind, dataset: name, column = "", place }): RawFinding[] => {
    if (kind !== "column-retyped" || !place) return [];
    const ref = { dataset: name, column };
    const dataset = after.datasets.get(name);
    const [older, newer] = [before.column({ ...ref, column: formerNames.get(ref) ?? column }), after.column(ref)];
    if (!dataset || !older?.dataType || !newer?.dataType) return [];
    // A query's column takes its type from its sources, where the narrowing is reported once.
    const isInherited = dataset.definition?.by !== "columns" && newer.sources.some((source) => retyped.has(source));
    if (isInherited || !typeRulesOf(dataset.dialect).narrows(older.dataType, newer.dataType)) return [];
    return [
      {
        ...coded("type-narrowed"),
        message: `${qualified(ref)} narrows from ${older.type} to ${newer.type}, so some values may no longer fit`,
        ...located(place),
        dataset: name,
        subject: { datasets: [name], column },
      },
    ];
  });
}
