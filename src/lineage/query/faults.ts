import { coded } from "../../sql/codes.js";
import { addNew } from "../../collections/sets.js";
import { HIDDEN_MARK } from "../../sql/script.js";
import type { Span } from "../../sql/tree/span.js";
import type { ResolverContext } from "./context.js";
import { hasWildcard, hidesTables, type Entry, type Wildcard } from "./model/relation.js";
import type { Binding } from "./scope/binding.js";
import { datasetsBehind, textOf, type Value } from "./model/value.js";
import type { UnresolvedColumns } from "./model/usage.js";

const LISTED_NAMES = 4;
const MAX_QUOTED = 80;

/** The label of a data frame's columns. The names of its sources are made up, and mean nothing to the reader. */
export const DATA_FRAME = "this data frame";

export function listed(names: readonly string[], conjunction: "and" | "or"): string {
  if (names.length < 2) return names[0] ?? "";
  const shown =
    names.length > LISTED_NAMES + 1 ? [...names.slice(0, LISTED_NAMES), `${names.length - LISTED_NAMES} more`] : names;
  return `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export function reportMissing(
  context: ResolverContext,
  column: string,
  searched: readonly Binding[],
  span: Span,
): void {
  const datasets = [...new Set(searched.flatMap(({ relation }) => relation.datasets))].sort();
  if (searched.some(({ relation }) => relation.label === DATA_FRAME)) {
    const place = datasets.length > 0 ? `${DATA_FRAME}, which is made from ${listed(datasets, "and")}` : DATA_FRAME;
    return reportMissingIn(context, column, { datasets, place }, span);
  }
  const names = searched.flatMap(
    ({ relation, qualifier }) => relation.label ?? (qualifier.join(".") || "the subquery"),
  );
  const place = names.length > 0 ? listed([...new Set(names)], "or") : "any table of this query";
  reportMissingIn(context, column, { datasets, place }, span);
}

export function reportMissingIn(
  context: ResolverContext,
  column: string,
  searched: { datasets: string[]; place: string },
  span: Span,
): void {
  context.usage.faults.push({
    ...coded("missing-column"),
    message: `there is no column ${column} in ${searched.place}`,
    subject: { datasets: searched.datasets, column },
    offset: span.start,
  });
}

export function reportAmbiguous(
  context: ResolverContext,
  column: string,
  readings: readonly Value[],
  span: Span,
): void {
  const datasets = datasetsBehind(readings);
  const origin = datasets.length > 1 ? ` (from ${listed(datasets, "and")})` : "";
  context.usage.faults.push({
    ...coded("ambiguous-column"),
    message: `${column} is ambiguous: ${readings.length} columns have that name${origin}; qualify or rename it`,
    subject: { datasets, column },
    offset: span.start,
  });
}

export function reportDrift(context: ResolverContext, column: string, { tables }: Wildcard, span: Span): void {
  const datasets = tables.map(({ dataset }) => dataset.name);
  context.usage.faults.push({
    ...coded("schema-drift"),
    message: `DataHub has column ${column} in ${listed(datasets, "and")}, but the DDL in this repository does not; add it there`,
    subject: { datasets, column },
    offset: span.start,
  });
}

export interface Miscount {
  readonly message: string;
  /** The entries on both sides. */
  readonly entries: readonly Entry[];
  readonly datasets: string[];
}

/** Where DataHub has columns that the DDL lacks, the real tables may well line up. */
export function reportCount(context: ResolverContext, { message, entries, datasets }: Miscount, span: Span): void {
  const drifted = entries.some((entry) => entry.kind === "wildcard" && entry.drifted);
  context.usage.uncertain = true;
  context.usage.faults.push({
    severity: drifted ? "warning" : "error",
    code: drifted ? "schema-drift" : "column-count",
    message: drifted
      ? `${message}, going by the DDL in this repository, which lacks columns that DataHub has`
      : message,
    subject: { datasets },
    offset: span.start,
  });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Notes that something is left out because these entries have wildcards. */
export function reportUnresolved(
  context: ResolverContext,
  what: UnresolvedColumns["what"],
  entries: readonly Entry[],
  span: Span,
): void {
  if (entries.some(hidesTables)) context.usage.unresolved.push({ what, entries, offset: span.start });
}

/** Says why the outputs of a statement cannot all be listed. */
export function reportWildcards(context: ResolverContext, entries: readonly Entry[], span: Span): void {
  if (!hasWildcard(entries)) return;
  reportUnresolved(context, "the columns of *", entries, span);
  const reported = new Set<Value>();
  for (const { kind, value } of entries) {
    const { origin } = value;
    if (kind === "field" || !origin || !addNew(reported, value)) continue;
    const text = textOf(origin).slice(0, MAX_QUOTED);
    if (!text.startsWith("${")) {
      const message = `cannot tell which columns ${text} gives; name them with aliases`;
      context.usage.faults.push({ ...coded("unknown-schema"), message, offset: span.start });
    } else {
      reportHidden(context, text, "the columns that it stands for are unknown", span);
    }
  }
}

export function reportHidden(context: ResolverContext, text: string, loss: string, span: Span): void {
  // A template block has had its warning already.
  if (text.includes(HIDDEN_MARK)) return;
  context.usage.faults.push({
    ...coded("unresolved-variable"),
    message: `${text} has no value, so ${loss}; set it under vars in lineage-delta.yml or with --var`,
    offset: span.start,
  });
}
