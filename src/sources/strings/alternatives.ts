// After `if prod: db = "dw" else: db = "dev"`, a variable has two values. Each remembers the decision that led to it, so
// that `insert into {db}.t select * from {db}.s` gives two statements, and never one that mixes the two databases.

/** How decisions went, by their keys. Every decision has two ways: a `case` is a run of them. */
export type Conditions = ReadonlyMap<string, boolean>;

export interface Alternative<Value> {
  readonly value: Value;
  readonly when: Conditions;
}

export type Alternatives<Value> = readonly Alternative<Value>[];

export const ALWAYS: Conditions = new Map();

/** Past this many, combinations are dropped, though each way of each decision stays in at least one. */
export const MAX_ALTERNATIVES = 32;

export function certain<Value>(value: Value): Alternatives<Value> {
  return [{ value, when: ALWAYS }];
}

export function areCompatible(first: Conditions, second: Conditions): boolean {
  if (first.size > second.size) return areCompatible(second, first);
  for (const key of first.keys()) {
    const way = second.get(key);
    if (way !== undefined && way !== first.get(key)) return false;
  }
  return true;
}

/** `new Map` takes twice as long, since it makes a pair of each entry. */
function copyOf(conditions: Conditions): Map<string, boolean> {
  const copy = new Map<string, boolean>();
  conditions.forEach((way, key) => copy.set(key, way));
  return copy;
}

/** Null if they contradict each other. */
export function both(first: Conditions, second: Conditions): Conditions | null {
  if (second.size === 0 || first === second) return first;
  if (first.size === 0) return second;
  if (!areCompatible(first, second)) return null;
  let all: Map<string, boolean> | undefined;
  second.forEach((way, key) => first.has(key) || (all ??= copyOf(first)).set(key, way));
  return all ?? first;
}

/** Those that can hold under `when`. */
export function possible<Value>(alternatives: Alternatives<Value>, when: Conditions): Alternatives<Value> {
  return when.size === 0 ? alternatives : alternatives.filter((each) => areCompatible(each.when, when));
}

/** Every pair that can hold together, thinned. */
export function combine<First, Second, Result>(
  firsts: Alternatives<First>,
  seconds: Alternatives<Second>,
  join: (first: First, second: Second) => Result,
): Alternatives<Result> {
  const pairs: Alternative<Result>[] = [];
  // Joining conditions is the costly part, so a pair that would be dropped is never made.
  const coverage = hasTooManyPairs(firsts, seconds) ? new Coverage() : null;
  for (const first of firsts) {
    for (const second of seconds) {
      if (coverage?.has(first.when) && coverage.has(second.when) && first.when.size + second.when.size > 0) continue;
      const when = both(first.when, second.when);
      if (!when) continue;
      coverage?.add(when);
      pairs.push({ value: join(first.value, second.value), when });
    }
  }
  return pairs;
}

function hasTooManyPairs(firsts: Alternatives<unknown>, seconds: Alternatives<unknown>): boolean {
  if (firsts.length * seconds.length <= MAX_ALTERNATIVES) return false;
  let count = 0;
  return firsts.some((first) => (count += possible(seconds, first.when).length) > MAX_ALTERNATIVES);
}

/** Every way to pick one alternative of each. */
export function combinations<Value>(
  lists: readonly Alternatives<Value>[],
  charge?: (picks: Alternatives<unknown>) => void,
): Alternatives<readonly Value[]> {
  let picks: Alternatives<Value[]> = certain([]);
  for (const list of lists) {
    const [only] = list;
    if (only && list.length === 1 && only.when.size === 0) for (const pick of picks) pick.value.push(only.value);
    else {
      picks = combine(picks, list, (picked, value) => [...picked, value]);
      charge?.(picks);
    }
  }
  return picks;
}

/** What a variable holds after an assignment that happens only under `when`. */
export function overwritten<Value>(
  old: Alternatives<Value>,
  assigned: Alternatives<Value>,
  when: Conditions,
): Alternatives<Value> {
  if (when.size === 0) return assigned;
  const kept = old.flatMap((each) => outside(each, when));
  return thinned([...kept, ...combine(assigned, [{ value: null, when }], (value) => value)]);
}

/** The ways in which an alternative holds while `excluded` does not. */
export function outside<Value>(alternative: Alternative<Value>, excluded: Conditions): Alternatives<Value> {
  if (!areCompatible(alternative.when, excluded)) return [alternative];
  const ways: Alternative<Value>[] = [];
  const agreed = copyOf(alternative.when);
  for (const [key, way] of excluded) {
    if (agreed.has(key)) continue;
    ways.push({ value: alternative.value, when: copyOf(agreed).set(key, !way) });
    agreed.set(key, way);
  }
  return ways;
}

export function thinned<Value>(alternatives: Alternatives<Value>): Alternatives<Value> {
  if (alternatives.length <= MAX_ALTERNATIVES) return alternatives;
  const coverage = new Coverage();
  return alternatives.filter(({ when }) => coverage.add(when) || when.size === 0);
}

/** The ways of decisions that the alternatives kept so far stand for. */
class Coverage {
  private readonly whenTrue = new Set<string>();
  private readonly whenFalse = new Set<string>();
  private readonly covered = new Set<Conditions>();

  has(conditions: Conditions): boolean {
    if (this.covered.has(conditions)) return true;
    for (const [key, way] of conditions) if (!(way ? this.whenTrue : this.whenFalse).has(key)) return false;
    this.covered.add(conditions);
    return true;
  }

  /** Whether any of them was new. */
  add(conditions: Conditions): boolean {
    const before = this.whenTrue.size + this.whenFalse.size;
    conditions.forEach((way, key) => (way ? this.whenTrue : this.whenFalse).add(key));
    return this.whenTrue.size + this.whenFalse.size > before;
  }
}

/** Splits steps into runs that could each really happen, so that every step is in at least one. Order is kept. */
export function consistentRuns<Value>(steps: Alternatives<Value>): Value[][] {
  if (steps.length > 0 && steps.every(({ when }) => when.size === 0)) return [steps.map(({ value }) => value)];
  const runs: Value[][] = [];
  for (let waiting = steps; waiting.length > 0;) {
    const decided = new Map<string, boolean>();
    const admits = ({ when }: Alternative<Value>): boolean => {
      if (!areCompatible(when, decided)) return false;
      for (const [key, way] of when) decided.set(key, way);
      return true;
    };
    waiting = waiting.filter((step) => !admits(step));
    runs.push(steps.filter(admits).map((step) => step.value));
  }
  return runs;
}
