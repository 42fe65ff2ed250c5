import { addition, removal } from "../delta/changes/columns.js";
import type { Change, Delta, Finding } from "../delta/model.js";
import type { Subject } from "../delta/trace.js";
import type { Analysis } from "../lineage/analysis.js";
import type { JudgedReview } from "../review/review.js";
import { isUnread } from "../sql/codes.js";
import type { Compared } from "./entry.js";
import type { Interest } from "./interest.js";
import type { Rename } from "./renames.js";

/** What is asked for on each side of a commit, by the names that it has there. */
export interface Focus extends Readonly<Record<"before" | "after", Interest>> {
  readonly subjects: readonly Subject[];
  readonly renames: readonly Rename[];
}

/** The part of a commit's delta that concerns what is followed. */
export function narrowed(delta: Delta, review: JudgedReview, focus: Focus): Pick<Compared, "delta" | "followed"> {
  const { before, after, subjects } = focus;
  // A merge that only brings in a rename has no such change.
  const added = new Set(delta.changes.filter(({ kind }) => kind === "dataset-added").map(({ dataset }) => dataset));
  const renames = focus.renames.filter(
    (rename) =>
      added.has(rename.after) && (after.has({ dataset: rename.after }) || before.has({ dataset: rename.before })),
  );
  const formerly = new Map(renames.map((rename) => [rename.after, rename.before]));
  const renamed = new Set([...formerly].flat());
  const concerns = (change: Change): boolean => {
    const column = change.kind === "column-renamed" ? String(change.before) : change.column;
    const dataset = formerly.get(change.dataset) ?? change.dataset;
    if (change.kind === "column-removed") return before.has({ dataset, column });
    return after.has(change) || (change.kind !== "column-added" && before.has({ dataset, column }));
  };
  const changes = [
    ...delta.changes.filter(({ dataset }) => !renamed.has(dataset)),
    ...renames.flatMap((rename) => rename.changes),
  ].filter(concerns);
  const isAbout = (finding: Finding): boolean => subjects.some((subject) => isFindingAbout(finding, subject));
  const findings = delta.findings.filter((finding) => !isUnread(finding.code) && isAbout(finding));
  return {
    delta: {
      ...delta,
      changes: changes.flatMap((change) => withColumns(change, review, subjects)),
      impact: [],
      findings,
    },
    followed: { renames: renames.map(({ before, after }) => ({ before, after })), unread: unreadEdits(review, focus) },
  };
}

/** A column that comes or goes with its table is told too, with its expression. */
function withColumns(change: Change, review: JudgedReview, subjects: readonly Subject[]): Change[] {
  const { kind, dataset } = change;
  if (kind !== "dataset-added" && kind !== "dataset-removed") return [change];
  const [analysis, changeOf] = kind === "dataset-added" ? [review.after, addition] : [review.before, removal];
  const names = new Set(subjects.filter((subject) => subject.dataset === dataset).map(({ column }) => column));
  const columns = analysis.datasets.get(dataset)?.columns.filter(({ name }) => names.has(name)) ?? [];
  return [change, ...columns.map((column) => changeOf({ name: dataset }, column))];
}

/** An error in the SQL that makes it, or any finding that names it. */
function isFindingAbout({ severity, dataset: made, subject }: Finding, { dataset, column }: Subject): boolean {
  if (made === dataset && severity === "error") return true;
  const isOtherColumn = column !== undefined && subject?.column !== column;
  return !isOtherColumn && subject?.datasets.length === 1 && subject.datasets[0] === dataset;
}

function unreadEdits({ parents, before, after }: JudgedReview, focus: Focus): string[] {
  // A merge has edited only what differs from every parent.
  const edits = parents.map(({ delta }) => new Set(delta.files.changed));
  const isUnreadEdit = (file: string): boolean =>
    edits.every((edited) => edited.has(file)) && (before.unreadableFiles.has(file) || after.unreadableFiles.has(file));
  const filesIn = ({ datasets }: Analysis, interest: Interest): string[] =>
    [...datasets.values()].flatMap(({ name, files }) => (interest.has({ dataset: name }) ? files : []));
  return [...new Set([...filesIn(before, focus.before), ...filesIn(after, focus.after)].filter(isUnreadEdit))].sort();
}
