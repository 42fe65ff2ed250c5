// A statement can only be about a table whose name stands in its text. So without any grammar, the words of a script
// tell which tables it may be about. The few rules here only ever rule a file out, and a new statement needs none.
import { hashOf } from "./hash.js";
import { addWords, ownWordOf, wordsOf } from "./words.js";
import { keyOfHash, searchKey, type Access } from "./keys.js";
import { shardStem } from "../../../lineage/shards.js";
import type { FileSettings } from "../../../sources/settings.js";

const PART = String.raw`(?:\w+|\x60\w+\x60|"\w+"|\[\w+\]|\$\{\w+\})`;
const NAME = String.raw`(${PART}(?:\.${PART}){0,3})(?![^\s,;()])`;
/** A keyword that ends a line must stand alone on it, or it could be the end of a comment. */
const after = (first: string, others = ""): string =>
  // Looking back only once the first word is found lets the search skip ahead.
  String.raw`${first}(?:(?<=\b${first})${others}[ \t]+|(?<=\n[ \t]{0,80}${first})${others}\s+)`;
const SOURCE = after("(?:from|join)");
const TARGET = after("insert", String.raw`[ \t]+(?:into|overwrite)(?:[ \t]+table)?`);
const CREATED = after("create", String.raw`[ \t]+(?:external[ \t]+)?table(?:[ \t]+if[ \t]+not[ \t]+exists)?`);
/** A source that a bracket or a comment follows may be a function. */
const NO_CALL = String.raw`(?!\s*[(/#-])`;
/** Nothing defines a source or a target, which spares most files when the DDL of a calendar or a log is wanted. */
const TABLE = new RegExp(`${SOURCE}${NAME}${NO_CALL}|${TARGET}${NAME}|${CREATED}${NAME}`, "g");
/** Such a name is found as a whole, since many databases may have a table called `orders`. Some qualifiers are dropped. */
const QUALIFIED = /^(?!(?:live|_session|pg_temp)\.)(\w{1,59})\.(\w+)$/;

/** A sign in a text: one of some words, and perhaps a pattern. Asking for the words first spares most texts the search. */
function sign(words: string, pattern?: RegExp): (has: (word: number) => boolean, text: string) => boolean {
  const hashes = wordsOf(words);
  return (has, text) => hashes.some(has) && (pattern?.test(text) ?? true);
}

/** These may write a table that they name after `FROM`, under its alias. */
const MAY_CHANGE_SOURCES = [sign("update delete merge alter upd del"), sign("into", /\binto\s*[(/-]/)];
const mayFillCte = sign("with");

/** A name may be put together when the script runs, or spelt in escapes. */
const BUILDS_NAMES = [
  sign("identifier exec execute prepare sp_executesql sysexecsql exec_ddl_statement dbms_sql"),
  sign("table", /table\s*\(\s*[:$]/),
];
const ESCAPE = /u&|\\(?:u(?!00[012])|x[3-9a-f]|0[67]\d|[123]\d\d)/;
const mayMoveSchemas = sign(
  "alter drop rename replace_schema",
  /\b(?:alter|drop|rename)\s*(?:schema|database|namespace|[^\w\s])|replace_schema/,
);
const DEFINES_STAGE = [sign("url"), sign("stage", /\bstage\b(?!\.)/)];
const SHARD_OR_WILDCARD = /(?<![\p{L}\w])[\p{L}\w]*(?:\d{8}\b|\*)/gu;

const ROUTINE_WORDS = "function macro procedure proc package body prepare";
const mayDefineRoutine = sign(ROUTINE_WORDS);
const ROUTINE = String.raw`\b(?:${ROUTINE_WORDS.replaceAll(" ", "|")})\b`;
/** What may be the name of a routine that is defined. Only a comment can put it further off. */
const ROUTINE_NAME = new RegExp(String.raw`${ROUTINE}(?=\s*([^(;]{0,1000}?(?:[(;@]|\s(?:as|is|from)\s|$))?)`, "g");
const COMMENT_START = /--|\/[*/]|#/;

const wordKey = (hash: number): number => keyOfHash("word", hash);

/** Adds the keys under which a script that has not been parsed is found. */
export function addWordKeys(keys: Set<number>, sql: string, settings?: FileSettings): void {
  const text = sql.toLowerCase();
  const tables = [...text.matchAll(TABLE)];
  const inTables = new Set<number>();
  let end = 0;
  for (const { 0: clause, index } of tables) {
    addWords(keys, text, end, index, wordKey);
    addWords(inTables, text, index, (end = index + clause.length));
  }
  addWords(keys, text, end, text.length, wordKey);
  const has = (word: number): boolean => keys.has(wordKey(word)) || inTables.has(word);
  const holds = (isIn: ReturnType<typeof sign>): boolean => isIn(has, text);

  const fillsCtes = settings?.dialect.meaning.has("changes-through-ctes") && holds(mayFillCte);
  const changesSources = fillsCtes || MAY_CHANGE_SOURCES.some(holds);
  for (const [, source, target, created] of tables) {
    const subject = created ? "word" : target || changesSources ? "word written" : "word read";
    for (const hash of hashesOfName(source ?? target ?? created ?? "", settings)) keys.add(keyOfHash(subject, hash));
  }
  for (const [, name] of holds(mayDefineRoutine) ? text.matchAll(ROUTINE_NAME) : []) {
    if (name === undefined || COMMENT_START.test(name)) keys.add(searchKey("hides routines"));
    for (const word of wordsOf(name ?? "")) keys.add(keyOfHash("word of a routine", word));
  }
  const hasEscape = (text.includes("\\") || text.includes("&")) && ESCAPE.test(text);
  if (hasEscape || BUILDS_NAMES.some(holds)) keys.add(searchKey("unsearchable"));
  if (holds(mayMoveSchemas)) keys.add(searchKey("moves schemas"));
  if (DEFINES_STAGE.every(holds)) keys.add(searchKey("defines stages"));
  keys.add(searchKey("unparsed"));
}

function hashesOfName(name: string, settings: FileSettings | undefined): number[] {
  const schema = QUALIFIED.exec(name)?.[1];
  // In `DISTINCT FROM package.f`, a function needs no brackets.
  const isWhole = schema && settings?.finalSchemaOf(schema) === schema && !settings.dialect.syntax.has("packages");
  return isWhole ? [hashOf(name)] : wordsOf(name);
}

/** Shards go by a name that is only a part of a word, or by that of their dataset. */
export function addShardKeys(keys: Set<number>, sql: string): void {
  const text = sql.toLowerCase();
  for (const { 0: word, index } of text.matchAll(SHARD_OR_WILDCARD)) {
    const stem = shardStem(word);
    const mayBeTable = word === "*" ? text[index + 1] === "`" : /[.`]/.test(text[index - 1] ?? "");
    if (stem === "" && mayBeTable) keys.add(searchKey("unsearchable"));
    for (const hash of wordsOf(stem)) keys.add(keyOfHash("word", hash));
  }
}

/** The keys of the scripts that have not been parsed, and that may define a routine or call it. */
export function routineKeysFor(access: Access, name: string): number[] {
  const word = ownWordOf(name);
  if (word === undefined || /[^\w$]/.test(name.slice(0, -"()".length))) return [searchKey("unparsed")];
  if (access === "read") return wordKeysFor(access, name);
  return [searchKey("hides routines"), keyOfHash("word of a routine", word)];
}

/** The keys of the scripts that have not been parsed, and that may have this access to a table. */
export function wordKeysFor(access: Access, name: string): number[] {
  const word = ownWordOf(name);
  if (word === undefined) return [searchKey("unparsed")];
  // What looks like a clause may be a part of a quoted name or of a URI.
  const isPlain = !/[\s/]/.test(name);
  const keys = [searchKey("unsearchable")];
  for (const hash of [word, hashOf(name.split(".").slice(-2).join(".").toLowerCase())]) {
    keys.push(keyOfHash("word", hash));
    if (access !== "shape" || !isPlain) keys.push(keyOfHash("word written", hash));
    if (access === "read" || !isPlain) keys.push(keyOfHash("word read", hash));
  }
  return keys;
}
