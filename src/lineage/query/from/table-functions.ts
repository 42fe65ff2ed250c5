import { call as callNode, column } from "../../../sql/grammar/common/nodes.js";
import type { Source } from "../../../sql/tree/query.js";
import { mix } from "../../fingerprint.js";
import type { ResolverContext } from "../context.js";
import { resolveGenerator } from "./generators.js";
import { field, narrowed, ONE_ROW, valuesOf, Relation, type Entry, type Field, type Rows } from "../model/relation.js";
import type { QueryScope } from "../scope/scope.js";
import { fieldsOf } from "../select/stars.js";
import { computed, mixAll, NO_SOURCES, originAt, sourcesOf, UNKNOWN } from "../model/value.js";
import { reportHiddenReads } from "./hidden-reads.js";
import { tableCall } from "../../routines/values/functions.js";

type FunctionSource = Extract<Source, { kind: "function" }>;

/** `FROM t, t.items` is short for `UNNEST(t.items)`. */
export function unnestedColumn(
  source: Extract<Source, { kind: "table" }>,
  scope: QueryScope,
  context: ResolverContext,
): FunctionSource | null {
  const { parts, start, end } = source.name;
  if (parts.length < 2 || !context.dialect.meaning.has("implicit-unnest") || !isAlias(parts, scope)) return null;
  const unnest = callNode("unnest", [column(parts, start, end)], start, end);
  const alias = source.alias ?? { name: parts.at(-1) ?? "", columns: [] };
  return { kind: "function", calls: [unnest], ordinality: null, alias, start, end };
}

export function isAlias(path: readonly string[], scope: QueryScope | null): boolean {
  return (
    scope !== null &&
    // After `shop.shop`, `shop.orders` is another table.
    (scope.sources.qualifiedBy(path, 1).some(({ qualifier }) => qualifier.at(-2) !== path[0]) ||
      scope.sources.hasRangeVariable(path[0] ?? "") ||
      isAlias(path, scope.outer))
  );
}

export function bindFunction(source: FunctionSource, scope: QueryScope, context: ResolverContext): Rows {
  const { calls, alias, ordinality } = source;
  const declared = alias?.columns ?? [];
  const generated = calls.map((call) => {
    context.usage.addClause("condition", "join", call, NO_SOURCES);
    const own = tableCall(call, scope, context);
    if (!own) reportHiddenReads(call, context);
    return own ?? resolveGenerator(call, [], scope, context);
  });
  const outputs = generated.flatMap(({ entries }) => entries);
  const counter = ordinality === null ? [] : [counterNamed(ordinality, source, context)];

  const [only] = outputs.length === 1 && declared.length === 0 ? outputs : [];
  const rows = narrowed(ONE_ROW, mixAll(0, generated));
  const hasColumns = generated[0]?.isQuery;
  if (only?.kind === "field" && !hasColumns && context.dialect.meaning.has("value-tables")) {
    bindElements(only, alias?.name ?? null, counter, scope);
    return rows;
  }
  const name = alias?.name ?? calls[0]?.name.split(".").at(-1) ?? "";
  const elementIsAlias = (!hasColumns && context.dialect.meaning.has("implicit-unnest")) || generated[0]?.takesAlias;
  // A function that gives one nameless value takes its alias for that column.
  const named = only && alias && elementIsAlias ? [field(alias.name, only.value)] : outputs;
  const entries = withDeclaredColumns([...named, ...counter], source, context, hasColumns ? "query" : "generator");
  scope.sources.add(new Relation(entries, ONE_ROW), [name], "alias");

  return rows;
}

/** An element of unknown type is taken for a struct if it has no alias, and otherwise where a name is found nowhere else. */
function bindElements(element: Field, alias: string | null, counter: readonly Field[], { sources }: QueryScope): void {
  const { value } = element;
  const hasFields = value.members?.arrays === 0 || (value.type ? value.type.kind === "struct" : alias === null);
  if (hasFields) sources.add(new Relation(fieldsOf(value), ONE_ROW), [], "alias");
  if (alias !== null)
    sources.addRangeVariable(alias, new Relation([field(alias, value)], ONE_ROW), hasFields ? "unlisted" : "all");
  else if (!hasFields) sources.add(new Relation([element], ONE_ROW), [], "alias");
  if (counter.length > 0) sources.add(new Relation(counter, ONE_ROW), [], "alias");
}

function counterNamed(name: string, span: FunctionSource, { types, script }: ResolverContext): Field {
  const type = types.declared({ kind: "scalar", name: "bigint", parameters: [] });
  return field(name, computed({ type, fingerprint: 1 }, NO_SOURCES, originAt(script, span)));
}

/** Unlike a query, a function whose outputs are not known for certain has as many as the alias lists. */
function withDeclaredColumns(
  outputs: readonly Entry[],
  { alias, ordinality }: FunctionSource,
  { types }: ResolverContext,
  origin: "query" | "generator",
): readonly Entry[] {
  const declared = alias?.columns ?? [];
  if (declared.length === 0) return outputs;
  const counter = ordinality === null ? undefined : outputs.at(-1);
  // A list with types defines the columns, where one without only renames them.
  const renames = origin === "query" || declared.every(({ type }) => !type);
  const linesUp = renames && declared.length <= outputs.length && outputs.every(({ kind }) => kind === "field");
  // Where they do not line up, each may come from any argument.
  const values = valuesOf(outputs.filter((output) => output !== counter));
  const any = { ...(values[0] ?? UNKNOWN), sources: sourcesOf(values), members: null };
  const columns = declared.map(({ name, type }, position): Field => {
    const isCounter = counter !== undefined && position === declared.length - 1;
    const value = (linesUp ? outputs[position] : isCounter ? counter : undefined)?.value ?? any;
    const known = linesUp || isCounter ? value.type : null;
    return field(name, {
      ...value,
      type: type ? types.declared(type) : known,
      fingerprint: mix(value.fingerprint, position),
    });
  });
  return linesUp ? [...columns, ...outputs.slice(declared.length)] : columns;
}
