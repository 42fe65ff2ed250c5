// Follows each guide from top to bottom as a reader would, starting in a checkout.
//
//   console   Each `$ command` is run, and the lines under it must be in its output. It must fail if they show an error.
//   diff      The edit is made to the file that the block's first line names.
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { runProgram } from "../support/cli.js";
import { createFolder } from "../support/repository.js";
import { assertPrinted, isGuide, pages, PATH, tokensOf } from "./pages.js";

class Terminal {
  home = createFolder({ "checkout/README.md": "" });
  folder = join(this.home, "checkout");
  refusals = 0;

  constructor() {
    symlinkSync(resolve("examples"), join(this.folder, "examples"));
  }

  async run(text) {
    for (const part of text.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = part.trimEnd().split("\n");
      const env = { PATH, LAST_FOLDER: join(this.home, "last-folder") };
      const script = `trap 'printf %s "$PWD" > "$LAST_FOLDER"' EXIT; exec 2>&1; ${command}`;
      const { status, stdout } = await runProgram("bash", this.folder, ["-c", script], { env });
      this.folder = readFileSync(env.LAST_FOLDER, "utf8");
      assert.is(status, shown.some((line) => line.includes(": error: ")) ? 1 : 0, `${command}\n${stdout}`);
      assertPrinted(command, shown, stdout);
      if (command.startsWith("git commit") && status === 1) this.refusals++;
    }
  }

  edit(text) {
    const [header, ...lines] = text.split("\n");
    const path = join(this.folder, header.replace("--- ", ""));
    const without = (mark) => lines.filter((line) => !line.startsWith(mark)).map((line) => `${line.slice(1)}\n`).join("");
    const pieces = readFileSync(path, "utf8").split(without("+"));
    assert.is(pieces.length, 2, `this edit must fit in exactly one place:\n${text}`);
    writeFileSync(path, pieces.join(without("-")));
  }
}

for (const page of pages.filter(isGuide)) {
  test(`${page} works as shown, and the hook refuses its break`, async () => {
    const terminal = new Terminal();
    for (const { lang, text } of tokensOf(page, "code")) {
      if (lang === "console") await terminal.run(text);
      if (lang === "diff") terminal.edit(text);
    }
    assert.ok(terminal.refusals > 0);
  });
}

test.run();
