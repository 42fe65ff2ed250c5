import { HIDDEN_MARK } from "../../../sql/script.js";
import { variableNamed } from "../../jinja/as-sql.js";
import type { Run } from "../../jinja/running/run.js";
import { derived } from "../../jinja/running/unknowns.js";
import { Unknown, type Value } from "../../jinja/values/value.js";
import type { MappedText } from "../../mapped-text.js";
import type { ColumnsOf, KnownColumn } from "../../script.js";
import { materializationOf } from "../nodes/config.js";
import { declarationOf } from "../nodes/declaration.js";
import type { Node } from "../nodes/node.js";
import { resolve, writtenAs, type Reference, type Referent } from "../nodes/references.js";
import { placedAt } from "../nodes/templates.js";
import type { Workspace } from "../workspace/workspace.js";
import { WAREHOUSE_ONLY } from "./adapter.js";
import { Relation } from "./relation.js";

/** One run of a node, as far as it can be known without a warehouse. It notes what the templates ask. */
export class Execution {
  /** By how they are written. */
  readonly referents = new Map<string, Referent>();
  readonly askedTables: (readonly string[])[] = [];
  /** What `run_query` and `statement` would send. */
  readonly queries: MappedText[] = [];
  /** Whether a later run could differ from the first. */
  dependsOnHistory = false;

  constructor(
    private readonly node: Node,
    private readonly workspace: Workspace,
    private readonly history: "first run" | "later run",
    private readonly knownColumns: ColumnsOf,
  ) {}

  resolve(reference: Reference, { owner }: Node): Referent {
    const key = `${owner.name} ${writtenAs(reference)}`;
    const given = this.workspace.settings.variableSets[0]?.get(writtenAs(reference));
    const referent =
      this.referents.get(key) ??
      (given === undefined
        ? resolve(reference, owner, this.workspace)
        : { relation: this.named(given), node: null, isGuess: false });
    this.referents.set(key, referent);
    return referent;
  }

  /** One that is missing gets a name that no other table has. */
  refer(reference: Reference, from: Node): Relation {
    return this.resolve(reference, from).relation ?? this.named(variableNamed(HIDDEN_MARK + writtenAs(reference)));
  }

  isIncremental(node: Node): boolean {
    return (
      node === this.node &&
      materializationOf(node, declarationOf(node, this.workspace).config) === "incremental" &&
      this.hasRunBefore()
    );
  }

  /** `adapter.get_relation`. What the project declares is taken to be there. */
  find(relation: Relation, run: Run): Value {
    const isSame = (other: Relation | null): boolean => other?.parts.join(".") === relation.parts.join(".");
    if (isSame(declarationOf(this.node, this.workspace).relation)) return this.hasRunBefore() ? relation : null;
    const declared = [...this.referents.values()].find((each) => isSame(each.relation))?.relation;
    return declared ?? (run.assumptions.holds(new Unknown(`${relation.text} exists`)) ? relation : null);
  }

  columnsOf({ parts, path }: Relation): readonly KnownColumn[] | null {
    // A model's own columns would depend on the answer, and an ephemeral model is no table.
    if (path.type === "cte" || parts.join(".") === declarationOf(this.node, this.workspace).relation.parts.join("."))
      return null;
    this.askedTables.push(parts);
    return this.knownColumns(parts);
  }

  query(sql: string, run: Run): Value {
    this.queries.push(placedAt(sql, run.source, run.offset));
    return derived(`run_query(${sql.replace(/\s+/g, " ").trim()})`, new Unknown("", WAREHOUSE_ONLY));
  }

  private hasRunBefore(): boolean {
    this.dependsOnHistory = true;
    return this.history === "later run";
  }

  private named(identifier: string): Relation {
    return new Relation(
      { database: null, schema: null, identifier, quoting: new Map([["identifier", false]]) },
      this.workspace,
    );
  }
}
