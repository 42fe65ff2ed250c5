import type { DialectName } from "../../sql/dialect.js";
import type { SourceFile } from "../file.js";
import type { Files } from "../files.js";
import { asWritten, type MappedText } from "../mapped-text.js";
import type { FileSettings } from "../settings.js";
import { Text } from "../strings/text.js";
import type { Suppression } from "../suppressions.js";
import { Branches } from "./branches.js";
import { Budget } from "./budget.js";
import { type Session, Sink } from "./sink.js";

/** One reading of a host file: what its shell, Python or Scala parts share, with all that they source or import. */
export class Host {
  readonly path: string;
  readonly source: MappedText;
  readonly branches = new Branches();
  sink = new Sink();
  /** The defaults of a notebook's widgets, and the like. */
  readonly sparkVariables = new Map<string, Text>();
  /** A program has one Spark session, so that a temporary view lasts from one call or cell to the next. */
  readonly spark: Session = { dialect: "spark", defaults: this.sparkVariables };
  /** The paths of the files that it has read into strings. */
  readonly filesRead = new Map<MappedText, string>();

  /** Those in the comments of its own language. */
  readonly suppressions: Suppression[] = [];
  private readonly runners: readonly [name: string, dialect: DialectName][];

  constructor(
    file: SourceFile,
    readonly settings: FileSettings,
    readonly files: Files,
    readonly budget = new Budget(),
  ) {
    this.path = file.path;
    this.source = asWritten(file);
    this.runners = Object.entries(settings.runners);
  }

  /** The text of the first of these files that is there. It counts as run only once its text is. */
  read(places: readonly string[]): Text | null {
    for (const place of places) {
      const file = this.files.at(place);
      if (!file || file.problem) continue;
      const source = asWritten(file);
      this.filesRead.set(source, place);
      return this.budget.built(Text.copied(source));
    }
    return null;
  }

  /** What some work would do with SQL, which is then forgotten. */
  onTrial(work: () => void): Sink {
    const { sink } = this;
    this.sink = new Sink();
    try {
      work();
      return this.sink;
    } finally {
      this.sink = sink;
    }
  }

  /** The dialect that `runners` gives a call or command. `db.run` also stands for `self.db.run`. */
  runnerFor(callee: string): DialectName | undefined {
    return this.runners.find(([name]) => callee === name || callee.endsWith(`.${name}`))?.[1];
  }
}
