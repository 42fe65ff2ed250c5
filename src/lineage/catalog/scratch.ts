import { restoreQuery } from "../../sources/spared-trees.js";
import { append, remembered } from "../../collections/keyed.js";
import { datasetsIn } from "../../sql/tree/datasets.js";
import { isPassedThrough, type LocalTable } from "./local-table.js";
import { tableAccessOf, type TableAccess } from "./table-access.js";
import type { Timeline } from "./timeline.js";

type Destinations = ReadonlyMap<LocalTable, readonly string[]>;

/**
 * Marks the tables that several files each rebuild with `CREATE … AS` and then read, if each writes something from it
 * and no other file reads it.
 */
export function markScratch(timelines: readonly Timeline[]): void {
  const rebuilt = new Map<string, { readonly table: LocalTable; readonly timeline: Timeline }[]>();
  for (const timeline of timelines) {
    for (const table of timeline.tables)
      if (isRebuilt(table)) append(rebuilt, table.last.dataset.name, { table, timeline });
  }
  const destinationsOf = remembered(new Map<Timeline, Destinations>(), destinationsIn);
  const candidates = new Map<string, LocalTable[]>();
  for (const [name, builds] of rebuilt) {
    if (builds.length < 2) continue;
    const read = builds.filter(({ table, timeline }) => destinationsOf(timeline).has(table));
    const tables = read.map(({ table }) => table);
    const feedsEach = read.every(({ table, timeline }) =>
      destinationsOf(timeline)
        .get(table)
        ?.some((fed) => fed !== name),
    );
    if (read.length > 1 && feedsEach) candidates.set(name, tables);
  }
  if (candidates.size === 0) return;
  for (const name of readElsewhere(candidates, timelines)) candidates.delete(name);
  for (const tables of candidates.values()) for (const table of tables) table.fate = "scratch";
}

function isRebuilt({ creation, fate, run }: LocalTable): boolean {
  if (!creation || fate !== "kept" || run.settings.migration || run.script.builds.length > 0) return false;
  // A procedure that several files call is still one maker.
  if (creation.step.script.path !== run.path) return false;
  const { object, temporary, query } = creation.statement;
  return object === "table" && !temporary && query !== null;
}

/** For each of its own tables that a file reads, some datasets that it feeds, perhaps by way of temporary tables. */
function destinationsIn(timeline: Timeline): Destinations {
  // Two are enough to tell whether one is not the table itself.
  const destinations = new Map<LocalTable, string[]>();
  const destinationsOf = ({ name, local }: TableAccess): string[] =>
    local && isPassedThrough(local) ? (destinations.get(local) ?? []) : [name];
  // Backwards, so that a temporary table's own readers have been seen.
  for (const step of timeline.run.steps.toReversed()) {
    const { reads, writes } = tableAccessOf(step, timeline);
    const written = writes.flatMap(destinationsOf);
    for (const { local } of reads)
      if (local) destinations.set(local, [...new Set([...(destinations.get(local) ?? []), ...written])].slice(0, 2));
  }
  return destinations;
}

function readElsewhere(
  candidates: ReadonlyMap<string, readonly LocalTable[]>,
  timelines: readonly Timeline[],
): Set<string> {
  const builders = new Map([...candidates].map(([name, tables]) => [name, new Set(tables.map(({ run }) => run))]));
  const ownNames = new Set([...candidates.values()].flat().map(({ last }) => last.dataset.path.at(-1)));
  const names = new Set<string>();
  for (const timeline of timelines) {
    for (const step of timeline.run.steps) {
      restoreQuery(step.statement, step.script);
      if (!datasetsIn(step.statement).some((named) => ownNames.has(named.parts?.at(-1)))) continue;
      for (const { name, local } of tableAccessOf(step, timeline).reads)
        if (!local?.creation && builders.get(name)?.has(step.run) === false) names.add(name);
    }
  }
  return names;
}
