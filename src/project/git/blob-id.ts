import { createHash } from "node:crypto";

const SHA256_LENGTH = 64;

/** The id that git would give this content. Any id of the repository tells which hash it uses. */
export function blobIdOf(content: Uint8Array, anyId: string | undefined): string {
  const algorithm = anyId?.length === SHA256_LENGTH ? "sha256" : "sha1";
  return createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest("hex");
}
