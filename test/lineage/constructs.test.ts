import { test } from "uvu";
import { checkRows } from "../support/lineage.js";

const as = (query) => `CREATE TABLE t AS ${query}`;
const check = (dialect, rows) =>
  checkRows(
    rows.map(([rule, ...rest]) => [`${dialect}: ${rule}`, ...rest]),
    { dialect, default_database: "default", schema: "CREATE TABLE s (a INT, b INT, k INT); CREATE TABLE u (c INT, d INT, k INT); CREATE TABLE w (x INT, y INT);" },
  );
const unread = (expected) => ({ ...expected, codes: ["unsupported"] });
const rising = (measures) => as(`SELECT * FROM s MATCH_RECOGNIZE (PARTITION BY k ORDER BY b MEASURES ${measures}
  PATTERN (^low {- dip+? -} (up | low){2,}) DEFINE up AS up.a > PREV(up.a))`);

check("hive", [
  ["a directory has no trailing slash", "INSERT OVERWRITE DIRECTORY '/o//' SELECT a FROM s; LOAD DATA INPATH '/o' INTO TABLE w", { upstreams: ["/o < s", "w < /o"] }],
  ["but the root keeps its own", "LOAD DATA INPATH 'hdfs:///' INTO TABLE w", { upstreams: ["w < hdfs:///"] }],
  ["a field of a built struct has its own sources", as("SELECT struct(a, b).col2 p, named_struct('m', a, 'n', b).m q FROM s"), ["t.p < s.b", "t.q < s.a"]],
  ["inline deals the fields out", as("SELECT p, q FROM s LATERAL VIEW inline(array(struct(a, b), struct(k, 0))) z AS p, q"), ["t.p < s.a s.k", "t.q < s.b"]],
  ["a stored struct is one column", "CREATE TABLE m AS SELECT named_struct('p', a, 'q', b) r FROM s; CREATE TABLE t AS SELECT r.p FROM m", ["m.r < s.a s.b", "t.p < m.r"]],
  ["but not one in a temporary table", `CREATE TEMPORARY TABLE m AS SELECT named_struct('p', a, 'q', b) r FROM s; ${as("SELECT r.p FROM m")}`, ["t.p < s.a"]],
]);

check("spark", [
  ["read_files reads its path", as("SELECT f.p FROM read_files('s3://b/in/', format => 'csv') f"), ["t.p < s3://b/in.p"]],
  ["a path that is no constant is a variable", as("SELECT p FROM read_files('s3://b/' || day)"), { codes: ["unresolved-variable"] }],
  ["table_changes is its table, and three columns more", as("SELECT * FROM table_changes('w', 1)"), { edges: ["t.x < w.x", "t.y < w.y"], columns: ["t(x, y, _change_type, _commit_version, _commit_timestamp)"] }],
  ["an unknown table function is reported", as("SELECT p FROM read_kafka(subscribe => 'x')"), unread({ upstreams: [] })],
  ["max_by picks a struct by its key", as("SELECT max_by(struct(a, b), k).b AS p FROM s"), ["t.p < s.b s.k"]],
  ["explode keeps the fields apart", as("SELECT e.b FROM (SELECT collect_list(struct(a, b)) l FROM s) LATERAL VIEW explode(l) z AS e"), ["t.b < s.b"]],
  ["a pipeline's live is no database", "CREATE LIVE TABLE t AS SELECT a FROM STREAM(live.s) WATERMARK b DELAY OF INTERVAL 1 MINUTE", ["t.a < s.a"]],
  ["in capitals too, where no pipeline could run the statement", "INSERT INTO LIVE.t (a) SELECT a FROM LIVE.s; CREATE VIEW v AS SELECT a FROM LIVE.s", ["v.a < live.s.a", "live.t.a < live.s.a"]],
  ["a materialized view may be a pipeline's", "CREATE MATERIALIZED VIEW t AS SELECT a FROM LIVE.s", ["t.a < s.a"]],
  ["elsewhere it is one", as("SELECT a FROM live.s"), ["t.a < live.s.a"]],
  ["STREAM needs no brackets", "CREATE OR REFRESH STREAMING TABLE t AS SELECT a FROM STREAM s", ["t.a < s.a"]],
]);

check("bigquery", [
  ["an array of structs keeps their fields", as("SELECT e.p, q FROM s, UNNEST([STRUCT(a AS p, b AS q), (k, 0)]) e"), ["t.p < s.a s.k", "t.q < s.b"]],
  ["a condition feeds every field", as("SELECT IF(k > 0, STRUCT(a, b), NULL).b FROM s"), ["t.b < s.b s.k"]],
  ["a union lines nested structs up", as("SELECT r.i.a FROM (SELECT STRUCT(STRUCT(a, b) AS i, k) r FROM s UNION ALL SELECT STRUCT(STRUCT(c, d), k) FROM u)"), ["t.a < s.a u.c"]],
  ["a subquery may build one", as("SELECT (SELECT AS STRUCT a, b).b FROM s"), ["t.b < s.b"]],
  ["the key that picks a whole row is a use", as("SELECT AS VALUE ARRAY_AGG(r ORDER BY y LIMIT 1)[OFFSET(0)] FROM w r"), { edges: ["t.x < w.x", "t.y < w.y"], uses: ["w.y"] }],
  ["a row of unknown schema is followed by name", as("SELECT n.p FROM (SELECT ANY_VALUE(r) n FROM z r)"), { edges: ["t.p < z.p"], codes: ["unknown-schema"] }],
  ["APPENDS is its table", as("SELECT a, _CHANGE_TYPE AS p FROM APPENDS(TABLE s, NULL, NULL)"), ["t.a < s.a"]],
  ["a remote table is not local", as("SELECT a FROM EXTERNAL_QUERY('c', 'SELECT a FROM s')"), unread({ upstreams: [] })],
  ["_SESSION holds the temporary tables", `CREATE TEMP TABLE _SESSION.m AS SELECT a FROM s; ${as("SELECT a FROM m JOIN _SESSION.m n USING (a)")}`, ["t.a < s.a"]],
  ["shards and wildcards are one dataset", as("SELECT 1 p FROM `d.e_*`, d.e_2026*, d.e_20260101, `d.e$20260101`"), { upstreams: ["t < d.e"] }],
  ["bare dates go by their dataset", as("SELECT 1 p FROM `d.*`, `d.20260101`"), { upstreams: ["t < d.d"] }],
  ["a number that is no date is no shard", as("SELECT 1 p FROM d.e_20261301"), { upstreams: ["t < d.e_20261301"] }],
  ["nor is a dated copy of a table", "CREATE TABLE w_20260101 AS SELECT x FROM w", ["w_20260101.x < w.x"]],
  ["dropping a shard leaves the others", { "m/1.sql": "DROP TABLE d.e_20260101", "a.sql": as("SELECT p FROM `d.e_*`") }, { edges: ["t.p < d.e.p"], options: { migrations: ["m/**"] } }],
  ...[["FULL OUTER", "BY NAME", "a, k, c"], ["LEFT", "BY NAME", "a, k"], ["", "CORRESPONDING", "k"], ["OUTER", "BY NAME ON (c, k)", "c, k"]].map(([mode, matching, names]) =>
    [`${mode} UNION ${matching} gives ${names}`, as(`SELECT a, k FROM s ${mode} UNION ALL ${matching} SELECT k, c FROM u`), { columns: [`t(${names})`] }]),
]);

check("snowflake", [
  ["a sequence has no sources", "INSERT INTO w SELECT d.q.NEXTVAL + n.nextval, a FROM s, TABLE(GETNEXTVAL(q)) n", ["w.y < s.a"]],
  ["a column may still be called nextval", as("SELECT q.nextval FROM (SELECT a AS nextval FROM s) q"), ["t.nextval < s.a"]],
  ["a stream is a view with three more columns", "CREATE STREAM t ON TABLE w AT (OFFSET => -1)", { edges: ["t.x < w.x", "t.y < w.y"], columns: ["t(x, y, metadata$action, metadata$isupdate, metadata$row_id)"] }],
  ["a stage stands for its URL, in any file", { "a.sql": "COPY INTO w FROM @I/Day/", "b.sql": "CREATE STAGE default.i URL = 's3://b/p/'" }, { upstreams: ["w < s3://b/p/Day"] }],
  ["a file sees its own latest URL", "CREATE STAGE i URL = 's3://a'; COPY INTO s FROM @i; ALTER STAGE i SET URL = 's3://b'; COPY INTO w FROM '@i'", { upstreams: ["s < s3://a", "w < s3://b"] }],
  ["a stage without one keeps its name", "CREATE STAGE i; COPY INTO w FROM @i/x", { upstreams: ["w < @i/x"] }],
  ["TABLE takes a name in a string", as("SELECT a FROM TABLE('s')"), ["t.a < s.a"]],
  ["a key of a built object has its own sources", as("SELECT o:p::int p FROM (SELECT OBJECT_CONSTRUCT('p', a, 'q', b) o FROM s)"), ["t.p < s.a"]],
  ["a union by name does not guess at a column", as("SELECT a FROM (SELECT a FROM s UNION BY NAME SELECT * FROM z)"), { edges: ["t.a < s.a"], codes: ["unknown-schema"] }],
  ["measures follow all the columns", rising("MAX(a) AS top ALL ROWS PER MATCH"), { columns: ["t(a, b, k, top)"] }],
]);

check("oracle", [
  ["a match has its keys and measures", rising("FINAL LAST(up.a) top, CLASSIFIER() c, COUNT(up.*) n"), { edges: ["t.k < s.k", "t.top < s.a"], uses: ["s.a", "s.b", "s.k"] }],
  ["with all rows, measures follow the keys", rising("MAX(a) top ALL ROWS PER MATCH"), { columns: ["t(k, b, top, a)"] }],
  ["a measure's column must exist", rising("MAX(up.z) top"), { codes: ["missing-column"] }],
  ["synonyms are followed across files, for writes too", { "a.sql": "INSERT INTO p.m SELECT n.a, b FROM p.n", "b.sql": "CREATE SYNONYM p.n FOR o.n; CREATE SYNONYM o.n FOR s; CREATE SYNONYM p.m FOR w" }, ["w.x < s.a", "w.y < s.b"]],
  ["a public one serves a bare name that is no table", `CREATE PUBLIC SYNONYM n FOR hr.n; CREATE PUBLIC SYNONYM s FOR hr.s; ${as("SELECT n.p, s.a FROM n, s")}`, ["t.p < hr.n.p", "t.a < s.a"]],
  ["a circle of them stands for nothing", `CREATE SYNONYM m FOR n; CREATE SYNONYM n FOR m; ${as("SELECT p FROM m")}`, ["t.p < m.p"]],
  ["nor do two that disagree", { "a.sql": "CREATE SYNONYM n FOR s", "b.sql": "CREATE SYNONYM n FOR u", "c.sql": as("SELECT k FROM n") }, { edges: ["t.k < n.k"], codes: ["conflicting-definitions", "conflicting-definitions"] }],
  ["a later migration points one elsewhere", { "m/1.sql": "CREATE SYNONYM n FOR s", "m/2.sql": "DROP SYNONYM n; CREATE SYNONYM n FOR u", "c.sql": as("SELECT k FROM n") }, { edges: ["t.k < u.k"], options: { migrations: ["m/**"] } }],
  ["a subquery may be updated", "UPDATE (SELECT w.x AS p, s.a FROM w JOIN s ON y = k) SET p = a", ["w.x < s.a"]],
]);

check("tsql", [
  ["OUTPUT rows stand for their table", "UPDATE w SET x = a OUTPUT deleted.x, inserted.y, s.b INTO h (o, n, p) FROM w JOIN s ON k = y", ["h.o < w.x", "h.n < w.y", "h.p < s.b", "w.x < s.a"]],
  ["those of a temporary table have its new values", "CREATE TABLE #m (v INT); INSERT #m OUTPUT inserted.v INTO w (x) SELECT a FROM s", ["w.x < s.a"]],
  ["a change may be a subquery", "INSERT w (x) SELECT p FROM (DELETE s OUTPUT deleted.a) AS q (p)", ["w.x < s.a"]],
  ["OUTPUT sees the CTE that is changed", "WITH q AS (SELECT TOP 1 a AS p FROM s ORDER BY b) DELETE FROM q OUTPUT deleted.p INTO w (x)", ["w.x < s.a"]],
  ["an insert goes through CTEs", "WITH m AS (SELECT y AS p FROM w), n (q) AS (SELECT p FROM m) INSERT n SELECT a FROM s", ["w.y < s.a"]],
  ["an update through a subquery", "UPDATE q SET p = r FROM (SELECT x p, y r FROM w) q", ["w.x < w.y"]],
  ["a merge through a CTE", "WITH m AS (SELECT y AS p FROM w) MERGE m USING s ON p = k WHEN NOT MATCHED THEN INSERT VALUES (a);", ["w.y < s.a"]],
  ["a change whose table is in doubt is reported", "WITH m AS (SELECT x, a FROM w, s) UPDATE m SET x = a", unread({ edges: [] })],
  ["CHANGETABLE is its table", as("SELECT m.k, m.SYS_CHANGE_VERSION AS p FROM CHANGETABLE(CHANGES s, @since) m"), ["t.k < s.k"]],
  ["its star has a key of unknown width", "CREATE TABLE h (v BIGINT, c INT, k INT); INSERT h SELECT * FROM CHANGETABLE(VERSION s, (k), (1)) m", { codes: ["unknown-schema"] }],
  ["whose columns can be named later", "WITH m AS (SELECT c.* FROM CHANGETABLE(CHANGES s, 0) c) SELECT k INTO t FROM m", ["t.k < s.k"]],
  ["if the table has them", "SELECT m.gone INTO t FROM CHANGETABLE(CHANGES s, 0) m", { codes: ["missing-column"] }],
  ["OPENROWSET reads a whole path", as("SELECT * FROM OPENROWSET(BULK 'abfss://c/f', FORMAT = 'CSV') WITH (p INT) f"), ["t.p < abfss://c/f.p"]],
  ["OPENQUERY is reported", as("SELECT a FROM OPENQUERY(far, 'SELECT a FROM s')"), unread({ upstreams: [] })],
  ["nodes reads its column", "WITH XMLNAMESPACES ('u' AS n) SELECT n.e.value('.', 'int') p INTO t FROM s CROSS APPLY s.a.nodes('/x') n (e)", ["t.p < s.a"]],
  ["modify writes one, from those that its XQuery names", `UPDATE w SET x.modify('insert <e>{sql:column("y")}</e> into /r')`, ["w.x < w.x w.y"]],
  ["SWITCH moves rows", "CREATE TABLE t (x INT, y INT); ALTER TABLE w SWITCH PARTITION 2 TO t PARTITION 2", ["t.x < w.x", "t.y < w.y"]],
  ["RENAME OBJECT renames tables and columns", "SELECT a INTO m FROM s; RENAME OBJECT::m TO t; RENAME OBJECT t COLUMN a TO p", ["t.p < s.a"]],
]);

check("trino", [
  ["a cast names a row's fields", as("SELECT CAST(ROW(a, b) AS ROW(p int, q int)).q, ROW(a, b)[1] r FROM s"), ["t.q < s.b", "t.r < s.a"]],
  ["UNNEST spreads built rows", as("SELECT p, q, n FROM s, UNNEST(ARRAY[ROW(a, b)]) WITH ORDINALITY e (p, q, n)"), ["t.p < s.a", "t.q < s.b"]],
  ["and stored ones, under their own names", `CREATE TABLE m (l array(row(p int, q int))); ${as("SELECT q FROM m, UNNEST(l)")}`, ["t.q < m.l"]],
  ["more names than arrays may come from any", as("SELECT r FROM z, UNNEST(z.m, z.l) e (p, q, r)"), ["t.r < z.l z.m"]],
  ["table_changes is its table", as("SELECT p FROM TABLE(lake.system.table_changes(table_name => 'z', schema_name => 'o'))"), ["t.p < lake.o.z.p"]],
]);

check("postgres", [
  ["an aggregate of whole rows keeps their columns", as("SELECT ((array_agg(s))[1]).a, (ROW(b, k)).f2 FROM s"), ["t.a < s.a", "t.f2 < s.k"]],
  ["dblink is reported", as("SELECT p FROM dblink('c', 'SELECT a FROM s') AS r (p int)"), unread({ upstreams: [] })],
]);

check("duckdb", [
  ["files are read by function or by name", as("SELECT f.p, o.q FROM read_csv(['a.csv', 'b.csv'], header = true) f, 'd/o.parquet'"), ["t.p < a.csv.p b.csv.p", "t.q < d/o.parquet.q"]],
  ["every way to a field keeps it apart", as("SELECT {'p': a, 'q': b}.q, r['m'] m, struct_extract(r, 'n') n FROM (SELECT *, struct_pack(m := a, n := k) r FROM s)"), ["t.q < s.b", "t.m < s.a", "t.n < s.k"]],
]);

check("clickhouse", [
  ["s3 reads its first argument", "INSERT INTO w (x) SELECT p FROM s3('s3://b/f', 'id', 'key', 'CSV')", ["w.x < s3://b/f.p"]],
  ["a cluster's table is the table", "INSERT INTO w (x) SELECT p FROM cluster('c', d, z)", ["w.x < d.z.p"]],
  ["a remote one is not", "INSERT INTO w (x) SELECT a FROM remote('far', default.s)", unread({ upstreams: [] })],
  ["a view may take parameters", "INSERT INTO w (x) SELECT p FROM d.v(day = 1)", ["w.x < d.v.p"]],
]);

check("redshift", [
  ["SUPER is unnested, with positions", as("SELECT i.p, n, j FROM s, s.a AS i AT n, i.parts j"), ["t.p < s.a", "t.j < s.a"]],
  ["and unpivoted", as("SELECT n, e FROM s, UNPIVOT s.a[0] AS v AT n, v.l e"), ["t.n < s.a", "t.e < s.a"]],
]);

check("impala", [
  ["collections are tables", `CREATE TABLE m (l ARRAY<STRUCT<p:INT>>, e MAP<INT,INT>); ${as("SELECT p, pos, e.key, value FROM m, m.l, m.e")}`, ["t.p < m.l", "t.key < m.e", "t.value < m.e"]],
  ["also without their table", as("SELECT item FROM d.z.l"), ["t.item < d.z.l"]],
]);

check("starrocks", [["FILES is read and written", 'INSERT INTO FILES("path" = "s3://o/") SELECT p FROM FILES("format" = "csv", "path" = "s3://i")', ["s3://o.p < s3://i.p"]]]);
check("mysql", [["MariaDB names a sequence without quotes", "INSERT INTO w SELECT NEXTVAL(q) + PREVIOUS VALUE FOR q, a FROM s", ["w.y < s.a"]]]);

test.run();
