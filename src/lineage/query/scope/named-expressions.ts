import type { Expression } from "../../../sql/tree/expression.js";
import type { Select } from "../../../sql/tree/query.js";
import { LimitExceeded, type ResolverContext } from "../context.js";
import { valueNamed } from "../ctes.js";
import { resolveValue } from "../expressions/expression.js";
import type { Value } from "../model/value.js";
import type { QueryScope } from "./scope.js";

/** An alias that uses a later one is resolved by recursion. */
const MAX_FORWARD_DEPTH = 50;

/** ClickHouse's aliases: those of a `SELECT`, and of any `WITH` around it. Each is resolved when it is first used. */
export class NamedExpressions {
  private readonly own = new Map<string, Expression>();
  private readonly values = new Map<string, Value>();
  private readonly resolving = new Set<string>();

  constructor(
    { items, namedExpressions }: Select,
    private readonly scope: () => QueryScope,
    private readonly context: ResolverContext,
  ) {
    for (const { aliases, expression } of [...namedExpressions, ...items])
      if (aliases[0] !== undefined) this.own.set(aliases[0], expression);
  }

  /** Inside its own expression, a name means the column. */
  get(name: string): Value | undefined {
    const known = this.values.get(name);
    if (known || this.resolving.has(name)) return known;
    if (this.resolving.add(name).size > MAX_FORWARD_DEPTH)
      throw new LimitExceeded(`more than ${MAX_FORWARD_DEPTH} aliases in a row each use a later one`);
    const own = this.own.get(name);
    const value = own ? resolveValue(own, this.scope(), this.context) : valueNamed(name, this.scope(), this.context);
    this.resolving.delete(name);
    if (value) this.values.set(name, value);
    return value;
  }
}
