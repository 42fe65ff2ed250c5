import { append } from "../../collections/keyed.js";
import { hasUnknownPiece } from "../../sources/unknown-pieces.js";
import { coded } from "../../sql/codes.js";
import { addNew, sortedUnion } from "../../collections/sets.js";
import { NONE } from "../../sql/lists.js";
import type { ParsedScript } from "../../sources/script.js";
import type { Problem } from "../../sql/script.js";
import { withCell } from "../../sql/tree/span.js";
import type { Resolution } from "../catalog/resolve-runs.js";
import type { Run, Step } from "../catalog/run.js";
import type { Diagnostic } from "../model.js";
import { isDirectory } from "../names.js";
import { comparePlaces, compareText } from "../order.js";
import { listed } from "../query/faults.js";
import { tablesBehind, type Wildcard } from "../query/model/relation.js";
import { readUsages, writtenUsages, type Usage, type Fault } from "../query/model/usage.js";
import { conflicts } from "./conflicts.js";
import type { Drafts } from "./drafts.js";

const FILES_REMEDY = "files have no CREATE TABLE, so list the columns in the query, each with its table's alias";
const TABLE_REMEDY =
  "add the CREATE TABLE to the repository, or run `lineage-delta schemas pull` to get it from DataHub or Hive";

/** What the steps have to say, each thing once and in order of place. `origins` is told which step says what. */
export function diagnosticsOf(
  resolution: Resolution,
  queries: Drafts["queries"],
  origins?: Map<Diagnostic, Step>,
): Diagnostic[] {
  const diagnostics = conflicts(resolution);
  const add = (fault: Fault, script: Run["script"], step: Step | undefined): void => {
    const diagnostic = diagnosticOf(fault, script, step && datasetOf(step, queries));
    diagnostics.push(diagnostic);
    // A variable is reported once for its whole file.
    if (step && fault.code !== "unresolved-variable") origins?.set(diagnostic, step);
  };
  const assumed = new Map<string, Diagnostic[][]>();
  for (const run of resolution.runs) {
    const first = diagnostics.length;
    const { script, steps } = run;
    if (script.problems.length > 0) for (const [problem, step] of withUnreadableSteps(run)) add(problem, script, step);
    for (const notice of run.notices) add(notice.problem, notice.script, notice.step);
    for (const step of steps) {
      for (const { faults } of checkedUsages(step))
        for (const fault of faults) add(excused(fault, step), step.script, step);
      const warning = unknownSchemas(step, queries);
      if (warning) add(warning, step.script, step);
    }
    if (diagnostics.length > first + 1)
      for (const kept of oneForEachVariable(diagnostics.splice(first))) diagnostics.push(kept);
    if (script.variant === "assumed") append(assumed, run.path, diagnostics.slice(first));
  }
  for (const variants of assumed.values()) doubtUnsharedErrors(variants);
  return diagnostics.length > 1 ? distinct(diagnostics) : diagnostics;
}

/** A piece that a program works out as it runs may hold any number of columns. */
function excused(fault: Fault, { statement, script, run }: Step): Fault {
  const { settings } = run;
  // Dynamic SQL with several texts may never run as this one.
  if (script.variant === "assumed" && script !== run.script) return { ...fault, severity: "warning" };
  if (fault.code !== "column-count" || !script.isPieced) return fault;
  if (!hasUnknownPiece(script.text, statement, settings.dialect)) return fault;
  const message = `${fault.message}, not counting the SQL that the program adds at run time`;
  return { ...fault, ...coded("dynamic-sql"), message };
}

function diagnosticOf(fault: Fault, script: ParsedScript, dataset: string | undefined): Diagnostic {
  const { severity, code, subject, cause } = fault;
  const { file, line, column, macro, within } = script.locate(fault.offset);
  const message = script.secrets.shownMessage(fault.message, fault.offset) + (macro ? ` (from ${macro})` : "");
  const diagnostic: Diagnostic = { severity, code, message: withCell(message, within), file, line, column };
  if (dataset !== undefined) diagnostic.dataset = dataset;
  if (subject) diagnostic.subject = subject;
  if (cause) diagnostic.cause = cause;
  return diagnostic;
}

/** A way through a template's unknown conditions may never be taken, so only an error that all of them have is sure. */
function doubtUnsharedErrors(variants: readonly (readonly Diagnostic[])[]): void {
  const errors = variants.map((diagnostics) => diagnostics.filter(({ severity }) => severity === "error"));
  const places = errors.map((each) => new Set(each.map(({ file, line, code }) => `${code} ${line} ${file}`)));
  for (const error of errors.flat())
    if (!places.every((each) => each.has(`${error.code} ${error.line} ${error.file}`))) error.severity = "warning";
}

/** One warning for each variable and file is enough to act on. */
function oneForEachVariable(ofOneRun: readonly Diagnostic[]): Diagnostic[] {
  const warned = new Set<string>();
  return ofOneRun.filter(({ code, message }) => code !== "unresolved-variable" || addNew(warned, message));
}

/** Each problem of the script, with the unreadable statement that it lies in. */
function withUnreadableSteps({ script, steps }: Run): [Problem, Step | undefined][] {
  const unreadable = steps
    .filter((step) => step.statement.kind === "unreadable" && step.script === script)
    .sort((left, right) => left.statement.start - right.statement.start);
  let next = 0;
  return script.problems
    .toSorted((left, right) => left.offset - right.offset)
    .map((problem) => {
      while ((unreadable[next]?.statement.end ?? Infinity) < problem.offset) next++;
      const step = unreadable[next];
      return [problem, step && step.statement.start <= problem.offset ? step : undefined];
    });
}

export function datasetOf(step: Step, queries: Drafts["queries"]): string | undefined {
  return (step.result?.writes.at(-1)?.target ?? step.result?.unknown.at(0))?.table.dataset.name ?? queries.get(step);
}

/** The parts of a statement that the engine checks. */
export function checkedUsages({ result, run }: Step): readonly Usage[] {
  if (!result) return NONE;
  const { usage } = result;
  return run.settings.dialect.meaning.has("lazy-ctes") ? readUsages(usage) : writtenUsages(usage);
}

/** One warning for all that a statement leaves out for want of schemas. */
function unknownSchemas(step: Step, queries: Drafts["queries"]): Fault | null {
  const { result, statement } = step;
  if (!result || (result.usage.unresolved.length === 0 && result.usage.ctes.length === 0)) return null;
  if (statement.kind === "query" && !step.sets.some(Boolean) && !queries.has(step) && result.writes.length === 0)
    return null;
  const columns = new Set<string>();
  const phrases = new Set<string>();
  const wildcards = new Set<Wildcard>();
  let first = Infinity;
  for (const { unresolved } of readUsages(result.usage)) {
    for (const { what, entries, offset } of unresolved) {
      if (typeof what === "string") phrases.add(what);
      else columns.add(what.column);
      for (const entry of entries) if (entry.kind === "wildcard") wildcards.add(entry);
      first = Math.min(first, offset);
    }
  }
  if (first === Infinity) return null;
  const { size } = columns;
  if (size > 0) phrases.add(`where ${listed([...columns], "and")} ${size === 1 ? "comes" : "come"} from`);
  const behind = tablesBehind([...wildcards]).map(({ dataset }) => dataset);
  const datasets = sortedUnion([behind.map(({ name }) => name)], compareText);
  const isKey = wildcards.size > 0 && [...wildcards].every((wildcard) => wildcard.isKey);
  const [lack, remedy] = isKey
    ? ["primary key", "list the columns of CHANGETABLE in the query"]
    : ["schema", behind.every(isDirectory) ? FILES_REMEDY : TABLE_REMEDY];
  return {
    ...coded("unknown-schema"),
    message: `cannot tell ${listed([...phrases], "or")} without the ${lack} of ${listed(datasets, "and")}; ${remedy}`,
    subject: { datasets },
    offset: first,
  };
}

/** The branches of a multi-insert share their `FROM`, and a file may be run several times. */
function distinct(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.sort(compareDiagnostics).filter((diagnostic, index, all) => {
    const previous = all[index - 1];
    return !previous || compareDiagnostics(previous, diagnostic) !== 0;
  });
}

function compareDiagnostics(left: Diagnostic, right: Diagnostic): number {
  return comparePlaces(left, right) || compareText(left.message, right.message);
}
