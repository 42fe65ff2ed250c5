import { ownDataset } from "../../delta/revision.js";
import type { Analysis } from "../../lineage/analysis.js";

/** Facts that a reformat or a move alters, and that no reader of the dataset can see. Fingerprints stand for the texts. */
const LAYOUT = new Set(["place", "end", "file", "files", "line", "sql", "expression", "label", "inputs", "write"]);

/** The datasets that the repository defines or writes. */
export function ownNames({ datasets }: Analysis): string[] {
  return [...datasets.values()].filter(({ kind }) => kind !== "external").map(({ name }) => name);
}

/** The names under which two analyses differ by more than layout. It may give too many, never too few. */
export function differingNames(before: Analysis, after: Analysis): string[] {
  const names = new Set(
    [before, after].flatMap(({ datasets, retired, unappliedDrops }) => [
      ...datasets.keys(),
      ...retired.keys(),
      ...unappliedDrops.keys(),
    ]),
  );
  return [...names].filter((name) => substanceOf(before, name) !== substanceOf(after, name));
}

function substanceOf(analysis: Analysis, name: string): string {
  const dataset = ownDataset(analysis, name);
  const columns = dataset?.columns.filter(({ evidence }) => evidence !== "read");
  const drops = analysis.unappliedDrops.get(name)?.length;
  return JSON.stringify(
    [dataset && { ...dataset, columns }, analysis.retired.get(name), drops],
    (key, value: unknown) => {
      const isPosition = key === "column" && typeof value === "number";
      if (isPosition || LAYOUT.has(key)) return undefined;
      return value instanceof Map ? [...value] : value;
    },
  );
}
