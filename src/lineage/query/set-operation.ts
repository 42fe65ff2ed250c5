import type { NameMatching, SetBranch, SetOperation } from "../../sql/tree/query.js";
import type { Span } from "../../sql/tree/span.js";
import { fingerprintOf } from "../fingerprint.js";
import type { ResolverContext } from "./context.js";
import { counted, reportUnresolved, reportCount } from "./faults.js";
import { resolveQuery } from "./query.js";
import {
  aligned,
  combined,
  leadingFields,
  positioned,
  Relation,
  tablesBehind,
  valuesOf,
  type Entry,
  type Field,
  type Wildcard,
  type Rows,
} from "./model/relation.js";
import type { QueryScope } from "./scope/scope.js";
import { eitherOf, NO_SOURCES, sourcesOf, type Value } from "./model/value.js";
import { unitedByName } from "./union-by-name.js";

/** An output that is still gathering its branches, so that 5,000 of them are merged once and not 5,000 times. */
type Slot = { readonly kind: "field"; readonly head: Field; readonly values: Value[] } | Wildcard;

/** Stacks the columns of several relations, as `UNION` does. The first names them. */
class Stack {
  private slots: Slot[];

  constructor(
    first: readonly Entry[],
    private readonly context: ResolverContext,
  ) {
    this.slots = first.map(slotOf);
  }

  addByPosition(branch: readonly Entry[], span: Span): void {
    const own = this.slots.filter((slot) => slot.kind === "field" || !slot.drifted);
    if (own.some((slot) => slot.kind === "wildcard")) return this.addAcrossWildcards(own, branch, span);
    const entries = aligned(branch, own.length);
    if (!entries) {
      const message = `this branch has ${counted(positioned(branch).length, "column")}, but the first has ${own.length}`;
      return reportCount(this.context, { message, entries: [...branch, ...this.entries()], datasets: [] }, span);
    }
    reportUnresolved(this.context, "the columns of *", entries, span);
    entries.forEach((entry, position) => feed(own[position], entry));
  }

  /**
   * Only the columns before the first wildcard and after the last line up for certain, unless both sides have the same
   * wildcards.
   */
  private addAcrossWildcards(own: readonly Slot[], branch: readonly Entry[], span: Span): void {
    const entries = positioned(branch);
    if (entries.length === own.length && own.every((slot, position) => sameWidth(slot, entries[position]))) {
      return entries.forEach((entry, position) => feed(own[position], entry));
    }
    const paired = new Set<Slot>();
    const pairOff = (slots: readonly Slot[], fields: readonly Field[]): void => {
      for (const [position, entry] of fields.entries()) {
        const slot = slots[position];
        if (slot?.kind !== "field") return;
        feed(slot, entry);
        paired.add(slot);
      }
    };
    pairOff(own, leadingFields(entries));
    pairOff(own.toReversed(), leadingFields(entries.toReversed()));
    if (own.some((slot) => slot.kind === "field" && !paired.has(slot)))
      reportUnresolved(this.context, "the columns of *", [...entries, ...this.entries()], span);
    const lost = tablesBehind(entries);
    this.slots = this.slots.map((slot) =>
      slot.kind === "wildcard" ? { ...slot, lost: [...new Set([...slot.lost, ...slot.tables, ...lost])] } : slot,
    );
  }

  /** The right of `EXCEPT` gives no values, but it has to line up, and it widens the types. */
  addFilter(branch: readonly Entry[], span: Span): void {
    const own = this.entries();
    const filtered = new Stack(own, this.context);
    filtered.addByPosition(branch, span);
    const widened = filtered.entries();
    this.slots = own.map((entry, position) =>
      slotOf({ ...entry, value: { ...entry.value, type: widened[position]?.value.type ?? null } }),
    );
  }

  addByName(branch: Relation, matching: NameMatching, span: Span): void {
    this.slots = unitedByName(new Relation(this.entries(), branch), branch, matching, span, this.context).map(slotOf);
  }

  entries(): Entry[] {
    return this.slots.map((slot) => {
      if (slot.kind === "wildcard") return slot;
      const { head, values } = slot;
      if (values.length === 1) return head;
      const value = eitherOf(values, this.context.types.common(values.map(({ type }) => type)));
      return { kind: "field", name: head.name, value, named: head.named };
    });
  }
}

function slotOf(entry: Entry): Slot {
  return entry.kind === "wildcard" ? entry : { kind: "field", head: entry, values: [entry.value] };
}

function feed(slot: Slot | undefined, entry: Entry): void {
  if (slot?.kind === "field") slot.values.push(entry.value);
}

function sameWidth(slot: Slot, entry: Entry | undefined): boolean {
  if (slot.kind === "field" || entry?.kind !== "wildcard") return slot.kind === entry?.kind;
  const plain = ({ except, matches }: Wildcard): boolean => except.size === 0 && !matches;
  return (
    slot === entry || (slot.tables.length === 1 && slot.tables[0] === entry.tables[0] && plain(slot) && plain(entry))
  );
}

export function resolveSetOperation(
  { first, rest }: SetOperation,
  outer: QueryScope | null,
  context: ResolverContext,
): Relation {
  const head = resolveQuery(first, outer, context);
  const stack = new Stack(head.entries, context);
  let rows: Rows = head;
  for (const step of rest) {
    const { operator, all, byName, query } = step;
    const branch = resolveQuery(query, outer, context);
    const values = valuesOf(branch.entries);
    rows = combined(rows, branch, fingerprintOf(`${operator} ${all} ${byName?.keeps ?? false}`));
    if (compares(step))
      context.usage.addWords(
        "condition",
        "filter",
        query,
        operator === "except" ? sourcesOf(values) : NO_SOURCES,
        wordsOf(step),
      );
    if (operator === "except") {
      if (!byName) stack.addFilter(branch.entries, query);
      for (const { fingerprint } of values) rows = combined(rows, { rows: fingerprint, tables: 0 }, 0);
    } else if (byName) {
      stack.addByName(branch, byName, query);
    } else {
      stack.addByPosition(branch.entries, query);
    }
  }
  const entries = stack.entries();
  const last = rest.findLast(compares);
  if (last) context.usage.addWords("comparison", "group", last.query, sourcesOf(valuesOf(entries)), wordsOf(last));
  return new Relation(entries, rows);
}

function compares({ operator, all }: SetBranch): boolean {
  return operator !== "union" || !all;
}

function wordsOf({ operator, all }: SetBranch): string {
  return operator.toUpperCase() + (all ? " ALL" : "");
}
