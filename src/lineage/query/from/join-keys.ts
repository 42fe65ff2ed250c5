import type { Join } from "../../../sql/tree/query.js";
import type { Name } from "../../../sql/tree/span.js";
import { mix, type Fingerprint } from "../../fingerprint.js";
import type { ResolverContext } from "../context.js";
import { useAsCondition } from "../expressions/expression.js";
import { reportUnresolved } from "../faults.js";
import { chosen } from "../scope/lookup.js";
import { field, ONE_ROW, Relation, without, type Entry, type Field } from "../model/relation.js";
import { hasColumn, mayHaveColumn, merge, visibleEntries, type Binding } from "../scope/binding.js";
import { candidatesIn, type QueryScope } from "../scope/scope.js";
import { eitherOf, passedOn, type Value } from "../model/value.js";

/** Where the two sides of a join start among the scope's bindings. */
interface Sides {
  readonly left: number;
  readonly right: number;
}

/** `USING` and `NATURAL` turn each pair of keys into one column, which `*` lists first. */
export function mergeKeys(join: Join, sides: Sides, scope: QueryScope, context: ResolverContext): Fingerprint {
  const { sources } = scope;
  const left = sources.bindings.slice(sides.left, sides.right);
  const right = sources.bindings.slice(sides.right);
  const keys = join.natural ? sharedNames(join, left, right, context) : join.using;
  const pairs = keys.map((key) => ({ key, holders: [leftHolders(key.text, left, context), right] }));
  let condition = 0;
  const merged = pairs.map(({ key, holders }) => {
    const both = holders.map((side) => keyIn(side, key, scope, context));
    for (const value of both) condition = mix(condition, useAsCondition(value, key, context, "join"));
    return mergedKey(key.text, both, join, context);
  });
  if (join.type === "semi" || join.type === "anti") return condition;
  const listed = inEnginesOrder(merged, join, left, right, context);
  for (const { key, holders } of pairs)
    for (const side of holders) for (const binding of side) merge(binding, key.text);
  for (const binding of listed?.side ?? [])
    if (binding.reach === "all") for (const { name } of binding.relation.fields) merge(binding, name);
  sources.add(
    new Relation(listed?.columns ?? merged, ONE_ROW),
    join.keysAlias === undefined ? [] : [join.keysAlias],
    "alias",
    sides.left,
  );
  return condition;
}

/** The keys with the other columns of one side, where `*` does not simply list the keys first. */
function inEnginesOrder(
  keys: readonly Field[],
  { type }: Join,
  left: readonly Binding[],
  right: readonly Binding[],
  { dialect: { meaning } }: ResolverContext,
): { columns: readonly Entry[]; side: readonly Binding[] } | null {
  const staysInPlace = meaning.has("keys-stay-in-place");
  if (!staysInPlace && !meaning.has("keys-in-table-order")) return null;
  const side = type === "right" && !staysInPlace ? right : left;
  const entries = visibleEntries(side);
  const byName = new Map(keys.map((key) => [key.name, key]));
  const columns = entries.flatMap((entry) => (entry.kind === "field" ? [byName.get(entry.name) ?? entry] : []));
  const ordered = columns.filter(({ name }) => byName.has(name));
  if (columns.length < entries.length || ordered.length !== keys.length) return null;
  if (staysInPlace) return { columns, side };
  return side === left
    ? { columns: ordered, side: [] }
    : { columns: [...ordered, ...without(columns, new Set(byName.keys()))], side };
}

/** The sources to the left of a join in which a key is looked for. */
function leftHolders(name: string, left: readonly Binding[], { dialect }: ResolverContext): readonly Binding[] {
  const likely = left.filter((binding) => mayHaveColumn(binding, name));
  // All of them are named in the error.
  if (likely.length === 0) return left;
  const holders = dialect.meaning.has("keys-from-last-table") ? likely.filter((each) => hasColumn(each, name)) : [];
  return holders.length > 1 ? holders.slice(-1) : likely;
}

function keyIn(side: readonly Binding[], key: Name, scope: QueryScope, context: ResolverContext): Value {
  const value = chosen(key.text, candidatesIn(scope, key.text, side, "bare"), side, key, context);
  return passedOn(value, context.script, key, key.text);
}

function mergedKey(name: string, both: readonly Value[], join: Join, { types, dialect }: ResolverContext): Field {
  const taken = join.type === "full" ? both : join.type === "right" ? both.slice(1) : both.slice(0, 1);
  const type = types.common(both.map((side) => side.type));
  const value = eitherOf(taken, type);
  return field(name, dialect.meaning.has("widened-keys") ? { ...value, type } : value);
}

function sharedNames(
  join: Join,
  left: readonly Binding[],
  right: readonly Binding[],
  context: ResolverContext,
): Name[] {
  const onLeft = visibleEntries(left);
  const onRight = new Relation(visibleEntries(right), ONE_ROW);
  reportUnresolved(context, "the keys of NATURAL JOIN", [...onLeft, ...onRight.wildcards], join);
  return onLeft.flatMap((entry) =>
    entry.kind === "field" && onRight.named(entry.name).length > 0
      ? [{ text: entry.name, start: join.start, end: join.end }]
      : [],
  );
}
