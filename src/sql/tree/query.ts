import type { Call, ColumnName, Expression, SortKey, Window } from "./expression.js";
import type { Name, Span, TableName } from "./span.js";
import type { ColumnDefinition, Directory, Modification } from "./statement.js";

export type Query = Select | SetOperation | Values | With | Ordered;

export interface Select extends Span {
  readonly kind: "select";
  readonly distinct: boolean;
  readonly distinctOn: readonly Expression[];
  readonly items: readonly SelectItem[];
  /** With a script, the items are its inputs. */
  readonly transform: Transform | null;
  readonly from: From | null;
  readonly where: Expression | null;
  /** With `CONNECT BY`, which adds the column `level`. */
  readonly hierarchical: boolean;
  readonly grouping: Grouping | null;
  readonly having: Expression | null;
  readonly windows: readonly { readonly name: string; readonly window: Window }[];
  readonly qualify: Expression | null;
  /** Variables without a value, and template blocks, that stand where a clause may: they could be joins or filters. */
  readonly hiddenClauses: readonly Name[];
  /** The aliases inside its expressions: ClickHouse's `f(a + 1 AS b)`. */
  readonly namedExpressions: readonly SelectItem[];
}

export interface SelectItem extends Span {
  readonly expression: Expression;
  /** Several only for a table function: `explode(m) AS (k, v)`. */
  readonly aliases: readonly string[];
}

/** `TRANSFORM`, `MAP` or `REDUCE … USING 'script' [AS columns]` */
export interface Transform {
  readonly script: string;
  readonly columns: readonly ColumnDefinition[];
}

export interface Grouping {
  /** `ROLLUP`, `CUBE`, `GROUPING SETS` and their sets are operations: `rollup`, `cube`, `grouping sets`, `row`. */
  readonly keys: readonly Expression[];
  /** `GROUP BY ALL` */
  readonly all: boolean;
}

/** Operators of one precedence, left to right, so that 5,000 branches make a wide tree. */
export interface SetOperation extends Span {
  readonly kind: "set-operation";
  readonly first: Query;
  readonly rest: readonly SetBranch[];
}

export interface SetBranch {
  readonly operator: "union" | "intersect" | "except";
  readonly all: boolean;
  /** Null where columns pair off by position. */
  readonly byName: NameMatching | null;
  readonly query: Query;
}

export interface NameMatching {
  /** Which columns come out: both sides have the `same`, or else `all` of them, the `left` ones or the `shared` ones. */
  readonly keeps: "same" | "all" | "left" | "shared";
  /** `ON (…)` or `BY (…)`: exactly these, in this order. */
  readonly listed: readonly string[];
}

export interface Values extends Span {
  readonly kind: "values";
  readonly rows: readonly (readonly Expression[])[];
}

export interface With extends Span {
  readonly kind: "with";
  readonly ctes: readonly Cte[];
  readonly body: Query;
}

export interface Cte {
  readonly name: Name;
  readonly columns: readonly string[];
  /** Whether its `WITH` says `RECURSIVE`. */
  readonly recursive: boolean;
  readonly body: Query | Modification;
  /** What `SEARCH` and `CYCLE` add after the body's columns. The engine fills them. */
  readonly addedColumns?: readonly string[];
  /** ClickHouse's `WITH a + 1 AS b`. The body selects that alone, and it is resolved wherever its name is used. */
  readonly isExpression?: boolean;
}

/** `ORDER`, `SORT`, `CLUSTER` or `DISTRIBUTE BY`, and `LIMIT`, `OFFSET`, `FETCH` or `TOP`. */
export interface Ordered extends Span {
  readonly kind: "ordered";
  readonly body: Query;
  readonly keys: readonly SortKey[];
  /** The limit, then the offset. */
  readonly limits: readonly Expression[];
  /** Where the keys and limits begin, with their keywords. Null for `TOP`, and where the second reader cannot tell. */
  readonly tail: number | null;
}

/** What follows `FROM`, as a flat list that applies left to right. A `comma` is a cross join that binds looser. */
export interface From {
  readonly first: Source;
  readonly steps: readonly (Join | LateralView | Pivot | Unpivot | MatchRecognize | FrameStep)[];
}

export interface Alias {
  readonly name: string;
  /** With types where a function's record needs them: `AS t (a int)`. */
  readonly columns: readonly ColumnDefinition[];
}

export type Source = Span & { readonly alias: Alias | null } & (
    | { readonly kind: "table"; readonly name: TableName; readonly sample: string | null }
    /** Files read in place: parquet.`/path`, `read_parquet(…)`. The `others` have the same columns. */
    | { readonly kind: "directory"; readonly uri: string; readonly others: readonly Directory[] }
    /** `keepsAliases`: the input of a pipe operator, whose tables can still be named. */
    | {
        readonly kind: "derived";
        readonly query: Query;
        readonly lateral: boolean;
        readonly keepsAliases?: boolean;
        /** `CHANGETABLE`: of its table's columns, `*` gives only the primary key. */
        readonly listsKeyOnly?: boolean;
      }
    /** Several calls are `ROWS FROM (…)`. `ordinality` names the counter of `WITH ORDINALITY` or `WITH OFFSET`. */
    | { readonly kind: "function"; readonly calls: readonly Call[]; readonly ordinality: string | null }
    | { readonly kind: "nested"; readonly from: From }
  );

export interface Join extends Span {
  readonly kind: "join";
  readonly type: "inner" | "left" | "right" | "full" | "cross" | "comma" | "semi" | "anti";
  readonly source: Source;
  readonly on: Expression | null;
  readonly using: readonly Name[];
  /** `USING (…) AS name`, which names the keys alone. */
  readonly keysAlias?: string;
  readonly natural: boolean;
}

export interface LateralView extends Span {
  readonly kind: "lateral-view";
  readonly outer: boolean;
  readonly generator: Call;
  /** `ARRAY JOIN`: the column takes the place of any other of its name, and is otherwise not listed by `*`. */
  readonly hides?: boolean;
  readonly alias: string | null;
  readonly columns: readonly string[];
}

/** A step of a Spark data frame, which applies to all that stands before it. */
export interface FrameStep extends Span {
  readonly kind: "frame-step";
  readonly action: FrameAction;
}

export type FrameAction =
  /** `set` replaces the columns of these names, or else adds them. */
  | { readonly kind: "select" | "set"; readonly items: readonly SelectItem[] }
  | { readonly kind: "drop"; readonly columns: readonly ColumnName[] }
  | { readonly kind: "rename"; readonly from: string; readonly to: string }
  | { readonly kind: "filter"; readonly condition: Expression }
  | { readonly kind: "alias"; readonly path: readonly string[] }
  /** The tables are still read, but the columns are not known. */
  | { readonly kind: "unknown" };

/** `PIVOT (aggregates FOR keys IN (values))` */
export interface Pivot extends Span {
  readonly kind: "pivot";
  readonly aggregates: readonly SelectItem[];
  readonly keys: readonly Expression[];
  /** Empty where they are only known at run time. */
  readonly values: readonly SelectItem[];
  /** DuckDB's `GROUP BY`: the only other columns that are kept. */
  readonly groups?: readonly ColumnName[];
  readonly alias: Alias | null;
}

/** `UNPIVOT (valueColumns FOR nameColumn IN (groups))`; each group has one column for each value column. */
export interface Unpivot extends Span {
  readonly kind: "unpivot";
  readonly valueColumns: readonly string[];
  readonly nameColumn: string;
  readonly groups: readonly (readonly Expression[])[];
  readonly includeNulls: boolean;
  readonly alias: Alias | null;
}

/** `MATCH_RECOGNIZE (…)`. Each of the pattern's `variables` stands for some of the input's rows. */
export interface MatchRecognize extends Span {
  readonly kind: "match-recognize";
  readonly partition: readonly Expression[];
  readonly order: readonly SortKey[];
  readonly measures: readonly SelectItem[];
  /** `ALL ROWS PER MATCH`, which keeps every column of the input. */
  readonly allRows: boolean;
  readonly variables: readonly string[];
  /** The pattern and the clauses about it, in lower case with single spaces. */
  readonly pattern: string;
  readonly definitions: readonly Expression[];
  readonly alias: Alias | null;
}
