import { gunzipSync, gzipSync } from "node:zlib";
import { UserError } from "../../project/user-error.js";
import { ABSENT, encodeWrites, isConflict, type Client, type StoredAspect } from "../api/client.js";
import { digestOf, objectIn, textIn } from "../../collections/json.js";
import type { Author } from "../naming/author.js";
import { NO_CHECKPOINT, type Checkpoint } from "./checkpoint.js";
import { decodeCheckpoint, decodeRoot, encodeCheckpoint, type EncodedCheckpoint, type Root } from "./format.js";

const ENTITY_TYPE = "platformResource";
const ASPECT = "platformResourceInfo";

/**
 * The checkpoint in DataHub, as this run last saw it. Its root and the parts that changed are written in one transaction,
 * on condition of the root's version. Parts are compressed so that all of them fit into one request.
 */
export class CheckpointStore {
  checkpoint = NO_CHECKPOINT;
  #seen: EncodedCheckpoint | null = null;
  #version = ABSENT;

  constructor(
    private readonly client: Client,
    private readonly author: Author,
  ) {}

  /** Reads it, and says whether it is another than was last seen. */
  async refresh(): Promise<boolean> {
    const { checkpointUrn } = this.author;
    for (let damagedAt: string | null = null; ; damagedAt = this.#version) {
      const [stored] = await this.#read([checkpointUrn]);
      this.#version = stored?.version ?? ABSENT;
      const blob = stored && blobIn(stored);
      if (blob === this.#seen?.root) return false;
      if (blob === undefined) {
        [this.#seen, this.checkpoint] = [null, NO_CHECKPOINT];
        return true;
      }
      const root = decodeRoot(blob, this.author);
      const parts = await this.#readParts(root);
      if (parts) {
        [this.#seen, this.checkpoint] = [{ root: blob, parts }, decodeCheckpoint(root, [...parts.values()])];
        return true;
      }
      // Unless the root has changed, it was not another run's write that came between the two reads.
      if (damagedAt === this.#version) {
        throw new UserError(
          `The checkpoint, DataHub's record of the last publish, is incomplete or was edited; delete ${checkpointUrn} to start over.`,
        );
      }
    }
  }

  /** False if another run wrote it first, whose checkpoint this then holds. */
  async replace(next: Checkpoint): Promise<boolean> {
    const encoded = encodeCheckpoint(next);
    if (encoded.root === this.#seen?.root) return true;
    const version = this.#version;
    try {
      await this.#write(encoded);
    } catch (error) {
      if (!isConflict(error)) throw error;
      // A request that is repeated conflicts with itself. No index is asked for the checkpoint, so stored is enough.
      if (await this.refresh()) return this.#seen?.root === encoded.root;
      if (this.#version === version) throw error;
      return this.replace(next);
    }
    [this.#seen, this.checkpoint] = [encoded, next];
    this.#version = String(version === ABSENT ? 1 : Number(version) + 1);
    return true;
  }

  /** Null if one is not as the root says. */
  async #readParts({ parts: digests }: Root): Promise<Map<string, string> | null> {
    const names = Object.keys(digests);
    const stored = names.length === 0 ? [] : await this.#read(names.map((name) => this.#partUrn(name)));
    const parts = new Map(names.map((name, index) => [name, decompressed(stored[index])]));
    return [...parts].every(([name, text]) => digestOf(text) === digests[name]) ? parts : null;
  }

  async #read(urns: readonly string[]): Promise<(StoredAspect | undefined)[]> {
    const found = await this.client.read(ENTITY_TYPE, urns, [ASPECT]);
    return urns.map((urn) => found.get(urn)?.get(ASPECT));
  }

  /** A part that is no longer needed is emptied, since DataHub cannot delete it in the same transaction. */
  #write({ root, parts }: EncodedCheckpoint): Promise<void> {
    const { id, mark, checkpointUrn } = this.author;
    const entity = (urn: string, primaryKey: string, value: Record<string, string>, version?: string): string => {
      const info = { resourceType: "lineage-delta-checkpoint", primaryKey, value };
      return encodeWrites(urn, [{ aspect: ASPECT, value: info, version }], mark);
    };
    const earlier = this.#seen?.parts ?? new Map<string, string>();
    const changed = [...new Set([...earlier.keys(), ...parts.keys()])].filter((n) => earlier.get(n) !== parts.get(n));
    return this.client.write(ENTITY_TYPE, [
      entity(checkpointUrn, id, { contentType: "JSON", blob: root }, this.#version),
      ...changed.map((name) => {
        const blob = gzipSync(parts.get(name) ?? "{}").toString("base64");
        return entity(this.#partUrn(name), `${id} ${name}`, { contentType: "BINARY", blob });
      }),
    ]);
  }

  #partUrn(name: string): string {
    return `urn:li:${ENTITY_TYPE}:lineage-delta-${name}_${this.author.id}`;
  }
}

function blobIn({ value }: StoredAspect): string {
  return textIn(objectIn(value.value).blob);
}

/** Empty for a part that is absent or damaged, which then fails its digest. */
function decompressed(part: StoredAspect | undefined): string {
  try {
    return part ? gunzipSync(Buffer.from(blobIn(part), "base64")).toString() : "";
  } catch {
    return "";
  }
}
