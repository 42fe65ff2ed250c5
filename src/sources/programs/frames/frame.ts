import { hash } from "node:crypto";
import { both, type Conditions } from "../../strings/alternatives.js";
import { type Spot, Text } from "../../strings/text.js";
import type { Call, Native, Value } from "../evaluation/values.js";
import { frameMethod } from "./frame-methods.js";
import { sqlAt } from "./sql.js";

/** A step after which the columns are not known. */
export interface Gap {
  readonly step: string;
  readonly spot: Spot;
}

interface Shape {
  /** What follows `FROM`. */
  readonly from: Text;
  readonly parents: readonly Frame[];
  /** The frames that were joined in it, with the qualifiers of their columns. */
  readonly sides?: readonly { readonly frame: Frame; readonly qualifier: string }[];
  /** The names by which the program may qualify its columns. */
  readonly aliases?: readonly Text[];
  readonly gap?: Gap;
}

/** The names that a program's frames have been given. */
class FrameNames {
  private readonly counts = new Map<string, number>();

  /** By content, so that adding a frame renames no other. */
  next(content: Text): string {
    const name = `frame_${hash("sha1", content.value.replace(/\s+/g, " ")).slice(0, 6)}`;
    const count = (this.counts.get(name) ?? 0) + 1;
    this.counts.set(name, count);
    return count === 1 ? name : `${name}_${count}`;
  }
}

export function frameName(content: Text, { run }: Call): string {
  return run.stateOf(FrameNames).next(content);
}

/** A Spark data frame, as the `FROM` clause that gives its rows and columns. */
export class Frame implements Native {
  readonly kind = "native";
  readonly from: Text;
  readonly parents: readonly Frame[];
  readonly sides: NonNullable<Shape["sides"]>;
  readonly aliases: readonly Text[];
  readonly gap: Gap | undefined;
  /** The decisions under which its temporary views exist. */
  readonly when: Conditions;
  private view: Text | null = null;

  constructor({ from, parents, sides = [], aliases = [], gap }: Shape, { run }: Call) {
    this.from = run.host.budget.built(from);
    this.parents = parents;
    this.sides = sides;
    this.aliases = aliases;
    this.gap = gap ?? parents.find((parent) => parent.gap)?.gap;
    this.when = parents.reduce((when, parent) => both(when, parent.when) ?? when, run.when);
  }

  /** The frame of a query, which becomes a temporary view. */
  static of(query: Text, parents: readonly Frame[], call: Call): Frame {
    const name = Text.inserted(frameName(query, call), call.spot);
    const frame = new Frame({ from: name, parents }, call);
    frame.view = name;
    frame.run(sqlAt(call.spot)`CREATE TEMPORARY VIEW ${name} AS ${query}`, call);
    return frame;
  }

  /** Reads the tables of these frames, and has unknown columns. */
  static unknown(inputs: readonly Frame[], gap: Gap, call: Call): Frame {
    const sql = sqlAt(call.spot);
    const sources = inputs.length === 1 ? inputs.map(({ from }) => from) : inputs.map((input) => input.asView(call));
    const from = sql`${sources.length > 0 ? Text.join(sources, sql` CROSS JOIN `) : "(SELECT 1)"} LATERAL FRAME UNKNOWN`;
    return new Frame({ from, parents: inputs, gap }, call);
  }

  method(name: string, call: Call): Value | undefined {
    return frameMethod(this, name, call);
  }

  /** The frame after one more step, such as `WHERE (a > 0)`. */
  after(step: Text, call: Call, gap?: Gap): Frame {
    return new Frame(
      {
        from: sqlAt(call.spot)`${this.from} LATERAL FRAME ${step}`,
        parents: [this],
        sides: this.sides,
        aliases: this.aliases,
        gap,
      },
      call,
    );
  }

  /** The same frame, whose columns can also be qualified by these names. */
  alsoNamed(aliases: readonly Text[], call: Call): Frame {
    const sql = sqlAt(call.spot);
    const from = Text.join([this.from, ...aliases.map((alias) => sql` LATERAL FRAME AS ${alias}`)]);
    const frame = new Frame({ from, parents: [this], sides: this.sides, aliases: [...this.aliases, ...aliases] }, call);
    frame.view = this.view;
    return frame;
  }

  /** Whether its own statement has already had it checked. */
  get isView(): boolean {
    return this.view !== null;
  }

  query({ spot }: Call): Text {
    return sqlAt(spot)`SELECT * FROM ${this.from}`;
  }

  asView(call: Call): Text {
    return (this.view ??= call.run.host.branches.under(this.when, () => Frame.of(this.query(call), [this], call).from));
  }

  /** Runs a statement that reads it. */
  run(statement: Text, { run }: Call): void {
    const when = both(run.when, this.when);
    if (when) run.host.sink.run(statement, run.host.spark, when);
  }

  /** What goes before the name in `other["name"]`, to tell it from its namesakes here. */
  qualifierOf(other: Frame): string | null {
    const side =
      this.sides.find(({ frame }) => frame === other) ?? this.sides.find(({ frame }) => frame.comesFrom(other));
    return side?.qualifier ?? null;
  }

  private comesFrom(ancestor: Frame): boolean {
    const seen = new Set<Frame>([this]);
    for (const frame of seen) for (const parent of frame.parents) seen.add(parent);
    return seen.has(ancestor);
  }
}

/** What a frame is, where one is expected. */
export function frameIn(value: Value | undefined, call: Call): Frame {
  if (value instanceof Frame) return value;
  const inputs = value?.kind === "unknown" ? (value.inputs ?? []).filter((input) => input instanceof Frame) : [];
  return Frame.unknown(inputs, { step: "code that cannot be analysed", spot: call.spot }, call);
}
