import type { Analysis, DatasetFacts, KnownSchemas } from "../lineage/analysis.js";

/** Knows the columns of tables that the SQL does not define: a file such as the snapshot, or a server such as DataHub. */
export interface SchemaSource {
  /** What it has without being asked, which an analysis starts with: all of a file, and nothing of a server. */
  readonly preloaded: KnownSchemas;
  /** Those that it has for these tables of the analysis. */
  readonly schemasOf: (tables: readonly DatasetFacts[], analysis: Analysis) => Promise<KnownSchemas>;
  /** Whether it would have this table, if the table existed. A catalogue may lack any, and so leaves this out. */
  readonly covers?: (table: DatasetFacts) => boolean;
  /** The tables that it has and could not read, each with why. */
  readonly unread?: ReadonlyMap<string, string>;
}

export function fileSchemaSource(schemas: KnownSchemas): SchemaSource {
  return {
    preloaded: schemas,
    schemasOf: (tables) => {
      const wanted = new Set(tables.map(({ name }) => name));
      return Promise.resolve(new Map([...schemas].filter(([name]) => wanted.has(name))));
    },
  };
}

/** What several sources have given so far. Where two have a table, the earlier one holds. */
export class OutsideSchemas {
  known: KnownSchemas;
  readonly #sources: readonly SchemaSource[];

  constructor(...sources: readonly (SchemaSource | undefined)[]) {
    this.#sources = sources.filter((source) => source !== undefined);
    this.known = this.#sources.map(({ preloaded }) => preloaded).reduce(withMissing, new Map());
  }

  /** Asks for what the analyses lack. True if something is new, so that their files must be analysed again. */
  async lookUp(...analyses: readonly Analysis[]): Promise<boolean> {
    const { size } = this.known;
    for (const analysis of analyses) {
      const tables = tablesLackingSchemas(analysis);
      for (const source of this.#sources)
        this.known = withMissing(this.known, await source.schemasOf(tables, analysis));
    }
    return this.known.size > size;
  }
}

function withMissing(known: KnownSchemas, more: KnownSchemas): KnownSchemas {
  if (known.size === 0) return more;
  const missing = [...more].filter(([name]) => !known.has(name));
  return missing.length === 0 ? known : new Map([...known, ...missing]);
}

/** The tables that the repository does not define, and those whose definition lacks a column that is read. */
export function tablesLackingSchemas({ datasets, diagnostics }: Analysis): DatasetFacts[] {
  const doubted = new Set(
    diagnostics.flatMap(({ code, subject }) =>
      subject && (code === "missing-column" || code === "schema-drift") ? subject.datasets : [],
    ),
  );
  return [...datasets.values()].filter(({ name, naming, definition, complete, isFromCatalog }) => {
    const isDefined = definition !== null && complete && !isFromCatalog;
    return (naming === "stated" || naming === "guessed") && (!isDefined || doubted.has(name));
  });
}
