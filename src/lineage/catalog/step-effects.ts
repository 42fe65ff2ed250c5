import { trimmed } from "../../sql/lists.js";
import type { Span, TableName } from "../../sql/tree/span.js";
import type { AlterTable, CreateTable } from "../../sql/tree/statement.js";
import { writtenBy } from "../../sql/tree/written.js";
import { Usage, type TableUse } from "../query/model/usage.js";
import type { RoutineState } from "../routines/values/state.js";
import { altered } from "../schema/altered-shape.js";
import { afterWrite, emptied } from "../statements/content.js";
import type { Created } from "../statements/create.js";
import { noteRead, type OpenTable, type Output, type Store, type Target } from "../statements/output.js";
import { stored, withEntries, type Content } from "../schema/shape.js";
import { isPassedThrough, type LocalTable } from "./local-table.js";
import { resolveStatement } from "./resolve-step.js";
import { alterationOf, type Step, type StepResult } from "./run.js";
import { reportVariables, unknownContent, type Tables } from "./tables.js";
import type { Timeline } from "./timeline.js";

/** Resolves one step, and gathers what it does to stored and to passed-through tables. */
export class StepEffects implements Store {
  readonly routines: RoutineState | null;
  private readonly usage: Usage;
  private readonly writes: StepResult["writes"][number][] = [];
  private contents: Map<object, Content> | null = null;
  private readonly unknown: TableUse[] = [];

  constructor(
    private readonly step: Step,
    private readonly timeline: Timeline,
    private readonly tables: Tables,
  ) {
    this.usage = new Usage(step.script);
    this.routines = step.scope || !step.run.library.isEmpty ? this.routineState() : null;
  }

  private routineState(): RoutineState {
    const { step, tables } = this;
    return {
      step,
      contentOf: (variable, at = step) => {
        const filling = tables.flows.fillingOf(variable, at);
        return filling && tables.flows.contentOf(filling);
      },
      set: (variable, content) => this.fill(variable, content),
    };
  }

  resolve(): StepResult {
    const { step, usage, writes, unknown } = this;
    const { statement } = step;
    this.tables.layouts.shrink();
    const resolved = resolveStatement(step, this, usage);
    let created = resolved === "refused" ? null : resolved;
    if (statement.kind === "create") created = this.create(statement, created);
    if (statement.kind === "stand-in") this.tables.checkStandIn(statement, step, usage);
    if (statement.kind === "alter") this.alter(statement);
    if (statement.kind === "truncate") for (const name of statement.names) this.truncate(name);
    if (statement.kind === "control")
      for (const [key, content] of this.tables.flows.unitedAt(step)) this.fill(key, content);
    if (statement.kind === "unreadable") this.markUnknown([...statement.mayDefine, ...statement.mayWrite]);
    if (resolved === "refused") this.markUnknown(writtenBy(statement));
    return { usage, created, writes: trimmed(writes), contents: this.contents, unknown: trimmed(unknown) };
  }

  open(name: TableName, role: "read" | "write", usage: Usage): OpenTable {
    return this.tables.open(name, role, this.step, usage);
  }

  openDirectory(uri: string, span: Span, usage: Usage): OpenTable {
    return this.tables.openDirectory(uri, span, this.step, usage);
  }

  write(target: OpenTable, output: Output): void {
    if (target.content) this.fill(target.table, afterWrite(target.content, output));
    else this.writeStored(target, output);
  }

  private writeStored({ table, guessed, obsolete }: Target, output: Output): void {
    if (!obsolete) this.writes.push({ target: { table, guessed }, output });
  }

  isAlteredLater({ table }: OpenTable, column: string): boolean {
    return this.tables.isAlteredLater(table, column, this.step);
  }

  private fill(holder: object, content: Content): void {
    (this.contents ??= new Map()).set(holder, content);
  }

  private create(statement: CreateTable, created: Created | null): Created | null {
    const local = this.step.creates;
    if (!local) return created;
    if (isPassedThrough(local)) {
      if (created) this.fill(this.tables.passedTable(local), this.firstContent(local, statement, created));
      return created;
    }
    reportVariables(local.last.dataset, statement.name, this.usage);
    const target = this.tables.created(local);
    if (!created) this.unknown.push(target);
    else if (created.output) this.writeStored(target, created.output);
    return created && !statement.query ? { shape: stored(created.shape), output: created.output } : created;
  }

  /** A table that is only laid over a directory for the length of a script stands for that directory. */
  private firstContent({ filled }: LocalTable, create: CreateTable, { shape, output }: Created): Content {
    const { usage } = this;
    const location = create.location ?? create.properties.get("path") ?? null;
    if (filled || location === null) return { shape, rows: output?.rows ?? null, usage };
    const directory = this.openDirectory(location, create.name, usage);
    noteRead(directory, usage);
    // Without declared columns, the names are the files' own.
    const entries = create.columns.length === 0 ? directory.relation().entries : shape.entries;
    return { shape: withEntries(shape, entries), rows: directory.relation(), usage };
  }

  private alter({ name, changes }: AlterTable): void {
    this.changeIfPassed(name, (content) => {
      const alterations = changes.map((change) => alterationOf(change, this.step));
      return { ...content, shape: alterations.reduce(altered, content.shape) };
    });
  }

  private truncate(name: TableName): void {
    this.changeIfPassed(name, (content) => emptied(content, this.usage));
  }

  private changeIfPassed(name: TableName, change: (content: Content) => Content): void {
    const local = this.timeline.find(name, this.step).version?.table;
    const content = local && isPassedThrough(local) ? this.open(name, "write", this.usage).content : null;
    if (local && content) this.fill(this.tables.passedTable(local), change(content));
  }

  private markUnknown(names: readonly TableName[]): void {
    // What an unreadable statement may name is not certain enough to report anything about.
    const unreported = new Usage(this.step.script);
    for (const name of names) {
      const local = this.timeline.find(name, this.step, this.step.index + 1).version?.table;
      if (local && isPassedThrough(local)) {
        this.fill(this.tables.passedTable(local), unknownContent(this.step));
        continue;
      }
      const table = this.tables.open(name, "write", this.step, unreported);
      if (!table.obsolete) this.unknown.push(table);
    }
  }
}
