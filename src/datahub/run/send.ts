import { UserError } from "../../project/user-error.js";
import { inParallel } from "../api/batches.js";
import { encodeWrites, isConflict, isForbidden, type AspectWrite } from "../api/client.js";
import { HttpError } from "../../http/http.js";
import type { EntityCache } from "../api/entity-cache.js";
import type { Entity } from "../aspects/entity.js";
import type { Author } from "../naming/author.js";
import { writesFor } from "../merge/index.js";
import { entityTypeOf } from "../naming/urns.js";

const MAX_ASPECTS = 500;
const MAX_BYTES = 4_000_000;
const MAX_CONFLICTS = 12;
/** Past so many, the fault is not with single entities. */
const MAX_REFUSALS = 20;
const REFUSING = new Set<number | null>([400, 413, 422]);
/** What an entity points to comes before it. */
const ORDER = ["tag", "glossaryTerm", "container", "query", "dataset"];

/** An entity's writes go in one transaction: a dataset is never there without the key that says who created it. */
export interface EntityWrites {
  readonly entity: Entity;
  readonly writes: readonly AspectWrite[];
}

export interface Refusal {
  readonly entity: Entity;
  readonly reason: string;
}

export interface Delivery {
  readonly cache: EntityCache;
  readonly author: Author;
  /** Gains the URNs that DataHub stored although it answered 500, which it does when it cannot have them indexed. */
  readonly unindexed: Set<string>;
  /** Called before a batch is merged again. It throws to give up. */
  readonly onConflict: () => Promise<void>;
  readonly onSent: (entities: number) => void;
}

export function writesOf(entities: readonly Entity[], cache: EntityCache, author: Author): EntityWrites[] {
  return entities
    .map((entity) => ({ entity, writes: writesFor(entity, cache.get(entity.urn), author) }))
    .filter(({ writes }) => writes.length > 0);
}

/** Gives the entities that DataHub found invalid. The others in their batches are sent without them. */
export async function send(updates: readonly EntityWrites[], delivery: Delivery): Promise<Refusal[]> {
  let all: Refusal[] = [];
  for (const type of ORDER) {
    const refusals: Refusal[] = [];
    const batches = batchesOf(updates.filter(({ entity }) => entityTypeOf(entity.urn) === type));
    await inParallel(batches, async (batch) => {
      await deliver(batch, { ...delivery, type, refusals, conflicts: 0 });
      delivery.onSent(batch.length);
    });
    all = all.concat(refusals);
  }
  return all;
}

function batchesOf(updates: readonly EntityWrites[]): EntityWrites[][] {
  const batches: EntityWrites[][] = [];
  let room = 0;
  for (const update of updates) {
    if (update.writes.length > room) {
      batches.push([]);
      room = MAX_ASPECTS;
    }
    batches.at(-1)?.push(update);
    room -= update.writes.length;
  }
  return batches;
}

interface Attempt extends Delivery {
  readonly type: string;
  readonly refusals: Refusal[];
  readonly conflicts: number;
}

async function deliver(batch: readonly EntityWrites[], attempt: Attempt): Promise<void> {
  const { cache, author, type, refusals } = attempt;
  const [first, second] = batch;
  if (!first) return;
  const encoded = batch.map(({ entity, writes }) => encodeWrites(entity.urn, writes, author.mark));
  if (second && encoded.reduce((bytes, text) => bytes + Buffer.byteLength(text) + 1, 1) > MAX_BYTES) {
    return inHalves(batch, attempt);
  }
  let serverErrors = 0;
  try {
    await cache.client.write(type, encoded, () => serverErrors++);
  } catch (error) {
    if (serverErrors > 0) await noteIfStored(batch, attempt);
    if (isConflict(error)) return mergeAgain(batch, attempt);
    if (!(error instanceof HttpError)) throw error;
    // Columns have their tags even where the token may not create the tags themselves.
    if (isForbidden(error) && first.entity.treatment === "create") {
      for (const { entity } of batch) refusals.push({ entity, reason: error.message });
      return;
    }
    if (!REFUSING.has(error.status) || refusals.length >= MAX_REFUSALS) throw error;
    if (second) return inHalves(batch, attempt);
    refusals.push({ entity: first.entity, reason: error.message });
  }
}

/** A batch is one transaction, so any write of it that is there stands for all. */
async function noteIfStored(batch: readonly EntityWrites[], { cache, author, unindexed }: Attempt): Promise<void> {
  await cache.reload(batch.map(({ entity }) => entity.urn));
  const isStored = batch.some(({ entity, writes }) =>
    writes.some(({ aspect, version }) => {
      const stored = cache.get(entity.urn).get(aspect);
      return stored?.runId === author.mark && stored.version !== version;
    }),
  );
  for (const { entity } of isStored ? batch : []) unindexed.add(entity.urn);
}

async function inHalves(batch: readonly EntityWrites[], attempt: Attempt): Promise<void> {
  const middle = Math.ceil(batch.length / 2);
  await deliver(batch.slice(0, middle), attempt);
  await deliver(batch.slice(middle), attempt);
}

async function mergeAgain(batch: readonly EntityWrites[], attempt: Attempt): Promise<void> {
  const { cache, author, onConflict, conflicts } = attempt;
  if (conflicts >= MAX_CONFLICTS) {
    throw new UserError("Others keep writing the same entities in DataHub; publish again when they are done.");
  }
  const entities = batch.map(({ entity }) => entity);
  await cache.reload(entities.map(({ urn }) => urn));
  // After the read, so that what it saw is not the work of a newer run.
  await onConflict();
  for (const again of batchesOf(writesOf(entities, cache, author))) {
    await deliver(again, { ...attempt, conflicts: conflicts + 1 });
  }
}
