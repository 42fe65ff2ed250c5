import { absolutePath } from "../../hosts/paths.js";
import { placeOf, type Spot, Text } from "../../strings/text.js";
import { numberText } from "./numbers.js";
import type { Shell } from "./shell.js";
import { firstOfUnknownArguments, unknownName, unknownResult } from "./unknowns.js";
import { ARGUMENTS, arrayOf, type Value } from "./variables.js";

export function argumentsOf(shell: Shell): Text[] {
  return [...(shell.variables.get(ARGUMENTS)?.values() ?? [])];
}

/** `$name` */
export function valueOf(name: string, spot: Spot, shell: Shell): Text {
  return asUsed(lookUp(name, "0", spot, shell) ?? Text.EMPTY, spot, shell);
}

/** Undefined if it is certainly not set. */
export function lookUp(name: string, key: string | null, spot: Spot, shell: Shell): Text | undefined {
  if (name === "BASH_SOURCE") return absolutePath(placeOf(spot).file, spot);
  if (name === "?" || name === "!") return unknownResult("status", spot);
  if (name === "$") return Text.unknown("pid", spot);
  if (name === "#") return numberText(countOf(argumentsOf(shell)), spot);
  if (name !== "0" && /^\d+$/.test(name)) return argumentAt(Number(name), spot, shell);
  const value = variable(name, spot, shell);
  if (key === null) return unknownResult(name, spot);
  // An array that was made from something unknown may have any number of items.
  return value.get(key) ?? ([...value.values()].some(unknownName) ? Text.unknown(`${name}_${key}`, spot) : undefined);
}

export function variable(name: string, spot: Spot, shell: Shell): Value {
  const value = shell.variables.get(name);
  if (value) return value;
  // A clause that only another branch sets is left out on this one, where a name would have to come from outside.
  if (/\s/.test(shell.variables.latest(name)?.get("0")?.value ?? "")) return new Map();
  return arrayOf([fromOutside(name, spot, shell)]);
}

function fromOutside(name: string, spot: Spot, { host }: Shell): Text {
  const values = new Set(host.settings.variableSets.map((set) => set.get(name)));
  const [value] = values;
  return value === undefined || values.size > 1 ? Text.unknown(name, spot) : Text.inserted(value, spot);
}

function argumentAt(position: number, spot: Spot, shell: Shell): Text | undefined {
  const items = argumentsOf(shell).slice(0, position);
  for (const [index, item] of items.entries()) {
    const first = firstOfUnknownArguments(item);
    if (first !== null) return fromOutside(String(first + position - index - 1), spot, shell);
  }
  return items[position - 1];
}

export function countOf(items: readonly Text[]): number | null {
  return items.some((item) => firstOfUnknownArguments(item) !== null) ? null : items.length;
}

/** A name belongs to the statement that uses it, so that is where a message should point. Longer SQL keeps its own place. */
export function asUsed(text: Text, spot: Spot, shell: Shell): Text {
  const resolved = shell.unknowns.resolved(text);
  return /\s/.test(resolved.value) ? resolved : resolved.placedAt(spot);
}
