import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { log } from "../../src/history/log.js";
import { openProject } from "../../src/project/project.js";
import { cliPath, runCli } from "../support/cli.js";
import { cleanEnvironment, createRepository } from "../support/repository.js";

/** A line for each listed commit, and for each note. */
async function logOf({ folder }, request = {}) {
  const lines = [];
  for await (const { entry, text } of log(openProject({ cwd: folder }), { revisions: ["HEAD"], ...request })) {
    if (text) lines.push(text.replace(/\b[0-9a-f]{10}\b/g, "ID"));
    if (!entry) continue;
    const parts = entry.fault ? ["fault"] : [
      ...(entry.followed?.renames ?? []).map(({ before, after }) => `${before} is now ${after}`),
      ...entry.delta.changes.map(({ kind, dataset, column }) => `${kind} ${dataset}${column ? `.${column}` : ""}`),
      ...entry.delta.findings.map(({ code }) => code),
      ...(entry.followed?.unread ?? []).map((file) => `unread ${file}`),
    ];
    lines.push(`${entry.commit.subject}: ${parts.join(", ")}`);
  }
  return lines;
}
const subjectsOf = async (...args) => (await logOf(...args)).map((line) => line.split(":")[0]);

const ORDERS = "CREATE TABLE s.orders (id INT, price INT, tax INT, state STRING, note STRING);";
const clean = (paid, rest = "") => `CREATE VIEW s.clean AS SELECT id, ${paid} AS paid, state, note FROM s.orders${rest};`;
const sales = (name, items) => `CREATE VIEW ${name} AS SELECT id, ${items} FROM s.clean;`;

const shop = createRepository({ "orders.sql": ORDERS, "clean.sql": clean("price"), "sales.sql": sales("s.sales", "paid AS total, state") });
shop.commit({ "sales.sql": sales("s.sales", "paid * 2 AS total, state") }, "Double");
shop.commit({ "README.md": "Words" }, "Words");
shop.commit({ "clean.sql": clean("price + tax") }, "Tax");
shop.commit({ "sales.sql": sales("s.sales", "paid * 2 AS gross, state") }, "Rename the column");
shop.commit({ "sales.sql": sales("s.sales", "paid * 2 AS gross, upper(state) AS state") }, "Shout");
shop.commit({ "orders.sql": ORDERS.replace("note STRING", "note INT") }, "Retype the note");
shop.commit({ "sales.sql": sales("s.revenue", "paid * 3 AS gross, upper(state) AS state") }, "Rename the view");
shop.commit({ "clean.sql": clean("price + tax", " WHERE state = 'paid'") }, "Filter with mysql://u:hunter2@h");
shop.commit({ "orders.sql": ORDERS.replace("note STRING", "note INT").replace("tax INT, ", "") }, "Drop the tax");

test("a column is followed through its own rename and its table's", async () => {
  assert.equal(await logOf(shop, { name: "revenue.gross" }), [
    "Rename the view: s.sales is now s.revenue, column-recomputed s.revenue.gross",
    "Rename the column: column-renamed s.sales.gross",
    "Double: column-recomputed s.sales.total",
    "Start: dataset-added s.sales, column-added s.sales.total",
  ]);
});

test("--upstream adds what fed it at the time, and the filters on the way", async () => {
  assert.equal(await subjectsOf(shop, { name: "revenue.gross", upstream: true }), ["Drop the tax", "Filter with mysql", "Rename the view", "Rename the column", "Tax", "Double", "Start"]);
});

test("a table has the changes of all its columns", async () => {
  assert.equal(await subjectsOf(shop, { name: "s.revenue" }), ["Rename the view", "Shout", "Rename the column", "Double", "Start"]);
});

test("a name that is gone is found where it was taken away", async () => {
  assert.equal(await logOf(shop, { name: "sales.total" }), [
    'ID has no "sales.total", so it is looked for in earlier commits.',
    "Rename the column: column-renamed s.sales.gross",
    "Double: column-recomputed s.sales.total",
    "Start: dataset-added s.sales, column-added s.sales.total",
  ]);
});

test("a table is followed through an ALTER, and a query through a move of its file", async () => {
  const repository = createRepository({ "V1__a.sql": "CREATE TABLE s.a (x INT);", "q/top.sql": "SELECT y + 1 AS z FROM s.b;" });
  repository.commit({ "V2__b.sql": "ALTER TABLE s.a RENAME TO s.c;", "q/top.sql": null, "r/best.sql": "SELECT y + 1 AS z FROM s.b;" }, "Move");
  assert.equal(await logOf(repository, { name: "s.c" }), ["Move: s.a is now s.c", "Start: dataset-added s.a"]);
  assert.equal(await logOf(repository, { name: "r.best" }), ["Move: q.top is now r.best", "Start: dataset-added q.top"]);
});

test("a merge has only what no parent has; with --first-parent, all that it brings in", async () => {
  const repository = createRepository({ "orders.sql": ORDERS, "clean.sql": clean("price") });
  repository.git("switch", "--quiet", "--create", "side");
  repository.commit({ "tax.sql": "CREATE VIEW s.taxes AS SELECT tax FROM s.orders;", "clean.sql": clean("price").replace("AS paid", "AS net") }, "Side");
  repository.git("switch", "--quiet", "main");
  repository.commit({ "orders.sql": ORDERS.replace("tax INT, ", "") }, "Main");
  repository.git("merge", "--quiet", "--message=Merge", "side");
  assert.equal((await logOf(repository, { revisions: ["HEAD^!"] })), ["Merge: missing-column"]);
  assert.equal(await logOf(repository, { revisions: ["HEAD^!"], firstParent: true }), ["Merge: column-renamed s.clean.net, dataset-added s.taxes, missing-column"]);
  for (const upstream of [false, true]) assert.equal(await subjectsOf(repository, { name: "s.clean.net", upstream }), ["Side", "Start"]);
});

test("each commit is read under its own configuration, and a broken one ends nothing", async () => {
  const repository = createRepository({ "v.sql": "CREATE VIEW v AS SELECT a FROM t;" });
  repository.commit({ "lineage-delta.yml": "default_database: dw" }, "Configure");
  repository.commit({ "lineage-delta.yml": "dialect: [" }, "Break");
  repository.commit({ "lineage-delta.yml": "default_database: dw" }, "Mend");
  assert.equal(await logOf(repository), [
    "Break: fault",
    "Configure: dataset-removed default.v, dataset-added dw.v",
    "The commits before ID have no lineage-delta.yml; --current-config reads them under today's.",
    "Start: dataset-added default.v",
  ]);
  assert.equal(await subjectsOf(repository, { name: "dw.v.a", upstream: true }), ["Break", "Configure", "The commits before ID have no lineage-delta.yml; --current-config reads them under today's.", "Start"]);
  assert.equal(await logOf(repository, { currentConfig: true }), ["Start: dataset-added dw.v"]);
});

test("an edit that cannot be read is listed, since it may hide a change", async () => {
  const repository = createRepository({ "orders.sql": ORDERS, "clean.sql": clean("price") });
  repository.git("switch", "--quiet", "--create", "side");
  repository.commit({ "clean.sql": clean("price +") }, "Break");
  repository.git("switch", "--quiet", "main");
  repository.git("merge", "--quiet", "--no-ff", "--message=Merge", "side");
  repository.commit({ "clean.sql": clean("price") }, "Mend");
  const [mend, broken] = await logOf(repository, { name: "s.clean.paid" });
  for (const line of [mend, broken]) assert.match(line, /^(Mend|Break): .*unread clean.sql$/);
});

test("a shallow clone's last commit is not taken for the first, and a blobless clone is whole", async () => {
  const lines = await logOf(shop.clone("--depth=2"));
  assert.is(lines.length, 2);
  assert.match(lines[1], "This shallow clone ends at ID");
  assert.equal(await logOf(shop.clone("--filter=blob:none")), await logOf(shop));
});

test("a project in a folder has only its own commits, and the log says where it came from", async () => {
  const repository = createRepository({ "old/lineage-delta.yml": "dialect: hive", "old/orders.sql": ORDERS });
  repository.git("mv", "old", "new");
  repository.commit({}, "Move");
  repository.commit({ "elsewhere.sql": clean("price") }, "Elsewhere");
  repository.commit({ "new/clean.sql": clean("price") }, "Here");
  assert.equal(await logOf({ folder: `${repository.folder}/new` }), [
    "Here: dataset-added s.clean",
    "Before ID the project was in old/; for that part, check out ID and run log there.",
  ]);
});

test("the command prints the author and both expressions, and takes ranges and -n", async () => {
  const { status, stdout } = await runCli(shop.folder, ["log", "HEAD~8", "sales.total", "-n", "1"]);
  assert.is(status, 0);
  assert.is(
    stdout.replace(/^\w{10} {2}\d{4}-\d\d-\d\d/, "ID DATE"),
    "ID DATE  test  Double\n  s.sales\n    ~ total is computed differently  sales.sql:1\n        - paid\n        + paid * 2\n",
  );
});

test("a long expression is shown from where it differs", async () => {
  const long = (last) => clean(`${"price + ".repeat(40)}${last}`);
  const repository = createRepository({ "orders.sql": ORDERS, "clean.sql": long("1") });
  repository.commit({ "clean.sql": long("2") });
  const { stdout } = await runCli(repository.folder, ["log", "clean.paid", "-n", "1"]);
  assert.match(stdout, /- … (\+ )?(price \+ ){3,5}1\n +\+ … (\+ )?(price \+ ){3,5}2\n/);
});

test("the JSON of a commit is that of diff, with the commit's own fields", async () => {
  const [listed, diff] = await Promise.all([runCli(shop.folder, ["log", "HEAD~2..", "--format", "json"]), runCli(shop.folder, ["diff", "HEAD~1", "HEAD", "--format", "json"])]);
  const [{ commit, parents, author, date, subject, verdict, ...delta }, older, ...rest] = JSON.parse(listed.stdout);
  assert.equal(delta, JSON.parse(diff.stdout));
  assert.equal([commit, parents, date], [shop.git("rev-parse", "HEAD"), [older.commit], shop.git("log", "-1", "--format=%aI")]);
  assert.equal([author, subject, verdict, rest], [{ name: "test", email: "test@example.com" }, "Drop the tax", "failed", []]);
  assert.is(older.subject, "Filter with mysql://u:****@h");
  assert.equal([listed.status, listed.stderr], [0, "Listed 2 of 2 commits. The check would have failed on 1.\n"]);
});

test("a closed pipe ends the log, and is no error", async () => {
  const child = spawn(process.execPath, [cliPath, "log"], { cwd: shop.folder, env: cleanEnvironment });
  child.stdout.destroy();
  assert.equal(await Promise.all([text(child.stderr), once(child, "close")]), ["", [0, null]]);
});

const mistakes = [
  [["revenue.gros"], /There is no table or column "revenue.gros". Did you mean:\n {2}s.revenue.gross/],
  [["state"], /"state" matches 3 names/],
  [["s.clean", "v9..main"], /There is no commit named v9/],
  [["--upstream"], /--upstream needs the name/],
];
test("a wrong name or revision is an error that says so", async () => {
  for (const [words, message] of mistakes) {
    const { status, stdout, stderr } = await runCli(shop.folder, ["log", ...words]);
    assert.equal([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test.run();
