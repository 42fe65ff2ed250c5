import { FIRST_NON_ASCII } from "./characters.js";

const NAME_CHARACTERS = "0123456789_abcdefghijklmnopqrstuvwxyz";

/** Six bits for each character that a plain name can hold, the same in both cases, and zero for the rest of ASCII. */
const LETTERS: Uint8Array = Uint8Array.from(
  { length: FIRST_NON_ASCII },
  (_, code) => NAME_CHARACTERS.indexOf(String.fromCharCode(code).toLowerCase()) + 1,
);

const SLOTS = 1 << 14;
/** So many letters fit in the two numbers that a slot is checked by. */
const PACKED_LETTERS = 10;
const FIVE_LETTERS = 0x3fffffff;

/**
 * The words seen last, by hash, each with its last letters packed. It only saves time: a word that comes again is not
 * allocated again, and since V8 keeps one copy of every property key, comparing it with a keyword compares two pointers.
 */
const words: string[] = new Array<string>(SLOTS).fill("");
const endings = new Int32Array(2 * SLOTS);

/** The run of ASCII name characters at this offset, in lower case. */
export function wordAt(text: string, start: number): string {
  let end = start;
  let hash = 0;
  let high = 0;
  let low = 0;
  for (; end < text.length; end++) {
    const letter = letterOf(text.charCodeAt(end));
    if (letter === 0) break;
    hash = Math.imul(hash + letter, 0x9e3779b1);
    high = ((high << 6) | (low >>> 24)) & FIVE_LETTERS;
    low = ((low << 6) | letter) & FIVE_LETTERS;
  }
  // A word has two slots, so that two with one hash do not keep evicting each other.
  const first = (hash >>> 17) & (SLOTS - 2);
  for (let slot = first; slot < first + 2; slot++) {
    if (endings[2 * slot] !== low || endings[2 * slot + 1] !== high) continue;
    const word = words[slot] ?? "";
    if (end - start < PACKED_LETTERS || begins(word, text, start, end)) return word;
  }
  return remember(canonical(text.slice(start, end).toLowerCase()), first, low, high);
}

function letterOf(code: number): number {
  return code < FIRST_NON_ASCII ? (LETTERS[code] ?? 0) : 0;
}

/** Whether a word has this range's length, and its letters before those that are packed. */
function begins(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let index = 0; index < word.length - PACKED_LETTERS; index++)
    if (letterOf(text.charCodeAt(start + index)) !== letterOf(word.charCodeAt(index))) return false;
  return true;
}

function remember(word: string, slot: number, low: number, high: number): string {
  words[slot + 1] = words[slot] ?? "";
  endings.copyWithin(2 * slot + 2, 2 * slot, 2 * slot + 2);
  words[slot] = word;
  endings[2 * slot] = low;
  endings[2 * slot + 1] = high;
  return word;
}

/** The engine's own copy of a string. */
export function canonical(word: string): string {
  return Object.keys({ __proto__: null, [word]: true })[0] ?? word;
}
