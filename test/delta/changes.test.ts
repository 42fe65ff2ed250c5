import { test } from "uvu";
import * as assert from "uvu/assert";
import { reviewOf, shortName } from "../support/delta.js";

const source = "CREATE TABLE s (a INT, b INT, c STRING); CREATE TABLE r (a INT, d INT);";
const view = (query) => `${source} CREATE VIEW v AS ${query}`;
const table = (columns) => `CREATE TABLE t (${columns});`;
const loaded = (columns, items) => `${source} ${table(columns)} INSERT INTO t SELECT ${items} FROM s`;

const cases = [
  ["a new view is one change", source, view("SELECT a, b FROM s WHERE a > 0"), ["dataset-added v"]],
  ["a removed view is one change", view("SELECT a, b FROM s"), source, ["dataset-removed v"]],
  ["a join adds an upstream and changes the rows", view("SELECT b FROM s"), view("SELECT b FROM s JOIN r ON s.a = r.a"), ["upstream-added v", "rows-changed v"]],
  ["another table under the same conditions", view("SELECT a FROM s"), view("SELECT a FROM r"), ["upstream-removed v", "upstream-added v", "column-rewired v.a"]],
  ["an added column", table("a INT"), table("a INT, b INT"), ["column-added t.b"]],
  ["a removed column", table("a INT, b INT"), table("a INT"), ["column-removed t.b"]],
  ["another type", table("a INT"), table("a BIGINT"), ["column-retyped t.a"]],
  ["another spelling of a type", table("a INT"), table("a INTEGER"), []],
  ["other sources", view("SELECT a AS x FROM s"), view("SELECT b AS x FROM s"), ["column-rewired v.x"]],
  ["another expression", view("SELECT a + b AS x FROM s"), view("SELECT a - b AS x FROM s"), ["column-recomputed v.x"]],
  ["another expression in a CTE", view("WITH q AS (SELECT a + 1 AS y FROM s) SELECT y * 2 AS x FROM q"), view("WITH q AS (SELECT a + 2 AS y FROM s) SELECT y * 2 AS x FROM q"), ["column-recomputed v.x"]],
  ["a new filter", view("SELECT a FROM s"), view("SELECT a FROM s WHERE b > 0"), ["rows-changed v"]],
  ["another kind of join", view("SELECT b FROM s JOIN r ON s.a = r.a"), view("SELECT b FROM s LEFT JOIN r ON s.a = r.a"), ["rows-changed v"]],
  ["another grouping", view("SELECT a FROM s GROUP BY a"), view("SELECT a FROM s GROUP BY a, b"), ["rows-changed v"]],
  ["a star passes a new column on", `${table("a INT")} CREATE VIEW v AS SELECT * FROM t`, `${table("a INT, b INT")} CREATE VIEW v AS SELECT * FROM t`, ["column-added t.b", "column-added v.b"]],

  ["layout, comments and case", view("SELECT a+b AS x FROM s WHERE a>0"), view("select /* sum */ (A + B) x\n  from S -- all\n where a > 0;"), []],
  ["names of aliases and CTEs", view("WITH p AS (SELECT a + 1 AS y FROM s) SELECT m.y AS x FROM p m WHERE m.y > 0"), view("WITH q AS (SELECT a + 1 AS z FROM s) SELECT n.z AS x FROM q n WHERE n.z > 0"), []],
  ["a moved file", { "a.sql": view("SELECT a FROM s") }, { "a.sql": null, "b/c.sql": view("SELECT a FROM s") }, []],
  ["writers that change their order", { "a.sql": loaded("x INT", "a"), "b.sql": "INSERT INTO t SELECT d FROM r" }, { "a.sql": null, "c.sql": loaded("x INT", "a") }, []],
  ["a query's path is its name", { "p.sql": "SELECT a FROM s" }, { "p.sql": null, "q.sql": "SELECT a FROM s" }, ["dataset-removed p", "dataset-added q"]],

  ["a rename in DDL", table("a INT, b INT, c INT"), table("a INT, x INT, c INT"), ["column-renamed t.x"]],
  ["neighbours renamed together", table("a INT, b INT, c STRING"), table("a INT, x INT, y STRING"), ["column-renamed t.x", "column-renamed t.y"]],
  ["a rename of an alias", view("SELECT a + 1 AS x, b FROM s"), view("SELECT b, a + 1 AS y FROM s"), ["column-renamed v.y"]],
  ["a rename of a count", view("SELECT count(*) AS n FROM s"), view("SELECT count(*) AS total FROM s"), ["column-renamed v.total"]],
  ["a rename by ALTER, with a new type", { "1.sql": table("a INT, b INT") }, { "2.sql": "ALTER TABLE t CHANGE b x BIGINT FIRST" }, ["column-renamed t.x", "column-retyped t.x"]],
  ["a moved column is known by its comment", table("a INT COMMENT 'net', b INT"), table("b INT, x INT COMMENT 'net'"), ["column-renamed t.x"]],
  ["a loaded column is known by its value", loaded("x INT, y INT", "a, b"), loaded("x INT, z BIGINT", "a, b"), ["column-renamed t.z", "column-retyped t.z"]],
  ["a rename that breaks the loader", { "t.sql": table("a INT, b INT"), "l.sql": "INSERT INTO t (a, b) SELECT p, q FROM e" }, { "t.sql": table("a INT, x INT") }, ["column-renamed t.x"]],
  ["a star passes a rename on", `${table("a INT, b INT")} CREATE VIEW v AS SELECT * FROM t`, `${table("a INT, x INT")} CREATE VIEW v AS SELECT * FROM t`, ["column-renamed t.x", "column-renamed v.x"]],
  ["a reader may follow a rename in another layout", `${table("a INT, b INT")} CREATE VIEW v AS SELECT ABS(b+a) AS q FROM t`, `${table("a INT, x INT")} CREATE VIEW v AS SELECT abs(x + -- new name\n A) AS q FROM t`, ["column-renamed t.x"]],
  ["a string's case still counts there", `${table("b INT")} CREATE VIEW v AS SELECT concat(b, 'k') AS q FROM t`, `${table("x INT")} CREATE VIEW v AS SELECT concat(x, 'K') AS q FROM t`, ["column-renamed t.x", "column-recomputed v.q"]],
  ["readers that follow a rename do not change", `${table("a INT, b INT")} CREATE VIEW v AS SELECT b AS p, b + a AS q FROM t WHERE b > 0`, `${table("a INT, x INT")} CREATE VIEW v AS SELECT x AS p, x + a AS q FROM t WHERE x > 0`, ["column-renamed t.x"]],
  ["a rename hides no other edit", `${table("a INT, b INT")} CREATE VIEW v AS SELECT b + a AS q FROM t`, `${table("a INT, x INT")} CREATE VIEW v AS SELECT x - a AS q FROM t`, ["column-renamed t.x", "column-recomputed v.q"]],
  ["no rename to another type", table("a INT, b INT"), table("a INT, x STRING"), ["column-removed t.b", "column-added t.x"]],
  ["no rename to another place", table("a INT, b INT, c INT"), table("a INT, c INT, x INT"), ["column-removed t.b", "column-added t.x"]],
  ["no rename to one of two", table("a INT, b INT"), table("a INT, x INT, y INT"), ["column-removed t.b", "column-added t.x", "column-added t.y"]],
  ["no rename against the comments", table("a INT COMMENT 'tax'"), table("x INT COMMENT 'tip'"), ["column-removed t.a", "column-added t.x"]],
  ["no rename to another value", view("SELECT a AS x FROM s"), view("SELECT b AS y FROM s"), ["column-removed v.x", "column-added v.y"]],
  ["no rename to another computation", view("SELECT min(a) AS x FROM s"), view("SELECT max(a) AS y FROM s"), ["column-removed v.x", "column-added v.y"]],
  ["no rename by DROP and ADD", { "1.sql": table("a INT, b INT") }, { "2.sql": "ALTER TABLE t DROP COLUMN b; ALTER TABLE t ADD COLUMNS (x INT)" }, ["column-removed t.b", "column-added t.x"], { options: { dialect: "spark" } }],

  ["a reader that breaks does not change", `${table("a INT, b INT")} CREATE VIEW v AS SELECT a + b AS x FROM t WHERE b > 0`, `${table("a INT")} CREATE VIEW v AS SELECT a + b AS x FROM t WHERE b > 0`, ["column-removed t.b"]],
  ["nor does one whose temporary table breaks", { "t.sql": table("a INT, b INT"), "l.sql": "CREATE TEMPORARY TABLE p AS SELECT b FROM t; INSERT INTO u SELECT b FROM p" }, { "t.sql": table("a INT") }, ["column-removed t.b"]],
  ["a loader that no longer lines up does not change", loaded("x INT, y INT", "a, b"), loaded("x INT", "a, b"), ["column-removed t.y"]],
  ["an unreadable view loses nothing", view("SELECT a FROM s"), view("SELECT a FROM s WHERE"), []],
  ["an unreadable loader loses nothing", loaded("x INT", "a"), loaded("x INT", "a +"), []],
  ["an unreadable query loses nothing", "SELECT a FROM s", "SELECT a FROM s WHERE", []],
  ["an unreadable ALTER loses nothing", { "1.sql": table("a INT"), "2.sql": "ALTER TABLE t ADD COLUMNS (b INT)" }, { "2.sql": "ALTER TABLE t ADD COLUMNS (b INT" }, []],
  ["the readers of unreadable DDL lose nothing", { "t.sql": table("a INT, b INT"), "v.sql": "CREATE VIEW v AS SELECT * FROM t" }, { "t.sql": table("a INT,, b INT") }, []],
  ["a repaired loader gains nothing", loaded("x INT", "a +"), loaded("x INT", "a"), []],
  ["repaired DDL is one change", { "t.sql": table("a INT,, b INT"), "v.sql": "CREATE VIEW v AS SELECT * FROM t" }, { "t.sql": table("a INT, b INT") }, ["dataset-added t"]],

  ["what is only read is no change", "CREATE VIEW v AS SELECT a AS x FROM e", "CREATE VIEW v AS SELECT b AS x FROM e", ["column-rewired v.x"]],
  ["reading through a star is no change to it", { "v.sql": "CREATE VIEW v AS SELECT * FROM e" }, { "w.sql": "CREATE VIEW w AS SELECT a FROM v" }, ["dataset-added w"]],
  ["a star over an unknown table is a column", "CREATE VIEW v AS SELECT * FROM e", "CREATE VIEW v AS SELECT a FROM e", ["column-removed v.*"]],
  ["a star may hold what was named", "CREATE VIEW v AS SELECT a FROM e", "CREATE VIEW v AS SELECT * FROM e", ["column-added v.*"]],
  ["an assumed column counts", "INSERT INTO t SELECT a FROM e", "INSERT INTO t SELECT a, b FROM e", ["column-added t.b"]],
  ["DDL that leaves takes no column away", { "t.sql": table("x INT"), "l.sql": "INSERT INTO t SELECT a FROM e" }, { "t.sql": null }, []],
  ["a snapshot is no change", "INSERT INTO t SELECT * FROM e", {}, [], { schemas: { "default.t": ["x"], "default.e": ["a"] }, older: { schemas: {} } }],
];

for (const [rule, before, after, expected, settings] of cases) {
  test(rule, async () => {
    const { delta } = await reviewOf(before, after, settings);
    assert.equal(delta.changes.map((change) => `${change.kind} ${shortName(change)}`), expected);
  });
}

const sides = [
  ["a rename has both names", table("a INT"), table("b INT"), ["a", "b"]],
  ["a new type has both types", table("a INT"), table("a BIGINT"), ["int", "bigint"]],
  ["a new expression has both", view("SELECT a + 1 AS x FROM s"), view("SELECT a + 2 AS x FROM s"), ["a + 1", "a + 2"]],
  ["the expressions are those that differ", view("SELECT y * 2 AS x FROM (SELECT a + 1 AS y FROM s) q"), view("SELECT y * 2 AS x FROM (SELECT a + 2 AS y FROM s) q"), ["a + 1", "a + 2"]],
  ["other sources are listed", view("SELECT a AS x FROM s"), view("SELECT b AS x FROM s"), [["default.s.a"], ["default.s.b"]]],
  ["other rows have their conditions", view("SELECT a FROM s"), view("SELECT a FROM s WHERE b > 0"), [[], ["b > 0"]]],
];

for (const [rule, before, after, expected] of sides) {
  test(rule, async () => {
    const { delta } = await reviewOf(before, after);
    assert.equal(delta.changes.map((change) => [change.before, change.after]), [expected]);
  });
}

const filtered = (...lines) => view(["SELECT a FROM s", ...lines].join("\n"));
const rowPlaces = [
  ["a changed filter is placed at its own line", filtered("WHERE a > 0"), filtered("WHERE a > 1"), 2],
  ["of a filter's parts, the changed one has the place", filtered("WHERE a > 0", "AND b > 0"), filtered("WHERE a > 0", "AND b > 1"), 3],
  ["a filter that loses a part is placed at its start", filtered("WHERE a > 0", "AND b > 0", "AND a < 9"), filtered("WHERE a > 0", "AND b > 0"), 2],
  ["a new grouping key is placed at its own line", filtered("GROUP BY a"), filtered("GROUP BY a,", "b"), 3],
  ["a lost filter is placed at its statement", filtered("WHERE a > 0"), filtered(), 1],
];

for (const [rule, before, after, line] of rowPlaces) {
  test(rule, async () => {
    const { delta } = await reviewOf(before, after);
    assert.equal(delta.changes.map(({ kind, place }) => [kind, place.line]), [["rows-changed", line]]);
  });
}

const rowConditions = [
  ["a grouping key says that it is one", "GROUP BY a", "GROUP BY a, b", ["GROUP BY a"], ["GROUP BY a", "GROUP BY b"]],
  ["a limit is told as it is written", "", "ORDER BY a LIMIT 10", [], ["ORDER BY a LIMIT 10"]],
  ["and so is another direction before it", "ORDER BY a DESC LIMIT 1", "ORDER BY a LIMIT 1", ["ORDER BY a DESC LIMIT 1"], ["ORDER BY a LIMIT 1"]],
];

for (const [rule, before, after, ...expected] of rowConditions) {
  test(rule, async () => {
    const { delta } = await reviewOf(filtered(before), filtered(after));
    assert.equal(delta.changes.map((change) => [change.before, change.after]), [expected]);
  });
}

test.run();
