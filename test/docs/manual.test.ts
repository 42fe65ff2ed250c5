// Tries what the pages show, each block in a new repository of examples/. `publish` and `schemas` get a DataHub stand-in.
// The guides' commands build on each other, so guides.test.ts runs those.
//
//   sh        Each lineage-delta command must do its job (status 0 or 1). Other lines are not run.
//   console   The same for each `$ lineage-delta …`, and the lines under it must be in its output, in order. `…` stands for any text.
//   yaml      Must be a valid lineage-delta.yml, unless it is a workflow, a pre-commit file or a DataHub recipe.
//   js, ts    Must run, if it imports "lineage-delta".
//
// A block opts out with the word `untested` after its language: ```sh untested
// With a word such as `dbt` or `programs` there, the repository is of that folder of examples/.
// With the word `breaking`, removing the column `discount` from the example's DDL is staged.
// Blocks with a word such as `file=a.sql` are the only files that the next `console` block finds.
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseConfig } from "../../src/project/config/parse.js";
import { runProgram } from "../support/cli.js";
import { startDataHub } from "../support/datahub.js";
import { createFolder, createRepository } from "../support/repository.js";
import { assertPrinted, isGuide, pages, PATH, tokensOf } from "./pages.js";

const COMMAND = /^(?:\$ )?(?:\w+=\S+ +)*(?:npx --no(?:-install)? lineage-delta|(?:\S+\/\.bin\/)?lineage-delta|node dist\/cli\.js)( .*)/;
const OTHER_YAML = /^[\s-]*(jobs|steps|uses|on|permissions|repos?|source):/m;
const FROM_THE_REGISTRY = /\b(npx|npm (i|install|add|exec)|yarn (add|dlx)|pnpm (add|dlx))( +-(?!-no\b)\S+)* +lineage-delta(?![\w-])/;

const EXAMPLES = ["dbt", "notebooks", "programs", "scripts"];
const DISCOUNT = /^ +discount .*\n|, discount DECIMAL\(10, 2\)/m;

/** On `main`, two commits long, with a copy of that branch as `origin/main`. */
function warehouse(words) {
  const repository = createRepository({ ".gitignore": "node_modules\n" });
  const example = words.find((word) => EXAMPLES.includes(word));
  cpSync(join("examples", example ?? ""), repository.folder, { recursive: true });
  repository.git("update-ref", "refs/remotes/origin/main", repository.commit());
  if (words.includes("breaking")) {
    const path = example ? "ddl/tables.sql" : "ddl/orders.sql";
    repository.stage({ [path]: readFileSync(join(repository.folder, path), "utf8").replace(DISCOUNT, "") });
  }
  return repository;
}

function commandsOf(text) {
  return text.replace(/\\\n/g, " ").split(/^(?=\$ )/m).flatMap((part) => {
    const lines = part.trimEnd().split("\n");
    const shown = part.startsWith("$ ") ? lines.splice(1) : [];
    return lines.flatMap((line) => COMMAND.exec(line)?.[1] ?? []).map((args) => ({ line: `lineage-delta${args}`, shown }));
  });
}

async function runCommands(commands, words, files) {
  const folder = files.length > 0 ? createFolder(Object.fromEntries(files)) : warehouse(words).folder;
  for (const { line, shown } of commands) {
    // The server listens on loopback, and does not keep the process alive.
    const env = /^lineage-delta (publish|schemas)/.test(line) ? { PATH, DATAHUB_GMS_URL: (await startDataHub()).url } : { PATH };
    const { status, stdout, stderr } = await runProgram("bash", folder, ["-o", "pipefail", "-c", line], { env });
    assert.ok(status === 0 || status === 1, `${line}\n${stderr}`);
    assertPrinted(line, shown, stdout + stderr);
  }
}

async function runScript(text, words) {
  const repository = warehouse(words);
  repository.write({ "example.mts": text });
  mkdirSync(join(repository.folder, "node_modules"));
  symlinkSync(resolve("."), join(repository.folder, "node_modules/lineage-delta"));
  const { status, stderr } = await runProgram(process.execPath, repository.folder, ["--import", import.meta.resolve("tsx"), "example.mts"]);
  assert.is(status, 0, stderr);
}

function trialOf({ lang = "", text }, files) {
  const [language, ...words] = lang.split(" ");
  if (words.includes("untested")) return null;
  if (/^ya?ml$/.test(language)) return OTHER_YAML.test(text) ? null : () => parseConfig("the block", text);
  if (/^[jt]s$/.test(language)) return text.includes('from "lineage-delta"') ? () => runScript(text, words) : null;
  const commands = /^(sh|bash|console)$/.test(language) ? commandsOf(text) : [];
  return commands.length > 0 ? () => runCommands(commands, words, files) : null;
}

for (const page of pages) {
  const blocks = tokensOf(page, "code");
  const files = [];
  for (const block of blocks) {
    const path = /\bfile=(\S+)/.exec(block.lang)?.[1];
    if (path) files.push([path, `${block.text}\n`]);
    const isConsole = /^console\b/.test(block.lang);
    const trial = isConsole && isGuide(page) ? null : trialOf(block, isConsole ? files.splice(0) : []);
    if (trial) test(`${page}: ${block.text.split("\n")[0]}`, trial);
  }
  test(`${page} fetches no package of this name from the public registry`, () => {
    for (const { text } of blocks) assert.not.match(text.replaceAll("--no-install", "--no"), FROM_THE_REGISTRY);
  });
}

test.run();
