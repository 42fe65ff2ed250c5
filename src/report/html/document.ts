import { stepsOf, type Trace } from "../../delta/trace.js";
import type { Analysis, DatasetFacts } from "../../lineage/analysis.js";
import type { Diagnostic } from "../../lineage/model.js";
import { lineShowerOf } from "../../secrets/files.js";
import { capRepeats } from "../repeats.js";
import type { Review } from "../review.js";
import { dataElement } from "./data-element.js";
import type { MapData } from "./data.js";
import { Drawing } from "./drawing.js";
import { Excerpts } from "./excerpts.js";
import { reviewMap } from "./review-map.js";
import { Sites } from "./sites.js";

// The bundled code and style sheet of page/, which scripts/map-page.mjs puts here.
declare const MAP_SCRIPT: string;
declare const MAP_STYLE: string;

export interface AnalyzedFiles {
  readonly analysis: Analysis;
  readonly texts: Review["texts"];
}

export function lineageAsHtml(files: AnalyzedFiles): Promise<string> {
  const { datasets, diagnostics } = files.analysis;
  return pageOf({ scope: "whole", ...mapOf([...datasets.values()], diagnostics, files) });
}

/** The datasets of a trace, with its subject chosen. */
export function traceAsHtml(trace: Trace, files: AnalyzedFiles): Promise<string> {
  const names = new Set([
    trace.subject.dataset,
    ...stepsOf(trace).flatMap(({ from, to }) => [from.dataset, to.dataset]),
  ]);
  const datasets = [...files.analysis.datasets.values()].filter(({ name }) => names.has(name));
  const diagnostics = files.analysis.diagnostics.filter(({ dataset }) => dataset !== undefined && names.has(dataset));
  return pageOf({ scope: "trace", ...mapOf(datasets, diagnostics, files), start: trace.subject });
}

export function reviewAsHtml(review: Review): Promise<string> {
  return pageOf(reviewMap(review));
}

function mapOf(
  datasets: readonly DatasetFacts[],
  diagnostics: readonly Diagnostic[],
  { analysis, texts }: AnalyzedFiles,
): Omit<MapData, "scope"> {
  const excerpts = new Excerpts(lineShowerOf(texts, analysis.secrets()));
  const drawing = new Drawing(excerpts, (name) => analysis.datasets.get(name));
  const sites = new Sites(drawing, analysis, "after");
  for (const dataset of datasets) drawing.declare(dataset, "after");
  for (const dataset of datasets) sites.addAll(dataset);
  const problems = capRepeats(diagnostics).map((diagnostic) => drawing.problem(diagnostic));
  return { ...drawing.finish(datasets.flatMap((dataset) => drawing.edgesInto(dataset))), problems, changes: [] };
}

async function pageOf(data: MapData): Promise<string> {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lineage map</title>
<link rel="icon" href="data:,">
<style>${MAP_STYLE}</style>
</head>
<body>
<noscript>The lineage map needs JavaScript.</noscript>
${await dataElement(data)}
<script>${MAP_SCRIPT}</script>
</body>
</html>
`;
}
