// The types and literals of Hive, which Spark took over.
import { sharedScalar } from "../../../sql/tree/data-type.js";
import type { Literal } from "../../../sql/tree/expression.js";
import { integerHolding } from "../results.js";
import type { MaybeType } from "../rules.js";
import { scalar, type Scalar } from "../shapes.js";
import { table, type Table } from "../table.js";

export const BOOLEAN = scalar("boolean");
export const TINYINT = scalar("tinyint");
export const SMALLINT = scalar("smallint");
export const INT = scalar("int");
export const BIGINT = scalar("bigint");
export const FLOAT = scalar("float");
export const DOUBLE = scalar("double");
export const STRING = scalar("string");
export const BINARY = scalar("binary");
export const DATE = scalar("date");
export const TIMESTAMP = scalar("timestamp");
export const VOID = scalar("void");

export const INTEGERS = ["tinyint", "smallint", "int", "bigint"];
export const MAX_PRECISION = 38;

export function decimal(precision: number, scale: number): Scalar {
  return sharedScalar("decimal", [String(Math.min(precision, MAX_PRECISION)), String(Math.min(scale, MAX_PRECISION))]);
}

export function isText({ name }: Scalar): boolean {
  return name === "string" || name === "varchar" || name === "char";
}

export function spellingBy(synonyms: Table<Scalar>): (type: Scalar) => Scalar {
  return (type) => {
    if (type.name !== "decimal" && type.name !== "numeric" && type.name !== "dec")
      return synonyms.get(type.name) ?? type;
    if (type.name === "decimal" && type.parameters.length === 2) return type;
    const [precision = "10", scale = "0"] = type.parameters;
    return scalar("decimal", [precision, scale]);
  };
}

const suffixes = table([
  [TINYINT, "y"],
  [SMALLINT, "s"],
  [BIGINT, "l"],
  [FLOAT, "f"],
  [DOUBLE, "d"],
]);

/** `ofDigits` gives the type of a decimal literal, from the digits before and after its point. */
export function literalBy(ofDigits: (whole: string, fraction: string) => MaybeType): (node: Literal) => MaybeType {
  function ofNumber(text: string): MaybeType {
    const integer = /^\d+$/.test(text) ? integerHolding(text, INT, BIGINT) : null;
    if (integer) return integer;
    const [, whole = "", fraction = "", exponent, suffix] =
      /^0*(\d*)\.?(\d*)(e[-+]?\d+)?(bd|[yslfd])?$/.exec(text) ?? [];
    if (suffix !== undefined && suffix !== "bd") return suffixes.get(suffix) ?? null;
    if (exponent !== undefined) return suffix === undefined ? DOUBLE : null;
    return /^[\d.]+(?:bd)?$/.test(text) ? ofDigits(whole, fraction) : null;
  }

  return ({ form, text }) => {
    if (form === "number") return ofNumber(text);
    if (form === "string") return STRING;
    return form === "boolean" ? BOOLEAN : VOID;
  };
}
