// The items between two brackets, read without a grammar.
import type { Search } from "./search.js";
import type { Span } from "./spans.js";
import { GAP, quotedAt } from "./values.js";

export interface Argument {
  /** Its strings and long numbers, at any depth. */
  readonly constants: Span[];
  readonly names: string[];
  tokens: number;
  /** Whether it holds `name = value`. */
  hasSetting: boolean;
  /** Whether a string comes before any name. */
  startsWithString: boolean;
}

/** What stands beside a key, and is none: a cipher's mode, a digest, a character set, a format. */
const MODE =
  /^(?:(?:aes|3?des|bf|sm4|ecb|cbc|gcm|ctr|[co]fb\d*|pad|pkcs|padding|none|default|md5|sha|hmac|utf|iso|us|ascii|latin|gbk?|big|cp|windows|shift_jis|euc|[bl]e|hex|base|escape|nosign|parquet|orc|avro|auto|csv|tsv|json|tabseparated|withnames|eachrow)(?:[-_/: ]|\d{1,5}(?!\d))*)+$|^(?:[a-z0-9-]+-(?:algo|mode|level)=\w+,? ?)+$|^\$\./i;

export function hideArgument(search: Search, { constants, names }: Argument): void {
  for (const name of names) search.follow(name);
  for (const constant of constants) {
    const value = search.text.slice(constant.start, constant.end);
    if (value.length > 60 || !MODE.test(value)) search.hide(constant);
  }
}

/** Whether it is made of constants. What follows a string may be the rest of a statement that lacks a bracket. */
export function isConstant({ names, startsWithString }: Argument): boolean {
  return names.length === 0 || startsWithString;
}

const TOKEN = /\$?\{\{?[^{}\n]{1,200}\}\}?|:['"]\w+['"]|"[^"\n]{1,200}"|::\w+|[\w.]+|[^]/y;
const MOST_TOKENS = 2000;
const MOST_DEPTH = 64;

/** Reads from after an opening bracket to its closing one, or as far as a broken call goes. */
export function argumentsAt(search: Search, start: number): { all: Argument[]; next: number } {
  let argument = noArgument();
  const all = [argument];
  let at = start;
  for (let depth = 1, tokens = 0, previous = ""; depth > 0 && depth < MOST_DEPTH && tokens < MOST_TOKENS; tokens++) {
    at = search.skip(GAP, at);
    const quoted = search.isQuotedName(at) ? null : quotedAt(search, at);
    const token = quoted ? "'" : (search.at(TOKEN, at)?.[0] ?? ";");
    if (token === ";" || (depth === 1 && /^from$/i.test(token))) break;
    // Where the comma was forgotten, a message would quote the key.
    const lacksComma = quoted !== null && all.length === 1 && argument.tokens === 1 && /\w$/.test(previous);
    if (depth === 1 && (token === "," || lacksComma)) all.push((argument = noArgument()));
    if (token === "(" || token === "[") depth++;
    else if (token === ")" || token === "]") depth--;
    else if (token !== "," && token !== "@") argument.tokens++;
    if (quoted && argument.names.length === 0) argument.startsWithString = true;
    if (token === "=") argument.hasSetting = true;

    // `current_setting('app.key')` names a variable.
    if (quoted && search.at(/(?<=(?:setting|variable|env)\()/iy, at))
      argument.names.push(search.text.slice(quoted.start, quoted.end));
    else if (quoted) argument.constants.push(quoted);
    else if (/^(?:0x\w+|\d{4,})$/i.test(token)) argument.constants.push({ start: at, end: at + token.length });
    else if (/\p{L}/u.test(token) && !token.startsWith("::") && search.text[at + token.length] !== "(")
      argument.names.push(/([\p{L}\w]+)[}'" ]*$/u.exec(token)?.[1] ?? "");
    at = quoted ? quoted.next : at + token.length;
    previous = token;
  }
  return { all, next: at };
}

function noArgument(): Argument {
  return { constants: [], names: [], tokens: 0, hasSetting: false, startsWithString: false };
}
