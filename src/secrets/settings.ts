// A value that is given to a name: an option, a variable, a column, a parameter of a connection string.
import { hideFallbacks } from "./fallbacks.js";
import { hideList, hidePaired } from "./lists.js";
import { isSecretName, NAME_CUES } from "./names.js";
import { hidePreceding } from "./preceding.js";
import type { Rule, Search } from "./search.js";
import { followName, GAP, hideBare, hideConstant, hideFlagValue, hideRest, quotedAt, STRING_END } from "./values.js";

const NAME_START = /(?<=(?<![\w.-])([\w.-]{0,200}))/y;
const NAME_END = /(?:[.-]?\w){0,200}/y;
const PARTITION = /(?<=\w\/)\w+=[^\s/,;]*\//y;
const IN_JDBC_URL = /\bjdbc:\S*$/;

export const namedSecrets: Rule = {
  cues: NAME_CUES,
  read(search, cue) {
    const start = cue - (search.at(NAME_START, cue)?.[1]?.length ?? 0);
    const end = search.skip(NAME_END, cue);
    // A folder such as `/token=abc/` is a partition.
    const isPartition = search.at(PARTITION, start) !== null && !IN_JDBC_URL.test(search.before(start));
    if (isPartition || !isSecretName(search.text.slice(start, end))) return;
    hideValueOf(search, start, end);
    if (search.at(/["`\]]?\s*[,);]/y, end)) hidePaired(search, start);
  },
};

const NAME_CLOSER = /\\{0,3}(?:''|["'`])\]?|\]/y;
const TYPE = String.raw`(?:constant\s+)?(?:n?(?:var)?char\w*|character(?: varying)?|text|string|str|bytea|bytes|(?:var)?binary|raw|sysname)\b(?:\s*\(\s*\w+\s*\))?(?:\s+not null)?`;
const DECLARED_TYPE = String.raw`(?:(?:as\s+|:\s*)?${TYPE}\s*)?`;
const OPERATOR = new RegExp(
  [
    String.raw`${DECLARED_TYPE}(?::=|=>|==|=|<=>|<>|!=|->|:-|(?:set\s+)?default\b)`,
    // YAML's and JSON's colon, a full-width one, and `=` within a URL.
    ":(?!:)|：|%3d",
    // These are words of prose too, unless a string follows.
    String.raw`(?:to|as|value|like|is(?:\s+not)?\s+distinct\s+from|for\s+\S+\s*=)(?=\s*['$])`,
  ].join("|"),
  "iy",
);
/** Calls whose arguments pair a name with a value. */
const PAIRING =
  /(?:map|struct|object|object_construct|option|config|conf|\bset\w*|put|env|env_var|get|text|header|withcolumn)\s*\((?:(?:(?:[^(),]|\([^()]*\))*,){2})*\s*[a-z]?\\?['"]$/i;
const OPTIONS_OPEN = String.raw`(?:options|properties|credentials|encryption|connection|with|secret\s+\w+)\s*=?\s*\(`;
const AMONG_OPTIONS = [
  new RegExp(String.raw`${OPTIONS_OPEN}[^()]*$`, "i"),
  // Past strings that hold brackets.
  new RegExp(String.raw`${OPTIONS_OPEN}(?:'[^']*'|"[^"]*"|[^()'"])*['"]?$`, "i"),
  /\b(?:user|role|login)\s+\w+\s+(?:with\s+)?$/i,
  /\b(?:create|modify|alter)\s+(?:user|role|login)\b[^;]*$/i,
];
/** A function that leaves a value what it is, or its digest: `md5(password) = '…'`. */
const IN_CONVERSION = /\b(?:md5|sha\d*|lower|upper|trim)\((?:\w+\.)?$/i;

function isAmongOptions(before: string): boolean {
  return AMONG_OPTIONS.some((pattern) => pattern.test(before));
}

/** Hides what is given to the name at a span, whichever way it is given. */
export function hideValueOf(search: Search, start: number, end: number): void {
  const before = search.before(start);
  hidePreceding(search, start, before);
  hideFallbacks(search, start, end, before);
  const isQuoted = /["'`[]$/.test(before);
  const afterName = isQuoted ? search.skip(NAME_CLOSER, end) : end;
  const operator = search.skip(GAP, IN_CONVERSION.test(before) ? search.skip(/\)/y, afterName) : afterName);
  const afterOperator = search.skip(OPERATOR, operator);
  if (afterOperator > operator) return hideAssigned(search, start, operator, afterOperator);

  if (/(?:\\set|\\setenv|:setvar)\s+$/i.test(before)) return hideRest(search, operator, /[^\r\n]*/y);
  // Oozie's `<arg>--password</arg><arg>value</arg>`
  const argument = search.at(/<\/\w+>\s{0,200}<\w+>([^<]{1,4000})/dy, end)?.indices?.[1];
  if (search.text[start] === "-" && argument) return search.hide({ start: argument[0], end: argument[1] });
  if (search.text[start] === "-" && !search.isSql(start)) return hideFlagValue(search, end);
  if (afterName > end && search.text[operator] === "," && PAIRING.test(before)) {
    const value = search.skip(GAP, operator + 1);
    if (!hideConstant(search, value)) followName(search, value);
  } else if (operator > afterName || search.isSql(start)) {
    hideAdjacent(search, start, operator);
  }
  if (search.at(/\s+(?:not\s+)?in\s*\(\s*'/iy, afterName)) hideList(search, search.skip(/[^(]*\(/y, afterName));
  // XML, and YAML's lists of names and values.
  const element = search.at(/(?:<\/name>\s*<value>|>|["']?\s+value(?::[ \t]+|=))["']?([^<"'\r\n]{1,4000})/dy, end)
    ?.indices?.[1];
  if (element && /(?:<|<name>|name(?::\s+|=)["']?)$/.test(before)) search.hide({ start: element[0], end: element[1] });
}

/** `password 'value'`, as options have it. */
function hideAdjacent(search: Search, name: number, value: number): void {
  const isSql = search.isSql(name);
  if (quotedAt(search, value)) {
    if (search.isQuotedName(value) && !isAmongOptions(search.before(name))) return;
    if (isSql || !search.at(STRING_END, value)) hideConstant(search, value);
  } else if (isSql && isAmongOptions(search.before(name))) {
    if (search.at(/\d/y, value)) hideBare(search, value);
    else if (search.at(/[$:{]/y, value)) followName(search, value);
    else hideConstant(search, value);
  } else if (isSql && search.text[value] === ":") {
    followName(search, value);
  }
}

/** After a quote that was left open, a parameter of a connection string seems to be SQL. */
const IN_CONNECTION_STRING = /(?:[?&]|\w;|\w=[^\s,]+ )$/;
const WHOLE_STRING = /(['"])[^\s'"]+\1(?!\w)/y;
/** A program's call or attribute, as in `password = settings.password`. */
const COMPUTED = /(?<= = )(?:[\w.]+[([]|[a-z_]+\.[a-z_]+(?![^\s,);]))/y;

function hideAssigned(search: Search, name: number, operator: number, afterOperator: number): void {
  const before = search.before(name);
  if (search.isSql(operator) && !IN_CONNECTION_STRING.test(before))
    return hideInSql(search, before, search.skip(GAP, afterOperator));

  const value = search.skip(/[ \t]{0,200}/y, afterOperator);
  if (search.at(STRING_END, value) && !search.at(WHOLE_STRING, value)) {
    const joined = search.skip(/['"]\s*(?:\|\||\+|,)\s*/y, value);
    if (joined > value && !hideConstant(search, joined)) followName(search, joined);
    return;
  }
  if (hideConstant(search, value)) return;
  const isSetting = /\bset\s+(?:\w+:)?$/i.test(before) && !/\bupdate\b[^;]*$/i.test(before);
  const yamlIndent = search.text[operator] === ":" ? /(?:^|\n)([ \t-]*)$/.exec(before)?.[1] : undefined;
  if (isSetting) hideRest(search, value, /[^;\r\n]*/y);
  else if (yamlIndent !== undefined) hideRest(search, value, yamlValue(yamlIndent.length));
  else if (!search.at(COMPUTED, value)) hideBare(search, value);
}

/** The rest of the line, or a block of lines that are indented further. */
function yamlValue(indent: number): RegExp {
  return new RegExp(String.raw`[|>][+-]?(?:\r?\n[ \t]{${indent + 1}}.*)+|.*`, "y");
}

/** Outside a list of options, a name is a column or a variable, and a short number is no password. */
function hideInSql(search: Search, before: string, value: number): void {
  const isOption = isAmongOptions(before);
  if ((search.isQuotedName(value) && !isOption) || hideConstant(search, value)) return;
  if (isOption || search.at(/\d{5}/y, value)) hideBare(search, value);
  else if (search.at(/[@:${]|(?<=(?::=|=>)\s*)/y, value)) followName(search, value);
}
