import { parseExpression, parseFilter, parseOr, parseTuple } from "./expressions.js";
import { parseParameters, parseTarget } from "./primaries.js";
import type { TemplateParser } from "./template.js";
import { TemplateSyntaxError, type Tokens } from "./tokens.js";
import type { Application, Body, Expression, Tag, Target } from "./tree.js";

const SECTIONS = ["block", "autoescape", "snapshot", "test", "data_test", "docs", "materialization"];
const BLOCKS = ["if", "for", "set", "filter", "with", "macro", "call", "raw", ...SECTIONS];
const SINGLE_TAGS = ["elif", "else", "do", "break", "continue", "include", "extends", "import", "from"];

/** What follows `{%` in a tag, unlike in `LIKE '{%}'`. */
export const TAG_WORD = new RegExp(String.raw`\s*(?:(?:end)?(?:${BLOCKS.join("|")})|${SINGLE_TAGS.join("|")})\b`, "y");

/** From the word after `{%` to the end of the tag, or of its closing tag. */
export function parseStatement(parser: TemplateParser, start: number): Tag {
  const { tokens } = parser;
  const word = tokens.name();
  const single = parseSingleTag(tokens, word, start);
  if (single) {
    parser.close();
    return single;
  }
  const body = (): Body => bodyOf(parser, word, start);
  switch (word) {
    case "if":
      return parseIf(parser, start);
    case "for":
      return parseFor(parser, start);
    case "set":
      return parseSet(parser, start);
    case "filter":
      return {
        kind: "capture",
        start,
        target: null,
        filters: [parseFilter(tokens), ...parseFilters(tokens)],
        body: body(),
      };
    case "with":
      return { kind: "with", start, bindings: parseBindings(tokens), body: body() };
    case "macro":
      return {
        kind: "macro",
        start,
        routine: { name: tokens.name(), parameters: parseParameters(tokens), body: body() },
      };
    case "call": {
      const parameters = parseParameters(tokens);
      const call = parseExpression(tokens);
      if (call.kind !== "call") throw new TemplateSyntaxError("{% call %} needs a call of a macro", start);
      return { kind: "call", start, call, caller: { name: "caller", parameters, body: body() } };
    }
  }
  if (!SECTIONS.includes(word)) throw new TemplateSyntaxError(`Jinja does not expect {% ${word} %} here`, start);
  const name = tokens.token.text;
  skipToClose(tokens);
  return { kind: "section", start, word, name, body: body() };
}

function parseSingleTag(tokens: Tokens, word: string, start: number): Tag | null {
  if (word === "do") return { kind: "do", start, value: parseTuple(tokens) };
  if (word === "break" || word === "continue") return { kind: word, start };
  if (!["include", "extends", "import", "from"].includes(word)) return null;
  const path = parseExpression(tokens);
  const tag: Tag =
    word === "import" || word === "from"
      ? { kind: "import", start, path, names: parseImported(tokens) }
      : { kind: word === "include" ? word : "extends", start, path, optional: tokens.at("ignore") };
  skipToClose(tokens);
  return tag;
}

/** as alias | import name [as alias], … */
function parseImported(tokens: Tokens): [string, string][] {
  if (tokens.accept("as")) return [["*", tokens.name()]];
  tokens.expect("import");
  const names: [string, string][] = [];
  do {
    const name = tokens.name();
    names.push([name, tokens.accept("as") ? tokens.name() : name]);
  } while (tokens.accept(","));
  return names;
}

function skipToClose(tokens: Tokens): void {
  while (tokens.token.kind !== "close" && tokens.token.kind !== "end") tokens.advance();
}

/** Jinja allows Python's colon at the end of a tag that has a body. */
function branchOf(parser: TemplateParser, words: readonly string[], start: number): { body: Body; word: string } {
  parser.tokens.accept(":");
  parser.close();
  return parser.bodyUntil(words, start);
}

function bodyOf(parser: TemplateParser, word: string, start: number): Body {
  const { body } = branchOf(parser, [`end${word}`], start);
  if (word === "block") skipToClose(parser.tokens);
  parser.close();
  return body;
}

function parseIf(parser: TemplateParser, start: number): Tag {
  const branches = [];
  for (let word = "elif"; word !== "endif";) {
    const test = word === "elif" ? parseTuple(parser.tokens, parseOr) : null;
    const branch = branchOf(parser, test ? ["elif", "else", "endif"] : ["endif"], start);
    branches.push({ test, body: branch.body });
    word = branch.word;
  }
  parser.close();
  return { kind: "if", start, branches };
}

/** for target in items [if test] [recursive] */
function parseFor(parser: TemplateParser, start: number): Tag {
  const { tokens } = parser;
  const target = parseTarget(tokens);
  tokens.expect("in");
  const items = parseTuple(tokens, parseOr);
  const test = tokens.accept("if") ? parseExpression(tokens) : null;
  tokens.accept("recursive");
  const { body, word } = branchOf(parser, ["else", "endfor"], start);
  if (word === "endfor") parser.close();
  return {
    kind: "for",
    start,
    target,
    items,
    test,
    body,
    otherwise: word === "else" ? bodyOf(parser, "for", start) : [],
  };
}

/** set target = value | set target [| filter …] %} body {% endset */
function parseSet(parser: TemplateParser, start: number): Tag {
  const { tokens } = parser;
  const target = parseTarget(tokens);
  if (!tokens.accept("="))
    return { kind: "capture", start, target, filters: parseFilters(tokens), body: bodyOf(parser, "set", start) };
  const value = parseTuple(tokens);
  parser.close();
  return { kind: "set", start, target, value };
}

function parseFilters(tokens: Tokens): Application[] {
  const filters = [];
  while (tokens.accept("|")) filters.push(parseFilter(tokens));
  return filters;
}

function parseBindings(tokens: Tokens): [Target, Expression][] {
  const bindings: [Target, Expression][] = [];
  while (tokens.token.kind !== "close") {
    if (bindings.length > 0) tokens.expect(",");
    const target = parseTarget(tokens);
    tokens.expect("=");
    bindings.push([target, parseExpression(tokens)]);
  }
  return bindings;
}
