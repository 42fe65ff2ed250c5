// Impala reads an array or a map as a table: `FROM t, t.items`, or `FROM db.t.items` alone.
import { column } from "../../../sql/grammar/common/nodes.js";
import type { TableName } from "../../../sql/tree/span.js";
import { fingerprintOf, mixText } from "../../fingerprint.js";
import type { MaybeType } from "../../types/rules.js";
import type { ResolverContext } from "../context.js";
import { resolveValue } from "../expressions/expression.js";
import { field, narrowed, ONE_ROW, Relation, type Entry, type Field, type Rows } from "../model/relation.js";
import { Sources } from "../model/sources.js";
import { computed, type Value } from "../model/value.js";
import { scopeOver, type QueryScope } from "../scope/scope.js";
import { fieldsOf } from "../select/stars.js";
import { isAlias } from "./table-functions.js";

/** Null where the name is a table's. */
export function bindCollection(
  name: TableName,
  alias: string | undefined,
  scope: QueryScope,
  context: ResolverContext,
): Rows | null {
  const { parts, start, end } = name;
  const isRelative = parts.length > 1 && isAlias(parts, scope);
  if (!isRelative && parts.length < 3) return null;
  const table = isRelative ? null : context.readTable({ parts: parts.slice(0, 2), start, end }, context.usage);
  const own = new Sources();
  if (table) own.add(table, parts.slice(0, 2), "table");
  const collection = resolveValue(column(parts, start, end), table ? scopeOver(own, null) : scope, context);
  const qualifier = [alias ?? parts.at(-1) ?? ""];
  const { listed, unlisted } = columnsOf(collection, context);
  scope.sources.add(new Relation(listed, ONE_ROW), qualifier, "alias");
  scope.sources.add(new Relation(unlisted, ONE_ROW), qualifier, "alias").reach = "unlisted";
  context.usage.addClause("key", "join", name, collection.sources);
  return narrowed(table ?? ONE_ROW, collection.fingerprint);
}

/** `*` lists a struct's fields in place of the struct, and never the position. */
function columnsOf(collection: Value, { types }: ResolverContext): Record<"listed" | "unlisted", readonly Entry[]> {
  const { type, fingerprint, sources, origin } = collection;
  const part = (name: string, of: MaybeType): Field =>
    field(name, computed({ type: of, fingerprint: mixText(fingerprint, name) }, sources, origin));
  const bigint = types.declared({ kind: "scalar", name: "bigint", parameters: [] });
  const position = field("pos", computed({ type: bigint, fingerprint: fingerprintOf("pos") }, [], origin));
  if (type?.kind !== "map" && type?.kind !== "array")
    return { listed: fieldsOf(part("item", null).value), unlisted: [position] };
  const [keys, counters] = type.kind === "map" ? [[part("key", type.key)], []] : [[], [position]];
  const element = type.kind === "map" ? part("value", type.value) : part("item", type.element);
  return element.value.type?.kind === "struct"
    ? { listed: [...keys, ...fieldsOf(element.value)], unlisted: [element, ...counters] }
    : { listed: [...keys, element], unlisted: counters };
}
