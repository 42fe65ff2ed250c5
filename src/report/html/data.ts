import type { Subject } from "../../delta/trace.js";
import type { Dataset, Diagnostic } from "../../lineage/model.js";

/** What the page is given. The parts that there are most of are tuples, to keep a large warehouse's page small. */
export interface MapData {
  /** Only a `whole` map knows all that feeds and reads its tables. */
  readonly scope: "whole" | "trace" | "change";
  readonly tables: readonly TableData[];
  readonly edges: readonly EdgeData[];
  readonly files: readonly FileData[];
  /** For a change, its findings. */
  readonly problems: readonly ProblemData[];
  readonly changes: readonly ChangeData[];
  /** What is chosen when the address names nothing. */
  readonly start?: Subject;
}

/** The `database` of the tables whose names hold a variable without a value. */
export const TEMPLATED = "(variables)";

/** Tables and columns are numbered together. */
export type NodeId = number;

/** `affected`: downstream of a change. `broken`: the change brings an error into its SQL. */
export type Status = "added" | "removed" | "changed" | "affected" | "broken";

/** From table to table, an upstream; from column to column, a source; from column to table, a use. */
export type EdgeData = readonly [from: NodeId, to: NodeId, status?: "added" | "removed"];

export interface TableData {
  readonly id: NodeId;
  readonly name: string;
  /** In brackets for what is in no database, such as `(directories)`. */
  readonly database: string;
  readonly columns: ColumnData[];
  /** How many of the map's tables are downstream of it, at any distance. */
  dependents: number;
  /** Absent for a table that lies outside a change or a trace. */
  about?: Pick<Dataset, "kind" | "complete" | "comment">;
  declared?: Spot;
  /** Those that write it. Absent where the map does not have the table's SQL. */
  statements?: Site[];
  /** Where those statements name a table, and where they filter, join, group or sort by columns. */
  sites?: Site[];
  /** The tables of unknown schema whose columns it copies through `*`. */
  copies?: readonly NodeId[];
  status?: Status;
}

export interface ColumnData {
  readonly id: NodeId;
  readonly name: string;
  type?: string;
  comment?: string;
  assumed?: true;
  declared?: Spot;
  /** Where its value is computed. */
  sites?: Site[];
  status?: Status;
}

/** A line of one of `MapData.files`. */
export type Spot = readonly [file: number, line: number, ...rest: unknown[]];

/** SQL that makes edges. Without an expression, its line speaks for it. */
export type Site = readonly [file: number, line: number, sources: readonly NodeId[], expression?: string];

/** The lines of a file that hold SQL of the map, masked. */
export interface FileData {
  readonly path: string;
  readonly revision: "before" | "after";
  readonly runs: readonly (readonly [firstLine: number, text: string])[];
}

export interface ProblemData extends Pick<Diagnostic, "severity" | "code" | "message" | "dataset"> {
  readonly spot: Spot;
  /** The changed line that brings it about. */
  readonly cause?: Spot;
}

/** One edit. It has several subjects where their statements share the SQL. */
export interface ChangeData {
  readonly subjects: NodeId[];
  readonly summary: string;
  /** The lines of SQL that went, and those that came. */
  readonly gone: readonly string[];
  readonly come: readonly string[];
  readonly spot?: Spot;
}
