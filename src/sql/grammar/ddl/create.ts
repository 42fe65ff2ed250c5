import type { Cursor } from "../../cursor.js";
import { NONE } from "../../lists.js";
import { isTemporaryName } from "../../temporary-names.js";
import type { Query, Source } from "../../tree/query.js";
import type { TableName } from "../../tree/span.js";
import type { BorrowedColumns, CreateTable, Statement } from "../../tree/statement.js";
import { words } from "../../words.js";
import { parseFlow } from "../dml/flows.js";
import { parseElements } from "./columns.js";
import { parseExecutedQuery } from "../procedural/calls.js";
import { parseTableName } from "../common/names.js";
import { derivedSource, NO_PROPERTIES, plainInsert, plainTable, selectAll, tableSource } from "../common/nodes.js";
import { parseRule } from "../procedural/rules.js";
import { ENCLOSING_OBJECTS, INERT_OBJECTS, LOADING_OBJECTS } from "./objects.js";
import { atQuery, parseQuery } from "../queries/queries.js";
import { parseJob, parseRoutine } from "../procedural/routines.js";
import { skipBrackets, skipCluster, skipEnclosingStatement, skipStatement, skipUntil } from "../common/skipping.js";
import { skipSourceOptions } from "../from/source-options.js";
import { parseTableOptions } from "./table-options.js";
import { takeChecks } from "../checks/notes.js";
import { objectChecks } from "../checks/statements.js";
import { fillingOf, targetOfView } from "./engines.js";
import { acceptPrefix } from "../dml/prefixes.js";
import { parseSource } from "../from/sources.js";
import { atStandIn, parseStandIn, parseStream } from "./stand-ins.js";
import { warnOfPassedOver } from "../../passed-over.js";

interface Header {
  readonly object: CreateTable["object"];
  readonly modifiers: readonly string[];
  readonly start: number;
}

const MODIFIERS = words(`
  temporary temp volatile global local private external transactional managed unlogged foreign materialized recursive
  transient secure dynamic iceberg hybrid snapshot streaming live force unique clustered nonclustered columnstore
  fulltext spatial aggregate trusted procedural default constraint remote`);
const VENDOR_MODIFIERS = words(`
  set multiset no noforce editioning editionable noneditionable public shared sharded duplicated immutable blockchain
  interactive read only persistent window`);
const BEFORE_COLUMNS = words("( as");
const TEMPORARY = words("temporary temp volatile");
const ROUTINES = words("function procedure proc trigger event macro");
const JOBS = words("task pipe job scheduled");
const VIEW_ATTRIBUTES = words("algorithm definer sql");
const AFTER_ATTRIBUTES = words("view function procedure trigger event");
const CREATE = words("create");
const VIEW_ENDINGS = words("with no data cascaded local check option schema binding read only");

/** CREATE [OR REPLACE] { modifier } object … */
export function parseCreate(cursor: Cursor): readonly Statement[] {
  const { start } = cursor.advance();
  if (cursor.accept("or") && !cursor.accept("alter") && !cursor.accept("refresh")) cursor.expect("replace");
  if (cursor.atAny(VIEW_ATTRIBUTES)) skipUntil(cursor, AFTER_ATTRIBUTES);
  const modifiers: string[] = [];
  while (atModifier(cursor)) modifiers.push(cursor.advance().word);
  if (cursor.atWords("table", "function") && cursor.peek(2).word !== "(") cursor.advance();
  if (cursor.accept("table") || cursor.acceptIf("dictionaries", "dictionary"))
    return parseRelation(cursor, { object: "table", modifiers, start });
  if (cursor.atWords("view", "log", "on")) return skipStatement(cursor);
  const view = modifiers.includes("materialized") ? "materialized-view" : "view";
  if (cursor.accept("view")) return parseRelation(cursor, { object: view, modifiers, start });
  const checks = objectChecks(cursor, start);
  if (cursor.atAny(ROUTINES) || (cursor.at("package") && cursor.has("packages")))
    return [...checks, ...parseRoutine(cursor, start)];
  if (atStandIn(cursor)) return parseStandIn(cursor, "create", start);
  if (cursor.at("stream") && cursor.has("stages")) return parseStream(cursor, start);
  if (cursor.at("flow")) return [parseFlow(cursor, start)];
  if (cursor.at("rule") && cursor.has("inheritance")) return parseRule(cursor, start);
  if (cursor.atAny(JOBS)) return parseJob(cursor, start);
  if (cursor.previous.word === "aggregate") return skipStatement(cursor);
  skipOtherObject(cursor);
  return checks;
}

function atModifier(cursor: Cursor): boolean {
  if (cursor.atAny(MODIFIERS) || cursor.atKind("variable")) return true;
  return (cursor.atAny(VENDOR_MODIFIERS) || cursor.atWords("event", "table")) && cursor.has("unlisted-options");
}

/** Teradata's (CT | CV) name … */
export function parseShortCreate(cursor: Cursor): readonly Statement[] {
  const { start, word } = cursor.advance();
  return parseRelation(cursor, { object: word === "ct" ? "table" : "view", modifiers: NONE, start });
}

function parseRelation(cursor: Cursor, header: Header): readonly Statement[] {
  const create = parseTable(cursor, header);
  const target = cursor.has("views-into-tables") ? targetOfView(cursor, create) : null;
  if (target && create.query) return [{ ...plainInsert(target, create.query, create.start, create.end), byName: true }];
  const statements = withChecks(cursor, create);
  return cursor.has("clusters") ? [...statements, ...fillingOf(cursor, create)] : statements;
}

export function withChecks(cursor: Cursor, create: CreateTable): readonly Statement[] {
  return [create, ...takeChecks(cursor, create.name, create.start, "once")];
}

function skipOtherObject(cursor: Cursor): readonly Statement[] {
  if (cursor.at("schema") && cursor.has("schema-elements")) {
    skipUntil(cursor, CREATE);
    if (cursor.at("create")) cursor.decline("CREATE within CREATE SCHEMA");
    return NONE;
  }
  if (cursor.atAny(LOADING_OBJECTS)) warnOfPassedOver(cursor);
  if (cursor.atAny(ENCLOSING_OBJECTS) && !cursor.has("optional-semicolons")) return skipEnclosingStatement(cursor);
  if (!cursor.atAny(INERT_OBJECTS)) cursor.fail("TABLE, VIEW or another kind of object");
  return skipStatement(cursor);
}

/** Spark's REPLACE TABLE, and T-SQL's and MySQL's ALTER VIEW, go on as CREATE does. */
export function parseRedefinition(
  cursor: Cursor,
  object: Header["object"],
  name: TableName,
  start: number,
): CreateTable {
  return parseDefinition(cursor, { object, modifiers: NONE, start }, name, false);
}

/** CACHE [LAZY] TABLE name [OPTIONS (…)] [[AS] query] */
export function parseCache(cursor: Cursor): readonly Statement[] {
  const { start } = cursor.advance();
  cursor.accept("lazy");
  if (cursor.at("select") || cursor.at("metadata")) return skipEnclosingStatement(cursor);
  cursor.expect("table");
  const name = parseTableName(cursor);
  if (cursor.accept("options")) skipBrackets(cursor);
  if (cursor.atStatementEnd()) return NONE;
  cursor.accept("as");
  return [{ ...plainTable(name, parseQuery(cursor), start, cursor.previousEnd), object: "view", temporary: true }];
}

function parseTable(cursor: Cursor, header: Header): CreateTable {
  const ifNotExists = cursor.at("if") && cursor.peek().word !== "(" && cursor.accept("if");
  if (ifNotExists) {
    cursor.expect("not");
    cursor.expect("exists");
  }
  const name = parseTableName(cursor);
  const isGlobal = header.modifiers.includes("global") && header.object === "view" && name.parts.length === 1;
  const fullName = isGlobal ? { ...name, parts: ["global_temp", ...name.parts] } : name;
  return parseDefinition(cursor, header, fullName, ifNotExists);
}

/** [LIKE table | PARTITION OF table | CLONE table] [( element, … )] options [[AS] query] */
function parseDefinition(
  cursor: Cursor,
  { object, modifiers, start }: Header,
  name: TableName,
  ifNotExists: boolean,
): CreateTable {
  skipCluster(cursor);
  if (cursor.at(",") && cursor.has("leading-table-options")) skipUntil(cursor, BEFORE_COLUMNS);
  if (cursor.at("(") && cursor.peek().kind === "parameter" && cursor.has("view-parameters")) skipBrackets(cursor);
  let borrowed = acceptBorrowed(cursor);
  let original = acceptOriginal(cursor);
  // After OF, the brackets only add constraints to columns that are declared elsewhere.
  if (borrowed !== null && cursor.at("(") && cursor.has("inheritance")) skipBrackets(cursor);
  const hasElements = borrowed === null && cursor.at("(") && cursor.peek().word !== "(" && !atQuery(cursor, 1);
  const elements = hasElements ? parseElements(cursor) : NONE;
  const options = parseTableOptions(cursor);
  const model = acceptModel(cursor);
  if (model?.kind === "table" && !cursor.atWords("with", "data")) {
    if (elements.length === 0) borrowed = [{ kind: "like", table: model.name, start: model.start, end: model.end }];
  } else if (model) original = selectAll(model);
  const need = object === "table" || options.properties?.has("provider") ? "optional" : "required";
  let query = original ?? acceptQuery(cursor, need);
  if (cursor.has("tables-as-tables")) parseTableOptions(cursor, options);
  const { comment, location, properties, partitionColumns, parents } = options;
  if (query !== null && modifiers.includes("recursive")) query = asRecursive(query, name, elements);
  if (query === null && !cursor.has("untyped-columns")) refuseUntyped(cursor, elements);
  const lasts = cursor.has("connector-tables") || (cursor.has("lasting-global-tables") && modifiers.includes("global"));
  const temporary =
    (modifiers.some((word) => TEMPORARY.has(word)) && !(lasts && object === "table")) || isTemporaryName(name);
  const columns = borrowed === null && parents.length === 0 ? elements : [...(borrowed ?? parents), ...elements];
  return {
    kind: "create",
    object,
    name,
    temporary,
    ifNotExists,
    columns,
    partitionColumns,
    query,
    comment,
    location,
    properties: properties ?? NO_PROPERTIES,
    start,
    end: cursor.previousEnd,
  };
}

function refuseUntyped(cursor: Cursor, elements: CreateTable["columns"]): void {
  const untyped = elements.find((element) => element.kind === "column" && element.type === null);
  if (untyped?.kind === "column" && cursor.atStatementEnd()) {
    cursor.fail(`a type for the column ${untyped.name}`);
  }
}

function acceptBorrowed(cursor: Cursor): readonly BorrowedColumns[] | null {
  const { start } = cursor;
  const isFile = cursor.atWords("like", "file") && cursor.peek(3).kind === "string";
  if (isFile || (cursor.at("like") && cursor.peek(2).kind === "string")) {
    cursor.skip(isFile ? 4 : 3);
    return NONE;
  }
  if (cursor.accept("of")) {
    parseTableName(cursor);
    return NONE;
  }
  const kind = cursor.accept("like") ? "like" : cursor.acceptWords("partition", "of") ? "inherits" : null;
  return kind === null ? null : [{ kind, table: parseTableName(cursor), start, end: cursor.previousEnd }];
}

/** [SHALLOW | DEEP] (CLONE | COPY) table */
function acceptOriginal(cursor: Cursor): Query | null {
  const isCopy =
    cursor.acceptWords("shallow", "clone") ||
    cursor.acceptWords("deep", "clone") ||
    (cursor.peek().word !== "grants" && (cursor.accept("clone") || cursor.accept("copy")));
  if (!isCopy) return null;
  const rows = selectAll(tableSource(parseTableName(cursor)));
  skipSourceOptions(cursor);
  return rows;
}

/** AS (table | call) | AS REPLICA OF view */
function acceptModel(cursor: Cursor): Source | null {
  if (cursor.acceptWords("as", "replica", "of"))
    return derivedSource(selectAll(tableSource(parseTableName(cursor))), null);
  if (!cursor.at("as") || !cursor.has("tables-as-tables") || cursor.peek().word === "(" || atQuery(cursor, 1))
    return null;
  const hasPrefix = cursor.lookAhead(acceptPrefix, cursor.token.end);
  if (hasPrefix) return null;
  cursor.advance();
  return cursor.peek().word === "(" ? parseSource(cursor) : tableSource(parseTableName(cursor));
}

function acceptQuery(cursor: Cursor, need: "optional" | "required"): Query | null {
  if (need === "required" && !cursor.at("as")) cursor.fail("AS");
  if (!cursor.accept("as") && !(cursor.has("optional-as") && atQuery(cursor, cursor.at("(") ? 1 : 0))) {
    cursor.couldBe("a table option, AS");
    return null;
  }
  if (cursor.at("execute")) return parseExecutedQuery(cursor);
  while (acceptPrefix(cursor));
  const query = parseQuery(cursor);
  if (cursor.at("with") && VIEW_ENDINGS.has(cursor.peek().word)) while (cursor.atAny(VIEW_ENDINGS)) cursor.advance();
  if (cursor.at("distributed") || cursor.at("constraint")) skipStatement(cursor);
  return query;
}

/** PostgreSQL defines `CREATE RECURSIVE VIEW v (a) AS q` as `WITH RECURSIVE v (a) AS (q) SELECT a FROM v`. */
function asRecursive(body: Query, name: TableName, elements: CreateTable["columns"]): Query {
  const own = { ...name, parts: name.parts.slice(-1) };
  const columns = elements.flatMap((element) => (element.kind === "column" ? [element.name] : []));
  const cte = { name: { text: own.parts.join(), start: name.start, end: name.end }, columns, recursive: true, body };
  return { kind: "with", ctes: [cte], body: selectAll(tableSource(own)), start: body.start, end: body.end };
}
