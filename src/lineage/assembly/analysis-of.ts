import { append } from "../../collections/keyed.js";
import { mayHaveSuppressions, suppressionsInSql, type Suppression } from "../../sources/suppressions.js";
import type { Statement } from "../../sql/tree/statement.js";
import type { Analysis, DatasetFacts, TableReference } from "../analysis.js";
import type { Resolution } from "../catalog/resolve-runs.js";
import type { Run, Step } from "../catalog/run.js";
import type { Diagnostic, Lineage } from "../model.js";
import { publicDatasets, toDataset } from "../public.js";
import { assembleAll, type AssemblyOptions } from "./dataset.js";
import { checkedUsages, datasetOf, diagnosticsOf } from "./diagnostics.js";
import { draftDatasets, type Drafts } from "./drafts.js";
import { statementsOf } from "./statements.js";

/** The public part alone, without the work for the further facts. */
export function lineageOf(resolution: Resolution): Lineage {
  const { byName, queries } = draftDatasets(resolution);
  return {
    datasets: publicDatasets(assembleAll(byName, resolution, {})).map(toDataset),
    diagnostics: diagnosticsOf(resolution, queries),
  };
}

export function analysisOf(resolution: Resolution, options: AssemblyOptions): Analysis {
  const { byName, queries } = draftDatasets(resolution);
  const { history, runs } = resolution;
  const datasets = new Map<string, DatasetFacts>();
  for (const facts of assembleAll(byName, resolution, options)) datasets.set(facts.name, facts);
  const origins = new Map<Diagnostic, Step>();
  const diagnostics = diagnosticsOf(resolution, queries, origins);
  let references: TableReference[] | undefined;
  return {
    datasets,
    diagnostics,
    get references() {
      return (references ??= referencesOf(resolution, queries));
    },
    consumers: runs.flatMap(consumerOf),
    retired: history.retired(),
    unappliedDrops: history.unappliedDrops(),
    scratch: history.scratchNames(),
    unreadableFiles: new Set(runs.filter(isUnreadable).flatMap(({ path, script }) => [path, ...script.runs])),
    suppressions: runs.flatMap(suppressionsOf),
    secrets: () => secretsOf(runs),
    statements: () => statementsOf(resolution, queries, diagnostics, origins),
  };
}

function secretsOf(runs: readonly Run[]): Map<string, string[]> {
  const byFile = new Map<string, string[]>();
  for (const { path, script } of runs) for (const value of script.secrets.inFiles) append(byFile, path, value);
  return byFile;
}

function referencesOf({ steps }: Resolution, queries: Drafts["queries"]): TableReference[] {
  const references: TableReference[] = [];
  for (const step of steps) {
    const from = datasetOf(step, queries) ?? null;
    for (const { needs } of checkedUsages(step)) {
      for (const { name, role, offset } of needs)
        references.push({ name, role, from, place: step.script.locate(offset) });
    }
  }
  return references;
}

function consumerOf({ script: { consumer }, steps }: Run): Analysis["consumers"] {
  if (!consumer) return [];
  return [{ ...consumer, reads: steps.flatMap(checkedUsages).flatMap(({ needs }) => needs.map(({ name }) => name)) }];
}

function suppressionsOf({ script, settings }: Run): readonly Suppression[] {
  const { text, suppressions = [] } = script;
  if (!mayHaveSuppressions(text)) return suppressions;
  return [...suppressions, ...suppressionsInSql(script, settings.dialect, startsOf(script.statements))];
}

function startsOf(statements: readonly Statement[]): number[] {
  return statements.flatMap((each) => {
    if (each.kind === "routine") return startsOf(each.statements);
    return each.start < each.end ? [each.start] : [];
  });
}

function isUnreadable({ script, steps }: Run): boolean {
  const isRefused = ({ result }: Step): boolean => !!result?.usage.faults.some(({ code }) => code === "limit-exceeded");
  return !script.whole || steps.some((step) => step.statement.kind === "unreadable" || isRefused(step));
}
