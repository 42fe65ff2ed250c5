import { createHash } from "node:crypto";
import { asciiJson } from "../../collections/json.js";

export const MAX_URN_LENGTH = 512;

/** Where a dataset or a container lives. */
export interface Namespace {
  readonly platform: string;
  readonly instance: string | null;
  readonly env: string;
}

function encode(name: string): string {
  return name.replace(/[,()␟]/g, (reserved) =>
    Buffer.from(reserved).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
}

export function platformUrn(platform: string): string {
  return `urn:li:dataPlatform:${encode(platform)}`;
}

export function instanceUrn({ platform, instance }: Namespace): string | undefined {
  return instance === null ? undefined : `urn:li:dataPlatformInstance:(${platformUrn(platform)},${instance})`;
}

export function datasetUrn({ platform, instance, env }: Namespace, name: string): string {
  return `urn:li:dataset:(${platformUrn(platform)},${encode(instance === null ? name : `${instance}.${name}`)},${env})`;
}

/** As DataHub's connectors do it: after encoding, so the instance and `%2C` are lower-cased too. */
export function withLowerCaseName(urn: string): string {
  return urn.replace(/,.*,/s, (name) => name.toLowerCase());
}

export function fieldUrn(dataset: string, path: string): string {
  return `urn:li:schemaField:(${dataset},${encode(path)})`;
}

/** Of a dataset, as it is encoded, and with its instance. */
export function nameInUrn(urn: string): string {
  return urn.slice(urn.indexOf(",") + 1, urn.lastIndexOf(","));
}

/** The dataset's URN, and the path as it is encoded. */
export function splitFieldUrn(urn: string): [dataset: string, path: string] {
  const comma = urn.lastIndexOf(",");
  return [urn.slice("urn:li:schemaField:(".length, comma), urn.slice(comma + 1, -1)];
}

export function containerUrn({ platform, instance, env }: Namespace, database: string, schema?: string): string {
  // The keys are in sorted order, and the environment stands in for a missing instance.
  const key = asciiJson({ database, instance: instance ?? env, platform, schema });
  return `urn:li:container:${createHash("md5").update(key).digest("hex")}`;
}

/** For a tag, term or domain that the configuration names by its URN or by its id. */
export function urnOf(type: string, name: string): string {
  return name.startsWith(`urn:li:${type}:`) ? name : `urn:li:${type}:${encode(name)}`;
}

export function entityTypeOf(urn: string): string {
  return urn.split(":", 3)[2] ?? "";
}

/** The server measures a URN after form encoding, which makes nine characters of a CJK one. */
export function isTooLong(urn: string): boolean {
  return new URLSearchParams({ "": urn }).toString().length - "=".length > MAX_URN_LENGTH;
}
