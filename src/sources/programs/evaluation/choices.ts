// Working with values that differ from one way through the program to another.
import {
  ALWAYS,
  type Alternative,
  type Alternatives,
  both,
  certain,
  combinations,
  type Conditions,
  outside,
  overwritten,
  possible,
  thinned,
} from "../../strings/alternatives.js";
import type { Jump } from "../syntax/tree.js";
import type { Evaluation } from "./evaluation.js";
import { type Call, listOf, NOTHING, type Plain, type Value } from "./values.js";

const NEAREST_FIRST: readonly Jump[] = ["continue", "break", "return", "throw"];

/** Deeper inside a collection, values are left as they are. A list may hold itself. */
const MAX_SETTLED_DEPTH = 4;

export function alternativesOf(value: Value): Alternatives<Plain> {
  return value.kind === "choice" ? value.alternatives : certain(value);
}

export function choiceOf(ways: Alternatives<Value>, run: Evaluation): Value {
  const [first] = ways;
  if (first && ways.every(({ value }) => value === first.value)) return first.value;
  const alternatives: Alternative<Plain>[] = [];
  for (const way of ways) {
    for (const inner of alternativesOf(way.value)) {
      const when = both(way.when, inner.when);
      if (when) alternatives.push({ value: inner.value, when });
    }
  }
  for (const { when } of alternatives) run.host.budget.step(1 + (when.size >> 2));
  const only = alternatives[0]?.value ?? run.unknown("value");
  if (alternatives.every(({ value }) => isSame(value, only))) return only;
  const unknown = alternatives.map(({ value }) => value).find((value) => value.kind === "unknown");
  if (unknown && alternatives.every(({ value }) => isBlank(value)))
    return run.unknown(unknown.name, { path: unknown.path });
  return { kind: "choice", alternatives: thinned(alternatives) };
}

/** The same without the decisions that hold here anyway, which keeps conditions short. */
export function choiceHere(ways: Alternatives<Value>, run: Evaluation): Value {
  const given = run.when;
  if (given.size === 0 || ways.every(({ value }) => value === ways[0]?.value)) return choiceOf(ways, run);
  const shortened = ways.map(({ value, when }) => {
    const open = new Map<string, boolean>();
    when.forEach((way, key) => given.has(key) || open.set(key, way));
    return { value, when: open };
  });
  return choiceOf(shortened, run);
}

function isSame(first: Plain, second: Plain): boolean {
  if (first.kind === "constant" && second.kind === "constant") return first.value === second.value;
  return first === second;
}

/** Whether it adds nothing to a value that may be unknown. */
function isBlank(value: Plain): boolean {
  if (value.kind === "constant") return typeof value.value !== "number";
  return value.kind === "unknown" && !value.session && !value.inputs;
}

/** What a place holds after an assignment in the present branch. */
export function reassigned(old: Value, assigned: Value, run: Evaluation): Value {
  run.host.budget.step((alternativesOf(old).length * run.when.size ** 2) >> 3);
  return run.when.size === 0
    ? assigned
    : choiceOf(overwritten(alternativesOf(old), alternativesOf(assigned), run.when), run);
}

/** Follows each way that can be taken from here. The program goes on if any of them does. */
export function fork<Way>(ways: Alternatives<Way>, run: Evaluation, follow: (way: Way) => Value): Value {
  const { branches } = run.host;
  const before = branches.when;
  const results: Alternative<Value>[] = [];
  const jumps: Jump[] = [];
  for (const way of ways) {
    const when = both(before, way.when);
    if (!when) continue;
    run.host.budget.step(when.size >> 2);
    branches.when = when;
    const value = follow(way.value);
    if (run.jump) jumps.push(run.jump);
    else results.push({ value, when: branches.when });
    run.jump = null;
  }
  const [survivor] = results;
  // After `if not ready: return`, the rest of the function knows how that decision went.
  branches.when = survivor && results.length === 1 && jumps.length > 0 ? survivor.when : before;
  // A check that throws unless a frame has some column decides nothing about what follows.
  if (jumps.includes("throw") && isUnderColumnTest(run) && ![...before.keys()].some(testsColumns))
    branches.when = before;
  if (survivor) return choiceHere(results, run);
  run.jump = NEAREST_FIRST.find((jump) => jumps.includes(jump)) ?? null;
  return jumps.length > 0 ? NOTHING : run.unknown("value");
}

/** The identity of a data frame's list of columns. Only the engine could say which way a test of it goes. */
export const FRAME_COLUMNS = "the columns of a frame";

function testsColumns(key: string): boolean {
  return key.includes(FRAME_COLUMNS);
}

export function isUnderColumnTest({ when }: Evaluation): boolean {
  for (const key of when.keys()) if (testsColumns(key)) return true;
  return false;
}

export function each(value: Value, run: Evaluation, follow: (value: Plain) => Value): Value {
  return value.kind === "choice" ? fork(value.alternatives, run, follow) : follow(value);
}

/** Calls once for each combination of the values, with no choice left in them or in their items. */
export function eachSettled(
  values: readonly Value[],
  run: Evaluation,
  follow: (values: readonly Value[]) => Value,
): Value {
  if (values.every((value) => isSettled(value, run, 0))) return follow(values);
  return fork(
    picksOf(
      values.map((value) => settled(value, run, 0)),
      run,
    ),
    run,
    follow,
  );
}

export function eachCall(call: Call, follow: (call: Call) => Value): Value {
  const { args, named } = call;
  const values = named.size === 0 ? args : [...args, ...named.values()];
  return eachSettled(values, call.run, (picked) => {
    if (picked === values) return follow(call);
    const names = [...named.keys()].map((name, index) => [name, picked[args.length + index] ?? NOTHING] as const);
    return follow({ ...call, args: picked.slice(0, args.length), named: new Map(names) });
  });
}

export function holdsUnder(conditions: Conditions, known: Conditions): boolean {
  for (const [key, way] of conditions) if (known.get(key) !== way) return false;
  return true;
}

function isSettled(value: Value, run: Evaluation, depth: number): boolean {
  if (value.kind === "choice") return false;
  if (depth >= MAX_SETTLED_DEPTH) return true;
  if (value.kind === "list") {
    run.host.budget.step(value.items.length >> 4);
    return value.items.every((item) => holdsUnder(item.when, run.when) && isSettled(item.value, run, depth + 1));
  }
  return (
    value.kind !== "dictionary" || [...value.entries.values()].every((entry) => isSettled(entry.value, run, depth + 1))
  );
}

function settled(value: Value, run: Evaluation, depth: number): Alternatives<Value> {
  if (isSettled(value, run, depth)) return certain(value);
  run.host.budget.step(10);
  if (value.kind === "choice") {
    const ways = possible(value.alternatives, run.when).flatMap((way) =>
      within(settled(way.value, run, depth), way.when),
    );
    return ways.length > 0 ? thinned(ways) : certain(run.unknown("value"));
  }
  if (value.kind === "list") {
    const items = possible(value.items, run.when).map((item): Alternatives<Value | null> => {
      const present = settled(item.value, run, depth + 1);
      if (holdsUnder(item.when, run.when)) return present;
      return [...within(present, item.when), ...possible(outside({ value: null, when: ALWAYS }, item.when), run.when)];
    });
    return picksOf(items, run).map(({ value: picked, when }) => {
      const list = listOf(
        picked.filter((item) => item !== null),
        run,
        value.flavour,
      );
      return { value: { ...list, isOpen: value.isOpen }, when };
    });
  }
  if (value.kind !== "dictionary") return certain(value);
  const entries = [...value.entries];
  return picksOf(
    entries.map(([, entry]) => settled(entry.value, run, depth + 1)),
    run,
  ).map(({ value: picked, when }) => {
    const chosen = entries.map(([name, { key }], index) => [name, { key, value: picked[index] ?? NOTHING }] as const);
    return { value: { ...value, entries: new Map(chosen) }, when };
  });
}

/** Each list that has a choice copies the conditions of every pick, which is charged as the work goes on. */
function picksOf<Item>(lists: readonly Alternatives<Item>[], run: Evaluation): Alternatives<readonly Item[]> {
  return combinations(lists, (picks) => {
    for (const { when } of picks) run.host.budget.step(when.size >> 2);
  });
}

function within<Item>(alternatives: Alternatives<Item>, conditions: Conditions): Alternatives<Item> {
  return alternatives.flatMap(({ value, when }) => {
    const narrowed = both(when, conditions);
    return narrowed ? [{ value, when: narrowed }] : [];
  });
}
