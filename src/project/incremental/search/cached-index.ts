import { bytesCacheOf, splitHeader, withHeader } from "../../cache.js";
import type { Options } from "../../config/options.js";
import { stampOf } from "../../files/installed.js";
import { listChanges, type Changes } from "../../git/changes.js";
import { scopeOf, type Project } from "../../project.js";
import { UserError } from "../../user-error.js";
import { Postings } from "./postings.js";
import { SearchIndex } from "./search-index.js";

/** What an index is of. */
interface Subject {
  readonly commit: string;
  readonly options: Options;
}

/** Git does not see installed packages change, so each folder of them has a stamp. */
type Stored = Subject & { readonly stamps: readonly (readonly [folder: string, stamp: string])[] };

export interface CachedIndex {
  readonly packageFolders: readonly string[];
  readonly index: SearchIndex;
  /** What has changed since the commit that it was made for, which may be on any branch. */
  readonly changes: Changes;
}

export function readCachedIndex(project: Project, { commit, options }: Subject): CachedIndex | null {
  const bytes = bytesCacheOf(project, "files").read();
  if (!bytes) return null;
  const { header: cached, body } = splitHeader<Stored>(bytes);
  if (JSON.stringify(cached.options) !== JSON.stringify(options)) return null;
  if (cached.stamps.some(([folder, stamp]) => stampOf(project, folder) !== stamp)) return null;
  try {
    const changes =
      cached.commit === commit ? new Map<never, never>() : listChanges(scopeOf(project), cached.commit, commit);
    return {
      index: new SearchIndex(Postings.fromBytes(body)),
      changes,
      packageFolders: cached.stamps.map(([folder]) => folder),
    };
  } catch (error) {
    // That commit may have been pruned.
    if (error instanceof UserError) return null;
    throw error;
  }
}

export function writeCachedIndex(
  project: Project,
  subject: Subject,
  index: SearchIndex,
  packageFolders: Iterable<string>,
): void {
  const stored: Stored = {
    ...subject,
    stamps: Array.from(packageFolders, (folder) => [folder, stampOf(project, folder)]),
  };
  bytesCacheOf(project, "files").write(withHeader(stored, index.toBytes()));
}
