import { type Palette, paletteOf, type TextStyle } from "./terminal.js";

export interface Screen extends Palette {
  /** How many cells of a terminal a text without colour fills. */
  readonly widthOf: (text: string) => number;
}

const BEYOND_ASCII = /[^ -~]/;

/** The tables of character widths take longer to load than a whole review, so a draft shows if they are needed. */
export async function drawn(style: TextStyle, draw: (screen: Screen) => string): Promise<string> {
  const palette = paletteOf(style);
  let isExact = true;
  const lengthOf = (text: string): number => {
    isExact &&= !BEYOND_ASCII.test(text);
    return text.length;
  };
  const draft = draw({ widthOf: lengthOf, ...palette });
  return isExact ? draft : draw({ ...palette, widthOf: (await import("string-width")).default });
}
