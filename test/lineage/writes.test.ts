import { test } from "uvu";
import { checkRows } from "../support/lineage.js";

const schema = `
  CREATE TABLE s (a INT, b INT, k INT); CREATE TABLE d (x INT, y INT);
  CREATE TABLE p (x INT) PARTITIONED BY (day STRING, hr STRING);`;
const spark = { dialect: "spark" };

checkRows([
  ["INSERT maps by position", "INSERT INTO d SELECT a y, b x FROM s", ["d.x < s.a", "d.y < s.b"]],
  ["INSERT maps by its column list", "INSERT INTO d (y, x) SELECT a, b FROM s", ["d.x < s.b", "d.y < s.a"]],
  ["BY NAME maps by name", "INSERT INTO d BY NAME SELECT a y, b x FROM s", { options: spark, edges: ["d.x < s.b", "d.y < s.a"] }],
  ["dynamic partitions come last", "INSERT INTO p PARTITION (day = '1', hr) SELECT a, b FROM s", ["p.x < s.a", "p.hr < s.b"]],
  ["dynamic partitions follow a column list", "INSERT INTO p PARTITION (day, hr) (x) SELECT a, b, k FROM s", ["p.x < s.a", "p.day < s.b", "p.hr < s.k"]],
  ["a dynamic partition may be left without a value", "INSERT INTO p PARTITION (day, hr) (hr, x) SELECT a, b FROM s", ["p.x < s.b", "p.hr < s.a"]],
  ["a variable may hold the partition list", "INSERT INTO p PARTITION (${spec}) SELECT a, b FROM s", ["p.x < s.a"]],
  ["values that do not line up give no edge", "INSERT INTO d SELECT a, b, k FROM s", { edges: [], codes: ["column-count"], uncertain: ["d"] }],
  ["a listed column must exist", "INSERT INTO d (x, z) SELECT a, b FROM s", { edges: ["d.x < s.a"], codes: ["missing-column"] }],
  ["an unknown star is not mapped by name", "INSERT INTO d SELECT * FROM ext", { edges: [], upstreams: ["d < ext"], codes: ["unknown-schema"] }],
  ["values after an unknown star count from the right", "INSERT INTO p SELECT *, e FROM ext", { edges: ["p.hr < ext.e"], codes: ["unknown-schema"] }],
  ["a variable that fills one column needs no value", "INSERT INTO p SELECT a, ${day}, b FROM s", ["p.x < s.a", "p.hr < s.b"]],
  ["a variable may fill several columns", "INSERT INTO p SELECT a, ${rest} FROM s", { edges: ["p.x < s.a"], codes: ["unresolved-variable"] }],
  ["an unknown target's columns are assumed, but not its partitions", "INSERT INTO t PARTITION (day = '1', hr) SELECT a, b FROM s",
    { columns: ["t(a?, hr, day, …)"], edges: ["t.a < s.a", "t.hr < s.b"] }],
  ["a column list names an unknown target's columns", "INSERT INTO t (z) SELECT a FROM s", { columns: ["t(z, …)"] }],
  ["a directory is a dataset", "INSERT OVERWRITE DIRECTORY '/out' SELECT a FROM s; LOAD DATA INPATH '/out' INTO TABLE d", { upstreams: ["/out < s", "d < /out"] }],
  ["a directory's name holds no credentials", "LOAD DATA INPATH 's3a://key:se/cret@bucket/in' INTO TABLE d", { upstreams: ["d < s3a://bucket/in"] }],
  ["a directory's name holds no signature", "LOAD DATA INPATH 'wasbs://c@host/in?sig=secret' INTO TABLE d", { upstreams: ["d < wasbs://c@host/in"] }],
  ["UPDATE does not read its target to filter it", "UPDATE d SET x = 1 WHERE y IN (SELECT a FROM s)", { upstreams: ["d < s"], uses: ["d.y", "s.a"] }],
  ["UPDATE reads its target where that feeds a value", "UPDATE d SET x = y + 1", { upstreams: ["d < d"], edges: ["d.x < d.y"] }],
  ["DELETE reads what it filters by", "DELETE FROM d WHERE x IN (SELECT a FROM s)", { upstreams: ["d < s"], edges: [] }],
  ["MERGE adds up its clauses",
    "MERGE INTO d USING s ON x = k WHEN MATCHED THEN UPDATE SET y = a WHEN NOT MATCHED THEN INSERT VALUES (k, b)",
    { upstreams: ["d < s"], edges: ["d.x < s.k", "d.y < s.a s.b"] }],
  ["MERGE inserts from the source alone", "MERGE INTO t USING u ON t.k = u.k WHEN NOT MATCHED THEN INSERT (z) VALUES (w)", ["t.z < u.w"]],
  ["INSERT ROW copies by position", "MERGE INTO d USING (SELECT a, b FROM s) q ON false WHEN NOT MATCHED THEN INSERT ROW",
    { options: { dialect: "bigquery" }, edges: ["d.x < s.a", "d.y < s.b"] }],
  ["SET * copies by name", "MERGE INTO d USING (SELECT a y, b x, k FROM s) q ON d.x = q.k WHEN MATCHED THEN UPDATE SET *",
    { options: spark, edges: ["d.x < s.b", "d.y < s.a"] }],
  ["a view's column list renames", "CREATE VIEW v (m, n) AS SELECT a, b FROM s", ["v.m < s.a", "v.n < s.b"]],
  ["a view's column list must line up", "CREATE VIEW v (m) AS SELECT a, b FROM s", { codes: ["column-count"] }],
  ["LIKE copies columns and adds no upstream", "CREATE TABLE t LIKE p", { columns: ["t(x, day, hr)"], upstreams: [] }],
  ["partition columns move last", "CREATE TABLE t USING parquet PARTITIONED BY (a) AS SELECT a, b FROM s", { options: spark, columns: ["t(b, a)"] }],
  ["Delta keeps them in place", "CREATE TABLE t USING delta PARTITIONED BY (a) AS SELECT a, b FROM s", { options: spark, columns: ["t(a, b)"] }],
], { schema });

checkRows([
  ["values may run short", "INSERT INTO d SELECT a FROM s", ["d.x < s.a"]],
  ["ON CONFLICT adds its assignments", "INSERT INTO d SELECT a, b FROM s ON CONFLICT (x) DO UPDATE SET y = d.y + excluded.x",
    { edges: ["d.x < s.a", "d.y < d.y s.a s.b"], upstreams: ["d < d s"] }],
  ["a row can be assigned from a subquery", "UPDATE d SET (x, y) = (SELECT b, a FROM s WHERE k = d.x)", ["d.x < s.b", "d.y < s.a"]],
  ["a CTE that deletes is read, and does not read itself", "WITH gone AS (DELETE FROM s WHERE k = 0 RETURNING a, b) INSERT INTO d SELECT * FROM gone",
    { edges: ["d.x < s.a", "d.y < s.b"], upstreams: ["d < s"] }],
  ["an alias stands for the whole row", "CREATE VIEW v AS SELECT to_json(q) j FROM d q", ["v.j < d.x d.y"]],
  ["a function takes its alias for its column", "CREATE VIEW v AS SELECT g FROM s, generate_series(a, b) g", ["v.g < s.a s.b"]],
  ["a comma binds looser than JOIN", "CREATE VIEW v AS SELECT e.a FROM d, d d2 JOIN d d3 USING (x), s e", ["v.a < s.a"]],
  ["an alias is no part of a sort expression", "CREATE VIEW v AS SELECT a AS b FROM s ORDER BY b + 1", { uses: ["s.b"] }],
  ["USING may give its keys an alias", "CREATE VIEW v AS SELECT j.x FROM d JOIN d e USING (x) AS j", ["v.x < d.x"]],
  ["the system's tables are found first", "CREATE VIEW v AS SELECT relname FROM pg_class", ["v.relname < pg_catalog.pg_class.relname"]],
  ["a whole row's field is that column", "CREATE VIEW v AS SELECT (q).a, (r).* FROM s q, d r", ["v.a < s.a", "v.x < d.x", "v.y < d.y"]],
  ["CYCLE adds its columns to a CTE",
    "CREATE VIEW v AS WITH RECURSIVE r AS (SELECT a FROM s UNION SELECT a FROM r) CYCLE a SET looped USING way SELECT * FROM r WHERE r.looped",
    { columns: ["v(a, looped, way)"] }],
  ["a child table has its parent's columns first", "CREATE TABLE c (z int) INHERITS (d)", { columns: ["c(x, y, z)"] }],
  ["a routine's parameter is no column", "CREATE FUNCTION f(n int) RETURNS void AS $$ INSERT INTO d SELECT e, n FROM ext $$ LANGUAGE sql", ["d.x < ext.e"]],
  ["a temporary table's name is on no search path once it is gone", "SET search_path = mart, public; CREATE TEMP TABLE s (a INT); DROP TABLE s; CREATE VIEW v AS SELECT a FROM s", ["mart.v.a < s.a"]],
  ["the search path finds the table that is defined", "SET search_path = mart, public; CREATE VIEW v AS SELECT a FROM s", ["mart.v.a < s.a"]],
], { dialect: "postgres", schema: "CREATE TABLE s (a int, b int, k int); CREATE TABLE d (x int, y int);" });

test.run();
