import type { Secrets } from "../secrets/secrets.js";
import { NONE } from "../sql/lists.js";
import type { Problem } from "../sql/script.js";
import type { Span, TableName } from "../sql/tree/span.js";
import type { CreateTable, Statement } from "../sql/tree/statement.js";
import type { MappedText } from "./mapped-text.js";
import type { FileSettings } from "./settings.js";
import type { Suppression } from "./suppressions.js";

/** SQL that is left out of a script, because only a template knows whether it runs, or its file cannot be read. */
export interface HiddenText {
  readonly text: string;
  /** Where it would stand. A template block leaves a variable there, whose name begins with `HIDDEN_MARK`. */
  readonly offset: number;
}

/** The SQL that an engine would be sent, with a map back to the files as written. */
export interface Expansion extends MappedText {
  readonly problems: readonly Problem[];
  readonly hidden: readonly HiddenText[];
  /** False where a limit stopped the expansion, so that anything the file writes is unknown. */
  readonly whole: boolean;
  /** Those in comments that `text` does not have: of a template, or of the program that runs the SQL. */
  readonly suppressions?: readonly Suppression[];
}

export interface KnownColumn {
  readonly name: string;
  readonly type: string | null;
}

/** A table that a tool makes from the bare query in this span, or else from no SQL at all. */
export interface Build extends Span {
  readonly name: TableName;
  readonly object: CreateTable["object"];
  readonly temporary: boolean;
  /** The tables that the tool takes it to depend on, whether its SQL reads them or not. */
  readonly parents: readonly TableName[];
  /** Where it has no query. */
  readonly columns: readonly KnownColumn[];
  readonly comment: string | null;
  /** By name in lower case. */
  readonly columnComments: ReadonlyMap<string, string>;
}

/** For a table's name as the script writes it. Null unless all of them are known. */
export type ColumnsOf = (table: readonly string[]) => readonly KnownColumn[] | null;

/** An input's text depends on the columns of these tables. `answer` gives all its scripts again. */
export interface Inquiry {
  readonly tables: readonly (readonly string[])[];
  readonly answer: (columnsOf: ColumnsOf) => readonly Script[];
}

/** Something that reads tables and is no dataset, such as a dashboard. */
export interface Consumer {
  readonly name: string;
  readonly type: string;
  readonly owners: readonly string[];
}

/** What one session of an engine runs. Later stages see nothing else of a file. */
export interface Script extends Expansion {
  /** Those of its file, with the dialect and the starting database of the call that runs it. */
  readonly settings: FileSettings;
  /** Whether a bare `SELECT` at its end makes a dataset, as in a file that a BI tool loads. */
  readonly mayBeQuery: boolean;
  /** Whether a program put it together, so that a variable without a value may stand for any text. */
  readonly isPieced: boolean;
  /** In order. */
  readonly builds: readonly Build[];
  /** Set if it is one of several ways that its input runs. An `assumed` one rests on conditions that may never hold. */
  readonly variant: "certain" | "assumed" | null;
  /** Only an input's first script has it. */
  readonly inquiry: Inquiry | null;
  /** What its queries stand for. */
  readonly consumer: Consumer | null;
}

export type ScriptTraits = Partial<Pick<Script, "mayBeQuery" | "isPieced" | "builds" | "variant" | "consumer">>;

export interface ParsedScript extends Script {
  /** The input that it was extracted from. */
  readonly path: string;
  /** The other files that this input runs. */
  readonly runs: ReadonlySet<string>;
  /** In a large analysis, one may lack its query until `restoreQuery`. */
  readonly statements: readonly Statement[];
  /** Any of `text` that is shown, in an output or a message, is taken from here. */
  readonly secrets: Secrets;
}

/** Spells out the keys, so that V8 gives every script the same shape. */
export function scriptOf(expansion: Expansion, settings: FileSettings, traits: ScriptTraits = {}): Script {
  const { mayBeQuery = false, isPieced = false, builds = NONE, variant = null, consumer = null } = traits;
  const { text, locate, problems, hidden, whole, suppressions } = expansion;
  return {
    text,
    locate,
    problems,
    hidden,
    whole,
    suppressions,
    settings,
    isPieced,
    mayBeQuery,
    builds,
    variant,
    inquiry: null,
    consumer,
  };
}
