import { test } from "uvu";
import * as assert from "uvu/assert";
import { findingsOf, reviewOf } from "../support/delta.js";

const t = (columns) => ({ "t.sql": `CREATE TABLE t (${columns})` });
const v = (query) => ({ "v.sql": `CREATE VIEW v AS ${query}` });
const ab = t("a INT, b INT");
const readsB = v("SELECT b FROM t");
const joined = { ...ab, "r.sql": "CREATE TABLE r (k INT)", ...v("SELECT b FROM t JOIN r ON a = k") };
const loader = { "l.sql": "INSERT INTO t SELECT x, y FROM e" };
const short = { "o.sql": "INSERT INTO t SELECT x FROM e" };
const fills = (items) => `INSERT INTO u SELECT ${items} FROM t`;
const rebuilds = (target) => `CREATE TABLE t AS SELECT b FROM e; INSERT INTO ${target} SELECT b FROM t`;
const mysql = { options: { dialect: "mysql" } };
const migrations = { options: { migrations: "m/**" } };
const catalog = (columns, olderColumns) => ({ schemas: { "default.t": columns }, older: { schemas: olderColumns ? { "default.t": olderColumns } : {} } });

const cases = [
  ["a statement that no longer parses", { ...ab, ...readsB }, v("SELECT b FROM t WHERE"), ["error syntax-error v.sql:1"]],
  ["DDL that no longer parses breaks no reader", { ...ab, ...readsB }, t("a INT,, b INT"), ["error syntax-error t.sql:1"]],

  ["a removed column is still read", { ...ab, ...readsB }, t("a INT"), ["error missing-column v.sql:1"]],
  ["a removed column still filters", { ...ab, ...v("SELECT a FROM t\nWHERE b > 0") }, t("a INT"), ["error missing-column v.sql:2"]],
  ["a renamed column is still read", { ...ab, ...readsB }, t("a INT, x INT"), ["error missing-column v.sql:1"]],
  ["a removed column is read through a star", { ...ab, ...v("SELECT * FROM t"), "w.sql": "SELECT b FROM v" }, t("a INT"), ["error missing-column w.sql:1"]],
  ["a star is narrowed to other columns", { ...v("SELECT * FROM e"), "w.sql": "SELECT b FROM v" }, v("SELECT a FROM e"), ["error missing-column w.sql:1"]],
  ["a star is narrowed beneath another", { ...v("SELECT * FROM e"), "u.sql": "CREATE VIEW u AS SELECT * FROM v", "w.sql": "SELECT b FROM u" }, v("SELECT a FROM e"), ["error missing-column w.sql:1"]],
  ["a migration takes a column away", { ...ab, ...readsB }, { "m/1.sql": "ALTER TABLE t REPLACE COLUMNS (a INT)" }, ["error missing-column v.sql:1"], migrations],
  ["a removed column is read through LIKE", { ...ab, "u.sql": "CREATE TABLE u LIKE t", ...v("SELECT b FROM u") }, t("a INT"), ["error missing-column v.sql:1"]],
  ["a variable that another file sets names a missing column", { ...ab, "a.sql": "SET hivevar:c=a;\nSOURCE v.sql;", ...v("SELECT ${c} FROM t") }, { "a.sql": "SET hivevar:c=z;\nSOURCE v.sql;" }, ["error missing-column v.sql:1"]],
  ["a misspelt column in a new file", ab, v("SELECT bb FROM t"), ["error missing-column v.sql:1"]],
  ["a misspelt column of a new table", {}, { ...ab, ...v("SELECT bb FROM t") }, ["error missing-column v.sql:1"]],
  ["a removed column breaks both loader and reader", { ...ab, ...loader, ...readsB }, t("a INT"), ["error missing-column v.sql:1", "error column-count l.sql:1"]],
  ["a change that mends its readers is clean", { ...ab, ...readsB }, { ...t("a INT"), ...v("SELECT a AS b FROM t") }, []],
  ["nothing is missing from an unknown schema", { ...loader, ...v("SELECT y FROM t") }, { "l.sql": "INSERT INTO t SELECT x FROM e" }, []],
  ["a bare name that falls to an unknown schema is pointed out", { ...ab, ...v("SELECT a,\nb FROM t JOIN e ON a = e.k") }, t("a INT"), ["warning unknown-schema v.sql:2"]],
  ...["k.sql", "w.sql"].map((file) => [`so is one whose value reaches no known column, beside ${file}`,
    { ...ab, [file]: "INSERT INTO u (b) SELECT 1", "v.sql": "\nINSERT INTO u SELECT b FROM t JOIN e ON a = e.k" }, t("a INT, x INT"), ["warning unknown-schema v.sql:2"]]),
  ["so is one in a filter", { ...ab, ...v("SELECT a FROM t JOIN e ON a = e.k WHERE b > 0") }, t("a INT, x INT"), ["warning unknown-schema v.sql:1"]],
  ["but not one that is sent there", { ...ab, ...v("SELECT b FROM t JOIN e ON a = e.k") }, { ...t("a INT"), ...v("SELECT e.b FROM t JOIN e ON a = e.k") }, []],
  ["a column that the DDL had is missing, though DataHub has it", { ...ab, ...readsB }, t("a INT"), ["error missing-column v.sql:1"], catalog(["a", "b"], ["a", "b"])],
  ["so is one that a loader still fills", { ...ab, ...loader }, t("a INT"), ["error column-count l.sql:1"], catalog(["a", "b"], ["a", "b"])],
  ["a column that only DataHub ever had is drift", t("a INT"), readsB, ["warning schema-drift v.sql:1"], catalog(["a", "b"], ["a", "b"])],

  ["a view's SQL is gone", { ...ab, ...readsB, "w.sql": "SELECT b FROM v" }, { "v.sql": null }, ["error missing-table w.sql:1"]],
  ["the SQL of a CREATE AS is gone", { "t.sql": "CREATE TABLE t AS SELECT b FROM e", ...readsB }, { "t.sql": null }, ["error missing-table v.sql:1"]],
  ["a migration drops a table", { "m/1.sql": ab["t.sql"], ...readsB }, { "m/2.sql": "DROP TABLE t" }, ["error missing-table v.sql:1"], migrations],
  ["a migration renames a table", { "m/1.sql": ab["t.sql"], ...readsB }, { "m/2.sql": "ALTER TABLE t RENAME TO u" }, ["error missing-table v.sql:1"], migrations],
  ["an ALTER renames a table", { ...ab, ...readsB }, { "z.sql": "ALTER TABLE t RENAME TO u" }, ["error missing-table v.sql:1"]],
  ["a migration renames a schema", { "m/1.sql": "CREATE TABLE s.t (b INT)", ...v("SELECT b FROM s.t") }, { "m/2.sql": "ALTER SCHEMA s RENAME TO r" }, ["error missing-table v.sql:1"], { options: { ...migrations.options, dialect: "postgres" } }],
  ["DDL gives way to a DROP", { ...ab, ...readsB }, { "t.sql": "DROP TABLE t" }, ["error missing-table v.sql:1"]],
  ["a table is renamed in its DDL", { ...ab, ...loader, ...readsB }, { "t.sql": "CREATE TABLE u (a INT, b INT)" }, ["error missing-table l.sql:1", "error missing-table v.sql:1"]],
  ["a table is renamed in its DDL and gains a column", { ...ab, ...readsB }, { "t.sql": "CREATE TABLE u (a INT, b INT, c INT)" }, ["error missing-table v.sql:1"]],
  ["a table is renamed with its file", { ...ab, ...readsB }, { "t.sql": null, "u.sql": "CREATE TABLE u (a INT, b INT)" }, ["error missing-table v.sql:1"]],
  ["another table takes its place in the file", { ...ab, ...readsB }, { "t.sql": "CREATE TABLE u (a INT, x INT)" }, ["warning missing-table v.sql:1"]],
  ["a new file reads a table that was dropped long ago", { "m/1.sql": ab["t.sql"], "m/2.sql": "DROP TABLE t" }, readsB, ["error missing-table v.sql:1"], migrations],
  ["plain DDL leaves", { ...ab, ...readsB }, { "t.sql": null }, ["warning missing-table v.sql:1"]],
  ["a loader leaves", { ...loader, ...readsB }, { "l.sql": null }, ["warning missing-table v.sql:1"]],
  ["a loader leaves its DDL behind", { ...ab, ...loader, ...readsB }, { "l.sql": null }, ["warning missing-table v.sql:1"]],
  ["a CREATE AS becomes a loader", { "t.sql": "CREATE TABLE t AS SELECT b FROM e", ...readsB }, { "t.sql": "INSERT OVERWRITE TABLE t SELECT b FROM e" }, ["warning missing-table v.sql:1"]],
  ["one of two loaders leaves", { ...loader, "k.sql": "INSERT INTO t SELECT x, y FROM f", ...readsB }, { "l.sql": null }, []],
  ["a view leaves with its readers", { ...ab, ...readsB, "w.sql": "SELECT b FROM v" }, { "v.sql": null, "w.sql": null }, []],
  ["a new DROP outside the migrations is a warning", { ...ab, ...readsB }, { "z.sql": "DROP TABLE t" }, ["warning missing-table v.sql:1"]],
  ["so is that of a table which is defined elsewhere", readsB, { "z.sql": "USE default; DROP TABLE IF EXISTS T" }, ["warning missing-table v.sql:1"]],
  ["and that of a view", { ...readsB, "w.sql": "SELECT b FROM v", "z.sql": "SELECT 1;" }, { "z.sql": "SELECT 1; DROP VIEW v" }, ["warning missing-table w.sql:1"]],
  ["and that of its database", { ...ab, ...readsB }, { "z.sql": "DROP DATABASE default CASCADE" }, ["warning missing-table v.sql:1"]],
  ["an old DROP may move", { ...ab, ...readsB, "z.sql": "DROP TABLE t" }, { "z.sql": null, "y.sql": "DROP TABLE t" }, []],
  ["an old DROP excuses no second one", { ...ab, ...readsB, "z.sql": "DROP TABLE t" }, { "y.sql": "DROP TABLE t" }, ["warning missing-table v.sql:1"]],
  ["a DROP may come before the CREATE", { ...ab, ...readsB }, { "t.sql": `DROP TABLE IF EXISTS t; ${ab["t.sql"]}` }, []],
  ["a file may drop what it alone has read", ab, { "z.sql": "INSERT INTO u SELECT b FROM t; DROP TABLE t" }, []],
  ["a job that builds a table does not miss it", { "t.sql": rebuilds("u") }, { "z.sql": "DROP TABLE t" }, []],
  ["a table is built under another name and swapped in", { "t.sql": "CREATE TABLE t AS SELECT b FROM e", ...readsB }, { "t.sql": "CREATE TABLE n AS SELECT b FROM e; DROP TABLE t; ALTER TABLE n RENAME TO t" }, []],
  ["a file's own scratch table is not the one that others read", readsB, { "z.sql": "CREATE TABLE t AS SELECT 1 AS b; INSERT INTO u SELECT b FROM t; DROP TABLE t" }, []],
  ["a file tidies up the table that it reads", { "t.sql": "CREATE TABLE t AS SELECT b FROM e; INSERT INTO u SELECT b FROM t;" }, { "t.sql": "CREATE TABLE t AS SELECT b FROM e; INSERT INTO u SELECT b FROM t; DROP TABLE t" }, []],
  ["a second file rebuilds a table", { "t.sql": rebuilds("u"), ...readsB }, { "t.sql": `\n${rebuilds("u")}`, "z.sql": rebuilds("w") }, []],
  ["a later step swaps in a table that a job builds anew", { "t.sql": "CREATE TABLE t AS SELECT b FROM e", ...readsB }, { "z.sql": "ALTER TABLE t RENAME TO u" }, ["warning missing-table v.sql:1"]],
  ["a migration drops a table that is defined elsewhere", readsB, { "m/2.sql": "DROP TABLE t" }, ["error missing-table v.sql:1"], migrations],
  ["a migration drops a table that is still loaded", { "m/1.sql": ab["t.sql"], ...loader }, { "m/2.sql": "DROP TABLE t" }, ["error missing-table l.sql:1"], migrations],
  ["a migration drops a table that only earlier ones read", { "m/1.sql": ab["t.sql"], "m/2.sql": "INSERT INTO u SELECT b FROM t" }, { "m/3.sql": "DROP TABLE t" }, [], migrations],
  ["a view's name gains a variable, which may stand for the same", { ...readsB, "w.sql": "SELECT b FROM v" }, { "v.sql": "CREATE VIEW ${db}.v AS SELECT b FROM t" }, ["warning missing-table w.sql:1", "warning unresolved-variable v.sql:1"]],
  ["a table becomes a view", { ...ab, ...readsB }, { "t.sql": "DROP TABLE t; CREATE VIEW t AS SELECT a, b FROM e" }, []],

  ["a new column makes a name ambiguous", joined, { "r.sql": "CREATE TABLE r (k INT, b INT)" }, ["error ambiguous-column v.sql:1"]],
  ["a new column leaves a qualified name alone", { ...joined, ...v("SELECT t.b FROM t JOIN r ON a = k") }, { "r.sql": "CREATE TABLE r (k INT, b INT)" }, []],
  ["the target of an INSERT gains a column", { ...ab, ...loader }, t("a INT, b INT, c INT"), ["error column-count l.sql:1"]],
  ["the star of a UNION gains a column", { ...ab, ...v("SELECT * FROM t UNION ALL SELECT x, y FROM e") }, t("a INT, b INT, c INT"), ["error column-count v.sql:1"]],
  ["the star into a temporary table gains a column", { ...ab, "l.sql": "CREATE TEMPORARY TABLE p (x INT, y INT); INSERT INTO p SELECT * FROM t" }, t("a INT, b INT, c INT"), ["error column-count l.sql:1"]],
  ["an INSERT loses a value", { ...ab, ...loader }, { "l.sql": "INSERT INTO t SELECT x FROM e" }, ["error column-count l.sql:1"]],

  ["an old fault on another line", { ...t("a INT"), ...readsB }, v("\n\nSELECT a, b FROM t"), []],
  ["an old fault in a moved file", { ...t("a INT"), ...readsB }, { "v.sql": null, "x/w.sql": readsB["v.sql"] }, []],
  ["an old fault in a moved query", { ...t("a INT"), "p.sql": "SELECT b FROM t" }, { "p.sql": null, "q.sql": "SELECT b FROM t" }, []],
  ["mending one query excuses no fault in another", { ...t("a INT"), "p.sql": "SELECT b FROM t", "q.sql": "SELECT a FROM t" }, { "p.sql": "SELECT a FROM t", "q.sql": "SELECT b FROM t" }, ["error missing-column q.sql:1"]],
  ["an old syntax error in a moved file", { "p.sql": "SELEC 1" }, { "p.sql": null, "q.sql": "\nSELEC 1" }, []],
  ["an old syntax error excuses no other", { "p.sql": "SELEC 1" }, { "q.sql": "SELEC 1" }, ["error syntax-error q.sql:1"]],
  ["an old fault excuses no other column", { ...t("a INT"), ...readsB }, v("SELECT b,\nc FROM t"), ["error missing-column v.sql:2"]],
  ["mending a count excuses no new fault", { ...ab, "e.sql": "CREATE TABLE e (x INT)", "l.sql": "INSERT INTO t SELECT x FROM e" }, { "l.sql": "INSERT INTO t SELECT x, y FROM e" }, ["error missing-column l.sql:1"]],

  ["an old count excuses no other loader of a wider table", { ...ab, ...loader, ...short }, t("a INT, b INT, c INT"), ["error column-count l.sql:1"]],
  ["nor a new loader", { ...ab, ...short }, { "n.sql": "INSERT INTO t SELECT x, y, z FROM f" }, ["error column-count n.sql:1"]],
  ["nor its own copy", { ...ab, ...short }, { "n.sql": short["o.sql"] }, ["error column-count n.sql:1"]],
  ["nor a loader that takes its place", { ...ab, ...short }, { "o.sql": null, "n.sql": "INSERT INTO t SELECT x FROM f" }, ["error column-count n.sql:1"]],
  ["nor a new statement in its file", { ...ab, ...short }, { "o.sql": `INSERT INTO t SELECT y FROM e;\n${short["o.sql"]}` }, ["error column-count o.sql:1"]],
  ["nor does one that is ignored", { ...ab, ...loader, "o.sql": `${short["o.sql"]} -- lineage-delta: ignore` }, { "l.sql": "INSERT INTO t SELECT x, y, z FROM e" }, ["error column-count l.sql:1"]],
  ["an old missing column excuses no other loader", { ...t("a INT"), "o.sql": fills("b"), "l.sql": fills("a") }, { "l.sql": fills("b") }, ["error missing-column l.sql:1"]],
  ["nor does mending it", { ...t("a INT"), "o.sql": fills("b"), "l.sql": fills("a") }, { "o.sql": fills("a"), "l.sql": fills("b") }, ["error missing-column l.sql:1"]],
  ["nor mending it in the same file", { ...t("a INT"), "l.sql": `${fills("b, 1, 2")};\n${fills("a, 3, 4")}` }, { "l.sql": `${fills("a, 1, 2")};\n${fills("b, 3, 4")}` }, ["error missing-column l.sql:2"]],
  ["a name that one table lacked excuses none that another loses", { ...t("a INT"), "r.sql": "CREATE TABLE r (b INT)", ...v("SELECT t.b,\nr.b AS c FROM t, r") }, { "r.sql": "CREATE TABLE r (k INT)" }, ["error missing-column v.sql:2"]],
  ["an old fault in a renamed view", { ...t("a INT"), ...readsB }, { "v.sql": "CREATE VIEW w AS SELECT b FROM t" }, []],
  ["that is also moved and edited", { ...t("a INT"), ...readsB }, { "v.sql": null, "w.sql": "CREATE VIEW w AS SELECT a, b FROM t" }, []],
  ["an old count in a renamed view", v("SELECT 1 UNION ALL SELECT 1, 2"), { "v.sql": "CREATE VIEW w AS SELECT 1 UNION ALL SELECT 1, 2" }, []],
  ["an old fault in the reader of a renamed table", { ...t("a INT"), ...readsB }, { "t.sql": "CREATE TABLE u (a INT)", ...v("SELECT b FROM u") }, []],
  ["an old count in the loader of a renamed table", { ...ab, ...short }, { "t.sql": "CREATE TABLE u (a INT, b INT)", "o.sql": "INSERT INTO u SELECT x FROM e" }, []],
  ["an old count in a loader that is moved and edited", { ...ab, ...short }, { "o.sql": null, "n.sql": `${short["o.sql"]} WHERE x > 0` }, []],
  ["an old fault leaves its file to another loader", { ...ab, ...short }, { "n.sql": short["o.sql"], "o.sql": loader["l.sql"] }, []],
  ["an edit to a statement that cannot be read is said to go unchecked", { "p.sql": "FROBNICATE t a b" }, { "p.sql": "FROBNICATE t a c" }, ["warning unsupported p.sql:1"], mysql],
  ["but not an edit beside it", { "p.sql": "FROBNICATE t a b" }, { "p.sql": "SELECT 1;\nFROBNICATE t a b" }, [], mysql],
  ["an old syntax error in an edited statement", { "p.sql": "SELEC a, b FROM t" }, { "p.sql": "SELEC a, b, c FROM t" }, []],

  ["new DDL excuses no new width", loader, { ...ab, "l.sql": "INSERT INTO t SELECT x, y, z FROM e" }, ["error column-count l.sql:1"]],
  ["even one that a subquery gives", { "l.sql": "INSERT INTO t SELECT * FROM (SELECT x, y FROM e) s" }, { ...ab, "l.sql": "INSERT INTO t SELECT * FROM (SELECT x FROM e) s" }, ["error column-count l.sql:1"]],
  ["new DDL shows an old count in an edited loader", loader, { ...t("a INT"), "l.sql": "INSERT INTO t SELECT x, nvl(y, 0) FROM e" }, ["warning column-count l.sql:1"]],
  ["a repair excuses no new statement of old names", { ...t("a INT"), "l.sql": `${fills("a")} WHERE b >` }, { "l.sql": `${fills("a")} WHERE a > 0;\n${fills("b")}` }, ["error missing-column l.sql:2"]],
  ["nor a new query of old names", { ...t("a INT"), ...v("SELECT b FROM t WHERE") }, v("SELECT b FROM t;\nSELECT b FROM t"), ["error missing-column v.sql:2", "warning missing-column v.sql:1"]],
  ["a repair shows old faults in the statement that it parts off", { ...t("a INT"), "l.sql": `${fills("a")} WHERE (${fills("b")}` }, { "l.sql": `${fills("a")};\n${fills("b")}` }, ["warning missing-column l.sql:2"]],
  ["new DDL shows an old fault", readsB, t("a INT"), ["warning missing-column v.sql:1"]],
  ["new DDL shows an old fault in a reformatted file", readsB, { ...t("a INT"), ...v("select  b  from t") }, ["warning missing-column v.sql:1"]],
  ["new DDL excuses no new fault", v("SELECT a FROM t"), { ...t("a INT"), ...v("SELECT a, b FROM t") }, ["error missing-column v.sql:1"]],
  ["new DDL shows an old count", loader, t("a INT"), ["warning column-count l.sql:1"]],
  ["new DDL shows an old ambiguity", { ...joined, "r.sql": null }, { "r.sql": "CREATE TABLE r (k INT, b INT)" }, ["warning ambiguous-column v.sql:1"]],
  ["a snapshot shows an old fault", readsB, {}, ["warning missing-column v.sql:1"], catalog(["a"])],
  ["a newer snapshot shows a fault through a star", { ...v("SELECT * FROM t"), "w.sql": "SELECT b FROM v" }, {}, ["warning missing-column w.sql:1"], catalog(["a"], ["a", "b"])],
  ["a variable shows an old fault", { ...t("a INT"), ...v("SELECT b FROM ${source}") }, {}, ["warning missing-column v.sql:1"], { options: { vars: { source: "t" } }, older: { options: {} } }],
  ["a default database shows an old fault in an edited file", { "t.sql": "CREATE TABLE dw.t (a INT)", ...readsB }, { "v.sql": `-- a comment\n${readsB["v.sql"]}` }, ["warning missing-column v.sql:2"], { options: { default_database: "dw" }, older: { options: {} } }],
  ["new DDL shows an old fault through a star", { ...v("SELECT * FROM t"), "w.sql": "SELECT b FROM v" }, t("a INT"), ["warning missing-column w.sql:1"]],
  ["a wider include shows an old syntax error", { "x/p.sql": "SELEC 1" }, {}, ["warning syntax-error x/p.sql:1"], { older: { options: { exclude: ["x/**"] } } }],
  ["excluding a view breaks nothing", { ...readsB, "w.sql": "SELECT b FROM v" }, {}, ["warning missing-table w.sql:1"], { options: { exclude: ["v.sql"] }, older: { options: {} } }],
  ["a repaired reader shows an old fault", { ...t("a INT"), ...v("SELECT b FROM t WHERE") }, readsB, ["warning missing-column v.sql:1"]],
  ["a repaired query shows an old fault", { ...t("a INT"), "q.sql": "SELECT b FROM t WHERE" }, { "q.sql": "SELECT b FROM t" }, ["warning missing-column q.sql:1"]],
  ["a repair excuses no new statement", { ...t("a INT"), ...v("SELECT b FROM t WHERE") }, v("SELECT b FROM t;\nCREATE VIEW w AS SELECT b FROM t"), ["error missing-column v.sql:2", "warning missing-column v.sql:1"]],
  ["a repair excuses no new name", { ...t("a INT"), ...v("SELECT a FROM t WHERE") }, v("SELECT a, b FROM t"), ["error missing-column v.sql:1"]],
  ["a closed quote shows an old fault", { ...t("a INT"), ...v("SELECT 'x, b FROM t WHERE a = 'y'") }, v("SELECT 'x', b FROM t WHERE a = 'y'"), ["warning missing-column v.sql:1"]],
  ["new DDL excuses no further loader", loader, { ...t("a INT"), "l.sql": `${loader["l.sql"]};\nINSERT INTO t SELECT x, y, x FROM e` }, ["error column-count l.sql:2", "warning column-count l.sql:1"]],
  ["new DDL excuses no new reading of its table", { ...v("SELECT b FROM e"), "w.sql": "SELECT a FROM t" }, { ...t("a INT"), ...readsB }, ["error missing-column v.sql:1"]],
  ["repaired DDL shows an old fault", { ...t("a INT,,"), ...readsB }, t("a INT"), ["warning missing-column v.sql:1"]],
];

for (const [rule, before, edit, expected, settings] of cases) {
  test(rule, async () => assert.equal(await findingsOf(before, edit, settings), expected));
}

test("a break through LIKE is traced to the edit", async () => {
  const copies = { "u.sql": "CREATE TABLE u LIKE t", "w.sql": "CREATE TABLE w LIKE u" };
  const { delta } = await reviewOf({ ...ab, ...copies, ...v("SELECT b FROM w") }, t("a INT"));
  assert.equal(delta.findings.map(({ file, cause }) => [file, cause?.file]), [["v.sql", "t.sql"]]);
});

const orders = (columns) => ({ "orders.sql": `CREATE TABLE dw.orders (\n${columns.join(",\n")}\n)` });
const shop = {
  ...orders(["id INT", "discount INT", "total INT"]),
  "revenue.sql": "CREATE VIEW dw.revenue AS\nSELECT id, total - discount AS net FROM dw.orders",
  "report.sql": "SELECT net, net * 2 AS twice FROM dw.revenue",
};

const messages = [
  ["a removal", orders(["id INT", "total INT"]), "you removed dw.orders.discount; revenue.sql:2 still reads it, and 3 columns depend on that", "orders.sql:3"],
  ["a rename", orders(["id INT", "rebate INT", "total INT"]), "you renamed dw.orders.discount to rebate; revenue.sql:2 still reads it, and 3 columns depend on that", "orders.sql:3"],
  ["an ALTER", { "z.sql": "\nALTER TABLE dw.orders CHANGE total sum INT" }, "you renamed dw.orders.total to sum; revenue.sql:2 still reads it, and 3 columns depend on that", "z.sql:2"],
  ["a deleted view", { "revenue.sql": null }, "you removed the SQL that makes dw.revenue; report.sql:1 still reads it", undefined],
];

for (const [name, edit, message, cause] of messages) {
  test(`the message and cause of ${name}`, async () => {
    const { findings } = (await reviewOf(shop, edit)).delta;
    assert.equal(findings.map((each) => [each.message, each.cause && `${each.cause.file}:${each.cause.line}`]), [[message, cause]]);
  });
}

test.run();
