// What the map says: its overview, its lists, and the SQL behind them.
import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { changeMapOf, check, lines, mapOf, shop } from "../../support/map.js";

const shopMap = mapOf({ ...shop, "bad.sql": "CREATE VIEW bi.bad AS\nSELECT nothing FROM ods.orders;" });

check("it opens on the databases, their flows, the tables that most depend on and those with problems", async (reader) => {
  await reader.open(shopMap);
  assert.equal(await reader.names(".heading"), ["bi", "dw", "ods"]);
  assert.equal(await reader.names(".edge"), ["dw → bi", "ods → bi", "ods → dw"]);
  assert.equal(await reader.list("Databases"), ["dw 3 tables", "bi 2 tables", "ods 1 table"]);
  assert.equal(await reader.list("Most depended on"), ["ods.orders feeds 4 tables", "dw.paid feeds 2 tables", "dw.total feeds 1 table"]);
  assert.equal(await reader.list("Tables with problems"), ["bi.bad 1 error"]);
});

check("each part of the overview leads to its tables", async (reader) => {
  await reader.open(shopMap);
  await reader.choose(".heading", "dw");
  assert.equal(await reader.names(".card:not(.dimmed) .heading"), ["dw.alone", "dw.paid", "dw.total"]);
  await reader.back();
  await reader.choose(".entry", "ods → dw");
  assert.equal(await reader.list("Tables, with what they read", "h3, .entry span"), ["dw.paid", "ods.orders"]);
  await reader.choose(".sql", "SQL");
  assert.equal(await reader.marked(), ["paid.sql:4", "4", "FROM ods.orders"]);
  await reader.open(shopMap);
  await reader.choose(".row", "dw.total");
  assert.is(await reader.text("h1"), "dw.total");
  await reader.back();
  await reader.choose(".entry", "bi.bad");
  assert.equal(await reader.list("Problems", ".spot > *"), ["SELECT nothing FROM ods.orders;", "bad.sql:2"]);
});

const oneDatabase = mapOf(Object.fromEntries(Object.entries(shop).map(([path, sql]) => [path, sql.replace(/\b(ods|bi)\./g, "dw.")])));

check("a single database is drawn as its tables, from left to right, with no card on another", async (reader) => {
  await reader.open(oneDatabase);
  const cards = await reader.page.$$eval(".card", (all) => all.map((card) => ({ name: card.querySelector("title").textContent, ...card.getBoundingClientRect().toJSON() })));
  const box = Object.fromEntries(cards.map((card) => [card.name, card]));
  assert.is(cards.length, 5);
  assert.ok(box["dw.orders"].right < box["dw.paid"].left && box["dw.paid"].right < box["dw.total"].left);
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.not.ok(cards.some((a) => cards.some((b) => overlap(a, b))));
});

const branches = mapOf({
  "all.sql": lines(
    "CREATE VIEW dw.both AS SELECT a + 1 AS x FROM dw.left", "UNION ALL SELECT b * 2 FROM dw.right;",
    "CREATE VIEW dw.copy AS SELECT * FROM dw.right;", "CREATE TABLE dw.idle (y INT);",
  ),
});

check("a column goes to the expressions that read it, and to no others", async (reader) => {
  await reader.open(branches, "#table=dw.left&column=a");
  assert.equal(await reader.list("Goes to", "h3, .entry span, .spot > *"), ["dw.both", "x", "a + 1", "all.sql:1"]);
  await reader.open(branches, "#table=dw.right&column=b");
  assert.equal(await reader.list("Goes to", ".spot > *"), ["b * 2", "all.sql:2"]);
  assert.equal(await reader.list("Tables that copy its table with *", ".entry span"), ["dw.copy"]);
  await reader.open(branches, "#table=dw.idle&column=y");
  assert.match(await reader.text(".remark"), "no column feeds it");
});

check("a filter's edge leads to its own line", async (reader) => {
  await reader.open(shopMap, "#table=ods.orders&column=status");
  assert.equal(await reader.list("Filters, joins or groups", ".spot > *"), ["status = 'paid'", "paid.sql:6"]);
  const line = await (await reader.page.$(".edge.use .line")).boundingBox();
  await reader.follow(() => reader.page.mouse.click(line.x + line.width / 2, line.y + line.height / 2));
  assert.is(await reader.text("h1"), "ods.orders.status → dw.paid");
  assert.equal(await reader.marked(), ["paid.sql:6", "6", "  AND status = 'paid';"]);
});

const recomputed = changeMapOf(shop, { "far.sql": "CREATE VIEW bi.far AS SELECT total + 1 AS total FROM dw.total;" });
const traced = mapOf(shop, ["trace", "dw.total.total", "--upstream"]);

check("a map of a change or a trace does not say that a column has no sources or readers", async (reader) => {
  await reader.open(recomputed, "#table=dw.total&column=total");
  assert.equal(await reader.texts(".remark"), ["This change does not reach dw.total, so the map leaves out what feeds it, and may leave out readers."]);
  await reader.open(traced);
  assert.is(await reader.text("h1"), "dw.total.total");
  assert.equal(await reader.names(".heading"), ["dw.paid", "dw.total", "ods.orders"]);
  assert.equal(await reader.texts(".remark"), ["Only the readers that this trace reaches are on the map. There may be others."]);
});

const job = (status) => ({
  "job.sql": lines(
    "CREATE TEMPORARY TABLE picked AS SELECT o.id, count(*) AS n FROM ods.orders o JOIN ods.shops s ON s.id = o.shop",
    "WHERE o.id > 0", `  AND o.status = '${status}'`, "GROUP BY o.id, o.shop;",
    "INSERT INTO dw.a SELECT id FROM picked;", "INSERT INTO dw.b SELECT n FROM picked;",
  ),
});
const refiltered = changeMapOf(job("paid"), job("sent"));

check("one changed line of a WHERE is one change", async (reader) => {
  await reader.open(refiltered);
  assert.is(await reader.text(".facts"), "1 change, 0 findings");
  assert.equal(await reader.list("Changes", "h3, del, ins, .spot small"), ["dw.a", "AND o.status = 'paid'", "AND o.status = 'sent'", "job.sql:3"]);
  assert.is((await reader.list("Changes")).at(-1), "Also in dw.b");
});

const removal = changeMapOf(shop, { "orders.sql": shop["orders.sql"].replace("  discount INT,\n", "").replace("STRING", "STRING, note STRING") });

check("a finding shows its line, and the changed line that caused it", async (reader) => {
  await reader.open(removal);
  assert.equal(await reader.list("Findings", ".spot > *"), [
    "amount - discount AS net", "paid.sql:3", "discount INT,", "Cause: orders.sql:4, before the change",
  ]);
  await reader.choose(".problem .spot", "discount INT,");
  assert.equal(await reader.marked(), ["orders.sql:4, before the change", "4", "  discount INT,"]);
});

check("a change is coloured, and a removed column still leads to what it fed", async (reader) => {
  await reader.open(removal);
  const coloured = async (status) => [...(await reader.names(`.card.${status} .heading`)), ...(await reader.names(`.row.${status}`))];
  assert.equal(await coloured("removed"), ["ods.orders.discount"]);
  assert.equal(await coloured("added"), ["ods.orders.note"]);
  assert.equal(await coloured("broken"), ["dw.paid"]);
  await reader.choose(".row", "ods.orders.discount");
  assert.equal(await reader.names(".row.lit"), ["bi.far.total", "dw.paid.net", "dw.total.total", "ods.orders.discount"]);
  assert.is((await reader.list("Goes to", ".spot small"))[0], "paid.sql:3, before the change");
});

const cell = { cell_type: "code", outputs: [{ text: ["a customer's address"] }], source: ["%%sql\n", "CREATE VIEW dw.noted AS\n", 'SELECT concat(x, "!") AS x FROM dw.loaded'] };
const hosts = mapOf({
  "load.sh": lines(
    "#!/bin/sh", "DB=dw", ...Array(61).fill(""), "login etl unrelated",
    'PGPASSWORD=hunter2-hunter2 hive -e "INSERT INTO $DB.loaded SELECT', ...Array.from({ length: 40 }, (_, n) => `  c${n},`), "  upper(name) AS x", 'FROM ods.t"',
  ),
  "note.ipynb": JSON.stringify({ cells: [cell], metadata: {}, nbformat: 4 }, null, 1),
  "flat.ipynb": JSON.stringify({ cells: [{ ...cell, source: ["%%sql\n", "CREATE VIEW dw.flat AS SELECT y FROM dw.t"] }], metadata: {}, nbformat: 4 }),
  "loop.sh": lines("#!/bin/sh", "for t in a b; do", 'hive -e "INSERT INTO dw.looped SELECT id FROM ods.$t WHERE id > 0"', "done"),
});

check("a step leads to its numbered line in the host file", async (reader) => {
  await reader.open(hosts, "#table=ods.t&column=name");
  await reader.choose(".spot", "upper(name)");
  assert.equal(await reader.marked(), ["load.sh:106", "106", "  upper(name) AS x"]);
  assert.ok(await reader.isInSight(".lines mark", "106"));
  assert.equal((await reader.texts(".lines code")).slice(0, 2), ['PGPASSWORD=**** hive -e "INSERT INTO $DB.loaded SELECT', "  c0,"]);
  await reader.choose(".spot", 'concat(x, "!")');
  assert.equal(await reader.marked(), ["note.ipynb:15", "15", 'SELECT concat(x, "!") AS x FROM dw.loaded']);
});

check("a notebook on one line shows its statement, and a statement in a loop is shown once", async (reader) => {
  await reader.open(hosts, "#table=dw.flat");
  assert.equal(await reader.list("Written by", "code"), ["CREATE VIEW dw.flat AS SELECT y FROM dw.t"]);
  await reader.open(hosts, "#table=dw.looped");
  assert.equal(await reader.list("Reads", ".entry span"), ["ods.a", "ods.b"]);
  assert.equal(await reader.list("Written by", "small"), ["loop.sh:3"]);
});

test("secrets, a program's other lines and a notebook's results stay out of the page", async () => {
  assert.not.match(readFileSync(await hosts(), "utf8"), /hunter2|unrelated|customer's address/);
  const view = (key) => ({ "v.sql": `CREATE VIEW dw.v AS SELECT aes_decrypt(${key === "old" ? "pan" : "card"}, '${key}-key-1234') AS card FROM dw.t` });
  for (const map of [mapOf(view("new")), changeMapOf(view("old"), view("new"))]) {
    const page = readFileSync(await map(), "utf8");
    assert.match(page, "SELECT aes_decrypt(card, '****')");
    assert.not.match(page, /(old|new)-key/);
  }
});

const packed = mapOf({
  "all.sql": lines(...Array.from({ length: 100 }, (_, n) => `CREATE VIEW dw.订单${n} AS SELECT '${"x".repeat(25_000)}' AS s, a FROM dw.t;`)),
});

check("a page with megabytes of SQL is packed, and opens all the same", async (reader) => {
  await reader.open(packed, "#table=dw.订单7&column=a");
  assert.is(await reader.text("h1"), "dw.订单7.a");
  assert.ok(readFileSync(await packed()).length < 500_000);
});

const cycles = mapOf({ "a.sql": "INSERT INTO d.a SELECT x FROM d.b; INSERT INTO d.b SELECT x FROM d.a; INSERT INTO d.a SELECT x FROM d.a;" });
const empty = mapOf({ "a.sql": "SET a=1;" });

check("cycles, a table that feeds itself and an empty project are drawn", async (reader) => {
  await reader.open(cycles, "#table=d.a&column=x");
  assert.equal(await reader.page.$$eval(".edge.lit .line", (all) => all.map((line) => line.getTotalLength() > 10)), [true, true, true]);
  await reader.open(empty);
  assert.match(await reader.text(".remark"), "no table");
});

test.run();
