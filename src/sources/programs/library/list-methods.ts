import { Text } from "../../strings/text.js";
import { callValue } from "../evaluation/calls.js";
import { eachSettled } from "../evaluation/choices.js";
import { membership } from "../evaluation/comparisons.js";
import { addAll, addItem, copyOf, dictionaryOf, putAll } from "../evaluation/containers.js";
import { decide } from "../evaluation/control.js";
import { forEachItem } from "../evaluation/loops.js";
import { joined, textOf } from "../evaluation/texts.js";
import {
  type Call,
  constant,
  keyOf,
  type List,
  listOf,
  NOTHING,
  numberIn,
  stringIn,
  tableOf,
  textValue,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";

type Method = (list: List, call: Call) => Value | undefined;

/** For a method that needs to know exactly which items there are. */
export function exact(method: (values: Value[], call: Call, list: List) => Value | undefined): Method {
  return (whole, call) =>
    eachSettled([whole, ...call.args], call.run, ([list, ...args]) => {
      const result =
        list?.kind === "list" && !list.isOpen ? method(valuesIn(list), { ...call, args }, list) : undefined;
      return result ?? call.run.unknown("value");
    });
}

/** Calls a function with each item, and gathers what `keep` makes of its results. */
export function mapped(
  items: Value,
  apply: Value,
  call: Call,
  keep: (result: Value, item: Value, into: List) => void,
): List {
  const into = listOf([], call.run);
  forEachItem(items, call.run, (item) => keep(callValue(apply, withArguments(call, [item])), item, into));
  return into;
}

function filtered(wanted: boolean): Method {
  return (list, call) =>
    mapped(list, call.args[0] ?? NOTHING, call, (result, item, into) =>
      decide(result, call.run, (way) => {
        if (way === wanted) addItem(into, item, call.run);
        return NOTHING;
      }),
    );
}

export function folded(items: Value, start: Value | undefined, combine: Value, call: Call): Value {
  let result = start;
  forEachItem(
    items,
    call.run,
    (item) => (result = result ? callValue(combine, withArguments(call, [result, item])) : item),
  );
  return result ?? call.run.unknown("value");
}

export function joinedWith(items: Value | undefined, separator: Text, call: Call): Value {
  return eachSettled([items ? copyOf(items, call.run) : NOTHING], call.run, ([list]) => {
    if (list?.kind !== "list") return call.run.unknown("value");
    call.run.host.budget.allowLength(list.items.length * separator.value.length);
    return textValue(call.run.host.budget.built(joined(list, separator, call)));
  });
}

/** The ends of a Python slice, or of `slice(from, until)`; null if they are not known. */
export function sliceBounds({
  args: [from = NOTHING, until = NOTHING, step = NOTHING],
}: Call): [number, number | undefined] | null {
  if (step !== NOTHING && (step.kind !== "constant" || step.value !== null)) return null;
  if (from.kind !== "constant" || until.kind !== "constant") return null;
  return [numberIn(from) ?? 0, numberIn(until) ?? undefined];
}

function forgotten(list: List, { run }: Call): Value {
  list.items = [];
  list.isOpen = true;
  return run.unknown("value");
}

const mkString: Method = (list, call) => {
  const [before, separator, after] = call.args.length === 3 ? call.args : [undefined, call.args[0]];
  const inside = joinedWith(list, separator ? textOf(separator, call) : Text.EMPTY, call);
  return before && after ? joinedWith(listOf([before, inside, after], call.run), Text.EMPTY, call) : inside;
};

export const LIST_METHODS = tableOf<Method>({
  "append add": (list, call) => {
    if (call.args.length > 1 && numberIn(call.args[0]) !== null) return forgotten(list, call);
    for (const value of call.args) addItem(list, value, call.run);
    return list;
  },
  "extend addAll appendAll update": (list, { args: [items = NOTHING], run }) => (addAll(list, items, run), list),
  insert: (list, call) => {
    const [index, value] = [numberIn(call.args[0]), call.args[1]];
    if (index === null || !value || list.flavour === "builder") return forgotten(list, call);
    list.items.splice(index, 0, { value, when: call.run.when });
    return list;
  },
  remove: (list, call) => {
    const key = stringIn(call.args[0]);
    const index = valuesIn(list).findIndex((value) => stringIn(value) === key);
    if (key === null || index < 0 || call.run.when.size > 0) return forgotten(list, call);
    list.items.splice(index, 1);
    return NOTHING;
  },
  "pop clear sort reverse []= set delete deleteCharAt setLength removeIf removeAll discard": (list, call) =>
    call.form === "bare" && call.scope.module.language === "scala" ? undefined : forgotten(list, call),
  "toList toSeq toArray toVector toBuffer toIterator iterator asScala asJava stream par copy clone build": (
    list,
    { run },
  ) => copyOf(list, run),
  "toSet distinct": exact((values, { run }) =>
    listOf([...new Map(values.map((value) => [keyOf(value) ?? value, value])).values()], run),
  ),
  toMap: (list, { run }) => putAll(dictionaryOf([]), list, run),
  mkString,
  "toString result": (list, call) => (list.flavour === "builder" ? mkString(list, call) : undefined),
  // Java's `Collectors.joining(", ")` is its separator.
  collect: (list, call) =>
    call.args[0]?.kind === "text" ? mkString(list, call) : call.scope.module.language === "java" ? list : undefined,
  "map foreach forEach": (list, call) =>
    mapped(list, call.args[0] ?? NOTHING, call, (result, _, into) => addItem(into, result, call.run)),
  flatMap: (list, call) =>
    mapped(list, call.args[0] ?? NOTHING, call, (result, _, into) => addAll(into, result, call.run)),
  "filter withFilter": filtered(true),
  filterNot: filtered(false),
  "reduce reduceLeft": (list, call) => folded(list, undefined, call.args[0] ?? NOTHING, call),
  "foldLeft fold": (list, { args: [start] }) => ({
    kind: "native",
    method: (_, call) => folded(list, start, call.args[0] ?? NOTHING, call),
  }),
  "[] apply get": exact((values, { args }) => values.at(numberIn(args[0]) ?? Infinity)),
  "head _1 getKey": exact((values) => values[0]),
  "_2 getValue": exact((values) => values[1]),
  _3: exact((values) => values[2]),
  _4: exact((values) => values[3]),
  last: exact((values) => values.at(-1)),
  tail: exact((values, { run }) => listOf(values.slice(1), run)),
  "[:] slice": exact((values, call, { flavour }) => {
    const bounds = sliceBounds(call);
    return bounds ? listOf(values.slice(...bounds), call.run, flavour) : undefined;
  }),
  "length size": exact((values, _, { flavour }) => (flavour === "builder" ? undefined : constant(values.length))),
  isEmpty: exact((values) => constant(values.length === 0)),
  nonEmpty: exact((values) => constant(values.length > 0)),
  contains: exact((_, { args: [item = NOTHING], run }, list) => membership(item, list, run)),
  zipWithIndex: exact((values, { run }) =>
    listOf(
      values.map((value, index) => listOf([value, constant(index)], run, "tuple")),
      run,
    ),
  ),
  zip: (list, call) => zipped([list, ...call.args], call),
});

export function zipped(lists: readonly Value[], { run }: Call): Value {
  return eachSettled(
    lists.map((list) => copyOf(list, run)),
    run,
    (settled) => {
      const columns = settled.flatMap((list) => (list.kind === "list" && !list.isOpen ? [valuesIn(list)] : []));
      if (columns.length === 0 || columns.length < lists.length) return run.unknown("value");
      const length = Math.min(...columns.map((column) => column.length));
      return listOf(
        Array.from({ length }, (_, row) =>
          listOf(
            columns.map((column) => column[row] ?? NOTHING),
            run,
            "tuple",
          ),
        ),
        run,
      );
    },
  );
}
