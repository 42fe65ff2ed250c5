import { append } from "../collections/keyed.js";
import type { Analysis, ClauseFacts, DatasetFacts, DerivationFacts, Write } from "../lineage/analysis.js";
import { innerExpressions, usingClauses } from "../lineage/derivations.js";
import type { ColumnRef } from "../lineage/model.js";
import { expressionText, statementText } from "./sql-text.js";

/** One statement's part in a dataset's lineage. */
export interface PlannedStatement {
  readonly operation: Write["operation"];
  readonly file: string;
  readonly line: number;
  /** Tells it from the dataset's others in that file. With no line in it, an edit keeps the statement's identity. */
  readonly key: string;
  readonly sql: string;
  readonly upstreams: readonly DatasetFacts[];
  readonly columns: readonly PlannedColumn[];
  /** Its filters, joins and keys, each with the columns of `upstreams` that it uses. */
  readonly clauses: () => Pick<ClauseFacts, "effect" | "text" | "uses">[];
}

/** How a statement computes a column. Its sources are all in the statement's `upstreams`. */
export interface PlannedColumn {
  readonly name: string;
  readonly isCopy: boolean;
  /** What follows an arrow is computed on the way, in a CTE or subquery. */
  readonly expression: string;
  readonly sources: readonly ColumnRef[];
}

/** Without assumed columns, and without the upstreams that `isFit` refuses. */
export function plannedStatements(
  dataset: DatasetFacts,
  analysis: Analysis,
  isFit: (upstream: DatasetFacts) => boolean,
): PlannedStatement[] {
  const columnsByWrite = new Map<Write, PlannedColumn[]>();
  for (const { name, derivations } of dataset.columns.filter(({ assumed }) => !assumed)) {
    for (const derivation of derivations) append(columnsByWrite, derivation.write, columnOf(name, derivation));
  }
  const counts = new Map<string, number>();
  return dataset.writes.map((write) => {
    const { file, line } = write.place;
    const position = counts.get(file) ?? 0;
    counts.set(file, position + 1);
    const upstreams = upstreamsReadBy(write, analysis).filter(isFit);
    const names = new Set(upstreams.map(({ name }) => name));
    const fit = (refs: readonly ColumnRef[]): ColumnRef[] => refs.filter((ref) => names.has(ref.dataset));
    const columns = (columnsByWrite.get(write) ?? []).map((column) => ({ ...column, sources: fit(column.sources) }));
    const clauses: PlannedStatement["clauses"] = () =>
      usingClauses(write).map(({ effect, text, uses }) => ({ effect, text: expressionText(text), uses: fit(uses) }));
    const sql = statementText(write.sql);
    return { operation: write.operation, file, line, key: String(position), sql, upstreams, columns, clauses };
  });
}

function columnOf(name: string, derivation: DerivationFacts): PlannedColumn {
  const { copied, expression, sources } = derivation;
  const inner = copied ? [] : innerExpressions(derivation).filter((text) => text !== expression);
  return { name, isCopy: copied, expression: expressionText([expression, ...inner].join(" ← ")), sources };
}

export function upstreamsOf({ writes }: DatasetFacts, analysis: Analysis): DatasetFacts[] {
  return writes.flatMap((write) => upstreamsReadBy(write, analysis));
}

/**
 * An external table is named as this statement names it: what its other readers state
 * would make the edge depend on which files were parsed.
 */
function upstreamsReadBy({ upstreams, guessedUpstreams, database }: Write, { datasets }: Analysis): DatasetFacts[] {
  const guessed = new Set(guessedUpstreams);
  return upstreams.flatMap((name): DatasetFacts[] => {
    const upstream = datasets.get(name);
    if (!upstream) return [];
    if (upstream.kind !== "external" || (upstream.naming !== "stated" && upstream.naming !== "guessed")) {
      return [upstream];
    }
    return [{ ...upstream, naming: guessed.has(name) ? "guessed" : "stated", database }];
  });
}
