import { NONE } from "../lists.js";

export type DataType =
  /** The name is as written, in lower case with single spaces: `double precision`, `timestamp with time zone`. */
  | { readonly kind: "scalar"; readonly name: string; readonly parameters: readonly string[] }
  | { readonly kind: "array"; readonly element: DataType }
  | { readonly kind: "map"; readonly key: DataType; readonly value: DataType }
  | { readonly kind: "struct"; readonly fields: readonly StructField[] }
  | { readonly kind: "union"; readonly members: readonly DataType[] };

export interface StructField {
  readonly name: string;
  readonly type: DataType;
  readonly comment: string | null;
}

type Scalar = Extract<DataType, { kind: "scalar" }>;

const MAX_SHARED = 20;

/** By name, the first few that have it. A warehouse has millions of columns, and few types. */
const shared = new Map<string, Scalar[]>();

export function sharedScalar(name: string, parameters: readonly string[] = NONE): Scalar {
  const namesakes = shared.get(name) ?? [];
  for (const type of namesakes) if (areSame(type.parameters, parameters)) return type;
  const type: Scalar = { kind: "scalar", name, parameters };
  if (namesakes.length < MAX_SHARED && shared.size < MAX_SHARED ** 2) shared.set(name, [...namesakes, type]);
  return type;
}

function areSame(left: readonly string[], right: readonly string[]): boolean {
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return index === left.length && index === right.length;
}
