import { maskText } from "../secrets/mask.js";
import { DOLLAR } from "../sql/lexing/characters.js";
import { NONE } from "../sql/lists.js";
import type { DatasetFacts } from "./analysis.js";
import type { FileSettings } from "../sources/settings.js";
import { pathInString } from "../sql/grammar/common/names.js";

export interface Named {
  /** As the engine has it while the file runs, before any schema is swapped. */
  readonly key: string;
  readonly schema: string | undefined;
  readonly dataset: DatasetName;
  /** It is only a part of its dataset, which outlives it. */
  readonly isShard?: boolean;
}

export interface DatasetName {
  /** Unique among datasets. */
  readonly name: string;
  readonly path: readonly string[];
  readonly platform: string;
  readonly naming: DatasetFacts["naming"];
}

const WHOLE_VARIABLE = /^\$\{[^}]*\}$/;

/** Whether a name still holds a variable, for want of its value. */
export function isTemplated(name: string): boolean {
  return name.includes("${");
}

/** A written name, with the namespace that it leaves out. */
export interface Qualified {
  readonly path: readonly string[];
  /** Whether that namespace is only the engine's default, which jobs often leave, or a part is an example value. */
  readonly guessed: boolean;
}

/** A null namespace is the file's default. */
export function qualify(
  parts: readonly string[],
  namespace: readonly string[] | null,
  settings: FileSettings,
): Qualified {
  const { dialect, defaultDatabase, database, guessedNames } = settings;
  const isGuess = (written: readonly string[] | null): boolean => !!written && !!guessedNames?.has(dotted(written));
  const name = parts.length === 1 ? parts[0] : undefined;
  // `${target}` may well hold a database of its own.
  if (name?.charCodeAt(0) === DOLLAR && WHOLE_VARIABLE.test(name)) return { path: parts, guessed: false };
  if (parts.length === 2 && platformIn(parts) !== null) {
    const { path, guessed } = qualify(parts.slice(1), null, settings);
    return { path: [...parts.slice(0, 1), ...path], guessed };
  }
  if (name !== undefined && !namespace && !defaultDatabase)
    return { path: [dialect.defaultNamespace, name], guessed: dialect.defaultNamespaceIsGuess || isGuess(parts) };
  const current = namespace ?? defaultDatabase?.split(".") ?? NONE;
  const prefix = parts.length === 1 ? current : parts.length === 2 && current.length > 1 ? current.slice(0, -1) : null;
  const path = prefix ? [...prefix, ...parts] : parts;
  const catalog = path.length > 2 ? path[0] : undefined;
  const implicit =
    catalog !== undefined && (dialect.implicitCatalogs.has(catalog) || catalog === database?.toLowerCase());
  return { path: implicit ? path.slice(1) : path, guessed: isGuess(parts) || isGuess(prefix) };
}

/** A transfer such as Sqoop's spans two platforms, so its statement names them: `` `mysql:`.shop.orders ``. */
function platformIn([first = ""]: readonly string[]): string | null {
  return first.length > 1 && first.endsWith(":") ? first.slice(0, -1) : null;
}

export function dotted(path: readonly string[]): string {
  return path.length === 2 ? `${path[0]}.${path[1]}` : path.join(".");
}

/** The one place where a written name becomes a dataset's. A name with a variable in it still needs `ownedBy`. */
export function datasetName({ path: whole, guessed }: Qualified, settings: FileSettings): DatasetName {
  const named = whole.length > 2 ? platformIn(whole) : null;
  const written = named === null ? whole : whole.slice(1);
  const schema = written.at(-2);
  const finalSchema = schema && settings.finalSchemaOf(schema);
  const path = finalSchema && finalSchema !== schema ? written.with(-2, finalSchema) : written;
  const table = dotted(path);
  const platform = named ?? settings.platformOf?.(table) ?? settings.dialect.platform;
  return {
    name: platform === settings.homePlatform ? table : `${platform}:${table}`,
    path,
    platform,
    naming: isTemplated(table) ? "templated" : guessed ? "guessed" : "stated",
  };
}

/** Two files that both write `${target}` do not write the same table, unless `shared_vars` says so. */
export function ownedBy(file: string, dataset: DatasetName, { sharedVars }: FileSettings): DatasetName {
  if (dataset.naming !== "templated") return dataset;
  const isShared = variablesIn(dataset.name).every((variable) => sharedVars.includes(variable));
  return isShared ? dataset : { ...dataset, name: `${dataset.name}@${file}` };
}

export function variablesIn(name: string): string[] {
  return [...name.matchAll(/\$\{([^}]*)\}/g)].map(([, variable = ""]) => variable);
}

/** Also one whose address holds a variable. */
export function isDirectory({ path, naming, platform }: DatasetName): boolean {
  return naming === "templated" ? platform === directoryName(path.join(".")).platform : naming === "directory";
}

/** DataHub's platforms, by URI scheme. */
export const STORAGE_PLATFORMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    s3: "s3",
    s3a: "s3",
    s3n: "s3",
    gs: "gcs",
    gcs: "gcs",
    hdfs: "hdfs",
    file: "file",
    dbfs: "dbfs",
    abfs: "adls",
    abfss: "adls",
    wasb: "adls",
    wasbs: "adls",
    adl: "adls",
    adls: "adls",
  }),
);

export function directoryName(written: string): DatasetName {
  // `s3a://key:secret@bucket` and `?sig=secret` are common ways to pass credentials, and a name is shown everywhere.
  const bare = written.replace(/^([a-z][\w+.-]*:\/\/)[^/:@]*:(?!\d+\/)[^@]*@/i, "$1").replace(/\?\w+=.*/s, "");
  const uri = maskText(bare.replace(/(?<=[^/:])\/+$/, ""));
  const scheme = /^([a-z][\w+.-]*):/i.exec(uri)?.[1]?.toLowerCase() ?? "";
  const naming = isTemplated(uri) ? "templated" : "directory";
  return { name: uri, path: [uri], platform: STORAGE_PLATFORMS.get(scheme) ?? "file", naming };
}

/** The parts of `@db.stage/some/path`. Null for any other URI. */
export function stagedPath(uri: string): { readonly stage: readonly string[]; readonly path: string } | null {
  const [, name, path = ""] = /^@([^/~][^/]*)(.*)/s.exec(uri) ?? [];
  return name === undefined ? null : { stage: pathInString(name), path };
}

/** A bare query's name, unless another dataset has it. */
export function queryStem(path: string): string {
  return path
    .replace(/^(\.?\/)+/, "")
    .replace(/\.[^./]*$/, "")
    .replaceAll("/", ".")
    .toLowerCase();
}
