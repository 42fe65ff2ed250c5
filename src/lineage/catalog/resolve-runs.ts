import type { KnownColumn } from "../../sources/script.js";
import type { FileSettings } from "../../sources/settings.js";
import type { KnownSchemas } from "../analysis.js";
import { datasetName, qualify } from "../names.js";
import { fieldsAmong } from "../query/model/relation.js";
import { isClosed } from "../schema/stored-relation.js";
import { typeRulesOf } from "../types/index.js";
import { History, type State } from "./history.js";
import { Namer } from "./naming.js";
import type { Run, Step } from "./run.js";
import { Scheduler } from "./scheduler.js";
import { markScratch } from "./scratch.js";
import { Shapes } from "./shapes.js";
import { StepEffects } from "./step-effects.js";
import { Tables, timelineOf, type Catalog } from "./tables.js";
import { Timeline } from "./timeline.js";

export interface Resolution extends Pick<Catalog, "history" | "shapes"> {
  readonly runs: readonly Run[];
  readonly steps: readonly Step[];
  readonly tables: Tables;
  /** The final state of each name that is in use. */
  readonly states: readonly State[];
}

export interface Resolver {
  /** Resolves only the steps that the answer depends on. */
  readonly columnsOf: (table: readonly string[], settings: FileSettings) => KnownColumn[] | null;
  /** Gives every step of every run its result, and then passes it to `onResolved`. */
  readonly resolveAll: (onResolved?: (step: Step) => void) => Resolution;
}

export function resolverOf(runs: readonly Run[], known: KnownSchemas): Resolver {
  const namer = new Namer(runs);
  const timelines = runs.map((run) => new Timeline(run, namer));
  markScratch(timelines);

  const scheduler: Scheduler = new Scheduler((step) =>
    new StepEffects(step, timelineOf(catalog, step.run), tables).resolve(),
  );
  const history = new History(timelines);
  const shapes = new Shapes(scheduler, known);
  const catalog: Catalog = { namer, timelines, history, scheduler, shapes };
  const tables = new Tables(catalog);
  const complete = parentsFirst(catalog);
  return {
    columnsOf: (table, settings) => columnsOf(table, settings, catalog, complete),
    resolveAll: (onResolved) =>
      resolveAll(runs, catalog, tables, (step) => {
        complete(step);
        onResolved?.(step);
      }),
  };
}

type Complete = (step: Step) => void;

/** Further up, the scheduler finds the order by itself. */
const MAX_ANCESTORS = 100;

/** Where a statement declares its parents, starting with those spares it a try in vain. Any order gives the same result. */
function parentsFirst({ history, scheduler }: Catalog): Complete {
  const begun = new Set<Step>();
  const complete = (step: Step, depth: number): void => {
    const {
      statement,
      run: { settings },
    } = step;
    if (statement.kind === "create" && statement.parents && depth < MAX_ANCESTORS && !begun.has(step)) {
      begun.add(step);
      for (const { parts } of statement.parents) {
        const state = history.finalState(datasetName(qualify(parts, null, settings), settings).name);
        for (const { creation } of state?.definitions ?? []) if (creation) complete(creation.step, depth + 1);
      }
    }
    scheduler.complete(step);
  };
  return (step) => complete(step, 0);
}

function columnsOf(
  table: readonly string[],
  settings: FileSettings,
  { history, shapes }: Catalog,
  complete: Complete,
): KnownColumn[] | null {
  const { name } = datasetName(qualify(table, null, settings), settings);
  const state = history.finalState(name);
  for (const { creation } of state?.definitions ?? []) if (creation) complete(creation.step);
  const shape = shapes.ofShared(name, state, settings);
  if (state?.gone || !isClosed(shape)) return null;
  const types = typeRulesOf(settings.dialect.name);
  return fieldsAmong(shape.entries).map(({ name, value: { type } }) => ({ name, type: type && types.print(type) }));
}

function resolveAll(
  runs: readonly Run[],
  { history, shapes }: Catalog,
  tables: Tables,
  complete: Complete,
): Resolution {
  // Plain DDL needs nothing and most steps need only that, so in this order few are tried twice.
  const steps: Step[] = [];
  for (const run of runs) for (const step of run.steps) steps.push(step);
  for (const step of steps) if (step.statement.kind === "create" && !step.statement.query) complete(step);
  for (const step of steps) if (step.statement.kind === "create" && step.statement.query) complete(step);
  for (const step of steps) if (step.statement.kind !== "create") complete(step);
  return { history, shapes, runs, steps, tables, states: history.finalStates() };
}
