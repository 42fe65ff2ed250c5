import type { DatasetFacts } from "../lineage/analysis.js";
import type { OpenLineageOptions } from "../project/config/options.js";
import { fullPathOf, parseStorageUri, THREE_TIER } from "../publish/names.js";
import type { Omission } from "../publish/warnings.js";

/** Of a dataset or a job. */
export type Id = { readonly namespace: string; readonly name: string };

export type Namespaces = Required<OpenLineageOptions>;

/** OpenLineage also names Athena's catalogue and Oracle's service. */
const WITH_DATABASE = new Set([...THREE_TIER, "athena", "oracle"]);

/** As OpenLineage's own clients spell each scheme. Their objects' keys have no leading slash. */
const OBJECT_STORES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    s3: "s3",
    s3a: "s3",
    s3n: "s3",
    gs: "gs",
    gcs: "gs",
    abfs: "abfss",
    abfss: "abfss",
    wasb: "wasbs",
    wasbs: "wasbs",
  }),
);

/** By OpenLineage's naming conventions, so that it meets what Spark, Airflow and dbt report of the same dataset. */
export function idOf(dataset: DatasetFacts, { namespace, namespaces, job_namespace }: Namespaces): Id | Omission {
  const { name, naming, platform } = dataset;
  const stated = new Map(Object.entries(namespaces));
  if (naming === "directory") return directoryIdOf(name, stated);
  // A bare query is stored nowhere but in the repository.
  if (naming === "file") return { namespace: stated.get(platform) ?? job_namespace, name };
  const home = stated.get(platform) ?? (name.startsWith(`${platform}:`) ? undefined : namespace);
  if (home === undefined) return withoutNamespace(name, platform);
  const path = fullPathOf(dataset, WITH_DATABASE);
  return path === null
    ? { what: name, reason: `OpenLineage's name for a ${platform} table starts with its database; set \`database\`` }
    : { namespace: home, name: path.join(".") };
}

function directoryIdOf(location: string, stated: ReadonlyMap<string, string>): Id | Omission {
  const uri = parseStorageUri(location.startsWith("/") ? `file://${location}` : location);
  if (uri === null || (uri.host === "" && !uri.path.startsWith("/"))) {
    return { what: location, reason: "OpenLineage has no name for a relative path, or for a stage without its URL" };
  }
  const { scheme, container, host, path } = uri;
  const store = OBJECT_STORES.get(scheme);
  const name = (store === undefined ? path : path.replace(/^\/+/, "")) || "/";
  if (host !== "")
    return { namespace: `${store ?? scheme}://${container === null ? "" : `${container}@`}${host}`, name };
  const namespace = stated.get(scheme) ?? (scheme === "file" ? scheme : undefined);
  return namespace === undefined ? withoutNamespace(location, scheme) : { namespace, name };
}

function withoutNamespace(what: string, platform: string): Omission {
  return { what, reason: `nothing says which ${platform} server holds it; set \`openlineage.namespaces.${platform}\`` };
}
