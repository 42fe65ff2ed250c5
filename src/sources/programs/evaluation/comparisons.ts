// Tests whose outcome may not be known. Two tests of the same things get one identity, so that they go the same way.
import { sequenceOf } from "./containers.js";
import type { Evaluation } from "./evaluation.js";
import { type Call, constant, isNothing, keyOf, type Unknown, type Value, valuesIn } from "./values.js";

const MAX_IDENTITY_LENGTH = 500;

/** For each unknown value, the tests of whether it equals some known one. At most one of them holds. */
class Equalities {
  readonly tests = new Map<string, Set<string>>();
}

export function isDefault(value: Value): boolean {
  return (value.kind === "text" || value.kind === "constant") && value.isDefault === true;
}

function identityOf(value: Value): string | null {
  return value.kind === "unknown" ? `${value.isNegated ? "not " : ""}${value.identity}` : keyOf(value);
}

/** The unknown result of an operator. */
export function outcomeOf(left: Value, operator: string, right: Value, run: Evaluation): Unknown {
  const [a, b] = [identityOf(left), identityOf(right)];
  const identity = `(${a} ${operator} ${b})`;
  const isIdentified = a !== null && b !== null && identity.length <= MAX_IDENTITY_LENGTH;
  return run.unknown(left.kind === "unknown" ? left.name : "value", isIdentified ? { identity } : {});
}

export function equality(left: Value, right: Value, { run }: Pick<Call, "run">): Value {
  const [a, b] = [left, right].map((value) => (isDefault(value) ? null : keyOf(value)));
  if (typeof a === "string" && typeof b === "string") return constant(a === b);
  const [other, known] = typeof a === "string" ? [right, left] : [left, right];
  const isSomething = other.kind !== "unknown" && other.kind !== "constant" && !isDefault(other);
  if (isSomething && isNothing(known)) return constant(false);
  const outcome = outcomeOf(other, "==", known, run);
  const subject = identityOf(other);
  if (subject === null || (a ?? b) === null) return outcome;
  const { tests } = run.stateOf(Equalities);
  const earlier = tests.get(subject) ?? new Set();
  const excludes = [...earlier].filter((test) => test !== outcome.identity);
  tests.set(subject, earlier.add(outcome.identity));
  return { ...outcome, excludes };
}

export function membership(item: Value, whole: Value, run: Evaluation): Value {
  const key = isDefault(item) ? null : keyOf(item);
  const open = (): Value => outcomeOf(item, "in", whole, run);
  if (key !== null && whole.kind === "text" && !whole.isDefault) {
    if (whole.text.value.includes(key)) return constant(true);
    return whole.text.known === null ? open() : constant(false);
  }
  const list = sequenceOf(whole, run);
  const keys = list ? valuesIn(list).map(keyOf) : [null];
  if (key !== null && keys.includes(key)) return constant(true);
  return key === null || list?.isOpen || keys.includes(null) ? open() : constant(false);
}
