import type { DatasetFacts } from "../../lineage/analysis.js";
import { STORAGE_PLATFORMS } from "../../lineage/names.js";
import type { DataHubOptions } from "../../project/config/datahub-options.js";
import { fullPathOf, parseStorageUri } from "../../publish/names.js";
import { TEMPLATED } from "../../publish/plan.js";
import { datasetUrn, isTooLong, MAX_URN_LENGTH, withLowerCaseName, type Namespace } from "./urns.js";

/** A dataset as DataHub's connectors would name it. */
export interface Address extends Namespace {
  readonly kind: "table" | "query" | "storage";
  readonly urn: string;
  /** Without the instance. */
  readonly name: string;
  /** The database and, where the platform has them, the schema. */
  readonly containers: readonly string[];
}

export interface Unaddressable {
  /** Why, and what would help. */
  readonly reason: string;
}

const UNKNOWN_STORAGE = { reason: "DataHub has no name for a relative path, or for that kind of storage" };

export function addressOf(
  dataset: Pick<DatasetFacts, "name" | "naming" | "platform" | "path" | "database">,
  options: DataHubOptions,
): Address | Unaddressable {
  const { naming, platform } = dataset;
  if (naming === "templated") return { reason: TEMPLATED };
  if (naming === "directory") return storageAddressOf(dataset.name, options);
  const parts = fullPathOf(dataset);
  if (parts === null) return { reason: `a ${platform} URN needs the name of the database; set \`database\`` };
  const instance = new Map(Object.entries(options.platform_instance_map ?? {})).get(platform);
  return locate(options, {
    kind: naming === "file" ? "query" : "table",
    platform,
    instance: instance === undefined ? (options.platform_instance ?? null) : instance,
    name: parts.join("."),
    containers: parts.slice(0, -1).slice(-2),
  });
}

/** Follows the Hive connector's `StoragePathParser`, except that credentials never become part of a name. */
export function storageAddressOf(location: string, options: DataHubOptions): Address | Unaddressable {
  if (location.includes("${")) return { reason: TEMPLATED };
  const stored = location.startsWith("/") ? { platform: "file", name: location } : parseUri(location);
  if (!stored?.name) return UNKNOWN_STORAGE;
  return locate(options, {
    ...stored,
    kind: "storage",
    instance: options.storage_platform_instance ?? null,
    containers: [],
  });
}

function parseUri(location: string): { platform: string; name: string } | null {
  const uri = parseStorageUri(location);
  const platform = uri && STORAGE_PLATFORMS.get(uri.scheme);
  if (!platform) return null;
  const root = uri.scheme === "dbfs" ? "" : (uri.container ?? uri.host);
  return { platform, name: `${root}/${uri.path}`.replace(/\/+/g, "/").replace(/\/$/, "") };
}

function locate(options: DataHubOptions, address: Omit<Address, "urn" | "env">): Address | Unaddressable {
  const namespace = { ...address, env: (options.env ?? "PROD").toUpperCase() };
  const written = datasetUrn(namespace, address.name);
  const urn = options.convert_urns_to_lowercase ? withLowerCaseName(written) : written;
  if (!isTooLong(urn)) return { ...namespace, urn };
  return {
    reason: `its URN is over DataHub's limit of ${MAX_URN_LENGTH} characters (a CJK character counts 9); shorten the name`,
  };
}
