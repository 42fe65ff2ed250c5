import type { ColumnDefinition, ColumnPosition, TableChange } from "../../sql/tree/statement.js";
import type { Retirement } from "../analysis.js";
import { opaqueWildcard, type Entry } from "../query/model/relation.js";
import type { Value } from "../query/model/value.js";
import type { Alteration } from "./alteration.js";
import { OrderedColumns, type Slot } from "./ordered-columns.js";
import { declaredEntry, declaredValue, type Shape } from "./shape.js";

/**
 * Applies alterations to a copy of a shape. A change that has already been made does nothing, because repositories often
 * keep both the `ALTER` and the `CREATE` that has been brought up to date.
 */
export class ShapeBuilder {
  /** Replaced and never changed, so that it can be kept. */
  partitions: ReadonlySet<string>;
  private readonly retirements: [string, Retirement][] = [];
  private readonly properties: Map<string, string>;
  private comment: string | null;
  private location: string | null;

  constructor(
    private readonly base: Shape,
    readonly columns = new OrderedColumns(),
  ) {
    columns.replaceAll(base.entries);
    this.partitions = base.partitions;
    this.properties = new Map(base.properties);
    this.comment = base.comment;
    this.location = base.location;
  }

  apply(alteration: Alteration): void {
    const { change, script, types } = alteration;
    const { columns } = this;
    switch (change.kind) {
      case "unreadable":
        columns.replaceAll([opaqueWildcard()]);
        break;
      case "add-column":
        if (!columns.slotOf(change.column.name))
          columns.insertAfter(this.slotBefore(change.position), declaredEntry(change.column, script, types));
        break;
      case "replace-columns":
        this.replace(change.columns, alteration);
        break;
      case "drop-column":
        columns.remove(change.name);
        this.retire(change.name, null, alteration);
        break;
      case "change-column":
        this.changeColumn(change, alteration);
        break;
      case "change-fields": {
        const slot = columns.slotOf(change.name);
        if (slot) columns.insertAfter(slot.previous, { ...slot.entry, value: { ...slot.entry.value, type: null } });
        break;
      }
      case "set-comment":
        this.comment = change.comment;
        break;
      case "set-location":
        this.location = change.location;
        break;
      case "set-properties":
        this.comment = change.properties.get("comment") ?? this.comment;
        for (const [key, value] of change.properties) this.properties.set(key, value);
        break;
      case "rename":
      case "set-schema":
        break;
    }
  }

  finish(): Shape {
    const { columns, partitions, comment, location, properties } = this;
    const { fromCatalog } = this.base;
    const retiredColumns = this.retiredColumns();
    return { entries: columns.entries(), partitions, retiredColumns, comment, location, properties, fromCatalog };
  }

  private changeColumn(
    { name, to, position }: Extract<TableChange, { kind: "change-column" }>,
    alteration: Alteration,
  ): void {
    const slot = this.columns.slotOf(name) ?? this.columns.slotOf(to.name);
    if (to.name !== name) this.retire(name, to.name, alteration);
    if (slot?.entry.kind !== "field") return;
    const old = slot.entry;
    const place = to.type || to.name !== old.name ? { script: alteration.script, offset: to.start } : {};
    const column = { ...old, ...place, name: to.name, value: redeclared(old.value, to, alteration) };
    if (this.partitions.has(old.name))
      this.partitions = new Set(
        [...this.partitions].map((partition) => (partition === old.name ? to.name : partition)),
      );
    if (to.name !== old.name) this.columns.remove(to.name);
    this.columns.remove(old.name);
    this.columns.insertAfter(position ? this.slotBefore(position) : slot.previous, column);
  }

  private replace(columns: readonly ColumnDefinition[], alteration: Alteration): void {
    const old = this.columns.entries().filter((entry) => entry.kind === "field");
    for (const { name } of old) this.retire(name, null, alteration);
    const declared = columns.map((column) => declaredEntry(column, alteration.script, alteration.types));
    const unknownPartitions = this.columns.wildcards.filter(({ drifted }) => !drifted).slice(0, 1);
    this.columns.replaceAll([
      ...declared,
      ...unknownPartitions.map((wildcard) => ({ ...wildcard, mayBeEmpty: true })),
      ...old.filter(({ name }) => this.partitions.has(name)),
    ]);
  }

  /** Without a position, a column goes last, but before the partition columns. */
  private slotBefore(position: ColumnPosition): Slot | null {
    if (position === "first") return null;
    const named = position && this.columns.slotOf(position.after);
    if (named) return named;
    let slot = this.columns.last;
    while (slot && this.isPartition(slot.entry)) slot = slot.previous;
    return slot;
  }

  private isPartition(entry: Entry): boolean {
    return entry.kind === "field" && this.partitions.has(entry.name);
  }

  private retire(name: string, renamedTo: string | null, { script, offset }: Alteration): void {
    this.retirements.push([name, { renamedTo, place: script.locate(offset) }]);
  }

  /** Each former name leads to the column's last one. Going backwards, that is known by the time it is needed. */
  private retiredColumns(): Map<string, Retirement> {
    const lastNames = new Map<string, string | null>();
    const followed = ({ renamedTo, place }: Retirement): Retirement => {
      const last = renamedTo === null ? null : lastNames.get(renamedTo);
      return { renamedTo: last === undefined ? renamedTo : last, place };
    };
    const latestFirst = this.retirements.toReversed().map(([name, retirement]) => {
      const final = followed(retirement);
      lastNames.set(name, final.renamedTo);
      return [name, final] as const;
    });
    const earlier = [...this.base.retiredColumns].map(([name, retirement]) => [name, followed(retirement)] as const);
    return new Map([...earlier, ...latestFirst.reverse()].filter(([name]) => !this.columns.slotOf(name)));
  }
}

function redeclared(old: Value, to: ColumnDefinition, { script, types }: Alteration): Value {
  const { type, comment } = declaredValue(to, script, types);
  return { ...old, type: type ?? old.type, comment: comment ?? old.comment };
}
