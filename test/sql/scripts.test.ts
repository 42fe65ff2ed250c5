import { test } from "uvu";
import * as assert from "uvu/assert";
import { analysisOf, checkRows } from "../support/lineage.js";

const hidden = ["unsupported"];
const schema = "CREATE TABLE s (a INT, b INT, c INT); CREATE TABLE t (x INT, y INT, z INT);";
const fill = "INSERT INTO t SELECT a, b, c FROM s";
const edges = ["t.x < s.a", "t.y < s.b", "t.z < s.c"];

checkRows([
  ["a sourced file shares variables", { "a.sql": "SET hivevar:to=t; SOURCE b.sql;", "b.sql": "INSERT INTO ${to} SELECT a, b, c FROM s" }, edges],
  ["a missing file costs only itself", `SOURCE gone.sql; ${fill}`, { edges, codes: ["unread-source"] }],
  ["a hidden filter costs no column", `${fill} {% for x in xs %} WHERE a > 1 {% endfor %}`, { edges, codes: hidden }],
  ["nor does a hidden condition", `${fill} WHERE b > 0 {% for x in xs %} AND a > 1 {% endfor %} AND c > 0`, { edges, codes: hidden }],
  ["nor a hidden join", `${fill} {% for x in xs %} JOIN u ON u.k = s.a {% endfor %} WHERE b > 0`, { edges, codes: hidden }],
  ["nor a hidden statement before it", `{% for x in xs %} TRUNCATE TABLE t; {% endfor %} ${fill}`, { edges, codes: hidden }],
  ["items keep their positions around hidden ones", "INSERT INTO t SELECT a {% for x in xs %}, b {% endfor %}, c FROM s", { edges: ["t.x < s.a", "t.z < s.c"], codes: hidden }],
  ["a hidden item is no column", "CREATE TABLE n AS SELECT a, {% for k in ks %} {{ k }}, {% endfor %} b FROM s", { columns: ["n(a, b, …)"], codes: hidden }],
  ["what a hidden statement writes is unknown", "{% for x in xs %} INSERT INTO n SELECT a FROM s; {% endfor %}", { edges: [], uncertain: ["n"], codes: hidden }],
  ["both branches of an unknown condition count", "CREATE TABLE n AS SELECT {% if x %} a {% else %} b {% endif %} AS v FROM s", { edges: ["n.v < s.a s.b"], columns: ["n(v)"] }],
  ["a column of one branch leaves the list open", "CREATE TABLE n AS SELECT a {% if x %}, b {% endif %} FROM s", { columns: ["n(a, b, …)"] }],
  ["a statement that needs its block is no error", "INSERT INTO n SELECT {% for x in xs %} f( {% endfor %} a) FROM s", { uncertain: ["n"], codes: [...hidden, ...hidden] }],
  ["an error in another statement stays one", `${fill} {% for x in xs %} LIMIT 1 {% endfor %};\nSELEC 1`, { edges, codes: [...hidden, "syntax-error"] }],
], { schema });

test("an error counts only if every way through a template has it", async () => {
  const { diagnostics } = await analysisOf(`${schema}\n{% if x %} SELECT gone FROM s; {% endif %}\nSELECT lost FROM s`);
  assert.equal(diagnostics.map(({ line, severity }) => `${line} ${severity}`), ["2 warning", "3 error"]);
});

const advice = [
  ["PostgreSQL's syntax", "SELECT DISTINCT ON (a) a FROM s", "postgres, duckdb or clickhouse"],
  ["MySQL's DDL", "CREATE TABLE t (id INT AUTO_INCREMENT) ENGINE = InnoDB", "mysql"],
  ["Doris's DDL", "CREATE TABLE t (k INT) DUPLICATE KEY (k) DISTRIBUTED BY HASH (k)", "doris or starrocks"],
  ["T-SQL without semicolons", "SELECT TOP 1 a FROM dbo.s\nSELECT b FROM dbo.s", "tsql"],
  ["no dialect that fails elsewhere in the file", "SELECT DISTINCT ON (a) a FROM s; SELEC 1", undefined],
  ["nothing for a comma too many", "SELECT a, FROM s", undefined],
  ["nothing for a missing semicolon", "SELECT a FROM s\nSELECT b FROM s", undefined],
  ["nothing for a typo among options", "CREATE TABLE t (a INT) STORD AS ORC", undefined],
];
for (const [rule, sql, expected] of advice) {
  test(`a syntax error suggests: ${rule}`, async () => {
    const [error] = (await analysisOf(sql)).diagnostics;
    assert.is(error.code, "syntax-error");
    assert.is(/is valid as (.*?)\./.exec(error.message)?.[1], expected);
  });
}

test.run();
