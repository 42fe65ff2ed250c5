import { CONTROLS } from "../../text/terminal.js";
import { html, svg } from "./dom.js";

export const FONT_FAMILY = "system-ui, sans-serif";

export interface Lettering {
  readonly x: number;
  /** Of the baseline. */
  readonly y: number;
  readonly size: number;
  readonly weight?: number;
  readonly anchor?: "middle" | "end";
  /** A wider text loses its middle, since names often differ only at the end. */
  readonly room: number;
  readonly look?: string;
}

/** More characters than any card has room for. */
const LONGEST = 80;
const ruler = html("canvas").getContext("2d");

/** XML cannot hold every character, and some would reorder the text around them. */
export const printable = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .replace(CONTROLS, "\uFFFD")
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD");

export function widthOf(text: string, size: number, weight = 400): number {
  if (!ruler) return text.length * size;
  ruler.font = `${weight} ${size}px ${FONT_FAMILY}`;
  return ruler.measureText(text.slice(0, 2 * LONGEST)).width;
}

export function lettered(
  written: string,
  { x, y, size, weight = 400, anchor, room, look = "" }: Lettering,
): SVGElement {
  const whole = printable(written);
  const characters = Array.from(whole);
  let text = whole;
  for (let kept = Math.min(characters.length - 1, LONGEST); kept > 1 && widthOf(text, size, weight) > room; kept--) {
    const tail = Math.ceil(kept / 3);
    text = [...characters.slice(0, kept - tail), "…", ...characters.slice(-tail)].join("");
  }
  const font = { "font-size": size, "font-weight": weight, "text-anchor": anchor };
  return svg("text", { x, y, ...font, class: text === whole ? look : `${look} cut` }, text);
}
