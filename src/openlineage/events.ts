import { isSameJson, type JsonObject } from "../collections/json.js";
import { append } from "../collections/keyed.js";
import { addAll } from "../collections/sets.js";
import { isInSnapshot } from "../publish/names.js";
import { PublishPlan, type PlanInput, type PlannedDataset } from "../publish/plan.js";
import { statementText } from "../publish/sql-text.js";
import type { Omission } from "../publish/warnings.js";
import { columnLineageFacet, descriptionFacets, type NamedStatement } from "./dataset-facets.js";
import { idOf, type Id, type Namespaces } from "./names.js";
import { facet, type StaticEvent } from "./spec.js";

export interface EventInput extends PlanInput {
  readonly namespaces: Namespaces;
  /** The files of which only a part could be read. An event replaces its job's inputs and outputs, so they get none. */
  readonly heldFiles: ReadonlySet<string>;
  /** The body of a file's `sourceCodeLocation`. */
  readonly locate: (file: string) => JsonObject;
}

/** All that one revision publishes. */
export interface RevisionEvents {
  readonly input: EventInput;
  /** By file. */
  readonly jobs: ReadonlyMap<string, Job>;
  /** By the name in the repository. */
  readonly datasets: ReadonlyMap<string, Output>;
  /** The files that are held, or that write something which has no name. What they wrote before may still be theirs. */
  readonly doubtfulFiles: ReadonlySet<string>;
  readonly omissions: readonly Omission[];
}

interface Output {
  readonly id: Id;
  readonly planned: PlannedDataset;
  readonly statements: readonly NamedStatement[];
}

interface Job {
  readonly event: StaticEvent;
  /** Each with only this file's statements. */
  readonly outputs: readonly Output[];
}

export function describeRevision(input: EventInput): RevisionEvents {
  const plan = new PublishPlan(input, isInSnapshot);
  const omissions: Omission[] = [];
  const named = (id: Id | Omission): id is Id => {
    if ("reason" in id) omissions.push(id);
    return !("reason" in id);
  };
  const datasets = new Map<string, Output>();
  const outputsByFile = new Map<string, Output[]>();
  const doubtfulFiles = new Set(input.heldFiles);
  for (const { name, files } of input.analysis.datasets.values()) {
    const planned = plan.of(name);
    if (planned === null) continue;
    const id = "reason" in planned ? planned : idOf(planned.dataset, input.namespaces);
    if (!named(id) || "reason" in planned) {
      addAll(doubtfulFiles, files);
      continue;
    }
    for (const omission of planned.omissions) omissions.push(omission);
    const statements = planned.statements.map((statement): NamedStatement => {
      const inputs = statement.upstreams.flatMap((upstream) => {
        const upstreamId = idOf(upstream, input.namespaces);
        return named(upstreamId) ? [[upstream.name, upstreamId] as const] : [];
      });
      return { ...statement, inputs: new Map(inputs) };
    });
    datasets.set(name, { id, planned, statements });
    const byFile = new Map<string, NamedStatement[]>();
    for (const statement of statements) append(byFile, statement.file, statement);
    for (const [file, own] of byFile) append(outputsByFile, file, { id, planned, statements: own });
  }
  const jobs = [...outputsByFile]
    .filter(([file]) => !input.heldFiles.has(file))
    .map(([file, outputs]) => [file, { event: jobEvent(file, outputs, input), outputs }] as const);
  return { input, jobs: new Map(jobs), datasets, doubtfulFiles, omissions };
}

/**
 * What takes a consumer from `before` to `after`; all of `after` without the first. A facet replaces the one before it,
 * so a dataset that no single job describes gets an event of its own, after the jobs.
 */
export function eventsBetween(before: RevisionEvents | null, after: RevisionEvents): StaticEvent[] {
  const changed = [...after.jobs].filter(([file, { event }]) => !isSameJson(event, before?.jobs.get(file)?.event));
  const written = new Set(changed.flatMap(([, { outputs }]) => outputs.map(({ planned }) => planned.dataset.name)));
  const datasets = [...after.datasets].flatMap(([name, output]) => {
    const writers = new Set(output.statements.map(({ file }) => file));
    if (output.planned.isHeld || (writers.size === 1 && written.has(name))) return [];
    const earlier = before?.datasets.get(name);
    if (earlier?.statements.some(({ file }) => !writers.has(file) && after.doubtfulFiles.has(file))) return [];
    const isSame = !written.has(name) && earlier !== undefined && isSameJson(datasetOf(earlier), datasetOf(output));
    // Lineage that others report for a table that the repository only defines is left alone.
    const lost = writers.size === 0 && earlier?.statements.length ? columnLineageFacet([]) : {};
    return isSame ? [] : [datasetEvent(name, datasetOf(output, lost))];
  });
  return [...changed.map(([, { event }]) => event), ...(before ? withdrawals(before, after) : []), ...datasets];
}

/** OpenLineage cannot delete a job, and a table outlives its SQL. What is gone loses its edges. */
function withdrawals(before: RevisionEvents, { input, jobs, datasets, doubtfulFiles }: RevisionEvents): StaticEvent[] {
  // A consumer knows only ids. A setting can change an id and not the name in the repository, or the name and not the id.
  const isSameNamespace = before.input.namespaces.job_namespace === input.namespaces.job_namespace;
  const ids = new Set([...datasets.values()].map(({ id }) => JSON.stringify(id)));
  const files = [...before.jobs.keys()].filter(
    (file) => !(isSameNamespace && jobs.has(file)) && !doubtfulFiles.has(file),
  );
  const gone = [...before.datasets]
    .filter(
      ([name, { id, statements }]) => statements.length > 0 && !ids.has(JSON.stringify(id)) && !input.held.has(name),
    )
    .filter(([, { statements }]) => !statements.some(({ file }) => doubtfulFiles.has(file)));
  return [
    ...files.map((file): StaticEvent => {
      const job = { namespace: before.input.namespaces.job_namespace, name: file };
      const facets = facet("lineage", { entries: [] });
      return { type: "JobEvent", subject: file, body: { job: { ...job, facets }, inputs: [], outputs: [] } };
    }),
    ...gone.map(([name, { id }]) => datasetEvent(name, { ...id, facets: columnLineageFacet([]) })),
  ];
}

function jobEvent(file: string, outputs: readonly Output[], { namespaces, locate }: EventInput): StaticEvent {
  const statements = outputs.flatMap((output) => output.statements).sort((a, b) => a.line - b.line);
  // Without this, a consumer takes each input to feed each output.
  const entries = outputs.map(({ id, statements }) => ({
    ...id,
    type: "DATASET",
    inputs: inputsOf(statements).map((input) => ({ ...input, type: "DATASET" })),
  }));
  const facets = {
    ...facet("sql", { query: statementText([...new Set(statements.map(({ sql }) => sql))].join(";\n\n")) }),
    ...facet("sourceCodeLocation", locate(file)),
    ...facet("lineage", { entries }),
  };
  const job = { namespace: namespaces.job_namespace, name: file, facets };
  const body = { job, inputs: inputsOf(statements), outputs: outputs.map((output) => datasetOf(output)) };
  return { type: "JobEvent", subject: file, body };
}

function inputsOf(statements: readonly NamedStatement[]): Id[] {
  const ids = statements.flatMap(({ inputs }) => [...inputs.values()]);
  return [...new Map(ids.map((id) => [JSON.stringify(id), id])).values()];
}

/** One that is held goes without facets, and so keeps those that it has. */
function datasetOf({ id, planned, statements }: Output, moreFacets: JsonObject = {}): JsonObject {
  if (planned.isHeld) return id;
  const lineage = statements.length > 0 && columnLineageFacet(statements);
  return { ...id, facets: { ...descriptionFacets(planned), ...lineage, ...moreFacets } };
}

function datasetEvent(subject: string, dataset: JsonObject): StaticEvent {
  return { type: "DatasetEvent", subject, body: { dataset } };
}
