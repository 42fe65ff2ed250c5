import { coded } from "../../sql/codes.js";
import { HIDDEN_MARK } from "../../sql/script.js";
import type { Span, TableName } from "../../sql/tree/span.js";
import { variablesIn, type DatasetName, type Named } from "../names.js";
import { ONE_ROW, Relation } from "../query/model/relation.js";
import { Table } from "../query/model/table.js";
import { Usage } from "../query/model/usage.js";
import type { OpenTable, Target } from "../statements/output.js";
import { UNKNOWN_SHAPE, type Content, type Shape } from "../schema/shape.js";
import { Flows, slotOf } from "./flows.js";
import type { History, State } from "./history.js";
import { isAlteredLater } from "./later-changes.js";
import { Layouts } from "./layouts.js";
import { isPassedThrough, type LocalTable } from "./local-table.js";
import type { Namer } from "./naming.js";
import type { Run, Step } from "./run.js";
import type { Scheduler } from "./scheduler.js";
import type { Shapes } from "./shapes.js";
import type { TableVersion, Timeline } from "./timeline.js";
import type { StandIn } from "../../sql/tree/statement.js";

export interface Catalog {
  readonly namer: Namer;
  /** By the rank of their runs. */
  readonly timelines: readonly Timeline[];
  readonly history: History;
  readonly scheduler: Scheduler;
  readonly shapes: Shapes;
}

/** Finds the table that a statement means by a name: its file's own, else the repository's, else DataHub's. */
export class Tables {
  private readonly byName = new Map<string, Table>();
  private passedTables: Map<LocalTable, Table> | null = null;

  readonly flows: Flows;
  readonly layouts: Layouts;

  constructor(private readonly catalog: Catalog) {
    this.layouts = new Layouts(catalog.shapes);
    this.flows = new Flows(catalog.timelines, catalog.scheduler, (local) => this.passedTable(local));
  }

  /** The one `Table` for a dataset. */
  intern(dataset: DatasetName): Table {
    let table = this.byName.get(dataset.name);
    if (!table) this.byName.set(dataset.name, (table = new Table(dataset)));
    return table;
  }

  open(name: TableName, role: "read" | "write", step: Step, usage: Usage): OpenTable {
    const { run } = step;
    const { history, shapes } = this.catalog;
    const { named, version } = timelineOf(this.catalog, run).find(name, step);
    const local = version?.table ?? null;
    if (version && local && isPassedThrough(local)) return this.passed(local, version, step);
    // A name that a template leaves unknown is no dataset's.
    if (role === "read" && named.dataset.naming === "templated" && named.key.includes(HIDDEN_MARK))
      return holding(unknownContent(step), new Table(named.dataset), "a table whose name is unknown");
    if (local?.unreadable) usage.uncertain = true;
    if (version && local?.creation) {
      reportVariables(named.dataset, name, usage);
      return this.laidOut(this.created(local), shapes.ofCreated(local, version.alterations) ?? UNKNOWN_SHAPE);
    }
    const meant = local?.first ?? named;
    const state = history.stateFor(meant.dataset.name, run);
    this.checkExists(meant, state, { name, role, run, usage });
    const present = state?.gone?.byMigration ? undefined : state;
    const aside = local && version?.named !== local.first ? local.shared : undefined;
    const dataset = (aside ?? present?.table)?.dataset ?? meant.dataset;
    const shared = state === present ? shapes.ofShared(dataset.name, present, run.settings) : UNKNOWN_SHAPE;
    const shape = local && version ? shapes.after(shared, local.alterations, version.alterations) : shared;
    const obsolete = run.settings.migration && !!present?.table.dropped;
    return this.laidOut({ table: this.intern(dataset), guessed: isGuess(dataset, meant.dataset), obsolete }, shape);
  }

  openDirectory(uri: string, span: Span, step: Step, usage: Usage): OpenTable {
    const dataset = this.catalog.namer.directory(uri, step);
    reportVariables(dataset, span, usage);
    return this.laidOut({ table: this.intern(dataset), guessed: false, obsolete: false }, UNKNOWN_SHAPE);
  }

  /** Two files that disagree leave the name standing for nothing. */
  checkStandIn(statement: StandIn, step: Step, usage: Usage): void {
    const rival = this.catalog.namer.rivalOf(statement, step);
    if (!rival) return;
    const message = `${rival.run.path} gives the ${statement.object} ${statement.name.parts.join(".")} another meaning, so other files cannot tell which table it stands for; keep one definition`;
    usage.faults.push({ ...coded("conflicting-definitions"), message, offset: statement.name.start });
  }

  isAlteredLater({ dataset }: Table, column: string, step: Step): boolean {
    return isAlteredLater(this.catalog.history.finalState(dataset.name), column, step);
  }

  /** A table that its file creates and keeps. */
  created(local: LocalTable): Target {
    const { shared } = local;
    const dataset = shared?.dataset ?? local.last.dataset;
    const obsolete = local.fate === "replaced" || (local.run.settings.migration && !!shared?.dropped);
    return { table: this.intern(dataset), guessed: isGuess(dataset, local.last.dataset), obsolete };
  }

  /** The one `Table` for a table that is passed through, which is no dataset. */
  passedTable(local: LocalTable): Table {
    let table = this.passedTables?.get(local);
    if (!table) (this.passedTables ??= new Map()).set(local, (table = new Table(local.first.dataset)));
    return table;
  }

  private passed(local: LocalTable, version: TableVersion, reader: Step): OpenTable {
    const table = this.passedTable(local);
    const onItsWay = reader.run.isProcedural ? this.flows.fillingOf(slotOf(version), reader) : null;
    const content =
      this.flows.contentOf(onItsWay ?? { step: version.step, key: table }) ?? unknownContent(version.step);
    return holding(content, table, local.first.key);
  }

  private laidOut({ table, guessed, obsolete }: Target, declared: Shape): OpenTable {
    const { shape, relation } = this.layouts.of(table, declared);
    return { table, guessed, obsolete, shape, relation, content: null };
  }

  private checkExists(named: Named, state: State | undefined, { name, role, run, usage }: Need): void {
    const { history, namer } = this.catalog;
    const { dataset } = named;
    reportVariables(dataset, name, usage);
    const migrated = run.settings.migration ? null : namer.migratedSchema(named, run);
    const removedAt = migrated ?? (state?.gone?.byMigration ? state.gone.place : null);
    if (removedAt) {
      const missing = migrated ? named.key : dataset.name;
      const fate =
        migrated || !state?.table.dropped ? `renames it to ${(state?.table.dataset ?? dataset).name}` : "drops it";
      const message = `there is no table ${missing}: ${removedAt.file}:${removedAt.line} ${fate}`;
      usage.faults.push({
        ...coded("missing-table"),
        message,
        subject: { datasets: [missing] },
        cause: removedAt,
        offset: name.start,
      });
    }
    const final = history.finalState(dataset.name);
    const existedThen = state !== final && !!final?.gone;
    if (!existedThen) usage.needs.push({ name: dataset.name, role, offset: name.start });
  }
}

/** A rename in another file may have given the table the name that it ends under. */
function isGuess(final: DatasetName, written: DatasetName): boolean {
  return (final.name === written.name ? written : final).naming === "guessed";
}

interface Need {
  readonly name: TableName;
  readonly role: "read" | "write";
  readonly run: Run;
  readonly usage: Usage;
}

export function timelineOf({ timelines }: Catalog, run: Run): Timeline {
  const timeline = timelines[run.rank];
  if (!timeline) throw new Error(`${run.path} has no timeline`);
  return timeline;
}

function holding(content: Content, table: Table, name: string): OpenTable {
  const { shape, rows } = content;
  const relation = new Relation(shape.entries, rows ?? ONE_ROW, name);
  return { table, guessed: false, obsolete: false, shape, relation: () => relation, content };
}

export function unknownContent({ script }: Step): Content {
  const usage = new Usage(script);
  usage.uncertain = true;
  return { shape: UNKNOWN_SHAPE, rows: ONE_ROW, usage };
}

export function reportVariables({ name: owned, naming, path }: DatasetName, span: Span, usage: Usage): void {
  if (naming !== "templated") return;
  const name = path.join(".");
  if (name.includes(HIDDEN_MARK)) return;
  const [variable] = variablesIn(name);
  const what = name === `\${${variable}}` ? "what it names" : name;
  const loss = owned.endsWith(name) ? "published" : "linked to other files or published";
  usage.faults.push({
    ...coded("unresolved-variable"),
    message: `\${${variable}} has no value, so ${what} cannot be ${loss}; set it under vars in lineage-delta.yml or with --var ${variable}=…`,
    subject: { datasets: [name] },
    offset: span.start,
  });
}
