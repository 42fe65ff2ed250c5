import { excerpt } from "../excerpt.js";

const LONGEST_CODE = 300;
const LONGEST_PROSE = 600;

/** What could end a code span, a table cell, a link or an HTML comment, or be taken for a command in a job's log. */
const UNFIT_FOR_A_SPAN = /[`|<]|\]\(|-->|##\[|\\$|^$/;
/** A name in backticks, a call, or any other run without spaces; each with the sentence's punctuation around it. */
const WORD = /(?<=^|\s)([("']?)(?:`([^`]+)`|([^\s(]+\(\S*\)|\S+?))([.,;:)"'?]{0,3})(?=\s|$)/g;
/** Seven hexadecimal digits could be taken for a commit. */
const PLAIN_WORD = /^(?![\da-fA-F]{7})(\p{L}[\p{L}\p{M}'’-]*|[\d,]+|[…→])$/u;

/** Users' text as inline code, which GitHub and GitLab leave alone: no markup, mention, reference, emoji or link. */
export function code(text: string): string {
  const line = excerpt(text, LONGEST_CODE);
  return UNFIT_FOR_A_SPAN.test(line) ? codeTag(line) : `\`${line}\``;
}

/** As `code`, for where Markdown is not read: inside `<summary>`. */
export function codeTag(text: string): string {
  const punctuation = /[^\p{L}\p{M}\p{N} ._]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=www)\./giu;
  return `<code>${excerpt(text, LONGEST_CODE).replace(punctuation, (mark) => `&#${mark.codePointAt(0)};`)}</code>`;
}

/** A sentence with users' text in it. Escaping does not stop a mention, so all but plain words becomes code. */
export function prose(sentence: string): string {
  return excerpt(sentence, LONGEST_PROSE).replace(WORD, (whole, ...parts: (string | undefined)[]) => {
    const [open, quoted, word = "", close] = parts;
    return PLAIN_WORD.test(word) ? whole : `${open}${code(quoted ?? word)}${close}`;
  });
}

/** Only a web address makes a link. */
export function link(markdown: string, url: string | null): string {
  if (url === null || !/^https?:\/\//.test(url)) return markdown;
  const percentEncoded = (mark: string): string =>
    Buffer.from(mark).toString("hex").toUpperCase().replace(/../g, "%$&");
  return `[${markdown}](${url.replace(/[^\w%#&*+,./:;=?@~-]/gu, percentEncoded)})`;
}
