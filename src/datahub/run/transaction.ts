import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../project/user-error.js";
import { chunksOf } from "../../collections/chunks.js";
import { inParallel } from "../api/batches.js";
import type { Client } from "../api/client.js";
import type { Entity } from "../aspects/entity.js";
import type { CheckpointStore } from "../checkpoint/store.js";
import { progressBar } from "../report.js";
import type { Changeset, ChangesetRequest } from "./changeset.js";
import { send, type Refusal } from "./send.js";

const URNS_PER_RESTORE = 100;

/** Another run of the same repository has written the checkpoint. */
class Interrupted extends Error {}

export interface Applied {
  readonly refusals: readonly Refusal[];
  /** Why some entities are stored, and may not be indexed. */
  readonly indexFault: string | null;
}

/** Records what is about to be touched, sends it, and records that it is done. Null if another run came between. */
export async function applyChangeset(
  { updates, cache, next }: Changeset,
  { author, client, force, onProgress }: Pick<ChangesetRequest, "author" | "client" | "force" | "onProgress">,
  checkpoints: CheckpointStore,
  runId: string,
): Promise<Applied | null> {
  const urns = trackedUrns(updates);
  const unindexed = new Set(force ? [] : checkpoints.checkpoint.unindexed);
  const pending = [...new Set([...checkpoints.checkpoint.pending, ...urns])];
  const claimed = { ...checkpoints.checkpoint, pending, attempt: { id: runId, commit: next.commit, interruptions: 0 } };
  if (updates.length > 0 && !(await checkpoints.replace(claimed))) return null;
  let done = 0;
  try {
    const refusals = await send(updates, {
      cache,
      author,
      unindexed,
      onSent: (entities) => onProgress?.(progressBar("Sending", (done += entities), updates.length)),
      onConflict: async () => {
        await checkpoints.refresh();
        if (!isDeepStrictEqual(checkpoints.checkpoint.attempt, claimed.attempt)) throw new Interrupted();
      },
    });
    const indexFault = await restoreIndices([...unindexed].sort(), client);
    const last = {
      ...next,
      pending: trackedUrns(refusals),
      unindexed: indexFault === null ? [] : [...unindexed].sort(),
    };
    if (await checkpoints.replace(last)) return { refusals, indexFault };
  } catch (error) {
    if (!(error instanceof Interrupted)) {
      // The first error says more than one from this last try would.
      if (unindexed.size > 0) await markPending(urns, unindexed, checkpoints).catch(() => undefined);
      throw error;
    }
  }
  if (updates.length > 0) await markPending(urns, unindexed, checkpoints);
  return null;
}

/** Tags and terms are never removed, so the checkpoint need not know of them. */
function trackedUrns(items: readonly { readonly entity: Entity }[]): string[] {
  return items.filter(({ entity }) => entity.treatment !== "create").map(({ entity }) => entity.urn);
}

/** Writing them again would not do, since DataHub indexes only what a write changes. Gives the fault, if it fails. */
async function restoreIndices(urns: readonly string[], client: Client): Promise<string | null> {
  try {
    await inParallel(chunksOf(urns, URNS_PER_RESTORE), (batch) => client.restoreIndices(batch));
    return null;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return (
      `DataHub stored ${urns[0]}${urns.length > 1 ? ` and ${urns.length - 1} more` : ""}, and then answered 500, ` +
      `so its search and lineage graph may lack them. ${error.message} Each run asks DataHub to index them again; ` +
      "once an administrator has restored the indices, run publish --force to stop that."
    );
  }
}

/** Always alters the checkpoint, so that a run that is under way does not take it for its own. */
async function markPending(urns: readonly string[], stored: Set<string>, checkpoints: CheckpointStore): Promise<void> {
  for (let isMarked = false; !isMarked;) {
    const { pending, unindexed, attempt } = checkpoints.checkpoint;
    isMarked = await checkpoints.replace({
      ...checkpoints.checkpoint,
      pending: [...new Set([...pending, ...urns])],
      unindexed: [...new Set([...unindexed, ...stored])],
      attempt: attempt && { ...attempt, interruptions: attempt.interruptions + 1 },
    });
  }
}
