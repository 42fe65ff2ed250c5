import type { Entity, FieldLabels } from "../aspects/entity.js";
import { objectIn, objectsIn, textIn, type JsonObject } from "../../collections/json.js";
import { STAMP, type Author } from "../naming/author.js";
import { isAttributedTo } from "../catalog/stored-schema.js";
import { mergeList } from "./shared-list.js";

const LABEL_KINDS = [
  { aspect: "globalTags", list: "tags", key: "tag", required: {} },
  { aspect: "glossaryTerms", list: "terms", key: "urn", required: { auditStamp: STAMP } },
] as const;

export function mergeLinks(
  stored: JsonObject | undefined,
  entity: Entity,
  { linkActor }: Author,
): JsonObject | undefined {
  const elements = mergeList(
    {
      stored: objectsIn(stored?.elements),
      wanted: (entity.links ?? []).map((link) => ({ ...link, createStamp: { ...STAMP, actor: linkActor } })),
      // The UI keeps the first stamp when a person edits a link, and adds a second.
      isOurs: ({ createStamp, updateStamp }) => objectIn(createStamp).actor === linkActor && updateStamp === undefined,
      keyOf: ({ url }) => textIn(url),
    },
    entity,
  );
  return stored || elements.length > 0 ? { ...stored, elements } : undefined;
}

/** Tags and terms go beside people's edits of a schema, where a connector's next run leaves them alone. */
export function mergeLabels(stored: JsonObject | undefined, entity: Entity, author: Author): JsonObject | undefined {
  const wanted = new Map(entity.labels?.map((labels) => [labels.fieldPath, labels]));
  const edited = objectsIn(stored?.editableSchemaFieldInfo);
  const present = new Set(edited.map(({ fieldPath }) => fieldPath));
  const added = [...wanted.keys()].filter((fieldPath) => !present.has(fieldPath)).map((fieldPath) => ({ fieldPath }));
  const fields = [...edited, ...added].flatMap((field) => {
    const next = labelField(field, wanted.get(textIn(field.fieldPath)), entity, author);
    const hadOnlyOurs =
      Object.keys(field).length > 1 && Object.values(next).filter((value) => value !== undefined).length === 1;
    return hadOnlyOurs ? [] : [next];
  });
  return stored || fields.length > 0 ? { ...stored, editableSchemaFieldInfo: fields } : undefined;
}

function labelField(field: JsonObject, labels: FieldLabels | undefined, entity: Entity, author: Author): JsonObject {
  const attribution = { ...STAMP, sourceDetail: { repository: author.mark } };
  const merged = LABEL_KINDS.map(({ aspect, list, key, required }) => {
    const holder = objectIn(field[aspect]);
    const stored = objectsIn(holder[list]);
    const entries = mergeList(
      {
        stored,
        wanted: (labels?.[list] ?? []).map((urn) => ({ [key]: urn, attribution })),
        isOurs: (entry) => isAttributedTo(author, entry),
        keyOf: (entry) => textIn(entry[key]),
      },
      entity,
    );
    if (entries.length > 0) return [aspect, { ...required, ...holder, [list]: entries }] as const;
    return [aspect, stored.length === 0 ? field[aspect] : undefined] as const;
  });
  return { ...field, ...Object.fromEntries(merged) };
}
