import { fullName, type LiveTable } from "../../hive/catalog/table.js";
import { profileOf, sampleOf, storedProfile } from "../../hive/profile/profiler.js";
import { kindOfType } from "../../hive/profile/query.js";
import type { HiveServer } from "../../hive/server.js";
import { Sessions } from "../../hive/sessions.js";
import type { Options } from "../../project/config/options.js";
import { UserError } from "../../project/user-error.js";
import type { Omission } from "../../publish/warnings.js";
import type { JsonObject } from "../../collections/json.js";
import { admitting } from "../naming/patterns.js";
import { listedValues, profileAspect } from "./profile-aspect.js";
import { RowReader } from "./row-reader.js";
import { needsSamples, sensitivityOf, withMatchedColumns, type SensitivityRequest } from "./sensitivity.js";

const DEFAULT_WORKERS = 4;
const DEFAULT_QUERY_SECONDS = 600;
const NO_QUERIES = "the metastore cannot run queries; set HIVE_URL to HiveServer2";

export interface MeasureRequest extends SensitivityRequest {
  readonly hive: HiveServer;
  readonly tables: readonly LiveTable[];
  readonly onProgress?: (activity: string) => void;
}

/** What reading the tables' rows has given. */
export interface Measured {
  /** With the columns that `classification` has matched by their values. */
  readonly options: Options;
  /** By table. */
  readonly profiles: ReadonlyMap<string, JsonObject>;
  /** The tables whose rows could not be read, each with why. */
  readonly failures: ReadonlyMap<string, string>;
  readonly omissions: readonly Omission[];
}

interface Run extends MeasureRequest {
  /** Null for the metastore. */
  readonly sessions: Sessions | null;
  readonly reader: RowReader;
}

/** It reads no row unless profiling is on, or a rule asks for values. */
export async function measure(request: MeasureRequest): Promise<Measured> {
  const { address, timeoutMs } = request.hive;
  const { max_workers = DEFAULT_WORKERS, query_timeout_seconds = DEFAULT_QUERY_SECONDS } =
    request.options.datahub?.profiling ?? {};
  const sessions =
    address.service === "metastore"
      ? null
      : new Sessions(address, timeoutMs ?? query_timeout_seconds * 1000, max_workers);
  const reader = new RowReader(request.onProgress);
  const run = { ...request, tables: request.tables.filter(({ kind }) => kind !== "view"), sessions, reader };
  try {
    const options = await classifiedByValues(run);
    return { options, ...(await profilesOf({ ...run, options })), failures: reader.failures };
  } finally {
    await sessions?.close();
  }
}

async function classifiedByValues({ options, tables, sessions, reader }: Run): Promise<Options> {
  if (!needsSamples(options)) return options;
  if (!sessions) throw new UserError(`A classification rule has \`values\`, but ${NO_QUERIES}.`);
  const samples = await reader.readEach("Sampling", tables, (table) => sampleOf(table, sessions));
  return { ...options, classification: withMatchedColumns(options.classification ?? [], samples) };
}

async function profilesOf(run: Run): Promise<Pick<Measured, "profiles" | "omissions">> {
  const { options, locator, sessions, reader } = run;
  const { profiling = {}, profile_pattern } = options.datahub ?? {};
  if (!profiling.enabled) return { profiles: new Map(), omissions: [] };
  const isSensitive = await sensitivityOf(run);
  const isProfiled = admitting(profile_pattern);
  const omissions: Omission[] = [];
  if (!sessions && !profiling.profile_table_level_only)
    omissions.push({ what: "the profiles of columns", reason: NO_QUERIES });

  const aspectOf = async (table: LiveTable): Promise<JsonObject | null> => {
    const dataset = fullName(table);
    const keepsValues = (column: string): boolean => isSensitive({ dataset, column: column.toLowerCase() });
    const columns = (profiling.profile_table_level_only ? [] : table.columns)
      .filter(({ name }) => locator.admitsColumn(dataset, name) && isProfiled(dataset, `${dataset}.${name}`))
      .slice(0, profiling.max_number_of_fields_to_profile)
      .map(({ name, type }) => ({
        name: name.toLowerCase(),
        kind: kindOfType(type),
        listed: keepsValues(name) ? 0 : listedValues(profiling),
      }));
    const profile = sessions ? await profileOf(table, columns, profiling, sessions) : storedProfile(table);
    if (profile?.omission) {
      omissions.push({
        what: `the query that profiles ${dataset}`,
        reason: `the table is over \`profiling.${profile.omission}\``,
      });
    }
    return profile && profileAspect(profile, table.columns.length, profiling, keepsValues);
  };
  const tables = run.tables.filter((table) => isProfiled(fullName(table)));
  return { profiles: await reader.readEach("Profiling", tables, aspectOf), omissions };
}
