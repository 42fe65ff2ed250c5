import type { ColumnRef, Diagnostic } from "../../lineage/model.js";
import { matchStatements } from "../statements/match.js";
import type { Revision } from "../revision.js";
import type { Statement } from "../statements/words.js";
import { type Blame, blameOf, type SchemaEdit } from "./blame.js";
import { type DependentsClause, dependentsClauseOf } from "./dependents.js";
import { type RawFinding, type RuleContext, fileAndLine, located } from "./context.js";
import { introducedDiagnostics } from "./introduced.js";
import { preexistingTest } from "./preexisting.js";
import { reboundNames } from "./rebound.js";

interface Lookups extends RuleContext {
  readonly blame: Blame;
  readonly dependentsClause: DependentsClause;
}

/** The diagnostics that are new, each traced to the edit that causes it. */
export function newFaults(context: RuleContext): RawFinding[] {
  if (context.after.diagnostics.length === 0) return reboundNames(context, blameOf(context));
  const lookups = { ...context, blame: blameOf(context), dependentsClause: dependentsClauseOf(context.before) };
  const matches = matchStatements(context);
  const isPreexisting = preexistingTest(context, matches);
  const faults = [...introducedDiagnostics(context, matches)].map(([found, statement]): RawFinding => {
    const blamed = brokenBySchema(found, statement, lookups);
    if (blamed) return blamed;
    const diagnostic = { ...found };
    // A finding's cause is a changed line, and this one is not.
    delete diagnostic.cause;
    if (diagnostic.severity === "warning" || !isPreexisting(diagnostic, statement)) return diagnostic;
    return {
      ...diagnostic,
      alwaysWarning: true,
      message: `${diagnostic.message} (this was wrong before, and could not be checked until this change)`,
    };
  });
  return [...faults, ...reboundNames(context, lookups.blame)];
}

/** The finding, if an edit to some schema broke this statement. */
function brokenBySchema(diagnostic: Diagnostic, statement: Statement | null, lookups: Lookups): RawFinding | undefined {
  switch (diagnostic.code) {
    case "schema-drift":
      // DataHub has a column until the change that removes it is deployed, so what the DDL had is missing and no drift.
      return diagnostic.subject?.column === undefined
        ? columnCount(diagnostic, lookups)
        : missingColumn(diagnostic, statement, lookups);
    case "missing-column":
      return missingColumn(diagnostic, statement, lookups);
    case "ambiguous-column":
      return ambiguousColumn(diagnostic, lookups);
    case "column-count":
      return columnCount(diagnostic, lookups);
    case "missing-table":
      if (!diagnostic.cause) return lostReference(diagnostic, lookups);
      return lookups.edited.has(diagnostic.cause.file) ? diagnostic : undefined;
    default:
      return undefined;
  }
}

/** A reference that led to a table of the repository before the change is broken, whatever else may have such a name. */
function lostReference(diagnostic: Diagnostic, { before, after, edited }: Lookups): RawFinding | undefined {
  const { file, subject, message } = diagnostic;
  const namesIn = ({ references }: Revision): string[] =>
    references.filter(({ place }) => place.file === file).map(({ name }) => name);
  const kept = new Set(namesIn(after));
  const lost = namesIn(before).filter((name) => !kept.has(name));
  const isRemoved = (name: string): boolean =>
    !!before.datasets.get(name)?.definition && !after.datasets.get(name)?.definition;
  const removed =
    lost.find((name) => isRemoved(name) && name.endsWith(`.${subject?.datasets[0]}`)) ?? lost.find(isRemoved);
  // An edit to the file itself may have swapped a model for one in a package.
  if (!subject || (edited.has(file) ? removed : lost[0]) === undefined) return undefined;
  const summary = removed === undefined ? `${message} after this change` : `you removed ${removed}`;
  return { ...diagnostic, severity: "error", message: `${summary}; ${fileAndLine(diagnostic)} still refers to it` };
}

function missingColumn(
  diagnostic: Diagnostic,
  statement: Statement | null,
  { blame, dependentsClause }: Lookups,
): RawFinding | undefined {
  for (const read of searchedColumns(diagnostic)) {
    const edit = blame.forLoss(read);
    if (!edit) continue;
    // An index or a key reads no table, and neither does a list of the columns to write.
    const verb = read.dataset === diagnostic.dataset || statement?.reads.length === 0 ? "names" : "reads";
    const route = read.dataset === edit.dataset ? "" : ` through ${read.dataset}`;
    const dependents = diagnostic.dataset === undefined ? "" : dependentsClause(read, diagnostic.dataset);
    const consequence = `${fileAndLine(diagnostic)} still ${verb} it${route}${dependents}`;
    return { ...caused(diagnostic, edit, consequence), code: "missing-column" };
  }
  return undefined;
}

function ambiguousColumn(diagnostic: Diagnostic, { blame }: Lookups): RawFinding | undefined {
  const candidates = searchedColumns(diagnostic);
  for (const candidate of candidates) {
    const edit = blame.forGain(candidate);
    if (!edit) continue;
    const tables = candidates.map(({ dataset }) => dataset).join(" or ");
    const consequence = `${candidate.column} at ${fileAndLine(diagnostic)} could now be from ${tables}; put its table's name before it`;
    return caused(diagnostic, edit, consequence);
  }
  return undefined;
}

function columnCount(diagnostic: Diagnostic, { blame, after }: Lookups): RawFinding | undefined {
  const { dataset } = diagnostic;
  if (dataset === undefined) return undefined;
  const suspects = [dataset, ...(after.datasets.get(dataset)?.upstreams ?? [])];
  const edit = suspects.map(blame.forWidth).find((each) => each !== undefined);
  const consequence = `${fileAndLine(diagnostic)} no longer lines up: ${diagnostic.message}`;
  return edit && { ...caused(diagnostic, edit, consequence), code: "column-count" };
}

function searchedColumns({ subject }: Diagnostic): ColumnRef[] {
  const column = subject?.column;
  return subject && column !== undefined ? subject.datasets.map((dataset) => ({ dataset, column })) : [];
}

function caused(diagnostic: Diagnostic, { summary, place }: SchemaEdit, consequence: string): RawFinding {
  return { ...diagnostic, severity: "error", message: `${summary}; ${consequence}`, ...located(diagnostic, place) };
}
