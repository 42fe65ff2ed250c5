// A constant that stands in for a secret where that is missing.
import { argumentsAt, hideArgument, isConstant } from "./arguments.js";
import type { Search } from "./search.js";
import { hideConstant } from "./values.js";

const CHOICE = String.raw`\b(?:coalesce|nvl|ifnull|isnull|nullif|iif|iff?)\s*\(`;
const INNER = String.raw`(?:[^()]|\((?:[^()]|\([^()]*\))*\))`;
/** Up to a name that starts one of the arguments. */
const IN_CHOICE = new RegExp(
  String.raw`(${CHOICE})(?:${INNER}*,)?\s*(?:["\x60[]?\w+["\x60\]]?\.)*(?:["\x60[@:]|'?\$\{(?:\w+:)?)?$`,
  "i",
);
/** Also where the closing bracket was forgotten. */
const ARGUMENT_END = /(?:["`\]]|\}'?)?(?:\s*[,);]|\s+(?:as|from)\s)/iy;
/** Up to the alias of the whole call. */
const ALIASED_CHOICE = new RegExp(String.raw`(${CHOICE})${INNER}*\)\s*(?:as\s+)?["\x60[]?$`, "i");
const RESULT_BEFORE = /(?<=\b(?:then|else)\s+(?:\w+\.)?["`[@:]?)/iy;
const OPEN_CASE = /\bcase\b(?:(?!\b(?:case|end)\b)[^;])*$/i;
const REST_OF_CASE = /["`\]]?\s+(?=when|else|end)(?:(?!\b(?:case|end)\b)[^;]){0,2000}/iy;
const CASE_RESULT = /\b(?:then|else)\s+(?=[a-z]?')/gi;

/** `coalesce(name, 'value')`, `coalesce(a, 'value') AS name`, `CASE WHEN … THEN 'value' ELSE name END` */
export function hideFallbacks(search: Search, start: number, end: number, before: string): void {
  const offset = start - before.length;
  const call = ALIASED_CHOICE.exec(before) ?? (search.at(ARGUMENT_END, end) && IN_CHOICE.exec(before));
  const { all = [] } = call ? argumentsAt(search, offset + call.index + (call[1]?.length ?? 0)) : {};
  // The strings of a condition, or of an expression over columns, are no values of the secret.
  for (const argument of all) if (isConstant(argument)) hideArgument(search, argument);

  const rest = search.at(RESULT_BEFORE, start) && search.at(REST_OF_CASE, end);
  const opening = rest && OPEN_CASE.exec(before);
  if (opening) hideCaseResults(search, offset + opening.index, end + rest[0].length);
}

/** The constants that a `CASE` between two offsets can give. */
export function hideCaseResults(search: Search, start: number, end: number): void {
  for (const { 0: keyword, index } of search.text.slice(start, end).matchAll(CASE_RESULT))
    hideConstant(search, start + index + keyword.length);
}
