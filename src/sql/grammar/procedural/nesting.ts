import type { Cursor } from "../../cursor.js";
import type { Mark } from "../../tree/procedural.js";
import type { Statement } from "../../tree/statement.js";
import { Gotos } from "./gotos.js";
import { mark } from "./nodes.js";

const MAX_DEPTH = 200;

/** `declarations` is a block before its `BEGIN`, and `selector` a `CASE` before its first `WHEN`. */
type Kind = "if" | "selector" | "case" | "loop" | "declarations" | "block";

interface Construct {
  kind: Kind;
  /** It has no `END`, and governs one statement or block. */
  readonly isBare: boolean;
  hasElse: boolean;
  /** Where its statements start. */
  readonly first: number;
  /** Set for the handler that a `DECLARE` defines: whether its block goes on after it. */
  handler: "continue" | "exit" | null;
  /** The statements of a block's declared handlers, which may run after any of its own. */
  readonly handlers: Statement[][];
}

const OPENING_MARKS = {
  if: "if",
  selector: "if",
  case: "if",
  loop: "loop",
  declarations: "block",
  block: "block",
} as const satisfies Record<Kind, Mark>;

/** The statements that have been read, and the constructs that are open around the next. Each gets its `end`. */
export class Nesting {
  readonly statements: Statement[] = [];
  /** For the construct that opens next. */
  private label: string | null = null;
  private gotos: Gotos | null = null;
  private readonly open: Construct[] = [];

  constructor(private readonly cursor: Cursor) {}

  get innermost(): Construct | undefined {
    return this.open.at(-1);
  }

  add(statements: readonly Statement[]): void {
    for (const statement of statements) {
      // DDL under an IF has usually asked first whether the column is there.
      if (statement.kind !== "column-check" || !this.open.some(({ kind }) => kind === "if"))
        this.statements.push(statement);
    }
  }

  mark(kind: Mark, label: string | null = null): void {
    this.statements.push(mark(kind, this.cursor.previousEnd, label));
  }

  addLabel(label: string): void {
    this.gotos?.reach(label, this.cursor.previousEnd);
    this.label = label;
  }

  jumpTo(label: string, at: number): Statement {
    return (this.gotos ??= new Gotos(this.statements)).add(label, at);
  }

  enter(kind: Kind, ending: "end" | "bare" = "end"): void {
    if (this.open.length >= MAX_DEPTH) this.cursor.exceed(`Blocks may nest at most ${MAX_DEPTH} levels deep.`);
    this.open.push({
      kind,
      isBare: ending === "bare",
      hasElse: false,
      first: this.statements.length,
      handler: null,
      handlers: [],
    });
    this.mark(OPENING_MARKS[kind], this.label);
    this.label = null;
  }

  enterHandler(action: "continue" | "exit"): void {
    this.enter("if", "bare");
    if (this.innermost) this.innermost.handler = action;
  }

  /** The innermost construct that has an `END`, or the innermost of a kind. */
  leave(kind: Kind | null): void {
    const position = this.open.findLastIndex((each) => !each.isBare && (kind === null || each.kind === kind));
    while (position >= 0 && this.open.length > position) this.leaveOne();
  }

  /** After a whole statement. */
  leaveBare(): void {
    const { cursor } = this;
    for (let construct; (construct = this.innermost)?.isBare; this.leaveOne()) {
      const isBeforeElse = cursor.at("else") || (cursor.at(";") && cursor.peek().word === "else");
      if (isBeforeElse && construct.kind === "if" && !construct.hasElse && cursor.has("optional-semicolons")) return;
    }
  }

  leaveAll(): void {
    while (this.open.length > 0) this.leaveOne();
    this.gotos?.warnOfTheRest(this.cursor);
  }

  private leaveOne(): void {
    const construct = this.open.pop();
    for (const statements of construct?.handlers ?? []) {
      this.mark("handler");
      this.add(statements);
    }
    if (construct?.handler && this.innermost) {
      // What a handler sets before its block goes on is seen from where it is declared.
      const body = construct.first + 1;
      this.innermost.handlers.push(
        construct.handler === "exit" ? this.statements.splice(body) : this.statements.slice(body),
      );
    }
    this.mark("end");
  }
}
