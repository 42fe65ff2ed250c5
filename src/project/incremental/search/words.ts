import { EMPTY_HASH, hashOf, hashStep } from "./hash.js";

const BACKSLASH = 0x5c;
const IS_IN_WORD = Uint8Array.from({ length: 0x80 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
/** Sigma has two lower cases, which depend on what follows it. */
const LETTER = /[^\P{L}σς]/u;

function isInWord(code: number): boolean {
  return code < 0x80 ? IS_IN_WORD[code] === 1 : LETTER.test(String.fromCharCode(code));
}

const sameHash = (hash: number): number => hash;

/** Adds the hash of each word in a part of a text that is in lower case, or the key that `keyOf` makes of that. */
export function addWords(words: Set<number>, text: string, start: number, end: number, keyOf = sameHash): void {
  for (let index = start, wordStart = start, hash = EMPTY_HASH; index <= end; index++) {
    const code = index < end ? text.charCodeAt(index) : 0;
    if (isInWord(code)) {
      hash = hashStep(hash, code);
      continue;
    }
    if (index > wordStart) {
      // In `\norders`, the word may or may not begin after the `n`.
      if (wordStart > 0 && text.charCodeAt(wordStart - 1) === BACKSLASH)
        words.add(keyOf(hashOf(text.slice(wordStart + 1, index))));
      // Most words have been seen before, and asking is quicker than adding.
      const key = keyOf(hash);
      if (!words.has(key)) words.add(key);
      hash = EMPTY_HASH;
    }
    wordStart = index + 1;
  }
}

export function wordsOf(text: string): number[] {
  const [words, lower] = [new Set<number>(), text.toLowerCase()];
  addWords(words, lower, 0, lower.length);
  return [...words];
}

/** PostgreSQL cuts a name after the last whole character of its first 63 bytes, which may be inside a word. */
const CUT_LENGTHS = [60, 61, 62, 63];

/** The word that every script about this table must hold, if there is one: the last of its name. */
export function ownWordOf(name: string): number | undefined {
  const own = name.slice(name.lastIndexOf(".") + 1);
  if (CUT_LENGTHS.includes(Buffer.byteLength(own))) return undefined;
  const lower = own.toLowerCase();
  let end = lower.length;
  while (end > 0 && !isInWord(lower.charCodeAt(end - 1))) end--;
  let start = end;
  while (start > 0 && isInWord(lower.charCodeAt(start - 1))) start--;
  return start < end ? hashOf(lower.slice(start, end)) : undefined;
}
