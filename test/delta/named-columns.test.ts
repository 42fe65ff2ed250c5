// Clauses that name a column without taking its values.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { findingsOf, reviewOf } from "../support/delta.js";
import { analysisOf, checkRows } from "../support/lineage.js";
import { NAMING_STATEMENTS, OWN_CLAUSES } from "../support/naming-statements.js";

const BEFORE = "CREATE TABLE t (a int, b int, c int);";
const AFTER = "CREATE TABLE t (a int, c int);";

async function messagesOf(files, dialect) {
  const { diagnostics } = await analysisOf(files, { dialect });
  return diagnostics.map(({ message }) => message);
}

for (const [dialect, statements] of Object.entries(NAMING_STATEMENTS)) {
  for (const sql of statements) {
    test(`${dialect}: removing b breaks ${sql}`, async () => {
      const files = { "t.sql": BEFORE, "u.sql": sql };
      assert.equal(await messagesOf(files, dialect), []);
      const findings = await findingsOf(files, { "t.sql": AFTER }, { options: { dialect } });
      assert.equal(findings, ["error missing-column u.sql:1"]);
    });
  }
}

for (const [dialect, clauses] of Object.entries(OWN_CLAUSES)) {
  for (const clause of clauses) {
    test(`${dialect}: removing b breaks its table's own ${clause}`, async () => {
      const [before, after] = ["a int, b int", "a int"].map((columns) => `CREATE TABLE t (${columns}${clause}`);
      assert.equal(await messagesOf(before, dialect), []);
      assert.equal(await findingsOf(before, after, { options: { dialect } }), ["error missing-column a.sql:1"]);
    });
  }
}

const wordings = [["CREATE INDEX i ON t (b)", "names"], ["ALTER TABLE t ADD UNIQUE (b)", "names"], ["SELECT b FROM t; SELECT 1", "reads"]];
for (const [sql, verb] of wordings) {
  test(`${sql} still ${verb} the column`, async () => {
    const { delta } = await reviewOf({ "t.sql": BEFORE, "u.sql": sql }, { "t.sql": AFTER }, { options: { dialect: "postgres" } });
    assert.match(delta.findings[0].message, `u.sql:1 still ${verb} it`);
  });
}

const INDEX = "CREATE INDEX i ON t (b);";
const DROP = "ALTER TABLE t DROP COLUMN b;";
const FINE = { codes: [] };
const BROKEN = { codes: ["missing-column"] };
const migrated = (expected) => ({ ...expected, options: { migrations: ["m/**"] } });
const inDialect = (dialect, expected = FINE) => ({ ...expected, options: { dialect } });

// prettier-ignore
checkRows([
  ["a later migration may drop an indexed column", { "m/1.sql": BEFORE, "m/2.sql": INDEX, "m/3.sql": DROP }, migrated(FINE)],
  ["a migration cannot index a dropped column", { "m/1.sql": BEFORE, "m/2.sql": DROP, "m/3.sql": INDEX }, migrated(BROKEN)],
  ["nor one that comes later", { "m/1.sql": AFTER, "m/2.sql": INDEX, "m/3.sql": "ALTER TABLE t ADD b int" }, migrated(BROKEN)],
  ["other files run after the migrations that define a table", { "a.sql": INDEX, "m/1.sql": BEFORE, "m/2.sql": DROP }, migrated(BROKEN)],
  ["and before those that only alter it", { "s/t.sql": BEFORE, "s/u.sql": INDEX, "m/1.sql": DROP }, migrated(FINE)],
  ["a definition may be ahead of the migrations", { "t.sql": AFTER, "m/1.sql": INDEX, "m/2.sql": DROP }, migrated(FINE)],
  ["a later migration may drop the table", { "m/1.sql": BEFORE, "m/2.sql": INDEX, "m/3.sql": "DROP TABLE t" }, migrated(FINE)],
  ["or rename it and drop the column", { "t.sql": BEFORE, "m/1.sql": INDEX, "m/2.sql": "ALTER TABLE t RENAME TO u; ALTER TABLE u DROP b" }, migrated(FINE)],
  ["files that are no migrations go in the order of their paths", { "1.sql": BEFORE, "2.sql": INDEX, "10.sql": DROP }, FINE],
  ["so an index after the drop is a fault", { "1.sql": BEFORE, "2.sql": DROP, "10.sql": INDEX }, BROKEN],
  ["a later rename carries the index along", { "1.sql": BEFORE, "2.sql": INDEX, "3.sql": "ALTER TABLE t RENAME b TO d" }, FINE],
  ["a comment may sort before the file that adds its column", { "t.sql": AFTER, "a.sql": "COMMENT ON COLUMN t.b IS ''", "z.sql": "ALTER TABLE t ADD b int" }, FINE],
  ["ANALYZE runs again, after the drop", { "1.sql": BEFORE, "2.sql": "ANALYZE t (b)", "3.sql": DROP }, BROKEN],
  ["one file runs in order", BEFORE + INDEX + DROP, FINE],
  ["and fails in order", BEFORE + DROP + INDEX, BROKEN],
  ["a rename that has been made is no fault", { "t.sql": AFTER, "u.sql": "ALTER TABLE t RENAME b TO c" }, FINE],
  ["nor are two in a row", { "t.sql": AFTER, "u.sql": "ALTER TABLE t RENAME x TO b; ALTER TABLE t RENAME b TO c" }, FINE],
  ["one ALTER may add a column and its key", `${AFTER} ALTER TABLE t ADD b int, ADD UNIQUE (b), ADD FOREIGN KEY (a) REFERENCES t (b)`, FINE],
  ["or alter a column and drop it", `${BEFORE} ALTER TABLE t ALTER b DROP DEFAULT, DROP b`, FINE],
  ["a CREATE that does nothing is not checked", `${AFTER} CREATE TABLE IF NOT EXISTS t (b int, PRIMARY KEY (b))`, FINE],
  ["tables may refer to each other", { "a.sql": "CREATE TABLE a (x int REFERENCES b (y))", "b.sql": "CREATE TABLE b (y int REFERENCES a (x))" }, FINE],
  ["DDL may ask first", `${AFTER} DO $$ BEGIN IF found THEN NULL; ${INDEX} END IF; END $$`, FINE],
  ["the condition ends at END IF", `${AFTER} DO $$ BEGIN IF found THEN NULL; END IF; ${INDEX} END $$`, BROKEN],
  ["T-SQL asks without END IF", `${AFTER} IF COL_LENGTH('t', 'b') > 0 BEGIN PRINT 1 ${INDEX} END`, inDialect("tsql")],
  ["and its condition governs one statement", `${AFTER} IF 1 = 1 PRINT 1; ${INDEX}`, inDialect("tsql", BROKEN)],
  ["IF EXISTS asks too", `${AFTER} ALTER TABLE t ALTER COLUMN IF EXISTS b SET DATA TYPE int64`, inDialect("bigquery")],
  ["a catalogue cannot speak for an old index", INDEX, { known: new Map([["public.t", [{ name: "a", type: null }]]]) }],
  ["a record's field may give a type", `${AFTER} DO $$ DECLARE r t%ROWTYPE; n r.b%TYPE; m n%TYPE; BEGIN END $$`, { datasets: ["t"] }],
  ["a header's type is looked up once", { "1.sql": BEFORE, "2.sql": "CREATE FUNCTION f(n t.b%TYPE) RETURNS int AS 'SELECT 1' LANGUAGE sql", "3.sql": DROP }, FINE],
  ["a rule's action has lineage", `${BEFORE} CREATE RULE r AS ON INSERT TO t DO INSERT INTO u (x) VALUES (new.b)`, { edges: ["u.x < t.b"] }],
  ["an index makes no dataset", INDEX, { datasets: [] }],
  ["a variable's query makes none either", "SET @x = (SELECT a FROM t)", inDialect("mysql", { datasets: ["t"] })],
  ["nor does it hide the query before it", "SELECT a FROM t; ANALYZE t (a)", { datasets: ["case", "t"] }],
  ["a cursor's parameter is no column", `${AFTER} DO $$ DECLARE r CURSOR (b int) FOR SELECT b FROM t; BEGIN END $$`, FINE],
  ["nor is a script's variable", `${AFTER} DECLARE b INT64; SET b = (SELECT max(a) + b FROM t)`, inDialect("bigquery")],
  ["a column that INSERT leaves out has its default in excluded", `${BEFORE} INSERT INTO t (a) VALUES (1) ON CONFLICT (a) DO UPDATE SET c = excluded.b`, { edges: [] }],
  ["pseudo-columns partition", "CREATE TABLE t (a int64) PARTITION BY DATE(_PARTITIONTIME)", inDialect("bigquery")],
  ["ALL COLUMNS names none", `${AFTER} CREATE SEARCH INDEX i ON t (ALL COLUMNS)`, inDialect("bigquery")],
  ["nor does RANDOM", "CREATE TABLE t (a int) DISTRIBUTED BY RANDOM BUCKETS 3; ALTER TABLE t MODIFY DISTRIBUTION DISTRIBUTED BY HASH (a)", inDialect("doris")],
  ["nor AUTO", "CREATE TABLE t (a int) CLUSTER BY AUTO; ALTER TABLE t CLUSTER BY NONE", inDialect("spark")],
  ["nor a partition's name", "CREATE TABLE t (a int) PARTITION BY KEY ALGORITHM = 2 (a); ALTER TABLE t ADD PARTITION (PARTITION p VALUES LESS THAN (3))", inDialect("mysql")],
  ["nor an index's options", "CREATE TABLE t (a int, CONSTRAINT k PRIMARY KEY (a) WITH (PAD_INDEX = OFF) ON [PRIMARY], INDEX i CLUSTERED COLUMNSTORE WITH (x = y))", inDialect("tsql")],
  ["nor its storage", "CREATE TABLE t (a int, PRIMARY KEY (a) USING INDEX STORAGE (INITIAL 8)) PARTITION BY REFERENCE (k)", inDialect("oracle")],
  ["nor a hash of the primary key", "CREATE TABLE t (a int PRIMARY KEY) PARTITION BY HASH PARTITIONS 4 STORED AS KUDU", inDialect("impala")],
  ["nor a sort key's style", `${AFTER} ALTER TABLE t ALTER COMPOUND SORTKEY (a)`, inDialect("redshift")],
  ["an external table's columns come from its files", "CREATE EXTERNAL TABLE t (a int AS (value:a::int)) PARTITION BY (a)", inDialect("snowflake")],
], { dialect: "postgres" });

test.run();
