import { test } from "uvu";
import * as assert from "uvu/assert";
import { findingsOf, reviewOf } from "../support/delta.js";

const t = (columns) => ({ "t.sql": `CREATE TABLE t (${columns})` });
const load = (items, list = "") => ({ "l.sql": `INSERT INTO t ${list} SELECT ${items} FROM s` });
const source = { "s.sql": "CREATE TABLE s (a INT, b INT, c INT, email STRING)" };
const loaded = { ...source, ...t("a INT, b INT"), ...load("a, b") };
const shift = ["warning column-shift l.sql:1"];

const v = (query) => ({ "v.sql": `CREATE VIEW v AS ${query}` });
const pii = { options: { classification: [{ columns: ["*EMAIL*"], tags: ["pii"] }] } };
const flow = ["warning sensitive-flow v.sql:1"];
const chain = { "p.sql": "INSERT INTO p SELECT a FROM e", "q.sql": "INSERT INTO q SELECT a FROM p" };
const closing = { "p.sql": "INSERT INTO p SELECT a FROM q" };

const cases = [
  ["the target's columns swap", loaded, t("b INT, a INT"), shift],
  ["the values swap", loaded, load("b, a"), shift],
  ["computed values swap", { ...loaded, ...load("a + 1, b + 1") }, load("b + 1, a + 1"), shift],
  ["a column enters in the middle and its value at the end", loaded, { ...t("a INT, c INT, b INT"), ...load("a, b, c") }, shift],
  ["the columns under a star swap", { ...loaded, "s.sql": "CREATE TABLE s (a INT, b INT)", ...load("*") }, { "s.sql": "CREATE TABLE s (b INT, a INT)" }, shift],
  ["values swap on their way to an unknown schema", { ...source, ...load("a, b") }, load("b, a"), shift],
  ["only one of two loaders follows the target", { ...loaded, "k.sql": "INSERT INTO t SELECT a, b FROM s WHERE c > 0" }, { ...t("b INT, a INT"), "k.sql": "INSERT INTO t SELECT b, a FROM s WHERE c > 0" }, shift],
  ["the values of a later branch swap", { ...loaded, ...load("a, b FROM e UNION ALL SELECT a, b") }, load("a, b FROM e UNION ALL SELECT b, a"), shift],
  ["an old fault in another loader hides no shift", { ...loaded, "k.sql": "INSERT INTO t SELECT a FROM s WHERE c > 0" }, load("b, a"), shift],
  ["no shift in another branch", { ...source, ...load("a, b") }, load("a, b FROM e UNION ALL SELECT a, b"), []],
  ["no shift in moving one of two loaders", { ...source, ...load("a, b"), "m.sql": "INSERT INTO t SELECT b, a FROM e" }, { "l.sql": null, "z.sql": load("a, b")["l.sql"] }, []],
  ["no shift where both sides swap", loaded, { ...t("b INT, a INT"), ...load("b, a") }, []],
  ["no shift under a column list", { ...loaded, ...load("a, b", "(a, b)") }, t("b INT, a INT"), []],
  ["no shift in a rename", loaded, t("a INT, x INT"), []],
  ["no shift in putting values right", { ...loaded, ...load("b, a") }, load("a, b"), []],
  ["no shift in another value", loaded, load("a, c"), []],
  ["no shift in a column added to both", loaded, { ...t("a INT, c INT, b INT"), ...load("a, c, b") }, []],

  ["a smaller integer", t("a BIGINT"), t("a INT"), ["warning type-narrowed t.sql:1"]],
  ["fewer decimals", t("a DECIMAL(18, 4)"), t("a DECIMAL(18, 2)"), ["warning type-narrowed t.sql:1"]],
  ["a narrowing is told once, where it begins", { ...t("a BIGINT"), ...v("SELECT a FROM t") }, t("a INT"), ["warning type-narrowed t.sql:1"]],
  ["a narrowing cast", { ...t("a BIGINT"), ...v("SELECT a FROM t") }, v("SELECT CAST(a AS INT) AS a FROM t"), ["warning type-narrowed v.sql:1"]],
  ["no narrowing in a wider type", t("a INT"), t("a BIGINT"), []],

  ["an edge closes a cycle", chain, closing, ["warning new-cycle p.sql:1"]],
  ["no cycle in an incremental load", chain, { "p.sql": "INSERT INTO p SELECT a FROM p" }, []],
  ["no new cycle in an old one", { ...chain, ...closing }, { "q.sql": "INSERT INTO q SELECT a FROM p WHERE a > 0" }, []],

  ["a sensitive column reaches a view", { ...source, ...v("SELECT a FROM s") }, v("SELECT a, lower(email) AS contact FROM s"), flow, pii],
  ["it goes on through a star", { ...source, ...v("SELECT a FROM s"), "w.sql": "CREATE VIEW w AS SELECT * FROM v" }, v("SELECT a, email FROM s"), [...flow, "warning sensitive-flow w.sql:1"], pii],
  ["it is known under another name", { ...source, "u.sql": "CREATE VIEW u AS SELECT email AS x FROM s" }, v("SELECT x FROM u"), flow, pii],
  ["a new sensitive column falls under a star", { ...t("a INT"), ...v("SELECT * FROM t") }, t("a INT, email STRING"), flow, pii],
  ["it comes from a table that is only read", {}, v("SELECT email FROM e"), flow, pii],
  ["a DataHub tag makes a column sensitive", source, v("SELECT a FROM s"), flow, { taggedElsewhere: [{ dataset: "default.s", column: "a" }] }],
  ["a pattern can name the table", source, v("SELECT a FROM s"), flow, { options: { classification: [{ columns: ["*.s.a"] }] } }],
  ["it goes round a cycle", { ...source, ...chain, ...closing }, { "l.sql": "INSERT INTO q SELECT email AS a FROM s" }, ["warning sensitive-flow l.sql:1", "warning sensitive-flow p.sql:1"], pii],
  ["a second one follows the first", v("SELECT email FROM e"), v("SELECT concat(email, old_email) AS email FROM e"), flow, pii],
  ["no flow where it already went", { ...source, ...v("SELECT email FROM s") }, v("SELECT email, upper(email) AS loud FROM s"), [], pii],
  ["no flow into a star that it already went through", v("SELECT * FROM e"), { "w.sql": "CREATE VIEW w AS SELECT email FROM v" }, ["warning sensitive-flow w.sql:1"], pii],
  ["no flow in a filter", source, v("SELECT a FROM s WHERE email <> ''"), [], pii],
  ["no flow in a rename", { ...t("email STRING"), ...v("SELECT * FROM t") }, t("user_email STRING"), [], pii],
  ["no flow for a rule that only tags", source, v("SELECT email FROM s"), [], { options: { classification: [{ columns: ["email"], sensitive: false }] } }],

  ["an unknown schema is told once", {}, { ...v("SELECT x,\ny FROM e JOIN f ON e.k = f.k"), "w.sql": "SELECT z FROM e JOIN f ON e.k = f.k" }, ["warning unknown-schema v.sql:1"]],
];

for (const [rule, before, edit, expected, settings] of cases) {
  test(rule, async () => assert.equal(await findingsOf(before, edit, settings), expected));
}

const messages = [
  [loaded, t("b INT, a INT"), "this INSERT fills default.t by position, and its values now go to other columns: a to b (was a), b to a (was b); check their order"],
  [chain, closing, "default.p now reads default.q, which closes a cycle: default.p → default.q → default.p"],
  [source, v("SELECT email AS x FROM s"), "the sensitive column default.s.email now reaches default.v.x"],
  [source, v("SELECT concat(email, old_email) AS x FROM e"), "the sensitive column default.e.email and 1 more now reach default.v.x"],
];

for (const [before, edit, message] of messages) {
  test(message, async () => assert.equal((await reviewOf(before, edit, pii)).delta.findings.map((each) => each.message), [message]));
}

test("a flow into an untouched file is caused by the changed line upstream", async () => {
  const files = { ...source, ...v("SELECT a FROM s"), "w.sql": "CREATE VIEW w AS SELECT a FROM v" };
  const { findings } = (await reviewOf(files, v("SELECT\nemail AS a FROM s"), pii)).delta;
  assert.equal(findings.map(({ file, cause }) => [file, cause?.file, cause?.line]), [["v.sql", undefined, undefined], ["w.sql", "v.sql", 2]]);
});

test("unread SQL in one file is no reader of another's table whose name holds a variable", async () => {
  const files = { "a.sql": "INSERT INTO ${db}.log SELECT 1", "b.sh": 'submit "INSERT INTO dw.log SELECT 1"' };
  assert.equal(await findingsOf(files, { "a.sql": null }), []);
});

test.run();
