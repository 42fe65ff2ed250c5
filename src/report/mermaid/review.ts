import type { Change } from "../../delta/model.js";
import type { OutsideAsset, Review } from "../review.js";
import { isAffected, isBroken, isLoss, type Touched, touchedDatasets } from "../touched.js";
import { count } from "../wording.js";
import { type Arrow, type Box, flowchart, type Look } from "./flowchart.js";

const MOST_NOTES = 3;
/** Unchanged upstreams help to place a change, until they crowd it out. */
const MOST_BOXES_WITH_CONTEXT = 6;

/** The changed neighbourhood: what changed, what that reaches, and what breaks. */
export function reviewAsMermaid(review: Review, mostBoxes = Infinity, mostCharacters?: number): string {
  const touched = new Map(touchedDatasets(review.delta).map((dataset) => [dataset.name, dataset]));
  const arrows = [...touched.values()].flatMap((dataset) => arrowsInto(dataset, review));
  const names = namesByImportance(touched, arrows);
  const assets = review.outside?.assets ?? [];
  const boxes = [...[...names].map((name) => datasetBox(name, touched.get(name))), ...assets.map(assetBox)];

  const feedsAChange = ({ from, to }: Arrow): boolean => !names.has(from) && (touched.get(to)?.changes.length ?? 0) > 0;
  const context = [...new Set(arrows.filter(feedsAChange).map(({ from }) => from))].map((name) => datasetBox(name));
  const withContext = [...boxes, ...context];
  return flowchart(
    {
      boxes: withContext.length <= Math.min(mostBoxes, MOST_BOXES_WITH_CONTEXT) ? withContext : boxes,
      arrows: [...arrows, ...assets.map(({ via, urn }): Arrow => ({ from: via, to: urn, look: "plain" }))],
    },
    mostBoxes,
    mostCharacters,
  );
}

function arrowsInto({ name, changes }: Touched, { before, after }: Review): Arrow[] {
  const old = new Set(before.datasets.get(name)?.upstreams);
  const current = new Set(after.datasets.get(name)?.upstreams);
  const changed = new Set(
    changes.flatMap((change) => (isAboutAnUpstream(change) ? (change.after ?? change.before ?? []) : [])),
  );
  const lookOf = (upstream: string): Arrow["look"] => {
    if (!changed.has(upstream)) return "plain";
    return current.has(upstream) ? "added" : "removed";
  };
  return [...new Set([...current, ...old])].map((from) => ({ from, to: name, look: lookOf(from) }));
}

function isAboutAnUpstream({ kind }: Change): boolean {
  return kind === "upstream-added" || kind === "upstream-removed";
}

/** Each dataset comes with the way to it from a change, so that a graph cut short still hangs together. */
function namesByImportance(touched: ReadonlyMap<string, Touched>, arrows: readonly Arrow[]): Set<string> {
  const reachedFrom = waysFromChanges(touched, arrows);
  const names = new Set<string>();
  for (const name of touched.keys()) {
    const way: string[] = [];
    for (let step: string | undefined = name; step !== undefined && !names.has(step); step = reachedFrom.get(step)) {
      way.push(step);
    }
    for (const step of way.reverse()) names.add(step);
  }
  for (const { from, to, look } of arrows) {
    if (look !== "plain" || touched.get(to)?.changes.some(({ kind }) => kind === "dataset-added")) names.add(from);
  }
  return names;
}

/** For each dataset that a change reaches, the one before it on the shortest way there. */
function waysFromChanges(touched: ReadonlyMap<string, Touched>, arrows: readonly Arrow[]): Map<string, string> {
  const readers = new Map([...touched.keys()].map((name): [string, string[]] => [name, []]));
  for (const { from, to } of arrows) readers.get(from)?.push(to);
  const origins = [...touched.values()].filter((dataset) => dataset.changes.length > 0 && !isAffected(dataset));
  const reached = new Set(origins.map(({ name }) => name));
  const reachedFrom = new Map<string, string>();
  for (const name of reached) {
    for (const reader of readers.get(name) ?? []) {
      if (!reached.has(reader)) reachedFrom.set(reader, name);
      reached.add(reader);
    }
  }
  return reachedFrom;
}

function datasetBox(name: string, touched?: Touched): Box {
  return { key: name, title: name, notes: touched ? notesOn(touched) : [], look: touched ? lookOf(touched) : "plain" };
}

function assetBox({ urn, name, type }: OutsideAsset): Box {
  return { key: urn, title: name, notes: [type], look: "outside" };
}

function lookOf(touched: Touched): Look {
  if (isBroken(touched)) return "broken";
  if (touched.changes.some(({ kind }) => kind === "dataset-added")) return "added";
  if (touched.changes.some(({ kind }) => kind === "dataset-removed")) return "removed";
  return touched.changes.length > 0 ? "changed" : "affected";
}

/** The words say all that the colours do. */
function notesOn(touched: Touched): string[] {
  const look = lookOf(touched);
  if (look === "added" || look === "removed") return [look];
  const changes = [...touched.changes.filter(isLoss), ...touched.changes.filter((change) => !isLoss(change))];
  const notes = [...new Set([...touched.findings.map(({ code }) => code), ...changes.flatMap(noteOn)])];
  if (notes.length === 0 && isAffected(touched)) {
    return [`${touched.allRowsAffected ? "all rows" : count(touched.affectedColumns.length, "column")} affected`];
  }
  const shown =
    notes.length > MOST_NOTES
      ? [...notes.slice(0, MOST_NOTES - 1), `and ${notes.length - MOST_NOTES + 1} more`]
      : notes;
  return look === "broken" ? [`breaks: ${shown[0]}`, ...shown.slice(1)] : shown;
}

function noteOn({ kind, column = "", before }: Change): string[] {
  switch (kind) {
    case "dataset-added":
    case "dataset-removed":
    case "upstream-added":
    case "upstream-removed":
      return [];
    case "column-added":
      return [`${column} added`];
    case "column-removed":
      return [`${column} removed`];
    case "column-renamed":
      return [`${String(before)} → ${column}`];
    case "column-retyped":
      return [`${column} retyped`];
    case "column-rewired":
      return [`${column} rewired`];
    case "column-recomputed":
      return [`${column} recomputed`];
    case "rows-changed":
      return ["rows changed"];
  }
}
