import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { text } from "node:stream/consumers";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { toLineage } from "../../src/lineage/public.js";
import { lineageAsCsv, reviewAsCsv } from "../../src/report/csv.js";
import { asJson, lineageAsJson } from "../../src/report/json.js";
import { reviewAsMarkdown } from "../../src/report/markdown/review.js";
import { lineShowerOf } from "../../src/secrets/files.js";
import { diagnosticsAsText } from "../../src/report/text/diagnostics.js";
import { lineageAsText } from "../../src/report/text/lineage.js";
import { reviewAsText } from "../../src/report/text/review.js";
import { reviewOf } from "../support/delta.js";

const plain = { color: false };
const lines = (...texts) => texts.map((text) => `${text}\n`).join("");

const shop = {
  "orders.sql": "CREATE TABLE dw.orders (\n  id INT,\n  discount INT,\n  total INT\n)",
  "revenue.sql": "CREATE VIEW dw.revenue AS\nSELECT o.id, total - discount AS net\nFROM dw.orders o JOIN ods.paid p ON o.id = p.id",
};
const withoutDiscount = { "orders.sql": "CREATE TABLE dw.orders (\n  id INT,\n  total INT\n)" };

test("a lineage lists each dataset's columns and their sources", async () => {
  const { after } = await reviewOf({}, { ...shop, "revenue.sql": shop["revenue.sql"].replace("total - discount", "o.total - o.discount") });
  assert.fixture(await text(lineageAsText(toLineage(after), plain)), lines(
    "dw.orders  table, orders.sql",
    "    id        int",
    "    discount  int",
    "    total     int",
    "",
    "dw.revenue  view, revenue.sql",
    "  reads dw.orders, ods.paid",
    "  rows depend on dw.orders.id, ods.paid.id",
    "    id   int  ← dw.orders.id",
    "    net  int  ← dw.orders.discount, dw.orders.total  = o.total - o.discount",
    "",
    "Read here, made elsewhere",
    "  ods.paid  id",
    "",
    "2 datasets with 5 columns, and 1 only read",
  ));
});

const known = { ...shop, "paid.sql": "CREATE TABLE ods.paid (id INT)" };

test("a review ends in what breaks", async () => {
  assert.fixture(await reviewAsText(await reviewOf(known, withoutDiscount), plain), lines(
    "dw.orders",
    "  - discount removed  orders.sql:3",
    "",
    "Affected",
    "  dw.revenue  net",
    "",
    "revenue.sql:2:22: error: you removed dw.orders.discount; revenue.sql:2 still reads it, and 1 column depends on that [missing-column]",
    "   2 | SELECT o.id, total - discount AS net",
    "     |                      ^^^^^^^^",
    "orders.sql:3:3: note: the change is here",
    "   3 |   total INT",
    "     |   ^^^^^",
    "",
    "1 error, 1 change to 1 dataset, 1 dataset affected",
  ));
});

test("a review shows the SQL before and after", async () => {
  const review = await reviewOf("CREATE VIEW v AS SELECT a + 1 AS x FROM e WHERE b > 0", "CREATE VIEW v AS SELECT a + 2 AS x FROM e WHERE b > 1");
  assert.match(await reviewAsText(review, plain), /- a \+ 1\n +\+ a \+ 2\n.*\n +- b > 0\n +\+ b > 1\n/);
});

test("a review of nothing is empty", async () => assert.is(await reviewAsText(await reviewOf(shop, {}), plain), ""));

test("colour changes nothing but colour", async () => {
  const review = await reviewOf(known, withoutDiscount);
  const colored = await reviewAsText(review, { color: true });
  assert.not.equal(colored, await reviewAsText(review, plain));
  assert.is(stripVTControlCharacters(colored), await reviewAsText(review, plain));
});

test("gaps in what is known take a few lines, however many there are", async () => {
  const views = Array.from({ length: 30 }, (_, n) => `CREATE VIEW v${n} AS SELECT x FROM e${n} CROSS JOIN f${n};`);
  const text = await reviewAsText(await reviewOf({}, views.join("\n")), plain);
  assert.is(text.match(/\[unknown-schema\]|the same for/g).length, 5);
  assert.match(text, "… and 25 more such warnings");
});

const jobs = (sqlOf) => Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`j${n}.sql`, sqlOf(n)]));

test("all variables in table names are one warning, with the places of each", async () => {
  const review = await reviewOf({}, jobs((n) => `INSERT INTO \${target} SELECT 1\nFROM ${n < 3 ? "${db}.s" : "s"}`));
  assert.is(review.delta.findings.length, 8);
  const expected = lines(
    "j1.sql:1:13: warning: ${target} has no value, so what it names cannot be linked to other files or published; set it under vars in lineage-delta.yml or with --var target=… [unresolved-variable]",
    "  also at j2.sql:1, j3.sql:1, j4.sql:1 and 2 more",
    "  the same for ${db} at j1.sql:2, j2.sql:2",
  );
  assert.match(await reviewAsText(review, plain), `\n\n${expected}\n8 warnings`);
  assert.is(await diagnosticsAsText(review.after.diagnostics, lineShowerOf(new Map()), plain), expected);
  assert.match(reviewAsMarkdown(review), "<sub>At `j1.sql:1`<br>Also at `j2.sql:1`, `j3.sql:1`, `j4.sql:1`, `j5.sql:1`, `j6.sql:1`<br>The same for `${db}` at `j1.sql:2`, `j2.sql:2`</sub>");
});

test("the readers of one table are one warning, so that they hide no other table", async () => {
  const readers = { ...jobs((n) => `CREATE VIEW v${n} AS SELECT a FROM s`), "z.sql": "CREATE VIEW z AS SELECT a FROM t" };
  const text = await reviewAsText(await reviewOf({ ...readers, "ddl.sql": "CREATE TABLE s (a INT); CREATE TABLE t (a INT)" }, { "ddl.sql": "" }), plain);
  assert.equal(text.match(/you removed the definition of \S+|also at .*/g), [
    "you removed the definition of default.s;",
    "also at j2.sql:1, j3.sql:1, j4.sql:1 and 2 more",
    "you removed the definition of default.t;",
  ]);
});

test("missing schemas are one warning, with a line for each table", async () => {
  const { after } = await reviewOf({}, { "a.sql": "CREATE VIEW a AS SELECT * FROM s", "b.sql": "CREATE VIEW b AS SELECT * FROM t" });
  const text = await diagnosticsAsText(after.diagnostics, lineShowerOf(new Map()), plain);
  assert.equal(text.match(/without the schema of \S+|the same for .*/g), ["without the schema of default.s;", "the same for default.t at b.sql:1"]);
});

test("a migration that drops a table is called a change only in a review", async () => {
  const files = { "db/1.sql": "CREATE TABLE t (a INT)", "v.sql": "CREATE VIEW v AS SELECT a FROM t" };
  const review = await reviewOf(files, { "db/2.sql": "DROP TABLE t" }, { options: { migrations: ["db/*"] } });
  assert.match(await reviewAsText(review, plain), "db/2.sql:1:1: note: the change is here");
  assert.match(await diagnosticsAsText(review.after.diagnostics, lineShowerOf(new Map()), plain), "db/2.sql:1:1: note: the migration is here");
});

test("errors are never grouped", async () => {
  const text = await reviewAsText(await reviewOf({}, jobs(() => "SELECT FROM FROM")), plain);
  assert.is(text.match(/\[syntax-error\]/g).length, 6);
});

const frames = [
  ["wide characters", "SELECT 订单编号, '😀', ", "金额", ", 1"],
  ["tabs", "\tSELECT\ta,\t", "amount", "\tFROM t"],
  ["combining marks", "SELECT cafe\u0301, ", "amount", ""],
  ["escape codes", "SELECT '\u001b[2J\u202e', ", "amount", ""],
  ["a huge line", `SELECT ${"'😀', ".repeat(200_000)}`, "amount", ", b".repeat(200_000)],
];

for (const [name, head, word, tail] of frames) {
  test(`a mark lines up under ${name}`, async () => {
    const diagnostic = { severity: "error", code: "c", message: "m", file: "a.sql", line: 2, column: head.length + 1 };
    const text = await diagnosticsAsText([diagnostic], lineShowerOf(new Map([["a.sql", `--\r\n${head}${word}${tail}`]])), plain);
    const [, code, mark] = text.split("\n");
    assert.is(mark.indexOf("^"), stringWidth(code.slice(0, code.indexOf(word))));
    assert.is(mark.length - mark.indexOf("^"), stringWidth(word));
    assert.ok(code.length < 200 && !code.includes("\\ud"));
  });
}

test("a finding that repeats in one file is shown five times, and crowds out no other", async () => {
  const at = (file, line, message = "m") => ({ severity: "error", code: "column-count", message, file, line, column: 1 });
  const repeats = Array.from({ length: 3000 }, (_, index) => at("a.sql", index + 1));
  const text = await diagnosticsAsText([...repeats, at("a.sql", 3001, "other"), at("b.sql", 1)], lineShowerOf(new Map()), plain);
  assert.equal(text.match(/^\S+(?=:1: )/gm), ["a.sql:1", "a.sql:2", "a.sql:3", "a.sql:4", "a.sql:5", "a.sql:3001", "b.sql:1"]);
  assert.match(text, "a.sql:5:1: error: m (and 2,995 more findings like it in this file)");
});

const hostileNames = ["\u001b[31mred", "a\n::error::b", "::error::b", "a ##[error]b", "a\u202eb", "a\rb", "a\u009b2Jb", "a\u2028b"];

for (const name of hostileNames) {
  test(`${JSON.stringify(name)} stays text in every format`, async () => {
    const table = (columns) => ({ [`${name}.sql`]: `CREATE TABLE "${name}".t (${columns})` });
    const files = { ...table(`id INT, "${name}" INT`), [`${name}2.sql`]: `SELECT "${name}" FROM "${name}".t` };
    const review = await reviewOf(files, table("id INT"), { options: { dialect: "postgres" } });
    assert.equal(review.delta.findings.map(({ code }) => code), ["missing-column"]);
    const outside = { assets: [{ urn: name, type: name, name, url: name, owners: [name], via: name }], gaps: [name] };
    const lineage = toLineage(review.before);
    const outputs = [await reviewAsText({ ...review, outside }, plain), await text(lineageAsText(lineage, plain)), reviewAsCsv(review), ...lineageAsCsv(lineage), asJson(review.delta)];
    for (const line of outputs.join("").split("\n")) assert.not.match(line, /[\p{Cc}\p{Bidi_Control}\u2028]|^\s*::|##\[/u);
    assert.equal(JSON.parse(asJson(review.delta)), review.delta);
    for (const each of [lineage, { datasets: [], diagnostics: [] }]) assert.is([...lineageAsJson(each)].join(""), asJson(each));
  });
}

test.run();
