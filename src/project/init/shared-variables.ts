import { append } from "../../collections/keyed.js";
import type { Analysis, DatasetFacts } from "../../lineage/analysis.js";
import { variablesIn } from "../../lineage/names.js";
import { isOwnVariable } from "./names.js";

/**
 * The variables that keep a table or a directory which one program makes apart from the one that another program reads.
 * A scheduler gives all the steps of a pipeline the same database and the same day, though not the same table.
 */
export function sharedVariables({ datasets }: Analysis, programs: ReadonlySet<string>): string[] {
  const namesakes = new Map<string, DatasetFacts[]>();
  for (const dataset of datasets.values()) {
    const name = dataset.path.join(".");
    const owner = dataset.name.slice(dataset.name.indexOf(`${name}@`) + name.length + 1);
    if (dataset.naming === "templated" && programs.has(owner) && hasOwnName(dataset)) append(namesakes, name, dataset);
  }
  const split = [...namesakes].filter(([, all]) => new Set(all.map(({ kind }) => kind === "external")).size === 2);
  const lists = split.map(([name]) => variablesIn(name)).filter((names) => names.every(isOwnVariable));
  return [...new Set(lists.flat())].sort();
}

/** `${input}/orders` may be anywhere. */
function hasOwnName({ path }: DatasetFacts): boolean {
  const own = path.at(-1) ?? "";
  return path.length > 1 ? variablesIn(own).length === 0 : /^[^$]*\w\/[^$]*\w\//.test(own);
}
