import type { JsonObject } from "../collections/json.js";
import { VERSION } from "../project/version.js";

const SPEC = "https://openlineage.io/spec";
const PRODUCER = `pkg:npm/lineage-delta@${VERSION}`;

/** By the key that a facet has in an event: its schema's file, and its definition there if that has another name. */
const FACETS = {
  sql: ["1-1-0", "SQLJobFacet"],
  sourceCodeLocation: ["1-1-0", "SourceCodeLocationJobFacet"],
  lineage: ["1-0-0", "LineageFacet", "LineageJobFacet"],
  schema: ["1-2-0", "SchemaDatasetFacet"],
  columnLineage: ["1-2-0", "ColumnLineageDatasetFacet"],
  datasetType: ["1-0-1", "DatasetTypeDatasetFacet"],
  documentation: ["1-1-0", "DocumentationDatasetFacet"],
  tags: ["1-0-0", "TagsDatasetFacet"],
} as const;

/** An object of that one facet, to be spread among others. */
export function facet(key: keyof typeof FACETS, body: JsonObject): JsonObject {
  const [version, file, definition = file] = FACETS[key];
  const schema = `${SPEC}/facets/${version}/${file}.json#/$defs/${definition}`;
  return { [key]: { _producer: PRODUCER, _schemaURL: schema, ...body } };
}

/** An event without a run, and as yet without its time. */
export interface StaticEvent {
  readonly type: "JobEvent" | "DatasetEvent";
  /** The file, or the dataset. */
  readonly subject: string;
  readonly body: JsonObject;
}

/** Consumers tell the type of an event by the end of its `schemaURL`. */
export function eventAsJson({ type, body }: StaticEvent, time: Date): string {
  const schemaURL = `${SPEC}/2-0-2/OpenLineage.json#/$defs/${type}`;
  return JSON.stringify({ eventTime: time.toISOString(), producer: PRODUCER, schemaURL, ...body });
}
