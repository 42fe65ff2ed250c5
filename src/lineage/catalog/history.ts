import { lastWhere } from "../../collections/search.js";
import type { Place } from "../../sql/tree/span.js";
import type { Retirement } from "../analysis.js";
import { append } from "../../collections/keyed.js";
import type { DatasetName } from "../names.js";
import { followedBy, noAlterations, type Alterations } from "../schema/alteration.js";
import { isPassedThrough, type LocalTable, type SharedTable } from "./local-table.js";
import type { Run } from "./run.js";
import type { Timeline } from "./timeline.js";

/** What a name stands for once the runs up to some rank have made their changes. */
export interface State {
  readonly rank: number;
  readonly table: SharedTable;
  readonly definitions: readonly LocalTable[];
  readonly alterations: Alterations;
  /** Set if the name is no longer in use. */
  readonly gone: { readonly place: Place; readonly byMigration: boolean } | null;
}

/** The rank of definitions whose order does not matter: all but those in migrations. */
const UNORDERED = -1;

/** Joins what each file leaves behind into the history of each table's name. */
export class History {
  private readonly states = new Map<string, State[]>();
  /** The names whose present state a run does not see, because it has yet to change it. */
  private changedBy: Map<Run, Set<string>> | null = null;

  constructor(private readonly timelines: readonly Timeline[]) {
    for (const { run, tables } of timelines) {
      if (!run.settings.migration) for (const table of tables) if (isDefined(table)) this.addDefinition(table);
    }
    for (const timeline of timelines)
      if (timeline.run.settings.migration || timeline.tables.some(isAdopted)) this.applyChanges(timeline);
  }

  /** A migration, or a file that alters the table, sees it as earlier files left it. Any other sees its final state. */
  stateFor(name: string, run: Run): State | undefined {
    const states = this.states.get(name);
    const seesPast = run.settings.migration || this.changedBy?.get(run)?.has(name);
    return seesPast && states ? lastWhere(states, ({ rank }) => rank < run.rank) : states?.at(-1);
  }

  finalState(name: string): State | undefined {
    return this.states.get(name)?.at(-1);
  }

  finalStates(): State[] {
    const finals: State[] = [];
    for (const states of this.states.values()) {
      const final = states.at(-1);
      if (final && !final.gone) finals.push(final);
    }
    return finals;
  }

  retired(): Map<string, Retirement> {
    const retired = new Map<string, Retirement>();
    for (const { tables } of this.timelines) {
      for (const table of tables.filter(({ creation }) => !creation?.statement.temporary)) {
        const renamedTo = table.shared?.dataset.name ?? null;
        for (const { dataset, place } of table.former)
          if (!this.states.has(dataset.name)) retired.set(dataset.name, { renamedTo, place });
      }
    }
    for (const [name, states] of this.states) {
      const state = states.at(-1);
      if (state?.gone)
        retired.set(name, {
          renamedTo: state.table.dropped ? null : state.table.dataset.name,
          place: state.gone.place,
        });
    }
    return retired;
  }

  /** Outside the migrations, a `DROP` changes nothing for other files. One that its own file makes good is left out. */
  unappliedDrops(): Map<string, Place[]> {
    const drops = new Map<string, Place[]>();
    let bySchema: Map<string | undefined, DatasetName[]> | undefined;
    for (const { run, tables, droppedSchemas } of this.timelines) {
      if (run.settings.migration) continue;
      const made = tables.filter(({ creation, fate }) => creation !== null || fate === "kept");
      const madeNames = new Set(made.map(({ last }) => last.dataset.name));
      const add = ({ name }: DatasetName, place: Place): void => {
        if (!madeNames.has(name)) append(drops, name, place);
      };
      for (const { fate, first, former } of tables.filter(isAdopted))
        if (fate === "dropped" && former[0]) add(first.dataset, former[0].place);
      for (const { name, place } of droppedSchemas)
        for (const dataset of (bySchema ??= this.finalNamesBySchema()).get(name) ?? []) add(dataset, place);
    }
    return drops;
  }

  scratchNames(): Set<string> {
    const names = new Set<string>();
    for (const { tables } of this.timelines)
      for (const { fate, last } of tables) if (fate === "scratch") names.add(last.dataset.name);
    return names;
  }

  private finalNamesBySchema(): Map<string | undefined, DatasetName[]> {
    const names = new Map<string | undefined, DatasetName[]>();
    for (const { table } of this.finalStates()) append(names, table.dataset.path.at(-2), table.dataset);
    return names;
  }

  private addDefinition(local: LocalTable): void {
    const { dataset } = local.last;
    const earlier = this.finalState(dataset.name);
    const table = earlier?.table ?? { dataset, dropped: false };
    const definitions = earlier ? [...earlier.definitions, local] : [local];
    local.shared = table;
    this.states.set(dataset.name, [{ rank: UNORDERED, table, definitions, alterations: noAlterations(), gone: null }]);
  }

  private applyChanges({ run, tables, droppedSchemas }: Timeline): void {
    const adopted = tables.filter(isAdopted);
    if (run.settings.migration) {
      for (const { name, place } of droppedSchemas) {
        for (const { table } of this.finalStates())
          if (table.dataset.path.at(-2) === name) this.drop(table.dataset, place, run);
      }
      for (const { fate, first, former } of adopted)
        if (fate === "dropped" && former[0]) this.drop(first.dataset, former[0].place, run);
    }
    const kept = adopted.filter(({ fate }) => fate === "kept");
    if (kept.length > 0) {
      (this.changedBy ??= new Map()).set(run, new Set(kept.map(({ first }) => first.dataset.name)));
      const occupied = new Set(tables.filter(({ fate }) => fate === "kept").map(({ last }) => last.dataset.name));
      // Every state is read before any is written, so that tables can trade names.
      const changes = kept.map((local) => ({ local, state: this.present(local.first.dataset) }));
      for (const { local, state } of changes) this.alter(local, state, occupied);
    }
    if (run.settings.migration) for (const table of tables.filter(isDefined)) this.redefine(table);
  }

  /** A job that creates and fills the table brings it back on its next run. */
  private drop(dataset: DatasetName, place: Place, { rank }: Run): void {
    const state = this.present(dataset);
    const jobs = state.definitions.filter(({ run, filled }) => filled && !run.settings.migration);
    state.table.dropped ||= jobs.length === 0;
    const gone = jobs.length === 0 ? { place, byMigration: true } : null;
    append(this.states, dataset.name, {
      rank,
      table: state.table,
      definitions: jobs,
      alterations: noAlterations(),
      gone,
    });
  }

  private alter(local: LocalTable, before: State, occupied: ReadonlySet<string>): void {
    const { first, last, run, former } = local;
    const state = { ...before, rank: run.rank, alterations: followedBy(before.alterations, local.alterations) };
    if (first.dataset.name === last.dataset.name || !former[0]) return append(this.states, first.dataset.name, state);
    if (occupied.has(first.dataset.name)) {
      // It was only moved aside for a new table of its name, which is the one that other files mean.
      const table = { dataset: last.dataset, dropped: false };
      local.shared = table;
      if (!this.finalState(last.dataset.name))
        append(this.states, last.dataset.name, { ...state, table, definitions: [], alterations: noAlterations() });
      return;
    }
    const replaced = this.finalState(last.dataset.name);
    const kept = replaced && !replaced.gone && !run.settings.migration ? replaced.definitions : [];
    before.table.dataset = last.dataset;
    append(this.states, first.dataset.name, {
      ...before,
      rank: run.rank,
      gone: { place: former[0].place, byMigration: run.settings.migration },
    });
    append(this.states, last.dataset.name, {
      ...state,
      definitions: [...new Set([...kept, ...before.definitions])],
      gone: null,
    });
  }

  private redefine(local: LocalTable): void {
    const { dataset } = local.last;
    const { rank } = local.run;
    const before = this.finalState(dataset.name);
    if (before && !before.gone && before.definitions.length > 0 && local.creation?.statement.ifNotExists) {
      local.shared = before.table;
      return append(this.states, dataset.name, {
        ...before,
        rank,
        alterations: followedBy(before.alterations, local.alterations),
      });
    }
    if (before && !before.gone) before.table.dropped = true;
    const table = { dataset, dropped: false };
    local.shared = table;
    append(this.states, dataset.name, { rank, table, definitions: [local], alterations: noAlterations(), gone: null });
  }

  /** A table that the repository does not define is there from the start. */
  private present(dataset: DatasetName): State {
    const state = this.finalState(dataset.name);
    if (state) return state;
    const external = {
      rank: UNORDERED,
      table: { dataset, dropped: false },
      definitions: [],
      alterations: noAlterations(),
      gone: null,
    };
    append(this.states, dataset.name, external);
    return external;
  }
}

/** Whether the file changes a table that was there before it ran. */
function isAdopted(table: LocalTable): boolean {
  return !table.creation && !isPassedThrough(table) && !(table.first.isShard && table.fate === "dropped");
}

function isDefined(table: LocalTable): boolean {
  return table.creation !== null && table.fate === "kept" && !isPassedThrough(table);
}
