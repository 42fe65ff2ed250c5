import type { DatasetFacts } from "../lineage/analysis.js";

/** The platforms whose tables a catalogue knows by their database as well as their schema. */
export const THREE_TIER: ReadonlySet<string> = new Set([
  "postgres",
  "redshift",
  "snowflake",
  "mssql",
  "trino",
  "presto",
  "bigquery",
  "duckdb",
]);

/** The parts of a table's name in a catalogue. Null if that needs the `database` setting, and there is none. */
export function fullPathOf(
  { platform, path, database }: Pick<DatasetFacts, "platform" | "path" | "database">,
  threeTier = THREE_TIER,
): readonly string[] | null {
  if (!threeTier.has(platform) || path.length !== 2) return path;
  return database === null ? null : [database, ...path];
}

/** Where no server is asked, only the schema snapshot can confirm a name that rests on a guess. */
export function isInSnapshot({ isFromCatalog }: DatasetFacts): boolean {
  return isFromCatalog;
}

export interface StorageUri {
  /** In lower case. */
  readonly scheme: string;
  /** The bucket or the host. */
  readonly host: string;
  /** Azure's, which stands before the host. */
  readonly container: string | null;
  readonly path: string;
}

const CONTAINER_BEFORE_HOST = /^(abfs|wasb)/;

/** Credentials never become part of a name. Null for a path without a scheme. */
export function parseStorageUri(uri: string): StorageUri | null {
  const bare = uri.replace(/^([^:/]+:\/\/)[^/:@]*:(?!\d+\/)[^@]*@/, "$1");
  const [, written, authority = "", path = ""] = /^([a-z][\w+.-]*):(?:\/\/([^/?#]*))?([^?#]*)/i.exec(bare) ?? [];
  if (written === undefined) return null;
  const [scheme, parts] = [written.toLowerCase(), authority.split("@")];
  const container = parts.length > 1 && CONTAINER_BEFORE_HOST.test(scheme) ? (parts[0] ?? null) : null;
  return { scheme, host: parts.at(-1) ?? "", container, path };
}
