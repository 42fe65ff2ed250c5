// Most of a repository's code has nothing to do with SQL, and following all of it would take longer than running it.
import type { FunctionNode } from "../syntax/tree.js";
import type { Evaluation } from "./evaluation.js";

/** A function with no sign of SQL is given up after this many steps in which no SQL was run. Its result is unknown. */
const MAX_IDLE_STEPS = 3000;

/** Not an `Error`, whose stack would be taken for nothing. */
const GIVEN_UP = { reason: "a function is given up" };

export class Patience {
  readonly givenUp = new Set<FunctionNode>();
  /** When the innermost function began, or SQL was last run. Infinity inside a function that mentions SQL. */
  private since = Infinity;
  private submissions = 0;

  constructor(private readonly run: Evaluation) {}

  check(): void {
    const { budget, sink } = this.run.host;
    if (budget.steps - this.since <= MAX_IDLE_STEPS) return;
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- see above
    if (sink.submissionCount === this.submissions) throw GIVEN_UP;
    this.submissions = sink.submissionCount;
    this.since = budget.steps;
  }

  /** Whether the work was done to its end. `node` is null for a module, which always is. */
  follow(node: FunctionNode | null, work: () => void): boolean {
    const { run, since, submissions } = this;
    const { budget, sink } = run.host;
    const { depth, openLoops, gathered, constructing } = run;
    const [start, constructed] = [budget.steps, constructing.length];
    this.since = !node || node.mentionsSql ? Infinity : start;
    this.submissions = sink.submissionCount;
    let isCharged = this.since === start;
    try {
      work();
      return true;
    } catch (thrown) {
      if (thrown !== GIVEN_UP || !node) throw thrown;
      this.givenUp.add(node);
      Object.assign(run, { depth, openLoops, gathered });
      constructing.length = constructed;
      isCharged = false;
      return false;
    } finally {
      this.since = isCharged ? since : since + budget.steps - start;
      this.submissions = submissions;
    }
  }
}
