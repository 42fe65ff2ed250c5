import { restoreQuery } from "../../sources/spared-trees.js";
import { coded } from "../../sql/codes.js";
import type { Modification, Statement } from "../../sql/tree/statement.js";
import { LimitExceeded, within, type ResolverContext } from "../query/context.js";
import { ONE_ROW, Relation } from "../query/model/relation.js";
import { Usage } from "../query/model/usage.js";
import { resolveAssignment, resolveDeclaration } from "../routines/values/assignments.js";
import { resolveColumnCheck } from "../statements/column-check.js";
import { resolveReturning, type Changed } from "../statements/assignments.js";
import { resolveBareQuery, resolveCreate, type Created } from "../statements/create.js";
import { resolveInsert, resolveLoad } from "../statements/insert.js";
import { noteRead, type OpenTable, type Store } from "../statements/output.js";
import { resolveMerge, resolveUpdateOrDelete } from "../statements/row-changes.js";
import { typeRulesOf } from "../types/index.js";
import type { Step } from "./run.js";

/** Resolves a step's queries against a store, and gives what it defines. `refused` is a statement past a limit. */
export function resolveStatement(step: Step, store: Store, usage: Usage): Created | "refused" | null {
  const { statement, run } = step;
  restoreQuery(statement, step.script);
  const context: ResolverContext = {
    dialect: run.settings.dialect,
    types: typeRulesOf(run.settings.dialect.name),
    script: step.script,
    routines: store.routines,
    ctes: null,
    usage,
    readTable: (name, into) => read(store.open(name, "read", into), into),
    readDirectory: (uri, span, into) => read(store.openDirectory(uri, span, into), into),
    modify: (change, inner) => modify(change, store, inner),
  };
  if (belongsToIdleCreate(step)) return null;
  try {
    return dispatch(statement, store, context);
  } catch (error) {
    if (!(error instanceof LimitExceeded)) throw error;
    const message = `${error.message}, so the statement is left out of the lineage`;
    usage.faults.push({ ...coded("limit-exceeded"), message, offset: statement.start });
    return "refused";
  }
}

/** A `CREATE … IF NOT EXISTS` of a table that is there does nothing, so the checks that follow it do not apply. */
function belongsToIdleCreate({ run, index, statement }: Step): boolean {
  const previous = statement.kind === "column-check" ? run.steps[index - 1] : undefined;
  return previous?.statement.kind === "create" && previous.statement.start === statement.start && !previous.creates;
}

function read(table: OpenTable, usage: Usage): Relation {
  noteRead(table, usage);
  return table.relation();
}

function dispatch(statement: Statement, store: Store, context: ResolverContext): Created | null {
  switch (statement.kind) {
    case "create":
      return resolveCreate(statement, store, context);
    case "query":
      if (!statement.discarded) return resolveBareQuery(statement.query, statement, context);
      resolveAssignment(statement, context);
      return null;
    case "control":
      if (context.routines) resolveDeclaration(context.routines, context);
      return null;
    case "column-check":
      resolveColumnCheck(statement, store, context);
      return null;
    case "load":
      resolveLoad(statement, store, context);
      return null;
    case "insert":
    case "update":
    case "delete":
    case "merge":
      if (statement.returning.length > 0) modify(statement, store, context);
      else resolveChange(statement, store, context);
      return null;
    case "alter":
    case "drop":
    case "truncate":
    case "use":
    case "rename-schema":
    case "drop-schema":
    case "stand-in":
    case "routine":
    case "unreadable":
      return null;
  }
}

function modify(statement: Modification, store: Store, context: ResolverContext): Relation {
  const usage = new Usage(context.script);
  context.usage.ctes.push(usage);
  const changed = resolveChange(statement, store, within(context, context.ctes, usage));
  return changed ? resolveReturning(changed, context.usage) : new Relation([], ONE_ROW);
}

function resolveChange(statement: Modification, store: Store, context: ResolverContext): Changed | null {
  if (statement.kind === "insert") return resolveInsert(statement, store, context);
  return statement.kind === "merge"
    ? resolveMerge(statement, store, context)
    : resolveUpdateOrDelete(statement, store, context);
}
