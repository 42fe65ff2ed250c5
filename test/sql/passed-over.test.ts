import { test } from "uvu";
import * as assert from "uvu/assert";
import { dialectNamed } from "../../src/sql/dialects/index.js";
import { parseStatements } from "../../src/sql/parse.js";
import { accountFor } from "../support/accounted.js";

const cases = [
  ["a rule that makes a view", "postgres", 'CREATE RULE "_RETURN" AS ON SELECT TO t DO INSTEAD SELECT a FROM s', 1],
  ["the actions of a rule that cannot be read", "postgres", "CREATE RULE r AS ON INSERT TO t DO ALSO (INSERT INTO u SELECT a FROM s; UPDATE d.v SET a = 1 1)", 2],
  ["but not those of one that can", "postgres", "CREATE RULE r AS ON INSERT TO t DO ALSO (INSERT INTO u SELECT a FROM s; UPDATE d.v SET a = 1)", 0],
  ["a statement that EXPLAIN runs", "postgres", "EXPLAIN (ANALYZE, BUFFERS) DELETE FROM t", 1],
  ["but not one that it only plans", "postgres", "EXPLAIN INSERT INTO t SELECT a FROM s", 0],
  ["nor a privilege", "postgres", "REVOKE SELECT, INSERT, UPDATE, DELETE ON t FROM ann", 0],
  ["nor a key's actions", "mysql", "ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES s (a) ON UPDATE SET NULL ON DELETE CASCADE", 0],
  ["imported tables", "postgres", "IMPORT FOREIGN SCHEMA far FROM SERVER x INTO near", 1],
  ["the training of a model", "bigquery", "CREATE MODEL m OPTIONS (a = 1) AS SELECT a FROM s WHERE b IN (SELECT b FROM u)", 1],
  ["a continuous load", "starrocks", 'CREATE ROUTINE LOAD d.j ON t FROM KAFKA ("kafka_topic" = "x")', 1],
  ["the values of a pivot", "snowflake", "SELECT * FROM s PIVOT (sum(a) FOR b IN (SELECT b FROM u))", 1],
  ["a query in an object that is not followed", "snowflake", "CREATE CORTEX SEARCH SERVICE c ON a AS (SELECT a FROM s)", 1],
  ["but not one without a table", "snowflake", "CREATE MASKING POLICY p AS (v int) RETURNS int -> (SELECT 1)", 0],
  ["a table of errors", "oracle", "INSERT INTO t SELECT a FROM s LOG ERRORS INTO faults", 1],
];
for (const [rule, dialect, sql, count] of cases) {
  test(`a warning for SQL that is passed over: ${rule}`, async () => {
    const { problems } = parseStatements(sql, dialectNamed(dialect));
    assert.equal(problems.map(({ code }) => code), Array(count).fill("unsupported"));
    assert.equal((await accountFor(sql, dialect)).lost, []);
  });
}

test.run();
