import { remembered } from "../../collections/keyed.js";
import type { LineShower } from "../../secrets/files.js";
import { languageOf } from "../../secrets/origins.js";
import type { FileData, Spot } from "./data.js";

export type RevisionName = FileData["revision"];

interface Line {
  readonly file: string;
  readonly line: number;
}

const CONTEXT_LINES = 2;
/** A statement can be megabytes of `VALUES`, which nobody reads in a browser. */
const MAX_STATEMENT_LINES = 2000;
const MAX_SQL_LENGTH = 30_000;
const JSON_STRING = /^\s*"(?:[^"\\\t]|\\["\\/bfnrt]|\\u[\da-f]{4})*"(?=,?\s*$)/i;

export function shownSql(sql: string): string {
  return sql.length > MAX_SQL_LENGTH ? `${sql.slice(0, MAX_SQL_LENGTH)}…` : sql;
}

/** Collects the lines that a map leads to. A map is passed on, so the rest of a program or a notebook stays out of it. */
export class Excerpts {
  readonly #files: Excerpt[] = [];
  readonly #excerptOf: Record<RevisionName, (path: string) => Excerpt>;

  constructor(after: LineShower, before = after) {
    const opener = (revision: RevisionName, show: LineShower): ((path: string) => Excerpt) =>
      remembered(new Map<string, Excerpt>(), (path) => {
        const excerpt = new Excerpt(this.#files.length, path, revision, show);
        this.#files.push(excerpt);
        return excerpt;
      });
    this.#excerptOf = { before: opener("before", before), after: opener("after", after) };
  }

  get files(): FileData[] {
    return this.#files.map((excerpt) => excerpt.data);
  }

  /** Keeps a line, and in a file of SQL a few around it. A program's other lines may hold a secret that nothing gives away. */
  spot({ file, line }: Line, revision: RevisionName = "after"): Spot {
    const excerpt = this.#excerptOf[revision](file);
    const around = languageOf(file) === "sql" ? CONTEXT_LINES : 0;
    for (let near = Math.max(1, line - around); near <= line + around; near++) excerpt.keep(near);
    return [excerpt.number, line];
  }

  /** Keeps a statement's lines, and tells whether they can be shown. */
  keep(start: Line, end: Line, revision: RevisionName): boolean {
    const excerpt = this.#excerptOf[revision](start.file);
    const last = end.file === start.file ? Math.min(end.line, start.line + MAX_STATEMENT_LINES) : start.line;
    let line = start.line;
    while (line <= last && excerpt.keep(line)) line++;
    return excerpt.keep(start.line);
  }
}

class Excerpt {
  /** By number, with gaps. */
  readonly #lines: (string | undefined)[] = [];

  constructor(
    readonly number: number,
    private readonly path: string,
    private readonly revision: RevisionName,
    private readonly show: LineShower,
  ) {}

  get data(): FileData {
    const runs: { first: number; lines: string[] }[] = [];
    this.#lines.forEach((text, line) => {
      if (text === undefined) return;
      if (this.#lines[line - 1] === undefined) runs.push({ first: line, lines: [] });
      runs.at(-1)?.lines.push(text);
    });
    return {
      path: this.path,
      revision: this.revision,
      runs: runs.map(({ first, lines }) => [first, lines.join("\n")]),
    };
  }

  keep(line: number): boolean {
    return (this.#lines[line] ??= this.#read(line)) !== undefined;
  }

  #read(line: number): string | undefined {
    const written = this.show({ file: this.path, line, column: 1 })?.text;
    const text = written && shownSql(written);
    return text !== undefined && /\.ipynb$/i.test(this.path) ? cellLine(text) : text;
  }
}

/** A notebook's JSON has each line of a cell as a string. Any other line is not code, and may hold the cell's results. */
function cellLine(json: string): string | undefined {
  const [literal] = JSON_STRING.exec(json) ?? [];
  return literal && String(JSON.parse(literal)).trimEnd().replaceAll("\n", " ");
}
