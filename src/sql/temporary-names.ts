import type { Dialect } from "./dialect.js";
import type { TableName } from "./tree/span.js";
import { words } from "./words.js";

/** What may stand between the `INTO` of a `SELECT` and its table. */
export const TABLE_KINDS = words("temp temporary unlogged local global table");

export function isTemporaryName({ parts }: TableName): boolean {
  return parts.length === 1 && parts[0]?.charAt(0) === "#";
}

/** `tempdb..#x` is `#x`: the engine ignores what qualifies a temporary table. */
export function significantParts(parts: string[], { spelling }: Dialect): string[] {
  return spelling.has("hash-names") && parts.at(-1)?.startsWith("#") ? parts.slice(-1) : parts;
}
