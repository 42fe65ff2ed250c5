import { checkLength } from "../limits.js";
import { calculate } from "../values/arithmetic.js";
import { asInteger, asKnownText, asNumber, fixed, isTrue, itemsOf } from "../values/conversions.js";
import { attributeOf } from "../values/members.js";
import { asJson, printed, unicodeEscape } from "../values/printing.js";
import { TemplateError, tuple, Undecidable, Unknown, type Args, type Value } from "../values/value.js";
import { percentFormatted, truncated } from "./formatting.js";
import { LIST_FILTERS, type Filter, getter } from "./list-filters.js";
import { applyStringMethod, capitalized } from "./string-methods.js";

const method =
  (name: string): Filter =>
  (value, args) =>
    applyStringMethod(name, printed(value), args);

const orDefault: Filter = (value, args) => {
  const isMissing = value === undefined || (isTrue(args.get(1, "boolean")) && !isTrue(value));
  return isMissing ? (args.has(0, "default_value") ? args.get(0, "default_value") : "") : value;
};

const same: Filter = (value) => value;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&#39;", '"': "&#34;" };
const escaped: Filter = (value) => printed(value).replace(/[&<>'"]/g, (character) => ENTITIES[character] ?? character);

const FILTERS: Record<string, Filter> = {
  map,
  default: orDefault,
  d: orDefault,
  attr: (value, args) => (value instanceof Map ? undefined : attributeOf(value, asKnownText(args.get(0)))),
  string: printed,
  safe: printed,
  escape: escaped,
  e: escaped,
  lower: method("lower"),
  upper: method("upper"),
  capitalize: method("capitalize"),
  trim: method("strip"),
  center: (value, args) => applyStringMethod("center", printed(value), args.with([args.get(0, "width") ?? 80n])),
  title: (value) => printed(value).replace(/[^-\s({[<]+/g, capitalized),
  replace: (value, args) =>
    applyStringMethod(
      "replace",
      printed(value),
      args.with([printed(args.get(0, "old")), printed(args.get(1, "new")), args.get(2, "count")]),
    ),
  format: (value, args) =>
    percentFormatted(printed(value), args.named.size > 0 ? new Map(args.named) : tuple(args.positional)),
  wordcount: (value) => BigInt(asKnownText(printed(value)).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  indent,
  truncate,
  tojson: (value, args) => {
    const width = args.get(0, "indent") ?? null;
    return asJson(value, { indent: width === null ? null : asInteger(width), sortsKeys: true }).replace(
      /[<>&']/g,
      unicodeEscape,
    );
  },
  abs: (value) => (asNumber(value) < 0 ? calculate("*", -1n, value) : calculate("+", 0n, value)),
  int: (value, args) => {
    const number = numberIn(value);
    return number === null ? (args.get(0, "default") ?? 0n) : truncated(number);
  },
  float: (value, args) => {
    const number = numberIn(value);
    return number === null ? (args.get(0, "default") ?? 0) : Number(number);
  },
  round,
  // dbt's. They do something only in YAML, where the text that they give is read as a value again.
  as_bool: same,
  as_number: same,
  as_native: same,
  as_text: same,
};

export function applyFilter(name: string, value: Value, args: Args): Value {
  const filter = Object.hasOwn(FILTERS, name)
    ? FILTERS[name]
    : Object.hasOwn(LIST_FILTERS, name)
      ? LIST_FILTERS[name]
      : undefined;
  if (value instanceof Unknown) throw new Undecidable(value);
  if (!filter) throw new TemplateError(`the filter "${name}" is not known`);
  args.budget.spend(typeof value === "string" ? value.length / 100 : Array.isArray(value) ? value.length : 0);
  return filter(value, args);
}

export function numberIn(value: Value): bigint | number | null {
  if (value === undefined) throw new TemplateError("a number is needed where there is an undefined value");
  if (typeof value !== "string") return typeof value === "object" ? null : asNumber(value);
  const text = asKnownText(value).trim();
  if (/^[-+]?\d{1,1000}$/.test(text)) return BigInt(text);
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(text) ? Number(text) : null;
}

function round(value: Value, args: Args): Value {
  const [number, digits] = [asNumber(value), asInteger(args.get(0, "precision") ?? 0n)];
  const way = args.get(1, "method") ?? "common";
  const scale = 10 ** digits;
  if (way !== "common") return (way === "ceil" ? Math.ceil : Math.floor)(Number(number) * scale) / scale + 0;
  const rounded =
    digits >= 0 ? Number(fixed(Number(number), digits)) : Number(fixed(Number(number) * scale, 0)) * 10 ** -digits;
  return typeof number === "number" ? rounded : digits >= 0 ? number : truncated(rounded);
}

function indent(value: Value, args: Args): Value {
  const width = args.get(0, "width") ?? 4n;
  const margin = typeof width === "string" ? width : printed(calculate("*", " ", width));
  const lines = printed(value).split("\n");
  checkLength(lines.length * margin.length);
  const isIndented = (line: string, index: number): boolean =>
    index === 0 ? isTrue(args.get(1, "first")) : line !== "" || isTrue(args.get(2, "blank"));
  return lines.map((line, index) => (isIndented(line, index) ? margin + line : line)).join("\n");
}

function truncate(value: Value, args: Args): Value {
  const text = asKnownText(value);
  const [length, end] = [asInteger(args.get(0, "length") ?? 255n), asKnownText(args.get(2, "end") ?? "...")];
  if (text.length <= length + asInteger(args.get(3, "leeway") ?? 5n)) return text;
  const kept = text.slice(0, length - end.length);
  return (isTrue(args.get(1, "killwords")) || !kept.includes(" ") ? kept : kept.slice(0, kept.lastIndexOf(" "))) + end;
}

function map(value: Value, args: Args): Value {
  const items = isTrue(value) ? itemsOf(value) : [];
  if (args.has(0))
    return items.map((item) => applyFilter(asKnownText(args.get(0)), item, args.with(args.positional.slice(1))));
  const get = getter(args.named.get("attribute"), args);
  return items.map(get).map((item) => (item === undefined ? args.named.get("default") : item));
}
