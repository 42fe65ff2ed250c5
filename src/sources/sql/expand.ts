import { coded, type Code } from "../../sql/codes.js";
import type { Dialect } from "../../sql/dialect.js";
import { NONE } from "../../sql/lists.js";
import type { Problem } from "../../sql/script.js";
import type { Gap } from "../jinja/as-sql.js";
import { mayHoldTag } from "../jinja/render.js";
import { Assumptions } from "../jinja/running/assumptions.js";
import type { SourceFile } from "../file.js";
import type { Expansion, HiddenText } from "../script.js";
import type { Suppression } from "../suppressions.js";
import { type Command, mayRunFile } from "./commands.js";
import { valuesInComments } from "./directives.js";
import { rendered } from "./template.js";
import { formatLimit, MAX_DEPTH, MAX_FILE_LENGTH, MAX_SOURCES } from "./limits.js";
import { asWritten, type MappedText, TextBuilder, undoubled } from "../mapped-text.js";
import { mayHoldReference, type Reference } from "./references.js";
import { type ScriptListener, ScriptScanner } from "./scanner.js";
import { candidatePaths } from "./source-paths.js";
import { Variables } from "./variables.js";

export interface ExpansionSettings {
  readonly dialect: Dialect;
  readonly vars: ReadonlyMap<string, string>;
  readonly doubledQuotes: boolean;
  readonly fileAt: (path: string) => SourceFile | undefined;
  /** What the unknown conditions of templates are taken to be. Without it, they all hold. */
  readonly assumptions?: Assumptions;
}

/** The SQL that the engine would be sent. A variable without a value is left as `${name}`. */
export function expand(file: SourceFile, settings: ExpansionSettings): Expansion {
  const source = readable(file, settings);
  const { text } = source;
  if (!problemOf(file) && isPlain(text, settings.dialect))
    return { text, locate: source.locate, problems: NONE, hidden: NONE, whole: true };
  const run = new Run(settings);
  run.read(file, source);
  const { problems, hidden, whole, suppressions } = run;
  const { text: expanded, locate } = run.output.finish(source);
  return { text: expanded, locate, problems, hidden, whole, suppressions };
}

/** The same for texts and files that one session runs in turn. `host` is the file that runs them. */
export function expandInTurn(
  parts: readonly (MappedText | SourceFile)[],
  host: { readonly path: string; readonly source: MappedText },
  settings: ExpansionSettings,
): Expansion {
  const run = new Run(settings);
  for (const part of parts) {
    const source = "path" in part ? readable(part, settings) : part;
    run.read("path" in part ? part : { path: host.path, text: "" }, source);
    // It may end in a comment, or without its semicolon.
    run.output.insert("\n;", source, source.text.length);
  }
  const { problems, hidden, whole, suppressions } = run;
  const { text, locate } = run.output.finish(host.source);
  return { text, locate, problems, hidden, whole, suppressions };
}

function isPlain(text: string, dialect: Dialect): boolean {
  return !mayHoldReference(text, dialect) && !mayHoldTag(text) && !mayRunFile(text, dialect);
}

/** Of a file that is too long, just enough to tell which tables it is about. */
const SAMPLE_LENGTH = 1_000_000;

function readable(file: SourceFile, settings: ExpansionSettings): MappedText {
  const source = asWritten(
    file.text.length > MAX_FILE_LENGTH ? { ...file, text: file.text.slice(0, SAMPLE_LENGTH) } : file,
  );
  return settings.doubledQuotes && !file.problem ? undoubled(source) : source;
}

function problemOf(file: SourceFile): Problem | undefined {
  if (file.problem || file.text.length <= MAX_FILE_LENGTH) return file.problem;
  const message = `This file is not read: it has more than ${formatLimit(MAX_FILE_LENGTH)} characters. Split it, or exclude it.`;
  return { ...coded("limit-exceeded"), message, offset: 0 };
}

/** One run of a script: what it shares with the files that it runs. */
class Run {
  readonly output = new TextBuilder();
  readonly problems: Problem[] = [];
  readonly hidden: HiddenText[] = [];
  readonly suppressions: Suppression[] = [];
  readonly variables: Variables;
  whole = true;
  private readonly running: string[] = [];
  private filesRun = 0;
  private hasPassedLimit = false;

  constructor(readonly settings: ExpansionSettings) {
    this.variables = new Variables(settings.vars, settings.dialect);
  }

  read(file: SourceFile, source: MappedText): void {
    const problem = problemOf(file);
    if (problem) return this.refuse(file, source, problem);
    this.running.push(file.path);
    // A comment may come after the first use. Where several give one variable a value, each holds from its place on.
    const commented = valuesInComments(source.text).reverse();
    for (const [name, value] of commented) this.variables.declare(name, value);
    if (mayHoldTag(source.text)) this.readTemplate(source, commented);
    else new FileWriter(this, source, NONE).write();
    this.running.pop();
  }

  /** The file that `SOURCE` names, if it may be run; if not, a problem says why. */
  find(source: Command & { readonly kind: "source" }): SourceFile | null {
    const path = this.variables.substitute(source.path, "code");
    const file = this.firstAt(
      path.includes("${") ? [] : candidatePaths(this.running.at(-1) ?? "", { ...source, path }),
    );
    if (!file) {
      const remedy = path.includes("${")
        ? "Give the variable in its path a value"
        : "Write its path relative to this file's folder or a folder above it";
      this.warn(
        "unread-source",
        `${path} was not found in the project, so what it reads and writes is unknown. ${remedy}.`,
      );
    } else if (this.running.includes(file.path)) {
      this.warn("unread-source", `${file.path} runs itself, directly or through other files, so it is read only once.`);
    } else if (this.running.length > MAX_DEPTH || ++this.filesRun > MAX_SOURCES) {
      this.passLimit(
        `Files run other files more than ${MAX_DEPTH} deep, or more than ${formatLimit(MAX_SOURCES)} times`,
      );
    } else if (this.output.length > MAX_FILE_LENGTH) {
      this.passLimit(
        `With the files that it runs, this script has more than ${formatLimit(MAX_FILE_LENGTH)} characters`,
      );
    } else {
      return file;
    }
    return null;
  }

  warn(code: Code, message: string): void {
    this.problems.push({ ...coded(code), message, offset: this.output.length });
  }

  passLimit(limit: string): void {
    if (!this.hasPassedLimit) this.warn("limit-exceeded", `${limit}, so the rest is not read.`);
    this.hasPassedLimit = true;
    this.whole = false;
  }

  private readTemplate(source: MappedText, commented: readonly [name: string, value: string][]): void {
    const varies = (name: string): boolean => commented.filter(([other]) => other === name).length > 1;
    const sql = rendered(source, {
      valueOf: (name) => (varies(name) ? undefined : this.variables.givenValueOf(name)),
      textAt: (path) => {
        const file = this.firstAt(candidatePaths(this.running.at(-1) ?? "", { path, beside: false }));
        return file && !problemOf(file) ? asWritten(file) : undefined;
      },
      assumptions: this.settings.assumptions ?? new Assumptions(),
    });
    if ("message" in sql)
      return this.leaveOut(source.text.replace(/\{[%#][^{}]*[%#]\}/g, "\n"), sql, source, sql.offset);
    for (const suppression of sql.suppressions) this.suppressions.push(suppression);
    new FileWriter(this, sql, sql.gaps).write();
  }

  private firstAt(paths: readonly string[]): SourceFile | undefined {
    for (const path of paths) {
      const file = this.settings.fileAt(path);
      if (file) return file;
    }
    return undefined;
  }

  /** Its text is a guess: good for telling which tables are in doubt, and for nothing else. */
  private refuse(file: SourceFile, source: MappedText, problem: Problem): void {
    const guess = expand({ path: file.path, text: source.text }, { ...this.settings, fileAt: () => undefined });
    const place = asWritten({ path: file.path, text: file.text.slice(0, problem.offset) }).text.length;
    this.leaveOut(guess.text, problem, source, place);
  }

  private leaveOut(guess: string, problem: Problem, source: MappedText, place: number): void {
    this.whole = false;
    this.problems.push({ ...problem, offset: this.output.length });
    this.hidden.push({ text: guess, offset: this.output.length });
    this.output.insert(" ", source, place);
  }
}

/** Copies one file to the run's output, with the changes that its variables and commands call for. */
class FileWriter implements ScriptListener {
  private copied = 0;
  private gapsPassed = 0;
  /** Of psql's `\if`. */
  private openConditions = 0;

  constructor(
    private readonly run: Run,
    private readonly source: MappedText,
    private readonly gaps: readonly Gap[],
  ) {}

  write(): void {
    new ScriptScanner(this.source.text, this.run.settings.dialect, this).scan();
    this.copyUpTo(this.source.text.length);
  }

  comment(start: number, end: number): void {
    for (const [name, value] of valuesInComments(this.source.text.slice(start, end)))
      this.run.variables.declare(name, value);
  }

  reference(reference: Reference, start: number): boolean {
    const replacement = this.run.variables.replacementFor(reference);
    this.checkLimits(start);
    if (replacement === null) return false;
    if (replacement !== this.source.text.slice(start, reference.end)) this.replace(start, reference.end, replacement);
    return true;
  }

  command(command: Command, start: number): void {
    switch (command.kind) {
      case "set":
        return this.set(command.name, command.value, start);
      case "source":
        return this.include(command, start);
      case "if":
        this.openConditions++;
        return;
      case "endif":
        this.openConditions--;
        return;
      case "other":
        return;
    }
  }

  private set(written: string, value: string | null, start: number): void {
    const { variables } = this.run;
    const name = variables.substitute(written, "string");
    if (value === null || this.openConditions > 0) variables.forget(name);
    else variables.assign(name, value);
    this.checkLimits(start);
  }

  private include(command: Command & { readonly kind: "source" }, start: number): void {
    this.copyUpTo(start);
    const file = this.run.find(command);
    if (file) this.run.read(file, readable(file, this.run.settings));
    // The other file may end in a comment, or without its semicolon.
    this.replace(start, command.end, "\n;");
  }

  private checkLimits(at: number): void {
    const limit = this.run.variables.passedLimit;
    if (limit === null) return;
    this.copyUpTo(at);
    this.run.passLimit(limit);
  }

  private copyUpTo(offset: number): void {
    const { run } = this;
    for (let gap; (gap = this.gaps[this.gapsPassed]) && gap.offset < offset; this.gapsPassed++) {
      const at = run.output.length + Math.max(0, gap.offset - this.copied);
      run.problems.push({ ...coded("unsupported"), message: gap.message, offset: at });
      run.hidden.push({ text: run.variables.substitute(gap.sample, "code"), offset: at });
    }
    run.output.copy(this.source, this.copied, offset);
    this.copied = offset;
  }

  private replace(start: number, end: number, text: string): void {
    this.copyUpTo(start);
    this.run.output.insert(text, this.source, start);
    this.copied = end;
  }
}
