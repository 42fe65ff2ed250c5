import { trimmed } from "../../../sql/lists.js";
import type { ParsedScript } from "../../../sources/script.js";
import { addAll } from "../../../collections/sets.js";
import type { Span } from "../../../sql/tree/span.js";
import type { ColumnRef, Diagnostic } from "../../model.js";
import type { Table } from "./table.js";
import type { Entry } from "./relation.js";

export interface Fault extends Pick<Diagnostic, "severity" | "code" | "message" | "subject" | "cause"> {
  readonly offset: number;
}

/** Something that is left out for want of the schemas that would expand the wildcards among these entries. */
export interface UnresolvedColumns {
  /** A column whose table is in doubt, or a phrase for anything else. */
  readonly what: { readonly column: string } | string;
  readonly entries: readonly Entry[];
  readonly offset: number;
}

export interface TableUse {
  readonly table: Table;
  /** Whether the statement relies on the implied database to name it. */
  readonly guessed: boolean;
}

export type Effect = "filter" | "join" | "group" | "sort";

/** A part of a statement that filters, joins, groups or sorts. It keeps no node of the tree alive. */
export interface Clause extends Span {
  /**
   * `condition`: decides which rows there are. `key`: a sort key, or one part of a condition.
   * `comparison`: what `DISTINCT` compares. Those columns count as uses only where they are not sources.
   */
  readonly role: "condition" | "key" | "comparison";
  readonly effect: Effect;
  /** Shown before its text, such as `LEFT JOIN ON`. */
  readonly words: string;
  readonly uses: readonly ColumnRef[];
}

/** What resolving a statement or a CTE met on the way. A CTE's usage counts only where the CTE is read. */
export class Usage {
  readonly reads: TableUse[] = [];
  /** The tables that must exist, by the names that the statement has for them. */
  readonly needs: { readonly name: string; readonly role: "read" | "write"; readonly offset: number }[] = [];
  readonly clauses: Clause[] = [];
  readonly mentions: (readonly ColumnRef[])[] = [];
  readonly faults: Fault[] = [];
  readonly unresolved: UnresolvedColumns[] = [];
  /** The CTEs that it reads, and the change that it makes. */
  readonly ctes: Usage[] = [];
  /** The CTEs that it defines, read or not. */
  readonly defined: Usage[] = [];
  /** The statements that filled the temporary tables that it reads. */
  readonly earlier: Usage[] = [];
  /** It reads something that an unreadable statement may have made. */
  uncertain = false;

  constructor(readonly script: ParsedScript) {}

  /** Gives back the room that its lists have for more, once its statement is resolved. */
  trim(): void {
    Object.assign(this, {
      reads: trimmed(this.reads),
      needs: trimmed(this.needs),
      clauses: trimmed(this.clauses),
      mentions: this.mentions.length > 1 ? [distinct(this.mentions)] : trimmed(this.mentions),
      faults: trimmed(this.faults),
      unresolved: trimmed(this.unresolved),
      ctes: trimmed(this.ctes),
      defined: trimmed(this.defined),
      earlier: trimmed(this.earlier),
    });
  }

  addClause(role: Clause["role"], effect: Effect, { start, end }: Span, uses: readonly ColumnRef[], words = ""): void {
    this.clauses.push({ role, effect, start, end, words, uses });
  }

  /** A clause that is shown by its words alone, at the start of the span. */
  addWords(role: Clause["role"], effect: Effect, { start }: Span, uses: readonly ColumnRef[], words: string): void {
    this.clauses.push({ role, effect, start, end: start, words, uses });
  }
}

function distinct(lists: Usage["mentions"]): ColumnRef[] {
  const refs = new Set<ColumnRef>();
  for (const list of lists) for (const ref of list) refs.add(ref);
  return [...refs];
}

type Link = "ctes" | "defined" | "earlier";

const READ: readonly Link[] = ["ctes"];
const WRITTEN: readonly Link[] = ["ctes", "defined"];
const UPSTREAM: readonly Link[] = ["ctes", "earlier"];

/** The usage and all that these kinds of link lead to, each once. */
function reachedFrom(start: Usage, links: readonly Link[]): readonly Usage[] {
  if (start.ctes.length + start.defined.length + start.earlier.length === 0) return [start];
  const reached = new Set([start]);
  for (const usage of reached) for (const link of links) addAll(reached, usage[link]);
  return [...reached];
}

/** A statement's own usage, and those of the CTEs that it reads. */
export function readUsages(start: Usage): readonly Usage[] {
  return reachedFrom(start, READ);
}

/** A statement's own usage, and those of all its CTEs. */
export function writtenUsages(start: Usage): readonly Usage[] {
  return reachedFrom(start, WRITTEN);
}

/** The usages of everything that flows into a statement. */
export function upstreamUsages(start: Usage): readonly Usage[] {
  return reachedFrom(start, UPSTREAM);
}
