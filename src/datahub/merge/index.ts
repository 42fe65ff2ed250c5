import { ABSENT, type AspectWrite, type StoredAspect, type StoredEntity } from "../api/client.js";
import type { Entity } from "../aspects/entity.js";
import { isSameJson, objectIn, type JsonObject } from "../../collections/json.js";
import { ACTOR, isLive, isMarkOfAnyRepository, isQueryOf, type Author } from "../naming/author.js";
import { mergeLabels, mergeLinks } from "./annotations.js";
import { mergeLineage } from "./lineage.js";
import { migratedAspects } from "./migration.js";
import { mergeProperties } from "./properties.js";
import { mergeSchema } from "./schema.js";
import { nextStatus } from "./status.js";

/** Gives the aspect as it should be: all that is others' as it is stored, and ours as the entity has it. */
type Merge = (stored: JsonObject | undefined, entity: Entity, author: Author) => JsonObject | undefined;

const MARKED_WITHIN: Readonly<Record<string, Merge>> = {
  datasetProperties: mergeProperties,
  schemaMetadata: mergeSchema,
  upstreamLineage: mergeLineage,
  institutionalMemory: mergeLinks,
  editableSchemaMetadata: mergeLabels,
};

/** What stands for an aspect that no longer applies, since DataHub cannot delete one conditionally. */
const BLANKS: Readonly<Record<string, JsonObject>> = {
  domains: { domains: [] },
  ownership: { owners: [] },
  viewProperties: { materialized: false, viewLogic: "", viewLanguage: "SQL" },
};

/** The conditional writes that bring DataHub's entity in line with ours. None, where it is so already. */
export function writesFor(entity: Entity, stored: StoredEntity, author: Author): AspectWrite[] {
  if (entity.treatment === "create" && stored.size > 0) return [];
  const migrated = migratedAspects(entity.urn, stored, author);
  const values = new Map([
    ...[...migrated].map(([aspect, { value }]) => [aspect, value] as const),
    ...changedAspects(entity, new Map([...stored, ...migrated]), author),
  ]);
  const writes = [...values].map(([aspect, value]) => ({
    aspect,
    value,
    version: stored.get(aspect)?.version ?? ABSENT,
  }));
  return entity.profile
    ? [...writes, { aspect: "datasetProfile", value: { ...entity.profile, timestampMillis: Date.now() } }]
    : writes;
}

function changedAspects(entity: Entity, stored: StoredEntity, author: Author): Map<string, JsonObject> {
  const values = new Map<string, JsonObject>();
  const status = nextStatus(stored, entity, author);
  if (status) values.set("status", status);
  if (entity.treatment === "keep") return values;
  for (const aspect of Object.keys({ ...entity.whole, ...BLANKS })) {
    const value = nextWhole(aspect, stored.get(aspect), entity, author);
    if (value) values.set(aspect, value);
  }
  for (const [aspect, merge] of Object.entries(MARKED_WITHIN)) {
    const earlier = stored.get(aspect)?.value;
    const value = merge(earlier, entity, author);
    if (value && !isSameJson(value, earlier)) values.set(aspect, value);
  }
  return values;
}

/** An aspect with no room for a mark belongs to whoever wrote it last. */
function nextWhole(
  aspect: string,
  stored: StoredAspect | undefined,
  entity: Entity,
  author: Author,
): JsonObject | undefined {
  const wanted = entity.whole?.[aspect];
  if (!stored) return wanted;
  const isQuery = isQueryOf(author, entity.urn);
  const blank = BLANKS[aspect];
  const isVacant = blank !== undefined && isMarkOfAnyRepository(stored.runId) && holds(stored.value, blank);
  // A query of ours that came by file has lost its run id, but not our stamp, which a person's edit replaces.
  const isStamped = isQuery && (aspect === "querySubjects" || objectIn(stored.value.lastModified).actor === ACTOR);
  // A live server knows a view's query better than any other author, and nobody edits that by hand.
  const isFresher = aspect === "viewProperties" && wanted !== undefined && isLive(author.mark);
  if (stored.runId !== author.mark && !isVacant && !isStamped && !isFresher) return undefined;
  if (entity.treatment === "add" && entity.doubtful?.includes(aspect)) return undefined;
  const next = wanted ?? (entity.treatment === "add" ? undefined : blank);
  return next && !holds(stored.value, next) ? next : undefined;
}

/** The server adds fields of its own to some aspects. */
function holds(stored: JsonObject, wanted: JsonObject): boolean {
  return Object.entries(wanted).every(([key, value]) => isSameJson(stored[key], value));
}
