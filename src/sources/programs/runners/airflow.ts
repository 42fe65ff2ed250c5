import { placesOf } from "../../hosts/paths.js";
import type { Session } from "../../hosts/sink.js";
import { Text } from "../../strings/text.js";
import { callValue } from "../evaluation/calls.js";
import { eachCall } from "../evaluation/choices.js";
import { forEachItem } from "../evaluation/loops.js";
import { outsideBaseOf, ownMember } from "../evaluation/members.js";
import { textOf } from "../evaluation/texts.js";
import {
  type Call,
  type Instance,
  type Native,
  isNothing,
  stringIn,
  textValue,
  type Unknown,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { keywordsOf } from "../library/formatting.js";
import { runCommand } from "./commands.js";
import { withUnknownParameters } from "./connections.js";
import {
  enterDag,
  entriesIn,
  located,
  rendered,
  renderTemplateFields,
  templateVariablesOf,
  withDagDefaults,
} from "./dags.js";
import { engineOfProduct, sessionOf } from "./engines.js";
import { namesSqlFile, submit } from "./submit.js";

/** Undefined if the call makes no operator that is followed. */
export function callAirflow({ path, receiver }: Unknown, name: string, call: Call): Value | undefined {
  const { run } = call;
  if (name === "DAG") enterDag(call);
  if (name === "partial" && receiver?.path.endsWith("Operator")) return mappedOperator(receiver, call);
  // Airflow 1 lets a plugin's classes be imported as its own.
  const plugin = /^airflow\.(?:operators|hooks|sensors)\./.test(path) ? run.importer.plugin(name) : undefined;
  if (plugin?.kind === "class") return callValue(plugin, call);
  if (!/(?:Operator|Transfer|Sensor)$/.test(name) || !(path.startsWith("airflow.") || path === name)) return undefined;
  const task = run.unknown("task", { path });
  const callable = call.named.get("python_callable");
  if (callable) return (runCallable(callable, call), task);
  const engine = engineOfProduct(name);
  const isCommand = /^(?:Bash|SSH)Operator$/.test(name);
  if (!engine && !isCommand) return undefined;
  return eachCall(withDagDefaults(call), (each) => {
    const { named } = each;
    const variables = templateVariablesOf(each);
    const render = (value: Value | undefined): Text => rendered(textOf(value, each), variables, each);
    if (engine) runSql(name, Object.assign(sessionOf(engine, named, render), { variables }), each);
    else runCommand(textValue(render(named.get("bash_command") ?? named.get("command"))), each);
    return task;
  });
}

/** `Operator.partial(…).expand(sql=[…])` makes an operator for each item. */
function mappedOperator(operator: Unknown, partial: Call): Native {
  const expand = (call: Call, keywords: readonly (readonly [string, Value])[], chosen: Call["named"]): Value => {
    const [first, ...rest] = keywords;
    if (!first) return callValue(operator, withArguments(call, [], chosen));
    forEachItem(first[1], call.run, (item) => expand(call, rest, new Map(chosen).set(first[0], item)));
    return call.run.unknown("task");
  };
  return {
    kind: "native",
    method: (name, call) => (name === "expand" ? expand(call, [...call.named], partial.named) : undefined),
  };
}

function runCallable(callable: Value, call: Call): void {
  const [args, keywords] = [call.named.get("op_args"), call.named.get("op_kwargs")];
  const given = withArguments(call, args?.kind === "list" ? valuesIn(args) : [], new Map(entriesIn(keywords)));
  // Airflow adds its context to the keywords, and leaves the other parameters their defaults.
  if (callable.kind !== "unknown") callValue(callable, given);
}

function runSql(operator: string, session: Session, call: Call): void {
  const { named } = call;
  const job = new Map(entriesIn(new Map(entriesIn(named.get("configuration"))).get("query")));
  const sql = ["hql", "sql", "bql", "query"].map((keyword) => named.get(keyword)).find(Boolean) ?? job.get("query");
  const parts = (sql?.kind === "list" ? valuesIn(sql) : sql ? [sql] : []).map((part) => located(part, call));
  const destination = destinationOf(named.get("destination_dataset_table"), job.get("destinationTable"), call);
  if (destination && operator.startsWith("BigQuery")) return runInto(destination, parts[0], session, call);
  const prepare = isNothing(named.get("parameters")) ? undefined : withUnknownParameters;
  for (const part of parts) submit(part, session, call, prepare);
}

function destinationOf(name: Value | undefined, table: Value | undefined, call: Call): Text | null {
  if (!isNothing(name))
    return textOf(name, call)
      .replace(/\$.*/g, () => Text.EMPTY)
      .rewrite(/:/g, () => ".");
  const parts = keywordsOf(withArguments(call, table ? [table] : []));
  const texts = ["projectId", "datasetId", "tableId"].flatMap((key) =>
    parts.has(key) ? [textOf(parts.get(key), call)] : [],
  );
  return texts.length > 0 ? Text.join(texts, Text.inserted(".", call.spot)) : null;
}

/** BigQuery's operators name the table that a query is written to. */
function runInto(destination: Text, sql: Value | undefined, session: Session, call: Call): void {
  const { host } = call.run;
  const query =
    sql?.kind === "text" && namesSqlFile(sql.text)
      ? host.read(placesOf(sql.text, host.path))
      : sql?.kind === "text"
        ? sql.text
        : null;
  if (!query) return submit(sql, session, call);
  const appends = stringIn(call.named.get("write_disposition")) === "WRITE_APPEND";
  const [before, after] = [appends ? "CREATE TABLE IF NOT EXISTS `" : "CREATE OR REPLACE TABLE `", "` AS "];
  submit(
    textValue(Text.join([Text.inserted(before, call.spot), destination, Text.inserted(after, call.spot), query])),
    session,
    call,
  );
}

/** Airflow runs an operator of the repository's own by calling its `execute`. */
export function afterConstruction(instance: Instance, call: Call): void {
  if (!outsideBaseOf(instance.class)?.path.endsWith("Operator")) return;
  renderTemplateFields(instance, call);
  const execute = ownMember(instance, "execute", call);
  if (execute) callValue(execute, withArguments(call, [call.run.unknown("context")]));
}
