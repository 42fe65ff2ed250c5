// Lists and dictionaries, which change in place.
import { ALWAYS, both, possible } from "../../strings/alternatives.js";
import { each, reassigned } from "./choices.js";
import type { Evaluation } from "./evaluation.js";
import { type Call, type Dictionary, keyOf, type List, listOf, NOTHING, type Value } from "./values.js";

export function addItem(list: List, value: Value, run: Evaluation): void {
  list.items.push({ value, when: run.when });
  list.isOpen ||= run.openLoops > list.loops;
}

export function addAll(list: List, items: Value, run: Evaluation): void {
  each(items, run, (value) => {
    const added = sequenceOf(value, run);
    run.host.budget.step(added?.items.length ?? 0);
    for (const item of [...(added?.items ?? [])]) {
      const when = both(run.when, item.when);
      if (when) list.items.push({ value: item.value, when });
    }
    list.isOpen ||= !added || added.isOpen || run.openLoops > list.loops;
    return NOTHING;
  });
}

export function copyOf(items: Value, run: Evaluation, flavour: List["flavour"] = "list"): List {
  const list = listOf([], run, flavour);
  addAll(list, items, run);
  return list;
}

/** What a loop over the value would visit; null if that is not known. */
export function sequenceOf(value: Value, run: Evaluation): List | null {
  if (value.kind === "list")
    return run.when.size === 0 ? value : { ...value, items: [...possible(value.items, run.when)] };
  if (value.kind === "native") return value.items?.(run) ?? null;
  return value.kind === "dictionary" ? listOfEntries(value, run, ({ key }) => key) : null;
}

export function listOfEntries(
  dictionary: Dictionary,
  run: Evaluation,
  pick: (entry: { key: Value; value: Value }) => Value,
): List {
  run.host.budget.step(dictionary.entries.size >> 4);
  const items = [...dictionary.entries.values()].map((entry) => ({ value: pick(entry), when: entry.when ?? ALWAYS }));
  return { ...listOf([], run), items, isOpen: dictionary.isOpen };
}

export function pairsOf(dictionary: Dictionary, run: Evaluation): List {
  return listOfEntries(dictionary, run, ({ key, value }) => listOf([key, value], run, "tuple"));
}

export function dictionaryOf(pairs: readonly (readonly [Value, Value])[]): Dictionary {
  const dictionary: Dictionary = { kind: "dictionary", entries: new Map(), isOpen: false };
  for (const [key, value] of pairs) setEntry(dictionary, key, value);
  return dictionary;
}

export function setEntry(dictionary: Dictionary, key: Value, value: Value): void {
  const name = keyOf(key);
  if (name === null) dictionary.isOpen = true;
  else dictionary.entries.set(name, { key, value });
}

/** Like `setEntry`, for a dictionary that is older than the present branch. */
export function putEntry(dictionary: Dictionary, key: Value, value: Value, run: Evaluation): void {
  const name = keyOf(key);
  const old = name === null ? undefined : dictionary.entries.get(name);
  if (name === null) dictionary.isOpen = true;
  else
    dictionary.entries.set(
      name,
      old ? { key, value: reassigned(old.value, value, run) } : { key, value, when: run.when },
    );
}

export function putAll(dictionary: Dictionary, source: Value, run: Evaluation): Dictionary {
  const pairs = source.kind === "dictionary" ? pairsOf(source, run) : sequenceOf(source, run);
  dictionary.isOpen ||= pairs?.isOpen ?? true;
  for (const { value: pair } of pairs?.items ?? []) {
    const [key, value] = pair.kind === "list" ? pair.items : [];
    if (key && value) putEntry(dictionary, key.value, value.value, run);
    else dictionary.isOpen = true;
  }
  return dictionary;
}

/** The operators that add to a list or a dictionary. Undefined for any other. */
export function containerOperation(
  left: Value,
  operator: string,
  right: Value,
  { run, scope }: Call,
): Value | undefined {
  const isPython = scope.module.language === "python";
  if (operator === "::" || operator === "+:") return extended(listOf([left], run), right, run);
  if (left.kind === "dictionary") {
    if (!/^(?:\+\+?|\|)=?$/.test(operator)) return undefined;
    const added = /^\+=?$/.test(operator) ? listOf([right], run) : right;
    return putAll(operator.endsWith("=") ? left : putAll(dictionaryOf([]), left, run), added, run);
  }
  if (left.kind !== "list") return undefined;
  const addsOne = left.flavour === "builder" || /^:\+=?$/.test(operator) || (!isPython && /^\+=?$/.test(operator));
  if (!/^(?:\+\+?=?|:\+=?|:::)$/.test(operator)) return undefined;
  const list =
    /^\+\+?=$/.test(operator) && left.flavour !== "tuple"
      ? left
      : { ...copyOf(left, run, left.flavour), loops: left.loops };
  if (addsOne) addItem(list, right, run);
  return addsOne ? list : extended(list, right, run);
}

function extended(list: List, items: Value, run: Evaluation): List {
  addAll(list, items, run);
  return list;
}
