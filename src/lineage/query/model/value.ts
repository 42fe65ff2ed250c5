import { sameType } from "../../types/shapes.js";
import type { ParsedScript } from "../../../sources/script.js";
import { addAll, addNew } from "../../../collections/sets.js";
import type { Span } from "../../../sql/tree/span.js";
import { mix, type Fingerprint } from "../../fingerprint.js";
import type { ColumnRef } from "../../model.js";
import type { MaybeType } from "../../types/rules.js";
import type { Entry } from "./relation.js";

export interface Typed {
  readonly type: MaybeType;
  readonly fingerprint: Fingerprint;
  readonly members?: Members | null;
}

/** The fields of a struct that the query builds, each with its own sources. A stored struct has none. */
export interface Members {
  readonly entries: readonly Entry[];
  /** How many arrays lie around the struct. */
  readonly arrays: number;
}

/** What is known of an expression. Values are shared and never changed, so a CTE is worked out once. */
export interface Value extends Typed {
  /** Without repeats. A `ColumnRef` is interned, so that identity is equality. */
  readonly sources: readonly ColumnRef[];
  /** Whether it is a source column, unchanged. */
  readonly copied: boolean;
  readonly comment: string | null;
  /** Null for a table's own column. */
  readonly origin: Origin | null;
  /** The values that it takes in turn, if it comes out of a `UNION`. */
  readonly branches: readonly Value[] | null;
}

/** Where a value is written down. It keeps no node of the tree alive. */
export interface Origin extends Span {
  readonly script: ParsedScript;
  /** In place of the span's text, for a column that `*` stands for. */
  readonly text: string | null;
  /** The values that it reads, other than columns of tables. */
  readonly inputs: readonly Value[];
}

/** Structs within structs can double at each step, so those further down are united as wholes. */
const MAX_UNITED_DEPTH = 2;

/** So many are sooner compared one by one than put in a set. */
const FEW_SOURCES = 6;

export const NO_SOURCES: readonly ColumnRef[] = [];
export const NO_INPUTS: readonly Value[] = [];

export function originAt(
  script: ParsedScript,
  { start, end }: Span,
  inputs = NO_INPUTS,
  text: string | null = null,
): Origin {
  return { script, start, end, text, inputs };
}

export function computed(
  { type, fingerprint, members = null }: Typed,
  sources: readonly ColumnRef[],
  origin: Origin | null,
): Value {
  return { type, fingerprint, sources, copied: false, comment: null, origin, branches: null, members };
}

/** A value of which nothing is known. */
export const UNKNOWN: Value = computed({ type: null, fingerprint: 0 }, NO_SOURCES, null);

export function sourcesOf(values: readonly Value[]): readonly ColumnRef[] {
  let all = NO_SOURCES;
  let many: Set<ColumnRef> | null = null;
  for (const { sources } of values) {
    if (sources.length === 0 || sources === all) continue;
    if (all.length === 0) all = sources;
    else if (many || all.length + sources.length > FEW_SOURCES) addAll((many ??= new Set(all)), sources);
    // The list may be shared, so it is copied.
    else for (const source of sources) if (!all.includes(source)) all = all.toSpliced(all.length, 0, source);
  }
  return many && many.size > all.length ? [...many] : all;
}

/** Whether some expression computes it, as opposed to its being a table's column. */
export function isComputed({ branches, origin, copied }: Value): boolean {
  return branches !== null || (origin !== null && !copied);
}

/** A value that is passed on keeps the expression that computed it; a table's column takes the newest place. */
export function passedOn(value: Value, script: ParsedScript, span: Span, text: string | null): Value {
  if (isComputed(value)) return value;
  const { type, fingerprint, sources, copied, comment, members } = value;
  return {
    type,
    fingerprint,
    sources,
    copied,
    comment,
    origin: originAt(script, span, NO_INPUTS, text),
    branches: null,
    members,
  };
}

/** One of several values, row by row. */
export function eitherOf(branches: readonly Value[], type: MaybeType, depth = 0): Value {
  const first = branches[0] ?? UNKNOWN;
  if (branches.length <= 1) return first;
  return {
    type,
    fingerprint: mixAll(0, branches),
    sources: sourcesOf(branches),
    copied: branches.every((branch) => branch.copied),
    comment: branches.every((branch) => branch.comment === first.comment) ? first.comment : null,
    origin: null,
    branches,
    members:
      depth < MAX_UNITED_DEPTH && branches.some(({ members }) => members) ? unitedMembers(branches, depth) : null,
  };
}

/** Structs line up by position, unless the same names stand in another order. A stored one feeds every field. */
export function unitedMembers(structs: readonly (Typed & Partial<Value>)[], depth = 0): Members | null {
  const built = structs.flatMap(({ members }) => members ?? []);
  const [first] = built;
  if (!first || structs.length === 1) return first ?? null;
  const positions = new Map(first.entries.map((entry, position) => [entry.kind === "field" && entry.name, position]));
  const linesUp = ({ entries, arrays }: Members): boolean =>
    arrays === first.arrays &&
    entries.length === first.entries.length &&
    entries.every((entry, position) => entry.kind === "field" && (positions.get(entry.name) ?? position) === position);
  if (!built.every(linesUp)) return null;
  const stored = structs.flatMap((struct) =>
    !struct.members && struct.sources?.length ? computed(struct, struct.sources, struct.origin ?? null) : [],
  );
  const entries = first.entries.map((entry, position): Entry => {
    const values = built.flatMap((each) => each.entries[position]?.value ?? []);
    const type = values.every((value) => sameType(value.type, entry.value.type)) ? entry.value.type : null;
    return { ...entry, value: eitherOf([...values, ...stored], type, depth + 1) };
  });
  return { entries, arrays: first.arrays };
}

/** What holds whichever of these a name means. */
export function commonTo(readings: readonly Value[]): Value {
  const first = readings[0] ?? UNKNOWN;
  if (readings.every((reading) => reading.fingerprint === first.fingerprint)) return first;
  const sources = first.sources.filter((source) => readings.every((reading) => reading.sources.includes(source)));
  // One more table of which nothing is known does not make it another expression.
  const known = readings.filter((reading) => reading !== UNKNOWN);
  return computed({ type: null, fingerprint: mixAll(1, known) }, sources, null);
}

/** The distinct expressions that a value takes, with unions opened at any depth. */
export function leavesOf(value: Value): readonly Value[] {
  if (!value.branches) return [value];
  const seen = new Set<Value>();
  const waiting = [value];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (addNew(seen, next) && next.branches) for (const branch of next.branches.toReversed()) waiting.push(branch);
  }
  return [...seen].filter((leaf) => !leaf.branches);
}

export function textOf(origin: Origin): string {
  return origin.text ?? origin.script.secrets.shown(origin);
}

export function mixAll(start: Fingerprint, parts: readonly Pick<Typed, "fingerprint">[]): Fingerprint {
  let sum = start;
  for (const { fingerprint } of parts) sum = mix(sum, fingerprint);
  return sum;
}

export function datasetsBehind(values: readonly Value[]): string[] {
  return [...new Set(values.flatMap(({ sources }) => sources.map(({ dataset }) => dataset)))].filter(Boolean).sort();
}
