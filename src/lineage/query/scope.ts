import type { Window } from "../../sql/tree/expression.js";
import type { Fingerprint } from "../analysis.js";
import { mix } from "../fingerprint.js";
import { appended, Distinct, NONE } from "../lists.js";
import type { ColumnRef } from "../model.js";
import { mayHold, NO_NAMES, valueInGap, without, type Entry, type Gap, type Relation } from "./relation.js";
import { UNKNOWN, type Value } from "./value.js";

/** A source in `FROM`, under the names that reach it. */
export interface Binding {
  /** Its alias, or its table's name as written. Empty if it has neither. */
  readonly qualifier: readonly string[];
  readonly aliased: boolean;
  readonly relation: Relation;
  /** Tells the sides of a self-join apart, whose columns have the same sources. Zero for the first. */
  readonly occurrence: Fingerprint;
  /** Columns that `USING` has merged: only a qualified name reaches them. */
  merged: ReadonlySet<string>;
  /** `qualified`: only through its alias, like the right of a semi join. `unlisted`: by any name, but not by `*`. */
  reach: "all" | "qualified" | "unlisted";
}

/** The select list's aliases, where a clause may use them. */
export interface Aliases {
  readonly values: Pick<ReadonlyMap<string, Value>, "get">;
  /**
   * `first`: before columns, as in `ORDER BY`. `grouped`: after known columns, but a column of an unknown table
   * would not be allowed here. `last`: only if no table has the name. `fallback`: only if no table can have it.
   */
  readonly rank: "first" | "grouped" | "last" | "fallback";
}

export interface Scope {
  readonly sources: Sources;
  readonly outer: Scope | null;
  readonly aliases: Aliases | null;
  /** In place of `aliases`, within a window or a subquery. */
  readonly innerAliases: Aliases | null;
  readonly windows: ReadonlyMap<string, Window> | null;
  /** A variable hides some of its clauses, so there may be sources that are not in sight. */
  readonly veiled: boolean;
  /** What a name means that one source gives twice. */
  readonly namesakes: "ambiguous" | "first";
}

/** The bindings of one `FROM`, in the order that `*` lists them. */
export class Sources {
  readonly bindings: Binding[] = [];
  /** Made when a qualified name first asks. */
  private byLastName: Map<string, Binding[]> | null = null;

  constructor(private readonly occurrences = new Occurrences()) {}

  /** An empty list whose sources will join these. */
  sibling(): Sources {
    return new Sources(this.occurrences);
  }

  add(
    relation: Relation,
    qualifier: readonly string[],
    naming: "alias" | "table",
    position = this.bindings.length,
  ): Binding {
    const occurrence = relation.tables === 0 ? 0 : this.occurrences.next(relation.tables);
    const binding: Binding = {
      qualifier,
      aliased: naming === "alias",
      relation,
      occurrence,
      merged: NO_NAMES,
      reach: "all",
    };
    this.insert(binding, position);
    return binding;
  }

  insert(binding: Binding, position = this.bindings.length): void {
    if (position === this.bindings.length) this.bindings.push(binding);
    else this.bindings.splice(position, 0, binding);
    if (this.byLastName) addByLastName(this.byLastName, binding);
  }

  /** Takes out the bindings from this position on, for a `PIVOT` or an alias to replace. */
  removeFrom(position: number): Binding[] {
    const removed = this.bindings.splice(position);
    for (const binding of removed) {
      const last = binding.qualifier.at(-1) ?? "";
      this.byLastName?.set(last, this.byLastName.get(last)?.filter((other) => other !== binding) ?? []);
    }
    return removed;
  }

  /** A column's path without the name of its table. */
  unqualified(path: readonly string[]): readonly string[] {
    for (let length = path.length - 1; length > 0; length--)
      if (this.qualifiedBy(path, length).length > 0) return path.slice(length);
    return path;
  }

  /** The bindings that the first `length` parts of a path name. A table written without its database may have any. */
  qualifiedBy(path: readonly string[], length: number): readonly Binding[] {
    if (!this.byLastName) {
      this.byLastName = new Map();
      for (const binding of this.bindings) addByLastName(this.byLastName, binding);
    }
    const candidates = this.byLastName.get(path[length - 1] ?? "") ?? NONE;
    if (length === 1) return candidates;
    return candidates.filter(
      ({ qualifier, aliased }) =>
        !aliased && qualifier.every((part, index) => (path[length - qualifier.length + index] ?? part) === part),
    );
  }
}

function addByLastName(index: Map<string, Binding[]>, binding: Binding): void {
  const last = binding.qualifier.at(-1);
  if (last !== undefined) index.set(last, index.get(last)?.concat(binding) ?? [binding]);
}

/** Counts how often one `FROM` has had the same tables. */
class Occurrences {
  private readonly seen = new Distinct<Fingerprint>();
  private repeats: Map<Fingerprint, number> | null = null;

  /** Zero the first time. */
  next(tables: Fingerprint): number {
    if (this.seen.add(tables)) return 0;
    const count = (this.repeats?.get(tables) ?? 0) + 1;
    (this.repeats ??= new Map()).set(tables, count);
    return count;
  }
}

export function scopeOver(sources: Sources, outer: Scope | null): Scope {
  return { sources, outer, aliases: null, innerAliases: null, windows: null, veiled: false, namesakes: "ambiguous" };
}

/** Spelt out, because V8 gives each copy by `...` a shape of its own, which slows every later look-up. */
export function withAliases(scope: Scope, aliases: Aliases | null): Scope {
  const { sources, outer, innerAliases, windows, veiled, namesakes } = scope;
  return { sources, outer, aliases, innerAliases, windows, veiled, namesakes };
}

/** A scope in which a name that is not found is no error. */
export function veiledScope(sources: Sources, outer: Scope | null): Scope {
  return { sources, outer, aliases: null, innerAliases: null, windows: null, veiled: true, namesakes: "ambiguous" };
}

export function withInnerAliases(scope: Scope): Scope {
  return scope.innerAliases ? withAliases(scope, scope.innerAliases) : scope;
}

function seenThrough({ occurrence }: Binding, value: Value): Value {
  if (occurrence === 0) return value;
  const { type, fingerprint, sources, copied, comment, origin, branches } = value;
  return { type, fingerprint: mix(fingerprint, occurrence), sources, copied, comment, origin, branches };
}

/** What `t.*` stands for. */
export function entriesOf(binding: Binding): readonly Entry[] {
  const { entries } = binding.relation;
  if (binding.occurrence === 0) return entries;
  return entries.map((entry) =>
    entry.kind === "gap" ? entry : { ...entry, value: seenThrough(binding, entry.value) },
  );
}

/** What `*` stands for. */
export function visibleEntries(bindings: readonly Binding[]): readonly Entry[] {
  const only = bindings.length === 1 ? bindings[0] : undefined;
  if (only?.reach === "all") return without(entriesOf(only), only.merged);
  const entries: Entry[] = [];
  for (const binding of bindings) {
    if (binding.reach === "all") for (const entry of without(entriesOf(binding), binding.merged)) entries.push(entry);
  }
  return entries;
}

/** Takes a column out of the reach of bare names, now that another stands for it. */
export function merge(binding: Binding, name: string): void {
  if (!binding.merged.has(name)) binding.merged = new Set([...binding.merged, name]);
}

export interface Candidates {
  readonly known: readonly Value[];
  /** The gaps that may hold the name. Not looked for where a known column has it. */
  readonly possible: readonly Possibility[];
}

export interface Possibility {
  readonly gap: Gap;
  readonly value: Value;
}

type Mention = "bare" | "qualified";

function reaches({ reach, merged }: Binding, name: string, mention: Mention): boolean {
  return mention === "qualified" || (reach !== "qualified" && (merged === NO_NAMES || !merged.has(name)));
}

/** The usual case, which needs no lists: exactly one known column has the name. */
export function soleColumn(name: string, bindings: readonly Binding[], mention: Mention): Value | undefined {
  let found: Value | undefined;
  for (const binding of bindings) {
    const field = reaches(binding, name, mention) ? binding.relation.only(name) : undefined;
    if (field === undefined) continue;
    if (field === null || found) return undefined;
    found = seenThrough(binding, field.value);
  }
  return found;
}

export function candidatesFor(name: string, bindings: readonly Binding[], mention: Mention): Candidates {
  let known: Value[] | undefined;
  for (const binding of bindings) {
    if (!reaches(binding, name, mention)) continue;
    for (const { value } of binding.relation.named(name)) known = appended(known, seenThrough(binding, value));
  }
  if (known) return { known, possible: NONE };
  let possible: Possibility[] | undefined;
  let first: readonly ColumnRef[] | undefined;
  // Once two unknown tables may hold it, no edge can hold under every reading, so further values are not needed.
  let isLost = false;
  for (const binding of bindings) {
    for (const gap of binding.relation.gaps) {
      if (!reaches(binding, name, mention) || !mayHold(gap, name)) continue;
      const value: Value = isLost ? UNKNOWN : seenThrough(binding, valueInGap(gap, name));
      isLost ||= !!first && first.length > 0 && !first.some((source) => value.sources.includes(source));
      first ??= value.sources;
      possible = appended(possible, { gap, value });
    }
  }
  return { known: NONE, possible: possible ?? NONE };
}

/** Like `candidatesFor`, with the scope's rule for a name that one source gives twice. */
export function candidatesIn(scope: Scope, name: string, bindings: readonly Binding[], mention: Mention): Candidates {
  const candidates = candidatesFor(name, bindings, mention);
  if (candidates.known.length < 2 || scope.namesakes === "ambiguous") return candidates;
  const known = bindings.flatMap((binding) => candidatesFor(name, [binding], mention).known.slice(0, 1));
  return { ...candidates, known };
}
