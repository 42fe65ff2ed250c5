// Rules for the results of functions that several engines share.
import type { Expression } from "../../sql/tree/expression.js";
import type { Binary, Result, Types } from "./engine.js";
import type { MaybeType } from "./rules.js";
import { arrayOf, elementOf, keyOf, mapOf, nameOf, structOf, valueOf } from "./shapes.js";

export type Rule = (types: Types) => MaybeType;

export const first: Rule = (types) => types[0] ?? null;
export const last: Rule = (types) => types.at(-1) ?? null;
export const arrayOfFirst: Rule = (types) => arrayOf(types[0]);
export const elementOfFirst: Rule = (types) => elementOf(types[0]);
export const keysOfFirst: Rule = (types) => arrayOf(keyOf(types[0]));
export const valuesOfFirst: Rule = (types) => arrayOf(valueOf(types[0]));
export const entryOfFirst: Rule = (types) => elementOf(types[0]) ?? valueOf(types[0]);

/** Chooses by the name of the first operand's type. An unknown operand gives an unknown result. */
export function byFirst(choices: Readonly<Record<string, MaybeType | Rule>>, otherwise: MaybeType | Rule = null): Rule {
  return (types) => {
    if (!types[0]) return null;
    const name = nameOf(types[0]);
    const choice = Object.hasOwn(choices, name) ? (choices[name] ?? null) : otherwise;
    return typeof choice === "function" ? choice(types) : choice;
  };
}

export function afterFirst(rule: Rule): Rule {
  return (types) => rule(types.slice(1));
}

/** A function that is an operator under another name. */
export function ofPair(rule: Binary): (types: Types, operands: readonly Expression[]) => MaybeType {
  return ([a, b], [left, right]) => (a && b ? rule(a, b, left ?? null, right ?? null) : null);
}

/** `map(key, value, …)` */
export function mapOfPairs(common: Rule): Rule {
  const everyOther = (types: Types, start: number): Types => types.filter((_, index) => index % 2 === start);
  return (types) => mapOf(common(everyOther(types, 0)), common(everyOther(types, 1)));
}

/** `named_struct('name', value, …)` */
export function namedStruct(types: Types, operands: readonly Expression[]): MaybeType {
  const names = operands.filter((_, index) => index % 2 === 0);
  return structOf(names.map((name, index) => [stringIn(name)?.toLowerCase() ?? null, types[2 * index + 1]]));
}

export function stringIn(node: Expression | null | undefined): string | null {
  return node?.kind === "literal" && node.form === "string" ? node.text : null;
}

/** The 32-bit or the 64-bit type for a literal's digits, or null if neither holds it. */
export function integerHolding(digits: string, narrow: MaybeType, wide: MaybeType): MaybeType {
  if (Number(digits) < 2 ** 31) return narrow;
  return BigInt(digits) < 2n ** 63n ? wide : null;
}

/** A sign that is part of its number, so that the least value of an integer type has that type. */
export function negation(narrow: MaybeType, wide: MaybeType, otherwise: Rule): Result {
  const leastValues = new Map([
    [String(2 ** 31), narrow],
    [String(2n ** 63n), wide],
  ]);
  return (types, [operand]) => (operand?.kind === "literal" ? leastValues.get(operand.text) : null) ?? otherwise(types);
}

/** The value of a whole number that is written out, with or without a sign. */
export function integerIn(node: Expression | null | undefined): number | null {
  if (node?.kind === "operation" && node.operator === "-") {
    const magnitude = integerIn(node.operands[0]);
    return magnitude === null ? null : -magnitude;
  }
  return node?.kind === "literal" && node.form === "number" && /^\d+[lsy]?$/.test(node.text)
    ? parseInt(node.text, 10)
    : null;
}
