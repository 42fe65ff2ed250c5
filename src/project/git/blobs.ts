import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { MAX_FILE_BYTES, tooLarge, type Content } from "../revision.js";
import { UserError } from "../user-error.js";
import { BARE_FETCH, gitBytes, gitBytesWithin } from "./local.js";
import type { Repository } from "./repository.js";

const BATCH = ["cat-file", "--batch", "--buffer"];

/** By id. It takes one process, unless there is so much that some may be over the limit. */
export function readBlobs(repository: Repository, ids: readonly string[]): Map<string, Content> {
  if (ids.length === 0) return new Map();
  const output = gitBytesWithin(MAX_FILE_BYTES, repository, BATCH, linesOf(new Set(ids)));
  if (output) return blobsIn(output);
  const headers = gitBytes(repository, ["cat-file", "--batch-check", "--buffer"], linesOf(new Set(ids))).toString();
  const blobs = headers.trimEnd().split("\n").map(blobOf);
  const small = blobs.filter(({ size }) => size <= MAX_FILE_BYTES).map(({ id }) => id);
  const contents = blobsIn(gitBytes(repository, BATCH, linesOf(small)));
  for (const { id, size } of blobs) if (!contents.has(id)) contents.set(id, tooLarge(size));
  return contents;
}

function blobsIn(batch: Buffer): Map<string, Content> {
  const contents = new Map<string, Content>();
  for (let offset = 0; offset < batch.length;) {
    const start = batch.indexOf("\n", offset) + 1;
    const { id, size } = blobOf(batch.toString("latin1", offset, start - 1));
    contents.set(id, batch.subarray(start, start + size));
    offset = start + size + 1;
  }
  return contents;
}

function blobOf(header: string): { id: string; size: number } {
  const [id = "", type, size] = header.split(" ");
  if (type !== "blob") throw new UserError(`This clone lacks the object ${id}; fetch it, or clone again.`);
  return { id, size: Number(size) };
}

/** In a blobless clone git would start a fetch for each blob as it is read. This gets them all in one. */
export function blobFetcherOf(repository: Repository, ...commits: string[]): (ids: readonly string[]) => void {
  let absent: Set<string> | undefined;
  return (ids) => {
    const unfetched = (absent ??= absentObjectsOf(repository, commits));
    const missing = ids.filter((id) => unfetched.delete(`?${id}`));
    const flags = [...BARE_FETCH, "--filter=blob:none", "--stdin"];
    if (missing.length > 0) gitBytes(repository, ["fetch", ...flags, "origin"], linesOf(missing));
  };
}

function absentObjectsOf(repository: Repository, commits: readonly string[]): Set<string> {
  const trees = commits.map((commit) => `${commit}^{tree}`);
  const listing = ["rev-list", "--objects", "--no-object-names", "--missing=print", ...trees];
  return new Set(isPartialClone(repository) ? gitBytes(repository, listing).toString().split("\n") : []);
}

function linesOf(ids: Iterable<string>): string {
  return Array.from(ids, (id) => `${id}\n`).join("");
}

function isPartialClone({ gitDirectory }: Repository): boolean {
  const pointer = join(gitDirectory, "commondir");
  const shared = existsSync(pointer) ? readFileSync(pointer, "utf8").trim() : "";
  const packs = resolve(gitDirectory, shared, "objects", "pack");
  return existsSync(packs) && readdirSync(packs).some((name) => name.endsWith(".promisor"));
}
