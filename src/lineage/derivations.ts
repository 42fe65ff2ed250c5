import type { ClauseFacts, DerivationFacts, Write } from "./analysis.js";
import { textOf } from "./query/model/value.js";

/** The expressions that CTEs, subqueries and temporary tables compute on the way to this one, nearest first. */
export function innerExpressions(derivation: DerivationFacts): string[] {
  const reached = new Set(derivation.inputs);
  const texts = new Set<string>();
  for (const { origin, branches, copied } of reached) {
    if (origin && !copied) texts.add(textOf(origin));
    for (const inner of branches ?? origin?.inputs ?? []) reached.add(inner);
  }
  return [...texts];
}

/** The clauses to which a statement owes its `uses`. */
export function usingClauses(write: Write): ClauseFacts[] {
  const used = new Set(write.uses);
  return write
    .clauses()
    .map((clause) => ({ ...clause, uses: clause.uses.filter((ref) => used.has(ref)) }))
    .filter(({ uses }) => uses.length > 0);
}

/** A sort key that is a position in the select list says nothing by itself. */
export function wordingOf({ text }: Pick<ClauseFacts, "text">): string {
  return /^\d+$/.test(text) ? `ORDER BY ${text}` : text;
}
