// A transfer between a database and Hadoop, as the one statement that would do the same.
import type { Dialect } from "../../../sql/dialect.js";
import { dialectNamed } from "../../../sql/dialects/index.js";
import { Text } from "../../strings/text.js";
import { type Call, inputOf, linesIn, text } from "../commands/call.js";
import { Options } from "../commands/options.js";
import type { Job } from "./job.js";
import { connectionOf } from "./urls.js";

const VALUED = `connect username password password-file table query e columns where target-dir warehouse-dir export-dir
  hive-database hive-table hive-partition-key hive-partition-value hcatalog-database hcatalog-table hcatalog-partition-keys
  hcatalog-partition-values schema boundary-query fields-terminated-by null-string null-non-string create D`;

/**
 * The statement is Spark's, which can name directories and partitions.
 * The user's query is the other engine's, so it may not fit.
 */
const BRIDGE: Dialect = {
  ...dialectNamed("spark"),
  // Imports from MySQL often decode text with `CONVERT(a USING utf8)`.
  syntax: new Set([...dialectNamed("spark").syntax, "type-last-convert"]),
  wholeGrammar: false,
};

export function sqoopJob(args: readonly Text[], call: Call): Job | null {
  // A lone `--` comes before a saved job's tool, and before a connector's own options.
  const options = new Options(
    withOptionFiles(args, call).filter(({ value }) => value !== "--"),
    VALUED,
  );
  const tool = options.operands.find(({ value }) => !/^job$/.test(value))?.value;
  const url = options.last("connect") ?? Text.EMPTY;
  const { scheme, dialect, path } = connectionOf(url);
  const query = options.last("query e");
  if (tool === "eval" && query && dialect)
    return {
      session: { dialect, database: dialect === "mysql" ? path[0] : undefined },
      steps: [{ kind: "text", sql: query }],
    };
  if (tool !== "import" && tool !== "export" && tool !== "import-all-tables" && tool !== "eval") return null;
  const sql = (strings: TemplateStringsArray, ...parts: (Text | undefined)[]): Text =>
    Text.join(strings.flatMap((string, index) => [text(string, call), parts[index] ?? Text.EMPTY]));
  const namespace = namespaceOf(options, scheme, path, call);
  const statement =
    tool === "import"
      ? importOf(options, namespace, sql)
      : tool === "export"
        ? exportOf(options, namespace, sql)
        : null;
  if (statement) return { session: { dialect: BRIDGE }, steps: [{ kind: "text", sql: statement }] };
  call.shell.host.sink.warn(
    "unread-sql",
    `This sqoop ${tool} is left out of the lineage, because its options do not say which tables it copies.`,
    call.spot,
  );
  return null;
}

type Sql = (strings: TemplateStringsArray, ...parts: (Text | undefined)[]) => Text;

/** Such a file has one argument on each line. */
function withOptionFiles(args: readonly Text[], call: Call): Text[] {
  return args.flatMap((word, index) => {
    if (args[index - 1]?.value !== "--options-file") return word.value === "--options-file" ? [] : [word];
    const joined = inputOf([word], call).replace(/\\\n/g, () => Text.EMPTY);
    const entries = linesIn(joined).map((line) => line.replace(/^\s+|(?<!\s)\s+$/g, () => Text.EMPTY));
    const used = entries.filter(({ value }) => value !== "" && !value.startsWith("#"));
    return used.map((entry) => (/^(["']).*\1$/.test(entry.value) ? entry.slice(1, entry.value.length - 1) : entry));
  });
}

/** The other side's platform and namespace, as in `` `mysql:`.shop ``. */
function namespaceOf(options: Options, scheme: string, [database]: readonly Text[], call: Call): Text {
  const { dialect: name } = connectionOf(text(`jdbc:${scheme}:`, call));
  const dialect = name && dialectNamed(name);
  const user = scheme === "oracle" ? options.last("username") : undefined;
  const fallback = dialect && name !== "mysql" ? text(dialect.defaultNamespace, call) : (database ?? user);
  const namespace =
    options.last("schema") ?? (scheme === "" ? undefined : fallback) ?? Text.unknown("database", call.spot);
  return Text.join([text(`\`${dialect?.platform ?? (scheme || "jdbc")}:\`.\``, call), namespace, text("`", call)]);
}

function importOf(options: Options, namespace: Text, sql: Sql): Text | null {
  const table = options.last("table");
  const where = options.last("where");
  const rows = table && sql`SELECT ${options.last("columns") ?? sql`*`} FROM ${table}${where && sql` WHERE ${where}`}`;
  const query = options.last("query e")?.replace(/\$\{?CONDITIONS\}?/g, () => sql`1 = 1`) ?? rows;
  const warehouse = options.last("warehouse-dir");
  const directory = options.last("target-dir") ?? (table && warehouse ? sql`${warehouse}/${table}` : table);
  const target = options.has("hive-import hcatalog-table") ? hiveTableOf(options, table, sql) : undefined;
  const keys = options.last("hive-partition-key hcatalog-partition-keys")?.split(/,/g) ?? [];
  const values = options.last("hive-partition-value hcatalog-partition-values")?.split(/,/g) ?? [];
  const pairs = keys.map((key, index) => sql`${key} = '${values[index]}'`);
  const partition = pairs.length > 0 ? sql` PARTITION (${Text.join(pairs, sql`, `)})` : undefined;
  const byName = options.has("hcatalog-table") ? sql` BY NAME` : undefined;
  const into = target ? sql`INTO ${target}${partition}${byName}` : directory && sql`OVERWRITE DIRECTORY '${directory}'`;
  return query && into ? sql`USE ${namespace}; INSERT ${into} ${query}` : null;
}

function exportOf(options: Options, namespace: Text, sql: Sql): Text | null {
  const table = options.last("table");
  const source = hiveTableOf(options, undefined, sql);
  const directory = options.last("export-dir");
  const columns = options.last("columns") ?? sql`*`;
  if (table && source) return sql`USE ${namespace}; INSERT INTO ${table} BY NAME SELECT ${columns} FROM ${source}`;
  return table && directory ? sql`USE ${namespace}; LOAD DATA INPATH '${directory}' INTO TABLE ${table}` : null;
}

function hiveTableOf(options: Options, fallback: Text | undefined, sql: Sql): Text | undefined {
  const table = options.last("hive-table hcatalog-table") ?? fallback;
  const database = table?.value.includes(".") ? undefined : options.last("hive-database hcatalog-database");
  return table && sql`\`hive:\`.${database && sql`${database}.`}${table}`;
}
