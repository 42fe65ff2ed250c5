import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { analyzeRevision, type RunOptions } from "../project/analyze.js";
import type { Project } from "../project/project.js";
import { UserError } from "../project/user-error.js";
import { requireDefaultBranch } from "../publish/branch.js";
import { heldDatasets, readingWarnings } from "../publish/held.js";
import { linkTo } from "../publish/hosting.js";
import { resolveRevision, uncommittedNotes, type ResolvedRevision } from "../publish/revision.js";
import { save } from "../publish/save.js";
import { warningLines, withShortfalls, type Warnings } from "../publish/warnings.js";
import { terminalSafe } from "../report/text/terminal.js";
import { count } from "../report/wording.js";
import { describeRevision, eventsBetween, type EventInput, type RevisionEvents } from "./events.js";
import type { Namespaces } from "./names.js";
import { sendEvents, type Consumer } from "./send.js";
import { eventAsJson, type StaticEvent } from "./spec.js";

export interface EventRequest extends Pick<RunOptions, "onProgress"> {
  readonly project: Project;
  /** Null for a dry run. */
  readonly destination: { readonly file: string } | Consumer | null;
  /** Only what changed since this revision, removals included. */
  readonly since?: string;
  /** From any branch, and also what is known of files that were not read in full. */
  readonly force?: boolean;
}

export interface EventReport extends Warnings {
  /** What was done. */
  readonly lines: readonly string[];
}

const FORCE_HINT =
  "No event is sent for those files, because it would replace the complete one before it; --force sends what is known of them.";

export async function publishEvents(request: EventRequest): Promise<EventReport> {
  const { project, destination, since, force } = request;
  const head = await resolveRevision({ project });
  const notes = await uncommittedNotes(project, head);
  const namespaces = namespacesOf(head);
  if (namespaces === null) throw new UserError(namespaceAdvice(project));
  if (destination && "url" in destination && project.repository && head.commit !== null && !force) {
    await requireDefaultBranch(project.repository, head.commit, head.branch, "OpenLineage");
  }
  // Both sides are located in the head, or every job would differ by its commit.
  const locate = locatorOf(project, head);
  const base = since === undefined ? null : await resolveRevision({ project, commit: since });
  // Nothing was published from a revision that has no namespace.
  const former = base && namespacesOf(base);
  const before = former && (await describe({ ...base, namespaces: former, locate }, null, request));
  const after = await describe({ ...head, namespaces, locate }, before, request);
  const events = eventsBetween(before, after);

  const { analysis, heldFiles } = after.input;
  const earlier = { datasets: before?.input.analysis.datasets ?? new Map(), unreadable: before?.input.heldFiles ?? [] };
  const warnings = {
    ...readingWarnings({ analysis, unreadable: heldFiles }, earlier, head.options),
    omissions: after.omissions,
    notes: heldFiles.size > 0 ? [FORCE_HINT, ...notes] : notes,
  };
  const { lines, shortfalls = [] } = await deliver(events, head.commit?.slice(0, 10) ?? "the folder", request);
  return { ...withShortfalls(warnings, shortfalls), lines };
}

async function describe(
  side: ResolvedRevision & Pick<EventInput, "namespaces" | "locate">,
  earlier: RevisionEvents | null,
  { project, force, onProgress }: EventRequest,
): Promise<RevisionEvents> {
  const { analysis } = await analyzeRevision(project, side.revision, { onProgress });
  if (force) return describeRevision({ ...side, analysis, held: new Set(), heldFiles: new Set() });
  const heldFiles = analysis.unreadableFiles;
  const held = heldDatasets(analysis, earlier?.input.analysis.datasets ?? new Map(), heldFiles);
  return describeRevision({ ...side, analysis, held, heldFiles });
}

async function deliver(
  events: readonly StaticEvent[],
  revision: string,
  { destination, onProgress }: EventRequest,
): Promise<{ lines: string[]; shortfalls?: readonly string[] }> {
  if (destination === null) {
    const plan = events.map(({ type, subject }) => `${type === "JobEvent" ? "job    " : "dataset"} ${subject}`);
    return { lines: [...plan, `Dry run of ${revision}: ${tally(events)} would go to OpenLineage.`] };
  }
  if ("file" in destination) {
    await save(destination.file, linesOf(events));
    return { lines: [`Wrote ${tally(events)} for ${revision} to ${destination.file}.`] };
  }
  const { address, accepted, shortfalls } = await sendEvents(destination, events, onProgress);
  return { lines: [`Published ${revision} to ${address}: sent ${tally(accepted)}.`], shortfalls };
}

function* linesOf(events: readonly StaticEvent[]): Generator<string> {
  for (const event of events) yield `${eventAsJson(event, new Date())}\n`;
}

function tally(events: readonly StaticEvent[]): string {
  const jobs = events.filter(({ type }) => type === "JobEvent").length;
  return `${count(jobs, "job event")} and ${count(events.length - jobs, "dataset event")}`;
}

export function eventReportAsText(report: EventReport): string {
  return `${[...report.lines, ...warningLines(report)].map(terminalSafe).join("\n")}\n`;
}

function namespacesOf({ options, repositoryId }: ResolvedRevision): Namespaces | null {
  const { namespace, namespaces = {}, job_namespace = repositoryId } = options.openlineage ?? {};
  return namespace === undefined ? null : { namespace, namespaces, job_namespace };
}

function namespaceAdvice({ config }: Project): string {
  return (
    "OpenLineage names a table by the server that holds it, which SQL does not say. " +
    `Set openlineage.namespace in ${config}, as in:\n  openlineage: { namespace: "hive://metastore:9083" }`
  );
}

/** The facet needs an address, so a project without a remote gives that of the file on the disk. */
function locatorOf({ folder, prefix }: Project, { linkTemplate, commit }: ResolvedRevision): EventInput["locate"] {
  return (file) => ({
    type: commit === null ? "file" : "git",
    url: linkTemplate === null ? pathToFileURL(join(folder, file)).href : linkTo(linkTemplate, file),
    path: prefix + file,
    version: commit ?? undefined,
  });
}
