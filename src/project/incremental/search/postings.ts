import { append } from "../../../collections/keyed.js";
import { fromCache } from "../../cache.js";

/** Each file's keys, by its path. */
export type FileKeys = ReadonlyMap<string, readonly number[]>;

/** The counts of keys, postings and files. */
const HEADER_BYTES = 12;

/** Most repositories need only half the room for a file's number. */
const MAX_SHORT_FILES = 2 ** 16;

/** For each key, the files that have it. They are flat arrays of numbers, which are used as they come from the cache. */
export class Postings {
  constructor(
    /** In ascending order. */
    private readonly keys: Int32Array = new Int32Array(),
    /** Where each key's run of `files` ends. */
    private readonly ends: Int32Array = new Int32Array(),
    private readonly files: Uint16Array | Uint32Array = new Uint16Array(),
    private readonly paths: () => readonly string[] = () => [],
  ) {}

  static fromBytes(bytes: Buffer): Postings {
    const { buffer, byteOffset } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    const [keyCount = 0, postingCount = 0, fileCount = 0] = new Int32Array(buffer, byteOffset, 3);
    const keys = new Int32Array(buffer, byteOffset + HEADER_BYTES, keyCount);
    const ends = new Int32Array(buffer, keys.byteOffset + keys.byteLength, keyCount);
    const place = [buffer, ends.byteOffset + ends.byteLength, postingCount] as const;
    const files = fileCount <= MAX_SHORT_FILES ? new Uint16Array(...place) : new Uint32Array(...place);
    const pathsStart = files.byteOffset + files.byteLength - byteOffset;
    let paths: readonly string[] | undefined;
    return new Postings(keys, ends, files, () => (paths ??= fromCache<string[]>(bytes.toString("utf8", pathsStart))));
  }

  toBytes(): Buffer {
    const header = Int32Array.of(this.keys.length, this.files.length, this.paths().length);
    const numbers = [header, this.keys, this.ends, this.files];
    return Buffer.concat([
      ...numbers.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)),
      Buffer.from(JSON.stringify(this.paths())),
    ]);
  }

  pathsWith(key: number): string[] {
    let [low, high] = [0, this.keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.keys[middle] ?? Infinity) < key) low = middle + 1;
      else high = middle;
    }
    if (this.keys[low] !== key) return [];
    const paths = this.paths();
    return Array.from(this.files.subarray(this.ends[low - 1] ?? 0, this.ends[low]), (file) => paths[file] ?? "");
  }

  /** With new keys for some files. A file keeps its number, even when it has no keys left. */
  revised(revisions: FileKeys): Postings {
    const paths = [...this.paths()];
    const numbers = new Map(paths.map((path, file) => [path, file]));
    const isOutdated = new Uint8Array(paths.length);
    const added = new Map<number, number[]>();
    let room = this.files.length;
    revisions.forEach((keys, path) => {
      const known = numbers.get(path);
      if (known !== undefined) isOutdated[known] = 1;
      const file = known ?? (keys.length > 0 ? paths.push(path) - 1 : 0);
      for (const key of keys) append(added, key, file);
      room += keys.length;
    });
    const files = paths.length <= MAX_SHORT_FILES ? new Uint16Array(room) : new Uint32Array(room);
    const all = new Int32Array(this.keys.length + added.size);
    all.set([...added.keys()]);
    all.set(this.keys, added.size);
    const [keys, ends] = [new Int32Array(all.length), new Int32Array(all.length)];
    let [older, at, keyCount, end] = [0, 0, 0, 0];
    all.sort().forEach((key, index) => {
      if (index > 0 && key === all[index - 1]) return;
      const start = end;
      if (older < this.keys.length && this.keys[older] === key) {
        for (const last = this.ends[older++] ?? 0; at < last; at++) {
          const file = this.files[at] ?? 0;
          if (isOutdated[file] === 0) files[end++] = file;
        }
      }
      for (const file of added.get(key) ?? []) files[end++] = file;
      if (end === start) return;
      keys[keyCount] = key;
      ends[keyCount++] = end;
    });
    return new Postings(keys.subarray(0, keyCount), ends.subarray(0, keyCount), files.subarray(0, end), () => paths);
  }
}
