import type { Alternative } from "../../strings/alternatives.js";
import { Text } from "../../strings/text.js";
import type { Node } from "../syntax/tree.js";
import { callMethod, callOf } from "./calls.js";
import { alternativesOf, each, eachSettled } from "./choices.js";
import { equality, isDefault, membership, outcomeOf } from "./comparisons.js";
import { containerOperation } from "./containers.js";
import { decide, negated } from "./control.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import type { Scope } from "./scope.js";
import { fillerOf, textOf } from "./texts.js";
import {
  type Call,
  constant,
  keyOf,
  listOf,
  NOTHING,
  numberIn,
  textValue,
  type Value,
  valuesIn,
  withArguments,
  isString,
} from "./values.js";

const ARITHMETIC = new Map<string, (left: number, right: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["//", (a, b) => Math.floor(a / b)],
  ["%", (a, b) => (a < 0 || b < 0 ? NaN : a % b)],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

const NEGATIONS = new Map(Object.entries({ "!=": "==", "<>": "==", "is not": "==", "not in": "in" }));

export function evaluateOperation(node: Node & { kind: "operation" }, scope: Scope, run: Evaluation): Value {
  let left = evaluate(node.first, scope, run);
  for (const { operator, operand } of node.rest) {
    const call = callOf(operand, scope, run);
    const right = (): Value => evaluate(operand, scope, run);
    if (/^(?:and|or|&&|\|\|)$/.test(operator))
      left = each(left, run, (value) => shortCircuit(value, operator, right, call));
    else left = operate(left, operator, right(), call);
  }
  return left;
}

function shortCircuit(left: Value, operator: string, right: () => Value, call: Call): Value {
  const { run } = call;
  if (left.kind === "native")
    return operator.length === 2 && operator !== "or" ? operate(left, operator, right(), call) : left;
  const isAnd = operator === "and" || operator === "&&";
  let second: Value = NOTHING;
  const result = decide(left, run, (way) => (way === isAnd ? (second = right()) : left));
  if (left.kind !== "unknown" || result === left || result === second) return result;
  // A test stays one decision, where `name or "dw"` has two values.
  const isTest = alternativesOf(result).every(({ value }) => value.kind === "unknown" || value.kind === "constant");
  return isTest ? outcomeOf(left, operator, second, run) : result;
}

function operate(left: Value, operator: string, right: Value, call: Call): Value {
  const { run } = call;
  return each(left, run, (container) => {
    const changed = containerOperation(container, operator, right, call);
    if (changed) return changed;
    // No way through the program could answer this, and a collection filled in loops has very many.
    if (container.kind === "unknown" && /^(?:not )?in$/.test(operator) && alternativesOf(right).every(holdsUnknown))
      return run.unknown(container.name);
    const plain = /^(?:[-+*/%&|]|\+\+|\/\/)=$/.test(operator) ? operator.slice(0, -1) : operator;
    return eachSettled([container, right], run, ([a = NOTHING, b = NOTHING]) => settledOperation(a, plain, b, call));
  });
}

/** Whether two tests of it could never be told to be the same test. */
function holdsUnknown({ value }: Alternative<Value>): boolean {
  if (value.kind === "dictionary") return true;
  return value.kind === "list" && (value.isOpen || value.items.some((item) => keyOf(item.value) === null));
}

function settledOperation(left: Value, operator: string, right: Value, call: Call): Value {
  const { run } = call;
  const overloaded = run.library.operation(left, operator, right, call);
  if (overloaded) return overloaded;
  const positive = NEGATIONS.get(operator);
  if (positive) return each(settledOperation(left, positive, right, call), run, (value) => negated(value, call));
  if (operator === "==" || operator === "is") return equality(left, right, call);
  if (operator === "in") return membership(left, right, run);
  if (operator === "->") return listOf([left, right], run, "tuple");
  const [a, b] = [numberIn(left), numberIn(right)];
  if (a !== null && b !== null) {
    const result = isDefault(left) || isDefault(right) ? undefined : ARITHMETIC.get(operator)?.(a, b);
    return typeof result === "boolean" || (result !== undefined && Number.isSafeInteger(result))
      ? constant(result)
      : run.unknown("value");
  }
  if (left.kind === "list" && operator === "*" && b !== null && !left.isOpen) {
    run.host.budget.step(Math.max(b, 0) * (left.items.length + 1));
    return listOf(Array.from({ length: b }, () => valuesIn(left)).flat(), run, left.flavour);
  }
  const text = textOperation(left, operator, right, call);
  if (text) return textValue(run.host.budget.built(text));
  if (left.kind === "native" || (left.kind === "object" && call.scope.module.language === "scala"))
    return callMethod(left, operator, withArguments(call, [right]));
  return outcomeOf(left, operator, right, run);
}

function textOperation(left: Value, operator: string, right: Value, call: Call): Text | undefined {
  if (!isString(left) && !isString(right)) return undefined;
  if (operator === "+" || operator === "++") return textOf(left, call).concat(fillerOf(right, call));
  const times = numberIn(right);
  if (left.kind !== "text" || operator !== "*" || times === null) return undefined;
  call.run.host.budget.allowLength(times * Math.max(left.text.value.length, 1));
  call.run.host.budget.step((times * left.text.pieceCount) >> 4);
  return Text.join(Array.from({ length: times }, () => left.text));
}
