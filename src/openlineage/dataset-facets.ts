import type { JsonObject } from "../collections/json.js";
import { remembered } from "../collections/keyed.js";
import type { DatasetFacts } from "../lineage/analysis.js";
import { wordingOf } from "../lineage/derivations.js";
import type { ColumnRef } from "../lineage/model.js";
import { typeRulesOf } from "../lineage/types/index.js";
import { unlessGarbled, type PlannedDataset } from "../publish/plan.js";
import type { PlannedStatement } from "../publish/statements.js";
import type { DataType } from "../sql/tree/data-type.js";
import type { Id } from "./names.js";
import { facet } from "./spec.js";

/** A statement with those of its upstreams that OpenLineage can name, by their names in the repository. */
export interface NamedStatement extends PlannedStatement {
  readonly inputs: ReadonlyMap<string, Id>;
}

const INDIRECT_SUBTYPES = { filter: "FILTER", join: "JOIN", group: "GROUP_BY", sort: "SORT" };

/** What the repository states of a dataset, whichever file writes it. A facet that is left out stays as it was. */
export function descriptionFacets({ dataset, schema, labels }: PlannedDataset): JsonObject {
  const { print } = typeRulesOf(dataset.dialect);
  const fields = schema.map(({ name, type, dataType, comment }, index) => ({
    name,
    type: type ?? undefined,
    description: unlessGarbled(comment) || undefined,
    ordinal_position: index + 1,
    fields: nestedFields(dataType, print),
  }));
  const tags = labels.flatMap(({ column, tags }) =>
    [...new Set(tags)].map((key) => ({ key, value: "true", source: "lineage-delta", field: column.name })),
  );
  const description = unlessGarbled(dataset.comment);
  const type = typeOf(dataset);
  return {
    ...(type && facet("datasetType", type)),
    ...(description && facet("documentation", { description })),
    ...(fields.length > 0 && facet("schema", { fields })),
    ...(tags.length > 0 && facet("tags", { tags })),
  };
}

/** Null for what the repository only writes to, which may be a view as well as a table. */
function typeOf({ kind, naming, definition }: DatasetFacts): JsonObject | null {
  if (naming === "directory") return { datasetType: "FILE" };
  if (definition === null) return null;
  if (kind === "query") return { datasetType: "JOB_OUTPUT" };
  const subType = kind === "view" && definition.materialized ? "MATERIALIZED" : undefined;
  return { datasetType: kind === "view" ? "VIEW" : "TABLE", subType };
}

function nestedFields(type: DataType | null, print: (type: DataType) => string): JsonObject[] | undefined {
  if (type?.kind !== "struct") return undefined;
  return type.fields.map((member) => ({
    name: member.name,
    type: print(member.type),
    description: unlessGarbled(member.comment) || undefined,
    fields: nestedFields(member.type, print),
  }));
}

/** What filters, joins, groups or sorts bears on every column, so it is listed once, under `dataset`. */
export function columnLineageFacet(statements: readonly NamedStatement[]): JsonObject {
  const byColumn = new Map<string, InputFields>();
  const fieldsOf = remembered(byColumn, () => new InputFields());
  const indirect = new InputFields();
  for (const { columns, clauses, inputs } of statements) {
    for (const { name, isCopy, expression, sources } of columns) {
      const how = isCopy ? { subtype: "IDENTITY" } : { subtype: "TRANSFORMATION", description: expression };
      fieldsOf(name).add(sources, inputs, { type: "DIRECT", ...how });
    }
    for (const clause of clauses()) {
      const subtype = INDIRECT_SUBTYPES[clause.effect];
      indirect.add(clause.uses, inputs, { type: "INDIRECT", subtype, description: wordingOf(clause) });
    }
  }
  const fields = [...byColumn].map(([name, each]) => [name, { inputFields: each.list() }] as const);
  return facet("columnLineage", {
    fields: Object.fromEntries(fields.filter(([, { inputFields }]) => inputFields.length > 0)),
    dataset: indirect.list(),
  });
}

/** Each input field once, with each of its transformations once. */
class InputFields {
  readonly #fields = new Map<string, { readonly field: JsonObject; readonly ways: Map<string, JsonObject> }>();

  add(columns: readonly ColumnRef[], inputs: NamedStatement["inputs"], transformation: JsonObject): void {
    for (const { dataset, column } of columns) {
      const id = inputs.get(dataset);
      if (id === undefined) continue;
      const field = { ...id, field: column };
      const entryAt = remembered(this.#fields, () => ({ field, ways: new Map<string, JsonObject>() }));
      entryAt(JSON.stringify(field)).ways.set(JSON.stringify(transformation), transformation);
    }
  }

  list(): JsonObject[] {
    return [...this.#fields.values()].map(({ field, ways }) => ({ ...field, transformations: [...ways.values()] }));
  }
}
