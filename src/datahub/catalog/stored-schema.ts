import type { KnownSchema } from "../../lineage/analysis.js";
import type { StoredEntity } from "../api/client.js";
import { objectIn, objectsIn, textIn, type JsonObject } from "../../collections/json.js";
import { markInHash, RELEASED, type Author } from "../naming/author.js";

const V2 = "[version=2.0]";

export interface StoredColumn {
  /** In DataHub's spelling. */
  readonly name: string;
  readonly path: string;
  readonly field: JsonObject;
}

/** The names along a field's path, without the type tokens of a version 2 path. */
export function namesIn(path: string): string[] {
  return path.split(".").filter((piece) => !piece.startsWith("[") && !piece.endsWith("]"));
}

/** The top-level columns of a schema that this repository did not publish. Null where there is none. */
export function foreignColumns(stored: StoredEntity, author: Author): StoredColumn[] | null {
  const schema = stored.get("schemaMetadata")?.value;
  if (!schema || [author.mark, RELEASED].includes(markInHash(textIn(schema.hash)))) return null;
  const columns = new Map<string, StoredColumn>();
  for (const field of objectsIn(schema.fields)) {
    const path = textIn(field.fieldPath);
    const names = path.startsWith(V2) ? namesIn(path) : path.split(".");
    // A parent comes before its fields, and a union before its members. Without a parent, a dot is part of the name.
    if (!columns.has(names[0] ?? "")) columns.set(names.join("."), { name: names.join("."), path, field });
  }
  return columns.size === 0 ? null : [...columns.values()];
}

export function knownSchemaOf(columns: readonly StoredColumn[]): KnownSchema {
  const known = columns.map(({ name, field }) => ({
    name,
    type: textIn(field.nativeDataType) || null,
    partition: field.isPartitioningKey === true,
    comment: textIn(field.description) || null,
  }));
  return [...known.filter(({ partition }) => !partition), ...known.filter(({ partition }) => partition)];
}

export function isAttributedTo({ mark }: Author, association: JsonObject): boolean {
  return objectIn(objectIn(association.attribution).sourceDetail).repository === mark;
}

/** The top-level columns in which a connector or a person gave some field one of these tags, in lower case. */
export function columnsTagged(stored: StoredEntity, tags: ReadonlySet<string>, author: Author): Set<string> {
  const fields = [
    ...objectsIn(stored.get("schemaMetadata")?.value.fields),
    ...objectsIn(stored.get("editableSchemaMetadata")?.value.editableSchemaFieldInfo),
  ];
  const isWanted = (association: JsonObject): boolean =>
    tags.has(textIn(association.tag).toLowerCase()) && !isAttributedTo(author, association);
  const tagged = fields.filter(({ globalTags }) => objectsIn(objectIn(globalTags).tags).some(isWanted));
  return new Set(tagged.map(({ fieldPath }) => (namesIn(textIn(fieldPath))[0] ?? "").toLowerCase()));
}
