import type { Dialect } from "../dialect.js";
import { Lexer } from "../lexer.js";
import { isQuoted, type Token } from "../lexing/token.js";
import { stringOf, unquote } from "../lexing/values.js";
import { words } from "../words.js";
import { commaAfterPlainItems } from "./lists.js";
import type { Mention } from "./mention.js";
import { StatementScan } from "./statement-scan.js";
import { Tokens } from "./tokens.js";

export interface Scan {
  readonly mentions: readonly Mention[];
  readonly hasBareQuery: boolean;
}

/** Of bodies inside bodies. Each is cut into tokens once more. */
const MAX_QUOTING_DEPTH = 8;
const SHORTEST_STATEMENT = "'drop view v'".length;
/** Dynamic SQL, or SQL that a quote swallowed. */
const HOLDS_STATEMENT =
  /\b(?:(?:insert|merge)\s+(?:into|overwrite)|(?:create|alter|drop)\s+(?:\w+\s+){0,4}(?:table|view)|update\s+\S{1,200}\s+set|delete\s+from)\s/i;
const BEFORE_BODY = words("as do plpgsql");
const NO_QUERY = words("create alter drop insert update delete merge use load comment cache copy");

/** A quote whose partner is missing swallows the end of its statement. The parser may go on from there. */
const SWALLOWED_END = /;[ \t]*(?:--.*)?\n|;\s*(?:select|insert|create|drop|alter|with|use|set)\s/i;
const MAX_READINGS = 100;

export function scanText(text: string, dialect: Dialect, depth = 0): Scan {
  const mentions: Mention[] = [];
  let hasBareQuery = false;
  for (const list of statementsIn(text, dialect)) {
    const tokens = new Tokens(list, text, dialect);
    const before = mentions.length;
    new StatementScan(tokens, mentions).run();
    hasBareQuery ||= mentions.length > before && mayBeQuery(tokens);
    if (depth < MAX_QUOTING_DEPTH) scanQuoted(tokens, mentions, depth + 1);
  }
  return { mentions, hasBareQuery };
}

/** The tokens of each statement, under every reading of the text's quotes. A reading ends where it meets an earlier one. */
function* statementsIn(text: string, dialect: Dialect): Generator<readonly Token[]> {
  const readings = [0];
  const seen = new Set<number | undefined>();
  for (const start of readings) {
    const lexer = new Lexer(text, dialect, start);
    for (let list; (list = nextStatement(lexer, text));) {
      if (list.length === 0) continue;
      const first = list[0]?.start;
      if (seen.has(first)) break;
      seen.add(first);
      yield list;
      for (const token of list) {
        const end =
          isQuoted(token) && text[token.start] !== "$" ? text.slice(token.start, token.end).search(SWALLOWED_END) : -1;
        if (end < 0 || readings.length >= MAX_READINGS) continue;
        readings.push(token.start + end);
        const cut = text.slice(0, token.start + end);
        yield nextStatement(new Lexer(cut, dialect, first), cut) ?? [];
      }
    }
  }
}

function nextStatement(lexer: Lexer, text: string): Token[] | null {
  const list: Token[] = [];
  for (let token = lexer.next(); token.kind !== "end"; token = lexer.next()) {
    if (token.word === ";" || token.kind === "command") return list;
    list.push(token);
    const comma = commaAfterPlainItems(list, token, text);
    if (comma !== null) lexer.restartAt(comma);
  }
  return list.length > 0 ? list : null;
}

function mayBeQuery(tokens: Tokens): boolean {
  const { list, dialect } = tokens;
  const first = tokens.word(0);
  if (dialect.syntax.has("optional-semicolons")) return list.some((token) => token.word === "select");
  if (NO_QUERY.has(first) || dialect.inertStatements.has(first)) return false;
  let depth = 0;
  return !list.some(({ word }, index) => {
    if (word === "(") depth++;
    else if (word === ")") depth--;
    return depth === 0 && word === "insert" && ["into", "overwrite"].includes(tokens.word(index + 1));
  });
}

/** What quoted SQL names is placed at the quote. */
function scanQuoted(tokens: Tokens, mentions: Mention[], depth: number): void {
  const { list, text, dialect } = tokens;
  for (let index = 0; index < list.length; index++) {
    const token = list[index];
    if (!token || !isQuoted(token) || token.end - token.start < SHORTEST_STATEMENT) continue;
    const inner = token.kind === "string" ? stringOf(text, token, dialect) : unquote(text, token);
    const isBody =
      text[token.start] === "$" || BEFORE_BODY.has(tokens.word(index - 1)) || tokens.word(index - 2) === "unload";
    if (!isBody && !HOLDS_STATEMENT.test(inner)) continue;
    for (const { role, name } of scanText(inner, dialect, depth).mentions) {
      mentions.push({ role, name: { parts: name.parts, start: token.start, end: token.end } });
    }
  }
}
