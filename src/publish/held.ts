import type { Analysis } from "../lineage/analysis.js";
import { append } from "../collections/keyed.js";
import type { Diagnostic } from "../lineage/model.js";
import { isUnread } from "../sql/codes.js";
import type { Options } from "../project/config/options.js";
import { NO_WARNINGS, type Warnings } from "./warnings.js";

/** For each unreadable file, the diagnostic that best says why. */
function readingFaults({ diagnostics, unreadableFiles }: Analysis): Map<string, Diagnostic> {
  const rank = ({ code, severity }: Diagnostic): number => (isUnread(code) ? 2 : 0) + (severity === "error" ? 1 : 0);
  const faults = new Map<string, Diagnostic>();
  for (const diagnostic of diagnostics.filter(({ file }) => unreadableFiles.has(file))) {
    const best = faults.get(diagnostic.file);
    if (!best || rank(diagnostic) > rank(best)) faults.set(diagnostic.file, diagnostic);
  }
  return faults;
}

/** From the name of each dataset that was published to the files that it came from. */
type Provenance = ReadonlyMap<string, { readonly files: readonly string[] }>;

/** A run fails for a file that parsed before, but not where its SQL is valid and only not supported. */
export function readingWarnings(
  { analysis, unreadable }: { readonly analysis: Analysis; readonly unreadable: Iterable<string> },
  earlier: { readonly datasets: Provenance; readonly unreadable: Iterable<string> },
  { fail_on }: Options,
): Warnings {
  const faults = readingFaults(analysis);
  const parsedBefore = new Set([...earlier.datasets.values()].flatMap(({ files }) => files));
  for (const file of earlier.unreadable) parsedBefore.delete(file);
  return {
    ...NO_WARNINGS,
    unreadable: [...unreadable].sort().map((file) => ({ file, fault: faults.get(file) ?? null })),
    failures: [...faults.values()]
      .filter(({ file, severity }) => fail_on !== "never" && severity === "error" && parsedBefore.has(file))
      .map(({ file }) => `${file} can no longer be read; what was published for it stays until the file is fixed.`),
  };
}

/**
 * The datasets that must keep what was published for them: those whose SQL could not be read, those that are `waiting`
 * for an unknown to be stated, and those whose columns depend on either.
 */
export function heldDatasets(
  analysis: Analysis,
  earlier: Provenance,
  unreadable: ReadonlySet<string>,
  waiting: Iterable<string> = [],
): Set<string> {
  const faults = readingFaults(analysis);
  const held = new Set(waiting);
  // A statement whose columns do not line up is uncertain too, but it was read, and DataHub's schema may merely lag.
  const miscounts = analysis.diagnostics.filter(({ code }) => code === "column-count" || code === "schema-drift");
  const miscounting = new Set(miscounts.map(({ file }) => file));
  for (const { name, uncertain, files } of analysis.datasets.values()) {
    const lacksSql = files.some((file) => unreadable.has(file)) || !files.some((file) => miscounting.has(file));
    if ((uncertain && lacksSql) || files.some((file) => faults.get(file)?.severity === "error")) held.add(name);
  }
  for (const [name, { files }] of earlier) {
    if (files.some((file) => unreadable.has(file) && !analysis.datasets.get(name)?.files.includes(file))) {
      held.add(name);
    }
  }
  const dependents = dependentsOnUnknownSchemas(analysis);
  for (const name of held) for (const reader of dependents.get(name) ?? []) held.add(reader);
  return held;
}

/** For each dataset whose columns are unknown, the readers whose own columns or edges suffer from that. */
function dependentsOnUnknownSchemas({ datasets, diagnostics }: Analysis): Map<string, string[]> {
  const warned = new Set(diagnostics.filter(({ code }) => code === "unknown-schema").map(({ dataset }) => dataset));
  const dependents = new Map<string, string[]>();
  for (const { name, complete, starOf, upstreams } of datasets.values()) {
    if (complete && starOf.length === 0 && !warned.has(name)) continue;
    for (const upstream of upstreams) {
      if (datasets.get(upstream)?.complete === false) append(dependents, upstream, name);
    }
  }
  return dependents;
}
