import type { DialectName } from "../../sql/dialect.js";
import type { SourceFile } from "../file.js";
import type { Files } from "../files.js";
import { asWritten, type MappedText } from "../mapped-text.js";
import type { Script } from "../script.js";
import type { FileSettings } from "../settings.js";
import { formatLimit } from "../sql/limits.js";
import { Text } from "../strings/text.js";
import type { Suppression } from "../suppressions.js";
import { Branches } from "./branches.js";
import { Budget, LimitPassed } from "./budget.js";
import { scriptsOf } from "./scripts.js";
import { type Session, Sink } from "./sink.js";

export const MAX_HOST_LENGTH = 5_000_000;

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

/** The scripts of a host file, given the work of following it. */
export function readHost(
  file: SourceFile,
  settings: FileSettings,
  files: Files,
  follow: (host: Host) => void,
): Script[] {
  const host = new Host(file, settings, files);
  const start = { origin: host.source, offset: 0 };
  try {
    if (file.text.length > MAX_HOST_LENGTH)
      throw new LimitPassed(`has more than ${formatLimit(MAX_HOST_LENGTH)} characters`);
    if (file.problem) host.sink.giveUp(file.problem.code, file.problem.message, start);
    else follow(host);
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    const message = `This file ${error.message}, so it is not read further, and what it writes is unknown. Split it, or exclude it.`;
    host.sink.giveUp("limit-exceeded", message, start);
  }
  const { suppressions } = host;
  return scriptsOf(host).map((script, index) =>
    index === 0 && suppressions.length > 0
      ? { ...script, suppressions: [...(script.suppressions ?? []), ...suppressions] }
      : script,
  );
}
