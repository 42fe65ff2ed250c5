import { decodeNames, diskName } from "../files/file-names.js";

const ENTRY = /100\d+ blob (\w+)\t([^\0]*)|[^\0]+/g;
const REGULAR_FILE = /^100\d+ blob (\w+)/;

/** The regular files in what `git ls-tree -r -z` printed. The hook asks for a few of thousands, so it is indexed late. */
export class CommitListing {
  /** A character for each byte, since git sorts paths by their bytes. */
  private readonly text: string;
  private all: Map<string, string> | null = null;

  constructor(
    private readonly bytes: Buffer,
    private readonly prefix: string,
  ) {
    this.text = bytes.toString("latin1");
  }

  get(path: string): string | undefined {
    return this.all ? this.all.get(path) : this.search(Buffer.from(diskName(this.prefix + path)).toString("latin1"));
  }

  keys(): Iterable<string> {
    if (!this.all) {
      this.all = new Map();
      for (const [, id, path = ""] of decodeNames(this.bytes).matchAll(ENTRY))
        if (id !== undefined) this.all.set(path.slice(this.prefix.length), id);
    }
    return this.all.keys();
  }

  private search(wanted: string): string | undefined {
    const { text } = this;
    for (let low = 0, high = text.length; low < high;) {
      const start = text.lastIndexOf("\0", (low + high - 2) >> 1) + 1;
      const end = text.indexOf("\0", start);
      const path = text.slice(text.indexOf("\t", start) + 1, end);
      if (path === wanted) return REGULAR_FILE.exec(text.slice(start, end))?.[1];
      if (path < wanted) low = end + 1;
      else high = start;
    }
    return undefined;
  }
}
