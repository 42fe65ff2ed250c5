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
  private readonly byTable = new Map<Table, Layout>();
  private recent: Table[] = [];

  constructor(private readonly shapes: Shapes) {}

  of(table: Table, declared: Shape): Layout {
    const known = this.byTable.get(table);
    if (known?.declared === declared) return known;
    const shape = this.shapes.withDrift(table.dataset.name, declared);
    let relation: Relation | undefined;
    const layout = { declared, shape, relation: () => (relation ??= relationOf(shape, table)) };
    this.byTable.set(table, layout);
    this.recent.push(table);
    return layout;
  }

  /** To be called between statements. A wildcard is told from another by identity, so a table that has one stays. */
  shrink(): void {
    if (this.recent.length < MAX_RECENT) return;
    for (const table of this.recent) {
      const { shape, declared } = this.byTable.get(table) ?? {};
      if (!shape || shape !== declared || shape instanceof AlteredShape || !isClosed(shape)) continue;
      if (shape.entries.length > MAX_FORGOTTEN_WIDTH) continue;
      this.byTable.delete(table);
      table.forgetValues();
    }
    this.recent = [];
  }
}
