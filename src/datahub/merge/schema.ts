import type { Entity, Schema } from "../aspects/entity.js";
import { isSameJson, objectsIn, textIn, without, type JsonObject } from "../../collections/json.js";
import { isLive, isMarkOfAnyRepository, markInHash, RELEASED, schemaHash, type Author } from "../naming/author.js";

/** A schema is ours while it has our mark and nobody has edited its fields. That of a live server goes before a repository's. */
export function mergeSchema(
  stored: JsonObject | undefined,
  { schema, treatment }: Entity,
  { mark }: Author,
): JsonObject | undefined {
  const storedHash = textIn(stored?.hash);
  const owner = markInHash(storedHash);
  const mayWrite =
    owner === mark || owner === RELEASED || (isLive(mark) && schema !== undefined && isMarkOfAnyRepository(owner));
  if (stored && !(mayWrite && storedHash === schemaHash(owner, stored.fields))) {
    return schema && isLive(mark) ? refreshed(stored, schema, mark) : stored;
  }
  if (schema && !(treatment === "add" && stored && schema.fields.length === 0)) {
    const { rawSchema, ...rest } = schema;
    const isCurrent = owner === mark && isSameJson(stored?.fields, schema.fields);
    const hash = isCurrent ? storedHash : schemaHash(mark, schema.fields);
    const fields = storedHash === hash ? stored?.fields : schema.fields;
    return { ...stored, ...rest, version: 0, hash, platformSchema: platformSchemaOf(rawSchema), fields };
  }
  if (!stored || treatment === "add") return stored;
  // DataHub cannot delete an aspect conditionally. Columns that are no longer known to be right are cleared instead,
  // while a table that has left the repository keeps its last schema for whoever describes it next.
  const kept = treatment === "replace" ? { ...stored, fields: [], platformSchema: platformSchemaOf("") } : stored;
  return { ...kept, hash: schemaHash(RELEASED, kept.fields) };
}

/**
 * Someone else's schema, with a live server's columns. What was added to a field stays. The hash is of the server's part
 * alone, so the schema counts as edited for as long as it has such additions.
 */
function refreshed(stored: JsonObject, schema: Schema, mark: string): JsonObject {
  const hash = schemaHash(mark, schema.fields);
  const earlier = new Map(
    objectsIn(stored.fields).map((field) => [field.fieldPath, without(field, "isPartitioningKey")]),
  );
  const fields = schema.fields.map((field) => ({ ...earlier.get(field.fieldPath), ...field }));
  const isCurrent = stored.hash === hash || schemaHash(mark, fields) === schemaHash(mark, stored.fields);
  return isCurrent ? stored : { ...stored, hash, fields };
}

function platformSchemaOf(rawSchema: string): JsonObject {
  return { "com.linkedin.schema.OtherSchema": { rawSchema } };
}
