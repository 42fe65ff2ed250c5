import { formatLimit } from "../sql/limits.js";
import type { Text } from "../strings/text.js";

/** For one host file, with all that it sources or imports. */
export const MAX_STEPS = 1_000_000;
const MAX_LOOP_TURNS = 10_000;
const MAX_TEXT_LENGTH = 10_000_000;
const MAX_CALL_DEPTH = 40;

/** Ends the evaluation of a file. The message is the limit, in words. */
export class LimitPassed extends Error {}

/** Keeps a program that would run for ever, or fill the memory, from doing the same to its reader. */
export class Budget {
  steps = 0;
  private turns = 0;
  private depth = 0;

  step(count = 1): void {
    this.steps += count;
    if (this.steps > MAX_STEPS) throw new LimitPassed(`takes more than ${formatLimit(MAX_STEPS)} steps to follow`);
  }

  turn(): void {
    if (++this.turns > MAX_LOOP_TURNS)
      throw new LimitPassed(`has more than ${formatLimit(MAX_LOOP_TURNS)} loop iterations`);
  }

  /** Call it before building a text that may be far longer than its parts. */
  allowLength(length: number): void {
    if (length > MAX_TEXT_LENGTH)
      throw new LimitPassed(`builds a text of more than ${formatLimit(MAX_TEXT_LENGTH)} characters`);
  }

  /** Charges for a text that was just built. */
  built(text: Text): Text {
    this.allowLength(text.value.length);
    this.step((text.pieceCount >> 4) + (text.value.length >> 12));
    return text;
  }

  /** For a call of a function, or a file that is sourced or imported. */
  nested<Result>(work: () => Result): Result {
    if (this.depth >= MAX_CALL_DEPTH) throw new LimitPassed(`nests calls more than ${MAX_CALL_DEPTH} deep`);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }
}

export const MAX_HOST_LENGTH = 5_000_000;
