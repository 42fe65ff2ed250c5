import { append } from "../../collections/keyed.js";
import { listed } from "../../publish/warnings.js";
import type { StoredEntity } from "../api/client.js";
import { objectsIn, textIn } from "../../collections/json.js";
import type { Entity } from "../aspects/entity.js";
import { namesIn } from "../catalog/stored-schema.js";
import { mergeSchema } from "../merge/schema.js";
import type { Author } from "../naming/author.js";
import { splitFieldUrn } from "../naming/urns.js";

const HEADINGS = {
  upstream: "Upstreams with no schema in DataHub, whose UI hides their column edges until they are ingested:",
  target:
    "Targets with no schema in DataHub, whose UI hides their column edges until you ingest them or add their DDL:",
  missing:
    "Columns that their table's schema in DataHub lacks, so that its UI hides their edges; ingest the table again:",
  encoded: "Columns whose edges DataHub's UI hides, because it cannot match a name that has ( ) or , in it:",
};

/** Lines for the report. DataHub's UI draws a column edge only if the schemas at both its ends have the field. */
export function hiddenEdgeLines(
  entities: readonly Entity[],
  storedAt: (urn: string) => StoredEntity,
  author: Author,
): string[] {
  const byUrn = new Map(entities.map((entity) => [entity.urn, entity]));
  const columnsAt = (urn: string): Set<string> => {
    const [stored, entity] = [storedAt(urn).get("schemaMetadata")?.value, byUrn.get(urn)];
    const fields = objectsIn((entity ? mergeSchema(stored, entity, author) : stored)?.fields);
    return new Set(fields.map(({ fieldPath }) => namesIn(textIn(fieldPath)).join(".")));
  };
  const edges = entities.flatMap((entity) => entity.edges ?? []);
  const tables = edges.flatMap((each) => each.tables).filter(({ type }) => type !== "COPY");
  const upstreams = new Set(tables.map(({ dataset }) => dataset));
  const ends = new Map<string, string[]>([...upstreams].map((urn) => [urn, []]));
  for (const edge of edges.flatMap(({ columns }) => columns)) {
    for (const [urn, path] of [...edge.upstreams, ...edge.downstreams].map(splitFieldUrn)) append(ends, urn, path);
  }
  const hidden = new Map<string, string[]>();
  for (const [urn, paths] of ends) {
    const columns = columnsAt(urn);
    if (columns.size === 0) append(hidden, byUrn.has(urn) ? HEADINGS.target : HEADINGS.upstream, urn);
    for (const path of columns.size === 0 ? [] : paths.filter((each) => !columns.has(each))) {
      append(hidden, /%2[89C]/.test(path) ? HEADINGS.encoded : HEADINGS.missing, `${urn} ${path}`);
    }
  }
  return Object.values(HEADINGS).flatMap((heading) => listed(heading, hidden.get(heading) ?? []));
}
