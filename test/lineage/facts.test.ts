import { test } from "uvu";
import * as assert from "uvu/assert";
import { innerExpressions } from "../../src/lineage/derivations.js";
import { analysisOf } from "../support/lineage.js";

const schema = "CREATE TABLE s (a INT COMMENT 'the key', b INT, k INT);\n";

async function viewOf(query) {
  const { datasets, diagnostics } = await analysisOf(`${schema}CREATE VIEW v AS ${query}`);
  assert.equal(diagnostics, []);
  return datasets.get("default.v");
}

const fingerprints = [
  ["layout, case and aliases", "SELECT a + b x FROM s WHERE k > 0", "select (Q.A\n+ q.b) /* sum */ as X from S q where q.k>0", "nothing"],
  ["moving a part into a CTE", "SELECT (a + b) * 2 x FROM s", "WITH c AS (SELECT a + b t FROM s) SELECT t * 2 x FROM c", "nothing"],
  ["the order of grouping keys", "SELECT max(a) x FROM s GROUP BY b, k", "SELECT max(a) x FROM s GROUP BY k, b", "nothing"],
  ["sorting without a limit", "SELECT a x FROM s", "SELECT a x FROM s ORDER BY b", "nothing"],
  ["swapped operands", "SELECT a - b x FROM s", "SELECT b - a x FROM s", "column"],
  ["a string for a number", "SELECT 1 x FROM s", "SELECT '1' x FROM s", "column"],
  ["the other side of a self-join", "SELECT l.a x FROM s l JOIN s r ON l.k = r.b", "SELECT r.a x FROM s l JOIN s r ON l.k = r.b", "column"],
  ["a window's direction", "SELECT rank() OVER (ORDER BY a) x FROM s", "SELECT rank() OVER (ORDER BY a DESC) x FROM s", "column"],
  ["a scalar subquery's filter", "SELECT (SELECT max(a) FROM s) x FROM s", "SELECT (SELECT max(a) FROM s WHERE b = 1) x FROM s", "column"],
  ["a filter inside a CTE", "WITH c AS (SELECT a FROM s) SELECT a x FROM c", "WITH c AS (SELECT a FROM s WHERE b = 1) SELECT a x FROM c", "rows"],
  ["the kind of a join", "SELECT l.a x FROM s l JOIN s r ON l.k = r.k", "SELECT l.a x FROM s l LEFT JOIN s r ON l.k = r.k", "rows"],
  ["sorting before a limit", "SELECT a x FROM s ORDER BY a LIMIT 1", "SELECT a x FROM s ORDER BY b LIMIT 1", "rows"],
];
for (const [edit, before, after, changes] of fingerprints) {
  test(`${edit}: changes ${changes}`, async () => {
    const [one, other] = await Promise.all([viewOf(before), viewOf(after)]);
    const differs = (of) => of(one) !== of(other);
    const found = { column: differs((view) => view.columns[0].derivations[0].fingerprint), rows: differs((view) => view.writes[0].rows) };
    assert.equal(found, { column: changes === "column", rows: changes === "rows" });
  });
}

test("a column that is passed on shows the expression that computed it, once for each branch", async () => {
  const { columns } = await viewOf("SELECT x FROM (\nSELECT a + 1 x FROM s UNION ALL\nSELECT b FROM s) q");
  assert.equal(columns[0].derivations.map(({ expression, line }) => [expression, line]), [["a + 1", 3], ["b", 4]]);
});

test("the expressions beneath a derivation can be listed", async () => {
  const { columns } = await viewOf("SELECT t * 2 x FROM (SELECT u + b t FROM (SELECT abs(a) u, b FROM s) p) q");
  assert.equal(innerExpressions(columns[0].derivations[0]), ["u + b", "abs(a)"]);
});

test("a comment follows a column only while it is copied unchanged", async () => {
  const { columns } = await viewOf("SELECT x, x + 1 y FROM (SELECT a x FROM s) q");
  assert.equal(columns.map(({ comment }) => comment), ["the key", null]);
});

test("a name is a guess only if every mention relies on Hive's implied database", async () => {
  const { datasets } = await analysisOf("CREATE TABLE t AS SELECT p.a FROM p, default.q, q q2");
  assert.equal([...datasets.values()].map(({ name, naming }) => `${name} ${naming}`), ["default.p guessed", "default.q stated", "default.t guessed"]);
});

test("a reader does not vouch for the name of a table that another file makes", async () => {
  const { datasets } = await analysisOf({ "a.sql": "CREATE TABLE t AS SELECT a FROM p", "b.sql": "CREATE VIEW dw.v AS SELECT x.a FROM default.t x, default.p" });
  assert.is(datasets.get("default.t").naming, "guessed");
  assert.equal(["default.t", "dw.v"].map((name) => datasets.get(name).writes[0].guessedUpstreams), [["default.p"], []]);
});

test("views thousands deep, last defined first, do not overflow the stack", async () => {
  const files = Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`${n}.sql`, `CREATE VIEW v${n} AS SELECT * FROM v${n + 1}`]));
  const { datasets } = await analysisOf({ ...files, "end.sql": "CREATE TABLE v5000 (a INT)" });
  assert.equal(datasets.get("default.v0").columns[0].sources, [{ dataset: "default.v1", column: "a" }]);
});

test("CTEs that each read the one before twice are resolved once", async () => {
  const ctes = Array.from({ length: 500 }, (_, n) => `c${n + 1} AS (SELECT a FROM c${n} UNION ALL SELECT l.a FROM c${n} l JOIN c${n} r)`);
  const { columns } = await viewOf(`WITH c0 AS (SELECT a FROM s), ${ctes.join(", ")} SELECT a FROM c500`);
  assert.equal(columns[0].sources, [{ dataset: "default.s", column: "a" }]);
});

test("a name in doubt among many tables lists them all", async () => {
  const tables = Array.from({ length: 50 }, (_, n) => `dw.x${n}`);
  const { diagnostics } = await analysisOf(`CREATE VIEW v AS SELECT z FROM ${tables.join(", ")}`);
  assert.equal(diagnostics.map(({ subject }) => subject.datasets), [tables.toSorted()]);
});

test("a name in doubt is the same expression among any number of tables", async () => {
  const fingerprintAmong = async (length) => {
    const { datasets } = await analysisOf(`CREATE VIEW v AS SELECT z FROM ${Array.from({ length }, (_, n) => `x${n}`)}`);
    return datasets.get("default.v").columns[0].derivations[0].fingerprint;
  };
  assert.is(new Set(await Promise.all([2, 3, 32, 33, 50].map(fingerprintAmong))).size, 1);
});

const knownColumn = (name, partition = false) => ({ name, type: "int", partition, comment: null });

test("a column that only DataHub has is reported among many tables too", async () => {
  const tables = Array.from({ length: 50 }, (_, n) => `dw.x${n}`);
  const known = new Map(tables.map((table) => [table, [knownColumn("k"), knownColumn("extra")]]));
  const ddl = tables.map((table) => `CREATE TABLE ${table} (k INT);`).join("");
  const { diagnostics } = await analysisOf(`${ddl} CREATE VIEW v AS SELECT extra FROM ${tables}`, {}, known);
  assert.equal(diagnostics.map(({ code }) => code), ["schema-drift"]);
});

test("a partition column that a known schema lists twice is one column, and the last", async () => {
  const known = new Map([["dw.t", [knownColumn("p"), knownColumn("a"), knownColumn("p", true)]]]);
  const { datasets, diagnostics } = await analysisOf("INSERT INTO dw.t SELECT 1, 2", {}, known);
  assert.equal([datasets.get("dw.t").columns.map(({ name }) => name), diagnostics], [["a", "p"], []]);
});

test("a query that doubles its width over and over is refused, and the rest is read", async () => {
  const ctes = Array.from({ length: 60 }, (_, n) => `c${n + 1} AS (SELECT * FROM c${n} l JOIN c${n} r)`);
  const { datasets, diagnostics } = await analysisOf(
    `${schema}CREATE VIEW v AS WITH c0 AS (SELECT a FROM s), ${ctes.join(", ")} SELECT 1 x FROM c60; CREATE VIEW w AS SELECT a FROM s`,
  );
  assert.equal(diagnostics.map(({ code }) => code), ["limit-exceeded"]);
  assert.ok(datasets.get("default.v").uncertain);
  assert.equal(datasets.get("default.w").upstreams, ["default.s"]);
});

test.run();
