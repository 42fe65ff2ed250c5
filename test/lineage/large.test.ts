// A large analysis drops trees and columns to save memory, and must give what any other gives.
import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { load } from "js-yaml";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { analyzeScripts, ROOM_FOR_TREES } from "../../src/lineage/analyze.js";
import { Extractor } from "../../src/sources/extractor.js";
import { storeOf } from "../../src/sources/file.js";
import { parseAll } from "../../src/sources/parse.js";
import { analysisOf, plainFacts } from "../support/lineage.js";
import { historiesOfOtherNames } from "../support/other-names.js";
import { routineHistories } from "../support/routine-histories.js";
import { histories } from "../support/warehouse.js";

function inputsOf(texts, options) {
  const files = Object.entries(texts).filter(([path, text]) => path.endsWith(".sql") && text !== null).map(([path, text]) => ({ path, text }));
  return new Extractor(storeOf(files), options).extract(files.map(({ path }) => path));
}

const comment = `-- ${"-".repeat(ROOM_FOR_TREES / 10)}`;
const fillers = await inputsOf(Object.fromEntries(Array.from({ length: 11 }, (_, n) => [`filler${n}.sql`, comment])), {});
const afterFillers = (inputs) => [...fillers.map((filler) => ({ ...filler })), ...inputs];

async function checkAlike(texts, options) {
  const plainly = ({ datasets, diagnostics, references, scratch, statements }) => ({
    datasets: [...datasets.values()].map(plainFacts), diagnostics, references, scratch, statements: statements(),
  });
  const expected = plainly(await analyzeScripts(await inputsOf(texts, options)));
  const inputs = afterFillers(await inputsOf(texts, options));
  // The second finds the inputs as the first has left them.
  for (let round = 0; round < 2; round++)
    deepStrictEqual(plainly(await analyzeScripts(inputs, undefined, { discardsTrees: true, discardsColumns: true })), expected);
}

test("a shelved script is kept without its queries", async () => {
  const [script] = await parseAll(await inputsOf({ "a.sql": "INSERT INTO t SELECT a FROM s" }, {}), "shelved");
  assert.equal([script.statements[0].target.parts, script.statements[0].query.kind], [["t"], "values"]);
});

const subjects = { hive: histories("hive"), postgres: histories("postgres"), synonyms: historiesOfOtherNames("snowflake"), routines: routineHistories };
for (const [subject, arbitrary] of Object.entries(subjects)) {
  test(`a large analysis equals a small one, in ${subject}`, async () => {
    for (const [texts] of fc.sample(arbitrary, { seed: 1, numRuns: 8 })) await checkAlike(texts, load(texts["lineage-delta.yml"] ?? "{}"));
  });
}

test("trees are dropped among many scripts, but not for the sake of one long one", async () => {
  const isKept = async (others) => {
    const [input] = await inputsOf({ "a.sql": "INSERT INTO t SELECT a FROM s" }, {});
    await analyzeScripts([...others, input], undefined, { discardsTrees: true });
    return input.parsed !== null;
  };
  const long = await inputsOf({ "long.sql": comment.repeat(11) }, {});
  assert.equal([await isKept(afterFillers([])), await isKept(long)], [false, true]);
});

const afterDefinitions = [
  ["a plain definition", "hive", "CREATE TABLE t (a INT); CREATE TABLE u (b INT);\nINSERT INTO t SELECT b FROM u; INSERT INTO u SELECT a FROM t"],
  ["a client's command", "hive", "CREATE TABLE t (a INT);!ls\n;SET x=y; FROM s INSERT INTO t SELECT b INSERT INTO u SELECT c"],
  ["no semicolon", "tsql", "CREATE TABLE t (a INT) INSERT INTO t SELECT b FROM s\nGO\nINSERT INTO u SELECT a FROM t"],
  ["another delimiter", "mysql", "DELIMITER //\nCREATE TABLE t (a INT);INSERT INTO t SELECT b FROM s//INSERT INTO u SELECT a FROM t//"],
  ["an executable comment", "mysql", "/*!50001 CREATE TABLE t (a INT); INSERT INTO t SELECT b FROM s */; INSERT INTO u SELECT a FROM t"],
  ["data that is no SQL", "postgres", "CREATE TABLE t (a INT); COPY t FROM stdin;\ninsert into x select 1 from y;\n\\.\nINSERT INTO u SELECT a FROM t"],
];
for (const [what, dialect, sql] of afterDefinitions)
  test(`a shelved query is read the same after ${what}`, () => checkAlike({ "a.sql": sql }, { dialect }));

test("scratch space is told from a table that another file's shelved query reads", () => {
  const job = (target) => `CREATE TABLE work AS SELECT a FROM src; INSERT INTO ${target} SELECT a FROM work`;
  return checkAlike({ "a.sql": job("x"), "b.sql": job("y"), "c.sql": "INSERT INTO z SELECT a FROM work" }, {});
});

test("a hook that asks for columns is whole for whoever parses it after a large analysis", async () => {
  const hook = "{% set columns = adapter.get_columns_in_relation(ref('a')) %} insert into log select n from audit";
  const files = [
    { path: "dbt_project.yml", text: `name: p\non-run-end: "${hook}"` },
    { path: "models/a.sql", text: "select 1 as id" },
  ];
  const inputs = await new Extractor(storeOf(files), { dialect: "postgres" }).extract(files.map(({ path }) => path));
  await analyzeScripts(afterFillers(inputs), undefined, { discardsTrees: true });
  const [script] = await parseAll(inputs.slice(0, 1));
  assert.ok(script.inquiry);
  assert.is(script.statements.find(({ kind }) => kind === "insert").query.kind, "select");
});

test("a column is listed once, however many tables are opened between its readers", async () => {
  const between = Array.from({ length: 200 }, (_, n) => `CREATE TABLE t${n} (a INT); INSERT INTO t${n} SELECT 1;`).join("\n");
  const load = "INSERT INTO dst SELECT a FROM src;";
  const { datasets } = await analysisOf(`CREATE TABLE src (a INT); CREATE TABLE dst (x INT); ${load} ${between} ${load}`);
  assert.equal(datasets.get("default.dst").columns[0].sources, [{ dataset: "default.src", column: "a" }]);
});

test.run();
