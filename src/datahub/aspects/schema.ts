import type { ColumnFacts, DatasetFacts } from "../../lineage/analysis.js";
import { typeRulesOf } from "../../lineage/types/index.js";
import { statementText } from "../../publish/sql-text.js";
import { textIn, type JsonObject } from "../../collections/json.js";
import { entityTypeOf, platformUrn, urnOf } from "../naming/urns.js";
import type { Entity, FieldLabels, Schema } from "./entity.js";
import { fieldsOf } from "./fields.js";
import type { Target } from "./target.js";

const MAX_SCHEMA_NAME_CHARACTERS = 500;

/** The columns of the planned schema that `column_pattern` admits. */
export function admittedColumns({ planned, located }: Target): ColumnFacts[] {
  return planned.schema.filter(({ name }) => located.fieldOf(name) !== null);
}

/** A bare query has a schema even where its columns are unknown, to hold its SQL. */
export function schemaOf(target: Target): Schema | undefined {
  const { dataset } = target.planned;
  const fields = new Map<string, JsonObject>();
  for (const field of admittedColumns(target).flatMap((column) => fieldsIn(dataset, column))) {
    // The server refuses a schema in which a path is repeated, as that of `uniontype<int,smallint>` would be.
    if (!fields.has(textIn(field.fieldPath))) fields.set(textIn(field.fieldPath), field);
  }
  if (dataset.definition === null || (fields.size === 0 && dataset.kind !== "query")) return undefined;
  return {
    schemaName: target.located.name.slice(0, MAX_SCHEMA_NAME_CHARACTERS),
    platform: platformUrn(target.located.platform),
    rawSchema: statementText(dataset.definition.sql),
    fields: [...fields.values()],
  };
}

export function labelsOf({ planned, located }: Target): FieldLabels[] {
  const urnsOf = (type: string, names: string[]): string[] => [...new Set(names.map((name) => urnOf(type, name)))];
  return planned.labels.flatMap(({ column, tags, terms }) => {
    const field = located.fieldOf(column.name);
    if (field === null) return [];
    const fieldPath = field.storedPath ?? textIn(fieldsIn(planned.dataset, column)[0]?.fieldPath);
    return [{ fieldPath, tags: urnsOf("tag", tags), terms: urnsOf("glossaryTerm", terms) }];
  });
}

/** The tags and terms that these entities use. One that is only named has no page, and cannot be searched for. */
export function labelEntities(entities: readonly Pick<Entity, "labels">[]): Entity[] {
  const urns = entities.flatMap(({ labels = [] }) => labels.flatMap(({ tags, terms }) => [...tags, ...terms]));
  return [...new Set(urns)].sort().map((urn) => {
    const type = entityTypeOf(urn);
    return { urn, treatment: "create", whole: { [`${type}Key`]: { name: urn.slice(`urn:li:${type}:`.length) } } };
  });
}

function fieldsIn({ platform, dialect }: DatasetFacts, column: ColumnFacts): JsonObject[] {
  return fieldsOf(column, platform, typeRulesOf(dialect).print);
}
