// What the statements that change rows name. Each rule takes the index of its first word.
import { TABLE_KINDS } from "../temporary-names.js";
import { words } from "../words.js";
import type { StatementScan } from "./statement-scan.js";
import type { Tokens } from "./tokens.js";

const MODIFIERS = words("low_priority high_priority delayed ignore quick");
/** What follows these verbs where they name no table: in a `MERGE`, a foreign key, a trigger, a grant. */
const NO_TARGET = words(
  "set on of or to row values when all first cascade restrict no current_timestamp now statistics",
);
const BEFORE_NO_TARGET = words("for key");

/** The index of the target, after MySQL's modifiers and T-SQL's `TOP (n) [PERCENT]`. */
function targetAfter(tokens: Tokens, verb: number): number {
  let index = verb + 1;
  while (MODIFIERS.has(tokens.word(index)) && (tokens.name(index + 1) || tokens.word(index + 1) === "from")) index++;
  if (tokens.word(index) !== "top" || tokens.word(index + 1) !== "(") return tokens.afterOnly(index);
  return tokens.after(index + 4, "percent");
}

function namesNoTarget(tokens: Tokens, verb: number): boolean {
  const isKeyword = NO_TARGET.has(tokens.word(verb + 1)) && ![".", "set"].includes(tokens.word(verb + 2));
  return isKeyword || BEFORE_NO_TARGET.has(tokens.word(verb - 1));
}

/** `INTO t` and `OVERWRITE t`, whatever comes before: the verb may be misspelt. */
export function into(scan: StatementScan, index: number): void {
  const { tokens } = scan;
  const target = tokens.after(index + 1, "table");
  if (tokens.word(index) === "overwrite" && tokens.word(tokens.after(index + 1, "local")) === "directory") return;
  if (scan.isSelecting && tokens.dialect.syntax.has("select-into")) selectInto(scan, target);
  const name = tokens.name(tokens.afterOnly(target));
  scan.add("writes", name);
  if (scan.isChanging) scan.read(name);
  if (tokens.word(index - 1) === "copy") scan.addText("writesDirectory", tokens.uri(target), target);
}

function selectInto(scan: StatementScan, start: number): void {
  const { tokens } = scan;
  let index = start;
  while (TABLE_KINDS.has(tokens.word(index)) && !["from", "."].includes(tokens.word(index + 1))) index++;
  scan.add("defines", tokens.name(index));
  scan.add("derives", tokens.name(index));
}

/** `EXCHANGE PARTITION` and `APPEND FROM` move rows into the table of an `ALTER`. */
export function moveRows(scan: StatementScan): void {
  scan.add("writes", scan.altered);
}

/** Where `INTO` is left out or misspelt. */
export function insert(scan: StatementScan, verb: number): void {
  const { tokens } = scan;
  scan.isSelecting = false;
  const index = targetAfter(tokens, verb);
  const word = tokens.word(index);
  if (word === "into" || word === "overwrite" || tokens.word(index + 1) === "into" || namesNoTarget(tokens, verb))
    return;
  const isMisspelt =
    (tokens.resembles(index, "into") || tokens.resembles(index, "overwrite")) && tokens.word(index + 1) !== ".";
  if (isMisspelt || word.startsWith("${")) into(scan, index);
  if (!isMisspelt || !tokens.name(index + 1)) into(scan, index - 1);
}

export function merge(scan: StatementScan, verb: number): void {
  if (scan.tokens.word(verb + 1) === "with") scan.isChanging = true;
  else if (scan.tokens.name(verb + 1) || scan.tokens.word(verb + 1) === "into") {
    scan.isChanging = true;
    insert(scan, verb);
  }
}

export function update(scan: StatementScan, verb: number): void {
  const { tokens } = scan;
  if (namesNoTarget(tokens, verb)) return;
  const index = targetAfter(tokens, verb);
  scan.change(tokens.name(index));
  scan.expectSource(index);
  scan.changesSources = tokens.dialect.syntax.has("joined-changes");
}

export function remove(scan: StatementScan, verb: number): void {
  const { tokens } = scan;
  if (namesNoTarget(tokens, verb)) return;
  const index = targetAfter(tokens, verb);
  const hasFrom = tokens.word(index) === "from" || (tokens.resembles(index, "from") && tokens.name(index + 1) !== null);
  for (const name of tokens.names(hasFrom ? targetAfter(tokens, index) : index)) scan.change(name);
}

/** `COPY t FROM`, `IMPORT TABLE t`, `EXPORT TABLE t TO`, and BigQuery's `CREATE TABLE … COPY t` */
export function load(scan: StatementScan, verb: number): void {
  const { tokens } = scan;
  const name = tokens.name(tokens.after(tokens.after(tokens.after(verb + 1, "external"), "table"), "binary"));
  scan.isMovingFiles = true;
  if (scan.mayDerive) scan.read(name);
  if (!name || !["from", "to", "(", "partition"].includes(tokens.word(name.next))) return;
  if (tokens.word(name.next) !== "to" && tokens.word(verb) !== "export") scan.add("writes", name);
  scan.read(name);
}

export function directory(scan: StatementScan, index: number): void {
  const { tokens } = scan;
  scan.addText("writesDirectory", tokens.uri(index + 1), index + 1);
  if (tokens.word(index + 1) !== "using" || scan.isMovingFiles) return;
  scan.isMovingFiles = true;
  // Spark's `USING csv OPTIONS ('path' = 'uri')`
  const quotedKey = tokens.list.findIndex((_, at) => tokens.string(at)?.toLowerCase() === "path");
  if (quotedKey >= 0) destination(scan, quotedKey);
}

/** `TO 'uri'`, and `OPTIONS (path = 'uri')` */
export function destination(scan: StatementScan, index: number): void {
  const at = scan.tokens.after(index + 1, "=");
  if (scan.isMovingFiles) scan.addText("writesDirectory", scan.tokens.uri(at), at);
}

export function origin(scan: StatementScan, index: number): void {
  scan.addText("readsDirectory", scan.tokens.uri(index + 1), index + 1);
}

/** BigQuery's `uris = ['a', 'b']` */
export function origins(scan: StatementScan, index: number): void {
  for (let before = index + 2; scan.tokens.string(before + 1) !== null; before += 2) origin(scan, before);
}
