import type { DataType } from "./data-type.js";
import type { Expression, SortKey } from "./expression.js";
import type { Control, Routine, VariableTarget } from "./procedural.js";
import type { Cte, From, Query, SelectItem } from "./query.js";
import type { Name, Span, TableName } from "./span.js";

/** Statements without lineage (`SET`, `GRANT`, `EXPLAIN`, …) leave no node. */
export type Statement =
  | BareQuery
  | Modification
  | Load
  | CreateTable
  | AlterTable
  | ColumnCheck
  | DropTable
  | Truncate
  | Use
  | RenameSchema
  | DropSchema
  | StandIn
  | Routine
  | Control
  | Unreadable;

export type Modification = Insert | Update | Delete | Merge;

export interface BareQuery extends Span {
  readonly kind: "query";
  readonly query: Query;
  /** Its rows go to a variable or a condition, so it is no dataset. */
  readonly discarded?: boolean;
  /** One variable takes the whole row, and several take a column each. */
  readonly into?: readonly VariableTarget[];
}

/** Each branch of a multi-insert is one of these: they share their `ctes`, their `From` and their span. */
export interface Insert extends Span {
  readonly kind: "insert";
  readonly ctes: readonly Cte[];
  readonly target: TableName | Directory;
  readonly alias: string | null;
  readonly overwrite: boolean;
  readonly columns: readonly Name[];
  /** A partition without a value is dynamic. */
  readonly partitions: readonly { readonly name: Name; readonly value: Expression | null }[];
  readonly byName: boolean;
  readonly query: Query;
  /** `ON CONFLICT` or `ON DUPLICATE KEY`. The proposed row is called `excluded`. */
  readonly onConflict: {
    /** The columns and the condition of the index that decides what a conflict is. */
    readonly keys: readonly Expression[];
    readonly assignments: readonly Assignment[];
    readonly where: Expression | null;
  } | null;
  readonly returning: readonly SelectItem[];
}

export interface Directory extends Span {
  readonly uri: string;
}

/** Several columns are `(a, b) = (SELECT …)`. A column's path may hold the table's alias, or a struct field. */
export interface Assignment extends Span {
  readonly columns: readonly (readonly string[])[];
  readonly value: Expression;
}

interface RowChange extends Span {
  readonly ctes: readonly Cte[];
  readonly target: TableName;
  /** The CTE through which it sees the target. The columns that it sets already have the target's own names. */
  readonly through?: string;
  readonly alias: string | null;
  readonly returning: readonly SelectItem[];
}

interface FilteredRowChange extends RowChange {
  /** The other tables: `UPDATE … FROM`, `DELETE … USING`. */
  readonly from: From | null;
  /** Whether `from` holds the target too, under its alias, as in MySQL's and T-SQL's joined forms. */
  readonly targetInFrom: boolean;
  readonly where: Expression | null;
  /** MySQL's `ORDER BY`, which chooses the rows that a `LIMIT` lets through. */
  readonly order?: readonly SortKey[];
}

export interface Update extends FilteredRowChange {
  readonly kind: "update";
  readonly assignments: readonly Assignment[];
}

export interface Delete extends FilteredRowChange {
  readonly kind: "delete";
}

export interface Merge extends RowChange {
  readonly kind: "merge";
  readonly from: From;
  readonly on: Expression;
  readonly clauses: readonly MergeClause[];
}

export interface MergeClause extends Span {
  readonly when: "matched" | "not-matched" | "not-matched-by-source";
  readonly condition: Expression | null;
  readonly action:
    | { readonly kind: "update"; readonly assignments: readonly Assignment[] }
    | { readonly kind: "insert"; readonly columns: readonly Name[]; readonly values: readonly Expression[] }
    /** `UPDATE SET *` and `INSERT *` */
    | { readonly kind: "copy"; readonly except: readonly string[] }
    | { readonly kind: "delete" }
    | { readonly kind: "nothing" };
}

/** `LOAD DATA`, `IMPORT`, `COPY … FROM`. Data that comes from standard input or a program has no `source`. */
export interface Load extends Span {
  readonly kind: "load";
  readonly source: Directory | null;
  readonly target: TableName;
}

export interface ColumnDefinition extends Span {
  readonly kind: "column";
  readonly name: string;
  /** Null where only the name is given, as in a view's column list. */
  readonly type: DataType | null;
  readonly comment: string | null;
  /** Identity and computed columns, in engines where an `INSERT` without a column list passes over them. */
  readonly automatic?: boolean;
}

/** Where a definition takes columns from elsewhere: `LIKE`, `INHERITS`, `PARTITION OF`, or a variable without a value. */
export type BorrowedColumns = Span &
  ({ readonly kind: "like" | "inherits"; readonly table: TableName } | { readonly kind: "hidden" });

/** Also views, `ALTER VIEW … AS`, `CACHE TABLE … AS` and `SELECT … INTO`. */
export interface CreateTable extends Span {
  readonly kind: "create";
  readonly object: "table" | "view" | "materialized-view";
  readonly name: TableName;
  readonly temporary: boolean;
  /** `ALTER VIEW … AS`, which leaves a temporary view temporary. */
  readonly redefines?: boolean;
  readonly ifNotExists: boolean;
  /** Empty without a query: the storage format knows the columns (an Avro schema, say). */
  readonly columns: readonly (ColumnDefinition | BorrowedColumns)[];
  /** One without a type names a column that is defined above or by the query. */
  readonly partitionColumns: readonly ColumnDefinition[];
  readonly query: Query | null;
  readonly comment: string | null;
  readonly location: string | null;
  readonly properties: ReadonlyMap<string, string>;
  /** Where a tool builds it: the tables that it is declared to depend on, and its columns' descriptions in lower case. */
  readonly parents?: readonly TableName[];
  readonly columnComments?: ReadonlyMap<string, string>;
}

/** Also `COMMENT ON` and `RENAME TABLE`. */
export interface AlterTable extends Span {
  readonly kind: "alter";
  readonly name: TableName;
  readonly changes: readonly TableChange[];
}

export type ColumnPosition = "first" | { readonly after: string } | null;

export type TableChange =
  | { readonly kind: "rename"; readonly to: TableName }
  | { readonly kind: "set-schema"; readonly schema: string }
  | { readonly kind: "add-column"; readonly column: ColumnDefinition; readonly position: ColumnPosition }
  | { readonly kind: "replace-columns"; readonly columns: readonly ColumnDefinition[] }
  | { readonly kind: "drop-column"; readonly name: string }
  /** A null `type` or `comment` in `to` keeps the present one. */
  | {
      readonly kind: "change-column";
      readonly name: string;
      readonly to: ColumnDefinition;
      readonly position: ColumnPosition;
    }
  /** A field inside this column was added, dropped or changed, so its declared type no longer holds. */
  | { readonly kind: "change-fields"; readonly name: string }
  | { readonly kind: "set-comment"; readonly comment: string | null }
  | { readonly kind: "set-location"; readonly location: string }
  | { readonly kind: "set-properties"; readonly properties: ReadonlyMap<string, string> };

/**
 * Columns that a table must have, though no data flows from them: those of an index, a constraint, its partitioning, a
 * `COPY` or an `ANALYZE`. The checks of a `CREATE` follow it, and those of an `ALTER` come before it. They share its span.
 */
export interface ColumnCheck extends Span {
  readonly kind: "column-check";
  readonly table: TableName;
  readonly columns: readonly Expression[];
  /** DDL runs once, so it does no harm that a column is dropped afterwards. */
  readonly runs: "once" | "repeatedly";
  /** Those of its `ALTER`, which may bring in the very columns. */
  readonly changes: readonly TableChange[];
}

export interface DropTable extends Span {
  readonly kind: "drop";
  readonly names: readonly TableName[];
}

/** Of whole tables. It only matters for those that are passed through. */
export interface Truncate extends Span {
  readonly kind: "truncate";
  readonly names: readonly TableName[];
}

/** `USE` and `SET search_path`: the namespaces of unqualified names, each as its parts. None resets the default. */
export interface Use extends Span {
  readonly kind: "use";
  readonly namespaces: readonly (readonly string[])[];
}

/** `ALTER SCHEMA … RENAME TO`, and `util.replace_schema(to, from)`. */
export interface RenameSchema extends Span {
  readonly kind: "rename-schema";
  readonly from: string;
  readonly to: string;
}

export const PUBLIC_SCHEMA = "public";

/** A name for something else: a synonym for a table, or a stage for a URL. */
export interface StandIn extends Span {
  readonly kind: "stand-in";
  readonly object: "synonym" | "stage";
  /** That of a public synonym is in the schema `public`. */
  readonly name: TableName;
  /** Null where it is dropped, and for a stage that the engine keeps itself. */
  readonly target: TableName | Directory | null;
}

export interface DropSchema extends Span {
  readonly kind: "drop-schema";
  readonly name: string;
}

/** A statement that could not be read. Its problem is in `Script.problems`. */
export interface Unreadable extends Span {
  readonly kind: "unreadable";
  /** Taken from its tokens: tables that it may create, alter or rename, and those whose rows it may change. */
  readonly mayDefine: readonly TableName[];
  readonly mayWrite: readonly TableName[];
}
