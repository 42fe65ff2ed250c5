import { checkLength } from "../limits.js";
import { asInteger, asKnownText, asText, isTrue, itemsOf, joined } from "../values/conversions.js";
import { printed } from "../values/printing.js";
import { callable, TemplateError, tuple, Unknown, type Args, type Value } from "../values/value.js";
import { braceFormatted, padded, zeroFilled } from "./formatting.js";

type Method = (text: string, args: Args) => Value;

/** These leave a hole as it is. */
const AROUND_HOLES: Record<string, Method> = {
  lower: (text) => text.toLowerCase(),
  casefold: (text) => text.toLowerCase(),
  upper: (text) => text.toUpperCase(),
  capitalize: (text) => capitalized(text),
  title: (text) => text.replace(/\p{L}+/gu, capitalized),
  swapcase: (text) =>
    text.replace(/\p{L}/gu, (letter) => (/\p{Lu}/u.test(letter) ? letter.toLowerCase() : letter.toUpperCase())),
  strip: (text, args) => strippedEnd(strippedStart(text, args.get(0, "chars")), args.get(0, "chars")),
  lstrip: (text, args) => strippedStart(text, args.get(0)),
  rstrip: (text, args) => strippedEnd(text, args.get(0)),
  format: braceFormatted,
  join: (text, args) => joined(itemsOf(args.get(0)).map(textOrHole), text),
  replace: (text, args) =>
    replaced(text, asKnownText(args.get(0)), textOrHole(args.get(1)), asInteger(args.get(2, "count") ?? -1n)),
};

const ON_KNOWN_TEXT: Record<string, Method> = {
  startswith: (text, args) =>
    alternatives(args.get(0)).some((prefix) => text.startsWith(prefix, asInteger(args.get(1) ?? 0n))),
  endswith: (text, args) => alternatives(args.get(0)).some((suffix) => text.endsWith(suffix)),
  removeprefix: (text, args) => (text.startsWith(first(args)) ? text.slice(first(args).length) : text),
  removesuffix: (text, args) => (text.endsWith(first(args)) ? text.slice(0, text.length - first(args).length) : text),
  find: (text, args) => BigInt(text.indexOf(first(args), asInteger(args.get(1) ?? 0n))),
  rfind: (text, args) => BigInt(text.lastIndexOf(first(args))),
  index: (text, args) => found(text.indexOf(first(args), asInteger(args.get(1) ?? 0n))),
  rindex: (text, args) => found(text.lastIndexOf(first(args))),
  count: (text, args) => BigInt(first(args) === "" ? text.length + 1 : text.split(first(args)).length - 1),
  split: (text, args) => split(text, args.get(0, "sep"), args.get(1, "maxsplit")),
  rsplit: (text, args) => {
    const separator = args.get(0, "sep") ?? null;
    const parts = split(
      reversed(text),
      separator === null ? null : reversed(asKnownText(separator)),
      args.get(1, "maxsplit"),
    );
    return parts.map(reversed).reverse();
  },
  splitlines: (text, args) =>
    (text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) =>
      isTrue(args.get(0)) ? line : line.replace(/\r?\n?$/, ""),
    ),
  partition: (text, args) => partitioned(text, first(args), text.indexOf(first(args))) ?? tuple([text, "", ""]),
  rpartition: (text, args) => partitioned(text, first(args), text.lastIndexOf(first(args))) ?? tuple(["", "", text]),
  zfill: (text, args) => zeroFilled(text, asInteger(args.get(0))),
  ljust: (text, args) => padded(text, asInteger(args.get(0)), asKnownText(args.get(1) ?? " "), "<"),
  rjust: (text, args) => padded(text, asInteger(args.get(0)), asKnownText(args.get(1) ?? " "), ">"),
  center: (text, args) => {
    const [width, fill] = [asInteger(args.get(0)), asKnownText(args.get(1) ?? " ")];
    // Python gives the odd space to the left if the width is odd.
    return padded(
      width % 2 === 1 && text.length % 2 === 0 && width > text.length ? fill + text : text,
      width,
      fill,
      "^",
    );
  },
  isdigit: (text) => /^\p{Nd}+$/u.test(text),
  isdecimal: (text) => /^\p{Nd}+$/u.test(text),
  isnumeric: (text) => /^\p{N}+$/u.test(text),
  isalpha: (text) => /^\p{L}+$/u.test(text),
  isalnum: (text) => /^[\p{L}\p{N}]+$/u.test(text),
  isspace: (text) => /^\s+$/.test(text),
  isidentifier: (text) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(text),
  islower: (text) => text === text.toLowerCase() && text !== text.toUpperCase(),
  isupper: (text) => text === text.toUpperCase() && text !== text.toLowerCase(),
};

export function stringMethod(text: string, name: string): Value {
  const isKnown = Object.hasOwn(AROUND_HOLES, name) || Object.hasOwn(ON_KNOWN_TEXT, name);
  return isKnown
    ? callable(`${JSON.stringify(text.slice(0, 200))}.${name}`, (args) => applyStringMethod(name, text, args))
    : undefined;
}

export function applyStringMethod(name: string, text: string, args: Args): Value {
  args.budget.spend(text.length / 100);
  const method = AROUND_HOLES[name];
  return method ? method(text, args) : ON_KNOWN_TEXT[name]?.(asKnownText(text), args);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
}

function first(args: Args): string {
  return asKnownText(args.get(0));
}

function textOrHole(value: Value): string {
  return value instanceof Unknown ? printed(value) : asText(value);
}

function alternatives(value: Value): string[] {
  return (Array.isArray(value) ? value : [value]).map(asKnownText);
}

function found(index: number): bigint {
  if (index < 0) throw new TemplateError("index() does not find its value in the string");
  return BigInt(index);
}

function reversed(text: string): string {
  return Array.from(text).reverse().join("");
}

function strippedStart(text: string, characters: Value): string {
  if (characters === undefined || characters === null) return text.trimStart();
  const unwanted = new Set(asKnownText(characters));
  let start = 0;
  while (unwanted.has(text.charAt(start))) start++;
  return text.slice(start);
}

function strippedEnd(text: string, characters: Value): string {
  return characters === undefined || characters === null
    ? text.trimEnd()
    : reversed(strippedStart(reversed(text), characters));
}

function replaced(text: string, old: string, replacement: string, count: number): string {
  const parts = old === "" ? ["", ...Array.from(text), ""] : text.split(old);
  const changed = count < 0 ? parts : parts.slice(0, count + 1);
  checkLength(text.length + changed.length * replacement.length);
  return [changed.join(replacement), ...parts.slice(changed.length)].join(old);
}

function split(text: string, separator: Value, most: Value): string[] {
  const limit = asInteger(most ?? -1n);
  if (separator === undefined || separator === null) {
    const words = [...text.matchAll(/\S+/g)];
    const rest = limit < 0 ? undefined : words[limit];
    return rest
      ? [...words.slice(0, limit).map(([word]) => word), text.slice(rest.index)]
      : words.map(([word]) => word);
  }
  const between = asKnownText(separator);
  if (between === "") throw new TemplateError("split() is given an empty separator");
  const parts = text.split(between);
  return limit < 0 || limit >= parts.length ? parts : [...parts.slice(0, limit), parts.slice(limit).join(between)];
}

function partitioned(text: string, separator: string, index: number): Value[] | null {
  return index < 0 ? null : tuple([text.slice(0, index), separator, text.slice(index + separator.length)]);
}
