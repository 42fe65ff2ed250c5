import { coded } from "../../sql/codes.js";
import { compareSteps, type Step, type StepResult } from "./run.js";

const MAX_ROUNDS = 32;

interface Visit {
  readonly step: Step;
  readonly order: number;
  /** The earliest visit still open that it can reach. */
  earliest: number;
  readonly waitingFor: Step[];
}

/**
 * Resolves each step after those whose schemas it needs. A step is simply tried: if it asked for something that is not
 * there yet, the try is thrown away and made again later. This is Tarjan's algorithm with a stack of its own, so views
 * can be any number deep, and steps that need each other get the same answer whichever was reached first.
 */
export class Scheduler {
  private missing: Step[] | null = null;
  private cycle: ReadonlySet<Step> | null = null;

  constructor(private readonly resolve: (step: Step) => StepResult) {}

  /** The step's result, if it has one yet. */
  need(step: Step): StepResult | null {
    if (!step.result) (this.missing ??= []).push(step);
    return step.result;
  }

  /** Whether this step and the one being resolved need each other. */
  inCycle(step: Step): boolean {
    return this.cycle !== null && this.cycle.has(step);
  }

  complete(step: Step): void {
    const missing = step.result ? null : this.attempt(step);
    if (missing) this.completeAfter(step, missing);
  }

  /** Gives the steps that it has to wait for, if there are any. */
  private attempt(step: Step): Step[] | null {
    this.missing = null;
    const result = this.resolve(step);
    if (!this.missing) step.result = result;
    return this.missing;
  }

  private completeAfter(root: Step, missing: Step[]): void {
    const open: Visit[] = [];
    const path: Visit[] = [];
    const visits = new Map<Step, Visit>();
    const wait = (step: Step, waitingFor: Step[] | null): void => {
      if (!waitingFor) return;
      const visit = { step, order: visits.size, earliest: visits.size, waitingFor };
      visits.set(step, visit);
      open.push(visit);
      path.push(visit);
    };

    wait(root, missing);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const next = visit.waitingFor.pop();
      if (next) {
        const seen = visits.get(next);
        if (next.result) continue;
        if (seen) visit.earliest = Math.min(visit.earliest, seen.order);
        else wait(next, this.attempt(next));
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.earliest = Math.min(parent.earliest, visit.earliest);
      if (visit.earliest === visit.order) this.finish(open.splice(open.lastIndexOf(visit)).map(({ step }) => step));
    }
  }

  private finish(steps: Step[]): void {
    this.cycle = new Set(steps);
    steps.sort(compareSteps);
    const rounds = steps.some(carriesValuesRound) ? MAX_ROUNDS : 1;
    let sources = -1;
    for (let round = 1, before = -2; round <= rounds && sources > before; round++) {
      for (const step of steps) step.result = this.resolve(step);
      [before, sources] = [sources, rounds > 1 ? sourceCount(steps) : 0];
      if (round === MAX_ROUNDS && sources > before) reportRounds(steps);
    }
    this.cycle = null;
  }
}

/** In a loop or a recursion, what one round leaves is there for the next. */
function carriesValuesRound({ statement, sets }: Step): boolean {
  return statement.kind === "control" || sets.length > 0;
}

function sourceCount(steps: readonly Step[]): number {
  let count = 0;
  for (const { result } of steps)
    for (const { shape } of result?.contents?.values() ?? [])
      for (const entry of shape.entries)
        count += entry.value.sources.length + (entry.kind === "wildcard" ? entry.tables.length : 1);
  return count;
}

function reportRounds([first]: readonly Step[]): void {
  const message = `this loop or recursion was followed for only ${MAX_ROUNDS} rounds, so some sources are missing from the lineage`;
  first?.result?.usage.faults.push({ ...coded("limit-exceeded"), message, offset: first.statement.start });
}
