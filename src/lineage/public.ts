import type { Analysis, DatasetFacts } from "./analysis.js";
import type { Column, Dataset, Derivation, Lineage } from "./model.js";

export function toLineage(analysis: Analysis): Lineage {
  const { datasets, diagnostics } = viewAsLineage(analysis);
  return { datasets: datasets.map(toDataset), diagnostics };
}

/** The same without a copy, so its datasets have further facts that are not to be shown. */
export function viewAsLineage({ datasets, diagnostics }: Analysis): Lineage {
  return { datasets: publicDatasets([...datasets.values()]), diagnostics: [...diagnostics] };
}

export function publicDatasets(all: DatasetFacts[]): Dataset[] {
  if (!all.some(({ uncertain }) => uncertain)) return all;
  const read = new Set(all.flatMap(({ upstreams }) => upstreams));
  // A name taken from the tokens of an unreadable statement may be no dataset at all.
  return all.filter(
    ({ name, uncertain, definition, writes }) => !uncertain || definition || writes.length > 0 || read.has(name),
  );
}

export function toDataset({
  name,
  platform,
  kind,
  files,
  upstreams,
  columns,
  complete,
  uses,
  mentions,
  comment,
}: Dataset): Dataset {
  return { name, platform, kind, files, upstreams, columns: columns.map(toColumn), complete, uses, mentions, comment };
}

function toColumn({ name, type, assumed, sources, derivations, comment }: Column): Column {
  return { name, type, assumed, sources, derivations: derivations.map(toDerivation), comment };
}

function toDerivation({ expression, sources, file, line }: Derivation): Derivation {
  return { expression, sources, file, line };
}
