import { mayHoldAny } from "./copies.js";
import { hidePaired } from "./lists.js";
import type { Search } from "./search.js";
import { hideValueOf } from "./settings.js";
import { hideConstant } from "./values.js";

/** Hides what is given to the variables that are used as secrets. */
export function followVariables(search: Search): void {
  // Sigma has two lower cases, which depend on what follows it.
  const names = [...search.variables].map((variable) => variable.replace(/[σς].*/, ""));
  if (!mayHoldAny(search.text.toLowerCase(), names)) return;
  const mentions = new Map<string, number[]>();
  for (const { 0: word, index } of search.text.matchAll(/[\p{L}\w]+/gu)) {
    const offsets = mentions.get(word.toLowerCase());
    if (offsets) offsets.push(index);
    else mentions.set(word.toLowerCase(), [index]);
  }
  // The set grows on the way, where one variable is given another.
  for (const variable of search.variables)
    for (const start of mentions.get(variable) ?? []) hideValueOfVariable(search, start, start + variable.length);
}

const DECLARING =
  /(?:\b(?:set|declare|define|let|var|variable|begin|local|session)\s+(?:[\w:.-]+[:.-])?|[@;]\s*|\b(?:as|into)\s+)$/i;
const IN_ASSIGNED_LIST = /\bset\s*(?:var(?:iable)?\s*)?\([^()]*$/i;

/** Hides what a variable is given at a mention of it. A column of the same name is compared, not given a value. */
function hideValueOfVariable(search: Search, start: number, end: number): void {
  const before = search.before(start).slice(-60);
  if (search.at(/(?<=set_config\('[\w.]*)\w+'\s*,\s*/iy, start)) hideConstant(search, search.skip(/'\s*,\s*/y, end));
  if (IN_ASSIGNED_LIST.test(before)) hidePaired(search, start);
  const isGiven = search.isSql(start)
    ? DECLARING.test(before) || search.at(/[\w ()]{0,40}(?::=|\bdefault\b)/iy, end)
    : search.at(/\\?["']?\]?[ \t]*[=:]/y, end) || DECLARING.test(before) || /setvar\s+$/i.test(before);
  if (isGiven) hideValueOf(search, start, end);
}
