import { randomUUID } from "node:crypto";
import { UserError } from "../../project/user-error.js";
import { withShortfalls, type Warnings } from "../../publish/warnings.js";
import type { EntityCache } from "../api/entity-cache.js";
import { canonical, digestOf } from "../../collections/json.js";
import type { Description } from "../aspects/dataset.js";
import { combine, type Entity } from "../aspects/entity.js";
import { NO_CHECKPOINT, type Checkpoint, type DatasetRecord } from "../checkpoint/checkpoint.js";
import { CheckpointStore } from "../checkpoint/store.js";
import type { Author } from "../naming/author.js";
import type { DataHubOptions } from "../../project/config/datahub-options.js";
import { changeOf, publishedReport, reportOf, type PublishReport } from "../report.js";
import { updatesFor, type Changeset } from "../run/changeset.js";
import { staleEntities } from "../run/stale.js";
import { applyChangeset } from "../run/transaction.js";

/** The record of what an interrupted run may have written, while no run has read enough to say whether it is stale. */
const UNSETTLED = "";

export interface DeliveryRequest {
  readonly descriptions: ReadonlyMap<string, Description>;
  /** With a failure among them, the descriptions may not be all that the server has. */
  readonly warnings: Warnings;
  readonly settings: DataHubOptions;
  readonly cache: EntityCache;
  readonly author: Author;
  readonly dryRun?: boolean;
  readonly onProgress?: (activity: string) => void;
}

/** Compares every entity with DataHub's, and sends the difference under a checkpoint, as `publish --all` does. */
export async function deliver(request: DeliveryRequest): Promise<PublishReport> {
  const {
    cache: { client },
    author,
    dryRun,
    onProgress,
  } = request;
  onProgress?.("Comparing with DataHub");
  const checkpoints = new CheckpointStore(client, author);
  await checkpoints.refresh();
  const changeset = await changesetOf(request, checkpoints.checkpoint);
  const place = { destination: client.http.address, commit: null };
  if (dryRun) return reportOf({ outcome: "planned", ...place }, changeset.updates.map(changeOf), changeset.warnings);
  const applied = await applyChangeset(changeset, { author, client, onProgress }, checkpoints, randomUUID());
  if (applied === null) throw new UserError("Another run is ingesting for this project; ingest again when it is done.");
  const report = publishedReport(changeset, applied, place);
  return { ...report, sent: { ...report.sent, requests: client.http.requests } };
}

async function changesetOf(request: DeliveryRequest, checkpoint: Checkpoint): Promise<Changeset> {
  const { warnings, settings, cache, author } = request;
  const { records, entities } = recordsOf(request, checkpoint);
  if (warnings.fellShort && checkpoint.pending.length > 0) {
    const urns = new Set([...(records.get(UNSETTLED)?.urns ?? []), ...checkpoint.pending]);
    records.set(UNSETTLED, { digest: "", files: [], urns: [...urns] });
  }
  const stale = staleEntities(checkpoint, records, settings);
  return {
    cache,
    updates: await updatesFor([...combine(entities), ...stale.entities], cache, author, checkpoint),
    next: { ...NO_CHECKPOINT, datasets: stale.datasets, uncounted: stale.uncounted },
    warnings: withShortfalls(warnings, [stale.failSafe]),
  };
}

/** A record's digest is that of the table's last profile: DataHub adds each to a series, and cannot tell that it has it. */
function recordsOf(
  { descriptions, warnings: { fellShort } }: DeliveryRequest,
  checkpoint: Checkpoint,
): { records: Map<string, DatasetRecord>; entities: Entity[] } {
  const records = new Map(fellShort ? checkpoint.datasets : []);
  const pending = new Set(checkpoint.pending);
  const entities: Entity[] = [];
  for (const [
    name,
    {
      entities: [own, ...others],
    },
  ] of descriptions) {
    if (!own) continue;
    const earlier = checkpoint.datasets.get(name);
    const digest = own.profile ? digestOf(canonical([own.urn, own.profile])) : (earlier?.digest ?? "");
    const kept = own.treatment === "add" || fellShort ? (earlier?.urns ?? []) : [];
    records.set(name, { digest, files: [], urns: [...new Set([own.urn, ...others.map(({ urn }) => urn), ...kept])] });
    const hasProfile = digest === earlier?.digest && !pending.has(own.urn);
    entities.push(hasProfile ? { ...own, profile: undefined } : own, ...others);
  }
  return { records, entities };
}
