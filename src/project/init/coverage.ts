import { graphOf } from "../../delta/graph.js";
import type { Analysis, DatasetFacts } from "../../lineage/analysis.js";
import { variablesIn } from "../../lineage/names.js";
import { excerpt } from "../../report/excerpt.js";
import { count } from "../../report/wording.js";
import type { AnalyzedRevision } from "../analyze.js";
import { isInImpliedDatabase, isOwnVariable, isTable, type OpenVariable, openNamesOf } from "./names.js";

/** How much of a repository is understood. */
export interface Coverage {
  readonly measures: readonly { readonly what: string; readonly part: number; readonly whole: number }[];
  /** Statements that the engine would refuse as they stand. */
  readonly errors: number;
  /** What would raise those: a sentence each, and the cases that it is about. */
  readonly advice: readonly { readonly sentence: string; readonly cases: readonly string[] }[];
  /** A column worth tracing first. */
  readonly example: string | null;
}

const LONGEST_MESSAGE = 140;

export function coverageOf({ analysis, inputs, texts }: AnalyzedRevision): Coverage {
  const datasets = [...analysis.datasets.values()];
  const tables = datasets.filter(isTable);
  const named = tables.filter(({ naming }) => naming !== "templated");
  const guessed = named.filter(({ naming }) => naming === "guessed");
  const known = tables.filter(({ complete }) => complete);
  const written = datasets.flatMap(({ columns }) => columns.filter(({ derivations }) => derivations.length > 0));
  const certain = written.filter(({ assumed }) => !assumed);
  const { variables, databases } = openNamesOf(analysis, texts);
  const built = new Set(
    inputs.filter(({ scripts }) => scripts.some(({ builds }) => builds.length > 0)).map(({ path }) => path),
  );
  const isBuilt = ({ files }: DatasetFacts): boolean => files.some((file) => built.has(file));
  const directories = directoryVariables(datasets);
  const measures = [
    { what: "files read in full", part: inputs.length - analysis.unreadableFiles.size, whole: inputs.length },
    { what: "tables have a name without a variable", part: named.length, whole: tables.length },
    {
      what: "of those names are certain, not guessed",
      part: named.length - guessed.length,
      whole: guessed.length && named.length,
    },
    { what: "tables have a known schema", part: known.length, whole: tables.length },
    {
      what: "written columns have a name that is certain, not assumed from the query",
      part: certain.length,
      whole: written.length,
    },
  ];
  const advice = Object.entries({
    "These files could not be read in full. Fix them, give them another `dialect` under `overrides`, or `exclude` them:":
      unreadFiles(analysis),
    "These variables in table names have no value. Set them under `vars`, or for some files under `overrides`:":
      variables.map(describe),
    "These table names are guessed from examples, and are published only if DataHub already has them. Set their variables under `vars` or `overrides`:":
      guessed.filter((table) => table.files.length > 0 && !isBuilt(table) && !isInImpliedDatabase(table)).map(placed),
    "These table names depend on dbt's production target, which is a guess. Set `dbt.target`, or `default_database` if there is no profile:":
      guessed.filter(isBuilt).map(placed),
    "Each of these pairs may be one table under two names. If so, correct `vars` or `default_database` for one of the files:":
      namesakes(named),
    "The columns of these tables are unknown. Add their CREATE TABLE, or run `lineage-delta schemas pull`:":
      withoutSchema(analysis, named),
    "Set `default_database` for these files, whose table names have no database:": [...databases.keys()]
      .filter((file) => !built.has(file))
      .sort(),
    "These variables name directories. Set them under `vars` if you want those directories linked and published:":
      directories,
  }).map(([sentence, cases]) => ({ sentence, cases }));
  return {
    measures: measures.filter(({ whole }) => whole > 0),
    errors: analysis.diagnostics.filter(({ severity }) => severity === "error").length,
    advice: advice.filter(({ cases }) => cases.length > 0),
    example: exampleColumn(analysis),
  };
}

function placed({ name, files: [file] }: DatasetFacts): string {
  return file === undefined ? name : `${name} (${file})`;
}

/** A table without DDL, beside one of its name in another database that has DDL and that nothing fills. */
function namesakes(tables: readonly DatasetFacts[]): string[] {
  const unfilled = tables.filter(({ definition, writes }) => definition !== null && writes.length === 0);
  const byLastPart = new Map(unfilled.map((table) => [table.path.at(-1), table]));
  return tables.flatMap((table) => {
    const defined = table.definition === null ? byLastPart.get(table.path.at(-1)) : undefined;
    return defined ? [`${placed(table)} and ${placed(defined)}`] : [];
  });
}

function directoryVariables(datasets: readonly DatasetFacts[]): string[] {
  const directories = datasets.filter((dataset) => dataset.naming === "templated" && !isTable(dataset));
  return [...new Set(directories.flatMap(({ path }) => path.flatMap(variablesIn)))]
    .filter(isOwnVariable)
    .map((name) => `\${${name}}`);
}

function unreadFiles({ diagnostics, unreadableFiles }: Analysis): string[] {
  const causes = diagnostics.filter(({ file, subject }) => unreadableFiles.has(file) && subject === undefined);
  const firstByFile = new Map(causes.toReversed().map((diagnostic) => [diagnostic.file, diagnostic]));
  return [...firstByFile.values()]
    .reverse()
    .map(({ file, line, message }) => `${file}:${line}  ${excerpt(message, LONGEST_MESSAGE)}`);
}

function describe({ name, files }: OpenVariable): string {
  const proposed = [...files.values()].find(Boolean);
  const hint = proposed === undefined ? "" : `; a usage comment says ${proposed}`;
  return `\${${name}} in ${someFiles([...files.keys()])}${hint}`;
}

function someFiles([first = "", ...others]: readonly string[]): string {
  return others.length === 0 ? first : `${first} and ${count(others.length, "more file")}`;
}

/** The most read first. A view of such a table gets its schema with it. */
function withoutSchema({ references }: Analysis, tables: readonly DatasetFacts[]): string[] {
  const undefinedHere = tables.filter(({ complete, definition }) => !complete && definition === null);
  const uses = new Map(undefinedHere.map(({ name }) => [name, 0]));
  for (const { name } of references) {
    const earlier = uses.get(name);
    if (earlier !== undefined) uses.set(name, earlier + 1);
  }
  return [...uses].sort(([, a], [, b]) => b - a).map(([name]) => name);
}

/** The column with the most edges on its poorer side, and among those on both. */
function exampleColumn(analysis: Analysis): string | null {
  const graph = graphOf(analysis);
  const datasets = [...analysis.datasets.values()];
  const scored = datasets.flatMap(({ name: dataset, columns }) =>
    columns.map(({ name: column, sources }) => {
      const targets = graph.targetsOf({ dataset, column }).length;
      return {
        name: `${dataset}.${column}`,
        poorer: Math.min(sources.length, targets),
        both: sources.length + targets,
      };
    }),
  );
  const candidates = scored.filter(({ name, both }) => both > 0 && /^[\p{L}\p{N}_.:]+$/u.test(name));
  return candidates.sort((a, b) => b.poorer - a.poorer || b.both - a.both)[0]?.name ?? null;
}
