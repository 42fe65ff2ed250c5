import type { LateralView } from "../../../sql/tree/query.js";
import { fingerprintOf, mix, type Fingerprint } from "../../fingerprint.js";
import { elementOf } from "../../types/shapes.js";
import type { ResolverContext } from "../context.js";
import { field, ONE_ROW, Relation, valuesOf, type Field } from "../model/relation.js";
import { mixAll, NO_SOURCES, sourcesOf } from "../model/value.js";
import { columnsBelow } from "../scope/dotted-columns.js";
import type { QueryScope } from "../scope/scope.js";
import { resolveGenerator } from "./generators.js";

/** The element of an `ARRAY JOIN` takes the array's place, unless it has a name of its own. */
export function bindArrayJoin(
  { generator, columns, outer }: LateralView,
  scope: QueryScope,
  context: ResolverContext,
): Fingerprint {
  const { sources } = scope;
  const [array] = generator.operands;
  const [name = ""] = columns;
  const path = array?.kind === "column" ? sources.unqualified(array.path) : [];
  const isInPlace = path.at(-1) === name;
  context.usage.addClause("condition", "join", generator, NO_SOURCES, outer ? "LEFT" : "");

  const nested = array?.kind === "column" ? columnsBelow(array, scope) : [];
  if (nested.length > 0) {
    const parts = nested.map((part) => field(part.name, { ...part.value, type: elementOf(part.value.type) }));
    context.usage.addClause("key", "join", generator, sourcesOf(valuesOf(parts)));
    if (isInPlace)
      replaceColumns(
        parts.map((part) => field(`${name}.${part.name}`, part.value)),
        scope,
      );
    else sources.add(new Relation(parts, ONE_ROW), [name], "alias").reach = "qualified";
    return mix(mixAll(fingerprintOf(generator.name), valuesOf(parts)), Number(outer));
  }
  const { entries, fingerprint } = resolveGenerator(generator, columns, scope, context);
  if (isInPlace)
    replaceColumns(
      valuesOf(entries).map((value) => field(path.join("."), value)),
      scope,
    );
  else sources.addRangeVariable(name, new Relation(entries, ONE_ROW), "unlisted");
  return mix(fingerprint, Number(outer));
}

/** An element replaces the column of its name that it came from. */
function replaceColumns(elements: readonly Field[], { sources }: QueryScope): void {
  const byName = new Map(elements.map((element) => [element.name, element]));
  for (const binding of sources.removeFrom(0)) {
    const { relation } = binding;
    const entries = relation.entries.map((entry) => {
      const element = entry.kind === "field" ? byName.get(entry.name) : undefined;
      return element && entry.value.sources.every((source) => element.value.sources.includes(source)) ? element : entry;
    });
    sources.insert({ ...binding, relation: new Relation(entries, relation, relation.label, relation.datasets) });
  }
}
