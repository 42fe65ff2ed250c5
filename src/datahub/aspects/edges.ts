import { linkTo } from "../../publish/hosting.js";
import type { PlannedColumn, PlannedStatement } from "../../publish/statements.js";
import { digestOf } from "../../collections/json.js";
import { QUERY_SOURCE, STAMP } from "../naming/author.js";
import type { ColumnEdge, Edges, Entity, TableEdge } from "./entity.js";
import type { Located } from "./locator.js";
import type { Target } from "./target.js";

/** Both are exact as 32-bit floats, which is how DataHub keeps them. */
export const CONFIRMED = 1;
/** No schema confirms that some source column exists. */
const UNCONFIRMED = 0.75;

/** The edges that one statement makes, all of which point to its query entity. */
export interface Statement extends Edges {
  readonly query: Entity;
}

type Source = Pick<PlannedStatement, "file" | "key" | "sql">;

export function queryUrnOf({ planned, author }: Target, { file, key }: Source): string {
  return author.queryPrefix + digestOf(JSON.stringify([planned.dataset.name, file, key]));
}

export function columnEdge(
  upstreams: readonly string[],
  downstream: string,
  how: Pick<ColumnEdge, "transformOperation" | "confidenceScore" | "query">,
): ColumnEdge {
  return { upstreamType: "FIELD_SET", upstreams, downstreamType: "FIELD", downstreams: [downstream], ...how };
}

export function statementOf(target: Target, source: Source, downstream: string, edges: Edges): Statement {
  const { analysis, linkTemplate } = target.input;
  const subjects = new Set([
    ...edges.tables.map((edge) => edge.dataset),
    downstream,
    ...edges.columns.flatMap(({ upstreams, downstreams }) => [...upstreams, ...downstreams]),
  ]);
  const queryProperties = {
    statement: { value: source.sql, language: "SQL" },
    source: QUERY_SOURCE,
    name: source.file,
    description: linkTemplate === null ? source.file : linkTo(linkTemplate, source.file),
    created: STAMP,
    lastModified: STAMP,
  };
  const query: Entity = {
    urn: queryUrnOf(target, source),
    treatment: target.planned.isHeld ? "add" : "replace",
    // Where a statement is unread, the keys of those after it have shifted.
    doubtful: analysis.unreadableFiles.has(source.file) ? ["queryProperties", "querySubjects"] : ["querySubjects"],
    whole: { queryProperties, querySubjects: { subjects: [...subjects].map((entity) => ({ entity })) } },
  };
  return { ...edges, query };
}

/** The statements that write a dataset from at least one dataset that DataHub can name. */
export function statementsOf(target: Target): Statement[] {
  const { planned, located, locator } = target;
  const { include_view_lineage, include_view_column_lineage, include_table_column_lineage } = locator.settings;
  const isView = planned.dataset.kind === "view";
  if (isView && include_view_lineage === false) return [];
  const withColumns = (isView ? include_view_column_lineage : include_table_column_lineage) !== false;
  return planned.statements.flatMap((statement) => {
    const query = queryUrnOf(target, statement);
    const type = isView ? "VIEW" : statement.operation === "load" ? "COPY" : "TRANSFORMED";
    const upstreams = locatedUpstreams(statement, target);
    const tables = [...upstreams.values()].map(({ urn }): TableEdge => ({ dataset: urn, type, query }));
    const columns = withColumns ? columnEdgesOf(statement.columns, located, query, upstreams) : [];
    return tables.length === 0 ? [] : [statementOf(target, statement, located.urn, { tables, columns })];
  });
}

/** An edge has room for one query, which is that of the first statement that makes it. */
export function edgesOf(statements: readonly Statement[]): Edges {
  const tables = new Map<string, TableEdge>();
  for (const edge of statements.flatMap((statement) => statement.tables)) {
    if (!tables.has(edge.dataset)) tables.set(edge.dataset, edge);
  }
  return { tables: [...tables.values()], columns: statements.flatMap(({ columns }) => columns) };
}

/** By the dataset's name. */
type Upstreams = ReadonlyMap<string, Located & { readonly confidence: number }>;

function locatedUpstreams({ upstreams }: PlannedStatement, { locator }: Target): Upstreams {
  return new Map(
    upstreams.flatMap((upstream) => {
      const located = locator.locate(upstream);
      const confidence = upstream.complete ? CONFIRMED : UNCONFIRMED;
      return "urn" in located ? [[upstream.name, { ...located, confidence }] as const] : [];
    }),
  );
}

/** One for each column and expression: DataHub merges such entries whenever anyone patches the aspect. */
function columnEdgesOf(
  columns: readonly PlannedColumn[],
  downstream: Located,
  query: string,
  upstreams: Upstreams,
): ColumnEdge[] {
  const groups = new Map<string, { field: string; transformOperation: string; sources: Map<string, number> }>();
  for (const { name, isCopy, expression, sources } of columns) {
    const field = downstream.fieldOf(name)?.urn;
    if (field === undefined) continue;
    const transformOperation = `${isCopy ? "COPY" : "SQL"}: ${expression}`;
    const key = JSON.stringify([field, transformOperation]);
    const group = groups.get(key) ?? { field, transformOperation, sources: new Map<string, number>() };
    groups.set(key, group);
    for (const source of sources) {
      const upstream = upstreams.get(source.dataset);
      const column = upstream?.fieldOf(source.column);
      if (upstream && column) group.sources.set(column.urn, upstream.confidence);
    }
  }
  return [...groups.values()]
    .filter(({ sources }) => sources.size > 0)
    .map(({ field, transformOperation, sources }) => {
      const confidenceScore = [...sources.values()].includes(UNCONFIRMED) ? UNCONFIRMED : CONFIRMED;
      return columnEdge([...sources.keys()].sort(), field, { transformOperation, confidenceScore, query });
    });
}
