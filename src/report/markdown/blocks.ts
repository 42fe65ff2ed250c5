import type { Diagnostic } from "../../lineage/model.js";
import { code } from "./inline.js";

export const SEVERITY_MARKS: Record<Diagnostic["severity"], string> = { error: "❌", warning: "⚠️" };

/** Blocks one after another. An empty one is no block. */
export function blocks(...parts: readonly (string | readonly string[])[]): string {
  return parts
    .flat()
    .filter((part) => part !== "")
    .join("\n\n");
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

/** A column that is empty in every row is left out. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const filled = header.map((_, index) => rows.some((cells) => cells[index] !== ""));
  const line = (cells: readonly string[]): string => `| ${cells.filter((_, index) => filled[index]).join(" | ")} |`;
  return [header, header.map(() => ":--"), ...rows].map(line).join("\n");
}

/** The title is HTML. */
export function folded(title: string, body: string): string {
  return body === "" ? "" : `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}

export function diagram(mermaid: string): string {
  return `\`\`\`mermaid\n${mermaid}\n\`\`\``;
}

/** Lines of plain text. Unlike a fence, an indent cannot be closed from inside. */
export function verbatim(text: string): string {
  return text.trimEnd().replace(/^/gm, "    ");
}

/** Says how many of a list's items come after the first `most`. */
export function remainder(items: readonly unknown[], most: number): string {
  return items.length > most ? `… and ${(items.length - most).toLocaleString("en")} more` : "";
}

/** The first of some texts as code, and then how many more there are. */
export function codes(texts: readonly string[], most: number): string[] {
  return [...texts.slice(0, most).map(code), remainder(texts, most)].filter((text) => text !== "");
}
