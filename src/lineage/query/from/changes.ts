import { NONE } from "../../../sql/lists.js";
import type { Source } from "../../../sql/tree/query.js";
import type { ResolverContext } from "../context.js";
import { opaqueWildcard, Relation, type Rows, type Wildcard } from "../model/relation.js";
import type { QueryScope } from "../scope/scope.js";
import { renamed } from "./renaming.js";

/**
 * T-SQL's `CHANGETABLE` has the columns that the engine fills, and then its table's primary key. Keys are not known,
 * so any of the table's columns can be named, and `*` cannot be counted.
 */
export function bindChanges(relation: Relation, source: Source, scope: QueryScope, context: ResolverContext): Rows {
  const key: Wildcard = {
    ...opaqueWildcard(),
    tables: context.usage.reads.slice(-1).map(({ table }) => table),
    matches: (name) => relation.wildcards.length > 0 || relation.named(name).length > 0,
    isKey: true,
  };
  const entries = [...relation.fields.filter(({ value }) => value.sources.length === 0), key];
  const { alias } = source;
  const names = alias?.columns.map(({ name }) => name) ?? NONE;
  const listed = names.length > 0 ? renamed(entries, names, source, context) : entries;
  scope.sources.add(
    new Relation(listed, relation, relation.label, relation.datasets),
    alias ? [alias.name] : NONE,
    "alias",
  );
  return relation;
}
