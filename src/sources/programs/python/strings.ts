import { matchAt } from "../../../sql/lexing/match-at.js";
import type { MappedText } from "../../mapped-text.js";
import { Text } from "../../strings/text.js";
import { PYTHON_ESCAPES, unescaped } from "../syntax/escapes.js";
import { itemsOf, type Lowering, type Syntax } from "../syntax/lowering.js";
import type { Node } from "../syntax/tree.js";

export function lowerString(syntax: Syntax, lowering: Lowering): Node {
  const { startIndex, endIndex } = syntax;
  const { origin } = lowering;
  const [opening = "", prefix = "", quotes = ""] =
    /^(\w*)("""|'''|["'`])/.exec(origin.text.slice(startIndex, startIndex + 6)) ?? [];
  if (quotes === "`") return lowering.unknown(syntax);
  const isFormatted = /f/i.test(prefix);
  const isRaw = /r/i.test(prefix);
  const literal = (start: number, end: number): Node => {
    const text = isFormatted ? withSingleBraces(origin, start, end) : Text.copied(origin, start, end);
    return lowering.text(syntax, isRaw ? text : unescaped(text, PYTHON_ESCAPES));
  };
  let copied = startIndex + opening.length;
  const parts: Node[] = [];
  for (const field of isFormatted ? syntax.namedChildren.filter(({ type }) => type === "interpolation") : []) {
    parts.push(literal(copied, field.startIndex), lowerField(field, lowering));
    copied = field.endIndex;
  }
  const last = literal(copied, endIndex - quotes.length);
  return parts.length === 0 ? last : lowering.at(syntax, { kind: "template", parts: [...parts, last] });
}

/** Between the fields of an f-string, `{{` and `}}` each stand for one brace. */
function withSingleBraces(origin: MappedText, start: number, end: number): Text {
  const written = origin.text.slice(start, end);
  const doubled: number[] = [];
  for (let offset = 0, pair; (pair = matchAt(/\{\{|\}\}/g, written, offset)); offset = pair.index + 2)
    doubled.push(start + pair.index);
  return doubled.length > 0 ? Text.copiedWithout(origin, start, end, doubled) : Text.copied(origin, start, end);
}

/** `{value!r:>8}` */
function lowerField(field: Syntax, lowering: Lowering): Node {
  let value = lowering.field(field, "expression");
  if (!/[!:]/.test(lowering.source(field))) return value;
  const specification = lowering.nameIn(field, "format_specifier").slice(1);
  const builtIn = (name: string, values: readonly Node[]): Node =>
    lowering.call(lowering.at(field, { kind: "import", path: name }), itemsOf(values));
  if (lowering.nameIn(field, "type_conversion") === "!r") value = builtIn("repr", [value]);
  return specification === "" ? value : builtIn("format", [value, lowering.text(field, specification)]);
}
