import { append } from "../../collections/keyed.js";
import type { Change, Delta, Finding } from "../../delta/model.js";
import type { Analysis, DatasetFacts } from "../../lineage/analysis.js";
import { lineShowerOf } from "../../secrets/files.js";
import { changedSql, differingSql } from "../differing-sql.js";
import { capRepeats } from "../repeats.js";
import type { Review } from "../review.js";
import { summaryOf } from "../text/changes.js";
import type { ChangeData, EdgeData, MapData, ProblemData, Site, Status } from "./data.js";
import { Drawing } from "./drawing.js";
import { Excerpts, shownSql } from "./excerpts.js";
import { Sites } from "./sites.js";

/**
 * Both revisions in one map: the datasets that the change alters, reaches or breaks, and those that they read.
 * A review knows no others in full.
 */
export function reviewMap(review: Review): MapData {
  const { delta, before, after, texts, olderTexts } = review;
  const names = [...delta.changes, ...delta.impact, ...delta.findings].flatMap(({ dataset }) => dataset ?? []);
  const touched = [...new Set(names)]
    .sort()
    .map((name) => ({ old: before.datasets.get(name), now: after.datasets.get(name) }));
  const read = touched.flatMap(({ old, now }) => [old, now].flatMap((dataset) => dataset?.upstreams ?? []));

  const latest = (name: string): DatasetFacts | undefined => after.datasets.get(name) ?? before.datasets.get(name);
  const excerpts = new Excerpts(lineShowerOf(texts, after.secrets()), lineShowerOf(olderTexts, before.secrets()));
  const drawing = new Drawing(excerpts, latest);
  for (const name of new Set([...names.sort(), ...read])) {
    const dataset = latest(name);
    if (dataset !== undefined) drawing.declare(dataset, after.datasets.has(name) ? "after" : "before");
  }
  declareLostColumns(drawing, delta.changes, before);

  const [older, newer] = [new Sites(drawing, before, "before"), new Sites(drawing, after, "after")];
  const edges = touched.flatMap(({ old, now }) => {
    const compared = compareEdges(old ? drawing.edgesInto(old) : [], now ? drawing.edgesInto(now) : []);
    if (now) newer.addAll(now);
    if (old) addRemovedSites(drawing, older, old, compared);
    return compared;
  });
  colour(drawing, delta);
  const changes = shownChanges(drawing, delta.changes);
  const problems = problemsOf(drawing, review);
  return { scope: "change", ...drawing.finish(edges), problems, changes };
}

function declareLostColumns(drawing: Drawing, changes: readonly Change[], before: Analysis): void {
  for (const { kind, dataset, column, before: oldName } of changes) {
    if (kind !== "column-removed" && kind !== "column-renamed") continue;
    const name = kind === "column-renamed" ? oldName : column;
    const lost = before.datasets.get(dataset)?.columns.find((candidate) => candidate.name === name);
    if (lost === undefined) continue;
    drawing.declareColumn(dataset, lost, "before");
    drawing.column({ dataset, column: lost.name }).status = "removed";
  }
}

function compareEdges(before: readonly EdgeData[], after: readonly EdgeData[]): EdgeData[] {
  const [old, now] = [new Set(before.map(String)), new Set(after.map(String))];
  return [
    ...after.map((edge): EdgeData => (old.has(String(edge)) ? edge : [edge[0], edge[1], "added"])),
    ...before.filter((edge) => !now.has(String(edge))).map(([from, to]): EdgeData => [from, to, "removed"]),
  ];
}

/** An edge that is gone leads to the SQL that it had. */
function addRemovedSites(drawing: Drawing, older: Sites, old: DatasetFacts, edges: readonly EdgeData[]): void {
  const removed = new Set(edges.filter((edge) => edge[2] === "removed").map(([from, to]) => `${from} ${to}`));
  if (removed.size === 0) return;
  const ofRemoved = (sites: readonly Site[], to: number): Site[] =>
    sites
      .map(([file, line, sources, ...sql]): Site => [
        file,
        line,
        sources.filter((from) => removed.has(`${from} ${to}`)),
        ...sql,
      ])
      .filter(([, , sources]) => sources.length > 0);
  for (const [node, sites] of older.into(old)) node.sites = [...(node.sites ?? []), ...ofRemoved(sites, node.id)];
  const table = drawing.table(old.name);
  table.statements = [...(table.statements ?? []), ...ofRemoved(older.statementsOf(old), table.id)];
}

/** An edit to SQL that several tables share, such as a temporary view, is shown once. */
function shownChanges(drawing: Drawing, changes: readonly Change[]): ChangeData[] {
  const edits = new Map<unknown, ChangeData>();
  const linesOf = (texts: readonly string[]): string[] =>
    texts.flatMap((sql) => shownSql(sql).split("\n")).map((line) => line.trim());
  for (const change of changes) {
    const { dataset, column, place } = change;
    const [older, newer] = changedSql(change);
    const lines = differingSql(linesOf(older), linesOf(newer));
    // Lines that were only put in another order differ as a whole.
    const [gone, come] = lines.flat().length > 0 ? lines : [older.map(shownSql), newer.map(shownSql)];
    const shown = {
      summary: summaryOf(change),
      gone,
      come,
      spot: place && drawing.excerpts.spot(place, place.revision),
    };
    const key = gone.length + come.length > 0 ? JSON.stringify(shown) : change;
    const edit = edits.get(key) ?? { ...shown, subjects: [] };
    edit.subjects.push((column === undefined ? drawing.table(dataset) : drawing.column({ dataset, column })).id);
    edits.set(key, edit);
  }
  return [...edits.values()];
}

/** A finding's cause is a line of the newer revision. Where the change deleted a line, that line says more. */
function problemsOf(drawing: Drawing, { delta, after }: Review): ProblemData[] {
  const deletions = new Map<string | undefined, Change[]>();
  for (const change of delta.changes) {
    const { kind, dataset, column = "" } = change;
    if (kind === "dataset-removed" && !after.retired.has(dataset)) append(deletions, dataset, change);
    if (kind === "column-removed" && !after.datasets.get(dataset)?.retiredColumns.has(column))
      append(deletions, column, change);
  }
  const deletionBehind = ({ subject, cause }: Finding): Change | undefined =>
    cause
      ? deletions.get(subject?.column)?.find(({ place }) => place?.file === cause.file)
      : deletions.get(subject?.datasets[0])?.[0];
  return capRepeats(delta.findings).map((finding) => {
    const place = deletionBehind(finding)?.place;
    return { ...drawing.problem(finding), ...(place && { cause: drawing.excerpts.spot(place, place.revision) }) };
  });
}

/** The first status that a table or column is given stands. */
function colour(drawing: Drawing, { changes, impact, findings }: Delta): void {
  for (const { severity, dataset } of findings) {
    if (severity === "error" && dataset !== undefined) drawing.table(dataset).status ??= "broken";
  }
  for (const { kind, dataset } of changes) {
    if (kind === "dataset-added" || kind === "dataset-removed") drawing.table(dataset).status ??= statusOf(kind);
  }
  for (const { kind, dataset, column } of changes) {
    drawing.table(dataset).status ??= "changed";
    if (column !== undefined) drawing.column({ dataset, column }).status ??= statusOf(kind);
  }
  for (const { dataset, column } of impact) {
    drawing.table(dataset).status ??= "affected";
    if (column !== undefined) drawing.column({ dataset, column }).status ??= "affected";
  }
}

function statusOf(kind: Change["kind"]): Status {
  if (kind.endsWith("-added")) return "added";
  return kind.endsWith("-removed") ? "removed" : "changed";
}
