import type { Place } from "../../sql/tree/span.js";
import { reviewAsMermaid } from "../mermaid/review.js";
import { type Group, groupWarnings, type Likewise } from "../groups.js";
import { foldRepeats, type Repeated } from "../repeats.js";
import type { Asset, Review } from "../review.js";
import { isAffected, type Touched, touchedDatasets } from "../touched.js";
import { count } from "../wording.js";
import { blocks, diagram, folded, remainder, SEVERITY_MARKS, table } from "./blocks.js";
import { changesOf, type UrlOf } from "./changes.js";
import { code, link, prose } from "./inline.js";
import { reach, verdict } from "./verdict.js";

export interface MarkdownSettings {
  /** The least important details are left out until the text is no longer than this, in UTF-8. */
  readonly mostBytes?: number;
  /** In characters, where the site draws less than Mermaid can. */
  readonly longestDiagram?: number;
  /** The address of a line. Without it there are no links. */
  readonly urlOf?: UrlOf;
  /** The label by which the findings are accepted. */
  readonly acceptedBy?: string;
  /** Sentences that must not be missed. */
  readonly notices?: readonly string[];
  /** Markdown to end with. */
  readonly footer?: string;
}

/** More than this of one list is folded, so that the top stays readable at a glance. */
const MOST_UNFOLDED = 5;
const MOST_BOXES = 20;
const MOST_OWNERS = 5;
/** Where lists are cut, this many findings stay for each item of any other list. */
const WEIGHT_OF_FINDINGS = 4;

/** The verdict and what breaks, a graph, what lies beyond the repository, and the details folded. */
export function reviewAsMarkdown(review: Review, settings: MarkdownSettings = {}): string {
  const { mostBytes = Infinity, urlOf = () => null, acceptedBy, notices = [], footer = "" } = settings;
  const { delta, outside } = review;
  const touched = touchedDatasets(delta);
  const changed = touched.filter(({ changes }) => changes.length > 0);
  const findings = foldRepeats(groupWarnings(delta.findings), 1);
  const [heading, extent] = [verdict(review, touched, acceptedBy), reach(review, touched)];
  const graph = delta.changes.length > 0 ? diagram(reviewAsMermaid(review, MOST_BOXES, settings.longestDiagram)) : "";
  const cautions = [...notices, ...(outside?.gaps ?? [])];
  const render = (most: number): string =>
    blocks(
      heading,
      findingList(findings, most * WEIGHT_OF_FINDINGS, urlOf),
      cautions.slice(0, most * WEIGHT_OF_FINDINGS).map((sentence) => `> ${SEVERITY_MARKS.warning} ${prose(sentence)}`),
      extent,
      Buffer.byteLength(graph) <= mostBytes / 4 ? graph : "",
      assetTable("Affected exposure", delta.exposures ?? [], most),
      assetTable("Affected in DataHub", outside?.assets ?? [], most),
      partlyFolded(changed, most, "changed dataset", (some) =>
        blocks(some.map((one) => changesOf(one, review, most, urlOf))),
      ),
      impactDetails(touched.filter(isAffected), most),
      footer,
    );
  return fullestWithin(mostBytes, render);
}

/** `render` shows up to so many items of each list. */
function fullestWithin(mostBytes: number, render: (most: number) => string): string {
  const whole = render(Infinity);
  if (Buffer.byteLength(whole) <= mostBytes) return whole;
  const fits = (most: number): boolean => Buffer.byteLength(render(most)) <= mostBytes;
  let step = 1;
  while (fits(step)) step *= 2;
  let most = 0;
  for (step /= 2; step >= 1; step /= 2) if (fits(most + step)) most += step;
  return render(most);
}

/** The first few items in the open, and the others under a fold. */
function partlyFolded<Item>(
  items: readonly Item[],
  most: number,
  noun: string,
  draw: (some: readonly Item[]) => string,
): string {
  const open = Math.min(most, MOST_UNFOLDED);
  if (items.length <= open) return draw(items);
  const rest = blocks(draw(items.slice(open, most)), remainder(items, most));
  return blocks(draw(items.slice(0, open)), folded(count(items.length - open, `more ${noun}`), rest));
}

function findingList(findings: readonly Repeated<Group>[], most: number, urlOf: UrlOf): string {
  const at = (place: Place, text = `${place.file}:${place.line}`): string =>
    link(code(text), urlOf({ ...place, revision: "after" }));
  const likewise = ({ topic, places }: Likewise): string => {
    const links = places.slice(0, MOST_UNFOLDED).map((place) => at(place));
    const lead = topic === null ? "Also" : `The same for ${code(topic)}`;
    return `${lead} at ${links.join(", ")} ${remainder(places, MOST_UNFOLDED)}`.trim();
  };
  const item = (finding: Repeated<Group>): string => {
    const { cause } = finding;
    const otherLines = [...new Set(finding.repeats.map(({ line }) => line))].filter((line) => line !== finding.line);
    const repeats = otherLines.slice(0, MOST_UNFOLDED).map((line) => at({ ...finding, line }, `:${line}`));
    const lines = [at(finding), ...repeats, remainder(otherLines, MOST_UNFOLDED)].join(" ").trim();
    const places = lines + (cause ? `, caused by ${at(cause)}` : "");
    const others = finding.others.slice(0, MOST_UNFOLDED).map(likewise);
    const where = [`At ${places}`, ...others, remainder(finding.others, MOST_UNFOLDED)].filter(Boolean).join("<br>");
    return `${SEVERITY_MARKS[finding.severity]} **${finding.code}**: ${prose(finding.message)}<br><sub>${where}</sub>`;
  };
  return partlyFolded(findings, most, "finding", (some) => blocks(some.map(item)));
}

function assetTable(title: string, assets: readonly Asset[], most: number): string {
  const row = ({ name, url = null, type, owners, via }: Asset): string[] => [
    link(code(name), url),
    prose(type),
    listed(owners, MOST_OWNERS),
    code(via),
  ];
  return partlyFolded(assets, most, "asset", (some) => table([title, "Type", "Owners", "Through"], some.map(row)));
}

function impactDetails(affected: readonly Touched[], most: number): string {
  const row = ({ name, affectedColumns, allRowsAffected }: Touched): string[] => [
    code(name),
    allRowsAffected ? "all rows" : listed(affectedColumns, most),
  ];
  const body = blocks(table(["Dataset", "Affected"], affected.slice(0, most).map(row)), remainder(affected, most));
  return folded(`Downstream: ${count(affected.length, "dataset")}`, body);
}

function listed(names: readonly string[], most: number): string {
  return `${names.slice(0, most).map(code).join(", ")} ${remainder(names, most)}`.trim();
}
