import { append } from "../collections/keyed.js";
import type { Rule } from "./search.js";

export interface Sighting {
  readonly rule: Rule;
  readonly start: number;
  readonly end: number;
}

const HASH_SIZE = 1 << 15;

/** A hash of the last three characters, whatever their case. */
function rolled(hash: number, code: number): number {
  return ((hash << 5) ^ (code | 0x20)) & (HASH_SIZE - 1);
}

/** Finds the rules' cues in one pass. Every file takes it, and a regular expression of them all is ten times as slow. */
export function cueFinder(rules: readonly Rule[]): (text: string) => Sighting[] {
  const byHash = new Map<number, { cue: string; rule: Rule }[]>();
  const isStart = new Uint8Array(HASH_SIZE);
  for (const rule of rules) {
    for (const cue of rule.cues) {
      const hash = [0, 1, 2].map((index) => cue.charCodeAt(index)).reduce(rolled, 0);
      append(byHash, hash, { cue, rule });
      isStart[hash] = 1;
    }
  }
  return (text) => {
    const sightings: Sighting[] = [];
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = rolled(hash, text.charCodeAt(at));
      if (isStart[hash] === 0) continue;
      const start = at - 2;
      for (const { cue, rule } of byHash.get(hash) ?? [])
        if (standsAt(cue, text, start)) sightings.push({ rule, start, end: start + cue.length });
    }
    return sightings;
  };
}

function standsAt(cue: string, text: string, start: number): boolean {
  for (let index = 0; index < cue.length; index++)
    if ((text.charCodeAt(start + index) | 0x20) !== (cue.charCodeAt(index) | 0x20)) return false;
  return true;
}
