import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import type { Expression, SortKey } from "../../tree/expression.js";
import type { Cte, From, Source } from "../../tree/query.js";
import type { TableName } from "../../tree/span.js";
import type { Assignment, Delete, Modification, Update } from "../../tree/statement.js";
import { words } from "../../words.js";
import { parseAssignment } from "./assignments.js";
import { parseFrom, parseFromSteps } from "../from/from.js";
import { acceptReturning, parseInsert } from "./inserts.js";
import { commaSeparated } from "../common/lists.js";
import { parseMerge } from "./merges.js";
import { atBareAlias, parseLabel, parseTableName } from "../common/names.js";
import { plainSelect, tableSource } from "../common/nodes.js";
import { parseOrdering } from "../queries/ordering.js";
import { acceptTop, parseWhere } from "../queries/selects.js";
import { skipSourceOptions } from "../from/source-options.js";
import { acceptOnly } from "../from/sources.js";
import { parseQuery } from "../queries/queries.js";
import { skipCluster, skipUntil } from "../common/skipping.js";
import { acceptOutput, inEffect } from "./outputs.js";
import { withImplicitJoins } from "./implicit-joins.js";

export interface Target {
  readonly target: TableName;
  readonly alias: string | null;
}

/** MySQL itself joins at most 61. */
const MAX_TARGETS = 100;
const VERBS = words("insert update delete merge");
const WHERE = words("where");
const MODIFIERS = words("low_priority quick ignore");

export function atModification(cursor: Cursor): boolean {
  if (cursor.at("upsert")) return cursor.has("upsert");
  return cursor.atAny(VERBS) || (cursor.at("replace") && cursor.has("replace-statement"));
}

/** Several only where one statement writes several tables. */
export function parseModification(cursor: Cursor, ctes: readonly Cte[], start: number): readonly Modification[] {
  switch (cursor.token.word) {
    case "update":
      return [...parseUpdate(cursor, ctes, start), ...acceptElseInsert(cursor, start)];
    case "delete":
      return parseDelete(cursor, ctes, start);
    case "merge":
      return [parseMerge(cursor, ctes, start)];
    default:
      return parseInsert(cursor, ctes, start);
  }
}

/** Teradata's UPDATE … ELSE INSERT … */
function acceptElseInsert(cursor: Cursor, start: number): readonly Modification[] {
  const isUpsert = cursor.atWords("else", "insert") && cursor.acceptIf("from-before-set", "else");
  return isUpsert ? parseInsert(cursor, NONE, start) : NONE;
}

/** Oracle's ( query ) [alias] in the place of a target is a CTE that is changed. */
export function acceptSubqueryTarget(cursor: Cursor): (Target & { readonly cte: Cte }) | null {
  if (!cursor.at("(") || !cursor.has("subquery-targets")) return null;
  const { start } = cursor;
  cursor.expect("(");
  const body = parseQuery(cursor);
  if (!cursor.acceptWords("with", "check", "option")) cursor.acceptWords("with", "read", "only");
  cursor.expect(")");
  const name = { text: "(subquery)", start, end: cursor.previousEnd };
  const target = { parts: [name.text], start, end: name.end };
  const alias = atBareAlias(cursor) && !cursor.at("values") ? parseLabel(cursor) : null;
  return { target, alias, cte: { name, columns: NONE, recursive: false, body } };
}

export function skipVerb(cursor: Cursor): void {
  cursor.advance();
  acceptTop(cursor);
  while (cursor.has("verb-modifiers") && cursor.atAny(MODIFIERS)) cursor.advance();
}

/** [ONLY] table [[AS] alias] */
export function parseTarget(cursor: Cursor): Target {
  acceptOnly(cursor);
  const target = parseTableName(cursor);
  skipCluster(cursor);
  cursor.acceptIf("inheritance", "*");
  skipSourceOptions(cursor);
  const alias = cursor.accept("as") || atBareAlias(cursor) ? parseLabel(cursor) : null;
  skipSourceOptions(cursor);
  return { target, alias };
}

/** UPDATE target [joins] SET assignment, … [FROM sources] [WHERE condition] [RETURNING …] */
function parseUpdate(cursor: Cursor, ctes: readonly Cte[], start: number): readonly Modification[] {
  skipVerb(cursor);
  const subquery = acceptSubqueryTarget(cursor);
  const written = subquery ? { target: subquery.target, alias: subquery.alias } : parseTarget(cursor);
  const leading = cursor.acceptIf("from-before-set", "from") ? parseFrom(cursor) : null;
  const joined =
    cursor.has("joined-changes") && !cursor.at("set") ? parseFromSteps(cursor, sourceOf(written), []) : null;
  cursor.expect("set");
  const valuesStart = cursor.start;
  const assignments = commaSeparated(cursor, parseAssignment);
  const output = acceptOutput(cursor);
  const trailing = leading || joined || !cursor.accept("from") ? null : parseFrom(cursor);
  const where = parseFilter(cursor);
  const order = acceptOrder(cursor);
  const from = trailing ?? withImplicitJoins(cursor, leading ?? joined, namesOf(written), valuesStart);
  const returning = acceptReturning(cursor);
  const first = joined === null ? findTarget(cursor, written, from) : written;
  const targetInFrom = first !== null;
  const groups =
    joined === null ? [{ ...(first ?? written), assignments }] : groupByTable(assignments, written, joined);
  const updates = groups.map((group): Update => ({
    kind: "update",
    ctes: subquery ? [...ctes, subquery.cte] : ctes,
    ...group,
    from,
    targetInFrom,
    where,
    order,
    returning,
    start,
    end: cursor.previousEnd,
  }));
  return updates.map((update) => inEffect(cursor, update, output));
}

/** DELETE [target, …] FROM target [USING sources] [WHERE condition] [RETURNING …] */
function parseDelete(cursor: Cursor, ctes: readonly Cte[], start: number): readonly Modification[] {
  skipVerb(cursor);
  if (!cursor.has("optional-delete-from")) cursor.expect("from");
  else cursor.accept("from");
  const subquery = acceptSubqueryTarget(cursor);
  const hasSeveral = cursor.has("joined-changes") && !cursor.has("from-before-set");
  const targets = hasSeveral ? commaSeparated(cursor, parseDeleted) : [subquery ?? parseTarget(cursor)];
  if (targets.length > MAX_TARGETS) cursor.exceed(`This statement deletes from more than ${MAX_TARGETS} tables.`);
  const output = acceptOutput(cursor);
  const listed =
    cursor.accept("using") ||
    cursor.acceptIf("from-before-set", ",") ||
    (cursor.has("second-delete-from") && cursor.accept("from"))
      ? parseFrom(cursor)
      : null;
  const filterStart = cursor.start;
  const where = parseFilter(cursor);
  const order = acceptOrder(cursor);
  const from = withImplicitJoins(cursor, listed, targets.flatMap(namesOf), filterStart);
  const returning = acceptReturning(cursor);
  const deletes = targets.map((written): Delete => {
    const found = findTarget(cursor, written, from);
    const { target, alias } = found ?? written;
    return {
      kind: "delete",
      ctes: subquery ? [...ctes, subquery.cte] : ctes,
      target,
      alias,
      from,
      targetInFrom: found !== null,
      where,
      order,
      returning,
      start,
      end: cursor.previousEnd,
    };
  });
  return deletes.map((each) => inEffect(cursor, each, output));
}

function parseDeleted(cursor: Cursor): Target {
  if (cursor.peek().word !== "." || cursor.peek(2).word !== "*") return parseTarget(cursor);
  const { start, end } = cursor.token;
  const target = { parts: [parseLabel(cursor)], start, end };
  cursor.skip(2);
  return { target, alias: null };
}

/** [WHERE (condition | CURRENT OF cursor)] */
function parseFilter(cursor: Cursor): Expression | null {
  if (cursor.acceptIf("from-before-set", "all")) return null;
  if (cursor.atWords("in", "partition")) skipUntil(cursor, WHERE);
  const isPositioned = cursor.acceptWords("where", "current", "of");
  if (isPositioned) parseLabel(cursor);
  return isPositioned ? null : parseWhere(cursor);
}

/** [ORDER BY …] [LIMIT …] */
function acceptOrder(cursor: Cursor): readonly SortKey[] {
  if (!cursor.has("joined-changes") && !cursor.has("query-settings")) return NONE;
  const ordered = parseOrdering(cursor, plainSelect(NONE, null, cursor.token));
  return ordered.kind === "ordered" ? ordered.keys : NONE;
}

function namesOf({ target, alias }: Target): readonly string[] {
  return [alias ?? "", target.parts.at(-1) ?? ""];
}

function sourceOf({ target, alias }: Target): Source {
  return tableSource(target, alias === null ? null : { name: alias, columns: NONE });
}

function tablesOf({ first, steps }: From): Target[] {
  return [first, ...steps.flatMap((step) => (step.kind === "join" ? [step.source] : []))].flatMap((source) => {
    if (source.kind === "nested") return tablesOf(source.from);
    return source.kind === "table" ? [{ target: source.name, alias: source.alias?.name ?? null }] : [];
  });
}

/** In MySQL and T-SQL the target may be one of the sources, named by its alias or again by its name. */
function findTarget(cursor: Cursor, { target: { parts }, alias }: Target, from: From | null): Target | null {
  if (from === null || alias !== null || !cursor.has("joined-changes")) return null;
  const tables = tablesOf(from);
  const isSame = ({ target }: Target): boolean =>
    parts.slice(-target.parts.length).every((part, index, tail) => {
      return part === target.parts.at(index - tail.length);
    });
  return (
    tables.find((table) => parts.length === 1 && table.alias === parts[0]) ??
    tables.find((table) => table.alias === null && isSame(table)) ??
    tables.find(isSame) ??
    null
  );
}

/** MySQL's joined UPDATE may set the columns of several tables. A column without a qualifier is the first table's. */
function groupByTable(
  assignments: readonly Assignment[],
  first: Target,
  from: From,
): (Target & { assignments: Assignment[] })[] {
  const tables = new Map(tablesOf(from).map((table) => [table.alias ?? table.target.parts.at(-1), table]));
  const groups = new Map<TableName, Target & { assignments: Assignment[] }>();
  for (const assignment of assignments) {
    const table = tables.get(assignment.columns[0]?.at(-2)) ?? first;
    const group = groups.get(table.target) ?? { ...table, assignments: [] };
    groups.set(table.target, group);
    group.assignments.push(assignment);
  }
  return [...groups.values()];
}
