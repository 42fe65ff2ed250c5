import { Refusal } from "./errors.js";

export function backquoted(...parts: readonly string[]): string {
  return parts.map((part) => `\`${part.replaceAll("`", "``")}\``).join(".");
}

/** For a statement that is sent. Hive replaces `${…}` before it reads one, even between quotes. */
export function quotedName(...parts: readonly string[]): string {
  if (parts.some((part) => part.includes("${")))
    throw new Refusal("A name contains ${, which Hive would read as a variable.");
  return backquoted(...parts);
}

/** Hive and Spark both read octal escapes. */
export function quotedText(text: string): string {
  return `'${text.replace(/['"\\$;\n\r]/g, (special) => `\\${special.charCodeAt(0).toString(8).padStart(3, "0")}`)}'`;
}
