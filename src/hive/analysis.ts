import type { Analysis, ColumnFacts, DatasetFacts } from "../lineage/analysis.js";
import { analyzeScripts } from "../lineage/analyze.js";
import { MASK, maskText } from "../secrets/mask.js";
import { isSecretName } from "../secrets/names.js";
import type { Extraction } from "../sources/extractor.js";
import { asWritten } from "../sources/mapped-text.js";
import { scriptOf } from "../sources/script.js";
import { settingsByPath } from "../sources/settings.js";
import { fullName, TABLE_PARAMETER, type LiveTable } from "./catalog/table.js";
import { dataTypeOf } from "./catalog/types.js";
import { backquoted } from "./quoting.js";
import { schemaOf } from "./schema-source.js";

/** Where Spark notes the database in which a view's query was written. Unlike Hive, it stores the query as it was typed. */
const SPARK_DATABASE = [
  "View Catalog and Namespace",
  `${TABLE_PARAMETER}view.catalogAndNamespace.part.1`,
  `${TABLE_PARAMETER}view.default.database`,
];

/** A server's tables as if a repository defined them, each in a file of its own name. Only the views' SQL is parsed. */
export async function analyzeTables(tables: readonly LiveTable[]): Promise<Analysis> {
  const views = await analyzeScripts(
    tables.filter(({ query }) => query !== null).map(viewInput),
    new Map(tables.map((table) => [fullName(table), schemaOf(table)])),
  );
  const live = tables.map((table) => [fullName(table), factsOf(table, views.datasets.get(fullName(table)))] as const);
  return { ...views, datasets: new Map([...views.datasets, ...live]) };
}

function viewInput(view: LiveTable): Extraction {
  const database = SPARK_DATABASE.map((label) => view.properties.get(label))
    .find(Boolean)
    ?.split(".")
    .at(-1);
  const path = fullName(view);
  const settings = settingsByPath({
    dialect: database ? "spark" : "hive",
    default_database: database ?? view.database,
  })(path);
  const names = database ? ` (${view.columns.map(({ name }) => backquoted(name)).join(", ")})` : "";
  const object = view.kind === "view" ? "VIEW" : "MATERIALIZED VIEW";
  const file = { path, text: `CREATE ${object} ${backquoted(view.database, view.name)}${names} AS ${view.query}` };
  const script = scriptOf({ ...asWritten(file), problems: [], hidden: [], whole: true }, settings);
  return { links: [], runs: new Set(), path, scripts: [script], origins: [file], parsed: null };
}

/** The server has the last word on all but a view's lineage. */
function factsOf(table: LiveTable, analysed: DatasetFacts | undefined): DatasetFacts {
  const name = fullName(table);
  const isView = table.kind !== "table";
  const location = table.location && maskText(table.location);
  const derived = new Map(analysed?.columns.map((column) => [column.name, column]));
  const columns = schemaOf(table).map((column): ColumnFacts => ({
    ...column,
    dataType: dataTypeOf(column.type),
    assumed: false,
    evidence: "schema",
    place: null,
    sources: derived.get(column.name)?.sources ?? [],
    derivations: derived.get(column.name)?.derivations ?? [],
  }));
  const sql =
    analysed?.definition?.sql ??
    (isView ? maskText(table.query ?? "", "sql") : location ? `-- Stored at ${location}` : "");
  return {
    upstreams: [],
    uses: [],
    mentions: [],
    writes: [],
    starOf: [],
    uncertain: false,
    retiredColumns: new Map(),
    ...analysed,
    name,
    path: [table.database, table.name],
    platform: "hive",
    dialect: "hive",
    database: null,
    naming: "stated",
    kind: isView ? "view" : "table",
    files: [name],
    columns,
    complete: true,
    isFromCatalog: false,
    comment: table.comment && maskText(table.comment),
    location,
    properties: new Map(
      [...table.properties].map(([label, value]) => [
        label,
        isSecretName(label.replace(/^.*: /, "")) ? MASK : maskText(value),
      ]),
    ),
    definition: {
      by: isView ? "query" : "columns",
      materialized: table.kind === "materialized-view",
      place: { file: name, line: 1, column: 1 },
      sql,
    },
  };
}
