import type { Relation } from "../query/model/relation.js";
import type { Table } from "../query/model/table.js";
import { AlteredShape } from "../schema/altered-shape.js";
import type { Shape } from "../schema/shape.js";
import { isClosed, relationOf } from "../schema/stored-relation.js";
import type { OpenTable } from "../statements/output.js";
import type { Shapes } from "./shapes.js";

interface Layout extends Pick<OpenTable, "shape" | "relation"> {
  /** The shape without the columns that only DataHub has. */
  readonly declared: Shape;
}

const MAX_RECENT = 64;
/** A wider table is kept, since it would cost its width each time that it is laid out again. */
const MAX_FORGOTTEN_WIDTH = 200;

/** Tables as they were last opened, so that one which many files read is seldom laid out again. */
export class Layouts {
  private readonly kept = new Map<Table, Layout>();
  /** Replaced and never emptied: V8 holds on to what is deleted from an old map until a full collection. */
  private recent = new Map<Table, Layout>();

  constructor(private readonly shapes: Shapes) {}

  of(table: Table, declared: Shape): Layout {
    const known = this.recent.get(table) ?? this.kept.get(table);
    if (known?.declared === declared) return known;
    const shape = this.shapes.withDrift(table.dataset.name, declared);
    let relation: Relation | undefined;
    const layout = { declared, shape, relation: () => (relation ??= relationOf(shape, table)) };
    this.recent.set(table, layout);
    return layout;
  }

  /** To be called between statements. A wildcard is told from another by identity, so a table that has one stays. */
  shrink(): void {
    if (this.recent.size < MAX_RECENT) return;
    for (const [table, layout] of this.recent) {
      if (isForgettable(layout) && !this.kept.has(table)) table.forgetValues();
      else this.kept.set(table, layout);
    }
    this.recent = new Map();
  }
}

function isForgettable({ shape, declared }: Layout): boolean {
  if (shape !== declared || shape instanceof AlteredShape) return false;
  return isClosed(shape) && shape.entries.length <= MAX_FORGOTTEN_WIDTH;
}
