import { test } from "uvu";
import * as assert from "uvu/assert";
import { runCli } from "../support/cli.js";
import { createFolder } from "../support/repository.js";

const shop = createFolder({
  "orders.sql": "CREATE TABLE dw.orders (id INT, amount INT, status STRING);",
  "paid.sql": "CREATE VIEW dw.paid AS\nSELECT id,\n  amount * 2 AS doubled\nFROM dw.orders WHERE status = 'paid';",
  "total.sql": "CREATE VIEW dw.total AS SELECT sum(doubled) AS total FROM dw.paid;",
  "old/paid.sql": "CREATE TABLE old.paid (doubled INT);",
});

const trace = (folder, ...args) => runCli(folder, ["trace", ...args]);
const lines = (...all) => `${all.join("\n")}\n`;

const trees = [
  ["a column has both sides, with the place and the expression of each step", ["dw.paid.doubled"], lines(
    "dw.paid.doubled", "",
    "upstream", "└─ dw.orders.amount  paid.sql:3  amount * 2", "",
    "downstream", "└─ dw.total.total  total.sql:1  sum(doubled)")],
  ["--upstream goes all the way", ["dw.total.total", "--upstream"], lines(
    "dw.total.total", "",
    "upstream", "└─ dw.paid.doubled  total.sql:1  sum(doubled)", "   └─ dw.orders.amount  paid.sql:3  amount * 2")],
  ["--depth stops it", ["dw.orders", "--downstream", "--depth", "1"], lines("dw.orders", "", "downstream", "└─ dw.paid  paid.sql:1")],
  ["a filter reaches the rows, and no column", ["dw.orders.status"], lines(
    "dw.orders.status", "", "upstream: nothing", "", "downstream", "└─ dw.paid (rows)  paid.sql:4  status = 'paid'")],
  ["a name may be in any case and lack its database", ["Orders", "--upstream"], lines("dw.orders", "", "upstream: nothing")],
];
for (const [rule, args, expected] of trees) {
  test(rule, async () => assert.equal(await trace(shop, ...args), { status: 0, stdout: expected, stderr: "" }));
}

test("a filter's edge has the line and the text of the part that names the column, under any name", async () => {
  const folder = createFolder({
    "v.sql": lines("CREATE VIEW dw.v AS", "WITH c AS (SELECT id, status AS state FROM dw.t)", "SELECT id, state AS s FROM c", "WHERE id > 0", "  AND state = 'paid'", "GROUP BY id, state", "ORDER BY 2"),
  });
  const { downstream } = JSON.parse((await trace(folder, "dw.t.status", "--format", "json")).stdout);
  assert.equal(downstream.find(({ to }) => !to.column).sites.map(({ line, expression }) => [line, expression]), [[5, "state = 'paid'"], [6, "GROUP BY state"], [7, "ORDER BY 2"]]);
});

const refusals = [
  ["a misspelt name gets near matches", ["dw.orders.amuont"], /Did you mean:\n {2}dw\.orders\.amount\n/],
  ["a name that fits two lists both", ["paid.doubled"], /dw\.paid\.doubled\n {2}old\.paid\.doubled/],
  ["a name like no other says where to look", ["zzzzzz"], /no table or column "zzzzzz".*show/],
  ["a depth is a whole number from 1", ["dw.orders", "--depth", "0"], /whole number/],
];
for (const [rule, args, message] of refusals) {
  test(rule, async () => {
    const { status, stdout, stderr } = await trace(shop, ...args);
    assert.equal([status, stdout], [2, ""]);
    assert.match(stderr, message);
  });
}

test("JSON has each edge with its depth and its sites", async () => {
  const { stdout } = await trace(shop, "dw.paid.doubled", "--upstream", "--format", "json");
  const subject = { dataset: "dw.paid", column: "doubled" };
  const sites = [{ file: "paid.sql", line: 3, expression: "amount * 2" }];
  assert.equal(JSON.parse(stdout), { subject, upstream: [{ from: { dataset: "dw.orders", column: "amount" }, to: subject, depth: 1, sites }] });
});

test("Markdown and Mermaid draw the same edges", async () => {
  const mermaid = (await trace(shop, "dw.paid.doubled", "--format", "mermaid")).stdout;
  assert.equal(mermaid.match(/n\d --> n\d/g), ["n1 --> n0", "n0 --> n2"]);
  const markdown = (await trace(shop, "dw.paid.doubled", "--format", "markdown")).stdout;
  assert.match(markdown, mermaid.trim());
  assert.match(markdown, "| 1 | `dw.orders.amount` | `dw.paid.doubled` | `paid.sql:3` | `amount * 2` |");
});

test("no name becomes a formula in CSV, or a command to the terminal", async () => {
  const folder = createFolder({ "a.sql": "CREATE VIEW dw.v AS SELECT -x AS `=1+1`, x AS `\u001b[2J` FROM dw.t" });
  const rows = (await trace(folder, "dw.t.x", "--format", "csv")).stdout.trim().split(/\r?\n/);
  assert.is(rows.length, 3);
  assert.is(rows[1], "dw.t,x,dw.v,'=1+1,value,'-x,a.sql,1,downstream,1");
  assert.not.match((await trace(folder, "dw.t.x")).stdout, "\u001b");
});

test("forty diamonds in a row take one line an edge", async () => {
  const diamond = (n) => `
    CREATE VIEW d.l${n} AS SELECT x FROM d.t${n}; CREATE VIEW d.r${n} AS SELECT x FROM d.t${n};
    CREATE VIEW d.t${n + 1} AS SELECT l.x + r.x AS x FROM d.l${n} l, d.r${n} r;`;
  const folder = createFolder({ "a.sql": Array.from({ length: 40 }, (_, n) => diamond(n)).join("") });
  const { stdout } = await trace(folder, "d.t0.x", "--downstream");
  assert.is(stdout.match(/[├└]/g).length, 160);
  assert.is(stdout.match(/\(see above\)/g).length, 39);
});

test("an edge that two files make lists both", async () => {
  const folder = createFolder({ "a.sql": "INSERT INTO d.t (x) SELECT y FROM d.s;", "b.sql": "INSERT INTO d.t (x) SELECT -y FROM d.s;" });
  assert.is((await trace(folder, "d.t.x", "--upstream")).stdout, lines("d.t.x", "", "upstream", "└─ d.s.y", "     a.sql:1  y", "     b.sql:1  -y"));
});

test("a cycle is named, and ends", async () => {
  const folder = createFolder({ "a.sql": "INSERT INTO d.a SELECT x FROM d.b;", "b.sql": "INSERT INTO d.b SELECT x FROM d.a;" });
  assert.is((await trace(folder, "d.a", "--upstream")).stdout, lines("d.a", "", "upstream", "└─ d.b  a.sql:1", "   └─ d.a (cycle)  b.sql:1"));
});

test("a file that could not be read is owned up to", async () => {
  const folder = createFolder({ "a.sql": "CREATE VIEW d.a AS SELECT x FROM d.b;", "b.sql": "INSERT INTO d.b SELEC" });
  assert.match((await trace(folder, "d.a")).stderr, "1 file could not be read");
});

test.run();
