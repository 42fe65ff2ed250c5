import { coded } from "../../../sql/codes.js";
import { render, templateOf } from "../../jinja/render.js";
import type { Assumptions } from "../../jinja/running/assumptions.js";
import type { Template } from "../../jinja/running/run.js";
import type { MappedText } from "../../mapped-text.js";
import type { Problem } from "../../../sql/script.js";
import type { TableName } from "../../../sql/tree/span.js";
import type { Build } from "../../script.js";
import { Context } from "../context/context.js";
import type { Execution } from "../context/execution.js";
import { declarationOf } from "../nodes/declaration.js";
import type { Node } from "../nodes/node.js";
import { writtenAs, type Reference } from "../nodes/references.js";
import type { Workspace } from "../workspace/workspace.js";
import { ScriptWriter } from "./writer.js";

/** Of ephemeral models that read each other. */
const MAX_EPHEMERAL_DEPTH = 100;

const NO_DETAILS = { columns: [], comment: null, columnComments: new Map<string, string>() } as const;

/** A template that has been rendered, and whose ephemeral models have been written. */
export interface Prepared {
  readonly parents: readonly TableName[];
  readonly text: string;
  /** Adds it to the script. */
  readonly write: () => void;
}

/** Writes one script of a node. Each ephemeral model that it reads comes first, as a temporary view. */
export class Session {
  readonly writer: ScriptWriter;
  failure: Problem | null = null;
  private readonly written = new Set<Node>();
  private depth = 0;

  constructor(
    node: Node,
    private readonly workspace: Workspace,
    readonly execution: Execution,
    private readonly assumptions: Assumptions,
    private readonly purpose: "running" | "tests" = node.kind === "test" ? "tests" : "running",
  ) {
    this.writer = new ScriptWriter(workspace, node.source);
  }

  /** Writes the query that builds a node's table. `around` is SQL that dbt puts before and after it. */
  build(
    node: Node,
    details: Omit<Build, "name" | "parents" | "temporary" | "start" | "end">,
    around: readonly [string, string] = ["", ""],
  ): void {
    const { writer, workspace } = this;
    const { relation, references, isGuess } = declarationOf(node, workspace);
    this.written.add(node);
    const { parents, write } = this.prepare(node, node.template, references);
    const offset = "body" in node.template && node.kind === "snapshot" ? (node.template.body[0]?.start ?? 0) : 0;
    const source = "source" in node.template ? node.template.source : node.source;
    const name = writer.name(relation, source, offset);
    if (isGuess || workspace.target.isGuess) writer.guess(relation);
    const start = writer.insert(around[0], source, offset).start;
    write();
    const { end } = writer.insert(around[1], source, offset);
    const { object, columns, comment, columnComments } = details;
    const temporary = relation.path.type === "cte";
    writer.builds.push({ name, object, temporary, parents, columns, comment, columnComments, start, end });
    this.endStatement();
  }

  /** Renders a template in a node's context. */
  prepare(node: Node, written: Template | Problem | MappedText, declared: readonly Reference[] = []): Prepared {
    const { writer, workspace, execution } = this;
    const template = "locate" in written ? templateOf(written, "template") : written;
    if ("message" in template) {
      const source = "locate" in written ? written : node.source;
      return { parents: [], text: source.text, write: () => writer.fail(template, source, source.text) };
    }
    const { config, relation } = declarationOf(node, workspace);
    const context = new Context(node, workspace, { config, relation, execution });
    const rendering = render(template, context, this.assumptions);
    this.failure ??= rendering.failure;
    const all = new Map(
      [...declared, ...context.references].reverse().map((reference) => [writtenAs(reference), reference]),
    );
    const parents = [...all.values()].reverse().flatMap((reference) => this.need(reference, node) ?? []);
    return { parents, text: rendering.output.text, write: () => void writer.write(template, rendering) };
  }

  /** The SQL before it may end in a comment. */
  endStatement(): void {
    this.writer.insert("\n;\n");
  }

  private need(reference: Reference, from: Node): TableName | null {
    const { writer } = this;
    const { source, offset } = reference;
    const referent = this.execution.resolve(reference, from);
    if (!referent.relation) {
      // dbt skips a test of something that is not there.
      const { message, certainty } = referent;
      const isNeeded = this.purpose !== "tests" && certainty !== "unreadable";
      const severity = isNeeded && certainty === "missing" ? "error" : "warning";
      writer.report(
        {
          severity,
          code: "missing-table",
          message,
          offset,
          ...(isNeeded && { subject: { datasets: [reference.name] } }),
        },
        source,
      );
      return null;
    }
    const { relation, node, isGuess } = referent;
    if (isGuess) writer.guess(relation);
    if (node && relation.path.type === "cte" && !this.written.has(node)) {
      const message = `Ephemeral models read each other more than ${MAX_EPHEMERAL_DEPTH} deep here, so the rest is left out of the lineage.`;
      if (++this.depth > MAX_EPHEMERAL_DEPTH) writer.fail({ ...coded("limit-exceeded"), message, offset }, source, "");
      else this.build(node, { object: "view", ...NO_DETAILS });
      this.depth--;
    }
    return writer.name(relation, source, offset);
  }
}
