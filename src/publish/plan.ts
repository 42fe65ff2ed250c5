import { classify } from "../delta/classify.js";
import type { ColumnMap } from "../delta/column-map.js";
import type { ClassificationRule } from "../delta/options.js";
import type { Analysis, ColumnFacts, DatasetFacts } from "../lineage/analysis.js";
import type { Options } from "../project/config/options.js";
import { MISREAD } from "../sources/misread-bytes.js";
import { linkTo } from "./hosting.js";
import { plannedStatements, upstreamsOf, type PlannedStatement } from "./statements.js";
import type { Omission } from "./warnings.js";

export const TEMPLATED = "its name has a variable without a value; set that under `vars` or with --var";
const GUESSED =
  "its name is a guess that the catalogue does not confirm; set its variables under `vars`, or set `default_database`";
const ASSUMED =
  "their columns are unknown; add the CREATE TABLE to the repository, or run `lineage-delta schemas pull`";
const MISCOUNTED = "a statement has more or fewer values than the DDL or DataHub has columns; `show` says where";

/** One revision of a project, analysed. */
export interface PlanInput {
  readonly analysis: Analysis;
  readonly options: Options;
  /** With `{path}` in place of the file. */
  readonly linkTemplate: string | null;
  /** The datasets of which less may be known than was published. A target adds to them, and removes nothing. */
  readonly held: ReadonlySet<string>;
  /** Those of them that wait for a variable's value, which may be what added some of their columns. */
  readonly waiting?: ReadonlySet<string>;
}

/** All that is sure enough of one dataset to be published. Targets take these parts from here, and not from `dataset`. */
export interface PlannedDataset {
  readonly dataset: DatasetFacts;
  readonly isHeld: boolean;
  /** Empty unless the repository itself states every column: a catalogue has no way to say "and others". */
  readonly schema: readonly ColumnFacts[];
  readonly statements: readonly PlannedStatement[];
  /** The tags and glossary terms that `classification` gives the columns. */
  readonly labels: readonly { readonly column: ColumnFacts; readonly tags: string[]; readonly terms: string[] }[];
  /** To its files. The one that defines it comes first. */
  readonly links: readonly Link[];
  readonly omissions: readonly Omission[];
}

export interface Link {
  readonly url: string;
  readonly description: string;
}

/** What is fit to publish, whatever the target. It works out a dataset when asked, so a run pays only for what changed. */
export class PublishPlan {
  readonly #classes: ColumnMap<ClassificationRule[]> | null;
  /** The datasets that some statement gives another number of values than they have columns. */
  readonly #miscounted: ReadonlySet<string | undefined>;

  /** `targetHas` says whether the target has a table from someone else, which confirms a name that rests on a guess. */
  constructor(
    readonly input: PlanInput,
    private readonly targetHas: (dataset: DatasetFacts) => boolean,
  ) {
    const { analysis, options } = input;
    this.#classes = labelsColumns(options) ? classify(analysis, options) : null;
    this.#miscounted = new Set(
      analysis.diagnostics.filter(({ code }) => code === "column-count").map(({ dataset }) => dataset),
    );
  }

  /** Null unless the repository defines or writes it. */
  of(name: string): PlannedDataset | Omission | null {
    const { analysis, held, waiting, linkTemplate } = this.input;
    const dataset = ownDataset(analysis, name);
    if (dataset === null) return null;
    const omission = this.#omissionOf(dataset);
    if (omission) return omission;
    const { definition, files, columns } = dataset;
    const paths = [...new Set(definition ? [definition.place.file, ...files] : files)];
    const columnFaults = [
      ...(columns.some(({ assumed }) => assumed) ? [ASSUMED] : []),
      ...(this.#miscounted.has(name) ? [MISCOUNTED] : []),
    ];
    return {
      dataset,
      isHeld: held.has(name),
      schema: waiting?.has(name) ? [] : statedColumns(dataset),
      statements: plannedStatements(dataset, analysis, (upstream) => this.#omissionOf(upstream) === null),
      labels: this.#labelsOf(dataset),
      links: linkTemplate === null ? [] : paths.map((path) => ({ url: linkTo(linkTemplate, path), description: path })),
      omissions: [
        ...upstreamsOf(dataset, analysis).flatMap((upstream) => this.#omissionOf(upstream) ?? []),
        ...columnFaults.map((reason) => ({ what: `the column lineage of ${name}`, reason })),
      ],
    };
  }

  #omissionOf(dataset: DatasetFacts): Omission | null {
    if (dataset.naming === "templated") return { what: dataset.name, reason: TEMPLATED };
    return dataset.naming === "guessed" && !this.targetHas(dataset) ? { what: dataset.name, reason: GUESSED } : null;
  }

  #labelsOf({ name, columns }: DatasetFacts): PlannedDataset["labels"] {
    return columns.flatMap((column) => {
      const rules = this.#classes?.get({ dataset: name, column: column.name }) ?? [];
      const [tags, terms] = [rules.flatMap((rule) => rule.tags ?? []), rules.flatMap((rule) => rule.terms ?? [])];
      return column.assumed || column.evidence === "read" || tags.length + terms.length === 0
        ? []
        : [{ column, tags, terms }];
    });
  }
}

/** What the repository only reads is left to those who know it, and what unreadable SQL may write is not known to exist. */
export function ownDataset({ datasets }: Analysis, name: string): DatasetFacts | null {
  const dataset = datasets.get(name);
  return dataset && (dataset.definition !== null || dataset.writes.length > 0) ? dataset : null;
}

/** Null for a description or a property whose bytes were not in their file's encoding. */
export function unlessGarbled(text: string | null): string | null {
  return text?.includes(MISREAD) ? null : text;
}

export function labelsColumns({ classification = [] }: Options): boolean {
  return classification.some(({ tags = [], terms = [] }) => tags.length + terms.length > 0);
}

function statedColumns({ definition, complete, columns }: DatasetFacts): ColumnFacts[] {
  if (definition === null || !complete || columns.some(({ assumed }) => assumed)) return [];
  return columns.filter(({ evidence }) => evidence !== "read" && evidence !== "catalog");
}
