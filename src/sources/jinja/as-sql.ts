import { hash } from "node:crypto";
import { HIDDEN_MARK } from "../../sql/script.js";
import { TextBuilder, type MappedText, type Origin } from "../mapped-text.js";
import type { Output } from "./running/output.js";
import { fillHoles, hasHole, splitAtHoles, type Hole } from "./values/holes.js";

/** A hole that no variable's value could fill. In the SQL it is a variable whose name begins with `HIDDEN_MARK`. */
export interface Gap {
  readonly variable: string;
  /** Of that variable. */
  readonly offset: number;
  readonly message: string;
  /** The SQL that it may stand for. */
  readonly sample: string;
}

export interface RenderedSql extends MappedText {
  readonly gaps: readonly Gap[];
}

const NAMESPACE_CHANGE = /(?:^|;) ?(?:use|set search_path)\b/i;

/** `textOf` gives what stands for a plain variable. */
export function asSql({ parts }: Output, template: MappedText, textOf: (variable: string) => string): RenderedSql {
  const builder = new TextBuilder();
  const gaps: Gap[] = [];
  const plain = (hole: Hole): string => (isGap(hole) ? variableFor(hole) : textOf(hole.name));
  const insertHoles = (text: string, origin: MappedText, at: number): void => {
    for (const piece of splitAtHoles(text)) {
      if (typeof piece === "string" || !isGap(piece)) {
        builder.insert(typeof piece === "string" ? piece : plain(piece), origin, at);
        continue;
      }
      const sample = fillHoles(piece.sample ?? "", (inner) =>
        inner.sample === null ? plain(inner) : fillHoles(inner.sample, plain),
      );
      const variable = variableFor(piece);
      const [before, after] = separatorsOf(compact(sample), variable);
      builder.insert(before, origin, at);
      gaps.push({ variable, offset: builder.length, message: messageFor(piece), sample });
      builder.insert(variable + after, origin, at);
    }
  };
  for (const { text, source, start, copied, calledAt } of parts) {
    const origin = calledAt === null ? source : calledFrom(template, calledAt, source);
    if (!copied && hasHole(text)) insertHoles(text, origin, start);
    else builder.insert(text, origin, start, copied ? start + text.length : start);
  }
  const { text, locate } = builder.finish(template);
  return { text, locate, gaps: gaps.filter(({ offset }) => !isInComment(text, offset)) };
}

/** Without anything that would end the placeholder, or the string, name or comment around it. */
export function variableNamed(name: string): string {
  if (/^\w+$/.test(name)) return `\${${name}}`;
  return `\${${name
    .replace(/[{}'"`\\;]/g, "")
    .replace(/\s+/g, " ")
    .trim()}}`;
}

function isInComment(sql: string, offset: number): boolean {
  const before = sql.slice(Math.max(0, offset - 200), offset);
  return before
    .slice(before.lastIndexOf("\n") + 1)
    .replace(/'[^']*'?/g, "")
    .includes("--");
}

function isGap({ reason, sample }: Hole): boolean {
  return reason !== null || sample !== null;
}

/** Text from a macro is placed at the tag that calls it, with the macro's own place as a note. */
function calledFrom(template: MappedText, calledAt: number, source: MappedText): MappedText {
  const locate = (offset: number): Origin => {
    const { file, line } = source.locate(offset);
    // A macro that is built in has a name in the place of a file.
    const macro = /\.sql|\//.test(file) ? `${file}:${line}` : file;
    const call = template.locate(calledAt);
    return { file: call.file, line: call.line, column: call.column, macro };
  };
  return { text: source.text, locate };
}

/** Named by content: two gaps are not one table, and an edit inside a loop is a change. */
function variableFor({ name, sample }: Hole): string {
  return `\${${HIDDEN_MARK}${hash("sha1", name + compact(sample ?? "")).slice(0, 6)}}`;
}

function messageFor({ name, reason, sample }: Hole): string {
  const what = sample === null ? "What this tag prints" : "What this loop prints";
  return `${what} is left out of the lineage: ${reason ?? `${name} has no value`}.`;
}

/** The SQL around a loop lacks the separators that each turn starts or ends with. */
function separatorsOf(sql: string, variable: string): [before: string, after: string] {
  const leading = /^(?:,|and\b|or\b)/i.exec(sql)?.[0];
  const trailing = /(?:[,;]|\band|\bor)$/i.exec(sql)?.[0];
  const unknownNamespace = trailing === ";" && NAMESPACE_CHANGE.test(sql) ? ` USE ${variable};` : "";
  return [leading ? ` ${leading} ` : "", trailing && sql !== leading ? ` ${trailing}${unknownNamespace} ` : ""];
}

function compact(sql: string): string {
  return sql
    .replace(/('[^'\n]*')|--.*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
