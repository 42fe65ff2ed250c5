import type { SourceFile } from "./file.js";
import type { Place } from "../sql/tree/span.js";

/** Text that a macro prints is placed where the macro is called. */
export interface Origin extends Place {
  /** The place in the macro, in words. */
  readonly macro?: string;
}

/** Text that knows where each of its characters was written. */
export interface MappedText {
  readonly text: string;
  readonly locate: (offset: number) => Origin;
}

/** Without a byte-order mark and with `\n` for every line break, which leaves lines and columns as an editor shows them. */
export function asWritten(file: SourceFile): MappedText {
  const unmarked = file.text.startsWith("\uFEFF") ? file.text.slice(1) : file.text;
  const text = unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
  let lineStarts: readonly number[] | undefined;
  const locate = (offset: number): Place => {
    lineStarts ??= lineStartsOf(text);
    const line = lastAtOrBefore(lineStarts, offset);
    return { file: file.path, line: line + 1, column: offset - (lineStarts[line] ?? 0) + 1 };
  };
  return { text, locate };
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts.slice();
}

export function lastAtOrBefore(ascending: readonly number[], value: number): number {
  let low = 0;
  let high = ascending.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if ((ascending[middle] ?? Infinity) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Inserted text has an empty range: all of it points at what it stands for. */
interface Piece {
  /** Not its whole origin, whose text need not outlive the builder. */
  readonly locate: MappedText["locate"];
  readonly start: number;
  readonly end: number;
}

export class TextBuilder {
  length = 0;
  private texts: string[] = [];
  private readonly pieces: Piece[] = [];
  private readonly offsets: number[] = [];
  /** Set while the text is all of one other text. */
  private whole: MappedText | null = null;

  get text(): string {
    const text = this.texts.join("");
    this.texts = [text];
    return text;
  }

  copy(origin: MappedText, start: number, end: number): void {
    this.insert(origin.text.slice(start, end), origin, start, end);
  }

  /** With `end`, each character has a place of its own. */
  insert(text: string, origin: MappedText, start: number, end = start): void {
    if (text === "") return;
    this.whole = this.length === 0 && end - start === text.length && text === origin.text ? origin : null;
    this.texts.push(text);
    this.pieces.push({ locate: origin.locate, start, end });
    this.offsets.push(this.length);
    this.length += text.length;
  }

  /** `origin` takes the positions if nothing was added. */
  finish(origin: MappedText): MappedText {
    if (this.whole) return this.whole;
    return { text: this.text, locate: locatorOf(this.pieces.slice(), this.offsets.slice(), origin.locate) };
  }
}

function locatorOf(
  pieces: readonly Piece[],
  offsets: readonly number[],
  fallback: MappedText["locate"],
): MappedText["locate"] {
  return (offset) => {
    const index = lastAtOrBefore(offsets, offset);
    const piece = pieces[index];
    return piece ? piece.locate(Math.min(piece.start + offset - (offsets[index] ?? 0), piece.end)) : fallback(0);
  };
}

/** Makes every `''` one quote. A file with a quote that stands alone was not pasted out of a string, and stays as it is. */
export function undoubled(origin: MappedText): MappedText {
  if (origin.text.replace(/''|--.*/g, "").includes("'")) return origin;
  const output = new TextBuilder();
  let copied = 0;
  for (const { index } of origin.text.matchAll(/''/g)) {
    output.copy(origin, copied, index + 1);
    copied = index + 2;
  }
  output.copy(origin, copied, origin.text.length);
  return output.finish(origin);
}
