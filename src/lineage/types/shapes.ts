import type { DataType, StructField } from "../../sql/tree/data-type.js";
import type { MaybeType } from "./rules.js";

export type Scalar = Extract<DataType, { kind: "scalar" }>;

const NO_PARAMETERS: readonly string[] = [];
const MAX_PARTS = 10_000;
const MAX_DEPTH = 100;

export function scalar(name: string, parameters: readonly string[] = NO_PARAMETERS): Scalar {
  return { kind: "scalar", name, parameters };
}

/** A scalar's name, the kind of any other type, and nothing for an unknown one. */
export function nameOf(type: MaybeType | undefined): string {
  if (!type) return "";
  return type.kind === "scalar" ? type.name : type.kind;
}

// A type with an unknown part is unknown as a whole.

export function arrayOf(element: MaybeType | undefined): MaybeType {
  return element ? { kind: "array", element } : null;
}

export function mapOf(key: MaybeType | undefined, value: MaybeType | undefined): MaybeType {
  return key && value ? { kind: "map", key, value } : null;
}

export function structOf(entries: readonly (readonly [name: string | null, type: MaybeType | undefined])[]): MaybeType {
  const fields: StructField[] = [];
  for (const [name, type] of entries) {
    if (name === null || !type) return null;
    fields.push({ name, type, comment: null });
  }
  return { kind: "struct", fields };
}

export function elementOf(type: MaybeType | undefined): MaybeType {
  return type?.kind === "array" ? type.element : null;
}

export function keyOf(type: MaybeType | undefined): MaybeType {
  return type?.kind === "map" ? type.key : null;
}

export function valueOf(type: MaybeType | undefined): MaybeType {
  return type?.kind === "map" ? type.value : null;
}

/** A field of an array of structs is the array of that field, and a field of a map is its entry. */
export function fieldOf(base: MaybeType, name: string): MaybeType {
  if (base?.kind === "array") return arrayOf(fieldOf(base.element, name));
  return base?.kind === "struct" ? (base.fields.find((field) => field.name === name)?.type ?? null) : valueOf(base);
}

export function mapScalars(type: DataType, change: (type: Scalar) => DataType): DataType {
  switch (type.kind) {
    case "scalar":
      return change(type);
    case "array":
      return { kind: "array", element: mapScalars(type.element, change) };
    case "map":
      return { kind: "map", key: mapScalars(type.key, change), value: mapScalars(type.value, change) };
    case "struct":
      return {
        kind: "struct",
        fields: type.fields.map((field) => ({ ...field, type: mapScalars(field.type, change) })),
      };
    case "union":
      return { kind: "union", members: type.members.map((member) => mapScalars(member, change)) };
  }
}

/** Each step of a query may nest a type in itself twice, so a short text can ask for one of any size. */
export function isOfBoundedSize(type: DataType): boolean {
  let parts = 0;
  const fits = (part: DataType, depth: number): boolean =>
    ++parts <= MAX_PARTS && depth <= MAX_DEPTH && partsOf(part).every((inner) => fits(inner, depth + 1));
  return fits(type, 0);
}

function partsOf(type: DataType): readonly DataType[] {
  switch (type.kind) {
    case "scalar":
      return [];
    case "array":
      return [type.element];
    case "map":
      return [type.key, type.value];
    case "struct":
      return type.fields.map((field) => field.type);
    case "union":
      return type.members;
  }
}

export function sameScalar(a: Scalar, b: Scalar): boolean {
  return a === b || (a.name === b.name && a.parameters.join() === b.parameters.join());
}

export function sameType(a: MaybeType, b: MaybeType): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

export function printScalar({ name, parameters }: Scalar): string {
  return parameters.length === 0 ? name : `${name}(${parameters.join(",")})`;
}

/** Hive's notation, which most engines with nested types share. */
export function printAngled(type: DataType): string {
  switch (type.kind) {
    case "scalar":
      return printScalar(type);
    case "array":
      return `array<${printAngled(type.element)}>`;
    case "map":
      return `map<${printAngled(type.key)},${printAngled(type.value)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${field.name}:${printAngled(field.type)}`).join(",")}>`;
    case "union":
      return `uniontype<${type.members.map(printAngled).join(",")}>`;
  }
}
