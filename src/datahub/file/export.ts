import type { RunOptions } from "../../project/analyze.js";
import { ambiguousDomains, takenForId } from "../catalog/domains.js";
import {
  resolveRevision,
  uncommittedNotes,
  type ResolvedRevision,
  type RevisionRequest,
} from "../../publish/revision.js";
import { authorOf } from "../naming/author.js";
import { withShortfalls, type Warnings } from "../../publish/warnings.js";
import type { PublishReport } from "../report.js";
import { hiddenEdgeLines } from "../run/hidden-edges.js";
import { readingWarnings } from "../../publish/held.js";
import { differenceOf, type Difference } from "./difference.js";
import { writeProposals } from "./write.js";

export interface ExportRequest extends RevisionRequest, Pick<RunOptions, "onProgress"> {
  /** Null stands for an empty DataHub. */
  readonly file: string | null;
  /** Only reports what would be written. */
  readonly dryRun?: boolean;
  /** Only what changed since this revision, removals included. */
  readonly since?: string;
  /** Plain upserts, which replace what others wrote. */
  readonly overwrite?: boolean;
}

/** Writes a JSON array of proposals for DataHub's `file` source. It asks no server anything. */
export async function exportToFile(request: ExportRequest): Promise<PublishReport> {
  const { project, file, dryRun, since, overwrite, onProgress } = request;
  const head = await resolveRevision(request);
  const domainNotes = ambiguousDomains(head.options.datahub ?? {}).map(takenForId);
  const notes = [...(await uncommittedNotes(project, head)), ...domainNotes];
  const author = authorOf(head.repositoryId);
  const base = since === undefined ? null : await resolveRevision({ project, commit: since });
  const difference = await differenceOf({ project, base, head, author, overwrite, onProgress });

  const { entities } = difference.after;
  const destination = { file, dryRun, overwrite, author, commit: head.commit, earlier: difference.before?.entities };
  return writeProposals(destination, difference.entities, {
    ...warningsOf(difference, head),
    notes: [...notes, ...difference.after.notes],
    hiddenEdges: file === null ? hiddenEdgeLines(entities.all(), () => new Map(), author) : [],
  });
}

function warningsOf(
  {
    before,
    after: {
      input: { analysis },
      omissions,
    },
    failSafe,
  }: Difference,
  { options }: ResolvedRevision,
): Warnings {
  const earlier = {
    datasets: before?.input.analysis.datasets ?? new Map(),
    unreadable: before?.input.analysis.unreadableFiles ?? [],
  };
  const warnings = readingWarnings({ analysis, unreadable: analysis.unreadableFiles }, earlier, options);
  return { ...withShortfalls(warnings, [failSafe]), omissions };
}
