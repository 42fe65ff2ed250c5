import type { Analysis, KnownSchemas } from "../lineage/analysis.js";
import { analyzeScripts, type AnalysisOptions } from "../lineage/analyze.js";
import { count } from "../report/wording.js";
import type { Options } from "./config/options.js";
import type { Project } from "./project.js";
import type { Revision } from "./revision.js";
import { fileSchemaSource, OutsideSchemas, type SchemaSource } from "./schema-source.js";
import { readOptions, readSnapshot } from "./config/setup.js";
import { readSources, type Sources } from "./files/sources.js";

export interface RunOptions extends Pick<AnalysisOptions, "discardsColumns"> {
  /** Asked for the schemas that neither the SQL nor the snapshot has. */
  readonly schemaSource?: SchemaSource;
  /** Told what is being done, in a few words. */
  readonly onProgress?: (activity: string) => void;
}

export interface AnalyzedRevision extends Sources {
  readonly options: Options;
  readonly analysis: Analysis;
}

/** Analyses every file of a revision, under its own configuration and schema snapshot. */
export async function analyzeRevision(
  project: Project,
  revision: Revision,
  run: RunOptions = {},
): Promise<AnalyzedRevision> {
  const options = await readOptions(project, revision);
  const snapshot = await readSnapshot(project, revision, options);
  return analyzeSources(await readSources(project, revision, options), options, snapshot, run);
}

export async function analyzeSources(
  { inputs, texts }: Sources,
  options: Options,
  snapshot: KnownSchemas,
  { schemaSource, onProgress, discardsColumns }: RunOptions,
): Promise<AnalyzedRevision> {
  onProgress?.(`Analysing ${count(inputs.length, "file")}`);
  const schemas = new OutsideSchemas(fileSchemaSource(snapshot), schemaSource);
  const analyze = (): Promise<Analysis> =>
    analyzeScripts(inputs, schemas.known, { discardsTrees: true, discardsColumns });
  const first = await analyze();
  const analysis = (await schemas.lookUp(first)) ? await analyze() : first;
  return { options, analysis, inputs, texts };
}
