import { randomUUID } from "node:crypto";
import { canObtain } from "../project/git/history.js";
import { UserError } from "../project/user-error.js";
import { Client } from "./api/client.js";
import { LONG_RETRIES, type RetryPolicy, type Server } from "../http/http.js";
import { isOvertaken, requireDefaultBranch } from "../publish/branch.js";
import { resolveRevision, uncommittedNotes, type RevisionRequest } from "../publish/revision.js";
import { authorOf } from "./naming/author.js";
import { NO_WARNINGS } from "../publish/warnings.js";
import { changeOf, publishedReport, reportOf, type PublishReport } from "./report.js";
import { CheckpointStore } from "./checkpoint/store.js";
import { prepareChangeset, type ChangesetRequest } from "./run/changeset.js";
import { applyChangeset } from "./run/transaction.js";

const MAX_TRIES = 5;

export interface PublishRequest
  extends RevisionRequest, Pick<ChangesetRequest, "all" | "since" | "force" | "onProgress"> {
  readonly server: Server;
  /** Reads DataHub, and writes nothing. */
  readonly dryRun?: boolean;
  readonly retryPolicy?: RetryPolicy;
}

/** Brings DataHub to the state that a clean publish of the commit gives. */
export async function publish(request: PublishRequest): Promise<PublishReport> {
  const { project, hosting, dryRun, force } = request;
  const head = await resolveRevision(request);
  const notes = hosting ? [] : await uncommittedNotes(project, head);
  if (head.isIdGuessed) {
    notes.push(
      `There is no git remote, so this project is called "${head.repositoryId}" in DataHub; set datahub.repository_id to choose its name.`,
    );
  }
  if (project.repository && head.commit !== null && !hosting && !dryRun && !force) {
    await requireDefaultBranch(project.repository, head.commit, head.branch, "DataHub");
  }
  const client = new Client(request.server, request.retryPolicy ?? LONG_RETRIES);
  await client.checkServer();
  const author = authorOf(head.repositoryId);
  const checkpoints = new CheckpointStore(client, author);
  await checkpoints.refresh();
  const report = await converge({ ...request, head, client, author }, checkpoints);
  return { ...report, notes: [...notes, ...report.notes], sent: { ...report.sent, requests: client.http.requests } };
}

type Run = PublishRequest & ChangesetRequest;

async function converge(first: Run, checkpoints: CheckpointStore): Promise<PublishReport> {
  const id = randomUUID();
  const destination = first.client.http.address;
  const overtakenBy = (commit: string | null): PublishReport =>
    reportOf({ outcome: "overtaken", destination, commit }, [], NO_WARNINGS);
  let run = first;
  const newer = await newerCommit(run, checkpoints);
  if (run.dryRun) {
    const { updates, warnings } = await prepareChangeset(run, checkpoints.checkpoint);
    const behind =
      newer === null
        ? []
        : [`DataHub already has the newer commit ${newer.slice(0, 10)}, so publishing this one would need --force.`];
    const heading = { outcome: "planned", destination, commit: run.head.commit } as const;
    return reportOf(heading, updates.map(changeOf), { ...warnings, notes: [...warnings.notes, ...behind] });
  }
  if (newer !== null) return overtakenBy(newer);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const changeset = await prepareChangeset(run, checkpoints.checkpoint);
    const { commit } = run.head;
    const applied = await applyChangeset(changeset, run, checkpoints, id);
    if (applied !== null) return publishedReport(changeset, applied, { destination, commit });

    const rival = await newerCommit(run, checkpoints);
    const { attempt, pending } = checkpoints.checkpoint;
    // A run that is under way, and no older than this one, will fail its last write and then see to what is pending.
    if (attempt !== null && attempt.id !== id && (rival !== null || attempt.commit === commit)) {
      return overtakenBy(attempt.commit);
    }
    if (rival === null) continue;
    // This run may have overwritten the newer one, and makes that good by publishing the newer commit itself.
    if (pending.length === 0 || !run.project.repository || !(await canObtain(run.project.repository, rival))) {
      return overtakenBy(rival);
    }
    run = { ...run, head: await resolveRevision({ ...run, commit: rival }) };
  }
  throw new UserError("Other runs keep publishing this repository at the same time; publish again when they are done.");
}

/** The commit that DataHub has, or is getting, if this run must not go over it. */
async function newerCommit(
  { project: { repository }, head: { commit, branch }, hosting, force }: Run,
  checkpoints: CheckpointStore,
): Promise<string | null> {
  const published = checkpoints.checkpoint.attempt?.commit ?? checkpoints.checkpoint.commit;
  if (force || !repository || commit === null || branch === null || published === null) return null;
  const candidate = { repository, commit, branch, wasPushed: hosting !== undefined };
  return (await isOvertaken(candidate, published)) ? published : null;
}
