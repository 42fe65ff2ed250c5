import type { Dialect } from "../../../sql/dialect.js";
import { dialectNamed } from "../../../sql/dialects/index.js";
import { words } from "../../../sql/words.js";
import type { Session, Submission } from "../../hosts/sink.js";
import { Text } from "../../strings/text.js";
import type { Call } from "../commands/call.js";
import { Options, pairsIn } from "../commands/options.js";
import { valueOf } from "../state/look-up.js";
import { fromWorkingFolder } from "../state/shell.js";
import { bqStatement } from "./bq.js";
import { namespaceOf, postgresDatabaseOf } from "./databases.js";
import type { Client } from "./table.js";
import { connectionOf } from "./urls.js";

/** What one start of a client runs. */
export interface Job {
  readonly session: Session;
  readonly steps: readonly Submission[];
}

export function jobOf(client: Client, args: readonly Text[], call: Call): Job {
  const { text: sql, file, setup, database, catalog, url, variables = {}, others } = client;
  const valued = [sql, file, setup, database, catalog, url, ...Object.values(variables), others].join(" ");
  // Without a value, `-p` asks for the password.
  const asksForPassword = (index: number): boolean =>
    args[index]?.value === "-p" && (client.operand === "database" || /^-\w\b|^--\w/.test(args[index + 1]?.value ?? ""));
  const options = new Options(
    args.filter((_, index) => !asksForPassword(index)),
    valued,
  );
  const address = options.last(url ?? "") ?? (client.operand === "url" ? options.operands[0] : undefined);
  const connection = connectionOf(address ?? Text.EMPTY);
  const dialect = dialectOf(connection.dialect ? [connection.dialect] : client.dialects, call);
  const values = new Map([...connection.variables, ...variablesOf(client, options)]);
  const steps = stepsOf(client, options, call).map((step) => withAmpersands(step, values, call));
  const namespace = namespaceOf(client, options, dialect.platform === "postgres" ? [] : connection.path, dialect, call);
  return {
    session: {
      dialect: dialect.name,
      database: namespace,
      catalog: dialect.platform === "postgres" ? postgresDatabaseOf(options) : undefined,
      variables: new Map([...environmentOf(steps, call), ...values]),
    },
    steps,
  };
}

function dialectOf(names: Client["dialects"], { shell }: Call): Dialect {
  const configured = shell.host.settings.dialect;
  const [first = "hive"] = names;
  return names.includes(configured.name) ? configured : dialectNamed(first);
}

function variablesOf({ variables = {}, dialects }: Client, options: Options): [string, Text][] {
  // sqlcmd's `-v a=1 b=2`
  const more = dialects.includes("tsql") ? options.operands : [];
  return Object.entries(variables).flatMap(([prefix, names]) =>
    pairsIn([...options.all(names), ...more]).map(([name, value]): [string, Text] => [
      prefix + name.replace(/^hivevar:/, ""),
      value,
    ]),
  );
}

/** In the order in which they run. The standard input counts where no option gives any SQL. */
function stepsOf(client: Client, options: Options, call: Call): Submission[] {
  const input = (): Submission[] => {
    const sql = call.shell.input?.read();
    return sql ? [{ kind: "text", sql }] : [];
  };
  const files = (paths: Text): Submission[] =>
    (client.dialects.includes("tsql") ? paths.split(/,/g) : [paths]).flatMap((path) =>
      path.value === "-" || path.value === "/dev/stdin" ? input() : [fileStep(path, call)],
    );
  const [texts, paths] = [words(client.text), words(client.file)];
  const given = options.given.flatMap(({ name, value }): Submission[] =>
    texts.has(name) ? [{ kind: "text", sql: value }] : paths.has(name) ? files(value) : [],
  );
  const operands = options.operands.flatMap((operand): Submission[] => {
    if (client.operand === "script") return operand.value.startsWith("@") ? files(operand.slice(1)) : [];
    if (client.operand !== "sql") return [];
    return /\s/.test(operand.value)
      ? [{ kind: "text", sql: operand }]
      : /\.\w*[hs]ql$/i.test(operand.value)
        ? files(operand)
        : [];
  });
  const main = given.length + operands.length > 0 ? [...given, ...operands] : input();
  if (client.dialects.includes("bigquery") && client.text === "") return bqStatement(options, main, call);
  return [...options.all(client.setup ?? "").flatMap(files), ...main];
}

function fileStep(written: Text, { shell }: Call): Submission {
  const path = fromWorkingFolder(written, shell);
  const sql = shell.disk.isWritten(path) ? shell.disk.read(path) : null;
  return sql ? { kind: "text", sql } : { kind: "file", path };
}

function sqlOf(step: Submission, { shell }: Call): Text | null {
  return step.kind === "text" ? step.sql : shell.disk.read(step.path);
}

/** SnowSQL's `&name` and `&{name}`, which only this client takes for variables. */
function withAmpersands(step: Submission, values: ReadonlyMap<string, Text>, call: Call): Submission {
  const byName = new Map(
    [...values].filter(([name]) => name.startsWith("&")).map(([name, value]) => [name.slice(1).toLowerCase(), value]),
  );
  const sql = byName.size > 0 ? sqlOf(step, call) : null;
  if (!sql) return step;
  const filled = sql.replace(/&&|&\{ *(\w+) *\}|&(\w+)/g, ({ 0: whole, 1: braced, 2: bare = "", index }) => {
    const written = sql.slice(index, index + whole.length);
    return byName.get((braced ?? bare).toLowerCase())?.placedAt(written.spot ?? call.spot) ?? written;
  });
  return { kind: "text", sql: filled };
}

/** The exported variables that the SQL asks for, as Hive's `${env:NAME}` or sqlcmd's `$(NAME)`. */
function environmentOf(steps: readonly Submission[], call: Call): [string, Text][] {
  const { shell, spot } = call;
  const names = shell.variables.exportedNames();
  const sql = names.length === 0 ? "" : steps.map((step) => sqlOf(step, call)?.value).join();
  return names.flatMap((name): [string, Text][] => {
    const key = sql.includes(`\${env:${name}}`) ? `env:${name}` : sql.includes(`$(${name})`) ? name : null;
    return key === null ? [] : [[key, valueOf(name, spot, shell)]];
  });
}
