import type { Call } from "../../../sql/tree/expression.js";
import type { SelectItem, Transform } from "../../../sql/tree/query.js";
import type { Span } from "../../../sql/tree/span.js";
import { fingerprintOf, mix, type Fingerprint } from "../../fingerprint.js";
import type { MaybeType } from "../../types/rules.js";
import type { ResolverContext } from "../context.js";
import { resolveValue, typesOf } from "../expressions/expression.js";
import { reportUnresolved } from "../faults.js";
import { field, opaqueWildcard, valuesOf, type Entry, type Field } from "../model/relation.js";
import type { QueryScope } from "../scope/scope.js";
import { expandStar } from "../select/stars.js";
import { computed, mixAll, originAt, sourcesOf, type Members, type Value } from "../model/value.js";
import { inArrays } from "../model/members.js";
import { words } from "../../../sql/words.js";

export interface Generated {
  readonly entries: readonly Entry[];
  /** Of the function and its arguments, which decide how many rows there are. */
  readonly fingerprint: Fingerprint;
  /** Whether the function's alias names its only column too. */
  readonly takesAlias?: boolean;
  /** Whether it is one of the repository's, whose columns are those of its query. */
  readonly isQuery?: boolean;
}

const ELEMENT_GIVERS = words("unnest explode explode_outer posexplode posexplode_outer");

type Output = (position: number, type: MaybeType, inputs?: readonly Value[]) => Value;

function outputsOver(label: Fingerprint, operands: readonly Value[], span: Span, { script }: ResolverContext): Output {
  const whole = (inputs: readonly Value[]): Pick<Value, "fingerprint" | "sources"> => ({
    fingerprint: mixAll(label, inputs),
    sources: sourcesOf(inputs),
  });
  const all = whole(operands);
  return (position, type, inputs = operands) => {
    const { fingerprint, sources } = inputs === operands ? all : whole(inputs);
    return computed({ type, fingerprint: mix(fingerprint, position) }, sources, originAt(script, span, inputs));
  };
}

/** The columns of a table function. `names` are its aliases, if it has any. */
export function resolveGenerator(
  call: Call,
  names: readonly string[],
  scope: QueryScope,
  context: ResolverContext,
): Generated {
  const operands = call.operands.flatMap((operand) => {
    if (operand.kind !== "star") return [resolveValue(operand, scope, context)];
    const entries = expandStar(operand, scope, context);
    reportUnresolved(context, "the columns of *", entries, operand);
    return valuesOf(entries);
  });
  const generated = generatedBy(call, operands, names, context);
  const element = operands.length === 1 ? inArrays(operands[0]?.members, -1) : null;
  return element ? { ...generated, entries: withMembers(generated.entries, element, call, names, context) } : generated;
}

/** The elements of an array of built structs: a column for each field, or one for the struct. */
function withMembers(
  entries: readonly Entry[],
  members: Members,
  call: Call,
  names: readonly string[],
  { dialect }: ResolverContext,
): readonly Entry[] {
  const spreads =
    call.name.startsWith("inline") || (call.name === "unnest" && dialect.meaning.has("unnest-spreads-rows"));
  if (spreads && members.arrays === 0 && names.length <= members.entries.length)
    return members.entries.map((entry, position) =>
      names[position] === undefined ? entry : field(names[position], entry.value),
    );
  const last = entries.at(-1);
  if (!ELEMENT_GIVERS.has(call.name) || last?.kind !== "field") return entries;
  return entries.with(-1, { ...last, value: { ...last.value, members } });
}

function generatedBy(
  call: Call,
  operands: readonly Value[],
  names: readonly string[],
  context: ResolverContext,
): Generated {
  const output = outputsOver(fingerprintOf(call.name), operands, call, context);
  const any = output(-1, null);
  const columns = context.types.generated(call, typesOf(operands));
  if (!columns || columns.length < names.length) {
    const entries =
      names.length > 0 ? names.map((name, position) => field(name, output(position, null))) : [opaqueWildcard(any)];
    return { entries, fingerprint: any.fingerprint };
  }
  const entries = columns.map(({ name, type, inputs }, position) => {
    const ownOperands = inputs?.flatMap((index) => operands[index] ?? []);
    return field(names[position] ?? name, output(position, type, ownOperands));
  });
  return { entries, fingerprint: any.fingerprint, takesAlias: columns[0]?.takesAlias };
}

/** Hive's names for what a script prints, where `AS` gives none. */
const SCRIPT_OUTPUTS = ["key", "value"];

export function resolveTransform(
  { script, columns }: Transform,
  items: readonly SelectItem[],
  inputs: readonly Entry[],
  context: ResolverContext,
): Field[] {
  const span = { start: items[0]?.start ?? 0, end: items.at(-1)?.end ?? 0 };
  reportUnresolved(context, "the columns of *", inputs, span);
  const output = outputsOver(fingerprintOf(script), valuesOf(inputs), span, context);
  const declared = columns.length > 0 ? columns : SCRIPT_OUTPUTS.map((name) => ({ name, type: null }));
  return declared.map(({ name, type }, position) =>
    field(name, output(position, context.types.declared(type ?? { kind: "scalar", name: "string", parameters: [] }))),
  );
}
