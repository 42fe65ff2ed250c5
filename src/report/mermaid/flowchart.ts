import { append } from "../../collections/keyed.js";
import { excerpt } from "../excerpt.js";
import { count } from "../wording.js";

export type Look = "plain" | "changed" | "added" | "removed" | "broken" | "affected" | "outside";

export interface Box {
  readonly key: string;
  readonly title: string;
  /** Further lines, under the title. */
  readonly notes: readonly string[];
  readonly look: Look;
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly look: "plain" | "added" | "removed";
}

export interface Graph {
  /** The most important first: the last are left out where there is no room. */
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

/** Mermaid refuses more than 500 edges or 50,000 characters, and a diagram cannot raise either. */
const MOST_ARROWS = 500;
const MOST_CHARACTERS = 49_000;
const LONGEST_LINE = 60;

/** Each sets its text colour too, so that it reads on a light page and on a dark one. */
const STYLES: Record<Look, string> = {
  plain: "fill:#f6f8fa,stroke:#8c959f,color:#1f2328",
  changed: "fill:#fff8c5,stroke:#9a6700,stroke-width:2px,color:#1f2328",
  added: "fill:#dafbe1,stroke:#1a7f37,stroke-width:2px,color:#1f2328",
  removed: "fill:#f6f8fa,stroke:#cf222e,stroke-width:2px,stroke-dasharray:4,color:#1f2328",
  broken: "fill:#ffebe9,stroke:#cf222e,stroke-width:2px,color:#1f2328",
  affected: "fill:#ddf4ff,stroke:#0969da,color:#1f2328",
  outside: "fill:#fbefff,stroke:#8250df,color:#1f2328",
};

const styleOf = ([look, style]: readonly [string, string]): string => `classDef ${look} ${style}`;
/** For the first line, the note on what is left out, and the styles. */
const RESERVED_CHARACTERS = 70 + Object.entries(STYLES).map(styleOf).join("\n  ").length;

const LINES: Record<Arrow["look"], string> = { plain: "-->", added: "==>|new|", removed: "-.->|removed|" };

/** Draws as much of a graph as Mermaid accepts, and says how much that leaves out. */
export function flowchart(graph: Graph, mostBoxes: number, mostCharacters = MOST_CHARACTERS): string {
  const arrowsAt = arrowsByEnd(graph.arrows);
  const ids = new Map<string, string>();
  const looks = new Set<Look>();
  const boxLines: string[] = [];
  const arrowLines: string[] = [];
  let characters = RESERVED_CHARACTERS;
  for (const box of graph.boxes.slice(0, mostBoxes)) {
    const id = `n${ids.size}`;
    ids.set(box.key, id);
    const line = drawBox(id, box);
    const arrows = (arrowsAt.get(box.key) ?? []).flatMap((arrow) => drawArrow(arrow, ids));
    characters += [line, ...arrows].join("\n  ").length + "\n  ".length;
    if (characters > mostCharacters || arrowLines.length + arrows.length > MOST_ARROWS) break;
    looks.add(box.look);
    boxLines.push(line);
    arrowLines.push(...arrows);
  }
  const leftOut = graph.boxes.length - boxLines.length;
  if (leftOut > 0) boxLines.push(`more["${count(leftOut, "more node")} not drawn"]:::plain`);
  const styles = [...looks.add("plain")].map((look) => styleOf([look, STYLES[look]]));
  return ["flowchart LR", ...boxLines, ...arrowLines, ...styles].join("\n  ");
}

function arrowsByEnd(arrows: readonly Arrow[]): Map<string, Arrow[]> {
  const byEnd = new Map<string, Arrow[]>();
  for (const arrow of arrows) {
    for (const key of new Set([arrow.from, arrow.to])) append(byEnd, key, arrow);
  }
  return byEnd;
}

function drawBox(id: string, { title, notes, look }: Box): string {
  const text = [`<b>${label(title)}</b>`, ...notes.map(label)].join("<br>");
  return look === "outside" ? `${id}(["${text}"]):::${look}` : `${id}["${text}"]:::${look}`;
}

function drawArrow({ from, to, look }: Arrow, ids: ReadonlyMap<string, string>): string[] {
  const [start, end] = [ids.get(from), ids.get(to)];
  return start === undefined || end === undefined ? [] : [`${start} ${LINES[look]} ${end}`];
}

/**
 * All punctuation but what is inert inside a word. Some versions read a label as Markdown, where `www.` starts a link,
 * and all of them take a line that holds `direction LR` for that statement.
 */
const ACTIVE = /[^\p{L}\p{M}\p{N} ._,…→-]|(?<![\p{L}\p{N}])[_-]|[_.-](?![\p{L}\p{N}])|(?<=www)\.|(?<=direction) /giu;
/** Mermaid looks for formulas, icons and line breaks in the decoded label, so only an unseen character stops them. */
const WITHIN_MARKUP = /(?<=\$)|(?<=:)(?=fa-)|(?<=\\)(?=n)/g;
const WORD_JOINER = "\u2060";

/** The one way for users' text into a diagram. */
function label(text: string): string {
  return excerpt(text, LONGEST_LINE)
    .replace(WITHIN_MARKUP, WORD_JOINER)
    .replace(ACTIVE, (character) => `#${character.codePointAt(0)};`);
}
