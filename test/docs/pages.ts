// The manual's pages, and what it takes to try the commands that they show.
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { marked } from "marked";
import * as assert from "uvu/assert";
import { cliPath } from "../support/cli.js";
import { createFolder } from "../support/repository.js";

const docs = readdirSync("docs", { recursive: true, encoding: "utf8" }).map((name) => `docs/${name}`);
export const pages = [...readdirSync("."), ...docs].filter((path) => path.endsWith(".md")).sort();

export const isGuide = (page) => page.startsWith("docs/guides/");

/** The page's Markdown tokens of one type, such as `code` or `link`, in order. */
export function tokensOf(page, type) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(page, "utf8")), (token) => void (token.type === type && tokens.push(token)));
  return tokens;
}

const bin = createFolder({ "lineage-delta": `#!/bin/sh\nexec '${process.execPath}' '${cliPath}' "$@"\n` });
chmodSync(join(bin, "lineage-delta"), 0o755);

/** A `PATH` on which `lineage-delta` is the built command. */
export const PATH = bin + delimiter + process.env.PATH;

/** The shown lines must be in the output, in their order. `…` stands for any text. */
export function assertPrinted(command, shown, output) {
  let from = 0;
  for (const piece of shown.flatMap((text) => text.split("…")).map((text) => text.trim())) {
    const start = output.indexOf(piece, from);
    assert.ok(start >= 0, `${command}\ndoes not print, at this point: ${piece}\n${output}`);
    from = start + piece.length;
  }
}
