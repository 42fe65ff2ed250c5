import { checkDepth, checkLength } from "../limits.js";
import { wrongType } from "./conversions.js";
import { holeFor } from "./holes.js";
import { Instance, isTuple, Unknown, type Value } from "./value.js";

/** Python's `str`. What is unknown is a hole. */
export function printed(value: Value): string {
  if (typeof value === "string") return value;
  if (value instanceof Instance) return value.text;
  if (value === undefined) return "";
  return Array.isArray(value) || value instanceof Map ? represented(value) : pythonLeaf(value);
}

/** Python's `repr`. */
export function represented(value: Value): string {
  return spelt(value, { leaf: pythonLeaf, key: pythonLeaf, tuples: true, indent: null, sortsKeys: false });
}

export function asJson(value: Value, layout: Pick<Notation, "indent" | "sortsKeys">): string {
  const key = (name: Value): string => jsonLeaf(typeof name === "string" ? name : jsonLeaf(name));
  return spelt(value, { leaf: jsonLeaf, key, tuples: false, ...layout });
}

interface Notation {
  readonly leaf: (value: Value) => string;
  readonly key: (value: Value) => string;
  readonly tuples: boolean;
  readonly indent: number | null;
  readonly sortsKeys: boolean;
}

function spelt(root: Value, { leaf, key, tuples, indent, sortsKeys }: Notation): string {
  let length = 0;
  const counted = (text: string): string => {
    checkLength((length += text.length + 2));
    return text;
  };
  const bracketed = (items: readonly string[], brackets: string, depth: number): string => {
    const lineAt = (level: number): string =>
      indent === null || items.length === 0 ? "" : `\n${" ".repeat(indent * level)}`;
    checkLength((length += 2 + (indent ?? 0) * (depth + 1) * items.length));
    const separator = indent === null ? ", " : `,${lineAt(depth + 1)}`;
    return brackets.charAt(0) + lineAt(depth + 1) + items.join(separator) + lineAt(depth) + brackets.slice(1);
  };
  const spell = (value: Value, depth: number): string => {
    checkDepth(depth);
    if (Array.isArray(value)) {
      const brackets = tuples && isTuple(value) ? (value.length === 1 ? "(,)" : "()") : "[]";
      return bracketed(
        value.map((item) => spell(item, depth + 1)),
        brackets,
        depth,
      );
    }
    if (!(value instanceof Map)) return counted(leaf(value));
    const pairs = sortsKeys ? [...value].sort(([a], [b]) => (printed(a) < printed(b) ? -1 : 1)) : [...value];
    const spellKey = (name: Value): string => (Array.isArray(name) ? spell(name, depth + 1) : counted(key(name)));
    return bracketed(
      pairs.map(([name, item]) => `${spellKey(name)}: ${spell(item, depth + 1)}`),
      "{}",
      depth,
    );
  };
  return spell(root, 0);
}

function pythonLeaf(value: Value): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "bigint") return value.toString();
  if (typeof value === "number") return floatText(value);
  if (value instanceof Unknown) return holeFor(value);
  if (value instanceof Instance) return value.text;
  return value === null ? "None" : "Undefined";
}

function jsonLeaf(value: Value): string {
  if (value === undefined || value instanceof Instance) throw wrongType(value, "plain data");
  if (value === null || typeof value === "boolean") return String(value);
  if (typeof value !== "string") return pythonLeaf(value);
  // The range left out is that of holes.
  return JSON.stringify(value).replace(/[^ -~\ue000-\ufdff]/g, unicodeEscape);
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function quoted(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/[\\\n\r\t]/g, (character) => JSON.stringify(character).slice(1, -1));
  return quote + escaped.replaceAll(quote, `\\${quote}`) + quote;
}

function floatText(number: number): string {
  if (!Number.isFinite(number)) return String(number).toLowerCase().replace("infinity", "inf");
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return number.toExponential().replace(/(?<=e[-+])\d$/, "0$&");
  return Object.is(number, -0) ? "-0.0" : Number.isInteger(number) ? `${number}.0` : String(number);
}
