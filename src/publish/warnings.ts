import { append } from "../collections/keyed.js";
import type { Diagnostic } from "../lineage/model.js";

const MAX_LISTED = 20;

export interface Omission {
  readonly what: string;
  /** With what would help. */
  readonly reason: string;
}

/** What a run has to say, besides what it sent. */
export interface Warnings {
  readonly omissions: readonly Omission[];
  /** The fault is null for a file that this run had no need to parse. */
  readonly unreadable: readonly { readonly file: string; readonly fault: Diagnostic | null }[];
  /** Lines about the run, or about the target. */
  readonly notes: readonly string[];
  /** Why the run fails although it did what it could, a sentence each. */
  readonly failures: readonly string[];
  /** Whether some of them are not faults in the SQL, but work that was left undone. */
  readonly fellShort: boolean;
}

export const NO_WARNINGS: Warnings = { omissions: [], unreadable: [], notes: [], failures: [], fellShort: false };

/** Each reason that is not null says what was left undone. */
export function withShortfalls(warnings: Warnings, reasons: readonly (string | null)[]): Warnings {
  const more = reasons.filter((reason) => reason !== null);
  return more.length === 0 ? warnings : { ...warnings, failures: [...warnings.failures, ...more], fellShort: true };
}

export function warningLines({ omissions, unreadable, notes, failures }: Warnings): string[] {
  const byReason = new Map<string, string[]>();
  for (const { what, reason } of omissions) append(byReason, reason, what);
  return [
    ...[...byReason].flatMap(([reason, all]) => listed(`Left out, because ${reason}:`, all)),
    ...listed(
      "These files were not read in full, so what was published for them stays:",
      unreadable.map(({ file, fault }) => (fault ? `${file}:${fault.line}:${fault.column}: ${fault.message}` : file)),
    ),
    ...notes,
    ...failures.map((failure) => `Failed: ${failure}`),
  ];
}

/** No lines for no items. */
export function listed(heading: string, items: readonly string[]): string[] {
  const sorted = [...new Set(items)].sort();
  const rest = sorted.length > MAX_LISTED ? [`and ${sorted.length - MAX_LISTED} more`] : [];
  return sorted.length === 0 ? [] : [heading, ...[...sorted.slice(0, MAX_LISTED), ...rest].map((item) => `  ${item}`)];
}
