import type { Entity } from "../aspects/entity.js";
import { isSameJson, type JsonObject } from "../../collections/json.js";

export interface SharedList {
  readonly stored: readonly JsonObject[];
  readonly wanted: readonly JsonObject[];
  readonly isOurs: (entry: JsonObject) => boolean;
  /** Entries with the same key say the same thing. */
  readonly keyOf: (entry: JsonObject) => string;
}

/** Replaces our entries in a list that others write too. Where someone else has made the same entry, we add none. */
export function mergeList({ stored, wanted, isOurs, keyOf }: SharedList, { treatment }: Entity): JsonObject[] {
  const foreign = stored.filter((entry) => !isOurs(entry));
  const taken = new Set(foreign.map(keyOf));
  const earlier = stored.filter(isOurs);
  const ours = new Map([...(treatment === "add" ? earlier : []), ...wanted].map((entry) => [keyOf(entry), entry]));
  const next = [...ours].filter(([key]) => !taken.has(key));
  const known = new Map(earlier.map((entry) => [keyOf(entry), entry]));
  // Others' writes may reorder the list, which is no reason to write it again.
  const isSame = next.length === earlier.length && next.every(([key, entry]) => isSameJson(entry, known.get(key)));
  return isSame ? [...stored] : [...foreign, ...next.map(([, entry]) => entry)];
}
