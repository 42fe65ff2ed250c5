import { sensitivePatterns } from "../delta/classify.js";
import { compare } from "../delta/compare.js";
import type { ReviewOptions } from "../delta/options.js";
import type { Analysis, DatasetFacts } from "../lineage/analysis.js";
import { analyzeScripts } from "../lineage/analyze.js";
import type { ColumnRef } from "../lineage/model.js";
import type { Review } from "../report/review.js";
import { count } from "../report/wording.js";
import type { Extraction } from "../sources/extractor.js";
import type { RunOptions } from "./analyze.js";
import type { Options } from "./config/options.js";
import { findChangedFiles, type ChangedFiles } from "./incremental/changed.js";
import { definitionsOnly } from "./incremental/definitions-only.js";
import { differingNames, ownNames } from "./incremental/differences.js";
import { keyOf } from "./incremental/name-keys.js";
import { Selection } from "./incremental/selection.js";
import { openSides, type SideOptions, type Sides } from "./incremental/side.js";
import type { Project } from "./project.js";
import type { Revision } from "./revision.js";
import { fileSchemaSource, OutsideSchemas } from "./schema-source.js";

export interface Comparison extends Review {
  /** Of the newer revision. */
  readonly options: Options;
  readonly olderOptions: Options;
  /** Whether SQL is edited along with the configuration or the schema snapshot. */
  readonly editsSqlAndSettings: boolean;
  /**
   * The datasets that may differ between the revisions, if only in layout. What `before` and `after` say of each is what
   * full analyses would say, its absence included, but for the columns that are known only because they are read.
   * Any other dataset that the repository makes is the same in both revisions, and may be known only in part.
   */
  readonly whole: ReadonlySet<string>;
}

export interface CompareOptions extends RunOptions, SideOptions {
  /** Judges the change, in place of the newer revision's configuration. */
  readonly reviewOptions?: ReviewOptions;
  /** Makes `whole` hold everything upstream of itself, at any distance. */
  readonly withUpstream?: boolean;
  /** The columns that have one of the `sensitive_tags` in DataHub. */
  readonly lookUpSensitive?: (after: Analysis) => Promise<readonly ColumnRef[]>;
}

interface Analyses extends Pick<Review, "before" | "after" | "texts" | "olderTexts"> {
  /** The inputs that run SQL in either revision. */
  readonly parsed: string[];
}

/**
 * Compares two trees directly: finding a merge base is up to the caller, and `outside` is left null.
 * It parses what the changed files make, and then, only from what really differs, everything downstream.
 */
export async function compareRevisions(
  project: Project,
  base: Revision,
  head: Revision,
  run: CompareOptions = {},
): Promise<Comparison> {
  run.onProgress?.("Finding what changed");
  const sides = await openSides(project, base, head, run);
  const files = await findChangedFiles(run.baseProject ?? project, sides);
  const { options } = sides.newer;
  const reviewOptions = run.reviewOptions ?? options;
  const analyze = analyzerOf(sides, files, run);

  const { graph } = files;
  const selectChanged = (): Selection => {
    const selection = new Selection(graph);
    for (const path of files.suspect) selection.addChanged(path);
    return selection;
  };
  const changedOnly = await graph.settle(selectChanged);
  const first = await analyze(changedOnly);
  const differing = differingNames(first.before, first.after).map(keyOf);
  const unseen = await graph.settle(() => unseenNames(first, changedOnly, files));
  const watchesTags = run.lookUpSensitive !== undefined && (reviewOptions.sensitive_tags ?? []).length > 0;
  const selection = await graph.settle(() => {
    const wider = selectChanged();
    const affected = wider.addDownstream([...differing, ...unseen]);
    if (watchesTags || sensitivePatterns(reviewOptions).length > 0) wider.addUpstream(affected);
    if (run.withUpstream) wider.closeUpstream();
    return wider;
  });
  files.inventory.save(selection.paths);
  const analyses = selection.size === changedOnly.size ? first : await analyze(selection);
  const { before, after, texts, olderTexts } = analyses;

  const edited = new Set(
    [...files.changed].filter((path) => sides.older.tree.idOf(path) !== sides.newer.tree.idOf(path)),
  );
  const delta = compare({
    ...analyses,
    files: {
      changed: [...files.changed].sort(),
      parsed: analyses.parsed,
    },
    edited,
    options: reviewOptions,
    taggedElsewhere: await run.lookUpSensitive?.(after),
  });
  const olderOptions = sides.older.options;
  const editsSqlAndSettings =
    edited.size > 0 && (olderOptions !== options || sides.older.snapshot !== sides.newer.snapshot);
  const whole = wholeDatasets(selection, before, after);
  return { delta, before, after, texts, olderTexts, outside: null, options, olderOptions, editsSqlAndSettings, whole };
}

/** Analyses some paths in both revisions. What DataHub says holds for both, so that it is never itself a change. */
function analyzerOf(
  sides: Sides,
  files: ChangedFiles,
  { schemaSource, onProgress }: RunOptions,
): (selection: Selection) => Promise<Analyses> {
  const olderSchemas = new OutsideSchemas(fileSchemaSource(sides.older.snapshot), schemaSource);
  const newerSchemas = new OutsideSchemas(fileSchemaSource(sides.newer.snapshot), schemaSource);
  return async ({ paths, inFull }) => {
    onProgress?.(`Analysing ${count(paths.size, "file")}`);
    const needed = (input: Extraction): Extraction => (inFull.has(input.path) ? input : definitionsOnly(input));
    const olderInputs = (await sides.older.extract([...paths])).map(needed);
    const newerInputs = (await files.extractNewer([...paths])).map(needed);
    const withSql = [...olderInputs, ...newerInputs].filter(({ scripts }) => scripts.length > 0);
    const analyzeBoth = async (): Promise<Analyses> => ({
      before: await analyzeScripts(olderInputs, olderSchemas.known),
      after: await analyzeScripts(newerInputs, newerSchemas.known),
      texts: files.newerTexts(),
      olderTexts: sides.older.texts(),
      parsed: [...new Set(withSql.map(({ path }) => path))].sort(),
    });
    const analyses = await analyzeBoth();
    const { before, after } = analyses;
    const gained = [await olderSchemas.lookUp(before, after), await newerSchemas.lookUp(before, after)];
    return gained.includes(true) ? analyzeBoth() : analyses;
  };
}

/**
 * An analysis shows neither scratch space nor a table's earlier states, so those cannot be
 * seen to be the same: whatever else uses them is taken to differ.
 */
function unseenNames({ before, after }: Analyses, { whole, exact }: Selection, { graph }: ChangedFiles): string[] {
  const shown = new Set([before, after].flatMap(ownNames).map(keyOf));
  const isSeen = (name: string): boolean => shown.has(name) && graph.with("revises", name).length === 0;
  return [...whole].filter((name) => !isSeen(name) && graph.usersOf(name).some(({ path }) => !exact.has(path)));
}

/** By file too, since a bare query that loses its name to another dataset gets one that its roles do not list. */
function wholeDatasets({ whole, exact }: Selection, before: Analysis, after: Analysis): Set<string> {
  const datasets = [...before.datasets.values(), ...after.datasets.values()];
  const isWhole = ({ name, kind, files }: DatasetFacts): boolean =>
    kind === "query" ? files.some((path) => exact.has(path)) : kind !== "external" && whole.has(keyOf(name));
  return new Set(datasets.filter(isWhole).map(({ name }) => name));
}
