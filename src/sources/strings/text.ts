import { NONE } from "../../sql/lists.js";
import type { Place } from "../../sql/tree/span.js";
import { TextBuilder, type MappedText } from "../mapped-text.js";

/** Stands in `Text.value` for a whole piece that is not known, so that no search or cut can land inside one. */
export const UNKNOWN_MARK = "\uFFFC";

/** A place in a file as written. */
export interface Spot {
  readonly origin: MappedText;
  readonly offset: number;
}

interface Piece extends Spot {
  /** `copied` characters each have their own place; `inserted` ones all point at what they stand for. */
  readonly kind: "copied" | "inserted" | "unknown";
  readonly value: string;
  /** Of an unknown piece: `${name}`, the variable that could give it a value. */
  readonly variable: string;
}

/**
 * A string that a program builds: pieces that remember where they were written, some of them unknown. A joined text keeps
 * its parts as they are until its pieces are needed, so that a long one is not copied for each word that is added.
 */
export class Text {
  static readonly EMPTY = Text.of([]);

  private constructor(
    /** Null until a joined text is first asked for them. */
    private listed: readonly Piece[] | null,
    private parts: readonly Text[],
    /** With one `UNKNOWN_MARK` for each unknown piece. */
    readonly value: string,
    /** With `${name}` for each unknown piece. */
    readonly written: string,
    /** What it costs to copy. */
    readonly pieceCount: number,
    /** Where it begins; null for `EMPTY`. */
    readonly spot: Spot | null,
  ) {}

  static copied(origin: MappedText, start = 0, end = origin.text.length): Text {
    return Text.ofKnown({ kind: "copied", value: origin.text.slice(start, end), variable: "", origin, offset: start });
  }

  /** The same without the characters at some offsets, which ascend. */
  static copiedWithout(origin: MappedText, start: number, end: number, skipped: readonly number[]): Text {
    const pieces = [...skipped, end].map((stop, index): Piece => {
      const offset = index === 0 ? start : (skipped[index - 1] ?? 0) + 1;
      return { kind: "copied", value: origin.text.slice(offset, stop), variable: "", origin, offset };
    });
    return Text.of(pieces);
  }

  /** Characters that are not in the file as such: the meaning of an escape, a formatted number. */
  static inserted(value: string, { origin, offset }: Spot): Text {
    return Text.ofKnown({ kind: "inserted", value, variable: "", origin, offset });
  }

  /** In SQL it becomes `${name}`, a variable without a value. */
  static unknown(name: string, { origin, offset }: Spot): Text {
    const variable = `\${${name.replace(/[^\p{L}\w.]+/gu, "_").slice(0, 80) || "_"}}`;
    return Text.of([{ kind: "unknown", value: UNKNOWN_MARK, variable, origin, offset }]);
  }

  static join(texts: readonly Text[], separator = Text.EMPTY): Text {
    const parts: Text[] = [];
    texts.forEach((text, index) => {
      if (index > 0 && separator.pieceCount > 0) parts.push(separator);
      if (text.pieceCount > 0) parts.push(text);
    });
    if (parts.length <= 1) return parts[0] ?? Text.EMPTY;
    let value = "";
    let count = 0;
    let spot: Spot | null = null;
    let isKnown = true;
    for (const part of parts) {
      value += part.value;
      count += part.pieceCount;
      spot ??= part.spot;
      isKnown &&= part.isKnown;
    }
    return new Text(
      null,
      parts,
      value,
      isKnown ? value : parts.reduce((all, part) => all + part.written, ""),
      count,
      spot,
    );
  }

  private static ofKnown(piece: Piece): Text {
    return new Text([piece], NONE, piece.value, piece.value, 1, piece);
  }

  private static of(pieces: readonly Piece[]): Text {
    let value = "";
    for (const piece of pieces) value += piece.value;
    const written = pieces.some(isUnknown) ? pieces.map(writtenOf).join("") : value;
    return new Text(pieces, NONE, value, written, pieces.length, pieces[0] ?? null);
  }

  private get pieces(): readonly Piece[] {
    if (this.listed) return this.listed;
    const pieces: Piece[] = [];
    for (let waiting: Text[] = [this], text; (text = waiting.pop());) {
      if (text.listed) for (const piece of text.listed) pieces.push(piece);
      else for (const part of text.parts.toReversed()) waiting.push(part);
    }
    this.parts = NONE;
    return (this.listed = pieces);
  }

  /** A variable is longer than its mark. */
  private get isKnown(): boolean {
    return this.written.length === this.value.length;
  }

  /** Null if any piece is unknown. */
  get known(): string | null {
    return this.isKnown ? this.value : null;
  }

  get origins(): ReadonlySet<MappedText> {
    return new Set(this.pieces.map(({ origin }) => origin));
  }

  /** Whether it was built by adding to the end of another text. */
  isMadeFrom(other: Text): boolean {
    return this.pieceCount > other.pieceCount && other.pieces.every((piece, index) => piece === this.pieces[index]);
  }

  concat(other: Text): Text {
    return Text.join([this, other]);
  }

  /** By offsets into `value`. */
  slice(start: number, end = this.value.length): Text {
    return this.slices([[start, end]])[0] ?? Text.EMPTY;
  }

  /** Many slices in one pass. The ranges ascend and do not overlap. */
  slices(ranges: readonly (readonly [start: number, end: number])[]): Text[] {
    const all = this.pieces;
    let index = 0;
    let at = 0;
    return ranges.map(([start, end]) => {
      const pieces: Piece[] = [];
      for (let piece; (piece = all[index]) && at < end; index++, at += piece.value.length) {
        const from = Math.max(start - at, 0);
        const value = piece.value.slice(from, end - at);
        const offset = piece.kind === "copied" ? piece.offset + from : piece.offset;
        if (value !== "")
          pieces.push({ kind: piece.kind, value, variable: piece.variable, origin: piece.origin, offset });
        if (at + piece.value.length > end) break;
      }
      return Text.of(pieces);
    });
  }

  /** `pattern` has the `g` flag. */
  split(pattern: RegExp): Text[] {
    return this.between([...this.value.matchAll(pattern)]);
  }

  /** Replaces the first `count` matches of a pattern with the `g` flag. */
  replace(pattern: RegExp, replacement: (match: RegExpExecArray, matched: Text) => Text, count = Infinity): Text {
    if (this.value.search(pattern) < 0 || count === 0) return this;
    const matches = [...this.value.matchAll(pattern)].slice(0, count);
    const matched = this.slices(matches.map(({ index, 0: { length } }) => [index, index + length]));
    const parts: Text[] = [];
    this.between(matches).forEach((kept, index) => {
      const match = matches[index];
      parts.push(kept, match ? replacement(match, matched[index] ?? Text.EMPTY) : Text.EMPTY);
    });
    return Text.join(parts);
  }

  /** Like `replace`, with new characters that point at those they replace. */
  rewrite(pattern: RegExp, replacement: (match: RegExpExecArray) => string): Text {
    return this.replace(pattern, (match, { spot }) => (spot ? Text.inserted(replacement(match), spot) : Text.EMPTY));
  }

  /** The same text, with all of it pointing at one place. */
  placedAt(spot: Spot): Text {
    if (!this.value.includes(UNKNOWN_MARK)) return Text.inserted(this.value, spot);
    const { origin, offset } = spot;
    const placed = ({ kind, value, variable }: Piece): Piece => ({
      kind: kind === "copied" ? "inserted" : kind,
      value,
      variable,
      origin,
      offset,
    });
    return Text.of(this.pieces.map(placed));
  }

  /** For changes of case and the like, which leave each character in its place. */
  mapKnown(change: (value: string) => string): Text {
    return Text.of(
      this.pieces.map((piece) => (piece.kind === "unknown" ? piece : { ...piece, value: change(piece.value) })),
    );
  }

  /** As SQL is read: with `${name}` for each unknown piece. `fallback` takes the positions of an empty text. */
  mapped(fallback: MappedText): MappedText {
    const builder = new TextBuilder();
    for (const piece of this.pieces) {
      const { kind, value, origin, offset } = piece;
      builder.insert(writtenOf(piece), origin, offset, kind === "copied" ? offset + value.length : offset);
    }
    return builder.finish(fallback);
  }

  /** The parts that these matches leave. */
  between(matches: readonly RegExpExecArray[]): Text[] {
    const starts = [0, ...matches.map((match) => match.index + match[0].length)];
    return this.slices(starts.map((start, index) => [start, matches[index]?.index ?? this.value.length]));
  }
}

function isUnknown({ kind }: Piece): boolean {
  return kind === "unknown";
}

function writtenOf(piece: Piece): string {
  return piece.kind === "unknown" ? piece.variable : piece.value;
}

export function placeOf({ origin, offset }: Spot): Place {
  return origin.locate(offset);
}

/** A pattern for `split` and `replace` that matches just these characters. */
export function exactly(characters: string): RegExp {
  return new RegExp(characters.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "g");
}
