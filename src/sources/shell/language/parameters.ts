import type { ParameterDefaultOperation, ParameterExpansionPart, SimpleExpansionPart, Word } from "unbash";
import { type Spot, Text } from "../../strings/text.js";
import { argumentsOf, valueOf, lookUp, variable, countOf, asUsed } from "../state/look-up.js";
import { numberText } from "../state/numbers.js";
import { type Shell, spotOf, assign } from "../state/shell.js";
import { unknownName, unknownResult } from "../state/unknowns.js";
import { ARGUMENTS } from "../state/variables.js";
import { calculateWord } from "./arithmetic.js";
import type { Chunk } from "./fields.js";
import { operated, sliceOf } from "./operations.js";
import { chunksOfWord, type Quoting, textOf } from "./words.js";

export function expandParameter(
  part: SimpleExpansionPart | ParameterExpansionPart,
  quoting: Quoting,
  shell: Shell,
): Chunk[] {
  const spot = spotOf(part, shell);
  const kind = quoting === "none" ? "expanded" : "plain";
  const { parameter, index, prefix, operation } =
    part.type === "ParameterExpansion" ? part : { ...NO_OPERATION, parameter: part.text.slice(1) };
  // A scheduler fills in `${system.biz.date}` before the shell sees it.
  if (operation?.type === "Unknown") return [{ text: Text.unknown(part.text.slice(2, -1), spot), kind }];
  const every = ["@", "*"].find((sign) => sign === (index?.text ?? parameter));
  if (every && part.type === "SimpleExpansion") return listed(argumentsOf(shell), every, quoting, spot, shell);
  if (every && part.type === "ParameterExpansion") return expandList(part, every, quoting, shell);
  const name = prefix === "!" ? valueOf(parameter, spot, shell).known : parameter;
  const found = name === null ? unknownResult(parameter, spot) : lookUp(name, keyOf(name, index, shell), spot, shell);
  const text = asUsed(found ?? Text.EMPTY, spot, shell);
  if (prefix === "#") return [{ text: numberText(text.known?.length ?? null, spot), kind }];
  if (operation?.type === "Default")
    return withDefault(parameter, found && text, operation, quoting, shell) ?? [{ text, kind }];
  return [{ text: (operation ? operated(text, operation, shell) : text) ?? unknownResult(parameter, spot), kind }];
}

const NO_OPERATION = { index: undefined, prefix: undefined, operation: undefined };

/** Null if it is not known. */
export function keyOf(array: string, index: Word | undefined, shell: Shell): string | null {
  if (!index) return "0";
  if (shell.dictionaries.has(array)) return textOf(index, shell).known;
  const position = calculateWord(index, shell);
  return position === null ? null : String(position + (position < 0 ? (shell.variables.get(array)?.size ?? 0) : 0));
}

/** `${name:-default}` and its kin. Null if the variable's own value stands. */
function withDefault(
  name: string,
  text: Text | undefined,
  { operator, operand }: ParameterDefaultOperation,
  quoting: Quoting,
  shell: Shell,
): Chunk[] | null {
  // Without a value from outside, a script runs with its defaults.
  const isFromOutside = text !== undefined && shell.unknowns.isFromOutside(name, text);
  const isConfigurable = isFromOutside && shell.host.settings.variableSets.some((set) => set.has(name));
  const isUnset = !text || (operator.startsWith(":") && text.value === "") || (isFromOutside && !isConfigurable);
  if (operator.endsWith("?") || (!isUnset && !operator.endsWith("+"))) return null;
  if (isUnset && operator.endsWith("+")) return [{ text: Text.EMPTY, kind: quoting === "none" ? "expanded" : "plain" }];
  const chunks = chunksOfWord(operand, quoting, shell);
  const value = Text.join(chunks.map((chunk) => chunk.text));
  if (isFromOutside && value.value === "") return null;
  if (operator.endsWith("=")) assign(name, value, shell);
  return quoting === "none" && !operand.parts ? [{ text: value, kind: "expanded" }] : chunks;
}

/** `${array[@]}`, `${#array[@]}`, `${!array[@]}`, `${@:2}` */
function expandList(part: ParameterExpansionPart, sign: string, quoting: Quoting, shell: Shell): Chunk[] {
  const { parameter, index, prefix, operation } = part;
  const spot = spotOf(part, shell);
  const value = variable(index ? parameter : ARGUMENTS, spot, shell);
  let items = [...value.values()];
  const isOpen = index ? items.some(unknownName) : countOf(items) === null;
  if (prefix === "#") items = [numberText(isOpen ? null : items.length, spot)];
  else if (prefix === "!")
    items = isOpen ? [numberText(null, spot)] : [...value.keys()].map((key) => Text.inserted(key, spot));
  else if (operation?.type === "Slice") {
    const range = isOpen ? null : sliceOf(operation, items.length + (index ? 0 : 1), shell);
    items = range ? (index ? items : [Text.EMPTY, ...items]).slice(...range) : [unknownResult("slice", spot)];
  } else if (operation?.type === "Default") {
    if (items.length === 0 ? operation.operator.endsWith("-") : operation.operator.endsWith("+"))
      return chunksOfWord(operation.operand, quoting, shell);
  } else if (operation) items = items.map((item) => operated(item, operation, shell) ?? unknownResult(parameter, spot));
  return listed(items, sign, quoting, spot, shell);
}

function listed(items: readonly Text[], sign: string, quoting: Quoting, spot: Spot, shell: Shell): Chunk[] {
  const isJoined = sign === "*" && quoting !== "none";
  const separator = isJoined ? (shell.variables.get("IFS")?.get("0")?.known?.charAt(0) ?? " ") : " ";
  const gap: Chunk = { text: Text.inserted(separator, spot), kind: isJoined ? "plain" : "gap" };
  return items.flatMap((item, index): Chunk[] => {
    const chunk: Chunk = { text: asUsed(item, spot, shell), kind: quoting === "none" ? "expanded" : "plain" };
    return index === 0 ? [chunk] : [gap, chunk];
  });
}
