import { test } from "uvu";
import * as assert from "uvu/assert";
import { analysisOf, checkRows } from "../support/lineage.js";

const schema =
  "CREATE TABLE s (a INT, b INT, k INT); CREATE TABLE u (c INT, d INT, k INT); CREATE TABLE w (x INT, y INT);";
const as = (query) => `CREATE TABLE t AS ${query}`;
const refilled = (emptying) => `CREATE TEMPORARY TABLE m (v INT); INSERT INTO m SELECT a FROM s; ${emptying};
  INSERT INTO m SELECT c FROM u; ${as("SELECT v FROM m")}`;
const pivot = as("SELECT * FROM s PIVOT (sum(a) total FOR b IN ('x'))");
const check = (dialect, rows) =>
  checkRows(
    rows.map(([rule, ...rest]) => [`${dialect}: ${rule}`, ...rest]),
    { schema, dialect },
  );

check("hive", [
  ["a grouping key settles a bare name", as("SELECT k FROM s JOIN u ON a = c GROUP BY u.k"), ["t.k < u.k"]],
  ["and does so without schemas", as("SELECT z FROM p JOIN q ON p.k = q.k GROUP BY q.z"), ["t.z < q.z"]],
  [
    "but not inside an aggregate",
    as("SELECT max(z) m FROM p, q GROUP BY q.z"),
    { edges: [], codes: ["unknown-schema"] },
  ],
  ["nor if two keys have the name", as("SELECT k FROM s, u GROUP BY s.k, u.k"), { codes: ["ambiguous-column"] }],
  [
    "a declared struct must have the field",
    `CREATE TABLE n (r STRUCT<P:STRUCT<Q:INT>>); ${as("SELECT r.p.q, r.p.z FROM n")}`,
    { codes: ["missing-column"] },
  ],
  ["USING joins the last table that has the key", as("SELECT v.c FROM s JOIN u ON a = c JOIN u v USING (k)"), { uses: ["s.a", "u.c", "u.k"] }],
  ["a filter takes the first of two namesakes", as("SELECT q.a FROM (SELECT * FROM s, u) q WHERE q.k > 0 AND k < 9"), { uses: ["s.k"] }],
  ["the select list does not", as("SELECT q.k FROM (SELECT * FROM s, u) q"), { codes: ["ambiguous-column"] }],
  ["nor does a filter choose between tables", as("SELECT a FROM s, u WHERE k > 0"), { codes: ["ambiguous-column"] }],
  ["a window may use an alias", as("SELECT max(a) m, rank() OVER (ORDER BY m) r FROM s"), ["t.m < s.a", "t.r < s.a"]],
  ["another item may not", as("SELECT a m, m + 1 r FROM s"), { codes: ["missing-column"] }],
  ["VALUES may name only some columns", as("VALUES (1, 2 b), (3, 4)"), { columns: ["t(_c0, b)"] }],
  ["the number of buckets may change", "ALTER TABLE s INTO 4 BUCKETS", []],
  ["TRUNCATE empties a temporary table", refilled("TRUNCATE TABLE m"), { edges: ["t.v < u.c"], upstreams: ["t < u"] }],
  ["DELETE of every row does too", refilled("DELETE FROM m"), { edges: ["t.v < u.c"], upstreams: ["t < u"] }],
  ["DELETE of some rows does not", refilled("DELETE FROM m WHERE v > 1"), ["t.v < s.a u.c"]],
  ["nor TRUNCATE of a partition", refilled("TRUNCATE TABLE m PARTITION (p = 1)"), ["t.v < s.a u.c"]],
  ["a stored table keeps its writers", "INSERT INTO w SELECT a, 0 FROM s; TRUNCATE w", ["w.x < s.a"]],
  [
    "a temporary copy of an unknown table loses nothing",
    `CREATE TEMPORARY TABLE m AS SELECT * FROM p; ${as("SELECT z FROM m")}`,
    ["t.z < p.z"],
  ],
]);

check("spark", [
  [
    "ALTER VIEW leaves a temporary view temporary",
    `CREATE TEMPORARY VIEW v AS SELECT a FROM s; ALTER VIEW v AS SELECT b FROM s; ${as("SELECT b FROM v")}`,
    ["t.b < s.b"],
  ],
  ["IDENTIFIER names a function", as("SELECT IDENTIFIER('abs')(a) m, IDENTIFIER(:f)(b) n FROM s"), ["t.m < s.a", "t.n < s.b"]],
  ["IDENTIFIER names a column", as("SELECT IDENTIFIER('s.B') FROM s"), ["t.b < s.b"]],
  ["a star may stand among the members of IN", as("SELECT 1 IN (*) m FROM w"), ["t.m < w.x w.y"]],
  ["the left side of USING must have the key once", as("SELECT a FROM s JOIN u ON a = c JOIN u v USING (k)"), { codes: ["ambiguous-column"] }],
  [
    "PIVOT takes every column of its aggregate",
    as("SELECT * FROM s PIVOT (sum(s.a + 1) FOR b IN (1))"),
    { columns: ["t(k, 1)"] },
  ],
  ["PIVOT leaves a lone aggregate's alias out", pivot, { columns: ["t(k, x)"] }],
  [
    "a view over a path stands for it",
    `CREATE TEMPORARY VIEW v USING parquet OPTIONS (path '/in'); ${as("SELECT z FROM v")}`,
    ["t.z < /in.z"],
  ],
  ["a stream is its table", as("SELECT a, c FROM STREAM(s), STREAM default.u"), ["t.a < s.a", "t.c < u.c"]],
  ["a table may be called stream", as("SELECT m.z FROM stream m JOIN s ON true"), ["t.z < stream.z"]],
  [
    "a struct's field is a lateral alias",
    as("SELECT r.f, f + 1 g FROM (SELECT named_struct('f', a) r FROM s)"),
    ["t.f < s.a", "t.g < s.a"],
  ],
  [
    "a session's variable is no column",
    `DECLARE v INT; ${as("SELECT a + session.v z FROM s")}; DROP TEMPORARY VAR v`,
    ["t.z < s.a"],
  ],
  [
    "recursion may have a limit",
    as("WITH RECURSIVE r (n) MAX RECURSION LEVEL 9 AS (SELECT a FROM s UNION ALL SELECT n + 1 FROM r) SELECT n FROM r"),
    ["t.n < s.a"],
  ],
  ["an interval's parts may have signs", as("SELECT a + INTERVAL 2 DAY -3 HOUR z FROM s"), ["t.z < s.a"]],
  ["a list of columns needs no alias", as("SELECT n FROM (SELECT a FROM s) AS (n)"), ["t.n < s.a"]],
]);

check("postgres", [
  [
    "a name may have Unicode escapes",
    as(String.raw`SELECT U&"\0061" AS U&"d\+000061\\", u&"!0062" UESCAPE '!' FROM s`),
    ["t.da\\ < s.a", "t.b < s.b"],
  ],
  ["CAST may be a source", as("SELECT c.n FROM s, CAST(s.a AS text) c (n)"), ["t.n < s.a"]],
  ["COLLATION FOR may be a source", as("SELECT c.n FROM s, COLLATION FOR (s.a) c (n)"), ["t.n < s.a"]],
  ["an assigned column is the target's", "UPDATE p SET n = n + q.z FROM q", ["p.n < p.n q.z"]],
  [
    "PostGIS adds and drops columns by calls",
    `CREATE TABLE t (v INT, old INT); SELECT AddGeometryColumn('public', 't', 'shape', 4326, 'POINT', 2);
    SELECT DropGeometryColumn('t', 'old'); UPDATE t SET shape = a FROM s`,
    { columns: ["t(v, shape)"], edges: ["t.shape < s.a"] },
  ],
  ["a driver's parameters are values", as("SELECT a % b z, %s y FROM s WHERE k > %(least)s"), ["t.z < s.a s.b"]],
]);

check("mysql", [
  [
    "ON DUPLICATE KEY reads the query's tables",
    "INSERT INTO w SELECT a, 0 FROM s ON DUPLICATE KEY UPDATE y = b + s.k",
    ["w.x < s.a", "w.y < s.b s.k"],
  ],
  [
    "a listed column there is the target's",
    "INSERT INTO p (n) SELECT z FROM q ON DUPLICATE KEY UPDATE n = n + 1",
    ["p.n < p.n q.z"],
  ],
  [
    "any other may be either's",
    "INSERT INTO p (n) SELECT 1 FROM q ON DUPLICATE KEY UPDATE n = z",
    { edges: [], codes: ["unknown-schema"] },
  ],
  [
    "declared columns join the query's",
    "CREATE TABLE t (id INT, b BIGINT) SELECT a, b FROM s",
    { columns: ["t(id, a, b)"], edges: ["t.a < s.a", "t.b < s.b"] },
  ],
  [
    "a joined table's bare column is no error",
    "UPDATE s JOIN w ON k = x SET y = a",
    { upstreams: [], codes: ["unsupported"] },
  ],
  ["a subquery may use an alias", as("SELECT a + 1 z, (SELECT z) y FROM s"), ["t.z < s.a", "t.y < s.a"]],
  ["0b01 is a number", as("SELECT a & 0b01 z FROM s"), ["t.z < s.a"]],
]);

check("tsql", [
  ["tempdb..#x is #x", "SELECT a INTO #x FROM s; SELECT a INTO t FROM tempdb..#x", { edges: ["t.a < s.a"], datasets: ["t"] }],
  [
    "INSERT passes over identity and computed columns",
    "CREATE TABLE t (id INT NOT NULL IDENTITY(1, 1), p INT, twice AS p * 2, q INT); INSERT INTO t SELECT a, b FROM s",
    ["t.p < s.a", "t.q < s.b"],
  ],
  [
    "also in a temporary table",
    "CREATE TABLE #m (id INT IDENTITY, p INT) INSERT #m SELECT a FROM s INSERT #m SELECT c FROM u SELECT p INTO t FROM #m",
    ["t.p < s.a u.c"],
  ],
  [
    "WITH defines the columns of OPENJSON",
    "SELECT value INTO t FROM s CROSS APPLY OPENJSON(a) WITH (value INT '$')",
    ["t.value < s.a"],
  ],
  [
    "a linked server is no column",
    "SELECT a, r.z INTO t FROM s, OPENQUERY(remote, 'SELECT 1 z') r",
    { edges: ["t.a < s.a"], codes: ["unsupported"] },
  ],
  ["PARSE is a cast", "SELECT TRY_PARSE(a AS date USING 'de') z INTO t FROM s", ["t.z < s.a"]],
]);

check("snowflake", [
  [
    "declared columns go by position",
    "CREATE TABLE t (b INT, a INT) AS SELECT a, b FROM s",
    ["t.b < s.a", "t.a < s.b"],
  ],
  ["RENAME keeps a column's place", as("SELECT * EXCLUDE b RENAME a AS z FROM s"), ["t.z < s.a", "t.k < s.k"]],
  ["RENAME needs no schema", as("SELECT y, z FROM (SELECT p.* RENAME (v AS z) FROM p)"), ["t.y < p.y", "t.z < p.v"]],
  ["level is a column", as("SELECT level FROM p"), ["t.level < p.level"]],
  ["but not under CONNECT BY", as("SELECT level FROM p START WITH up IS NULL CONNECT BY up = PRIOR id"), []],
  ["a pivoted name keeps its quotes", pivot, { columns: ["t(k, 'x'_total)"] }],
  [
    "a schema is chosen within the database",
    `USE DATABASE d; USE SCHEMA m; ${as("SELECT z FROM p")}`,
    ["d.m.t.z < d.m.p.z"],
  ],
]);

check("bigquery", [
  ["a pivoted name starts with the aggregate's", pivot, { columns: ["t(k, total_x)"] }],
  ["a normal form is no column", as("SELECT normalize_and_casefold(a, NFKC) z FROM s"), ["t.z < s.a"]],
]);

const nested = (query) =>
  `CREATE TABLE o (id INT64, tags ARRAY<STRING>, items ARRAY<STRUCT<sku STRING, parts ARRAY<STRING>>>); ${as(query)}`;

check("bigquery", [
  ["an UNNEST's alias hides a column of its name", nested("SELECT tags FROM o, UNNEST(tags) tags"), ["t.tags < o.tags"]],
  ["also that of a later table", nested("SELECT id FROM UNNEST([1]) id, o"), []],
  ["also without UNNEST", nested("SELECT items.sku, tags FROM o, o.items, o.tags"), ["t.sku < o.items", "t.tags < o.tags"]],
  ["and over a struct", nested("SELECT items.sku AS a, sku AS b FROM o, UNNEST(items) items WHERE items IS NOT NULL"), ["t.a < o.items", "t.b < o.items"]],
  ["it can be a USING key", nested("SELECT id FROM o JOIN UNNEST([1]) id USING (id)"), ["t.id < o.id"]],
  ["an element can be unnested in turn", nested("SELECT p FROM o, o.items i, i.parts p"), ["t.p < o.items"]],
  ["* lists a struct's fields", nested("SELECT * EXCEPT (tags, items) FROM o, UNNEST(items) i WITH OFFSET n"), { columns: ["o(id, tags, items)", "t(id, sku, parts, n)"] }],
  ["so does the alias's *", nested("SELECT i.* FROM o, UNNEST(items) i"), ["t.sku < o.items", "t.parts < o.items"]],
  ["a field of an element of unknown type needs no qualifier", nested("SELECT id, f FROM o, UNNEST(udf(tags)) e"), ["t.id < o.id", "t.f < o.tags"]],
  ["nor does one of a struct that the query builds", nested("SELECT f FROM (SELECT ARRAY_AGG(STRUCT(id AS f)) l FROM o), UNNEST(l) e"), ["t.f < o.id"]],
  ["nor in a subquery", nested("SELECT (SELECT max(f) FROM UNNEST(udf(tags)) e WHERE f = id) m FROM o"), ["t.m < o.tags"]],
  ["a field that a known struct lacks is missing", nested("SELECT f FROM o, UNNEST(items) i"), { codes: ["missing-column"] }],
  ["and a string has none", nested("SELECT f FROM o, UNNEST(tags)"), { codes: ["missing-column"] }],
  ["a pipe's SET sees only its input", as("FROM s |> SET a = b, b = a |> SELECT a, b"), ["t.a < s.b", "t.b < s.a"]],
  ["pipes rename and add windows", as("FROM s |> RENAME a AS z |> WINDOW sum(z) OVER () AS w |> SELECT z, w"), ["t.z < s.a", "t.w < s.a"]],
  ["only a column that is there can be replaced", as("SELECT * REPLACE (1 AS nothing) FROM s"), { codes: ["missing-column"] }],
]);

check("spark", [
  ["| before a name is no pipe", as("SELECT a | offset AS x, a | left(a, 1) AS y FROM (SELECT a, b AS offset FROM s)"), ["t.x < s.a s.b", "t.y < s.a"]],
]);

check("redshift", [["a pivoted name ends in the aggregate's", pivot, { columns: ["t(k, x_total)"] }]]);

check("trino", [
  ["UNNEST may give a row's fields", as("SELECT e.f FROM p CROSS JOIN UNNEST(p.entries) e"), ["t.f < p.entries"]],
]);

test("the words that decide which rows there are stand among the conditions", async () => {
  const query =
    "SELECT DISTINCT a FROM s LEFT JOIN u ON a = c JOIN w ON a = x LATERAL VIEW OUTER explode(b) e AS v UNION SELECT 1";
  const { datasets } = await analysisOf(schema + as(query));
  const conditions = datasets.get("default.t").writes[0].clauses().filter(({ role }) => role === "condition");
  assert.equal(conditions.map(({ text }) => text), [
    "LEFT JOIN ON a = c",
    "a = x",
    "OUTER explode(b)",
    "DISTINCT",
    "UNION",
  ]);
});

test("a retyped column is placed at its ALTER", async () => {
  const files = {
    "V1.sql": "CREATE TABLE t (p text, q text)",
    "V2.sql": "ALTER TABLE t ALTER COLUMN q TYPE varchar(5)",
  };
  const { datasets } = await analysisOf(files, { dialect: "postgres" });
  assert.equal(
    datasets.get("public.t")?.columns.map(({ place }) => place?.file),
    ["V1.sql", "V2.sql"],
  );
});

test.run();
