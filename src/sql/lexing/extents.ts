// Where the longer and rarer tokens end. Each function takes the offset at which its token starts.
import { BACKSLASH, isDigit, LINE_FEED, SEMICOLON, SLASH, STAR } from "./characters.js";

export const UNCLOSED = -1;

const CARRIAGE_RETURN = 0x0d;
const NUMBER = /0x[\da-f]*|0b[01]+\b|(?:\d+(?:_\d{3})*(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?(?:(?:bd|[lsydf])(?!\w))?/iy;
const STANDARD_OPERATOR = /<=>|->>|!~~?\*?|~~?\*?|<>|<=|>=|!=|\^=|==|=>|->|::|:=|\|\||\|>|&&|<<|![<>]|[^]/y;
const FREE_OPERATOR = /::|:=|(?:(?!--|\/\*)[-+*/<>=~!@#%^&|?]){1,63}|[^]/y;
const COPY_DATA_END = /^\\\.\r?$/gm;
const COMMAND_PART = /[^;'"\\-]+|\\[^]|--.*|'(?:[^'\\\n]|\\.){0,4096}'|"(?:[^"\\\n]|\\.){0,4096}"|[^;]/y;

/** The end of what a sticky pattern matches at `start`; `start` itself if it does not match. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

export function lineEnd(text: string, start: number): number {
  let position = start;
  for (; position < text.length; position++) {
    const code = text.charCodeAt(position);
    if (code === LINE_FEED || code === CARRIAGE_RETURN) break;
  }
  return position;
}

export function digitRunEnd(text: string, start: number): number {
  let end = start;
  while (end < text.length && isDigit(text.charCodeAt(end))) end++;
  return end;
}

export function numberEnd(text: string, start: number): number {
  return matchEnd(NUMBER, text, start);
}

export function standardOperatorEnd(text: string, start: number): number {
  return matchEnd(STANDARD_OPERATOR, text, start);
}

/** PostgreSQL's rule: `a<-1` is `a < -1`, for only an operator with an unusual character may end in a sign. */
export function freeOperatorEnd(text: string, start: number): number {
  let end = matchEnd(FREE_OPERATOR, text, start);
  if (end === start + 1 || /[~!@#%^&|?]/.test(text.slice(start, end))) return end;
  while (end > start + 1 && "+-".includes(text.charAt(end - 1))) end--;
  return end;
}

/** A doubled closing quote stands for itself. So does the character after `escape`. */
export function quoteEnd(text: string, start: number, closer: number, escape: typeof BACKSLASH | null): number {
  for (let position = start + 1; position < text.length; position++) {
    const code = text.charCodeAt(position);
    if (code === escape) position++;
    else if (code === closer) {
      if (position + 1 === text.length || text.charCodeAt(position + 1) !== closer) return position + 1;
      position++;
    }
  }
  return UNCLOSED;
}

/** Inside another string, `''` opens and closes, and `''''` stands for a quote. */
export function doubledQuoteEnd(text: string, start: number): number {
  let position = text.indexOf("''", start + 2);
  while (position >= 0 && text.startsWith("''''", position)) position = text.indexOf("''", position + 4);
  return position < 0 ? UNCLOSED : position + 2;
}

export function fenceEnd(text: string, start: number, opener: string, closer: string): number {
  const position = text.indexOf(closer, start + opener.length);
  return position < 0 ? UNCLOSED : position + closer.length;
}

export function nestedCommentEnd(text: string, start: number): number {
  let depth = 0;
  for (let position = start; position < text.length - 1; position++) {
    const code = text.charCodeAt(position);
    if (code === SLASH && text.charCodeAt(position + 1) === STAR) {
      depth++;
      position++;
    } else if (code === STAR && text.charCodeAt(position + 1) === SLASH) {
      position++;
      if (--depth === 0) return position + 1;
    }
  }
  return UNCLOSED;
}

/** A command's text is not SQL, so a quote hides a `;` only if it is closed on its line. */
export function commandEnd(text: string, start: number): number {
  let position = start;
  while (position < text.length && text.charCodeAt(position) !== SEMICOLON) {
    position = matchEnd(COMMAND_PART, text, position);
  }
  return position;
}

export function copyDataEnd(text: string, start: number): number {
  COPY_DATA_END.lastIndex = start;
  return COPY_DATA_END.test(text) ? COPY_DATA_END.lastIndex : text.length;
}
