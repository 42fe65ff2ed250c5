import { createReadStream, statSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { UserError } from "../project/user-error.js";

/** A piece at a time, since the whole may be longer than a string can be. */
export async function save(file: string, pieces: Iterable<string>): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) await replace(file, gathered(pieces));
    else await writeFile(file, gathered(pieces));
  } catch (error) {
    // The pieces are made as they are written, and a failure to make one is no fault of the file.
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new UserError(`${file} could not be written: ${error.message}.`);
  }
}

/** The earlier file stays until the last piece is made. Unlike a rename, a copy keeps its owner, its mode and its links. */
async function replace(file: string, pieces: Iterable<string>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "lineage-delta-"));
  try {
    const draft = join(folder, "draft");
    await writeFile(draft, pieces);
    await writeFile(file, createReadStream(draft));
  } finally {
    await rm(folder, { recursive: true });
  }
}

const WRITE_LENGTH = 1 << 16;

function* gathered(pieces: Iterable<string>): Generator<string> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < WRITE_LENGTH) continue;
    yield text;
    text = "";
  }
  yield text;
}
