import picomatch from "picomatch";
import type { Dialect, DialectName } from "../sql/dialect.js";
import { dialectNamed } from "../sql/dialects/index.js";
import type { LineageOptions, ReadingOptions, Variables } from "./options.js";
import { matcherOf } from "./patterns.js";

/** The options that hold for one file. Files that match the same patterns share one of these. */
export interface FileSettings {
  readonly dialect: Dialect;
  /** Only for a script that a call runs: the dialect that the call gives, or null if it fits any. */
  readonly calledDialect?: DialectName | null;
  readonly defaultDatabase: string | null;
  readonly database: string | null;
  readonly variableSets: readonly ReadonlyMap<string, string>[];
  /** The dialects of a team's own calls and commands that run SQL. */
  readonly runners: Readonly<Record<string, DialectName>>;
  readonly encoding: string;
  readonly doubledQuotes: boolean;
  readonly queryPlatform: string;
  readonly migration: boolean;
  /** The path that gives a migration its place in the order, if that is not its own. */
  readonly sortsAs: string | null;
  readonly usageComments: boolean;
  readonly guessedVars: readonly (readonly [name: string, value: string])[];
  readonly guessedDatabase: string | undefined;
  readonly sharedVars: readonly string[];
  /** The tables and databases, as one script writes them, whose names rest on a guess. */
  readonly guessedNames: ReadonlySet<string> | null;
  readonly dbtTarget: string | null;
  /** Whether the configuration has a top-level dialect. */
  readonly isDialectStated: boolean;
  /** The platform of the top-level dialect, whose tables need no prefix. */
  readonly homePlatform: string;
  /** Where `table_platforms` puts a table, if anywhere. */
  readonly platformOf: ((table: string) => string | undefined) | null;
  readonly finalSchemaOf: (schema: string) => string;
}

const NO_VARIABLES: FileSettings["variableSets"] = [new Map()];

export function settingsByPath(options: LineageOptions): (path: string) => FileSettings {
  if (!options.overrides && !options.migrations) {
    const settings = settingsOf(options, [options], "job");
    return () => settings;
  }
  const overrides = (options.overrides ?? []).map((override) => ({ override, matches: matcherOf(override.files) }));
  const isMigration = matcherOf(options.migrations);
  const shared = new Map<string, FileSettings>();
  return (path) => {
    const matched = overrides.map(({ matches }) => matches(path));
    const migration = isMigration(path);
    const key = `${migration} ${matched.join()}`;
    let settings = shared.get(key);
    if (!settings) {
      const layers = [options, ...overrides.filter((_, index) => matched[index]).map(({ override }) => override)];
      settings = settingsOf(options, layers, migration ? "migration" : "job");
      shared.set(key, settings);
    }
    return settings;
  };
}

/** Equal for equal settings, but for their functions, which only the options behind them can tell apart. */
export function settingsKey(settings: FileSettings): string {
  const { name, wholeGrammar } = settings.dialect;
  return JSON.stringify({ ...settings, dialect: [name, wholeGrammar] }, spreadCollections);
}

/** For `JSON.stringify`, to which any set or map looks empty. */
export function spreadCollections(_: string, value: unknown): unknown {
  return value instanceof Set || value instanceof Map ? [...value] : value;
}

function settingsOf(
  options: LineageOptions,
  layers: readonly ReadingOptions[],
  role: "migration" | "job",
): FileSettings {
  const last = layers.reduce(overridden);
  const dialect = dialectNamed(last.dialect ?? "hive");
  const defaultDatabase = last.default_database;
  return {
    dialect: last.guessed_dialect ? { ...dialect, wholeGrammar: false } : dialect,
    defaultDatabase: (dialect.quotedNamesKeepCase ? defaultDatabase : defaultDatabase?.toLowerCase()) ?? null,
    database: last.database ?? null,
    variableSets: layers.some(({ vars }) => vars) ? variableSetsOf(layers) : NO_VARIABLES,
    runners: options.runners ?? {},
    encoding: last.encoding ?? "utf-8",
    doubledQuotes: last.doubled_quotes ?? false,
    queryPlatform: last.query_platform ?? "sql",
    migration: role === "migration",
    sortsAs: null,
    usageComments: last.usage_comments ?? false,
    guessedDatabase: last.guessed_database,
    sharedVars: layers.flatMap(({ shared_vars: names = [] }) => names),
    guessedVars: layers.flatMap(({ guessed_vars: vars = {} }) => textsOf(vars)),
    guessedNames: null,
    dbtTarget: last.dbt?.target ?? null,
    isDialectStated: options.dialect !== undefined,
    homePlatform: dialectNamed(options.dialect ?? "hive").platform,
    platformOf: options.table_platforms ? platformFinder(options.table_platforms) : null,
    finalSchemaOf: last.schema_swaps ? schemaSwapper(last.schema_swaps) : unswapped,
  };
}

function overridden(earlier: ReadingOptions, layer: ReadingOptions): ReadingOptions {
  return { ...earlier, ...Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined)) };
}

function platformFinder(platforms: Readonly<Record<string, string>>): (table: string) => string | undefined {
  const rules = Object.entries(platforms).map(([pattern, platform]) => ({
    matches: picomatch(pattern, { nocase: true }),
    platform,
  }));
  return (table) => rules.find(({ matches }) => matches(table))?.platform;
}

function unswapped(schema: string): string {
  return schema;
}

/** Single sets add up. The last list takes the place of any earlier one, and gives a run for each of its sets. */
function variableSetsOf(layers: readonly ReadingOptions[]): ReadonlyMap<string, string>[] {
  const lists: Variables[][] = layers.map(({ vars }) => (vars ? [vars].flat() : []));
  const runs = lists.findLast((list) => list.length > 1);
  return (runs ?? [{}]).map((run) => {
    const sets = lists.flatMap((list) => (list === runs ? [run] : list.length === 1 ? list : []));
    return new Map(sets.flatMap(textsOf));
  });
}

function textsOf(vars: Variables): [name: string, value: string][] {
  return Object.entries(vars).map(([name, value]) => [name, String(value)]);
}

function schemaSwapper(swaps: Readonly<Record<string, string>>): (schema: string) => string {
  const rules = Object.entries(swaps).map(([from, to]) => {
    const [prefix = "", suffix] = from.split("*");
    return { prefix, suffix, to };
  });
  return (schema) => {
    for (const { prefix, suffix, to } of rules) {
      if (suffix === undefined) {
        if (schema === prefix) return to;
      } else if (
        schema.length > prefix.length + suffix.length &&
        schema.startsWith(prefix) &&
        schema.endsWith(suffix)
      ) {
        return to.replace("*", () => schema.slice(prefix.length, schema.length - suffix.length));
      }
    }
    return schema;
  };
}
