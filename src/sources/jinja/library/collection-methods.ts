import type { Budget } from "../limits.js";
import { contains, isEqual, keyIn, order } from "../values/comparing.js";
import { asInteger, isTrue, itemsOf } from "../values/conversions.js";
import { Instance, isTuple, TemplateError, tuple, type Args, type Dict, type Value } from "../values/value.js";

type Methods<Owner> = Record<string, (owner: Owner, args: Args) => Value>;

const LIST_QUERIES: Methods<Value[]> = {
  copy: (list) => [...list],
  count: (list, args) => BigInt(list.filter((item) => isEqual(item, args.get(0), args.budget)).length),
  index: (list, args) => BigInt(indexIn(list, args)),
  // A set is a list without repeats, so that its order is the same in every run.
  union: (list, args) => distinct([list, ...args.positional].flatMap(itemsOf), args.budget),
  intersection: (list, args) => list.filter((item) => contains(args.get(0), item, args.budget)),
  difference: (list, args) => list.filter((item) => !contains(args.get(0), item, args.budget)),
  issubset: (list, args) => list.every((item) => contains(args.get(0), item, args.budget)),
};

const LIST_CHANGES: Methods<Value[]> = {
  append: (list, args) => void list.push(args.get(0)),
  extend: (list, args) => {
    const added = [...itemsOf(args.get(0))];
    args.budget.spend(added.length);
    for (const item of added) list.push(item);
    return null;
  },
  insert: (list, args) => void list.splice(asInteger(args.get(0)), 0, args.get(1)),
  remove: (list, args) => void list.splice(indexIn(list, args), 1),
  pop: (list, args) => {
    const index = asInteger(args.get(0) ?? -1n);
    if (index >= list.length || index < -list.length) throw new TemplateError("a list has no such item to pop");
    return list.splice(index, 1)[0];
  },
  clear: (list) => void list.splice(0),
  reverse: (list) => void list.reverse(),
  sort: (list, args) =>
    void list.sort((a, b) => order(a, b, args.budget) * (isTrue(args.named.get("reverse")) ? -1 : 1)),
};

const DICT_QUERIES: Methods<Dict> = {
  copy: (dict) => new Map(dict),
  keys: (dict) => [...dict.keys()],
  values: (dict) => [...dict.values()],
  items: (dict) => [...dict].map(tuple),
  get: (dict, args) => {
    const key = keyIn(dict, args.get(0), args.budget);
    return dict.has(key) ? dict.get(key) : args.has(1) ? args.get(1) : null;
  },
};

const DICT_CHANGES: Methods<Dict> = {
  update: (dict, args) => void updated(dict, args),
  clear: (dict) => {
    dict.clear();
    return null;
  },
  setdefault: (dict, args) => {
    const key = keyIn(dict, args.get(0), args.budget);
    if (!dict.has(key)) dict.set(key, args.get(1) ?? null);
    return dict.get(key);
  },
  pop: (dict, args) => {
    const key = keyIn(dict, args.get(0), args.budget);
    if (!dict.has(key) && !args.has(1)) throw new TemplateError("a dictionary has no such key to pop");
    const value = dict.has(key) ? dict.get(key) : args.get(1);
    dict.delete(key);
    return value;
  },
};

/** A method that changes its list or dictionary. If its effect is unknown, so is the collection from then on. */
export class Mutator extends Instance {
  constructor(
    readonly owner: Value[] | Dict,
    name: string,
    call: (args: Args) => Value,
  ) {
    super(`<method ${name}>`, { call });
  }
}

export function collectionMethod(owner: Value[] | Dict, name: string): Value {
  if (owner instanceof Map) return methodOf(owner, name, DICT_QUERIES, DICT_CHANGES);
  return methodOf(owner, name, LIST_QUERIES, isTuple(owner) ? {} : LIST_CHANGES);
}

function methodOf<Owner extends Value[] | Dict>(
  owner: Owner,
  name: string,
  queries: Methods<Owner>,
  changes: Methods<Owner>,
): Value {
  if (Object.hasOwn(changes, name)) return new Mutator(owner, name, (args) => changes[name]?.(owner, args) ?? null);
  return Object.hasOwn(queries, name)
    ? new Instance(`<method ${name}>`, { call: (args) => queries[name]?.(owner, args) })
    : undefined;
}

/** With a dictionary or a list of pairs, and then with the named arguments. */
export function updated(dict: Dict, args: Args): Dict {
  const given = args.get(0);
  const pairs = given instanceof Map ? [...given] : itemsOf(given).map(itemsOf);
  args.budget.spend(pairs.length);
  for (const [key, value] of [...pairs, ...args.named]) dict.set(keyIn(dict, key, args.budget), value);
  return dict;
}

export function distinct(items: readonly Value[], budget: Budget, keyOf = (item: Value): Value => item): Value[] {
  const seen: Dict = new Map();
  for (const item of items) {
    const key = keyIn(seen, keyOf(item), budget);
    if (!seen.has(key)) seen.set(key, item);
  }
  return [...seen.values()];
}

function indexIn(list: readonly Value[], args: Args): number {
  const index = list.findIndex((item) => isEqual(item, args.get(0), args.budget));
  if (index < 0) throw new TemplateError("index() does not find its value in the list");
  return index;
}
