import type { Assignment, Word } from "unbash";
import { Text } from "../../strings/text.js";
import { type Shell, spotOf } from "../state/shell.js";
import { unknownResult } from "../state/unknowns.js";
import { arrayOf, type Value } from "../state/variables.js";
import { keyOf } from "./parameters.js";
import { fieldsOf, textOf, textOfParts } from "./words.js";

/** What the variable holds afterwards, or the text that is added to it. */
export function assignedValue(node: Assignment, shell: Shell): Value | Text {
  const { name, value, index, append } = node;
  const added = value.type === "Word" && !index ? addedText(node, value, shell) : null;
  if (added) return added;
  const old = (append || index ? shell.variables.get(name) : undefined) ?? new Map<string, Text>();
  shell.host.budget.step(old.size >> 4);
  if (value.type === "ArrayValue") return withElements(old, value.elements, shell);
  const key = keyOf(name, index, shell);
  if (key === null) return arrayOf([unknownResult(name, spotOf(node, shell))]);
  const text = shell.unknowns.assigned(name, textOf(value, shell));
  return new Map(old).set(key, append ? shell.host.budget.built((old.get(key) ?? Text.EMPTY).concat(text)) : text);
}

/** `sql+=…` and `sql="$sql …"`. The second may start from nothing too, unlike `db=${db}_test`. */
function addedText({ name, append }: Assignment, word: Word, shell: Shell): Text | null {
  if (append) return textOf(word, shell);
  const [first, ...others] = word.parts ?? [];
  const [start, ...quoted] = first?.type === "DoubleQuoted" ? first.parts : [first];
  if (start?.text !== `$${name}` && start?.text !== `\${${name}}`) return null;
  if (!shell.variables.latest(name) && !/\s/.test(word.text)) return null;
  return textOfParts(
    quoted.filter((part) => part !== undefined),
    shell,
    "double",
  ).concat(textOfParts(others, shell));
}

/** `(a b)` and `([key]=value)` */
function withElements(old: Value, elements: readonly Word[], shell: Shell): Value {
  const items = new Map(old);
  for (const element of elements) {
    const keyed = element.text.startsWith("[") ? textOf(element, shell) : Text.EMPTY;
    const keyEnd = keyed.value.indexOf("]=");
    if (keyEnd > 0) items.set(keyed.value.slice(1, keyEnd), keyed.slice(keyEnd + 2));
    else for (const field of fieldsOf([element], shell)) items.set(String(items.size), field);
  }
  return items;
}
