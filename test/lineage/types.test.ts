// The rules that the answers recorded from real engines leave out.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { typeRulesOf } from "../../src/lineage/types/index.js";
import { dialectNamed } from "../../src/sql/dialects/index.js";
import { parseDataType } from "../../src/sql/parse.js";
import { analysisOf } from "../support/lineage.js";

/** Each row is [the rule in words, dialect, the columns of the table t, a query, its outputs]. */
const outputs = [
  ["Hive names outputs by position", "hive", "a INT", "SELECT a, a + 1, 'x' FROM t", "a int, _c1 int, _c2 string"],
  ["Hive names a cast after its column", "hive", "a INT", "SELECT CAST(t.a AS STRING) FROM t", "a string"],
  ["Hive does not name two outputs alike", "hive", "a INT", "SELECT CAST(a AS STRING), 1 AS a FROM t", "_c0 string, a int"],
  ["BigQuery numbers only the unnamed", "bigquery", "a INT64", "SELECT a, count(*), max(a) FROM t GROUP BY a", "a int64, f0_ int64, f1_ int64"],
  ["Hive names a field after itself", "hive", "xs ARRAY<STRUCT<k:INT>>", "SELECT xs[0].k FROM t", "k int"],
  ["Hive's counts and ranks", "hive", "a INT", "SELECT count(*) n, rank() OVER (ORDER BY a) r FROM t", "n bigint, r int"],
  ["a user's function has no known type", "hive", "a INT", "SELECT mine(a) x, mine(a) + 1 y FROM t", "x null, y null"],
  ["an unknown branch makes the whole unknown", "spark", "a INT", "SELECT coalesce(b, 0) x, array(b) y FROM other", "x null, y null"],
  ["a fixed result needs no operand types", "spark", "a INT", "SELECT length(b) x, b > 1 y, b || '-' z FROM other", "x int, y boolean, z string"],
  ["a variable has no type", "hive", "a INT", "SELECT a + ${n} x, CAST(${n} AS INT) y FROM t", "x null, y int"],
  ["a function may be called like a property of objects", "hive", "a INT", "SELECT constructor(a) x FROM t", "x null"],
  ["PostgreSQL's literals become text", "postgres", "a int", "SELECT 'x', NULL AS n FROM t", "?column? text, n text"],
  ["PostgreSQL names casts after types", "postgres", "a int", "SELECT '1'::integer, a::text FROM t", "int4 integer, a text"],
  ["PostgreSQL spells types out", "postgres", "a varchar(3)[], b timestamptz(0)", "SELECT * FROM t", "a character varying(3)[], b timestamp(0) with time zone"],
  ["a user's type may be a domain", "postgres", "a money_amount", "SELECT a, max(a) FROM t GROUP BY a", "a money_amount, max null"],
  ["MySQL names an output by its text", "mysql", "a INTEGER", "SELECT a, COUNT(*), a > 1 FROM t", "a int, count(*) bigint, a > 1 int"],
  ["MySQL's arithmetic is unknown", "mysql", "a INT", "SELECT a + 1 AS x, CAST(a AS CHAR) AS y FROM t", "x null, y null"],
  ["Doris counts bitmaps", "doris", "a BITMAP", "SELECT bitmap_union_count(a) AS n FROM t", "n bigint"],
  ["StarRocks unnests arrays", "starrocks", "a ARRAY<INT>", "SELECT u.x FROM t, unnest(a) AS u (x)", "x int"],
  ["BigQuery has one integer type", "bigquery", "a INTEGER", "SELECT sum(a) AS s, avg(a) AS m, 'x' AS c FROM t", "s int64, m float64, c string"],
  ["BigQuery unnests arrays", "bigquery", "a ARRAY<DATE>", "SELECT day FROM t, UNNEST(a) AS day", "day date"],
  ["Snowflake's integers are numbers", "snowflake", "a INT, b DECIMAL(9,2)", "SELECT * FROM t", "a number(38,0), b number(9,2)"],
  ["Snowflake flattens", "snowflake", "a VARIANT", "SELECT f.key, f.value FROM t, LATERAL FLATTEN(input => a) f", "key varchar, value variant"],
  ["Redshift's text is a varchar", "redshift", "a TEXT, b INT", "SELECT a, sum(b) FROM t GROUP BY a", "a character varying(256), sum bigint"],
  ["T-SQL counts in int", "tsql", "a NVARCHAR(MAX)", "SELECT a, COUNT(*) AS n FROM t GROUP BY a", "a nvarchar(max), n int"],
  ["Trino unnests a map into two", "trino", "m MAP(VARCHAR, INT)", "SELECT k, v FROM t CROSS JOIN UNNEST(m) AS u (k, v)", "k varchar, v integer"],
  ["Trino prints nested types in round brackets", "trino", "a INT", "SELECT array_agg(a) FROM t", "_col0 array(integer)"],
  ["equal types need no widening", "trino", "a DATE, b INT", "SELECT coalesce(a, a, NULL) x, coalesce(b, 1.5) y FROM t", "x date, y null"],
];

for (const [rule, dialect, columns, query, expected] of outputs) {
  test(rule, async () => {
    const { datasets } = await analysisOf({ "t.sql": `CREATE TABLE t (${columns})`, "result.sql": query }, { dialect });
    assert.is(datasets.get("result").columns.map(({ name, type }) => `${name} ${type}`).join(", "), expected);
  });
}

test("a type that doubles at each step becomes unknown instead of exhausting memory", async () => {
  const steps = Array.from({ length: 60 }, (_, step) => `s${step + 1} AS (SELECT struct(x, x) AS x FROM s${step})`);
  const { datasets } = await analysisOf(`CREATE VIEW v AS WITH s0 AS (SELECT 1 AS x), ${steps} SELECT x FROM s60`, { dialect: "spark" });
  assert.is(datasets.get("default.v").columns[0].type, null);
});

test("Spark's name for nested simple CASEs stays short", async () => {
  const nested = `${"CASE ".repeat(40)} 1 ${"WHEN 1 THEN 2 WHEN 2 THEN 1 END ".repeat(40)}`;
  const { datasets } = await analysisOf(`CREATE VIEW v AS SELECT ${nested}`, { dialect: "spark" });
  assert.ok(datasets.get("default.v").columns[0].name.length < 10_000);
});

const narrowings = [
  ["a shorter integer", "hive", "bigint", "int", true],
  ["a longer integer", "hive", "int", "bigint", false],
  ["a decimal that holds every int", "hive", "int", "decimal(10,0)", false],
  ["a decimal that holds only some ints", "hive", "int", "decimal(9,0)", true],
  ["an int holds only some numbers of ten digits", "hive", "decimal(10,0)", "int", true],
  ["fewer places", "hive", "decimal(10,4)", "decimal(20,2)", true],
  ["a double as a float", "hive", "double", "float", true],
  ["a double as an integer", "hive", "double", "bigint", true],
  ["a string as a varchar", "hive", "string", "varchar(10)", true],
  ["a longer varchar", "postgres", "varchar(10)", "varchar(20)", false],
  ["text as a number", "postgres", "text", "int", true],
  ["a number as text", "postgres", "bigint", "text", false],
  ["a numeric without bounds is not known to overflow", "postgres", "numeric", "numeric(5,2)", false],
  ["a timestamp as a date", "postgres", "timestamptz", "date", true],
  ["an element of an array", "spark", "array<struct<a:bigint>>", "array<struct<a:int>>", true],
  ["a value of a map", "spark", "map<string,int>", "map<string,bigint>", false],
  ["a user's type", "postgres", "mood", "int", false],
];

for (const [rule, dialect, from, to, expected] of narrowings) {
  test(`narrowing: ${rule}`, () => {
    const rules = typeRulesOf(dialect);
    const typeOf = (text) => rules.declared(parseDataType(text, dialectNamed(dialect)));
    assert.is(rules.narrows(typeOf(from), typeOf(to)), expected);
  });
}

for (const dialect of ["hive", "spark", "postgres", "snowflake"]) {
  test(`${dialect}: a type with a variable in it is unknown, and so is what is computed from it`, async () => {
    const nested = dialect === "postgres" ? "${x}[]" : "ARRAY<${x}>";
    const sql = `CREATE TABLE s (a \${x}, b DECIMAL(\${p}, 2), c ${nested}, d VARCHAR(\${n}));
      CREATE VIEW v AS SELECT a, b, c, d, CAST(1 AS DECIMAL(\${p}, 2)) + 1 AS e, a + 1 AS f, b * b AS g, coalesce(a, 'x') AS h FROM s;
      CREATE VIEW w AS SELECT sum(a) AS a, sum(b) AS b FROM s`;
    const { datasets, diagnostics } = await analysisOf(sql, { dialect });
    assert.equal(diagnostics, []);
    assert.equal([...datasets.values()].flatMap(({ columns }) => columns.map(({ type }) => type)), Array(14).fill(null));
  });
}

test.run();
