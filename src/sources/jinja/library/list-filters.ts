import { checkLength } from "../limits.js";
import { calculate } from "../values/arithmetic.js";
import { isEqual, order } from "../values/comparing.js";
import { asDict, asInteger, asKnownText, isTrue, itemsOf, joined } from "../values/conversions.js";
import { itemOf, sliceOf } from "../values/members.js";
import { printed } from "../values/printing.js";
import { TemplateError, tuple, type Args, type Value } from "../values/value.js";
import { distinct } from "./collection-methods.js";
import { applyTest } from "./tests.js";

export type Filter = (value: Value, args: Args) => Value;

const length: Filter = (value) => BigInt(value instanceof Map ? value.size : itemsOf(value).length);

export const LIST_FILTERS: Record<string, Filter> = {
  length,
  count: length,
  list: (value) => [...itemsOf(value)],
  first: (value) => itemsOf(value)[0],
  last: (value) => itemsOf(value).at(-1),
  items: (value) => (value === undefined ? [] : [...asDict(value)].map(tuple)),
  reverse: (value) => (typeof value === "string" ? sliceOf(value, [null, null, -1n]) : itemsOf(value).toReversed()),
  join: (value, args) =>
    joined(
      itemsOf(value)
        .map(getter(args.get(1, "attribute"), args))
        .map(printed),
      printed(args.get(0, "d")),
    ),
  sum: (value, args) =>
    itemsOf(value)
      .map(getter(args.get(0, "attribute"), args))
      .reduce((sum, item) => calculate("+", sum, item), args.get(1, "start") ?? 0n),
  unique: (value, args) =>
    distinct(itemsOf(value), args.budget, sortKey(args.get(1, "attribute"), args.get(0, "case_sensitive"), args)),
  min: (value, args) =>
    sorted(itemsOf(value), sortKey(args.get(1, "attribute"), args.get(0, "case_sensitive"), args), false, args)[0],
  max: (value, args) =>
    sorted(itemsOf(value), sortKey(args.get(1, "attribute"), args.get(0, "case_sensitive"), args), true, args)[0],
  sort: (value, args) => {
    const attribute = args.get(2, "attribute");
    const keys = (typeof attribute === "string" ? attribute.split(",") : [attribute]).map((path) =>
      sortKey(path, args.get(1, "case_sensitive"), args),
    );
    return sorted(itemsOf(value), (item) => keys.map((key) => key(item)), args.get(0, "reverse"), args);
  },
  dictsort: (value, args) => {
    const key = sortKey(args.get(1, "by") === "value" ? 1n : 0n, args.get(0, "case_sensitive"), args);
    return sorted([...asDict(value)].map(tuple), key, args.get(2, "reverse"), args);
  },
  select: (value, args) => selected(value, undefined, args, true),
  reject: (value, args) => selected(value, undefined, args, false),
  selectattr: (value, args) => selected(value, args.get(0), args.with(args.positional.slice(1)), true),
  rejectattr: (value, args) => selected(value, args.get(0), args.with(args.positional.slice(1)), false),
  groupby,
  batch: (value, args) => {
    const [items, size, filler] = [
      itemsOf(value),
      positive(args.get(0, "linecount")),
      args.get(1, "fill_with") ?? null,
    ];
    return Array.from({ length: Math.ceil(items.length / size) }, (_, index) => {
      const batch = items.slice(index * size, (index + 1) * size);
      while (filler !== null && batch.length < size) batch.push(filler);
      return batch;
    });
  },
  slice: (value, args) => {
    const [items, count, filler] = [itemsOf(value), positive(args.get(0, "slices")), args.get(1, "fill_with") ?? null];
    const longer = items.length % count;
    const startOf = (index: number): number => index * Math.floor(items.length / count) + Math.min(index, longer);
    return Array.from({ length: count }, (_, index) => [
      ...items.slice(startOf(index), startOf(index + 1)),
      ...(filler !== null && index >= longer ? [filler] : []),
    ]);
  },
};

function positive(value: Value): number {
  const count = asInteger(value);
  if (count < 1) throw new TemplateError("slice or batch is given a number below 1");
  checkLength(count);
  return count;
}

/** For a path such as `a.0.b`. */
export function getter(path: Value, { budget }: Args): (item: Value) => Value {
  const keys =
    typeof path === "string" ? path.split(".").map((key) => (/^\d+$/.test(key) ? BigInt(key) : key)) : [path];
  return path === undefined || path === null
    ? (item) => item
    : (item) => keys.reduce<Value>((owner, key) => itemOf(owner, key, budget), item);
}

function sortKey(path: Value, caseSensitive: Value, args: Args): (item: Value) => Value {
  const get = getter(path, args);
  return (item) => {
    const key = get(item);
    return typeof key === "string" && !isTrue(caseSensitive) ? key.toLowerCase() : key;
  };
}

function sorted(items: readonly Value[], keyOf: (item: Value) => Value, reverse: Value, { budget }: Args): Value[] {
  const direction = isTrue(reverse) ? -1 : 1;
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => direction * order(a.key, b.key, budget)).map(({ item }) => item);
}

function selected(value: Value, path: Value, args: Args, wanted: boolean): Value {
  const get = getter(path, args);
  const passes = (item: Value): boolean =>
    args.has(0) ? applyTest(asKnownText(args.get(0)), item, args.with(args.positional.slice(1))) : isTrue(item);
  return isTrue(value) ? itemsOf(value).filter((item) => passes(get(item)) === wanted) : [];
}

function groupby(value: Value, args: Args): Value {
  const path = args.get(0, "attribute");
  const keyOf = sortKey(path, args.get(2, "case_sensitive"), args);
  const groups: Value[][] = [];
  for (const item of sorted(itemsOf(value), keyOf, false, args)) {
    const last = groups.at(-1);
    if (last && isEqual(keyOf(last[0]), keyOf(item), args.budget)) last.push(item);
    else groups.push([item]);
  }
  return groups.map((items) => tuple([getter(path, args)(items[0]), items]));
}
