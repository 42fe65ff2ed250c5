import { existsSync, chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { cliPath, runCli, runProgram } from "../support/cli.js";
import { createFolder, createRepository, TestRepository } from "../support/repository.js";
import { inFolder, shop, withNote, withoutDiscount } from "../support/shop.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const SILENT = { status: 0, stdout: "", stderr: "" };

function hooked(files?) {
  const repository = createRepository(files);
  repository.write({ ".git/hooks/pre-commit": `#!/bin/sh\nexec "${cliPath}" diff --staged\n` });
  chmodSync(join(repository.folder, ".git/hooks/pre-commit"), 0o755);
  return repository;
}

function commit({ folder }, ...args) {
  return runProgram("git", folder, ["commit", "--quiet", "--message=Change", ...args]);
}

function assertRefused({ status, stderr }, code = "missing-column") {
  assert.match(stderr, code);
  assert.is(status, 1);
}

test("a break is refused, with its place in a file that is not staged", async () => {
  const repository = hooked(shop);
  repository.stage(withoutDiscount);
  const outcome = await commit(repository);
  assertRefused(outcome);
  assert.match(outcome.stderr, "marts/revenue.sql:2");
});

test("what is staged counts, not what is on disk", async () => {
  const repository = hooked(shop);
  repository.stage(withNote);
  repository.write(withoutDiscount);
  assert.is((await commit(repository)).status, 0);
  repository.stage(withoutDiscount);
  repository.write(shop);
  assertRefused(await commit(repository));
});

test("the staged configuration counts, not the one on disk", async () => {
  const repository = hooked({ ...shop, "lineage-delta.yml": "fail_on: error" });
  repository.stage(withoutDiscount);
  repository.write({ "lineage-delta.yml": "fail_on: never" });
  assertRefused(await commit(repository));
});

for (const include of ["*.q", "*.{q,r}", "*", "!*.md"]) {
  test(`a file that only "${include}" includes is judged, with the configuration cached too`, async () => {
    const repository = hooked({ "lineage-delta.yml": `include: ["${include}"]\nexclude: ["*.yml"]` });
    repository.stage({ "a.Q": "SELECT a FROM WHERE" });
    assertRefused(await commit(repository), "syntax-error");
    assertRefused(await commit(repository), "syntax-error");
  });
}

test("commit -a", async () => {
  const repository = hooked(shop);
  repository.write(withoutDiscount);
  assertRefused(await commit(repository, "--all"));
});

test("commit PATH judges those paths alone, from a subfolder too", async () => {
  const repository = hooked({ ...shop, "notes.md": "" });
  repository.stage({ ...withoutDiscount, "notes.md": "text" });
  assert.equal(await commit(repository, "notes.md"), SILENT);
  repository.git("reset");
  assertRefused(await commit({ folder: join(repository.folder, "ddl") }, "orders.sql"));
});

test("a linked worktree", async () => {
  const worktree = new TestRepository(createFolder());
  hooked(shop).git("worktree", "add", worktree.folder);
  worktree.write(withoutDiscount);
  assertRefused(await commit(worktree, "--all"));
});

test("a repository whose git directory is elsewhere", async () => {
  const { folder } = hooked(shop);
  const workTree = createFolder({ ...shop, ...withoutDiscount });
  assertRefused(
    await runProgram("git", workTree, [
      `--git-dir=${folder}/.git`,
      `--work-tree=${workTree}`,
      "commit",
      "-am",
      "Change",
    ]),
  );
});

test("the first commit", async () => {
  const repository = hooked();
  repository.stage({ "a.sql": "SELECT a FROM WHERE" });
  assertRefused(await commit(repository), "syntax-error");
  repository.stage({ "a.sql": null, ...shop });
  assert.is((await commit(repository)).status, 0);
});

test("a file that is only announced with add -N is not staged", async () => {
  const repository = hooked(shop);
  repository.write({ "new.sql": "SELECT a FROM WHERE" });
  repository.git("add", "--intent-to-add", "new.sql");
  assert.equal(await runCli(repository.folder, ["diff", "--staged"]), SILENT);
});

function merging(theirs, ours) {
  const repository = hooked({ ...shop, "notes.md": "start" });
  repository.git("switch", "--create", "other");
  repository.commit(theirs);
  repository.git("switch", "main");
  repository.commit(ours);
  repository.git("merge", "--no-commit", "--strategy-option=ours", "other");
  return repository;
}

test("a merge is not blamed for what the other branch had", async () => {
  assert.is((await commit(merging(withoutDiscount, { "notes.md": "ours" }))).status, 0);
});

test("a merge is blamed for what neither branch had", async () => {
  const theirs = { ...withoutDiscount, "marts/revenue.sql": null };
  assertRefused(await commit(merging(theirs, { "new.sql": "CREATE VIEW dw.cuts AS SELECT discount FROM dw.orders" })));
});

test("also where it brings in a reader of a view that this branch removed", async () => {
  const theirs = { "new.sql": "SELECT id FROM dw.revenue" };
  const { status, stderr } = await commit(merging(theirs, { "marts/revenue.sql": null }));
  assert.is(status, 1);
  assert.match(stderr, /new\.sql:1:16: error: .*dw\.revenue.*\[missing-table\]/);
});

test("a conflict is named", async () => {
  const repository = merging(withoutDiscount, withNote);
  repository.git("merge", "--abort");
  assert.throws(() => repository.git("merge", "other"));
  const { status, stderr } = await runCli(repository.folder, ["diff", "--staged"]);
  assert.equal(
    [status, stderr],
    [2, "lineage-delta: ddl/orders.sql has a merge conflict; resolve it and stage the result first.\n"],
  );
});

test("a broken configuration is refused, but does not block its repair", async () => {
  const repository = hooked(shop);
  repository.stage({ "lineage-delta.yml": "dialekt: spark" });
  assert.match((await commit(repository)).stderr, 'lineage-delta.yml:1:1: unknown key "dialekt"');
  repository.commit({ "lineage-delta.schemas.json": "{" });
  repository.stage({ "lineage-delta.yml": "dialect: spark", "lineage-delta.schemas.json": null });
  assert.equal(await commit(repository), SILENT);
});

test("git's own settings in the environment cause no noise", async () => {
  const repository = hooked(shop);
  repository.stage({ "notes.md": "text" });
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "safe.directory",
    GIT_CONFIG_VALUE_0: "*",
    EDITOR: "vi",
    GIT_SSH_COMMAND: "ssh",
  };
  assert.equal(
    await runProgram("git", repository.folder, ["-c", "color.ui=always", "commit", "-qm", "Change"], { env }),
    SILENT,
  );
});

for (const flag of ["--literal-pathspecs", "--glob-pathspecs", "--icase-pathspecs"]) {
  test(`git ${flag} does not hide a break in a subfolder's project`, async () => {
    const repository = hooked(inFolder("sub", { ...shop, "lineage-delta.yml": "" }));
    repository.write({ ".git/hooks/pre-commit": `#!/bin/sh\nexec "${cliPath}" diff --staged --config sub\n` });
    repository.stage(inFolder("sub", withoutDiscount));
    assertRefused(await runProgram("git", repository.folder, [flag, "commit", "-qm", "Change"]));
  });
}

async function gitProcessesOfHook(repository) {
  const git = (await runProgram("sh", root, ["-c", "command -v git"])).stdout.trim();
  const spy = createFolder({ git: `#!/bin/sh\necho "$1" >> "$(dirname "$0")/log"\nexec "${git}" "$@"\n` });
  chmodSync(join(spy, "git"), 0o755);
  await runCli(repository.folder, ["diff", "--staged"], { env: { PATH: spy + delimiter + process.env.PATH } });
  return readFileSync(join(spy, "log"), "utf8").trim().split("\n").length;
}

test("the number of git processes does not grow with the change", async () => {
  const countFor = async (count) => {
    const views = (extra) =>
      Object.fromEntries(
        Array.from({ length: count }, (_, n) => [
          `v${n}.sql`,
          `CREATE VIEW dw.v${n + 1} AS SELECT id${extra} FROM dw.v${n}`,
        ]),
      );
    const repository = createRepository(views(""));
    repository.stage({ "v0.sql": views(", 1 AS one")["v0.sql"] });
    return gitProcessesOfHook(repository);
  };
  const few = await countFor(3);
  assert.ok(few <= 11, `${few} processes`);
  assert.is(await countFor(60), few);
});

test("nor with the files that are found one by one, where the checkout has other line endings", async () => {
  const countFor = async (count) => {
    const names = Array.from({ length: count }, (_, n) => `m${n}`);
    const models = (ending) => Object.fromEntries(names.map((name) => [`models/${name}.sql`, `select 1 as ${name}${ending}`]));
    const repository = createRepository({ "dbt_project.yml": "name: p", ...models("\n") });
    repository.stage({ "models/all.sql": `select * from ${names.map((name) => `{{ ref('${name}') }}`).join(", ")}` });
    await gitProcessesOfHook(repository);
    repository.write(models("\r\n"));
    return gitProcessesOfHook(repository);
  };
  assert.is(await countFor(25), await countFor(5));
});

test("the same staged change is judged anew under other flags, another configuration or another HEAD", async () => {
  const repository = createRepository(shop);
  const statusOf = async (...args) => (await runCli(repository.folder, ["diff", "--staged", ...args])).status;
  repository.stage(withoutDiscount);
  assert.equal([await statusOf(), await statusOf(), await statusOf("--fail-on=never"), await statusOf()], [1, 1, 0, 1]);
  repository.write({ "lineage-delta.yml": "fail_on: never" });
  assert.is(await statusOf(), 0, "an untracked configuration");
  repository.write({ "lineage-delta.yml": null });
  assert.is(await statusOf(), 1);
  repository.git("rm", "marts/revenue.sql");
  repository.git("commit", "--message=Remove", "marts/revenue.sql");
  assert.is(await statusOf(), 0, "another HEAD");
});

test("compiled code is kept once, and damage to it changes no result", async () => {
  const repository = createRepository(shop);
  const folder = join(repository.folder, ".git", "lineage-delta");
  let edits = 0;
  const judgeNewEdit = () => {
    repository.stage({ "ddl/orders.sql": `${withoutDiscount["ddl/orders.sql"]}\n-- ${edits++}` });
    return runCli(repository.folder, ["diff", "--staged"]);
  };
  const first = await judgeNewEdit();
  assert.is(first.status, 1);
  const code = join(folder, readdirSync(folder).find((name) => name.startsWith("code-")));
  const { ino } = statSync(code);
  assert.equal(await judgeNewEdit(), first);
  assert.is(statSync(code).ino, ino, "V8 refused the code, so it was written again");
  writeFileSync(code, readFileSync(code).fill(7, 50_000, 60_000));
  assert.equal(await judgeNewEdit(), first);
});

for (const args of [["show"], ["diff", "HEAD", "--format", "json"], ["log"]]) {
  test(`${args[0]} keeps its compiled code, but not in CI`, async () => {
    const repository = createRepository(shop);
    repository.stage(withoutDiscount);
    const folder = join(repository.folder, ".git", "lineage-delta");
    const kept = () => (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.startsWith("code-"));
    const inCi = await runCli(repository.folder, args);
    assert.equal(kept(), []);
    const runLocally = () => runCli(repository.folder, args, { env: { CI: "" } });
    assert.equal(await runLocally(), inCi);
    const { ino } = statSync(join(folder, kept()[0]));
    assert.equal(await runLocally(), inCi);
    assert.is(statSync(join(folder, kept()[0])).ino, ino, "V8 refused the code, so it was written again");
  });
}

test("no code is kept in a .git that git does not accept", async () => {
  const repository = createRepository(shop);
  repository.write({ "unpacked/.git/notes": "", "unpacked/a.sql": "CREATE TABLE a (id INT)" });
  const folder = join(repository.folder, "unpacked");
  await runCli(folder, ["show"], { env: { CI: "" } });
  assert.equal(readdirSync(join(folder, ".git")), ["notes"]);
  repository.stage(withoutDiscount);
  await runCli(folder, ["diff", "--staged"]);
  assert.equal(readdirSync(join(folder, ".git"), { recursive: true }).filter((path) => path.includes("code-")), []);
});

test("runs at the same time agree", async () => {
  const repository = createRepository(shop);
  repository.stage(withoutDiscount);
  const [first, ...others] = await Promise.all([1, 2, 3, 4].map(() => runCli(repository.folder, ["diff", "--staged"])));
  assert.is(first.status, 1);
  for (const other of others) assert.equal(other, first);
});

test("this repository's own hook, under husky, guards examples/", async () => {
  const repository = createRepository({
    ...inFolder("examples", { ...shop, "lineage-delta.yml": "" }),
    ".husky/pre-commit": readFileSync(join(root, ".husky/pre-commit")),
    ".gitignore": "dist",
  });
  symlinkSync(join(root, "dist"), join(repository.folder, "dist"));
  await runProgram(process.execPath, repository.folder, [join(root, "node_modules/husky/bin.js")]);
  repository.stage({ "elsewhere.sql": "SELECT a FROM WHERE" });
  assert.equal(await commit(repository), SILENT);
  repository.stage({ "examples/new.sql": "SELECT a FROM WHERE" });
  assertRefused(await commit(repository), "syntax-error");
});

test.run();
