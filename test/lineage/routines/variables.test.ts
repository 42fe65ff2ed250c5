import { test } from "uvu";
import { checkRows } from "../../support/lineage.js";

const plpgsql = (body, declared = "v int; w int; r record;") => `DO $$ DECLARE ${declared} BEGIN ${body} END $$;`;
const put = (value = "v") => `INSERT INTO d (x) VALUES (${value});`;

checkRows([
  ["SELECT INTO takes a column each", plpgsql(`SELECT s.a, s.b INTO v, w FROM s; ${put("w")}`), { edges: ["d.x < s.b"], upstreams: ["d < s"] }],
  ["a later assignment replaces an earlier", plpgsql(`SELECT a INTO v FROM s; v := (SELECT b FROM t); ${put()}`), { edges: ["d.x < t.b"], upstreams: ["d < t"] }],
  ["a constant leaves no source", plpgsql(`SELECT a INTO v FROM s; v = 1; ${put()}`), { edges: [], upstreams: [] }],
  ["a value may have a FROM", plpgsql(`v := max(a) FROM s; ${put()}`), ["d.x < s.a"]],
  ["a count feeds the table and no column", plpgsql(`SELECT count(*) INTO v FROM s; ${put()}`), { edges: [], upstreams: ["d < s"] }],
  ["a variable in a filter is a use", plpgsql("SELECT max(a) INTO v FROM s; INSERT INTO d (x) SELECT t.b FROM t WHERE t.c > v;"), { edges: ["d.x < t.b"], uses: ["s.a", "t.c"], upstreams: ["d < s t"] }],
  ["a column may be named like the variable that it fills", plpgsql(`SELECT v INTO v FROM s; ${put()}`), ["d.x < s.v"]],
  ["RETURNING gives the table's column", plpgsql(`INSERT INTO e (y) SELECT a FROM s RETURNING id INTO v; ${put()}`), ["d.x < e.id", "e.y < s.a"]],
  ["a record has its query's columns", plpgsql(`FOR r IN SELECT a AS p, b AS q FROM s LOOP ${put("r.q")} END LOOP;`), ["d.x < s.b"]],
  ["also through a star", plpgsql(`FOR r IN SELECT * FROM s LOOP ${put("r.q")} END LOOP;`), ["d.x < s.q"]],
  ["a field can be replaced", plpgsql(`SELECT a, b INTO r FROM s; r.a := (SELECT c FROM t); INSERT INTO d (x, y) SELECT r.*;`), ["d.x < t.c", "d.y < s.b"]],
  ["a row type takes its columns by position", `CREATE TABLE k (p int, q int);${plpgsql(`SELECT a, b INTO r FROM s; ${put("r.q")}`, "r k%ROWTYPE;")}`, { edges: ["d.x < s.b"], upstreams: ["d < s"] }],
  ["a cursor takes arguments", plpgsql(`SELECT b INTO w FROM t; OPEN c(w); FETCH c INTO v; ${put()}`, "v int; w int; c CURSOR (n int) FOR SELECT s.a + n FROM s;"), ["d.x < s.a t.b"]],
  ["an array keeps its other elements", plpgsql(`v[1] := (SELECT a FROM s); v[2] := (SELECT b FROM t); FOREACH w IN ARRAY v LOOP ${put("w")} END LOOP;`, "v int[]; w int;"), ["d.x < s.a t.b"]],
  ["an inner block hides a variable", plpgsql(`SELECT a INTO v FROM s; DECLARE v int; BEGIN SELECT b INTO v FROM t; END; ${put()}`), ["d.x < s.a"]],
  ["a branch is united with the way round it", plpgsql(`SELECT a INTO v FROM s; IF w > 0 THEN SELECT b INTO v FROM t; END IF; ${put()}`), ["d.x < s.a t.b"]],
  ["unless every way sets it", plpgsql(`SELECT a INTO v FROM s; CASE w WHEN 1 THEN SELECT b INTO v FROM t; ELSE SELECT c INTO v FROM u; END CASE; ${put()}`), ["d.x < t.b u.c"]],
  ["one way does not see another", plpgsql(`IF w > 0 THEN SELECT a INTO v FROM s; ELSIF w < 0 THEN ${put()} END IF;`), []],
  ["a way that returns leaves nothing", plpgsql(`IF w > 0 THEN SELECT a INTO v FROM s; RETURN; END IF; ${put()}`), []],
  ["a loop brings values round", plpgsql(`LOOP ${put()} v := w; SELECT a INTO w FROM s; END LOOP;`), { edges: ["d.x < s.a"], upstreams: ["d < s"] }],
  ["and may be left in the middle", plpgsql(`LOOP SELECT a INTO v FROM s; EXIT WHEN v > 1; v := 0; END LOOP; ${put()}`), ["d.x < s.a"]],
  ["a handler may start after any statement", plpgsql(`SELECT a INTO v FROM s; v := 1 / w; EXCEPTION WHEN others THEN ${put()}`), ["d.x < s.a"]],
  ["a temporary table comes round too", plpgsql("CREATE TEMP TABLE m (a int); LOOP INSERT INTO d (x) SELECT a FROM m; INSERT INTO m SELECT b FROM s; END LOOP;"), { edges: ["d.x < s.b"], uncertain: [] }],
  ["a value goes round a limited number of times", plpgsql(`LOOP ${Array.from({ length: 40 }, (_, n) => `v${n} := v${n + 1};`).join(" ")} SELECT a INTO v40 FROM s; END LOOP;`, Array.from({ length: 41 }, (_, n) => `v${n} int;`).join(" ")), { codes: ["limit-exceeded"] }],
  ["a missing column is an error there too", `CREATE TABLE s (a int);${plpgsql("v := (SELECT gone FROM s);")}`, { codes: ["missing-column"] }],
], { dialect: "postgres" });

const rows = {
  tsql: [
    ["+= adds to a variable", `DECLARE @v INT = (SELECT a FROM s), @w INT\nSELECT @v += b FROM t\nSET @v *= 2\n${put("@v")}`, ["d.x < s.a t.b"]],
    ["IF governs one statement", `DECLARE @v INT\nIF @n = 1 SELECT @v = a FROM s; ELSE IF @n = 2 SELECT @v = b FROM t\nELSE BEGIN SET @v = 0 END\n${put("@v")}\nIF @n = 1 PRINT 'x'\nSELECT @v = c FROM u\nINSERT INTO e (x) VALUES (@v)`, ["d.x < s.a t.b", "e.x < u.c"]],
    ["CATCH sees what TRY set", `DECLARE @v INT BEGIN TRY SELECT @v = a FROM s SET @v = 1 END TRY BEGIN CATCH ${put("@v")} END CATCH`, ["d.x < s.a"]],
    ["a cursor variable", `DECLARE @c CURSOR, @v INT; SET @c = CURSOR FOR SELECT a FROM s FOR READ ONLY; OPEN @c; FETCH NEXT FROM @c INTO @v; ${put("@v")}`, ["d.x < s.a"]],
    ["a table that one branch empties", "SELECT a INTO #m FROM s IF @n = 1 BEGIN TRUNCATE TABLE #m INSERT #m SELECT b FROM t INSERT e (x) SELECT a FROM #m END INSERT d (x) SELECT a FROM #m", ["d.x < s.a t.b", "e.x < t.b"]],
    ["or drops before it returns", "SELECT a INTO #m FROM s IF @n = 1 BEGIN DROP TABLE #m RETURN END INSERT d (x) SELECT a FROM #m", { edges: ["d.x < s.a"], datasets: ["d", "s"] }],
    ["two procedures share no variable", `CREATE PROC p AS DECLARE @v INT SELECT @v = a FROM s\nGO\nCREATE PROC q @v INT AS ${put("@v")}`, []],
  ],
  mysql: [
    ["user variables", `SELECT a INTO @v FROM s; SELECT @w := MAX(b) FROM t; SET @u = @v, @z := @w + @u; ${put("@z")}`, ["d.x < s.a t.b"]],
    ["INTO may come last", `SELECT a FROM s LIMIT 1 INTO @v; ${put("@v")}`, ["d.x < s.a"]],
    ["a variable hides a column", "CREATE TABLE s (v int); CREATE PROCEDURE p() BEGIN DECLARE v INT DEFAULT 1; INSERT INTO d (x) SELECT v FROM s; END", []],
    ["a cursor sees variables as they are when it opens", `CREATE PROCEDURE p() main: BEGIN DECLARE v, w INT; DECLARE c CURSOR FOR SELECT s.a + w FROM s; SET w = (SELECT b FROM t); OPEN c; REPEAT FETCH c INTO v; ${put()} UNTIL v > 1 END REPEAT; END main`, ["d.x < s.a t.b"]],
    ["a handler sees what its block set", `CREATE PROCEDURE p() BEGIN DECLARE v INT; DECLARE EXIT HANDLER FOR SQLEXCEPTION, NOT FOUND ${put()} SELECT a INTO v FROM s; SET v = 0; END`, ["d.x < s.a"]],
    ["a way that leaves is not united", `CREATE PROCEDURE p() b: BEGIN DECLARE v INT; IF @n THEN SELECT a INTO v FROM s; LEAVE b; END IF; ${put()} END`, []],
    ["MariaDB's block and loop", `BEGIN NOT ATOMIC FOR r IN (SELECT a FROM s) DO ${put("r.a")} END FOR; END`, ["d.x < s.a"]],
  ],
  bigquery: [
    ["several are set at once", `DECLARE v, w INT64; SET (v, w) = (SELECT AS STRUCT a, b FROM s); ${put("w")}`, ["d.x < s.b"]],
    ["a loop over a query", `FOR r IN (SELECT a, b FROM s) DO ${put("r.b")} END FOR;`, ["d.x < s.b"]],
    ["a known column hides a variable", "DECLARE v INT64; CREATE TABLE s (v INT64); INSERT INTO d (x) SELECT v FROM s", ["d.x < s.v"]],
    ["a table that each branch builds", "IF true THEN CREATE OR REPLACE TABLE d AS SELECT a AS x FROM s; ELSE CREATE OR REPLACE TABLE d AS SELECT b AS x FROM t; END IF;", ["d.x < s.a t.b"]],
  ],
  snowflake: [
    ["a session variable", `SET (v, w) = (SELECT a, b FROM s); ${put("$w")}`, ["d.x < s.b"]],
    ["only a colon makes a variable in a query", "DECLARE v INT; BEGIN SELECT a INTO :v FROM s; LET w := v + 1; INSERT INTO d (x, y) SELECT :w, v FROM t; END;", ["d.x < s.a", "d.y < t.v"]],
    ["a result and its cursor", `CREATE PROCEDURE p() RETURNS INT LANGUAGE SQL AS $$ DECLARE res RESULTSET DEFAULT (SELECT a, b FROM s); c CURSOR FOR res; BEGIN FOR r IN c DO LET v INT := r.b; ${put(":v")} END FOR; RETURN 1; END; $$`, ["d.x < s.b"]],
    ["a name in a variable", "SET src = 'ods.' || 's'; CREATE TABLE d AS SELECT a AS x FROM IDENTIFIER($src); INSERT INTO e (x) SELECT b FROM TABLE($src)", ["d.x < ods.s.a", "e.x < ods.s.b"]],
  ],
  spark: [
    ["SET VAR", `DECLARE VARIABLE v INT; SET VAR v = (SELECT max(a) FROM s); ${put("session.v")}`, ["d.x < s.a"]],
    ["a block", `BEGIN DECLARE v INT DEFAULT 0; SET v = (SELECT max(a) FROM s); FOR r AS SELECT b FROM t DO ${put("v + r.b")} END FOR; END;`, ["d.x < s.a t.b"]],
    ["a name in a variable", "DECLARE n STRING DEFAULT 'ods.s'; CREATE TABLE d AS SELECT a AS x FROM IDENTIFIER(n)", ["d.x < ods.s.a"]],
  ],
  oracle: [
    ["a block", `DECLARE v s.a%TYPE; e EXCEPTION; BEGIN SELECT a INTO v FROM s; ${put()} EXCEPTION WHEN no_data_found THEN NULL; END;\n/`, ["d.x < s.a"]],
    ["a collection of records", "DECLARE TYPE rec IS RECORD (p NUMBER, q NUMBER); TYPE recs IS TABLE OF rec INDEX BY PLS_INTEGER; l recs; BEGIN SELECT a, b BULK COLLECT INTO l FROM s; FORALL i IN 1 .. l.COUNT INSERT INTO d (x) VALUES (l(i).q); END;", ["d.x < s.b"]],
    ["a record is a row of values", "DECLARE CURSOR c IS SELECT a, b FROM s; r c%ROWTYPE; BEGIN OPEN c; LOOP FETCH c INTO r; EXIT WHEN c%NOTFOUND; INSERT INTO d (x, y) VALUES r; END LOOP; END;", ["d.x < s.a", "d.y < s.b"]],
    ["a package's header declares for its body", { "a.sql": "CREATE PACKAGE k AS least_n CONSTANT NUMBER := 2; PROCEDURE p; END k;", "b.sql": "CREATE PACKAGE BODY k AS PROCEDURE p IS BEGIN INSERT INTO d (x) SELECT a * least_n * other.rate FROM s; END p; END k;" }, ["d.x < s.a"]],
  ],
  teradata: [["a loop's columns are variables", `REPLACE PROCEDURE p() BEGIN DECLARE v INTEGER; FOR r AS c CURSOR FOR SELECT a, b FROM s DO SET v = b; ${put(":v + :r.a")} END FOR; END;`, ["d.x < s.a s.b"]]],
  redshift: [["PL/pgSQL", `CREATE PROCEDURE p() AS $$ DECLARE v int; BEGIN SELECT INTO v max(a) FROM s; ${put()} END; $$ LANGUAGE plpgsql;`, ["d.x < s.a"]]],
  duckdb: [["getvariable", `SET VARIABLE v = (SELECT max(a) FROM o.s); INSERT INTO o.d (x) VALUES (getvariable('v'))`, ["o.d.x < o.s.a"]]],
};
const [fromS, fromT] = ["SELECT @v = a FROM s;", "SELECT @v = b FROM t;"];
const tsql = (body) => `CREATE PROCEDURE p AS DECLARE @v INT; ${body} ${put("@v")}`;
checkRows([
  ["a GOTO may pass over an assignment", tsql(`${fromS} IF @x = 1 GOTO done; ${fromT} done:`), ["d.x < s.a t.b"]],
  ["or always does", tsql(`${fromS} GOTO done; ${fromT} done:`), ["d.x < s.a"]],
  ["it leaves loops and branches", tsql(`WHILE @x = 1 BEGIN ${fromS} IF @y = 1 BEGIN GOTO done END END; ${fromT} done:`), ["d.x < s.a t.b"]],
  ["it reaches what follows a RETURN", tsql(`${fromS} IF @x = 1 GOTO failed; ${fromT} RETURN; failed:`), ["d.x < s.a"]],
  ["two jumps may cross", tsql(`${fromS} IF @x = 1 GOTO one; ${fromT} GOTO two; one: SET @v = 0; two:`), ["d.x < t.b"]],
  ["one that leads back is reported", tsql(`again: ${fromS} IF @x = 1 GOTO again;`), { codes: ["unsupported"], edges: ["d.x < s.a"] }],
  ["so is one into a branch", tsql(`GOTO inside; IF @x = 1 BEGIN inside: ${fromS} END;`), { codes: ["unsupported"], edges: ["d.x < s.a"] }],
  ["Oracle's GOTO", `DECLARE v NUMBER; BEGIN SELECT a INTO v FROM s; IF v > 0 THEN GOTO done; END IF; SELECT b INTO v FROM t; <<done>> ${put()} END;`, { options: { dialect: "oracle" }, edges: ["d.x < s.a t.b"] }],
], { dialect: "tsql" });
for (const [dialect, own] of Object.entries(rows)) checkRows(own.map(([rule, ...rest]) => [`${dialect}: ${rule}`, ...rest]), { dialect });

test.run();
