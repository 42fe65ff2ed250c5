// A GOTO that jumps forwards leaves a block that ends at its label, so lineage needs no other kind of jump.
import { append } from "../../../collections/keyed.js";
import type { Cursor } from "../../cursor.js";
import type { Mark } from "../../tree/procedural.js";
import type { Statement } from "../../tree/statement.js";
import { mark } from "./nodes.js";

/** Each label that is followed may add a level of nesting. */
const MAX_LABELS = 200;
const OPENINGS: ReadonlySet<Mark | null> = new Set(["if", "loop", "block", "routine"]);
const OTHER_WAYS: ReadonlySet<Mark | null> = new Set(["else-if", "else", "handler"]);

/** The GOTOs among a list of statements. */
export class Gotos {
  /** By label, those that have not reached it. */
  private readonly waiting = new Map<string, Statement[]>();
  private followed = 0;

  constructor(private readonly statements: Statement[]) {}

  add(label: string, at: number): Statement {
    const jump = mark("leave", at, blockNameOf(label));
    append(this.waiting, label, jump);
    return jump;
  }

  /** At a label, which stands after the last of the statements. */
  reach(label: string, at: number): void {
    const [first] = this.waiting.get(label) ?? [];
    const position = first && this.followed++ < MAX_LABELS ? this.positionAround(first) : null;
    if (position === null) return;
    this.statements.splice(position, 0, mark("block", this.statements[position]?.start ?? at, blockNameOf(label)));
    this.statements.push(mark("end", at));
    this.waiting.delete(label);
  }

  /** At the end of a routine or a batch. */
  warnOfTheRest(cursor: Cursor): void {
    for (const [label, [first]] of this.waiting) {
      const message = `This jump to ${label} is not followed, so variables and temporary tables may have sources that are missing from the lineage. Only a GOTO that leads forwards, and into no branch or loop, is followed.`;
      if (first) cursor.warn("unsupported", message, first.start);
    }
    this.waiting.clear();
  }

  /** Where a block would start that holds the jump and all after it. Null if the jump would enter a construct. */
  private positionAround(jump: Statement): number | null {
    let hasPassed = false;
    for (let position = this.statements.length - 1, depth = 0; position >= 0; position--) {
      const statement = this.statements[position];
      const kind = statement?.kind === "control" && statement.action === "mark" ? statement.mark : null;
      if (depth === 0 && (OPENINGS.has(kind) || OTHER_WAYS.has(kind))) return null;
      depth += kind === "end" ? 1 : OPENINGS.has(kind) ? -1 : 0;
      hasPassed ||= statement === jump;
      if (hasPassed && depth === 0) return position;
    }
    return null;
  }
}

/** Not the label itself, which also names the loop or the block after it. */
function blockNameOf(label: string): string {
  return `(before ${label})`;
}
