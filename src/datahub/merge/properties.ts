import * as v from "valibot";
import type { Entity } from "../aspects/entity.js";
import { digestOf, objectIn, textIn, without, type JsonObject } from "../../collections/json.js";
import { isLive, isMarkOfAnyRepository, type Author } from "../naming/author.js";

const digests = v.array(v.tuple([v.string(), v.string()]));
/** The value of our own custom property: the name and the digest of each value that we set. */
const claimFormat = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.literal(1), fields: digests, custom: digests }),
);

type Pairs = readonly (readonly [name: string, value: string | undefined])[];

export function mergeProperties(
  stored: JsonObject | undefined,
  entity: Entity,
  { mark }: Author,
): JsonObject | undefined {
  const { properties, treatment } = entity;
  const storedCustom = objectIn(stored?.customProperties);
  if (!properties && storedCustom[mark] === undefined) return stored;
  const parsed = v.safeParse(claimFormat, storedCustom[mark]);
  const claim = parsed.success ? parsed.output : { fields: [], custom: [] };
  const wantedCustom = (properties?.custom ?? []).filter(([name]) => !isMarkOfAnyRepository(name));
  const fields = mergeValues(stored ?? {}, claim.fields, Object.entries(properties?.fields ?? {}), treatment);
  // What a connector once copied from the server gives way to what the server says now.
  const restated = new Set(isLive(mark) ? wantedCustom.map(([name]) => name) : []);
  const others = Object.fromEntries(
    Object.entries(without(storedCustom, mark)).filter(([name]) => !restated.has(name)),
  );
  const custom = mergeValues(others, claim.custom, wantedCustom, treatment);
  const nextClaim = properties && JSON.stringify({ version: 1, fields: fields.claimed, custom: custom.claimed });
  return { ...fields.values, customProperties: { ...custom.values, [mark]: nextClaim } };
}

/** A value is ours to set where there is none, or where it is still the one that we set. */
function mergeValues(
  stored: JsonObject,
  claimed: Pairs,
  wanted: Pairs,
  treatment: Entity["treatment"],
): { values: JsonObject; claimed: Pairs } {
  const values = new Map(Object.entries(stored));
  const ours = new Set(
    claimed
      .filter(([name, digest]) => values.has(name) && digestOf(textIn(values.get(name))) === digest)
      .map(([name]) => name),
  );
  if (treatment !== "add") for (const name of ours) values.delete(name);
  for (const [name, value] of wanted) {
    if (value === undefined || (values.has(name) && !ours.has(name))) continue;
    values.set(name, value);
    ours.add(name);
  }
  const names = [...ours].filter((name) => values.has(name)).sort();
  return {
    values: Object.fromEntries(values),
    claimed: names.map((name) => [name, digestOf(textIn(values.get(name)))]),
  };
}
