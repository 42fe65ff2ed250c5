// Most of a file is select items, column definitions and rows of values, which name no table.
// Passing over their characters is several times quicker than cutting them into tokens.
import * as char from "../lexing/characters.js";
import { lineEnd, matchEnd } from "../lexing/extents.js";
import type { Token } from "../lexing/token.js";
import { RULE_WORDS } from "./statement-scan.js";

const HARMLESS_IN_LISTS = ["as", "by", "comment", "on", "path", "uri", "where"];

/** Words are told apart by a 16-bit hash, which makes no string. A collision merely ends the shortcut. */
function hashStep(hash: number, code: number): number {
  return (hash * 31 + (code | char.LOWER_CASE_BIT)) & 0xffff;
}

const RULE_HASHES = new Uint8Array(0x10000);
for (const word of RULE_WORDS) {
  if (!HARMLESS_IN_LISTS.includes(word))
    RULE_HASHES[[...word].reduce((hash, letter) => hashStep(hash, letter.charCodeAt(0)), 0)] = 1;
}

/** Only what every dialect cuts alike. Anything else is left to the lexer. */
const PLAIN_TOKEN =
  /[+*=<>:!%]|-(?!-)|\/(?![*/])|\|\||(?!'''|""")(?:'[^'\\;\n]*'|"[^"\\;\n]*")|`[^`;\n]*`|\[\w*\]|\$\{\w+\}/y;

/** If the last token opens a list, the offset of the last comma up to which that list names no table. */
export function commaAfterPlainItems(tokens: readonly Token[], last: Token, text: string): number | null {
  return opensList(tokens, last.word) ? lastPlainComma(text, last.end) : null;
}

function lastPlainComma(text: string, start: number): number | null {
  let comma = null;
  let depth = 0;
  let hash = 0;
  for (let position = start; position < text.length && depth >= 0; position++) {
    const code = text.charCodeAt(position);
    if (char.isAsciiNameStart(code) || char.isDigit(code)) {
      hash = hashStep(hash, code);
      continue;
    }
    if (RULE_HASHES[hash] === 1) break;
    hash = 0;
    if (code <= char.SPACE || code === char.DOT || code >= char.FIRST_NON_ASCII) continue;
    if (code === char.COMMA) comma = depth === 0 ? position : comma;
    else if (code === char.OPEN_PAREN) depth++;
    else if (code === char.CLOSE_PAREN) depth--;
    else {
      const end = text.startsWith("--", position) ? lineEnd(text, position) : matchEnd(PLAIN_TOKEN, text, position);
      if (end === position) break;
      position = end - 1;
    }
  }
  return comma;
}

/** As in `CREATE EXTERNAL TABLE IF NOT EXISTS a.b.c (`. */
const MAX_HEAD_LENGTH = 12;
const MAX_COLUMN_TOKENS = 5000;

function opensList(tokens: readonly Token[], word: string): boolean {
  if (word === "select") return tokens.at(-2)?.word !== ".";
  if (word === "values")
    return tokens[0]?.word === "insert" && tokens.length < MAX_COLUMN_TOKENS && !hasWord(tokens, "from");
  return (
    word === "(" &&
    tokens.length <= MAX_HEAD_LENGTH &&
    tokens[0]?.word === "create" &&
    !hasWord(tokens, "from") &&
    !hasWord(tokens, "inherits")
  );
}

function hasWord(tokens: readonly Token[], word: string): boolean {
  return tokens.some((token) => token.word === word);
}
