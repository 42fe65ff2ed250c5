import { append } from "../../collections/keyed.js";
import type { Link } from "../../publish/plan.js";
import type { JsonObject } from "../../collections/json.js";

export type TableEdge = {
  readonly dataset: string;
  readonly type: "TRANSFORMED" | "VIEW" | "COPY";
  readonly query: string;
};

export type ColumnEdge = {
  readonly upstreamType: "FIELD_SET";
  readonly upstreams: readonly string[];
  readonly downstreamType: "FIELD";
  /** A patch by anyone fails on an aspect in which some entry has another number of downstreams. */
  readonly downstreams: readonly [string];
  readonly transformOperation: string;
  readonly confidenceScore: number;
  readonly query: string;
};

export interface Edges {
  readonly tables: readonly TableEdge[];
  readonly columns: readonly ColumnEdge[];
}

export type Schema = {
  readonly schemaName: string;
  readonly platform: string;
  readonly rawSchema: string;
  readonly fields: readonly JsonObject[];
};

export interface Properties {
  readonly fields: { readonly name?: string; readonly description?: string; readonly externalUrl?: string };
  /** Names and values. */
  readonly custom: readonly (readonly [string, string])[];
}

export interface FieldLabels {
  readonly fieldPath: string;
  readonly tags: readonly string[];
  readonly terms: readonly string[];
}

/** What this repository has to say about one entity, before that is merged with what others have said. */
export interface Entity {
  readonly urn: string;
  /**
   * `replace`: this is all of it. `add`: something is unknown, so what was published stays as well.
   * `keep`: nothing is known of it now, so it only gets today's marks. `create`: it is written only if it is absent.
   * `withdraw`: the repository no longer has it. `delete`: likewise, and it is soft-deleted if it is ours alone.
   */
  readonly treatment: "replace" | "add" | "keep" | "create" | "withdraw" | "delete";
  /** Any number of datasets may speak of a directory. */
  readonly isStorage?: true;
  /** The aspects that have one author, by name. */
  readonly whole?: Readonly<Record<string, JsonObject | undefined>>;
  /** Those of them that `add` writes only where they are absent. */
  readonly doubtful?: readonly string[];
  readonly properties?: Properties;
  readonly schema?: Schema;
  readonly edges?: Edges;
  readonly links?: readonly Link[];
  readonly labels?: readonly FieldLabels[];
  /** A `datasetProfile` without its time. It is added to a series, and so is not merged. */
  readonly profile?: JsonObject;
}

/** One entity for each URN. Several datasets may speak of one, such as two tables at the same location. */
export function combine(entities: Iterable<Entity>): Entity[] {
  const groups = new Map<string, Entity[]>();
  for (const entity of entities) append(groups, entity.urn, entity);
  return [...groups.values()].map((group) => {
    const combined = group.reduce((first, next) => ({ ...next, ...first, schema: first.schema ?? next.schema }));
    if (group.length === 1 || combined.properties === undefined) return combined;
    const tables = new Map(group.flatMap(({ edges }) => edges?.tables ?? []).map((edge) => [edge.dataset, edge]));
    return {
      ...combined,
      treatment: group.some(({ treatment }) => treatment === "add") ? "add" : "replace",
      edges: { tables: [...tables.values()], columns: group.flatMap(({ edges }) => edges?.columns ?? []) },
    };
  });
}
