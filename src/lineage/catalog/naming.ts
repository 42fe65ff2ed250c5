import type { Place } from "../../sql/tree/span.js";
import {
  datasetName,
  directoryName,
  dotted,
  ownedBy,
  qualify,
  stagedPath,
  type DatasetName,
  type Named,
} from "../names.js";
import type { FileSettings } from "../../sources/settings.js";
import type { Run, Step } from "./run.js";
import { renamesSchema, SchemaMoves } from "./schema-moves.js";
import { addNew } from "../../collections/sets.js";
import { NONE } from "../../sql/lists.js";
import { PUBLIC_SCHEMA, type StandIn } from "../../sql/tree/statement.js";
import { DECORATOR, shardFamily } from "../shards.js";
import { StandIns, type Definition } from "./stand-ins.js";

export const SYSTEM_SCHEMA = "pg_catalog";

interface Answer {
  readonly namespace: readonly string[] | null;
  readonly parts: readonly string[];
  readonly settings: FileSettings;
  readonly named: Named;
}

/** Names tables as a statement means them, given the search path and the schemas that the repository renames. */
export class Namer {
  private readonly moves: SchemaMoves | null;
  /** The last answer for each table's own name, since most tables are named several times in the same way. */
  private readonly answers = new Map<string, Answer>();
  private created: ReadonlySet<string> | null = null;
  private standIns: StandIns | null = null;

  constructor(private readonly runs: readonly Run[]) {
    this.moves = runs.some(renamesSchema) ? new SchemaMoves(runs) : null;
    for (const { steps } of runs)
      for (const step of steps) if (step.statement.kind === "stand-in") this.define(step.statement, step);
  }

  /** For a table that the statement creates. */
  inFirstNamespace(parts: readonly string[], step: Step): Named {
    const named = this.asWritten(parts, step);
    return step.run.settings.dialect.meaning.has("sharded-tables") ? this.withoutShard(named, step) : named;
  }

  /** For a table that exists already. A synonym stands for its table, unless the synonyms go round in a circle. */
  existing(parts: readonly string[], step: Step): Named {
    const written = this.onSearchPath(parts, step);
    if (!this.standIns) return written;
    const followed = new Set<Definition>();
    let named = written;
    for (let synonym = this.synonymFor(written, parts, step); synonym; synonym = this.synonymFor(named, NONE, step)) {
      const { target } = synonym.statement;
      if (!addNew(followed, synonym) || !target || !("parts" in target)) return written;
      named = this.onSearchPath(target.parts, synonym.step);
    }
    return named;
  }

  /** `@stage/path` is below the stage's URL, where that is known. */
  directory(uri: string, step: Step): DatasetName {
    const staged = this.standIns && stagedPath(uri);
    const stage = staged && this.standIns?.find(this.keyOf("stage", staged.stage, step), step)?.statement.target;
    const whole = staged && stage && "uri" in stage ? directoryName(stage.uri).name + staged.path : uri;
    return ownedBy(step.run.path, directoryName(whole), step.run.settings);
  }

  /** Where another file gives this step's synonym or stage another meaning. */
  rivalOf({ object, name }: StandIn, step: Step): Step | undefined {
    return this.standIns?.rivalOf(this.keyOf(object, name.parts, step), step)?.step;
  }

  private define(statement: StandIn, step: Step): void {
    const { object, name, target } = statement;
    const meaning =
      target && ("uri" in target ? directoryName(target.uri) : this.asWritten(target.parts, step).dataset).name;
    (this.standIns ??= new StandIns()).add(this.keyOf(object, name.parts, step), { step, statement, meaning });
  }

  private keyOf(object: StandIn["object"], parts: readonly string[], step: Step): string {
    return `${object} ${this.asWritten(parts, step).dataset.name}`;
  }

  private synonymFor({ dataset }: Named, parts: readonly string[], step: Step): Definition | null {
    const own = this.standIns?.find(`synonym ${dataset.name}`, step) ?? null;
    const mayBePublic = parts.length === 1 && step.run.settings.dialect.meaning.has("public-synonyms");
    if (own || !mayBePublic || this.createdNames().has(dataset.name)) return own;
    return this.standIns?.find(this.keyOf("synonym", [PUBLIC_SCHEMA, ...parts], step), step) ?? null;
  }

  private asWritten(parts: readonly string[], step: Step): Named {
    return this.in(step.namespaces.at(0) ?? null, parts, step.run);
  }

  /** A dated copy of a table that the repository creates is no shard of it. */
  private withoutShard(named: Named, { run }: Step): Named {
    const path = shardFamily(named.dataset.path);
    if (!path || named.dataset.naming === "templated") return named;
    const dataset = datasetName({ path, guessed: named.dataset.naming === "guessed" }, run.settings);
    const isCopy = /\D\d{8}$/.test(named.key) && !named.key.includes("$") && this.createdNames().has(dataset.name);
    return isCopy ? named : { ...named, key: named.key.replace(DECORATOR, ""), dataset, isShard: true };
  }

  /** The first on the search path that the repository creates. */
  private onSearchPath(parts: readonly string[], step: Step): Named {
    const isSystem = parts[0]?.startsWith("pg_") && step.run.settings.dialect.meaning.has("system-schema-first");
    if (parts.length > 1 || (step.namespaces.length < 2 && !isSystem)) return this.inFirstNamespace(parts, step);
    const path = step.namespaces.length > 0 ? step.namespaces : [null];
    const candidates = path.map((namespace) => this.in(namespace, parts, step.run));
    const found = candidates.find(({ dataset }) => this.createdNames().has(dataset.name));
    if (found) return found;
    if (isSystem) return this.in([SYSTEM_SCHEMA], parts, step.run);
    const likely = candidates.filter(({ schema }) => schema !== SYSTEM_SCHEMA);
    const named = likely[0] ?? this.inFirstNamespace(parts, step);
    const guessed = likely.length > 1 && named.dataset.naming === "stated";
    return guessed ? { ...named, dataset: { ...named.dataset, naming: "guessed" } } : named;
  }

  /** Where a migration has renamed the schema that this name uses. */
  migratedSchema({ schema }: Named, run: Run): Place | null {
    return this.moves?.migratedAt(schema ?? "", run.settings) ?? null;
  }

  in(namespace: readonly string[] | null, parts: readonly string[], run: Run): Named {
    const { settings } = run;
    const own = parts.at(-1) ?? "";
    const last = this.answers.get(own);
    if (last?.settings === settings && last.namespace === namespace && sameQualifier(last.parts, parts))
      return last.named;
    const named = this.nameOf(namespace, parts, run);
    if (named.dataset.naming !== "templated") this.answers.set(own, { namespace, parts, settings, named });
    return named;
  }

  private nameOf(namespace: readonly string[] | null, parts: readonly string[], run: Run): Named {
    const qualified = qualify(parts, namespace, run.settings);
    const { path } = qualified;
    const dataset = datasetName(qualified, this.moves?.following(run.settings) ?? run.settings);
    const key = dataset.path === path && dataset.platform === run.settings.homePlatform ? dataset.name : dotted(path);
    return { key, schema: path.at(-2), dataset: ownedBy(run.path, dataset, run.settings) };
  }

  private createdNames(): ReadonlySet<string> {
    if (this.created) return this.created;
    const names = new Set<string>();
    for (const step of this.runs.flatMap(({ steps }) => steps)) {
      const { statement } = step;
      if (statement.kind === "create" && !statement.temporary)
        names.add(this.asWritten(statement.name.parts, step).dataset.name);
    }
    this.created = names;
    return names;
  }
}

function sameQualifier(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length - 1; index++) if (left[index] !== right[index]) return false;
  return true;
}
