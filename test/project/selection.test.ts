import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compareRevisions } from "../../src/project/compare.js";
import { openProject } from "../../src/project/project.js";
import { createRepository } from "../support/repository.js";

const job = (target, source) => `CREATE TABLE ${target} (id INT, v INT);
INSERT INTO ${target} SELECT s.id, s.v FROM ${source} s JOIN dim.calendar c ON c.id = s.id;`;
const snapshot = (...names) =>
  JSON.stringify({ version: 1, tables: [{ name: "ext.feed", columns: names.map((name) => ({ name })) }] });

const warehouse = {
  "calendar.sql": "CREATE TABLE dim.calendar (id INT)",
  "load_calendar.sql": "INSERT INTO dim.calendar SELECT id FROM ext.days",
  "a0.sql": job("a.t0", "ext.feed"),
  "a1.sql": job("a.t1", "a.t0"),
  "a2.sql": job("a.t2", "a.t1"),
  "a3.sql": job("a.t3", "a.t2"),
  "a4.sql": job("a.t4", "a.t3"),
  "b0.sql": job("b.t0", "ext.other"),
  "b1.sql": `SOURCE use_b.sql; ${job("t1", "t0")}`,
  "use_b.sql": "USE b;",
};
const recomputed = { "a2.sql": warehouse["a2.sql"].replace("s.v", "s.v + 1") };

async function compareCommits(repository, base, head) {
  const project = openProject({ cwd: repository.folder });
  return (await compareRevisions(project, { kind: "commit", id: base }, { kind: "commit", id: head })).delta;
}

const rebuilding = (target) => `CREATE TABLE s.w AS SELECT id FROM ext.other; CREATE TABLE ${target} AS SELECT id FROM s.w`;
const temporary = (target) => `CREATE TEMPORARY VIEW w AS SELECT id FROM ext.other; CREATE TABLE ${target} AS SELECT id FROM w`;

const cases = [
  [
    "a new reader of scratch space needs the files that rebuild it",
    { "s1.sql": rebuilding("s.t1"), "s2.sql": rebuilding("s.t2") },
    { "s3.sql": "SELECT id FROM s.w" },
    "s3",
    "s1 s2 s3",
  ],
  [
    "and they need its readers",
    { "s1.sql": rebuilding("s.t1"), "s2.sql": rebuilding("s.t2"), "s3.sql": "SELECT id FROM s.w" },
    { "s1.sql": `-- note\n${rebuilding("s.t1")}` },
    "s1",
    "s1 s2 s3",
  ],
  [
    "a table's columns need the files that index it",
    { "index.sql": "CREATE INDEX i ON TABLE a.t4 (v) AS 'compact'" },
    { "a4.sql": "CREATE TABLE a.t4 (id INT)" },
    "a4",
    "a3 a4 calendar index",
  ],
  [
    "a temporary view needs no file that has one of its name",
    { "t1.sql": temporary("s.t1"), "t2.sql": temporary("s.t2"), "w.sql": "CREATE TABLE w (id INT)", "lineage-delta.yml": "dialect: spark" },
    { "t1.sql": temporary("s.t3") },
    "t1",
    "t1",
  ],
  [
    "but the table that it hides is needed once it is dropped",
    { "t2.sql": temporary("s.t2"), "w.sql": "CREATE TABLE w (id INT)", "lineage-delta.yml": "dialect: spark" },
    { "t1.sql": `${temporary("s.t1")}; DROP VIEW w; CREATE TABLE s.t4 AS SELECT * FROM w` },
    "t1",
    "t1 w",
  ],
  [
    "SQL that cannot be read is needed for its words, but not what else its file feeds",
    { "u.sql": `SELECT v FROM FROM t4; ${job("c.t0", "ext.other")}`, "c1.sql": job("c.t1", "c.t0") },
    { "a4.sql": "CREATE TABLE a.t4 (id INT)" },
    "a4",
    "a3 a4 calendar u",
  ],
  ["a change needs its sources' schemas and all downstream", {}, recomputed, "a2", "a1 a2 a3 a4 calendar"],
  [
    "a reformat needs nothing downstream",
    {},
    { "a2.sql": `-- note\n${warehouse["a2.sql"].toLowerCase()}` },
    "a2",
    "a1 a2 calendar",
  ],
  ["nor does an alias", {}, { "a2.sql": warehouse["a2.sql"].replace("s.v", "s.v AS w") }, "a2", "a1 a2 calendar"],
  ["nor does a move", {}, { "a2.sql": null, "z.sql": warehouse["a2.sql"] }, "a2 z", "a1 a2 calendar z"],
  ["a file that is no SQL needs nothing", {}, { "notes.md": "text" }, "", ""],
  [
    "a sensitive class needs all upstream",
    { "lineage-delta.yml": "classification: [{ columns: [v] }]" },
    recomputed,
    "a2",
    "a0 a1 a2 a3 a4 calendar load_calendar",
  ],
  ["a sourced file needs what runs it", {}, { "use_b.sql": "USE c;" }, "use_b", "b0 b1 calendar use_b"],
  [
    "an override changes the files that it matches",
    {},
    { "lineage-delta.yml": "overrides: [{ files: [a4.sql], dialect: spark }]" },
    "a4",
    "a3 a4 calendar",
  ],
  [
    "so does a dialect that is no longer a guess",
    { "lineage-delta.yml": "overrides: [{ files: [a4.sql], guessed_dialect: true }]" },
    { "lineage-delta.yml": "overrides: [{ files: [a4.sql], guessed_dialect: false }]" },
    "a4",
    "a3 a4 calendar",
  ],
  [
    "an exclusion changes the files that it matches",
    {},
    { "lineage-delta.yml": "exclude: [a4.sql]" },
    "a4",
    "a3 a4 calendar",
  ],
  ["a setting that is not about reading changes no file", {}, { "lineage-delta.yml": "fail_on: never" }, "", ""],
  [
    "a snapshot changes the files that name its tables",
    { "lineage-delta.schemas.json": snapshot("id", "v") },
    { "lineage-delta.schemas.json": snapshot("id", "v", "w") },
    "a0",
    "a0 calendar",
  ],
];
for (const [rule, extra, edit, changed, parsed] of cases) {
  test(rule, async () => {
    const repository = createRepository();
    const { files } = await compareCommits(
      repository,
      repository.commit({ ...warehouse, ...extra }),
      repository.commit(edit),
    );
    const stems = (paths) => paths.map((path) => path.replace(".sql", "")).join(" ");
    assert.equal([stems(files.changed), stems(files.parsed)], [changed, parsed]);
  });
}

const dbtProject = {
  "dbt_project.yml": "name: p",
  "models/a.sql": "select 1 as id",
  "models/b.sql": "select id from {{ ref('a') }}",
  "models/c.sql": "select id from {{ source('raw', 't') }}",
  // Whether it is rendered again shows among the parsed files, since it asks for columns.
  "models/d.sql": "select {{ dbt_utils.star(source('other', 't')) }} from {{ source('other', 't') }}",
  "models/raw.yml": "sources: [{ name: raw, tables: [{ name: t }] }]",
  "models/other.yml": "sources: [{ name: other, tables: [{ name: t }] }]",
};
const aliased = { "models/raw.yml": `${dbtProject["models/raw.yml"]}\nmodels: [{ name: a, config: { alias: z } }]` };
const propertyCases = [
  ["the models that its new text names, and their readers", {}, aliased, "a b"],
  ["the models that its old text named", aliased, { "models/raw.yml": dbtProject["models/raw.yml"] }, "a b"],
  ["the models that use its docs blocks", { "models/c.yml": "models: [{ name: c, description: \"{{ doc('x') }}\" }]" }, { "models/x.md": "{% docs x %}X{% enddocs %}" }, "c"],
  ["the readers of its own source", {}, { "models/raw.yml": "sources: [{ name: raw, schema: s, tables: [{ name: t }] }]" }, "c"],
  ["the readers of a source that it takes over", {}, { "models/early.yml": "sources: [{ name: raw, schema: s, tables: [{ name: t }] }]" }, "c"],
];
for (const [reached, extra, edit, parsed] of propertyCases) {
  test(`an edit to properties needs only ${reached}`, async () => {
    const repository = createRepository();
    const { files } = await compareCommits(repository, repository.commit({ ...dbtProject, ...extra }), repository.commit(edit));
    assert.is(files.parsed.map((path) => path.replace(/^models.|\.sql/g, "")).join(" "), parsed);
  });
}

test("an old fault in an ephemeral model is not laid at a new reader's door", async () => {
  const repository = createRepository();
  const base = repository.commit({ ...dbtProject, "models/e.sql": "{{ config(materialized='ephemeral') }} select id from {{ ref('gone') }}" });
  const head = repository.commit({ "models/f.sql": "select id from {{ ref('e') }}" });
  const { findings, files } = await compareCommits(repository, base, head);
  assert.equal([findings, files.parsed], [[], ["models/e.sql", "models/f.sql"]]);
});

test("a reformat of a table on another platform needs nothing downstream either", async () => {
  const repository = createRepository();
  const base = repository.commit({ ...warehouse, "lineage-delta.yml": 'table_platforms: { "a.*": mysql }' });
  const { files } = await compareCommits(repository, base, repository.commit({ "a2.sql": `\n${warehouse["a2.sql"]}` }));
  assert.equal(files.parsed, ["a1.sql", "a2.sql", "calendar.sql"]);
});

test("the DDL is found of a table that the renaming of its schema moves to another platform", async () => {
  const repository = createRepository();
  const base = repository.commit({
    "lineage-delta.yml": 'dialect: postgres\ntable_platforms: { "live.*": redshift }',
    "t.sql": "CREATE TABLE next.t (a INT, b INT)",
    "u.sql": "ALTER SCHEMA next RENAME TO live",
    "v.sql": "CREATE VIEW v AS SELECT b FROM live.t",
  });
  const head = repository.commit({ "v.sql": "CREATE VIEW v AS SELECT c FROM live.t" });
  const { findings } = await compareCommits(repository, base, head);
  assert.equal(
    findings.map(({ code, file }) => `${code} ${file}`),
    ["missing-column v.sql"],
  );
});

test("the impact passes through a file that one statement writes and another loads", async () => {
  const repository = createRepository();
  const base = repository.commit({
    "lineage-delta.yml": "dialect: mysql",
    "v.sql": "CREATE VIEW d.v AS SELECT a FROM d.s",
    "out.sql": "SELECT a FROM d.v INTO OUTFILE '/tmp/v.csv'",
    "in.sql": "LOAD DATA INFILE '/tmp/v.csv' INTO TABLE d.loaded",
  });
  const { impact } = await compareCommits(repository, base, repository.commit({ "v.sql": "CREATE VIEW d.v AS SELECT a FROM d.s WHERE a > 0" }));
  assert.equal([...new Set(impact.map(({ dataset }) => dataset))].sort(), ["/tmp/v.csv", "d.loaded", "d.v"]);
});

test("a chain of views longer than the search follows is still followed to its end", async () => {
  const view = (n, value = "a") => [`v${n}.sql`, `CREATE VIEW d.v${n + 1} AS SELECT ${value} AS a FROM d.v${n}`];
  const repository = createRepository();
  const base = repository.commit(Object.fromEntries(Array.from({ length: 130 }, (_, n) => view(n))));
  const { impact } = await compareCommits(repository, base, repository.commit(Object.fromEntries([view(0, "-a")])));
  assert.ok(impact.some(({ dataset }) => dataset === "d.v130"));
});

test("telling a change from a reformat does not unfold CTEs that each read the last one twice", async () => {
  const steps = Array.from({ length: 100 }, (_, n) => `c${n + 1} AS (SELECT l.v + r.v AS v FROM c${n} l, c${n} r)`);
  const view = (first) => ({ "v.sql": `CREATE VIEW a.v AS WITH c0 AS (${first}), ${steps} SELECT v FROM c100` });
  const repository = createRepository();
  const commits = ["SELECT v FROM a.t", "SELECT -v AS v FROM a.t"].map((first) => repository.commit(view(first)));
  assert.equal(
    (await compareCommits(repository, ...commits)).changes.map(({ kind }) => kind),
    ["column-recomputed"],
  );
});

const damages = [
  ["left alone", () => {}],
  ["deleted", (file) => rmSync(file)],
  ["cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, 60))],
  [
    "altered into other valid JSON",
    (file) => writeFileSync(file, readFileSync(file, "latin1").replaceAll("a3.sql", "a9.sql"), "latin1"),
  ],
];
for (const [damage, inflict] of damages) {
  test(`a cache that is ${damage} changes no result`, async () => {
    const repository = createRepository();
    const commits = [
      repository.commit({ ...warehouse, "lineage-delta.yml": "dialect: spark" }),
      repository.commit(recomputed),
    ];
    const first = await compareCommits(repository, ...commits);
    const folder = join(repository.folder, ".git", "lineage-delta");
    assert.is(readdirSync(folder).length, 2);
    for (const name of readdirSync(folder)) inflict(join(folder, name));
    assert.equal(await compareCommits(repository, ...commits), first);
  });
}

test("a cache of an earlier commit is brought up to date, whatever the files are called", async () => {
  const reader = "SELECT v FROM a.t2";
  const repository = createRepository({ ...warehouse, "gone.sql": reader, "a\tz.sql": "", "\f.sql": "" });
  const commits = [repository.git("rev-parse", "HEAD"), repository.commit({ "notes.md": "" })];
  await compareCommits(repository, ...commits);
  const base = repository.commit({ "gone.sql": null, "z.sql": reader, "\f.sql": reader });
  const head = repository.commit(recomputed);
  const cached = await compareCommits(repository, base, head);
  assert.equal(cached.files.parsed, ["\f.sql", "a1.sql", "a2.sql", "a3.sql", "a4.sql", "calendar.sql", "z.sql"]);
  assert.equal(cached, await compareCommits(repository.clone(), base, head));
});

test("a table that only the cache still knows of brings in no file", async () => {
  const drop = "DROP SCHEMA s CASCADE;";
  const repository = createRepository();
  const first = repository.commit({ "t.sql": "CREATE TABLE s.t (a INT)", "a.sql": drop, "b.sql": drop });
  const commits = [repository.commit({ "t.sql": null }), repository.commit({ "a.sql": `${drop} -- again` })];
  await compareCommits(repository, first, first);
  assert.equal((await compareCommits(repository, ...commits)).files.parsed, ["a.sql"]);
});

test("a cache that cannot be written changes no result", async () => {
  const repository = createRepository();
  const commits = [repository.commit(warehouse), repository.commit(recomputed)];
  writeFileSync(join(repository.folder, ".git", "lineage-delta"), "in the way");
  assert.equal(
    (await compareCommits(repository, ...commits)).changes.map(({ kind }) => kind),
    ["column-recomputed"],
  );
});

test.run();
