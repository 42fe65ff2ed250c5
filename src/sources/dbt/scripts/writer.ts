import { coded } from "../../../sql/codes.js";
import type { Problem } from "../../../sql/script.js";
import type { Span, TableName } from "../../../sql/tree/span.js";
import { asSql, variableNamed, type RenderedSql } from "../../jinja/as-sql.js";
import type { Rendering } from "../../jinja/render.js";
import type { Template } from "../../jinja/running/run.js";
import { TextBuilder, type MappedText } from "../../mapped-text.js";
import { scriptOf, type Build, type HiddenText, type Script, type ScriptTraits } from "../../script.js";
import { suppressionsIn, type Suppression } from "../../suppressions.js";
import type { Relation } from "../context/relation.js";
import type { Workspace } from "../workspace/workspace.js";

/** Even where its name is unknown, this is the database that a name without one is in. */
const OWN_DATABASE = /(["`]?)\$\{target\.database\}\1\./g;

/** Puts one script together from rendered templates, and from SQL that dbt adds. */
export class ScriptWriter {
  readonly builds: Build[] = [];
  private readonly output = new TextBuilder();
  private readonly problems: Problem[] = [];
  private readonly hidden: HiddenText[] = [];
  private readonly suppressions: Suppression[] = [];
  private readonly guessed = new Set<string>();
  private whole = true;

  constructor(
    private readonly workspace: Workspace,
    private readonly home: MappedText,
  ) {}

  get length(): number {
    return this.output.length;
  }

  get text(): string {
    return this.output.text;
  }

  insert(text: string, source = this.home, offset = 0): Span {
    const start = this.output.length;
    this.output.insert(text, source, offset);
    return { start, end: this.output.length };
  }

  /** A name that is not in the SQL, with a place of its own. */
  name({ parts }: Relation, source: MappedText, offset: number): TableName {
    return { parts, ...this.insert(" ", source, offset) };
  }

  guess({ parts }: Relation): void {
    this.guessed.add(parts.join("."));
  }

  /** Its offset is into `source`. */
  report(problem: Problem, source: MappedText): void {
    this.problems.push({ ...problem, offset: this.insert(" ", source, problem.offset).start });
  }

  /** Gives false if the template did not run to its end, and then writes none of it. */
  write(template: Template, { output, failure }: Rendering): boolean {
    const { source, comments } = template;
    for (const { start, end } of comments) this.suppressions.push(...suppressionsIn(source, start, end));
    const sql = asSql(
      output,
      source,
      (name) => this.workspace.settings.variableSets[0]?.get(name) ?? variableNamed(name),
    );
    if (failure) this.fail(failure, source, sql.text);
    else this.copy(sql);
    return !failure;
  }

  fail(problem: Problem, source: MappedText, guess: string): void {
    this.hidden.push({ text: guess, offset: this.length });
    this.whole = false;
    this.report(problem, source);
  }

  finish(traits: ScriptTraits = {}): Script {
    const { problems, hidden, whole, suppressions, builds, guessed } = this;
    const { settings } = this.workspace;
    const { text, locate } = this.output.finish(this.home);
    const expansion = { text, locate, problems, hidden, whole, suppressions };
    return scriptOf(expansion, guessed.size > 0 ? { ...settings, guessedNames: guessed } : settings, {
      builds,
      ...traits,
    });
  }

  private copy(sql: RenderedSql): void {
    const start = this.length;
    // One call of a macro may leave many gaps for one reason.
    const reported = new Set<string>();
    for (const { offset, message, sample } of sql.gaps) {
      const key = `${sql.locate(offset).line} ${message}`;
      const isNew = !reported.has(key);
      reported.add(key);
      if (isNew) this.problems.push({ ...coded("unsupported"), message, offset: start + offset });
      this.hidden.push({ text: sample, offset: start + offset });
    }
    const text = sql.text.replace(OWN_DATABASE, (name) => " ".repeat(name.length));
    this.output.copy({ text, locate: sql.locate }, 0, text.length);
  }
}
