import type { DatasetFacts } from "../../lineage/analysis.js";
import type { ColumnRef } from "../../lineage/model.js";
import type { Place } from "../../sql/tree/span.js";
import { coded } from "../../sql/codes.js";
import { keyOf, sameItems, statementsOf } from "../changes/pair.js";
import { derivationPlace } from "../revision.js";
import type { Blame } from "./blame.js";
import { type RawFinding, type RuleContext, fileAndLine, located } from "./context.js";

/**
 * The bare names that lose their column, and fall to a table of unknown schema beside it. That table is unlikely to
 * have the column, or the name would have been ambiguous, but nothing is missing from an unknown schema.
 */
export function reboundNames({ before, after, changes }: RuleContext, blame: Blame): RawFinding[] {
  const shrunk = changes.filter(({ kind }) => kind === "column-removed" || kind === "column-renamed");
  const readers = new Set([...new Set(shrunk.map(({ dataset }) => dataset))].flatMap(before.readersOf));
  return [...readers].flatMap((name) => {
    const [older, newer] = [before.datasets.get(name), after.datasets.get(name)];
    if (!older || !newer || !sameItems(statementsOf(older), statementsOf(newer))) return [];
    const oldReads = readsOf(older);
    const losses = new Map(
      [...oldReads.values()].flatMap(({ ref }) => {
        const edit = blame.forLoss(ref);
        return edit ? [[ref.column, edit]] : [];
      }),
    );
    return [...readsOf(newer)].flatMap(([key, { ref, place }]): RawFinding[] => {
      const edit = losses.get(ref.column);
      if (!edit || !place || oldReads.has(key) || after.datasets.get(ref.dataset)?.complete) return [];
      const consequence = `${fileAndLine(place)} still reads ${ref.column}, and fails unless ${ref.dataset}, whose columns are unknown, has one of that name`;
      return [
        {
          ...coded("unknown-schema"),
          message: `${edit.summary}; ${consequence}`,
          ...located(place, edit.place),
          dataset: name,
          subject: { datasets: [edit.dataset, ref.dataset], column: ref.column },
        },
      ];
    });
  });
}

interface Read {
  readonly ref: ColumnRef;
  readonly place: Place | undefined;
}

/** Each column that the dataset's SQL names, at its most exact place. */
function readsOf({ writes, columns }: DatasetFacts): Map<string, Read> {
  const at = (place: Place | undefined, refs: readonly ColumnRef[]): [string, Read][] =>
    refs.map((ref) => [keyOf(ref), { ref, place }]);
  return new Map([
    ...writes.flatMap(({ place, mentions }) => at(place, mentions)),
    ...writes.flatMap(({ place, uses }) => at(place, uses)),
    ...columns.flatMap(({ derivations }) => derivations.flatMap((each) => at(derivationPlace(each), each.sources))),
  ]);
}
