// Where data frames begin: `spark.sql`, `spark.table` and `spark.read`.
import { spark } from "../../../sql/dialects/spark.js";
import { parseStatements } from "../../../sql/parse.js";
import { Text } from "../../strings/text.js";
import { textOf } from "../evaluation/texts.js";
import {
  argument,
  type Call,
  type Native,
  NOTHING,
  stringIn,
  textValue,
  type Value,
  valuesIn,
} from "../evaluation/values.js";
import { braceFormatted } from "../library/formatting.js";
import { hasKnownWords, reportUnknownSql, withoutLeadingComments } from "../runners/submit.js";
import { Frame, frameIn } from "./frame.js";
import { jdbcTable } from "./jdbc.js";
import { quotedPath, sqlAt } from "./sql.js";
import { FILE_FORMATS, withSetting } from "./writer.js";

/** Runs the SQL. Only a query's frame has rows. */
export function sparkSql(value: Value | undefined, call: Call): Value {
  const { run, spot } = call;
  if (value?.kind !== "text" || !hasKnownWords(value.text)) {
    reportUnknownSql(value ?? NOTHING, call);
    return frameIn(undefined, call);
  }
  const fields = [...call.named].filter(([name]) => !/^(?:args|sqlQuery|sqlText)$/.test(name));
  const frames = fields.flatMap(([, field]) => (field instanceof Frame ? [field] : []));
  const named = new Map(
    fields.map(([name, field]) => [
      name,
      field instanceof Frame
        ? textValue(field.asView(call))
        : field.kind === "text"
          ? textValue(sqlAt(spot)`'${field.text}'`)
          : field,
    ]),
  );
  const sql = named.size > 0 ? braceFormatted(value.text, { ...call, args: [], named }) : value.text;
  if (isQuery(sql)) return Frame.of(sql, frames, call).alsoNamed(qualifiersIn(sql, call), call);
  run.host.sink.run(sql, run.host.spark, run.when);
  return run.unknown("result");
}

function isQuery(sql: Text): boolean {
  const start = withoutLeadingComments(sql);
  if (/^(?:\(|select\b|values\b|table\b)/i.test(start)) return true;
  if (!/^(?:with|from)\b/i.test(start)) return false;
  return (
    !/\b(?:insert|merge|update|delete)\b/i.test(start) ||
    parseStatements(sql.written, spark).statements[0]?.kind === "query"
  );
}

/** The columns of a query's frame can still be qualified as they were in the query. */
function qualifiersIn(sql: Text, { spot }: Call): Text[] {
  const [statement] = parseStatements(sql.written, spark).statements;
  let query = statement?.kind === "query" ? statement.query : undefined;
  while (query?.kind === "with" || query?.kind === "ordered") query = query.body;
  if (query?.kind !== "select" || !query.from) return [];
  const sources = [
    query.from.first,
    ...query.from.steps.flatMap((step) => (step.kind === "join" ? [step.source] : [])),
  ];
  const paths = sources.map((source) =>
    source.alias ? [source.alias.name] : source.kind === "table" ? source.name.parts : [],
  );
  return [...new Set(paths.map((parts) => parts.join(".")))]
    .filter((path) => /^[\w.]+$/.test(path))
    .map((path) => quotedPath(Text.inserted(path, spot), spot));
}

export function table(call: Call): Frame {
  const sql = sqlAt(call.spot);
  const name = quotedPath(textOf(argument(call, 0, "tableName", "name"), call), call.spot);
  if (name.value.includes("."))
    return new Frame({ from: name, parents: [], aliases: name.known === null ? [] : [name] }, call);
  // What a bare name means may change, with `USE` or a new temporary view.
  return Frame.of(sql`SELECT * FROM ${name}`, [], call).alsoNamed(name.known === null ? [] : [name], call);
}

/** `DataFrameReader` and `DataStreamReader`. */
export function reader(settings: ReadonlyMap<string, Value>): Native {
  return {
    kind: "native",
    method(name, call) {
      const changed = withSetting(settings, name, call);
      if (changed) return reader(changed);
      if (name === "table") return table(call);
      const format =
        name === "load" ? (stringIn(call.named.get("format") ?? settings.get("format")) ?? "parquet") : name;
      const given = argument(call, 0, "path") ?? settings.get("path");
      const paths = given?.kind === "list" ? valuesIn(given) : given ? [given] : [];
      const sql = sqlAt(call.spot);
      const remote = format === "jdbc" ? jdbcTable(settings, call) : null;
      if (remote) return new Frame({ from: quotedPath(remote, call.spot), parents: [] }, call);
      if (format === "iceberg" && stringIn(given)?.includes("/") === false) return table(call);
      if (
        paths.length === 0 ||
        !(FILE_FORMATS.test(format) || /^(?:cloudFiles|textFile)$/.test(format)) ||
        paths.some((path) => path.kind === "native")
      )
        return Frame.unknown(
          paths.filter((path) => path instanceof Frame),
          { step: `reading with ${format}`, spot: call.spot },
          call,
        );
      const sources = paths.map((path) => sql`parquet.\`${textOf(path, call)}\``);
      if (sources.length === 1) return new Frame({ from: Text.join(sources), parents: [] }, call);
      return Frame.of(
        Text.join(
          sources.map((source) => sql`SELECT * FROM ${source}`),
          sql` UNION ALL `,
        ),
        [],
        call,
      );
    },
  };
}
