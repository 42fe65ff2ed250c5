import { CONTROLS, oneLine } from "./text/terminal.js";

/** How many characters are shown around a difference. */
const CONTEXT = 30;

/** A text as one printable line of at most `most` characters. */
export function excerpt(text: string, most: number): string {
  const line = oneLine(text);
  const characters = line.length > most ? Array.from(line.slice(0, 2 * most + 2)) : [];
  const kept = characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : line;
  return kept.replace(CONTROLS, "\uFFFD");
}

/** The same, but where its start is all that would show, and one of the others starts alike, from near their difference. */
export function differingExcerpt(text: string, others: readonly string[], most: number): string {
  const line = oneLine(text);
  const sharedWith = (other: string): number => {
    let length = 0;
    while (length < line.length && line[length] === other[length]) length++;
    return length;
  };
  const shared = Math.max(0, ...others.map(oneLine).map(sharedWith));
  const start = shared > most - CONTEXT ? line.lastIndexOf(" ", shared - CONTEXT) : -1;
  const isCut = [line, ...others].some((each) => oneLine(each).length > most);
  return excerpt(isCut && start > 0 ? `…${line.slice(start)}` : line, most);
}
