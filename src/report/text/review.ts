import { lineShowerOf } from "../../secrets/files.js";
import type { Asset, Review } from "../review.js";
import { isAffected, type Touched, touchedDatasets } from "../touched.js";
import { count } from "../wording.js";
import { changeLines } from "./changes.js";
import { findingParagraphs, tallyOf } from "./diagnostics.js";
import { abridged, indented, padded, paragraphs, remainder } from "./layout.js";
import { drawn, type Screen } from "./screen.js";
import { terminalSafe, type TextStyle } from "./terminal.js";

const MOST_CHANGED = 40;
const MOST_AFFECTED = 15;
const MOST_NAMES = 8;

/** The findings and the verdict come last, where they stay on the screen. Empty when there is nothing to tell. */
export function reviewAsText(review: Review, style: TextStyle): Promise<string> {
  return drawn(style, (screen) => drawReview(review, screen));
}

function drawReview({ delta, after, texts, outside }: Review, screen: Screen): string {
  if (delta.changes.length + delta.findings.length === 0) return "";
  const touched = touchedDatasets(delta);
  const changed = touched.filter(({ changes }) => changes.length > 0);
  const affected = touched.filter(isAffected);
  const summary = [
    ...tallyOf(delta.findings, screen),
    ...(changed.length > 0 ? [`${count(delta.changes.length, "change")} to ${count(changed.length, "dataset")}`] : []),
    ...(affected.length > 0 ? [`${count(affected.length, "dataset")} affected`] : []),
  ];
  return paragraphs([
    [
      ...changed.slice(0, MOST_CHANGED).flatMap(({ name, changes }) => changeLines(name, changes, screen)),
      ...remainder(changed, MOST_CHANGED, "changed dataset"),
    ],
    impactLines(affected, screen),
    assetLines("Affected exposures", delta.exposures ?? [], [], screen),
    outside ? assetLines("Affected in DataHub", outside.assets, outside.gaps, screen) : [],
    ...findingParagraphs(delta.findings, lineShowerOf(texts, after.secrets()), screen),
    [summary.join(", ")],
  ]);
}

function impactLines(affected: readonly Touched[], screen: Screen): string[] {
  if (affected.length === 0) return [];
  const shown = affected.slice(0, MOST_AFFECTED);
  const names = padded(
    shown.map(({ name }) => terminalSafe(name)),
    screen,
  );
  const lines = shown.map(({ allRowsAffected, affectedColumns }, row) => {
    const extent = allRowsAffected ? "all rows" : abridged(affectedColumns, MOST_NAMES);
    return `${names[row]}  ${screen.dim(terminalSafe(extent))}`;
  });
  return [screen.bold("Affected"), ...indented([...lines, ...remainder(affected, MOST_AFFECTED, "dataset")])];
}

function assetLines(title: string, assets: readonly Asset[], gaps: readonly string[], screen: Screen): string[] {
  const lines = [
    ...assets.slice(0, MOST_AFFECTED).map((asset) => assetLine(asset, screen)),
    ...remainder(assets, MOST_AFFECTED, "asset"),
    ...gaps.map((gap) => screen.yellow(terminalSafe(gap))),
  ];
  return lines.length > 0 ? [screen.bold(title), ...indented(lines)] : [];
}

function assetLine({ type, name, via, owners, url }: Asset, screen: Screen): string {
  const details = [
    `through ${via}`,
    ...(owners.length > 0 ? [`owned by ${abridged(owners, MOST_NAMES)}`] : []),
    ...(url ? [url] : []),
  ];
  return `${terminalSafe(`${type} ${name}`)}  ${screen.dim(terminalSafe(details.join(", ")))}`;
}
