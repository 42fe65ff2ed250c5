import { append } from "../collections/keyed.js";
import { listed, warningLines, withShortfalls, type Warnings } from "../publish/warnings.js";
import { terminalSafe } from "../report/text/terminal.js";
import { count } from "../report/wording.js";
import type { Entity } from "./aspects/entity.js";
import { entityTypeOf } from "./naming/urns.js";
import type { Changeset } from "./run/changeset.js";
import type { Applied } from "./run/transaction.js";

const BAR_WIDTH = 24;

export interface DataHubWarnings extends Warnings {
  /** Lines about the edges that DataHub's UI will not draw. */
  readonly hiddenEdges?: readonly string[];
}

export interface Change {
  readonly urn: string;
  readonly isRemoval: boolean;
  readonly aspects: readonly string[];
}

export interface PublishReport extends DataHubWarnings {
  readonly outcome: "published" | "written" | "planned" | "overtaken";
  /** The server or the file. */
  readonly destination: string;
  /** For a run that was overtaken, the commit that DataHub has. */
  readonly commit: string | null;
  /** What was sent, where that is no revision. */
  readonly subject?: string;
  readonly changes: readonly Change[];
  readonly sent: { readonly aspects: number; readonly requests: number };
}

export function changeOf(update: {
  readonly entity: Entity;
  readonly writes: readonly { readonly aspect: string }[];
}): Change {
  const { urn, treatment } = update.entity;
  const isRemoval = treatment === "withdraw" || treatment === "delete";
  return { urn, isRemoval, aspects: update.writes.map(({ aspect }) => aspect) };
}

export function reportOf(
  heading: Pick<PublishReport, "outcome" | "destination" | "commit">,
  changes: readonly Change[],
  warnings: DataHubWarnings,
): PublishReport {
  const aspects = changes.reduce((sum, change) => sum + change.aspects.length, 0);
  return { ...heading, ...warnings, changes, sent: { aspects, requests: 0 } };
}

export function publishedReport(
  { updates, warnings }: Changeset,
  { refusals, indexFault }: Applied,
  place: Pick<PublishReport, "destination" | "commit">,
): PublishReport {
  const refused = new Set(refusals.map(({ entity }) => entity.urn));
  const labels = refusals.filter(({ entity }) => entity.treatment === "create");
  const notes = listed(
    `These could not be created, so they have no page in DataHub; publish --all tries again. ${labels[0]?.reason}`,
    labels.map(({ entity }) => entity.urn),
  );
  const failures = refusals
    .filter(({ entity }) => entity.treatment !== "create")
    .map(({ entity, reason }) => `${entity.urn} was not published. ${reason}`);
  return reportOf(
    { outcome: "published", ...place },
    updates.filter(({ entity }) => !refused.has(entity.urn)).map(changeOf),
    withShortfalls({ ...warnings, notes: [...warnings.notes, ...notes] }, [...failures, indexFault]),
  );
}

export function progressBar(activity: string, done: number, total: number): string {
  return `${activity} ${"█".repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░")} ${done} of ${total}`;
}

export function publishReportAsText(report: PublishReport): string {
  const plan = report.outcome === "planned" ? report.changes : [];
  const lines = [
    ...plan.map(({ urn, isRemoval, aspects }) => `${isRemoval ? "remove" : "write "} ${urn}: ${aspects.join(", ")}`),
    headlineOf(report),
    ...warningLines({ ...report, notes: [...(report.hiddenEdges ?? []), ...report.notes] }),
  ];
  return `${lines.map(terminalSafe).join("\n")}\n`;
}

function headlineOf({ outcome, destination, commit, subject, changes, sent }: PublishReport): string {
  const what = subject ?? commit?.slice(0, 10) ?? "the folder";
  const amount = changes.length === 0 ? "nothing" : `${count(sent.aspects, "aspect")} (${tally(changes)})`;
  switch (outcome) {
    case "overtaken":
      return `Nothing was sent: ${destination} is at ${what}, which another run publishes. Use --force to publish anyway.`;
    case "planned":
      return `Dry run of ${what}: ${amount} would go to ${destination}.`;
    case "written":
      return `Wrote ${amount} for ${what} to ${destination}.`;
    case "published":
      return `Published ${what} to ${destination}: sent ${amount}, in ${count(sent.requests, "request")}.`;
  }
}

function tally(changes: PublishReport["changes"]): string {
  const groups = new Map<string, string[]>();
  for (const { urn, isRemoval } of changes) append(groups, `${isRemoval ? "removed " : ""}${entityTypeOf(urn)}`, urn);
  return [...groups].map(([noun, urns]) => count(urns.length, noun).replace(/querys$/, "queries")).join(", ");
}
