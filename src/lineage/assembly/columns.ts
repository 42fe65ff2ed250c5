import { NONE } from "../../sql/lists.js";
import type { DataType } from "../../sql/tree/data-type.js";
import type { ColumnFacts, DerivationFacts, Write } from "../analysis.js";
import { fieldsAmong } from "../query/model/relation.js";
import type { WrittenColumn } from "../statements/output.js";
import type { Shape } from "../schema/shape.js";
import { typeRulesOf } from "../types/index.js";
import type { TypeRules } from "../types/rules.js";
import { isTemplatedType } from "../types/templated.js";
import type { Draft } from "./draft.js";
import { derivationsOf, mergedRefs, type Renames } from "./writes.js";

export function emptyColumn(name: string, evidence: ColumnFacts["evidence"]): ColumnFacts {
  return {
    name,
    type: null,
    assumed: false,
    sources: [],
    derivations: [],
    comment: null,
    evidence,
    dataType: null,
    partition: false,
    place: null,
  };
}

/** @param writes One for each of the draft's outputs. */
export function columnsOf(draft: Draft, writes: readonly Write[], renames: Renames): ColumnFacts[] {
  const types = typeRulesOf(draft.run.settings.dialect.name);
  const columns = declaredColumns(draft.shape, types);
  if (writes.length === 0) return columns;
  const list = new ColumnList(columns, draft.shape);
  for (const [position, write] of writes.entries()) {
    for (const written of draft.outputs[position]?.output.columns ?? NONE)
      list.add(written, derivationsOf(written, write, renames));
  }
  for (const column of columns) finishColumn(column, draft, types);
  return columns;
}

function declaredColumns(shape: Shape, types: TypeRules): ColumnFacts[] {
  const { entries, partitions, fromCatalog } = shape;
  return fieldsAmong(entries).map(({ name, value: { type, comment, origin }, script, offset = 0 }) => {
    const column = emptyColumn(name, fromCatalog ? "catalog" : "schema");
    setType(column, type, types);
    column.comment = comment;
    column.partition = partitions.has(name);
    column.place = script?.locate(offset) ?? (origin && origin.script.locate(origin.start));
    return column;
  });
}

/** Puts written values in a dataset's columns, and adds the columns that only they make known. */
class ColumnList {
  private readonly positions: Map<string, number>;

  constructor(
    private readonly columns: ColumnFacts[],
    private readonly shape: Shape,
  ) {
    this.positions = new Map(columns.map(({ name }, position) => [name, position]));
  }

  add(written: WrittenColumn, derivations: DerivationFacts[]): void {
    const column = this.columnFor(written);
    if (!column) return written.assumed ? keepAsMentions(derivations) : undefined;
    // Pushing onto an empty list would reserve room for seventeen, in every column of the warehouse.
    if (column.derivations.length === 0) column.derivations = derivations;
    else for (const derivation of derivations) column.derivations.push(derivation);
    column.comment ??= written.value.comment;
  }

  /** Where a value ends up once every `ALTER` is made. Null if its column is dropped. */
  private columnFor({ name, assumed, partition }: WrittenColumn): ColumnFacts | null {
    const { retiredColumns } = this.shape;
    const retirement = retiredColumns.size === 0 || this.positions.has(name) ? undefined : retiredColumns.get(name);
    const final = retirement ? retirement.renamedTo : name;
    if (final === null) return null;
    const position = this.positions.get(final) ?? this.columns.length;
    const known = this.columns.at(position);
    // A stand-in name must not pass for a column that is known: the value may well go to another.
    if (known && assumed && !known.assumed) return null;
    if (known && (assumed || !known.assumed)) return known;
    if (known) keepAsMentions(known.derivations);
    const column = emptyColumn(final, "written");
    column.assumed = assumed;
    column.partition = partition;
    this.positions.set(final, position);
    this.columns[position] = column;
    return column;
  }
}

/** Values that reach no known column feed nothing, but their statement still breaks without their sources. */
function keepAsMentions(derivations: readonly DerivationFacts[]): void {
  for (const { write, sources } of derivations) write.mentions = mergedRefs([write.mentions, sources]);
}

function finishColumn(column: ColumnFacts, { dataset }: Draft, types: TypeRules): void {
  const { derivations } = column;
  if (derivations.length === 0) return;
  column.sources = mergedRefs(derivations.map(({ sources }) => sources));
  // Where the name is only a stand-in, or there is no table to declare it, the values' type is all there is to show.
  if (column.assumed || dataset.naming === "directory") {
    setType(column, types.stored(types.common(derivations.map(({ valueType }) => valueType))), types);
  }
}

function setType(column: ColumnFacts, type: DataType | null, types: TypeRules): void {
  // Variables, functions and table functions declare types too.
  column.dataType = type && !isTemplatedType(type) ? type : null;
  column.type = column.dataType && types.print(column.dataType);
}
