import type { Analysis, DatasetFacts } from "../../lineage/analysis.js";
import { append } from "../../collections/keyed.js";
import { isDirectory, variablesIn } from "../../lineage/names.js";
import { dialectNames } from "../../sql/dialect.js";
import { dialectNamed } from "../../sql/dialects/index.js";
import { type Usage, usageOf } from "../../sources/sql/usage-comments.js";

/** A variable without a value, in the table names of some files. */
export interface OpenVariable {
  readonly name: string;
  /** By file, the value in its usage comment. */
  readonly files: ReadonlyMap<string, string | undefined>;
  /** Whether it only ever stands for a database, which files are likely to share, unlike their tables. */
  readonly isNamespace: boolean;
}

/** What the table names of a repository leave open, and what its usage comments say about that. */
export interface OpenNames {
  /** The most used first. */
  readonly variables: readonly OpenVariable[];
  /** By file with unqualified names, the database in its usage comment. */
  readonly databases: ReadonlyMap<string, string | undefined>;
}

interface Mention {
  readonly dataset: DatasetFacts;
  readonly file: string;
}

const NAME = /^(?=.*\p{L})[\p{L}\w.:-]+$/u;
/** What an unknown piece of a script or a program is called where its author gave it no name. */
const STAND_IN = /^(?:values?|result|argument\d+|arguments_from_\d+)$|_result$/;

/** Not a position, a call or a stand-in. Each of those is another value in each place, so no setting is proposed for it. */
export function isOwnVariable(name: string): boolean {
  return NAME.test(name) && !STAND_IN.test(name);
}

export function openNamesOf(analysis: Analysis, texts: ReadonlyMap<string, string>): OpenNames {
  const usages = new Map<string, Usage>();
  const usageIn = (file: string): Usage => {
    const usage = usages.get(file) ?? usageOf(texts.get(file) ?? "");
    usages.set(file, usage);
    return usage;
  };
  const uses = new Map<string, { file: string; isNamespace: boolean }[]>();
  const unqualified = new Set(
    mentions(analysis, "guessed")
      .filter(({ dataset }) => isInImpliedDatabase(dataset))
      .map(({ file }) => file),
  );
  for (const {
    dataset: { path },
    file,
  } of mentions(analysis, "templated")) {
    for (const [position, part] of path.entries()) {
      const isNamespace = position < path.length - 1;
      for (const name of variablesIn(part).filter(isOwnVariable)) {
        append(uses, name, { file, isNamespace });
        if (part === `\${${name}}` && !isNamespace && isBare(usageIn(file), name)) unqualified.add(file);
      }
    }
  }
  const variables = [...uses].map(([name, places]) => ({
    name,
    files: new Map(places.map(({ file }) => [file, usageIn(file).vars.get(name)])),
    isNamespace: places.every(({ isNamespace }) => isNamespace),
  }));
  return {
    variables: variables.sort((a, b) => b.files.size - a.files.size),
    databases: new Map([...unqualified].map((file) => [file, usageIn(file).database])),
  };
}

/** Whether a usage comment gives a table's name in two halves: `-d table=orders --database dw`. */
function isBare({ vars, database }: Usage, variable: string): boolean {
  return database !== undefined && vars.get(variable)?.includes(".") === false;
}

/** Of a guessed name. Any other rests on an example value. */
export function isInImpliedDatabase({ path }: DatasetFacts): boolean {
  return dialectNames.some((name) => dialectNamed(name).defaultNamespace === path.at(-2));
}

/** Not a directory or a bare query. */
export function isTable(dataset: DatasetFacts): boolean {
  return dataset.naming !== "file" && !isDirectory(dataset);
}

function mentions({ datasets, references }: Analysis, naming: DatasetFacts["naming"]): Mention[] {
  const made = [...datasets.values()].flatMap((dataset) => dataset.files.map((file) => ({ dataset, file })));
  const named = references.flatMap(({ name, place: { file } }) => {
    const dataset = datasets.get(name);
    return dataset ? [{ dataset, file }] : [];
  });
  return [...made, ...named].filter(({ dataset }) => isTable(dataset) && dataset.naming === naming);
}
