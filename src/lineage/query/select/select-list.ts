import { NONE } from "../../../sql/lists.js";
import { HIDDEN_MARK } from "../../../sql/script.js";
import type { Call, Expression } from "../../../sql/tree/expression.js";
import type { SelectItem } from "../../../sql/tree/query.js";
import type { ListPlace, MaybeType } from "../../types/rules.js";
import { LimitExceeded, type ResolverContext } from "../context.js";
import { resolveValue } from "../expressions/expression.js";
import { resolveGenerator } from "../from/generators.js";
import { field, ONE_ROW, opaqueWildcard, Relation, type Entry, type Field } from "../model/relation.js";
import type { Aliases, QueryScope } from "../scope/scope.js";
import { isStar, resolveStar } from "./star-items.js";
import type { Value } from "../model/value.js";
import type { Fingerprint } from "../../fingerprint.js";
import { nameOfPath } from "./namesakes.js";

/** `SELECT *` over a self-join doubles the width each time, so a short text can ask for any number. */
const MAX_COLUMNS = 100_000;

/** The outputs of a select list, as the clauses after it may name them: by an alias, or else by any output's name. */
export class SelectList {
  entries: readonly Entry[] = NONE;
  readonly aliases = new AliasList();
  /** Of the table functions among the items, which change the rows. */
  readonly generators: Fingerprint[] = [];
  private outputs: Relation | null = null;

  get(name: string): Value | undefined {
    return this.aliases.get(name) ?? (this.outputs ??= new Relation(this.entries, ONE_ROW)).named(name).at(0)?.value;
  }
}

class AliasList {
  private values: Map<string, Value> | null = null;

  get(name: string): Value | undefined {
    return this.values?.get(name);
  }

  add({ name, value }: Field): void {
    (this.values ??= new Map()).set(name, value);
  }
}

/** @param keys The grouping keys, where they settle what a name means. */
export function resolveSelectList(
  items: readonly SelectItem[],
  tables: QueryScope,
  keys: Aliases | null,
  context: ResolverContext,
): SelectList {
  const list = new SelectList();
  const entries: Entry[] = [];
  const lateral = context.dialect.meaning.has("lateral-aliases");
  const scope = scopeOfItems(tables, lateral ? { values: list.aliases, rank: "last" } : keys, list, context);
  const place = new ListProgress(items, entries);
  for (const item of items) {
    const { expression, aliases } = item;
    const first = entries.length;
    if (expression.kind === "call" && (aliases.length > 1 || context.types.isGenerator(expression))) {
      const generated = resolveGenerator(expression, aliases, scope, context);
      list.generators.push(generated.fingerprint);
      const { entries: outputs } = generated;
      for (const output of aliases.length > 0 ? outputs : namedAsCall(outputs, expression, place, scope, context))
        entries.push(output);
    } else if (isStar(expression)) {
      for (const output of resolveStar(expression, scope, context)) entries.push(output);
    } else {
      entries.push(resolveItem(item, place, scope, context));
    }
    // A struct's field is an output of that name, as if it had the alias.
    const isField = lateral && expression.kind === "column" && scope.sources.unqualified(expression.path).length > 1;
    for (let index = first; index < entries.length; index++) {
      const output = entries[index];
      if (output?.kind !== "field") continue;
      if (!output.named) place.unnamedBefore++;
      if (aliases.length > 0 || isField) list.aliases.add(output);
    }
    if (entries.length > MAX_COLUMNS) throw new LimitExceeded(`this query has more than ${MAX_COLUMNS} columns`);
    place.position++;
  }
  list.entries = entries;
  return list;
}

/** Where the list has got to. Few engines' names depend on those of other items, so these are gathered on demand. */
class ListProgress implements ListPlace {
  position = 0;
  unnamedBefore = 0;
  private names: Set<string> | null = null;
  private gathered = 0;

  constructor(
    private readonly items: readonly SelectItem[],
    private readonly outputs: readonly Entry[],
  ) {}

  get taken(): ReadonlySet<string> {
    this.names ??= new Set(this.items.flatMap(({ aliases }) => aliases));
    for (const output of this.outputs.slice(this.gathered)) if (output.kind === "field") this.names.add(output.name);
    this.gathered = this.outputs.length;
    return this.names;
  }
}

function scopeOfItems(
  tables: QueryScope,
  aliases: Aliases | null,
  list: SelectList,
  { dialect }: ResolverContext,
): QueryScope {
  const { sources, outer, windows, hasHiddenSources } = tables;
  const hasInner = aliases?.rank !== "last" && dialect.meaning.has("inner-aliases");
  const innerAliases: Aliases | null = hasInner ? { values: list.aliases, rank: "fallback" } : tables.innerAliases;
  return {
    sources,
    outer,
    aliases: aliases ?? tables.aliases,
    innerAliases,
    windows,
    hasHiddenSources,
    namesakes: tables.namesakes === "leftmost" ? "leftmost" : "ambiguous",
  };
}

function namedAsCall(
  outputs: readonly Entry[],
  call: Call,
  place: ListPlace,
  scope: QueryScope,
  context: ResolverContext,
): readonly Entry[] {
  const [only] = outputs.length === 1 ? outputs : [];
  if (only?.kind !== "field" || !context.dialect.meaning.has("generators-named-as-calls")) return outputs;
  return [field(engineName(call, place, undefined, scope, context), only.value)];
}

function resolveItem(
  { expression, aliases }: SelectItem,
  place: ListPlace,
  scope: QueryScope,
  context: ResolverContext,
): Entry {
  const name = aliases.at(0) ?? (expression.kind === "column" ? expression.path.at(-1) : undefined);
  if (name !== undefined) {
    const named = aliases.length > 0 && scope.aliases?.rank === "always" ? scope.aliases.values.get(name) : undefined;
    const isQualified = aliases.length === 0 && expression.kind === "column" && scope.namesakes === "leftmost";
    return field(
      isQualified ? nameOfPath(expression.path, scope) : name,
      named ?? resolveValue(expression, scope, context),
    );
  }
  const unnamed = resolveUnnamed(expression, place, scope, context);
  // Without an alias, `${columns}` may stand for any number of them.
  if (expression.kind === "variable" && context.script.text.startsWith("${", expression.start)) {
    return { ...opaqueWildcard(unnamed.value), mayBeEmpty: expression.name.startsWith(HIDDEN_MARK) };
  }
  return unnamed;
}

/** An item without an alias, under the name that the engine gives it. */
function resolveUnnamed(node: Expression, place: ListPlace, scope: QueryScope, context: ResolverContext): Field {
  const partTypes = context.types.namesArePlain ? undefined : new Map<Expression, MaybeType>();
  const value = resolveValue(node, scope, context, partTypes);
  return { kind: "field", name: engineName(node, place, partTypes, scope, context), value, named: false };
}

function engineName(
  node: Expression,
  place: ListPlace,
  partTypes: ReadonlyMap<Expression, MaybeType> | undefined,
  { sources }: QueryScope,
  { types, script }: ResolverContext,
): string {
  const name = types.outputName(node, place, {
    text: script.text.slice(node.start, node.end),
    unqualified: ({ path }) => sources.unqualified(path),
    typeOf: (part) => partTypes?.get(part) ?? null,
  });
  // Some engines name an output after its whole expression.
  return types.namesArePlain ? name : script.secrets.shownAs(name, node);
}
