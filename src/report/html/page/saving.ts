// Takes the picture and the lists out of the page.
import { csvOf } from "../../csv.js";
import { oneLine } from "../../text/terminal.js";
import type { Spot } from "../data.js";
import { type Description, type Entry, noteOf } from "./description.js";
import { html, svg } from "./dom.js";
import { edgeName, type Graph, type GraphNode, sitesOf } from "./graph.js";
import type { Picture } from "./picture.js";
import { sqlAt } from "./sql-view.js";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font-style", "text-decoration-line"];
const PNG_SCALE = 2;
/** Browsers refuse a larger canvas. */
const MAX_PNG_SIDE = 16_000;
const MAX_PNG_PIXELS = 100_000_000;

/** The whole picture in the colours on screen. Its styles become attributes, which every program for SVG reads. */
export function svgOf({ element, layout: { width, height } }: Picture): string {
  const copyOf = (original: Element): Element => {
    const copy =
      original.localName === "a" ? svg("g") : document.createElementNS(element.namespaceURI, original.localName);
    for (const { name, value } of original.attributes)
      if (!/^(class|href|tabindex|role|aria-.*)$/.test(name)) copy.setAttribute(name, value);
    const style = getComputedStyle(original);
    if (original.matches("rect, path, text")) {
      for (const name of PAINT)
        copy.setAttribute(name.replace("-line", ""), style.getPropertyValue(name).replaceAll("px", ""));
    }
    for (const child of original.childNodes) {
      if (!(child instanceof Element)) copy.append(child.cloneNode());
      else if (!child.matches(".reach")) copy.append(copyOf(child));
    }
    return copy;
  };
  const root = copyOf(element);
  root.setAttribute("width", String(width));
  root.setAttribute("height", String(height));
  root.prepend(svg("rect", { width, height, fill: getComputedStyle(document.body).backgroundColor }));
  return new XMLSerializer().serializeToString(root);
}

export async function pngOf(picture: Picture): Promise<Blob> {
  const { width, height } = picture.layout;
  const image = html("img", { src: `data:image/svg+xml,${encodeURIComponent(svgOf(picture))}` });
  await image.decode();
  const scale = Math.min(
    PNG_SCALE,
    MAX_PNG_SIDE / Math.max(width, height),
    Math.sqrt(MAX_PNG_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Every list in full, with a row for each line of SQL that an entry leads to. */
export function csvOfLists({ lists }: Description, graph: Graph): string {
  const rows = lists.flatMap(({ heading, entries }) =>
    entries.flatMap((entry) => rowsOf(entry, graph).map((row) => [heading, ...row])),
  );
  return csvOf([["list", "name", "column", "note", "sql", "file", "line"], ...rows]);
}

function rowsOf(entry: Entry, graph: Graph): string[][] {
  const { node, edge, spots = [], problem, change } = entry;
  const nameCells = (node: GraphNode | undefined): string[] =>
    node?.kind === "column" ? [node.table.data.name, node.data.name] : [node?.data.name ?? "", ""];
  const spotCells = (spot: Spot | undefined, sql = spot ? sqlAt(spot, graph) : ""): string[] => [
    oneLine(sql),
    (spot && graph.files[spot[0]]?.path) ?? "",
    String(spot?.[1] ?? ""),
  ];
  if (problem)
    return [[problem.dataset ?? "", "", `${problem.severity}: ${problem.message}`, ...spotCells(problem.spot)]];
  if (change) {
    const cells = spotCells(change.spot, change.come.join(" ") || undefined);
    return change.subjects.map((id) => [...nameCells(graph.nodes[id]), change.summary, ...cells]);
  }
  // Under another table, a node is what that table reads.
  const named = edge && (!node || entry.under) ? [edgeName(edge), ""] : nameCells(node);
  const places = spots.length > 0 ? spots : [edge && sitesOf(edge)[0]];
  return places.map((spot) => [...named, noteOf(entry) ?? "", ...spotCells(spot)]);
}

export function download(content: Blob, name: string): void {
  html("a", { href: URL.createObjectURL(content), download: name }).click();
}
