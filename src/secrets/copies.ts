import { remembered } from "../collections/keyed.js";
import type { Span } from "./spans.js";

const WORD = /[\p{L}\p{N}]+/gu;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Every place where one of some values stands in a text, but not as a part of a word. */
export function copiesOf(values: ReadonlySet<string>, text: string): Span[] {
  // For each first word, where it stands in its values and how long they are. One pass then serves any number of them.
  const shapes = new Map<string, Map<string, Span>>();
  const shapesOf = remembered(shapes, () => new Map<string, Span>());
  for (const value of values) {
    const [first] = value.matchAll(WORD);
    if (!first) continue;
    const shape = { start: -first.index, end: value.length - first.index };
    shapesOf(first[0]).set(`${shape.start} ${shape.end}`, shape);
  }
  if (!mayHoldAny(text, [...shapes.keys()])) return [];
  const copies: Span[] = [];
  for (const { 0: word, index } of text.matchAll(WORD)) {
    for (const shape of shapes.get(word)?.values() ?? []) {
      const [start, end] = [index + shape.start, index + shape.end];
      const endsWord = !WORD_CHARACTER.test(text.charAt(end)) || !WORD_CHARACTER.test(text.charAt(end - 1));
      if (endsWord && values.has(text.slice(start, end))) copies.push({ start, end });
    }
  }
  return copies;
}

/** Searching a text for so many words is quicker than going through its own. */
const FEW_WORDS = 30;

export function mayHoldAny(text: string, words: readonly string[]): boolean {
  return words.length > FEW_WORDS || words.some((word) => text.includes(word));
}

/** Whether a value would hardly be written for another reason. A password such as `hive` would. */
export function isDistinctive(value: string): boolean {
  return value.length >= 8 && !/^(?:[a-z_. ]+|[A-Z_. ]+|[A-Z][a-z]+|[\d.: -]+)$|\$\{|\{\{/.test(value);
}
