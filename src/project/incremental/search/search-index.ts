import { Postings, type FileKeys } from "./postings.js";

/** Going through the keys of more files than this takes longer than merging them with the rest. */
const MAX_RECENT = 100;

/** Finds files by their keys. Those revised lately are kept apart, so that an edit does not cost as much as all files. */
export class SearchIndex {
  constructor(
    private readonly postings = new Postings(),
    private readonly recent: FileKeys = new Map(),
  ) {}

  toBytes(): Buffer {
    return (this.recent.size > 0 ? this.postings.revised(this.recent) : this.postings).toBytes();
  }

  /** The files that have any of the keys. */
  find(wanted: ReadonlySet<number>): Set<string> {
    const found = new Set<string>();
    for (const key of wanted)
      for (const path of this.postings.pathsWith(key)) if (!this.recent.has(path)) found.add(path);
    for (const [path, keys] of this.recent) if (keys.some((key) => wanted.has(key))) found.add(path);
    return found;
  }

  /** With new keys for some files. */
  revised(revisions: FileKeys): SearchIndex {
    const recent = new Map([...this.recent, ...revisions]);
    return recent.size > MAX_RECENT
      ? new SearchIndex(this.postings.revised(recent))
      : new SearchIndex(this.postings, recent);
  }
}
