// Jobs often keep their lists of tables and names of databases in JSON, YAML or INI files.
import { parse as parseYaml } from "yaml";
import type { Text } from "../../strings/text.js";
import { eachCall } from "../evaluation/choices.js";
import { dictionaryOf, setEntry } from "../evaluation/containers.js";
import { textOf } from "../evaluation/texts.js";
import {
  type Call,
  type Dictionary,
  listOf,
  type Native,
  NOTHING,
  stringIn,
  stringValue,
  tableOf,
  textValue,
  type Value,
} from "../evaluation/values.js";
import { trimmed } from "./margins.js";
import { contentOf } from "./paths.js";

/** A longer file holds data rather than settings, and is unknown. */
const MAX_LENGTH = 200_000;
const MAX_DEPTH = 20;

/** The text of an open file, or the string itself. */
function textIn(source: Value | undefined, call: Call): Text | null {
  const content = source?.kind === "native" ? source.method("read", call) : source;
  return content?.kind === "text" && content.text.known !== null && content.text.value.length <= MAX_LENGTH
    ? content.text
    : null;
}

function valueOf(data: unknown, call: Call, depth = 0): Value {
  call.run.host.budget.step();
  if (typeof data === "string") return stringValue(data, call.spot);
  if (data === null || typeof data === "boolean" || (typeof data === "number" && Number.isSafeInteger(data)))
    return { kind: "constant", value: data };
  if (typeof data !== "object" || depth > MAX_DEPTH) return call.run.unknown("value");
  if (Array.isArray(data))
    return listOf(
      data.map((item) => valueOf(item, call, depth + 1)),
      call.run,
    );
  return dictionaryOf(
    Object.entries(data).map(([key, item]) => [stringValue(key, call.spot), valueOf(item, call, depth + 1)]),
  );
}

function loader(parse: (text: string) => unknown): (call: Call) => Value {
  const parsed = (text: string): unknown => {
    try {
      return parse(text);
    } catch {
      // The job would stop here, and what it would have read is unknown.
      return undefined;
    }
  };
  return (call) =>
    eachCall(call, (each) => {
      const text = textIn(each.args[0], each);
      return valueOf(text ? parsed(text.value) : undefined, each);
    });
}

/** Python's `ConfigParser`. A value that refers to another, or goes on over several lines, is unknown. */
function configParser(): Native {
  const sections = new Map<string, Dictionary>();
  const read = (text: Text | null, { spot, run }: Call): Value => {
    let section: Dictionary | undefined;
    for (const line of text?.split(/\n(?![ \t]+[^\s=:]+\s*$)/g) ?? []) {
      const [, name] = /^\[([^\]]+)\]/.exec(line.value) ?? [];
      const [start, key = ""] = /^\s*([^\s#;=:][^=:]*)[=:]/.exec(line.value) ?? [];
      if (name !== undefined) sections.set(name, (section = sections.get(name) ?? dictionaryOf([])));
      if (name !== undefined || !section || start === undefined) continue;
      const value = trimmed(line.slice(start.length), null, "both");
      setEntry(
        section,
        stringValue(key.trim().toLowerCase(), spot),
        /^$|%\(|\$\{|\n/.test(value.value) ? run.unknown(key.trim()) : textValue(value),
      );
    }
    return NOTHING;
  };
  const get = (section: string | null, key: string | null, { run }: Call): Value => {
    const [own, shared] = [section ?? "", "DEFAULT"].map(
      (name) => sections.get(name)?.entries.get(key?.toLowerCase() ?? "")?.value,
    );
    return own ?? (sections.has(section ?? "") ? shared : undefined) ?? run.unknown(key ?? "value");
  };
  return {
    kind: "native",
    method(name, call) {
      const [first, second] = call.args;
      if (name === "read") return read(textIn(contentOf(textOf(first, call), call), call), call);
      if (name === "read_file" || name === "readfp") return read(textIn(first, call), call);
      if (name === "get") return get(stringIn(first), stringIn(second), call);
      if (name !== "[]") return undefined;
      return {
        kind: "native",
        method: (method, inner) =>
          /^(?:\[\]|get)$/.test(method) ? get(stringIn(first), stringIn(inner.args[0]), inner) : undefined,
      };
    },
  };
}

export const DATA_FUNCTIONS = tableOf<(call: Call) => Value>({
  "json.load json.loads": loader((text) => JSON.parse(text)),
  "yaml.safe_load yaml.load yaml.full_load": loader((text) => parseYaml(text, { merge: true, logLevel: "error" })),
  "configparser.ConfigParser configparser.RawConfigParser ConfigParser.ConfigParser ConfigParser.SafeConfigParser":
    configParser,
});
