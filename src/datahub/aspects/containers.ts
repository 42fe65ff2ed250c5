import type { Address } from "../naming/addresses.js";
import type { JsonObject } from "../../collections/json.js";
import { containerUrn, instanceUrn, platformUrn, type Namespace } from "../naming/urns.js";
import type { Locator } from "./locator.js";
import type { Entity } from "./entity.js";

export function platformAspect(namespace: Namespace): JsonObject {
  return { platform: platformUrn(namespace.platform), instance: instanceUrn(namespace) };
}

/** The aspects that place an entity under its ancestors, which are given from the top. Folders are no entities. */
export function placement(
  namespace: Namespace,
  ancestors: readonly Entity[],
  folders: readonly string[] = [],
): Entity["whole"] {
  const urns = [instanceUrn(namespace), ...ancestors.map(({ urn }) => urn)].filter((urn) => urn !== undefined);
  const parent = ancestors.at(-1);
  return {
    container: parent && { container: parent.urn },
    dataPlatformInstance: platformAspect(namespace),
    browsePathsV2: { path: [...urns.map((urn) => ({ id: urn, urn })), ...folders.map((id) => ({ id }))] },
  };
}

/** The database and the schema of a table, as DataHub's SQL connectors write them. */
export function containersOf(address: Address, locator: Locator): Entity[] {
  const {
    platform,
    instance,
    env,
    containers: [database, schema],
  } = address;
  if (database === undefined) return [];
  const container = (subType: string, ancestors: readonly Entity[], inner?: string): Entity => ({
    urn: containerUrn(address, database, inner),
    treatment: "replace",
    whole: {
      containerProperties: {
        name: inner ?? database,
        env,
        customProperties: { platform, instance: instance ?? undefined, env, database, schema: inner },
      },
      subTypes: { typeNames: [subType] },
      domains: locator.domainsOf(inner === undefined ? database : `${database}.${inner}`),
      ...placement(address, ancestors),
    },
  });
  const top = container("Database", []);
  return schema === undefined ? [top] : [top, container("Schema", [top], schema)];
}
