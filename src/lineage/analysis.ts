import type { UsedSecrets } from "../secrets/files.js";
import type { Suppression } from "../sources/suppressions.js";
import type { Consumer } from "../sources/script.js";
import type { DialectName } from "../sql/dialect.js";
import type { DataType } from "../sql/tree/data-type.js";
import type { Place } from "../sql/tree/span.js";
import type { Column, ColumnRef, Dataset, Derivation, Diagnostic } from "./model.js";
import type { Clause } from "./query/model/usage.js";
import type { Value } from "./query/model/value.js";
import type { Fingerprint } from "./fingerprint.js";

/** A lineage with the further facts that deltas and publishing need. `toLineage` gives its public part. */
export interface Analysis {
  /** In order of name. */
  readonly datasets: ReadonlyMap<string, DatasetFacts>;
  readonly diagnostics: readonly Diagnostic[];
  /** Every place that needs a table to exist: a read, or a write to a table that its file does not create. */
  readonly references: readonly TableReference[];
  /** Names that a statement drops or renames, and that nothing brings back. */
  readonly retired: ReadonlyMap<string, Retirement>;
  /** Names that several files each rebuild to feed something else, and that are therefore no dataset. */
  readonly scratch: ReadonlySet<string>;
  /** What reads datasets and is none, such as a dashboard. */
  readonly consumers: readonly (Consumer & { readonly reads: readonly string[] })[];
  /** Files with a statement that could not be read. */
  readonly unreadableFiles: ReadonlySet<string>;
  /** Where a table is dropped outside the migrations. Nothing says when that runs, so other files still see it. */
  readonly unappliedDrops: ReadonlyMap<string, readonly Place[]>;
  readonly suppressions: readonly Suppression[];
  /** Only for masking the lines of files. */
  readonly secrets: () => UsedSecrets;
  /** In the order in which they run. Only a review needs them, so they are listed on demand. */
  readonly statements: () => StatementFacts[];
}

export interface DatasetFacts extends Dataset {
  columns: ColumnFacts[];
  /** Whether its columns come from a known schema, and not from the repository. */
  isFromCatalog: boolean;
  /** The parts of a table's name, without a platform prefix. A directory or a query has one part. */
  path: readonly string[];
  /**
   * `guessed`: relies on the engine's implied database, or on an example value. `templated`: holds a variable without a value.
   * The files that define or write it settle this, `database` and `dialect`; only an external one's readers do.
   */
  naming: "stated" | "guessed" | "templated" | "directory" | "file";
  /** The `database` setting of the files that name it, which PostgreSQL URNs need. */
  database: string | null;
  dialect: DialectName;
  definition: Definition | null;
  /** In order of file and position. */
  writes: readonly Write[];
  /** Datasets of unknown schema whose columns it copies by name, through `*`. */
  starOf: readonly string[];
  /** An unreadable statement may define or write it: what is listed holds, but what is absent may still be there. */
  uncertain: boolean;
  /** The columns that an `ALTER` drops or renames. */
  retiredColumns: ReadonlyMap<string, Retirement>;
  location: string | null;
  properties: ReadonlyMap<string, string>;
}

export interface Definition {
  /** `query`: a view, a `CREATE … AS` or a bare `SELECT`. */
  readonly by: "columns" | "query";
  readonly materialized: boolean;
  readonly place: Place;
  /** The statement, with its variables replaced and its secrets masked. */
  readonly sql: string;
}

/** One statement's part in a dataset's rows, with everything that it passes through folded in. */
export interface Write {
  readonly operation: "define" | "insert" | "update" | "delete" | "merge" | "load";
  readonly place: Place;
  /** Of its last character. */
  readonly end: Place;
  readonly sql: string;
  /** Of the secrets that are masked in `sql`. */
  readonly secrets: Fingerprint;
  readonly upstreams: readonly string[];
  /** Those of `upstreams` that it names only by relying on the implied database. */
  readonly guessedUpstreams: readonly string[];
  /** The `database` setting of its file, which its external upstreams are taken to be in. */
  readonly database: string | null;
  readonly uses: ColumnRef[];
  mentions: ColumnRef[];
  /** Of its tables, filters, joins, grouping and limits. */
  readonly rows: Fingerprint;
  /** Those filters, joins and keys. Only what is shown needs them, so they are listed on demand. */
  readonly clauses: () => ClauseFacts[];
  /** Whether values reach their columns by position alone, with no column list. */
  readonly positional: boolean;
}

export interface ClauseFacts extends Pick<Clause, "role" | "effect" | "uses"> {
  readonly text: string;
  readonly place: Place;
}

export interface ColumnFacts extends Column {
  derivations: DerivationFacts[];
  /**
   * How the column is known. `schema`: from the repository's definition. `catalog`: from a known schema.
   * `written`: a statement writes it, by name or as `assumed`. `read`: only because some statement reads it.
   */
  evidence: "schema" | "catalog" | "written" | "read";
  dataType: DataType | null;
  partition: boolean;
  /** Where it is declared. */
  place: Place | null;
}

export interface DerivationFacts extends Derivation {
  column: number;
  fingerprint: Fingerprint;
  /** Whether the value is a source column, unchanged. */
  copied: boolean;
  /** The select item's own name, if it has one. */
  label: string | null;
  /** The type of the value, before it is stored in the column. */
  valueType: DataType | null;
  /** The values that the expression reads. `innerExpressions` gives their text. */
  inputs: readonly Value[];
  write: Write;
}

/** What tells a statement from the others, in another revision too. */
export interface StatementFacts {
  readonly place: Place;
  /** With its variables replaced. It is for comparing, and not to be shown. */
  readonly sql: string;
  readonly isReadable: boolean;
  /** The dataset that it makes, if it makes one. */
  readonly dataset: string | null;
  readonly reads: readonly string[];
  /** How many values an `INSERT` gives each row, if that is known. */
  readonly width: number | null;
  /** Those of `Analysis.diagnostics` that are about it. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface TableReference {
  /** The name as the statement means it, before any rename that another file makes. */
  readonly name: string;
  /** The dataset that the statement makes, if it makes one. */
  readonly from: string | null;
  readonly role: "read" | "write";
  readonly place: Place;
}

export interface Retirement {
  readonly renamedTo: string | null;
  readonly place: Place;
}

/** A schema that the repository does not define: from DataHub, or from a snapshot of it. Partition columns come last. */
export type KnownSchema = readonly {
  readonly name: string;
  readonly type: string | null;
  readonly partition: boolean;
  readonly comment: string | null;
}[];

/** By dataset name. */
export type KnownSchemas = ReadonlyMap<string, KnownSchema>;
