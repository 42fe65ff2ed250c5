import { findSubject } from "../delta/find-subject.js";
import { keyOf, type Subject } from "../delta/trace.js";
import type { Analysis } from "../lineage/analysis.js";
import { analyzeRevision, analyzeSources } from "../project/analyze.js";
import type { Comparison } from "../project/compare.js";
import { Inventory } from "../project/incremental/inventory.js";
import { openSides } from "../project/incremental/side.js";
import type { Project } from "../project/project.js";
import type { Revision } from "../project/revision.js";
import { UserError } from "../project/user-error.js";
import type { Review } from "../report/review.js";
import { lookupFault } from "../report/trace/lookup.js";
import type { Compared } from "./entry.js";
import { inflowOf, Interest, type Inflow, type InflowLookup } from "./interest.js";
import { narrowed } from "./narrow.js";
import { formerName, renamesIn } from "./renames.js";
import type { Step } from "./steps.js";

/** What a commit's children have found out about it. */
interface Trail {
  /** The names that the subject has there: several, where branches disagree. None while it has not been found. */
  readonly subjects: readonly Subject[];
  /** Of all its datasets. Null where no child has worked them out, and unless the upstream is asked for. */
  readonly inflows: ReadonlyMap<string, Inflow> | null;
}

/** Follows a table or a column from each commit to its parents. */
export class Follower {
  /** Of the commits that are still to come. */
  readonly #trails = new Map<string, Trail>();
  #first: Trail["subjects"] = [];
  /** What to say if it is never found. Null once it has been. */
  unknown: string | null = null;

  constructor(
    private readonly name: string,
    private readonly reach: "own" | "upstream",
  ) {}

  /** Looks the name up in the newest commit. */
  async start({ project, commit }: Step): Promise<void> {
    const analysis = await analyzeFirst(project, { kind: "commit", id: commit.id });
    const lookup = findSubject(analysis, this.name);
    if (lookup.kind === "ambiguous") throw new UserError(lookupFault(this.name, lookup));
    if (lookup.kind === "found") this.#first = [lookup.subject];
    else this.unknown = lookupFault(this.name, lookup);
    const inflows = this.reach === "upstream" ? inflowsOf(analysis) : null;
    this.#trails.set(commit.id, { subjects: this.#first, inflows });
  }

  /** For a commit that was not compared. */
  pass({ commit, isIdle }: Step): void {
    const { subjects, inflows } = this.#take(commit.id);
    for (const [index, parent] of commit.parents.entries())
      this.#leave(parent, { subjects, inflows: isIdle && index === 0 ? inflows : null });
  }

  async narrow({ project, commit }: Step, entry: Compared): Promise<Compared> {
    const { review } = entry;
    const trail = this.#take(commit.id);
    const subjects = trail.subjects.length > 0 ? trail.subjects : this.#search(review);
    const isWanting =
      this.reach === "upstream" && trail.inflows === null && review.parents.some(({ whole }) => whole.size > 0);
    const inflows = isWanting
      ? inflowsOf((await analyzeRevision(project, { kind: "commit", id: commit.id })).analysis)
      : trail.inflows;
    const sides = review.parents.map((comparison) => {
      const renames = renamesIn(comparison);
      const former = subjects.map((subject) => formerName(subject, renames, comparison.delta.changes));
      return { renames, subjects: former, inflows: inflows && inflowsBefore(inflows, comparison) };
    });
    for (const [index, parent] of commit.parents.entries())
      this.#leave(parent, sides[index] ?? { subjects, inflows: null });
    const [first = { renames: [], subjects, inflows }] = sides;
    const before = new Interest(first.subjects, lookupIn(first.inflows, review.before), this.reach);
    const after = new Interest(subjects, lookupIn(inflows, review.after), this.reach);
    return { ...entry, ...narrowed(entry.delta, review, { before, after, subjects, renames: first.renames }) };
  }

  /** A name that the newest commit lacks is found at the commit that took it away. */
  #search({ before, delta }: Review): Subject[] {
    const changed = new Set(delta.changes.map(({ dataset }) => dataset));
    const datasets = new Map([...before.datasets].filter(([name]) => changed.has(name)));
    const lookup = findSubject({ ...before, datasets }, this.name);
    if (lookup.kind === "ambiguous") throw new UserError(lookupFault(this.name, lookup));
    if (lookup.kind !== "found") return [];
    this.unknown = null;
    return [lookup.subject];
  }

  #take(commit: string): Trail {
    const trail = this.#trails.get(commit) ?? { subjects: this.#first, inflows: null };
    this.#trails.delete(commit);
    return trail;
  }

  #leave(parent: string, { subjects, inflows }: Trail): void {
    const known = this.#trails.get(parent);
    const all = new Map([...(known?.subjects ?? []), ...subjects].map((subject) => [keyOf(subject), subject]));
    this.#trails.set(parent, { subjects: [...all.values()], inflows: known?.inflows ?? inflows });
  }
}

/** Through the walk, so that the comparisons that follow find every file extracted and parsed. */
async function analyzeFirst(project: Project, revision: Revision): Promise<Analysis> {
  const { older: side } = await openSides(project, revision, revision);
  (await Inventory.open(project, side)).save(new Set());
  const inputs = (await side.extract(side.tree.paths())).filter(({ scripts }) => scripts.length > 0);
  return (await analyzeSources({ inputs, texts: side.texts() }, side.options, side.snapshot, {})).analysis;
}

function inflowsOf({ datasets }: Analysis): Map<string, Inflow> {
  return new Map(Array.from(datasets, ([name, dataset]) => [name, inflowOf(dataset)]));
}

/** Only the `whole` datasets of a comparison can differ. */
function inflowsBefore(after: ReadonlyMap<string, Inflow>, { before, whole }: Comparison): ReadonlyMap<string, Inflow> {
  if (whole.size === 0) return after;
  const inflows = new Map(after);
  for (const name of whole) {
    const dataset = before.datasets.get(name);
    if (dataset) inflows.set(name, inflowOf(dataset));
    else inflows.delete(name);
  }
  return inflows;
}

/** A comparison's own analysis has every dataset that changed, which is enough for the subject itself. */
function lookupIn(inflows: Trail["inflows"], { datasets }: Analysis): InflowLookup {
  return (name) => {
    if (inflows) return inflows.get(name);
    const dataset = datasets.get(name);
    return dataset && inflowOf(dataset);
  };
}
