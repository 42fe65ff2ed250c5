// What an Airflow operator has from its DAG: default arguments, the values in its templates, and where those are found.
import { baseName } from "../../file.js";
import { absolutePath, placesOf } from "../../hosts/paths.js";
import type { Text } from "../../strings/text.js";
import { eachCall } from "../evaluation/choices.js";
import { ownMember } from "../evaluation/members.js";
import { textOf } from "../evaluation/texts.js";
import {
  type Call,
  type Instance,
  NOTHING,
  stringIn,
  textValue,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { define } from "../evaluation/variables.js";
import { filled } from "../library/formatting.js";
import { joinedPath } from "../library/paths.js";
import { variablesIn } from "./connections.js";
import { namesSqlFile } from "./submit.js";

/** The keywords of the DAG that was defined last, to which the operators after it belong. */
class PresentDag {
  keywords: ReadonlyMap<string, Value> = new Map();
}

export function enterDag(call: Call): void {
  call.run.stateOf(PresentDag).keywords = call.named;
}

export function entriesIn(value: Value | undefined): [string, Value][] {
  return value?.kind === "dictionary" ? [...value.entries].map(([key, entry]) => [key, entry.value]) : [];
}

/** An operator's keywords with their defaults, and as its arguments the DAG's `params` and macros. */
export function withDagDefaults(call: Call): Call {
  const dag = call.run.stateOf(PresentDag).keywords;
  const inherited = entriesIn(call.named.get("default_args") ?? dag.get("default_args"));
  const args = [dag.get("params") ?? NOTHING, dag.get("user_defined_macros") ?? NOTHING];
  return withArguments(call, args, new Map([...inherited, ...call.named]));
}

/** Of a call that has its DAG's defaults. */
export function templateVariablesOf(call: Call): Map<string, Text> {
  const [params, macros] = call.args;
  return new Map([
    ...entriesIn(macros).flatMap(([name, value]): [string, Text][] =>
      value.kind === "text" ? [[name, value.text]] : [],
    ),
    ...variablesIn(params, "params.", call),
    ...variablesIn(call.named.get("params"), "params.", call),
    ...variablesIn(call.named.get("hiveconfs"), "hiveconf:", call),
  ]);
}

/** Fills in the plain `{{ name }}`s. The rest of the template is read with the SQL. */
export function rendered(template: Text, variables: ReadonlyMap<string, Text>, call: Call): Text {
  if (variables.size === 0) return template;
  const values = new Map([...variables].map(([name, text]) => [name, textValue(text)]));
  return filled(template, /\{\{\s*([\w.]+)\s*\}\}/g, values, call);
}

/** Before an operator runs, Airflow puts a file's text in the place of its name, and renders each of its `template_fields`. */
export function renderTemplateFields(operator: Instance, call: Call): void {
  const { host } = call.run;
  const fields = ownMember(operator, "template_fields", call);
  for (const name of fields?.kind === "list" ? valuesIn(fields).flatMap((field) => stringIn(field) ?? []) : []) {
    const value = ownMember(operator, name, call);
    if (value?.kind !== "text") continue;
    const path = located(value, call);
    const content = namesSqlFile(value.text) ? host.read(placesOf(textOf(path, call), host.path)) : null;
    const render = (each: Call): Value => textValue(rendered(content ?? value.text, templateVariablesOf(each), each));
    define(operator.fields, name, eachCall(withDagDefaults(call), render));
  }
}

/** A template is looked for beside the DAG, and then in the DAG's `template_searchpath`. */
export function located(sql: Value, call: Call): Value {
  if (sql.kind !== "text" || !namesSqlFile(sql.text)) return sql;
  const { host } = call.run;
  const searched = call.run.stateOf(PresentDag).keywords.get("template_searchpath");
  const folders = (searched?.kind === "list" ? valuesIn(searched) : searched ? [searched] : []).map((folder) =>
    textOf(folder, call),
  );
  const paths = [sql.text, ...folders.map((folder) => joinedPath([folder, sql.text], call.spot))];
  const found = paths.find((path) => placesOf(path, host.path).some((place) => host.files.at(place)));
  const isSearchKnown = folders.every(({ value }) => /\w/.test(value));
  return textValue(found ?? (isSearchKnown ? undefined : nearestEndingIn(sql.text, call)) ?? sql.text);
}

/** Where the search path is not known: the one file with that ending in the nearest folder that has any. */
function nearestEndingIn(ending: Text, { run: { host }, spot }: Call): Text | undefined {
  const paths = host.files.pathsBelow("", baseName(ending.value)).filter((path) => path.endsWith(`/${ending.value}`));
  const parts = host.path.split("/");
  const near = parts
    .map((_, up) =>
      parts
        .slice(0, -1 - up)
        .map((part) => `${part}/`)
        .join(""),
    )
    .map((folder) => paths.filter((path) => path.startsWith(folder)));
  const [only, ...others] = near.find(({ length }) => length > 0) ?? [];
  return only === undefined || others.length > 0 ? undefined : absolutePath(only, spot);
}
