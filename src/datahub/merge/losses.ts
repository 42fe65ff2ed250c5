import type { Analysis } from "../../lineage/analysis.js";
import type { Options } from "../../project/config/options.js";
import { Unknowns } from "../../publish/unknowns.js";
import type { StoredEntity } from "../api/client.js";
import { objectsIn, textIn, type JsonObject } from "../../collections/json.js";
import type { Entity } from "../aspects/entity.js";
import { addressOf } from "../naming/addresses.js";
import type { Author } from "../naming/author.js";
import { entityTypeOf, nameInUrn, splitFieldUrn } from "../naming/urns.js";
import { mergeLineage } from "./lineage.js";
import { mergeSchema } from "./schema.js";

export function unknownsIn(analysis: Analysis, { datahub = {} }: Options): Unknowns {
  return new Unknowns(analysis, (dataset) => "urn" in addressOf(dataset, datahub));
}

/**
 * What DataHub would lose if a dataset's `earlier` URNs gave way to these entities:
 * the names of the datasets that would go or lose a column, and of the upstreams that would lose an edge.
 */
export function lostNames(
  earlier: readonly string[],
  entities: readonly Entity[],
  storedAt: (urn: string) => StoredEntity,
  author: Author,
): string[] {
  const byUrn = new Map(entities.toReversed().map((entity) => [entity.urn, entity]));
  const lostAt = (urn: string): string[] => {
    const entity = byUrn.get(urn);
    if (!entity) return [urn];
    const [schema, lineage] = ["schemaMetadata", "upstreamLineage"].map((aspect) => storedAt(urn).get(aspect)?.value);
    const left = new Set(fieldPathsIn(mergeSchema(schema, entity, author)));
    if (fieldPathsIn(schema).some((path) => !left.has(path))) return [urn, ...lostEdges(lineage, entity)];
    return lostEdges(lineage, entity);
  };
  const lostEdges = (lineage: JsonObject | undefined, entity: Entity): string[] => {
    const left = edgesIn(mergeLineage(lineage, entity, author));
    return [...edgesIn(lineage)].flatMap(([key, upstream]) => (left.has(key) ? [] : [upstream]));
  };
  return earlier
    .filter((urn) => entityTypeOf(urn) === "dataset")
    .flatMap(lostAt)
    .map(nameInUrn);
}

function fieldPathsIn(schema: JsonObject | undefined): string[] {
  return objectsIn(schema?.fields).map(({ fieldPath }) => textIn(fieldPath));
}

/** From a key for each table edge and column edge, whatever its expression, to the dataset that it comes from. */
function edgesIn(lineage: JsonObject | undefined): Map<string, string> {
  const edges = new Map(objectsIn(lineage?.upstreams).map(({ dataset }) => [textIn(dataset), textIn(dataset)]));
  for (const { upstreams, downstreams } of objectsIn(lineage?.fineGrainedLineages)) {
    for (const field of Array.isArray(upstreams) ? upstreams.map(textIn) : []) {
      edges.set(JSON.stringify([field, downstreams]), splitFieldUrn(field)[0]);
    }
  }
  return edges;
}
