import { CONTROLS, oneLine } from "./text/terminal.js";

/** A text as one printable line of at most `most` characters. */
export function excerpt(text: string, most: number): string {
  const line = oneLine(text);
  const characters = line.length > most ? Array.from(line.slice(0, 2 * most + 2)) : [];
  const kept = characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : line;
  return kept.replace(CONTROLS, "\uFFFD");
}
