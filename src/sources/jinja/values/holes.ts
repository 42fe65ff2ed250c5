import type { Unknown } from "./value.js";

/**
 * An unknown part of a string is a mark in it: its name and its reason, between characters that Unicode keeps for such
 * use. They are spelt in characters that no change of case, `replace` or `trim` touches, so the mark survives those.
 */
const OPEN = "\uFDD0";
const NEXT = "\uFDD1";
const CLOSE = "\uFDD2";
const HOLE = /\uFDD0([\uE000-\uE0FF\uFDD1]*)\uFDD2/g;
const FIRST_LETTER = 0xe000;
const BEYOND_ASCII = /[\x80-\uffff]/;

export interface Hole {
  readonly name: string;
  readonly reason: string | null;
  /** For a loop over unknown items, what one turn of it prints. */
  readonly sample: string | null;
}

export function holeFor({ name, reason }: Pick<Unknown, "name" | "reason">, sample?: string): string {
  const fields = sample === undefined ? [name, reason ?? ""] : [name, reason ?? "", sample];
  return OPEN + fields.map(spelt).join(NEXT) + CLOSE;
}

export function hasHole(text: string): boolean {
  return text.includes(OPEN);
}

export function withoutHoles(text: string): string {
  return text.replace(HOLE, "");
}

/** Its known parts and its holes, in order. */
export function splitAtHoles(text: string): (string | Hole)[] {
  return text.split(HOLE).map((part, index) => {
    if (index % 2 === 0) return part;
    const [name = "", reason = "", sample = null] = part.split(NEXT).map(unspelt);
    return { name, reason: reason || null, sample };
  });
}

export function fillHoles(text: string, fill: (hole: Hole) => string): string {
  if (!hasHole(text)) return text;
  return splitAtHoles(text)
    .map((part) => (typeof part === "string" ? part : fill(part)))
    .join("");
}

/** A letter for each byte of UTF-8. Most texts are ASCII, which needs no buffer. */
function spelt(text: string): string {
  return shifted(BEYOND_ASCII.test(text) ? Buffer.from(text).toString("latin1") : text, FIRST_LETTER);
}

function unspelt(letters: string): string {
  const bytes = shifted(letters, -FIRST_LETTER);
  return BEYOND_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;
}

function shifted(text: string, distance: number): string {
  let result = "";
  for (let index = 0; index < text.length; index++) result += String.fromCharCode(text.charCodeAt(index) + distance);
  return result;
}
