import type { Cte, Query } from "../../sql/tree/query.js";
import { isModification } from "../../sql/tree/written.js";
import { LimitExceeded, within, type ResolverContext } from "./context.js";
import { resolveQuery } from "./query.js";
import { field, Relation, settled } from "./model/relation.js";
import { renamed } from "./from/renaming.js";
import type { QueryScope } from "./scope/scope.js";
import { Usage } from "./model/usage.js";
import { UNKNOWN, type Value } from "./model/value.js";
import { resolveValue } from "./expressions/expression.js";

/** CTEs that read later ones are resolved by recursion, and a recursive one is resolved again until nothing is new. */
const MAX_FORWARD_DEPTH = 100;
const MAX_RECURSIVE_ROUNDS = 10_000;

/** The CTEs of one `WITH`, as far as they can be seen from some place. */
export interface CteScope {
  readonly list: CteList;
  /** How many of them are in sight. */
  readonly visible: number;
  readonly outer: CteScope | null;
}

interface Resolved {
  readonly relation: Relation;
  readonly usage: Usage;
}

interface CteState {
  readonly cte: Cte;
  readonly position: number;
  result: Resolved | null;
  resolving: boolean;
  /** What it gives when it reads itself. */
  soFar: Relation | null;
}

class CteList {
  readonly byName = new Map<string, CteState>();
  private depth = 0;

  constructor(
    private readonly ctes: readonly Cte[],
    private readonly scope: QueryScope | null,
    private readonly context: ResolverContext,
    /** Shared by nested lists, whose rounds would multiply. */
    readonly budget: { rounds: number; depth: number },
  ) {
    ctes.forEach((cte, position) =>
      this.byName.set(cte.name.text, { cte, position, result: null, resolving: false, soFar: null }),
    );
  }

  isRecursive({ recursive, body }: Cte): boolean {
    const mayReadItself = recursive || this.context.dialect.meaning.has("implicit-recursion");
    return mayReadItself && anchorOf(body) !== null;
  }

  resolve(entry: CteState): Resolved {
    if (entry.result) return entry.result;
    if (++this.depth > MAX_FORWARD_DEPTH)
      throw new LimitExceeded(`more than ${MAX_FORWARD_DEPTH} CTEs in a row each read a later one`);
    entry.resolving = true;
    let result = this.resolveBody(entry, entry.cte.body);
    while (entry.soFar && sourceCount(result.relation) > sourceCount(entry.soFar)) {
      if (++this.budget.rounds > MAX_RECURSIVE_ROUNDS)
        throw new LimitExceeded("recursive CTEs are nested too deeply to analyse");
      entry.soFar = result.relation;
      result = this.resolveBody(entry, entry.cte.body);
    }
    entry.resolving = false;
    entry.result = result;
    this.depth--;
    return result;
  }

  /** A recursive CTE starts out as its first branch. */
  readItself(entry: CteState): Relation | null {
    const anchor = anchorOf(entry.cte.body);
    if (!entry.soFar && anchor && entry.resolving) {
      // A first branch that names the CTE means a table of that name.
      entry.resolving = false;
      this.byName.delete(entry.cte.name.text);
      entry.soFar = this.resolveBody(entry, anchor).relation;
      this.byName.set(entry.cte.name.text, entry);
      entry.resolving = true;
    }
    return entry.soFar;
  }

  private resolveBody({ cte, position }: CteState, body: Cte["body"]): Resolved {
    const seesAll = cte.recursive || this.context.dialect.meaning.has("lazy-ctes");
    const visible = seesAll ? this.ctes.length : position + Number(this.isRecursive(cte));
    const usage = new Usage(this.context.script);
    const context = within(this.context, { list: this, visible, outer: this.context.ctes }, usage);
    const relation = isModification(body) ? context.modify(body, context) : resolveQuery(body, this.scope, context);
    const added = cte.addedColumns?.map((name) => field(name, UNKNOWN)) ?? [];
    const columns = renamed(relation.entries, cte.columns, cte.name, context, "cte");
    return { relation: settled(new Relation([...columns, ...added], relation), context.types), usage };
  }
}

function anchorOf(body: Cte["body"]): Query | null {
  if (body.kind === "set-operation") return body.first;
  if (body.kind !== "ordered" && body.kind !== "with") return null;
  const anchor = anchorOf(body.body);
  return anchor && body.kind === "with" ? { ...body, body: anchor } : anchor;
}

function sourceCount({ entries }: Relation): number {
  return entries.reduce((sum, { value }) => sum + value.sources.length, 0);
}

/** Resolves each CTE once, and gives the context in which they can be read. */
export function withCtes(ctes: readonly Cte[], scope: QueryScope | null, context: ResolverContext): ResolverContext {
  if (ctes.length === 0) return context;
  const list = new CteList(ctes, scope, context, context.ctes?.list.budget ?? { rounds: 0, depth: 0 });
  for (const entry of [...list.byName.values()])
    if (!entry.cte.isExpression) context.usage.defined.push(list.resolve(entry).usage);
  return within(context, { list, visible: ctes.length, outer: context.ctes }, context.usage);
}

/** Resolves the expression that a `WITH` in sight gives this name, where it is used. */
export function valueNamed(name: string, user: QueryScope, context: ResolverContext): Value | undefined {
  for (let scope = context.ctes; scope; scope = scope.outer) {
    const { list } = scope;
    const entry = list.byName.get(name);
    const item = entry?.cte.isExpression && entry.cte.body.kind === "select" ? entry.cte.body.items[0] : undefined;
    if (!entry || !item || entry.position >= scope.visible) continue;
    if (++list.budget.rounds > MAX_RECURSIVE_ROUNDS || ++list.budget.depth > MAX_FORWARD_DEPTH)
      throw new LimitExceeded("the expressions of WITH refer to each other too often to analyse");
    // Its subqueries see only what came before it, so that none can lead back to it.
    const earlier = { list, visible: entry.position, outer: scope.outer };
    const value = resolveValue(item.expression, user, within(context, earlier, context.usage));
    list.budget.depth--;
    return value;
  }
  return undefined;
}

export function readCte(name: string, context: ResolverContext): Relation | null {
  for (let scope = context.ctes; scope; scope = scope.outer) {
    const { list } = scope;
    const entry = list.byName.get(name);
    if (!entry || entry.position >= scope.visible) continue;
    if (entry.resolving) {
      if (list.isRecursive(entry.cte)) return list.readItself(entry);
      continue;
    }
    const { relation, usage } = list.resolve(entry);
    context.usage.ctes.push(usage);
    return relation;
  }
  return null;
}
