import type { Expression } from "../tree/expression.js";
import type { Cte, From, Join, Query, SelectItem, SetBranch, Source } from "../tree/query.js";
import type { Name } from "../tree/span.js";
import { type Aligner, NotUnderstood } from "./aligner.js";
import { lower, lowerKeys, lowerWhole } from "./expressions.js";
import type * as foreign from "./tree.js";

const SELECT_OPTION = /^(?:all|distinct|high_priority|straight_join|sql_(?:\w+_result|\w*cache|calc_found_rows))$/;
const JOIN_TYPES = new Map<string, Join["type"]>([
  ["JOIN", "inner"],
  ["INNER JOIN", "inner"],
  ["LEFT JOIN", "left"],
  ["RIGHT JOIN", "right"],
  ["FULL JOIN", "full"],
  ["CROSS JOIN", "cross"],
]);

export function lowerName(name: string, aligner: Aligner): Name {
  const { parts, start, end } = aligner.name([name]);
  return { text: parts.join("."), start, end };
}

/** The other tree is a linked list of selects: the first holds the `WITH`, and the last the `ORDER BY`. */
export function lowerQuery(head: foreign.Select, aligner: Aligner): Query {
  const start = aligner.index;
  const recursive = head.with?.some((cte) => cte.recursive) ?? false;
  const ctes = (head.with ?? []).map((cte): Cte => ({
    name: lowerName(cte.name, aligner),
    columns: (cte.columns ?? []).map(
      (column) => lowerName(column.type === "column" ? column.path.join(".") : "", aligner).text,
    ),
    recursive,
    body: lowerQuery(cte.stmt, aligner),
  }));
  const first = lowerSelect(head, aligner);
  const rest: SetBranch[] = [];
  let last = head;
  for (; last._next; last = last._next) {
    // The list does not show how INTERSECT binds, nor to which select an inner limit belongs.
    const isUnion = /^union(?: all| distinct)?$/.test(last.set_op ?? "");
    if (!isUnion || last._next.with || last.limit || last.top || last._next.top) throw new NotUnderstood();
    rest.push({
      operator: "union",
      all: last.set_op === "union all",
      byName: null,
      query: lowerSelect(last._next, aligner),
    });
  }
  const united: Query = rest.length === 0 ? first : { kind: "set-operation", first, rest, ...aligner.spanFrom(start) };
  const body = withOrder(united, last, aligner);
  return ctes.length === 0 ? body : { kind: "with", ctes, body, ...aligner.spanFrom(start) };
}

function withOrder(body: Query, select: foreign.Select, aligner: Aligner): Query {
  const keys = lowerKeys(select.orderby ?? [], aligner);
  const top: foreign.Node[] = select.top ? [{ type: "literal", form: "number", text: String(select.top.value) }] : [];
  const limits = (select.limit?.value ?? top).map((limit) => lower(limit, aligner));
  return keys.length + limits.length === 0
    ? body
    : { kind: "ordered", body, keys, limits, tail: null, start: body.start, end: body.end };
}

export function lowerClause(word: string, node: foreign.Node | undefined, aligner: Aligner): Expression | null {
  if (!node) return null;
  aligner.pass(word);
  return lowerWhole(node, aligner);
}

function lowerSelect(select: foreign.Select, aligner: Aligner): Query {
  const { tokens } = aligner;
  aligner.pass("select");
  const first = aligner.index - 1;
  while (SELECT_OPTION.test(tokens.word(aligner.index))) aligner.index++;
  if (select.top) aligner.index += tokens.word(aligner.index + 1) === "(" ? 4 : 2;
  const items = select.columns.map((column, position) => {
    if (position > 0) aligner.pass(",");
    return lowerItem(column, aligner);
  });
  const from = select.from ? lowerFrom(select.from, aligner) : null;
  const where = lowerClause("where", select.where, aligner);
  const keys = select.groupby?.columns
    .map((key, position) => lowerClause(position === 0 ? "by" : ",", key, aligner) ?? [])
    .flat();
  const having = lowerClause("having", select.having, aligner);
  const qualify = lowerClause("qualify", select.qualify, aligner);
  return {
    kind: "select",
    distinct: select.distinct !== undefined,
    distinctOn: [],
    items,
    transform: null,
    from,
    where,
    grouping: keys ? { keys, all: false } : null,
    having,
    windows: [],
    qualify,
    hierarchical: false,
    hiddenClauses: [],
    namedExpressions: [],
    ...aligner.spanFrom(first),
  };
}

function lowerItem({ expr, as }: foreign.Select["columns"][number], aligner: Aligner): SelectItem {
  const first = aligner.index;
  if (aligner.tokens.dialect.syntax.has("alias-assignments") && aligner.tokens.word(first + 1) === "=")
    throw new NotUnderstood();
  const whole = lowerWhole(expr, aligner);
  if (as === undefined) return { expression: whole, aliases: [], ...aligner.spanFrom(first) };
  const aliasIndex = aligner.index - 1;
  aligner.index = aligner.tokens.word(aliasIndex - 1) === "as" ? aliasIndex - 1 : aliasIndex;
  const expression = whole.kind === "column" ? whole : { ...whole, ...aligner.spanFrom(first) };
  return { expression, aliases: [lowerName(as, aligner).text], ...aligner.spanFrom(first) };
}

function lowerFrom([head, ...joined]: readonly foreign.Source[], aligner: Aligner): From {
  if (!head) throw new NotUnderstood();
  aligner.pass("from");
  return { first: lowerSource(head, aligner), steps: joined.map((source) => lowerJoin(source, aligner)) };
}

function lowerJoin(joined: foreign.Source, aligner: Aligner): Join {
  const first = aligner.index;
  const type = joined.join === undefined ? "comma" : JOIN_TYPES.get(joined.join.toUpperCase());
  if (!type) throw new NotUnderstood();
  const source = lowerSource(joined, aligner);
  const on = lowerClause("on", joined.on, aligner);
  const using = (joined.using ?? []).map((name) => lowerName(name, aligner));
  return { kind: "join", type, source, on, using, natural: false, ...aligner.spanFrom(first) };
}

function lowerSource(source: foreign.Source, aligner: Aligner): Source {
  const first = aligner.index;
  const body =
    "select" in source
      ? { kind: "derived" as const, query: lowerQuery(source.select, aligner), lateral: false }
      : { kind: "table" as const, name: aligner.name(source.path), sample: null };
  return {
    ...body,
    alias: source.as === undefined ? null : { name: lowerAlias(source.as, aligner), columns: [] },
    ...aligner.spanFrom(first),
  };
}

/** A grammar that lacks `NATURAL JOIN`, say, takes its first word for an alias. */
export function lowerAlias(alias: string, aligner: Aligner): string {
  if (/^(?:natural|semi|anti|asof|outer|cross|lateral|minus|except|intersect|final)$/i.test(alias))
    throw new NotUnderstood();
  return lowerName(alias, aligner).text;
}
