import { addNew } from "../../collections/sets.js";
import type { ColumnFacts, DerivationFacts } from "../analysis.js";
import type { ColumnRef } from "../model.js";
import { compareText } from "../order.js";
import { mayHold, valueInWildcard } from "../query/model/relation.js";
import { emptyColumn } from "./columns.js";
import { mergedRefs, sortedRefs } from "./writes.js";
import type { Assembled } from "./assembled.js";

interface Listing {
  readonly owner: Assembled;
  /** Null until one of its columns is read. */
  names: Set<string> | null;
  readonly added: ColumnFacts[];
}

/** Lists the columns of incomplete datasets that are known only because they are read, and follows them through `*`. */
export function addReadColumns(datasets: readonly Assembled[]): void {
  const incomplete = new Map<string, Listing>();
  for (const owner of datasets)
    if (!owner.facts.complete) incomplete.set(owner.facts.name, { owner, names: null, added: [] });
  if (incomplete.size === 0) return;
  for (const { facts } of datasets)
    follow([facts.uses, facts.mentions, ...facts.columns.map(({ sources }) => sources)], incomplete);
  for (const { owner, added } of incomplete.values())
    for (const column of added.sort(compareNames)) owner.facts.columns.push(column);
}

function follow(waiting: (readonly ColumnRef[])[], incomplete: ReadonlyMap<string, Listing>): void {
  for (let refs = waiting.pop(); refs; refs = waiting.pop()) {
    for (const { dataset, column: name } of refs) {
      const listing = incomplete.get(dataset);
      if (!listing) continue;
      const { owner, added } = listing;
      if (!addNew((listing.names ??= new Set(owner.facts.columns.map((column) => column.name))), name)) continue;
      const column = emptyColumn(name, "read");
      added.push(column);
      if (owner.wildcards.length === 0) continue;
      column.derivations = copiedThroughStar(name, owner);
      column.sources = mergedRefs(column.derivations.map(({ sources }) => sources));
      waiting.push(column.sources);
    }
  }
}

function compareNames(left: ColumnFacts, right: ColumnFacts): number {
  return compareText(left.name, right.name);
}

/** Only where a statement has one wildcard that can hold the name: with two, either may. */
function copiedThroughStar(name: string, { facts, wildcards }: Assembled): DerivationFacts[] {
  return facts.writes.flatMap((write) => {
    const [only, other] = new Set(
      wildcards
        .filter((copied) => copied.write === write && mayHold(copied.wildcard, name))
        .map(({ wildcard }) => wildcard),
    );
    if (!only || other || only.tables.length === 0) return [];
    const { sources, fingerprint } = valueInWildcard(only, name);
    return [
      {
        expression: name,
        sources: sortedRefs(sources),
        ...write.place,
        fingerprint,
        copied: true,
        label: name,
        valueType: null,
        inputs: [],
        write,
      },
    ];
  });
}
