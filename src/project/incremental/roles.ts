import { lastStepOf, type Run, type Step } from "../../lineage/catalog/run.js";
import { datasetName, qualify, queryStem, stagedPath } from "../../lineage/names.js";
import { planRuns } from "../../lineage/routines/plan/runs.js";
import type { Extraction } from "../../sources/extractor.js";
import { datasetsIn } from "../../sql/tree/datasets.js";
import { writtenBy } from "../../sql/tree/written.js";
import { wordsOf } from "./search/words.js";
import { locationsIn, schemasMovedBy, shapedBy } from "./statement-roles.js";
import { directoryKeys, keyOf, pairsOf, stageKeys, tableKeys, type Pair } from "./name-keys.js";
import { callerRoles, definerRoles, routineKey } from "./routine-roles.js";
import { temporariesOf, type IsTemporary } from "./temporaries.js";
import { isWritten, type Definition } from "../../lineage/routines/library.js";
import type { Span } from "../../sql/tree/span.js";

/** What a file's syntax trees say that it does, with names as `keyOf` gives them. It may name too much, never too little. */
export interface Roles extends Record<Role, readonly string[]> {
  /** What it may define, alter, rename or drop. */
  readonly shapes: readonly string[];
  /** Those of `shapes` whose columns may depend on what it reads. */
  readonly derives: readonly string[];
  /** Old and new names alike. */
  readonly renames: readonly string[];
  /** Tables that it may give a history or see in a past state: those it alters or renames, or all of a migration's. */
  readonly revises: readonly string[];
  readonly writes: readonly string[];
  readonly reads: readonly string[];
  /** The names that it may have as a bare query. */
  readonly queries: readonly string[];
  /** The schemas that it may rename or drop, old and new names alike. */
  readonly schemas: readonly string[];
  /** Those of `schemas` that it may rename. Dropping several makes none an alias of another. */
  readonly renamedSchemas: readonly string[];
  /** Both names of each of its `pairs`. */
  readonly standIns: readonly string[];
  /** The stages that it gives a URL. */
  readonly stages: readonly string[];
  /** Each synonym or stage that it defines or drops, with what that stands for, or else with itself. */
  readonly pairs: readonly Pair[];
  /** The routines of its own that do more than give a value, and the procedures that it calls. */
  readonly procedures: readonly string[];
  readonly calls: readonly string[];
  /** Those of `procedures` that may be read again at any call, and those whose callers may decide which tables they name. */
  readonly followed: readonly string[];
  readonly templates: readonly string[];
  /** Those of `calls` that it gives data or takes data from. */
  readonly supplies: readonly string[];
  /** The paths of the other files whose procedures are among its steps. */
  readonly ties: readonly string[];
  /** The paths of the files that it runs. */
  readonly runs: readonly string[];
  /** The words of its SQL that cannot be read, as hashes. */
  readonly unreadWords: readonly string[];
}

export const ROLES = [
  "shapes",
  "derives",
  "renames",
  "revises",
  "writes",
  "reads",
  "queries",
  "schemas",
  "renamedSchemas",
  "standIns",
  "stages",
  "procedures",
  "calls",
  "followed",
  "templates",
  "supplies",
  "ties",
  "runs",
  "unreadWords",
] as const;

export type Role = (typeof ROLES)[number];

export function queryNamesOf(path: string): string[] {
  return [keyOf(queryStem(path)), keyOf(`${queryStem(path)}.query`)];
}

type Add = (roles: readonly Role[], names: Iterable<string>) => void;

/** Of an input that has been parsed. */
export function rolesOf({ parsed, runs }: Extraction): Roles {
  const planned = planRuns(parsed ?? []);
  return rolesOfRuns(planned, planned[0]?.library.definitions ?? [], runs);
}

/** @param runs The paths of the files that the input runs. */
export function rolesOfRuns(planned: readonly Run[], definitions: Iterable<Definition>, runs: Iterable<string>): Roles {
  const found = new Map<Role, Set<string>>(ROLES.map((role) => [role, new Set()]));
  const add: Add = (roles, names) => {
    for (const name of names) for (const role of roles) found.get(role)?.add(name);
  };
  const pairs: Pair[] = [];
  for (const run of planned) addRun(run, add, pairs);
  for (const each of definitions) add(definerRoles(each), each.routine.name.slice(-1).map(routineKey));
  for (const [standIn, meaning] of pairs) {
    add(standIn.startsWith("@") && !meaning.startsWith("@") ? ["shapes", "stages"] : ["shapes"], [standIn]);
    add(["standIns"], [standIn, meaning]);
  }
  const of = (role: Role): string[] => [...(found.get(role) ?? [])];
  return {
    shapes: of("shapes"),
    derives: of("derives"),
    renames: of("renames"),
    revises: of("revises"),
    writes: of("writes"),
    reads: of("reads"),
    queries: of("queries"),
    schemas: of("schemas"),
    renamedSchemas: of("renamedSchemas"),
    standIns: of("standIns"),
    stages: of("stages"),
    pairs,
    procedures: of("procedures"),
    calls: of("calls"),
    followed: of("followed"),
    templates: of("templates"),
    supplies: of("supplies"),
    ties: of("ties"),
    runs: [...runs],
    unreadWords: of("unreadWords"),
  };
}

function addRun(run: Run, add: Add, pairs: Pair[]): void {
  const { script } = run;
  const visited = new Set<unknown>();
  const isTemporary = temporariesOf(run);
  for (const step of run.steps) {
    if (step.statement.kind === "stand-in") pairs.push(...pairsOf(step.statement, step));
    else addStep(step, visited, isTemporary, add);
  }
  for (const call of run.calls) add(callerRoles(call), [routineKey(call.name)]);
  for (const { callee } of run.followed) if (callee.script.path !== run.path) add(["ties"], [callee.script.path]);
  for (const { text } of script.hidden) add(["unreadWords"], wordsOf(text).map(String));
  for (const parts of script.inquiry?.tables ?? [])
    add(["reads"], [keyOf(datasetName(qualify(parts, null, script.settings), script.settings).name)]);
  const last = lastStepOf(run)?.statement.kind;
  if (script.mayBeQuery && (last === "query" || last === "unreadable"))
    add(["queries", "shapes", "derives"], queryNamesOf(script.path));
}

/** Whatever a statement names, and neither defines nor writes, it reads. So a new clause needs no word here. */
function addStep(step: Step, visited: Set<unknown>, isTemporary: IsTemporary, add: Add): void {
  const { statement } = step;
  const { settings, script } = step.run;
  const addTable = (roles: readonly Role[], parts: readonly string[]): void =>
    add(settings.migration ? [...roles, "revises"] : roles, tableKeys(parts, step));
  const addDirectory = (role: Role, uri: string): void => {
    add([role], directoryKeys(uri, step));
    add(["reads"], stageKeys(stagedPath(uri)?.stage, step));
  };
  for (const uri of locationsIn(statement)) addDirectory("reads", uri);
  const shaped = shapedBy(statement);
  const makesTemporary = statement.kind === "create" && statement.temporary;
  for (const [roles, parts] of shaped)
    if (!makesTemporary || !isTemporary(parts, step, "after")) addTable(roles, parts);
  for (const { parts } of writtenBy(statement)) if (!isTemporary(parts, step, "before")) addTable(["writes"], parts);

  const target = statement.kind === "insert" || statement.kind === "load" ? statement.target : null;
  // PL/SQL calls a function without arguments by its name alone.
  const mayBeBare = step.run.settings.dialect.syntax.has("packages");
  const addCall = (name: string, form: "call" | "column", span: Span): void => {
    if ((form === "call" || mayBeBare) && isWritten(name, script.text, span)) add(["reads"], [routineKey(name)]);
  };
  const isShaped = new Set(shaped.map(([, parts]) => parts));
  for (const dataset of datasetsIn(statement, visited, addCall)) {
    const { uri, parts } = dataset;
    if (uri !== undefined) addDirectory(dataset === target ? "writes" : "reads", uri);
    else if (parts && dataset !== target && !isShaped.has(parts) && !isTemporary(parts, step, "before"))
      addTable(["reads"], parts);
  }

  const schemas = schemasMovedBy(statement);
  add(statement.kind === "rename-schema" ? ["schemas", "renamedSchemas"] : ["schemas"], [
    ...schemas,
    ...schemas.map(settings.finalSchemaOf),
  ]);
  if (statement.kind === "unreadable")
    add(["unreadWords"], wordsOf(script.text.slice(statement.start, statement.end)).map(String));
}
