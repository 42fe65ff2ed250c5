import { type Spot, Text } from "../../strings/text.js";
import { unknownResult } from "./unknowns.js";

export const OPERATORS: ReadonlyMap<string, (left: number, right: number) => number | boolean> = new Map([
  ["+", (left: number, right: number): number | boolean => left + right],
  ["-", (left, right) => left - right],
  ["*", (left, right) => left * right],
  ["/", (left, right) => Math.trunc(left / right)],
  ["%", (left, right) => left % right],
  ["<", (left, right) => left < right],
  ["<=", (left, right) => left <= right],
  [">", (left, right) => left > right],
  [">=", (left, right) => left >= right],
  ["==", (left, right) => left === right],
  ["!=", (left, right) => left !== right],
  ["&&", (left, right) => left !== 0 && right !== 0],
  ["||", (left, right) => left !== 0 || right !== 0],
  [",", (_, right) => right],
]);

export function numberText(value: number | null, spot: Spot): Text {
  return value === null ? unknownResult("arithmetic", spot) : Text.inserted(String(value), spot);
}

export function numberIn({ value }: Text): number | null {
  return /^\s*-?\d{1,15}\s*$/.test(value) ? Number(value) : null;
}

export function applied(operator: string, left: number | null, right: number | null): number | null {
  const result = left === null || right === null ? NaN : Number(OPERATORS.get(operator)?.(left, right));
  return Number.isSafeInteger(result) ? result : null;
}
