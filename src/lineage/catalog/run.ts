import type { LocalTable } from "./local-table.js";
import type { Problem } from "../../sql/script.js";
import type { ParsedScript } from "../../sources/script.js";
import type { Call } from "../../sql/tree/expression.js";
import type { Statement, Use } from "../../sql/tree/statement.js";
import type { TableUse, Usage } from "../query/model/usage.js";
import type { FileSettings } from "../../sources/settings.js";
import type { Created } from "../statements/create.js";
import type { Output } from "../statements/output.js";
import type { Content } from "../schema/shape.js";
import type { Alteration } from "../schema/alteration.js";
import { typeRulesOf } from "../types/index.js";
import type { Definition, Instance, Library } from "../routines/library.js";
import type { Branch } from "../routines/plan/setting.js";
import type { Assigned, VariableScope } from "../routines/variables.js";

/** One script, as a list of steps. */
export interface Run {
  readonly path: string;
  /** Its place in the order in which changes to tables apply. */
  readonly rank: number;
  readonly script: ParsedScript;
  readonly settings: FileSettings;
  readonly library: Library;
  steps: Step[];
  /** Whether it has variables or control flow. */
  isProcedural: boolean;
  /** What planning has to say about calls and dynamic SQL. */
  readonly notices: { readonly problem: Problem; readonly script: ParsedScript; readonly step: Step | undefined }[];
  /** The procedures that it calls, by their own names, and whether it gives them data or takes some from them. */
  readonly calls: { readonly name: string; readonly supplies: boolean }[];
  /** The calls whose procedures are among its steps, each with the outermost routine that it stands in. */
  readonly followed: { readonly callee: Definition; readonly from: Definition | null }[];
}

/** A statement, with the state of the session that it runs in. */
export interface Step {
  readonly run: Run;
  readonly index: number;
  readonly statement: Statement;
  /** What its offsets count in: that of its run, of a routine that is called, or of dynamic SQL. */
  readonly script: ParsedScript;
  /** Where unqualified names are looked for. Empty for the default. */
  readonly namespaces: readonly (readonly string[])[];
  /** Null until its run has variables or control flow. */
  readonly scope: VariableScope | null;
  readonly within: Definition | null;
  /** Whether it stands in a routine or in dynamic SQL. */
  readonly isInner: boolean;
  readonly branch: Branch | null;
  /** The variables that it assigns, by position. */
  readonly sets: readonly (Assigned | null)[];
  /** The functions that have been read again for its calls. */
  readonly instances: ReadonlyMap<Call, Instance> | null;
  /** The table that it creates, as its `Timeline` finds. `IF NOT EXISTS` may make it do nothing. */
  creates: LocalTable | null;
  result: StepResult | null;
}

export interface StepResult {
  readonly usage: Usage;
  /** What a `CREATE` or a bare query defines. */
  readonly created: Created | null;
  readonly writes: readonly { readonly target: TableUse; readonly output: Output }[];
  /** The new content of the variables and the passed-through tables that it changes. */
  readonly contents: ReadonlyMap<object, Content> | null;
  /** Tables that it may have changed in ways that are not known. */
  readonly unknown: readonly TableUse[];
}

/** Choosing a schema does not leave the catalogue. */
export function namespacesAfter({ namespaces }: Use, [current = []]: Step["namespaces"]): Step["namespaces"] {
  return namespaces
    .filter(([schema]) => schema && schema !== "$user")
    .map((namespace) => (namespace.length === 1 ? [...current.slice(-2, -1), ...namespace] : namespace));
}

/** The last that does more than check columns or set a variable. */
export function lastStepOf({ steps }: Run): Step | undefined {
  return steps.findLast(
    ({ statement }) =>
      statement.kind !== "column-check" &&
      statement.kind !== "control" &&
      !(statement.kind === "query" && statement.discarded),
  );
}

export function alterationOf(change: Alteration["change"], { run, script, statement }: Step): Alteration {
  const { rank, settings } = run;
  const types = typeRulesOf(settings.dialect.name);
  return { change, script, offset: statement.start, types, rank, migration: settings.migration };
}

export function compareSteps(left: Step, right: Step): number {
  return left.run.rank - right.run.rank || left.index - right.index;
}
