import type { Project } from "../project.js";
import { FileGraph } from "./graph.js";
import type { Inventory } from "./inventory.js";
import { keyOf } from "./roles.js";
import { readAlike, resnapshotted, type Sides } from "./side.js";
import { cachedInventory, updateInventory } from "./stocktaking.js";

export interface ChangedFiles {
  readonly graph: FileGraph;
  readonly older: Inventory;
  readonly newer: Inventory;
  /** Edited, or touched by a change to the configuration or the schema snapshot. */
  readonly changed: ReadonlySet<string>;
  /** Those, and the files that `SOURCE` ties to them. Any other file differs only if a table that it names does. */
  readonly suspect: ReadonlySet<string>;
}

export async function findChangedFiles(project: Project, sides: Sides): Promise<ChangedFiles> {
  const { older: olderSide, newer: newerSide } = sides;
  const older = await cachedInventory(project, olderSide);
  const {
    inventory: newer,
    changed,
    renewed,
  } = await updateInventory(older, newerSide, sides.suspect, readAlike(olderSide, newerSide));
  const graph = new FileGraph(older, newer.added);

  const tables = new Set(resnapshotted(olderSide, newerSide).map(keyOf));
  for (const table of tables) {
    for (const alias of graph.aliasesOf(table)) tables.add(alias);
    for (const { path } of [...graph.shapersOf(table), ...graph.usersOf(table)]) changed.add(path);
  }

  // A file is read on its own once nothing runs it any more, and no longer once something does.
  const runOnOneSide = [...renewed].flatMap((path) => {
    const [before, after] = [older.get(path)?.roles.runs ?? [], newer.get(path)?.roles.runs ?? []];
    return [...before.filter((run) => !after.includes(run)), ...after.filter((run) => !before.includes(run))];
  });
  return { graph, older, newer, changed, suspect: new Set([...changed, ...renewed, ...runOnOneSide]) };
}
