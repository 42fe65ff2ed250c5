import { appended } from "../../sql/lists.js";
import { lastWhere } from "../../collections/search.js";
import type { Place, TableName } from "../../sql/tree/span.js";
import type { AlterTable, CreateTable, TableChange } from "../../sql/tree/statement.js";
import { writtenBy } from "../../sql/tree/written.js";
import { append } from "../../collections/keyed.js";
import type { LocalTable } from "./local-table.js";
import type { Namer } from "./naming.js";
import { alterationOf, type Run, type Step } from "./run.js";
import type { Named } from "../names.js";
import { excludeEachOther, isWithin } from "../routines/plan/setting.js";

/** What a name stands for after some step. */
export interface TableVersion {
  readonly index: number;
  /** Null once the name is free again. */
  readonly table: LocalTable | null;
  readonly named: Named;
  /** How many of the table's alterations have been made. */
  readonly alterations: number;
  /** The last step that changed it. */
  readonly step: Step;
}

/** Follows the tables of one run through its statements. It needs no schemas, so it comes before any query is resolved. */
export class Timeline {
  tables: LocalTable[] = [];
  readonly droppedSchemas: { readonly name: string; readonly place: Place }[] = [];
  private permanent: Map<string, TableVersion[]> | null = null;
  private temporary: Map<string, TableVersion[]> | null = null;
  private made: Map<Step, TableVersion[]> | null = null;

  constructor(
    readonly run: Run,
    private readonly namer: Namer,
  ) {
    for (const step of run.steps) this.follow(step);
  }

  /** What a name stands for when a step begins, or at another index. A table that the file left alone has no version. */
  find(
    { parts }: Pick<TableName, "parts">,
    step: Step,
    index = step.index,
  ): { readonly named: Named; readonly version: TableVersion | null } {
    const named = this.namer.existing(parts, step);
    const temporary = this.temporary && this.findTemporary(parts, named, index);
    return { named, version: temporary ?? tableBefore(this.permanent?.get(named.key), index) };
  }

  /** Kept only for a run with control flow. */
  versionsMadeBy(step: Step): readonly TableVersion[] | undefined {
    return this.made?.get(step);
  }

  private findTemporary(parts: readonly string[], { key }: Named, index: number): TableVersion | null {
    const mayBeBare = parts.length === 1 || parts[0] === "pg_temp";
    const bare = mayBeBare ? tableBefore(this.temporary?.get(parts.at(-1) ?? ""), index) : null;
    return bare ?? tableBefore(this.temporary?.get(key), index);
  }

  private follow(step: Step): void {
    const { statement } = step;
    if (statement.kind === "create") this.create(this.asMeant(statement, step), step);
    else if (statement.kind === "alter") this.alter(statement, step);
    else if (statement.kind === "drop") for (const name of statement.names) this.drop(this.adopt(name, step), step);
    else if (statement.kind === "truncate") for (const name of statement.names) this.truncate(name, step);
    else if (statement.kind === "drop-schema") this.dropSchema(statement.name, step);
    else if (statement.kind === "unreadable")
      for (const name of statement.mayDefine) this.change(name, [{ kind: "unreadable" }], step).unreadable = true;
    if (this.tables.length === 0) return;
    for (const name of writtenBy(statement)) {
      const table = this.find(name, step).version?.table;
      if (!table) continue;
      table.filled = true;
      this.record(table, step);
    }
  }

  /** `ALTER VIEW` does not say whether its view is temporary. */
  private asMeant(statement: CreateTable, step: Step): CreateTable {
    const former = statement.redefines ? this.find(statement.name, step).version?.table : null;
    return former?.creation?.statement.temporary ? { ...statement, temporary: true } : statement;
  }

  private create(statement: CreateTable, step: Step): void {
    const { name, temporary, object } = statement;
    const qualified = this.namer.inFirstNamespace(name.parts, step);
    const isBare =
      temporary &&
      name.parts.length === 1 &&
      !(object === "table" && this.run.settings.dialect.meaning.has("temporary-tables-in-namespace"));
    const first = isBare ? outsideNamespaces(qualified, name.parts) : qualified;
    const present = (temporary ? this.temporary : this.permanent)?.get(first.key)?.at(-1)?.table;
    if (present?.creation && statement.ifNotExists && !excludeEachOther(present.creation.step.branch, step.branch))
      return;
    // One that is rebuilt only in a branch may also stay as it is.
    if (present?.creation && !temporary && !isWithin(present.creation.step.branch, step.branch)) present.fate = "kept";
    else if (present?.creation) present.fate = object === "view" && !temporary ? "replaced" : "dropped";
    else if (present) present.fate = "dropped";
    const table = this.begin(first, { step, statement });
    table.filled = statement.query !== null;
    step.creates = table;
    this.record(table, step);
  }

  private alter({ name, changes }: AlterTable, step: Step): void {
    const table = this.change(name, changes, step);
    for (const change of changes) {
      if (change.kind === "rename") this.rename(table, change.to.parts, step);
      else if (change.kind === "set-schema") this.rename(table, [change.schema, name.parts.at(-1) ?? ""], step);
    }
  }

  private rename(table: LocalTable, parts: readonly string[], step: Step): void {
    const formerKey = table.last.key;
    this.vacate(table, step);
    table.last = this.newName(table, parts, step);
    const displaced = table.last.key === formerKey ? null : this.namesOf(table).get(table.last.key)?.at(-1)?.table;
    if (displaced) displaced.fate = "dropped";
    this.record(table, step);
  }

  private newName({ last: { schema }, creation }: LocalTable, parts: readonly string[], step: Step): Named {
    const keepsNamespace = parts.length === 1 && this.run.settings.dialect.meaning.has("rename-keeps-namespace");
    if (schema !== undefined && keepsNamespace) return this.namer.in([schema], parts, this.run);
    const named = this.namer.inFirstNamespace(parts, step);
    return schema === undefined && creation?.statement.temporary ? outsideNamespaces(named, parts) : named;
  }

  private change(name: TableName, changes: readonly (TableChange | { kind: "unreadable" })[], step: Step): LocalTable {
    const table = this.adopt(name, step);

    for (const change of changes) table.alterations.push(alterationOf(change, step));
    this.record(table, step);
    return table;
  }

  private drop(table: LocalTable, step: Step): void {
    const { creation } = table;
    // The ways that do not drop a temporary table still read it.
    if (creation?.statement.temporary && !isWithin(creation.step.branch, step.branch)) return;
    if (!creation || !excludeEachOther(creation.step.branch, step.branch)) table.fate = "dropped";
    this.vacate(table, step);
  }

  private truncate(name: TableName, step: Step): void {
    const table = this.find(name, step).version?.table;
    if (table) this.record(table, step);
  }

  private dropSchema(name: string, step: Step): void {
    for (const table of this.tables) if (table.fate === "kept" && table.last.schema === name) this.drop(table, step);
    this.droppedSchemas.push({ name, place: step.script.locate(step.statement.start) });
  }

  /** The table of this name, which from now on is followed even if the file did not create it. */
  private adopt(name: TableName, step: Step): LocalTable {
    const { named, version } = this.find(name, step, step.index + 1);
    return version?.table ?? this.begin(named, null);
  }

  private begin(first: Named, creation: LocalTable["creation"]): LocalTable {
    const table: LocalTable = {
      run: this.run,
      first,
      creation,
      alterations: [],
      former: [],
      last: first,
      fate: "kept",
      filled: false,
      unreadable: false,
      shared: null,
    };
    this.tables = appended(this.tables, table);
    return table;
  }

  private record(table: LocalTable, step: Step): void {
    const version = { index: step.index, table, named: table.last, alterations: table.alterations.length, step };
    append(this.namesOf(table), table.last.key, version);
    if (this.run.isProcedural) append((this.made ??= new Map<Step, TableVersion[]>()), step, version);
  }

  private vacate(table: LocalTable, step: Step): void {
    table.former.push({ dataset: table.last.dataset, place: step.script.locate(step.statement.start) });
    const version = { index: step.index, table: null, named: table.last, alterations: 0, step };
    append(this.namesOf(table), table.last.key, version);
  }

  private namesOf({ creation }: LocalTable): Map<string, TableVersion[]> {
    return creation?.statement.temporary
      ? (this.temporary ??= new Map<string, TableVersion[]>())
      : (this.permanent ??= new Map<string, TableVersion[]>());
  }
}

/** Most engines find a temporary table by its bare name, whatever the current namespace. */
function outsideNamespaces(named: Named, parts: readonly string[]): Named {
  return { ...named, key: parts.join("."), schema: undefined };
}

/** The last version before a step, if the name stands for a table then. */
function tableBefore(versions: readonly TableVersion[] | undefined, index: number): TableVersion | null {
  const version = versions && lastWhere(versions, (each) => each.index < index);
  return version?.table ? version : null;
}
