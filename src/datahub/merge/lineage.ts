import type { Entity, TableEdge } from "../aspects/entity.js";
import { isSameJson, objectsIn, textIn, without, type JsonObject } from "../../collections/json.js";
import { isQueryOf, STAMP, type Author } from "../naming/author.js";
import { claimsOn, withClaims } from "./claims.js";
import { mergeList } from "./shared-list.js";

export function mergeLineage(stored: JsonObject | undefined, entity: Entity, author: Author): JsonObject | undefined {
  const upstreams = mergeTableEdges(objectsIn(stored?.upstreams), entity, author);
  const earlier = objectsIn(stored?.fineGrainedLineages);
  const columns = mergeList(
    {
      stored: earlier.map((edge) => (isQueryOf(author, edge.query) ? inOrder(edge) : edge)),
      wanted: entity.edges?.columns ?? [],
      isOurs: ({ query }) => isQueryOf(author, query),
      keyOf: ({ downstreams, transformOperation, query }) => JSON.stringify([downstreams, transformOperation, query]),
    },
    entity,
  );
  if (!stored && upstreams.length === 0) return undefined;
  const unchanged = isSameJson(columns.map(inOrder), earlier.map(inOrder));
  return { ...stored, upstreams, ...(!unchanged && { fineGrainedLineages: columns }) };
}

/** A patch by anyone rebuilds the column edges, with their upstreams in any order. */
function inOrder(edge: JsonObject): JsonObject {
  return Array.isArray(edge.upstreams) ? { ...edge, upstreams: edge.upstreams.map(textIn).sort() } : edge;
}

export function markedEdge(edge: TableEdge): JsonObject {
  return { ...edge, auditStamp: STAMP, created: STAMP };
}

function mergeTableEdges(stored: readonly JsonObject[], { edges, treatment }: Entity, author: Author): JsonObject[] {
  const wanted = new Map(edges?.tables.map((edge) => [edge.dataset, edge]));
  const kept = stored.flatMap((edge) => {
    if (claimsOn(edge).length === 0) return [edge];
    const ours = wanted.get(textIn(edge.dataset));
    if (ours) return [claim(edge, ours, author)];
    return treatment === "add" ? [edge] : release(edge, author);
  });
  const present = new Set(stored.map(({ dataset }) => dataset));
  return [...kept, ...[...wanted.values()].filter(({ dataset }) => !present.has(dataset)).map(markedEdge)];
}

/** The type and the query stay those of the repository that claimed the edge first. */
function claim(edge: JsonObject, ours: TableEdge, author: Author): JsonObject {
  const describes = edge.query === undefined || isQueryOf(author, edge.query);
  return withClaims({ ...edge, ...(describes && ours) }, [...claimsOn(edge), author.mark]);
}

function release(edge: JsonObject, author: Author): JsonObject[] {
  const others = claimsOn(edge).filter((mark) => mark !== author.mark);
  return others.length === 0 ? [] : [withClaims(isQueryOf(author, edge.query) ? without(edge, "query") : edge, others)];
}
