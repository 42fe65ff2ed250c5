import { callValue } from "../evaluation/calls.js";
import { each } from "../evaluation/choices.js";
import { equality, membership } from "../evaluation/comparisons.js";
import { dictionaryOf, listOfEntries, pairsOf, putAll, putEntry } from "../evaluation/containers.js";
import { decide } from "../evaluation/control.js";
import { forEachItem } from "../evaluation/loops.js";
import {
  type Call,
  type Dictionary,
  keyOf,
  NOTHING,
  stringIn,
  stringValue,
  tableOf,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { LIST_METHODS } from "./list-methods.js";

type Method = (dictionary: Dictionary, call: Call) => Value | undefined;

/** Looking up an unknown key in so few entries is a branch with a way for each. */
const MAX_BRANCHING_ENTRIES = 16;

function entryAt(dictionary: Dictionary, call: Call, fallback: Value | undefined): Value {
  const { run, args } = call;
  return each(args[0] ?? NOTHING, run, (key) => {
    const name = keyOf(key);
    const entries = [...dictionary.entries.values()];
    const otherwise = (): Value => (fallback && !dictionary.isOpen ? fallback : run.unknown(stringIn(key) ?? "value"));
    if (name !== null) return dictionary.entries.get(name)?.value ?? otherwise();
    if (key.kind !== "unknown" || dictionary.isOpen || entries.length > MAX_BRANCHING_ENTRIES)
      return run.unknown("value");
    const from = (index: number): Value => {
      const entry = entries[index];
      if (!entry) return otherwise();
      if (index === entries.length - 1 && (!fallback || fallback === NOTHING)) return entry.value;
      return decide(equality(key, entry.key, call), run, (way) => (way ? entry.value : from(index + 1)));
    };
    return from(0);
  });
}

const put: Method = (dictionary, { args: [keys = NOTHING, value = NOTHING], run }) =>
  each(keys, run, (key) => (putEntry(dictionary, key, value, run), dictionary));

function overPairs(name: string): Method {
  return (dictionary, call) => LIST_METHODS.get(name)?.(pairsOf(dictionary, call.run), call);
}

export const DICTIONARY_METHODS = tableOf<Method>({
  "[] apply": (dictionary, call) => entryAt(dictionary, call, undefined),
  "get getOrElse getOrDefault getProperty": (dictionary, call) => entryAt(dictionary, call, call.args[1] ?? NOTHING),
  "[]= put setProperty": put,
  "setdefault putIfAbsent": (dictionary, call) => {
    if (!dictionary.entries.has(keyOf(call.args[0] ?? NOTHING) ?? "")) put(dictionary, call);
    return entryAt(dictionary, call, undefined);
  },
  pop: (dictionary, call) => {
    const value = entryAt(dictionary, call, call.args[1]);
    dictionary.entries.delete(keyOf(call.args[0] ?? NOTHING) ?? "");
    return value;
  },
  "update putAll": (dictionary, { args, named, run, spot }) => {
    for (const source of args) each(source, run, (value) => putAll(dictionary, value, run));
    for (const [name, value] of named) putEntry(dictionary, stringValue(name, spot), value, run);
    return NOTHING;
  },
  "copy toMap asScala asJava build": (dictionary, { run }) => putAll(dictionaryOf([]), dictionary, run),
  "items iteritems entrySet toSeq toList": (dictionary, { run }) => pairsOf(dictionary, run),
  "keys iterkeys keySet": (dictionary, { run }) => listOfEntries(dictionary, run, ({ key }) => key),
  "values itervalues": (dictionary, { run }) => listOfEntries(dictionary, run, ({ value }) => value),
  "contains containsKey has_key": (dictionary, { args: [key = NOTHING], run }) => membership(key, dictionary, run),
  foreach: overPairs("foreach"),
  map: overPairs("map"),
  foldLeft: overPairs("foldLeft"),
  forEach: (dictionary, call) => {
    forEachItem(pairsOf(dictionary, call.run), call.run, (pair) =>
      callValue(call.args[0] ?? NOTHING, withArguments(call, pair.kind === "list" ? valuesIn(pair) : [pair, pair])),
    );
    return NOTHING;
  },
});
