// A value that stands before its name.
import { hideCaseResults } from "./fallbacks.js";
import type { Search } from "./search.js";

/** A select item that is a string, perhaps cast or converted, up to where its alias starts. */
const ALIASED = new RegExp(
  [
    String.raw`(?:select|struct\(|set \(|,)\s*`,
    String.raw`(?<calls>(?:(?!struct)\w+\(\s*)*)`,
    // The closing quote may have been forgotten.
    String.raw`[a-z]?(?<quote>['"])(?<value>[^'"]*(?=\k<quote>)|[^\s'",()]+)\k<quote>?`,
    String.raw`(?<after>(?:::\w+|\s+as\s+\w+(?=\s*\)|\s+as\b)|\s*\))*)`,
    String.raw`\s+(?:(?:as|into)\s+)?[@"\x60[]?$`,
  ].join(""),
  "di",
);
const COMPARED = /(?<quote>['"])(?<value>[^'"\n]+)\k<quote>\s*(?:==?|<>|!=|<=>)\s*(?:\w+\.)?["`[]?$/d;
/** `CASE WHEN … THEN 'value' END AS name` */
const ALIASED_CASE = /\bcase\b(?:(?!\bcase\b)[^;])*\bend\s+(?:as\s+)?["`[]?$/i;

/** @param before The text up to the name. */
export function hidePreceding(search: Search, name: number, before: string): void {
  hideAliased(search, name, before);
  if (search.isSql(name)) hideCompared(search, name - before.length, before);
  const aliased = ALIASED_CASE.exec(before);
  if (aliased) hideCaseResults(search, name - aliased[0].length, name);
}

/** `'value' = name` */
function hideCompared(search: Search, offset: number, before: string): void {
  const [start, end] = COMPARED.exec(before)?.indices?.groups?.value ?? [];
  if (start === undefined || end === undefined || search.isQuotedName(offset + start - 1)) return;
  search.hide({ start: offset + start, end: offset + end });
}

/** `'value' AS name` */
function hideAliased(search: Search, name: number, before: string): void {
  const match = /\S\s+[@"`[]?$/.test(before.slice(-40)) ? ALIASED.exec(before) : null;
  const { calls = "", after = "" } = match?.groups ?? {};
  const [start, end] = match?.indices?.groups?.value ?? [0, 0];
  // Otherwise it is the last argument of a call.
  const isWhole = calls.split("(").length >= after.split(")").length;
  if (isWhole) search.hide({ start: name - before.length + start, end: name - before.length + end });
}
