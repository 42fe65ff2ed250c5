import type { Analysis, DatasetFacts } from "../lineage/analysis.js";
import { append } from "../collections/keyed.js";
import { usingClauses, wordingOf } from "../lineage/derivations.js";
import type { ColumnRef } from "../lineage/model.js";
import { type Graph, graphOf } from "./graph.js";

/** A dataset, or one of its columns. */
export interface Subject {
  readonly dataset: string;
  readonly column?: string;
}

export type Direction = "upstream" | "downstream";

/** The result of `trace --format json`. Each edge stands once in a direction, the nearest first. */
export interface Trace extends Partial<Record<Direction, readonly Step[]>> {
  readonly subject: Subject;
}

/** From a column to a dataset, the column filters, joins, groups or sorts the dataset's rows. */
export interface Step {
  readonly from: Subject;
  readonly to: Subject;
  /** 1 for an edge of the subject itself. */
  readonly depth: number;
  readonly sites: readonly Site[];
}

/** SQL that makes an edge. Between datasets it is a whole statement, and has no expression. */
export interface Site {
  readonly file: string;
  readonly line: number;
  readonly expression: string | null;
}

export const directions: readonly Direction[] = ["upstream", "downstream"];

export const keyOf = ({ dataset, column }: Subject): string => JSON.stringify([dataset, column]);

export const nameOf = ({ dataset, column }: Subject): string =>
  column === undefined ? dataset : `${dataset}.${column}`;

export const isUse = ({ from, to }: Step): boolean => from.column !== undefined && to.column === undefined;

export const stepsOf = (trace: Trace): Step[] => directions.flatMap((direction) => trace[direction] ?? []);

export function trace(analysis: Analysis, subject: Subject, wanted: readonly Direction[], maxDepth: number): Trace {
  const graph = graphOf(analysis);
  const sitesOf = siteFinder(graph);
  const follow = (direction: Direction): Step[] => {
    const steps: Step[] = [];
    const reached = new Map([[keyOf(subject), { near: subject, depth: 1 }]]);
    for (const { near, depth } of reached.values()) {
      if (depth > maxDepth) break;
      for (const far of neighbours(graph, near, direction)) {
        const [from, to] = direction === "upstream" ? [far, near] : [near, far];
        const step = { from, to, depth, sites: sitesOf(from, to) };
        steps.push(step);
        if (!isUse(step) && !reached.has(keyOf(far))) reached.set(keyOf(far), { near: far, depth: depth + 1 });
      }
    }
    return steps;
  };
  return { subject, ...Object.fromEntries(wanted.map((direction) => [direction, follow(direction)])) };
}

function neighbours(graph: Graph, { dataset, column }: Subject, direction: Direction): readonly Subject[] {
  const datasets = (names: readonly string[] = []): Subject[] => names.map((name) => ({ dataset: name }));
  if (column === undefined) {
    return datasets(direction === "upstream" ? graph.datasets.get(dataset)?.upstreams : graph.readersOf(dataset));
  }
  const ref = { dataset, column };
  return direction === "upstream" ? graph.sourcesOf(ref) : [...graph.targetsOf(ref), ...datasets(graph.usersOf(ref))];
}

/** Indexes a target's SQL by source once, as a column of 5,000 `UNION` branches is asked about 5,000 times. */
function siteFinder(graph: Graph): (from: Subject, to: Subject) => Site[] {
  const byTarget = new Map<string, Map<string, Site[]>>();
  return (from, to) => {
    const dataset = graph.datasets.get(to.dataset);
    if (dataset === undefined) return [];
    const bySource =
      byTarget.get(keyOf(to)) ??
      (to.column === undefined
        ? statementSites(dataset)
        : expressionSites(graph, { dataset: to.dataset, column: to.column }));
    byTarget.set(keyOf(to), bySource);
    return distinct(bySource.get(keyOf(from)) ?? starSites(dataset, from.dataset));
  };
}

function expressionSites(graph: Graph, target: ColumnRef): Map<string, Site[]> {
  const bySource = new Map<string, Site[]>();
  for (const { file, line, expression, sources } of graph.column(target)?.derivations ?? []) {
    for (const source of sources) append(bySource, keyOf(source), { file, line, expression });
  }
  return bySource;
}

function statementSites({ writes }: DatasetFacts): Map<string, Site[]> {
  const bySource = new Map<string, Site[]>();
  for (const write of writes) {
    const { file, line } = write.place;
    for (const dataset of write.upstreams) append(bySource, keyOf({ dataset }), { file, line, expression: null });
    for (const clause of usingClauses(write)) {
      const site = { file: clause.place.file, line: clause.place.line, expression: wordingOf(clause) };
      for (const used of clause.uses) append(bySource, keyOf(used), site);
    }
  }
  return bySource;
}

/** A column that no select item names came through a `*`. */
function starSites({ writes }: DatasetFacts, source: string): Site[] {
  return writes
    .filter(({ upstreams }) => upstreams.includes(source))
    .map(({ place: { file, line } }) => ({ file, line, expression: "*" }));
}

function distinct(sites: readonly Site[]): Site[] {
  return [...new Map(sites.map((site) => [JSON.stringify(site), site])).values()];
}
