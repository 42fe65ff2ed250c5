import { copiesOf, isDistinctive } from "./copies.js";
import { findSecrets } from "./find.js";
import { maskText, withMasks } from "./mask.js";
import type { Known } from "./origins.js";
import type { Language } from "./search.js";
import { merged, overlapping, type Span } from "./spans.js";

const NOTHING_KNOWN: Known = { values: new Set(), variables: new Set() };
const NO_VALUES: readonly string[] = [];
const LONGEST_QUOTATION = 200;

/** The secrets of a script. Lineage is worked out from its true text, and whatever is said of it passes through here. */
export class Secrets {
  private constructor(
    private readonly text: string,
    private readonly spans: readonly Span[],
    /** Also those that are not in the script, or not in a telling place. */
    private readonly values: ReadonlySet<string>,
    /** The values to mask in the script's files, where they may stand in no telling place, as an argument for instance. */
    readonly inFiles: readonly string[] = NO_VALUES,
  ) {}

  /**
   * @param known The secrets in what the script was made from.
   * @param isSubstituted Whether the script has the value of a variable at an offset.
   */
  static of(
    text: string,
    language: Language,
    known = NOTHING_KNOWN,
    isSubstituted: (offset: number) => boolean = () => false,
  ): Secrets {
    const { spans } = findSecrets(text, language, known.variables);
    if (spans.length + known.values.size === 0) return new Secrets(text, spans, NOTHING_KNOWN.values);
    const values = new Set([...known.values, ...spans.map(({ start, end }) => text.slice(start, end))]);
    const copies = copiesOf(values, text).filter(
      ({ start, end }) => isDistinctive(text.slice(start, end)) || isSubstituted(start),
    );
    const distinctive = new Set([...values].filter(isDistinctive));
    const inFiles = copies.map(({ start, end }) => text.slice(start, end));
    return new Secrets(text, merged([...spans, ...copies]), distinctive, inFiles);
  }

  /** Those of a text that the script puts together. */
  inBuilt(text: string, language: Language): Secrets {
    return Secrets.of(text, language, { values: this.values, variables: NOTHING_KNOWN.variables });
  }

  get isEmpty(): boolean {
    return this.spans.length === 0;
  }

  /** As written, to tell whether one changed. */
  within({ start, end }: Span): readonly string[] {
    return overlapping(this.spans, start, end).map((secret) => this.text.slice(secret.start, secret.end));
  }

  /** A part of the script, fit to show. */
  shown(span: Span): string {
    if (this.isEmpty) return this.text.slice(span.start, span.end);
    return withMasks(this.text, span, overlapping(this.spans, span.start, span.end));
  }

  /** A text that was taken or made from a part of the script, such as a string's value or an output's name, fit to show. */
  shownAs(made: string, span: Span): string {
    if (this.isEmpty) return made;
    const secrets = this.within(span);
    if (secrets.length === 0) return made;
    const start = span.start + this.text.slice(span.start, span.end).indexOf(made);
    if (start >= span.start) return this.shown({ start, end: start + made.length });
    // Its escapes were undone, or its case was folded.
    const pieces = secrets.flatMap((secret) => secret.split(/\\[a-z0]?|['"]/));
    return masked(made, new Set(pieces.flatMap((piece) => [piece, piece.toLowerCase(), piece.toUpperCase()])));
  }

  /** A message about a place, which may quote the start of what is there. */
  shownMessage(written: string, offset: number): string {
    // An address may come from a command that left no trace in the script.
    const message = written.includes("://") ? written.replace(/\S+/g, (word) => maskText(word)) : written;
    const isNear = overlapping(this.spans, offset, offset + LONGEST_QUOTATION).length > 0;
    for (let end = Math.min(this.text.length, offset + LONGEST_QUOTATION); isNear && end > offset + 1; end--) {
      const quotation = this.text.slice(offset, end);
      const start = message.lastIndexOf(quotation);
      const after = message.slice(start + quotation.length);
      if (start < 0 || !/^[…"'`]|^\.(?: |$)/.test(after)) continue;
      return masked(message.slice(0, start) + this.shown({ start: offset, end }) + after, this.values);
    }
    return masked(message, this.values);
  }
}

function masked(text: string, values: ReadonlySet<string>): string {
  if (values.size === 0) return text;
  return withMasks(text, { start: 0, end: text.length }, merged(copiesOf(values, text)));
}
