import picocolors from "picocolors";

export interface TextStyle {
  readonly color: boolean;
}

export type Palette = Readonly<Record<"bold" | "cyan" | "dim" | "green" | "red" | "yellow", (text: string) => string>>;

const [COLOURED, PLAIN] = [paletteWith({ color: true }), paletteWith({ color: false })];

function paletteWith({ color }: TextStyle): Palette {
  const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(color);
  return { bold, cyan, dim, green, red, yellow };
}

export function paletteOf({ color }: TextStyle): Palette {
  return color ? COLOURED : PLAIN;
}

// Controls, line separators, marks that reorder text and lone surrogates. A `\p{…}` class would slow every start.
// eslint-disable-next-line no-control-regex
export const CONTROLS = /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;
// GitHub's runner obeys `##[name]` anywhere in a line, and `::name` at its start, which is where a path or a name may be.
const WORKFLOW_COMMANDS = /(##)(\[)|^(\s*:)(:)/g;
const UNUSUAL = /[^ -~]|##|::/;
const SHORT_ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

/** Users' text as part of one line, in which neither a terminal nor a workflow runner finds anything to obey. */
export function terminalSafe(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replace(CONTROLS, (control) => SHORT_ESCAPES.get(control) ?? unicodeEscape(control))
    .replace(WORKFLOW_COMMANDS, "$1$3\\$2$4");
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** SQL without its layout. */
export function oneLine(sql: string): string {
  return sql.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
