import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { crc32 } from "node:zlib";
import { cacheOf } from "../cache.js";
import { snapshotPath, type Options } from "../config/options.js";
import type { Glance } from "../git/glance.js";
import { mergeHeads } from "../git/repository.js";
import { optionsAtHand } from "./idle.js";
import { isSourceUnder } from "../files/is-source.js";
import { repositoryOf, type Project } from "../project.js";

export interface Judging<Verdict> {
  /** Compares the index as it was at the glance with HEAD, and gives plain data. */
  readonly judge: () => Promise<Verdict>;
  /** Whatever else the verdict depends on. */
  readonly variant: string;
  /** The verdict when nothing that lineage comes from is staged, if that needs no judging. */
  readonly ifIrrelevant: Verdict | undefined;
}

/**
 * Judges the index only if that is needed. Most commits hold no SQL, and a commit that another hook or its message
 * has stopped comes again with the same SQL, so the last verdict is kept.
 */
export async function judgeIndex<Verdict>(
  project: Project,
  glance: Glance,
  { judge, variant, ifIrrelevant }: Judging<Verdict>,
): Promise<Verdict> {
  if (glance.changes.length === 0) return ifIrrelevant ?? judge();
  // A verdict on a new configuration depends on the old one's snapshot too.
  if (glance.changes.some(([path]) => path === project.config)) return judge();

  const options = optionsAtHand(project, glance) ?? (await readStagedOptions(project));
  const isSource = isSourceUnder(options);
  const changes = glance.changes.filter(([path]) => path === snapshotPath(options) || isSource(path));
  if (changes.length === 0) return ifIrrelevant ?? judge();
  // The other parents of a merge are compared with the index as it is by then.
  if (mergeHeads(repositoryOf(project)).length > 0) return judge();

  const keyNow = (): string => {
    const onDisk = [project.config, snapshotPath(options)].map((path) => checksumOf(project, path));
    return JSON.stringify([glance.head, glance.configId, changes, onDisk, project.flags, variant]);
  };
  const key = keyNow();
  const cache = cacheOf<{ key: string; verdict: Verdict }>(project, "verdict");
  const last = cache.read();
  if (last?.key === key) return last.verdict;
  const verdict = await judge();
  if (keyNow() === key) cache.write({ key, verdict });
  return verdict;
}

async function readStagedOptions(project: Project): Promise<Options> {
  const { readOptions } = await import("../config/setup.js");
  return readOptions(project, { kind: "index" });
}

/** Of a file that counts as it is on disk if git does not track it. */
function checksumOf({ folder }: Project, path: string): number | null {
  const file = resolve(folder, path);
  return existsSync(file) ? crc32(readFileSync(file)) : null;
}
