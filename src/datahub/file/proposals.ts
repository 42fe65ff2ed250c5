import type { AspectWrite } from "../api/client.js";
import type { Edges, Entity } from "../aspects/entity.js";
import { asciiJson, type JsonObject } from "../../collections/json.js";
import type { Author } from "../naming/author.js";
import { writesFor } from "../merge/index.js";
import { markedEdge } from "../merge/lineage.js";
import { entityTypeOf } from "../naming/urns.js";

const LINEAGE = "upstreamLineage";

/** One metadata change proposal, as DataHub's `file` source reads it. */
export interface Proposal {
  readonly aspect: string;
  readonly item: JsonObject;
}

/** Safe to ingest anywhere: patches for lineage, and for the rest a create that yields to what is there. */
export function adding(entity: Entity, earlier: Entity | undefined, author: Author): Proposal[] {
  const created = writesFor({ ...entity, edges: undefined }, new Map(), author);
  return [
    ...created.map((write) => (write.version === undefined ? upsert : createIfAbsent)(entity.urn, write)),
    ...lineagePatch(entity, earlier),
  ];
}

/** For datasets that have no other author. */
export function overwriting(entity: Entity, earlier: Entity | undefined, author: Author): Proposal[] {
  // An upsert would drop what the unreadable SQL once gave.
  if (entity.treatment === "add") return adding(entity, earlier, author);
  const hasLostEdges = earlier?.edges?.tables.length && !entity.edges?.tables.length;
  const cleared = hasLostEdges ? [{ aspect: LINEAGE, value: { upstreams: [] } }] : [];
  // A container may hold others' datasets.
  const isDeleted = entity.treatment === "delete" && entityTypeOf(entity.urn) !== "container";
  const writes = [
    ...writesFor(entity, new Map(), author),
    ...cleared,
    ...(isDeleted ? [{ aspect: "status", value: { removed: true } }] : []),
  ];
  return writes.map((write) => upsert(entity.urn, write));
}

function proposal(entityUrn: string, aspectName: string, changeType: string, rest: JsonObject): Proposal {
  return {
    aspect: aspectName,
    item: { entityType: entityTypeOf(entityUrn), entityUrn, changeType, aspectName, ...rest },
  };
}

function upsert(urn: string, { aspect, value }: Omit<AspectWrite, "version">): Proposal {
  return proposal(urn, aspect, "UPSERT", { aspect: { json: value } });
}

/** Without the header, an aspect that exists would fail its whole batch. */
function createIfAbsent(urn: string, { aspect, value }: AspectWrite): Proposal {
  return proposal(urn, aspect, "CREATE", { aspect: { json: value }, headers: { "If-None-Match": "*" } });
}

/** Adds the entity's edges, and removes those that only the earlier one has. */
function lineagePatch(entity: Entity, earlier: Entity | undefined): Proposal[] {
  const [before, after] = [patchValues(earlier?.edges), patchValues(entity.edges)];
  const removed = entity.treatment === "add" ? [] : [...before.keys()].filter((path) => !after.has(path));
  if (removed.length + after.size === 0) return [];
  const operations = [
    ...removed.map((path) => ({ op: "remove", path, value: {} })),
    ...[...after].map(([path, value]) => ({ op: "add", path, value })),
  ];
  return [
    proposal(entity.urn, LINEAGE, "PATCH", {
      aspect: { contentType: "application/json-patch+json", value: asciiJson(operations) },
    }),
  ];
}

function patchValues(edges: Edges | undefined): Map<string, JsonObject> {
  const values = new Map<string, JsonObject>();
  for (const edge of edges?.tables ?? []) values.set(pointer("upstreams", edge.dataset), markedEdge(edge));
  for (const {
    transformOperation,
    downstreams: [downstream],
    query,
    upstreams,
    confidenceScore,
  } of edges?.columns ?? []) {
    for (const upstream of upstreams) {
      values.set(pointer("fineGrainedLineages", transformOperation, downstream, query, upstream), { confidenceScore });
    }
  }
  return values;
}

function pointer(...segments: string[]): string {
  return segments.map((segment) => `/${segment.replace(/[~/]/g, (mark) => (mark === "~" ? "~0" : "~1"))}`).join("");
}
