import type { StoredAspect, StoredEntity } from "../api/client.js";
import { isSameJson, objectIn, objectsIn, without, type JsonObject } from "../../collections/json.js";
import { ACTOR, isMarkOfAnyRepository, isQueryOf, QUERY_SOURCE, type Author } from "../naming/author.js";
import { claimsOn, withClaims } from "./claims.js";

/** The aspects of an entity that have marks of version 1, with today's marks in their place. */
export function migratedAspects(urn: string, stored: StoredEntity, author: Author): Map<string, StoredAspect> {
  const migrated = new Map<string, StoredAspect>();
  const query = stored.get("queryProperties");
  if (query && isQueryOf(author, urn) && query.value.source !== QUERY_SOURCE) {
    migrated.set("queryProperties", { ...query, value: { ...query.value, source: QUERY_SOURCE } });
  }
  const lineage = stored.get("upstreamLineage");
  const edges = objectsIn(lineage?.value.upstreams);
  const upstreams = edges.map(migratedEdge);
  if (lineage && !isSameJson(upstreams, edges)) {
    migrated.set("upstreamLineage", { ...lineage, value: { ...lineage.value, upstreams } });
  }
  return migrated;
}

/** Other repositories' claims move too: one key that the graph cannot take keeps the whole aspect out of it. */
function migratedEdge(edge: JsonObject): JsonObject {
  const claims = Object.keys(objectIn(edge.properties)).filter(isMarkOfAnyRepository);
  if (claims.length === 0 || objectIn(edge.created).actor !== ACTOR) return edge;
  const rest = without(objectIn(edge.properties), ...claims);
  const properties = Object.keys(rest).length === 0 ? undefined : rest;
  return withClaims({ ...edge, properties }, [...claimsOn(edge), ...claims]);
}
