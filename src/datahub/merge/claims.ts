import { objectIn, textIn, type JsonObject } from "../../collections/json.js";
import { ACTOR, isMarkOfAnyRepository, markOfQuery } from "../naming/author.js";

/**
 * The repositories that claim a table edge: the one whose query it has, and those in its stamp's message.
 * A connector's or a person's edge has none. The edge's `properties` are no place for them, because each key there
 * becomes a field of DataHub's graph.
 */
export function claimsOn({ created, query }: JsonObject): string[] {
  const { actor, message } = objectIn(created);
  return actor === ACTOR ? [markOfQuery(query), ...textIn(message).split(" ")].filter(isMarkOfAnyRepository) : [];
}

export function withClaims(edge: JsonObject, claims: readonly string[]): JsonObject {
  const further = [...new Set(claims)].filter((mark) => mark !== markOfQuery(edge.query)).sort();
  return { ...edge, created: { ...objectIn(edge.created), message: further.join(" ") || undefined } };
}
