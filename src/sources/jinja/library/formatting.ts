import { checkLength } from "../limits.js";
import { asDict, asNumber, fixed } from "../values/conversions.js";
import { hasHole } from "../values/holes.js";
import { attributeOf } from "../values/members.js";
import { printed, represented } from "../values/printing.js";
import { isTuple, TemplateError, Unknown, type Args, type Value } from "../values/value.js";

const PERCENT_FIELD = /%(?:\((\w+)\))?([-0+ ]*)(\d*)(\.\d+)?([^]?)/g;
const BRACED_FIELD = /\{\{|\}\}|\{([^{}!:]*)(?:!([rs]))?(?::([^{}]*))?\}/g;
const SPECIFICATION = /^(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)(,)?(?:\.(\d+))?([sdfx%])?$/;

/** `'%s' % values` */
export function percentFormatted(format: string, values: Value): string {
  const items = Array.isArray(values) && isTuple(values) ? values : [values];
  let next = 0;
  let length = 0;
  const text = format.replace(
    PERCENT_FIELD,
    (_, key: string | undefined, flags: string, width: string, digits = "", type: string) => {
      if (type === "%") return "%";
      if (key === undefined && next >= items.length) throw new TemplateError("a format has too few values");
      const value = key === undefined ? items[next++] : asDict(values).get(key);
      const isText = type === "s" || type === "r" || value instanceof Unknown;
      const padding = flags.includes("-") ? "<" : flags.includes("0") && !isText ? "" : ">";
      const sign = isText ? "" : `${flags.includes("+") ? "+" : ""}${padding === "" ? "0" : ""}`;
      const shown = isText
        ? type === "r"
          ? represented(value)
          : printed(value)
        : "di".includes(type)
          ? truncated(value)
          : value;
      const field = formatted(
        shown,
        `${padding}${sign}${width}${String(digits)}${isText ? "s" : type.replace("i", "d")}`,
      );
      checkLength((length += field.length));
      return field;
    },
  );
  if (next < items.length && (isTuple(values) || typeof values !== "object"))
    throw new TemplateError("a format has too many values");
  return text;
}

export function truncated(value: Value): bigint {
  const number = asNumber(value);
  if (typeof number === "bigint") return number;
  if (!Number.isFinite(number)) throw new TemplateError(`${number} is not a whole number`);
  return BigInt(Math.trunc(number));
}

/** `'{}'.format(…)` */
export function braceFormatted(format: string, args: Args): string {
  let next = 0;
  let length = 0;
  return format.replace(BRACED_FIELD, (written, path?: string, conversion?: string, specification?: string) => {
    if (path === undefined) return written.charAt(0);
    const [name = "", ...attributes] = path.split(".");
    const index = name === "" ? next++ : /^\d+$/.test(name) ? Number(name) : Infinity;
    if (!args.has(index, name)) throw new TemplateError(`a format has no value for ${written}`);
    const value = attributes.reduce(attributeOf, args.get(index, name));
    const field = formatted(conversion === "r" ? represented(value) : value, specification ?? "");
    checkLength((length += field.length));
    return field;
  });
}

function formatted(value: Value, specification: string): string {
  const match = SPECIFICATION.exec(specification);
  if (!match) throw new TemplateError(`the format "${specification}" is not supported`);
  const [, fill, align, sign, zero, width, comma, digits, type] = match;
  checkLength(Number(width));
  const isNumber = typeof value === "bigint" || typeof value === "number" || (typeof value === "boolean" && !!type);
  let text = isNumber ? numberText(value, type, digits) : printed(value);
  if (hasHole(text)) return text;
  if (!isNumber && digits) text = text.slice(0, Number(digits));
  if (comma) text = text.replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));
  if (isNumber && sign && sign !== "-" && !text.startsWith("-")) text = sign + text;
  if (zero && !align && isNumber) return zeroFilled(text, Number(width));
  return padded(text, Number(width), fill ?? zero ?? " ", align ?? (isNumber ? ">" : "<"));
}

function numberText(value: Value, type: string | undefined, digits = "6"): string {
  if (type === "f") return fixed(Number(asNumber(value)), Number(digits));
  if (type === "%") return `${fixed(Number(asNumber(value)) * 100, Number(digits))}%`;
  return type === "x" || type === "d" ? truncated(value).toString(type === "x" ? 16 : 10) : printed(value);
}

export function zeroFilled(text: string, width: number): string {
  const sign = /^[-+]?/.exec(text)?.[0] ?? "";
  return sign + padded(text.slice(sign.length), width - sign.length, "0", ">");
}

/** `align` is one of `<`, `>` and `^`. */
export function padded(text: string, width: number, fill: string, align: string): string {
  checkLength(width);
  const before = align === "<" ? 0 : align === ">" ? width : text.length + Math.floor((width - text.length) / 2);
  return text.padStart(before, fill).padEnd(width, fill);
}
