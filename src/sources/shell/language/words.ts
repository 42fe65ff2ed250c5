// Words to text: quotes, expansions, splitting and file names, in the order of the bash manual.
import type { BraceExpansionPart, HereDoc, Word, WordPart } from "unbash";
import { Text } from "../../strings/text.js";
import { numberText } from "../state/numbers.js";
import { codeOf, type Shell, spotOf } from "../state/shell.js";
import { calculate } from "./arithmetic.js";
import { withEscapes, withoutBackslashes } from "./escapes.js";
import { type Chunk, fieldsIn, joinedChunks } from "./fields.js";
import { expandParameter } from "./parameters.js";
import { sequence } from "./sequence.js";
import { substituted, substitutedFile } from "./substitution.js";

export type Quoting = "none" | "double" | "here-document";

/** The arguments that the words make. */
export function fieldsOf(words: readonly Word[], shell: Shell): Text[] {
  return words.flatMap((word) => {
    let variants: (readonly Chunk[])[] = [[]];
    for (const part of partsOf(word)) {
      const choices = part.type === "BraceExpansion" ? choicesOf(part, shell) : [chunksOf(part, "none", shell)];
      shell.host.budget.step(variants.length * choices.length);
      variants = variants.flatMap((start) => choices.map((choice) => start.concat(choice)));
    }
    return variants.flatMap((chunks) => fieldsIn(chunks, shell));
  });
}

/** A word where it is not split: in an assignment, a redirection, `case` or `[[ ]]`. */
export function textOf(word: Word, shell: Shell): Text {
  return textOfParts(partsOf(word), shell);
}

export function textOfParts(parts: readonly WordPart[], shell: Shell, quoting: Quoting = "none"): Text {
  return joinedChunks(
    parts.flatMap((part) => chunksOf(part, quoting, shell)),
    shell,
  );
}

export function chunksOfWord(word: Word, quoting: Quoting, shell: Shell): Chunk[] {
  return partsOf(word).flatMap((part) => chunksOf(part, quoting, shell));
}

/** `wildcards` is null if it has none. */
export function patternOf(word: Word, shell: Shell): { readonly text: Text; readonly wildcards: string | null } {
  const chunks = chunksOfWord(word, "none", shell);
  const isPattern = chunks.some(({ text, kind }) => kind !== "plain" && /[*?[]/.test(text.value));
  const escaped = chunks.map(({ text, kind }) =>
    kind === "plain" ? text.value.replace(/[*?[\\]/g, "\\$&") : text.value,
  );
  return { text: joinedChunks(chunks, shell), wildcards: isPattern ? escaped.join("") : null };
}

export function hereDocumentOf({ body, delimiter, operator }: HereDoc, shell: Shell): Text {
  const untabbed = (text: Text, at: number): Text => {
    const tabs = shell.code.value[at - 1] === "\n" ? /^\t+/gm : /(?<=\n)\t+/g;
    return operator === "<<-" ? text.replace(tabs, () => Text.EMPTY) : text;
  };
  if (delimiter?.quoted) return untabbed(codeOf(body, shell), body.pos);
  const parts = partsOf({ ...body, parts: body.parts }).map((part) =>
    part.type === "Literal"
      ? withoutBackslashes(untabbed(codeOf(part, shell), part.pos), "here-document")
      : textOfParts([part], shell, "here-document"),
  );
  return shell.host.budget.built(Text.join(parts));
}

function partsOf({ parts, pos, end }: Pick<Word, "parts" | "pos" | "end">): readonly WordPart[] {
  return parts ?? [{ type: "Literal", text: "", value: "", pos, end }];
}

function chunksOf(part: WordPart, quoting: Quoting, shell: Shell): Chunk[] {
  const plain = (text: Text): Chunk[] => [{ text, kind: "plain" }];
  const expanded = (text: Text): Chunk[] => [{ text, kind: quoting === "none" ? "expanded" : "plain" }];
  shell.host.budget.step();
  switch (part.type) {
    case "Literal":
      return plain(withoutBackslashes(codeOf(part, shell), quoting));
    case "SingleQuoted":
      return plain(shell.code.slice(part.pos + 1, part.end - 1));
    case "AnsiCQuoted":
      return plain(withEscapes(shell.code.slice(part.pos + 2, part.end - 1)));
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.length === 0
        ? plain(Text.EMPTY)
        : part.parts.flatMap((inner) => chunksOf(inner, "double", shell));
    case "Glob":
      return [{ text: codeOf(part, shell), kind: "wildcard" }];
    case "ExtendedGlob":
      return [{ text: Text.unknown("pattern", spotOf(part, shell)), kind: "wildcard" }];
    case "BraceExpansion":
      return plain(part.parts ? textOfParts(part.parts, shell) : codeOf(part, shell));
    case "SimpleExpansion":
    case "ParameterExpansion":
      return expandParameter(part, quoting, shell);
    case "CommandExpansion":
      return expanded(substituted(part, shell));
    case "ArithmeticExpansion":
      return expanded(numberText(calculate(part.expression, shell), spotOf(part, shell)));
    case "ProcessSubstitution":
      return plain(substitutedFile(part, shell));
  }
}

/** `{a,b}` and `{1..5}` */
function choicesOf(part: BraceExpansionPart, shell: Shell): Chunk[][] {
  const spot = spotOf(part, shell);
  const whole = part.parts ? textOfParts(part.parts, shell) : codeOf(part, shell);
  const inner = whole.value.startsWith("{") ? whole.slice(1, whole.value.length - 1) : whole;
  const [first = "", last, step = "1"] = inner.value.split("..");
  const isPadded = /^0\d/.test(first) || /^0\d/.test(last ?? "");
  const items = inner.value.includes("{")
    ? [Text.unknown("braces", spot)]
    : inner.value.includes(",") || last === undefined
      ? inner.split(/,/g)
      : sequence({ first, last, step: Number(first) > Number(last) ? `-${step}` : step, isPadded }, spot);
  return items.map((text) => [{ text, kind: "plain" }]);
}
