import { createHash } from "node:crypto";
import { posix } from "node:path";
import { append } from "../collections/keyed.js";
import type { Analysis, DatasetFacts } from "../lineage/analysis.js";
import type { Code } from "../sql/codes.js";
import { ownDataset } from "./plan.js";
import { upstreamsOf } from "./statements.js";
import { listed } from "./warnings.js";

const VARIABLE = /\$\{[^}]*\}/g;
const STRING = /'[^']*'/g;
const HIDING_SQL = new Set<Code>(["unresolved-variable", "unread-source", "dynamic-sql", "unread-sql"]);

/** A name, a value or a statement that could not be worked out, and that may stand for something that was published. */
export interface Unknown {
  /** Without its place, so that it is the same unknown wherever it moves. */
  readonly label: string;
  /** The last part of the name that it stands for, with `*` for any text. Null where it is no name. */
  readonly table: string | null;
  /** `name`: the target cannot name the table without some setting. */
  readonly kind: "variable" | "guess" | "name";
}

/** What a target remembers of a dataset. */
export interface EarlierDataset {
  readonly files: readonly string[];
  /** The digests of what was unknown already then. */
  readonly unknowns?: readonly string[];
}

/** The unknowns of an analysis, by the datasets that they may bear on. */
export class Unknowns {
  readonly #byFile = new Map<string, Unknown[]>();
  readonly #byDataset = new Map<string, Unknown[]>();
  /** The unknown names that are written, by the name of their file without its folder. */
  readonly #byFileName = new Map<string, Unknown[]>();

  /** `hasName` says whether the target can name a dataset whose name is stated. */
  constructor(
    private readonly analysis: Analysis,
    private readonly hasName: (dataset: DatasetFacts) => boolean,
  ) {
    for (const name of analysis.datasets.keys()) {
      const dataset = ownDataset(analysis, name);
      for (const unknown of dataset ? this.#inName(dataset) : []) {
        for (const file of dataset?.files ?? []) {
          append(this.#byFile, file, unknown);
          append(this.#byFileName, posix.basename(file), unknown);
        }
      }
    }
    for (const { code, file, dataset, message } of analysis.diagnostics.filter(({ code }) => HIDING_SQL.has(code))) {
      const unknown = { label: message, table: null, kind: "variable" } as const;
      if (dataset === undefined) append(this.#byFile, file, { ...unknown, table: "*" });
      else append(this.#byDataset, dataset, code === "unresolved-variable" ? unknown : { ...unknown, table: "*" });
    }
    // A variable in an ALTER may stand for a column's name, or for the table that gains it.
    for (const { place, sql } of analysis.statements().filter(({ sql }) => /^alter\b/i.test(sql)))
      for (const unknown of variablesIn(sql.replace(STRING, ""))) append(this.#byFile, place.file, unknown);
  }

  /** To be remembered with the dataset. */
  digestsOf(name: string): string[] {
    return [...new Set(this.#of(name, []).map(digestOf))].sort();
  }

  /** Those that the dataset did not have when it was published. The file of one that is gone may be in another folder now. */
  since(name: string, { files, unknowns = [] }: EarlierDataset): Unknown[] {
    const isGone = ownDataset(this.analysis, name) === null;
    const moved = (isGone ? files : [])
      .flatMap((file) => this.#byFileName.get(posix.basename(file)) ?? [])
      .filter(({ table }) => table !== null && fits(table, name));
    const known = new Set(unknowns);
    return [...this.#of(name, files), ...moved.map((unknown) => ({ ...unknown, table: null }))].filter(
      (unknown) => !known.has(digestOf(unknown)),
    );
  }

  #of(name: string, earlierFiles: readonly string[]): Unknown[] {
    const dataset = ownDataset(this.analysis, name);
    const files = new Set([...(dataset?.files ?? []), ...earlierFiles]);
    const inFiles = [...files].flatMap((file) => this.#byFile.get(file) ?? []);
    if (dataset === null) return inFiles;
    const expressions = dataset.columns.flatMap(({ derivations }) => derivations.map(({ expression }) => expression));
    // Where columns are missing, a variable may stand for their names.
    const texts = dataset.complete ? expressions : [...expressions, dataset.definition?.sql ?? ""];
    const variables = [...texts.map((text) => text.replace(STRING, "")), dataset.location ?? ""].flatMap(variablesIn);
    return [
      ...inFiles,
      ...upstreamsOf(dataset, this.analysis).flatMap((upstream) => this.#inName(upstream)),
      ...(this.#byDataset.get(name) ?? []),
      ...variables,
    ];
  }

  #inName(dataset: DatasetFacts): Unknown[] {
    const { name, naming, path } = dataset;
    const isVariable = naming === "templated" || name.includes("${");
    if (!isVariable && naming !== "guessed" && (naming === "directory" || this.hasName(dataset))) return [];
    const [label, kind] = [path.join("."), isVariable ? "variable" : naming === "guessed" ? "guess" : "name"] as const;
    return [{ label, table: lastPartOf(label.replace(VARIABLE, "*")), kind }];
  }
}

/** What differs from the run that published a dataset: only the SQL, the settings too, or a --var is missing. */
export type Cause = "edit" | "settings" | "missing-flag";

/** Whether these new unknowns may be why the `lost` datasets, or edges from them, are missing. */
export function mayExplain(unknowns: readonly Unknown[], lost: readonly string[], cause: Cause): boolean {
  if (cause === "missing-flag") return unknowns.length > 0 && lost.length > 0;
  // The very name that was published is only a guess now: its value was taken out of the repository on purpose.
  const isTakenBack = (name: string): boolean =>
    unknowns.some(
      ({ kind, label }) => kind === "guess" && `.${name}`.toLowerCase().endsWith(`.${label.toLowerCase()}`),
    );
  const mayBe = ({ kind, table }: Unknown, name: string): boolean =>
    (kind === "variable" && cause === "settings") || (table !== null && fits(table, name));
  return lost.some((name) => !isTakenBack(name) && unknowns.some((unknown) => mayBe(unknown, name)));
}

export function waitingLines(waiting: ReadonlyMap<string, readonly Unknown[]>): string[] {
  return listed(
    "Kept as published, because a name or a value that was known then is unknown now; set it under `vars` or with --var:",
    [...waiting].map(([name, unknowns]) => `${name} (${unknowns[0]?.label})`),
  );
}

function variablesIn(text: string): Unknown[] {
  return Array.from(text.matchAll(VARIABLE), ([label]) => ({ label, table: null, kind: "variable" }));
}

function digestOf({ label }: Unknown): string {
  return createHash("sha256").update(label).digest("hex").slice(0, 8);
}

function lastPartOf(name: string): string {
  return name.toLowerCase().split(/[./]/).at(-1) ?? "";
}

/** What lies between the first variable and the last is taken to fit. */
function fits(pattern: string, name: string): boolean {
  const [table, pieces] = [lastPartOf(name), pattern.split("*")];
  return pieces.length === 1
    ? table === pattern
    : table.startsWith(pieces[0] ?? "") && table.endsWith(pieces.at(-1) ?? "");
}
