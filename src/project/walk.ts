import type { KnownSchemas } from "../lineage/analysis.js";
import type { Extraction } from "../sources/extractor.js";
import type { Options } from "./config/options.js";
import { blobFetcherOf, readBlobs } from "./git/blobs.js";
import type { Changes } from "./git/changes.js";
import { listCommit } from "./git/listing.js";
import type { Scope } from "./git/scope.js";
import type { Entry } from "./incremental/inventory.js";
import type { SearchIndex } from "./incremental/search/search-index.js";
import type { Side } from "./incremental/side.js";
import type { Content } from "./revision.js";

export interface Opened {
  readonly side: Side;
  readonly index: SearchIndex;
}

/**
 * What one comparison leaves for the next, on a walk through a project's commits. Like the cache on the disk, which it
 * leaves as it is, it changes nothing but the time.
 */
export class Walk {
  readonly blobs = new Map<string, Content>();
  /** By the file and its content. Commits with one configuration get one object, by which they know each other. */
  readonly options = new Map<string, Promise<Options>>();
  readonly snapshots = new Map<string, Promise<KnownSchemas>>();
  /** Whether git's index has a path. */
  readonly tracked = new Map<string, boolean>();
  /** The base that was last read under each configuration. */
  readonly latest = new WeakMap<Options, Opened>();
  /** Of the extractions whose trees that index has learnt from. */
  readonly entries = new WeakMap<Extraction, Entry>();
  readonly #listings = new Map<string, ReadonlyMap<string, string>>();

  constructor(readonly scope: Scope) {}

  listingOf(commit: string): ReadonlyMap<string, string> {
    const known = this.#listings.get(commit);
    if (known) return known;
    const listed = listCommit(this.scope, commit);
    const listing = new Map(Array.from(listed.keys(), (path) => [path, listed.get(path) ?? ""]));
    this.#listings.set(commit, listing);
    return listing;
  }

  /** Lists a parent without asking git, by undoing its child's changes. */
  addParent(parent: string, child: string, changes: Changes): void {
    if (this.#listings.has(parent)) return;
    const newer = this.listingOf(child);
    const older = changes.size === 0 ? null : new Map(newer);
    for (const [path, { before }] of changes) {
      if (before === undefined) older?.delete(path);
      else older?.set(path, before);
    }
    this.#listings.set(parent, older ?? newer);
  }

  leave(commit: string): void {
    this.#listings.delete(commit);
  }

  /** Reads blobs of these commits in one go, ahead of their use. */
  load(ids: readonly string[], commits: readonly string[]): void {
    const wanted = ids.filter((id) => !this.blobs.has(id));
    if (wanted.length === 0) return;
    blobFetcherOf(this.scope.repository, ...commits)(wanted);
    for (const [id, content] of readBlobs(this.scope.repository, wanted)) this.blobs.set(id, content);
  }
}
