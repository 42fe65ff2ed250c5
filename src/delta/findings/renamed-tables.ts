import type { DatasetFacts } from "../../lineage/analysis.js";
import { without } from "../changes/pair.js";
import { uniqueMatches } from "../matching.js";
import type { Revision, Revisions } from "../revision.js";

/** By its old name, each table that was evidently renamed in its own definition. */
export function renamedTables({ before, after }: Revisions): Map<string, DatasetFacts> {
  const matches = uniqueMatches(definedOnlyIn(before, after), definedOnlyIn(after, before), [byColumns, byFile]);
  const renamed = [...matches].filter(([table, former]) => keepsMostColumns(former, table));
  return new Map(renamed.map(([table, former]) => [former.name, table]));
}

function definedOnlyIn(revision: Revision, other: Revision): DatasetFacts[] {
  return [...revision.datasets.values()].filter(
    ({ name, definition, complete, naming }) =>
      definition && complete && naming !== "templated" && !other.datasets.get(name)?.definition,
  );
}

function byColumns({ kind, columns }: DatasetFacts): string {
  return JSON.stringify([kind, columns.map(({ name, type }) => [name, type])]);
}

function byFile({ kind, definition }: DatasetFacts): string {
  return JSON.stringify([kind, definition?.place.file]);
}

export function keepsMostColumns(former: DatasetFacts, table: DatasetFacts): boolean {
  const namesOf = ({ columns }: DatasetFacts): string[] => columns.map(({ name }) => name);
  return 2 * without(namesOf(former), namesOf(table)).length < former.columns.length;
}
