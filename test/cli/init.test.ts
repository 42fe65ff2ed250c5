import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parse } from "yaml";
import { runCli } from "../support/cli.js";
import { createFolder, createRepository } from "../support/repository.js";

const HIVE = "CREATE TABLE dw.t (a INT) PARTITIONED BY (dt STRING) STORED AS ORC;";
const POSTGRES = "CREATE VIEW mart.v AS SELECT DISTINCT ON (a) a::text, b ->> 'k' AS k FROM mart.t;";
const DORIS = "CREATE TABLE d.t (a INT) DUPLICATE KEY (a) DISTRIBUTED BY HASH (a)";
const JOB = "INSERT INTO d.t SELECT a FROM d.s";
const FOREIGN = "SELECT a FROM d.s PREFERRING HIGH a";
const RUNS_HIVE = "hive -e 'INSERT INTO dw.u SELECT a FROM dw.t'";
const load = (usage, target = "${target}") => `-- Usage: hive -f load.hql ${usage}\nINSERT INTO ${target} SELECT a FROM dw.t WHERE dt = '\${day}';`;

const read = (folder, path) => readFileSync(join(folder, path), "utf8");

async function init(folder, ...args) {
  const { status, stdout, stderr } = await runCli(folder, ["init", ...args]);
  assert.is(status, 0, stderr);
  return stdout;
}

const proposals = [
  ["plain SQL is Hive", { "a.sql": "CREATE VIEW d.v AS SELECT a FROM d.t" }, {}],
  ["the dialect is the one that reads the files", { "a.sql": POSTGRES }, { dialect: "postgres" }],
  ["its types speak for it, where every grammar would do", { "a.sql": "CREATE TABLE t (id serial, note text)" }, { dialect: "postgres" }],
  ["but not the same words in a comment or as an alias", { "a.sql": "CREATE TABLE t (a INT COMMENT 'a text'); SELECT a text FROM t" }, {}],
  ["a rarer one too", { "a.sql": "CREATE VIEW dbo.v AS SELECT TOP 5 [a b] FROM [dbo].[t]" }, { dialect: "tsql" }],
  ...Object.entries({
    mysql: "CREATE TABLE `t` (`id` int NOT NULL AUTO_INCREMENT) ENGINE=InnoDB",
    doris: "CREATE TABLE t (a INT) DUPLICATE KEY(a) DISTRIBUTED BY HASH(a) BUCKETS 3",
    bigquery: "CREATE TABLE `p-1.d.t` AS SELECT a FROM `p-1.d.s`",
    snowflake: "CREATE TABLE a.b.c AS SELECT f.value FROM a.b.s, LATERAL FLATTEN(input => v:items) f",
    redshift: "CREATE TABLE t (a INT) DISTKEY(a) SORTKEY(a)",
    trino: "CREATE TABLE hive.d.t WITH (format = 'ORC') AS SELECT x FROM hive.d.s",
    impala: "INSERT INTO d.t SELECT a FROM d.s; COMPUTE STATS d.t",
    flink: "CREATE TABLE t (a INT) WITH ('connector' = 'kafka')",
    maxcompute: "CREATE TABLE t (a STRING) PARTITIONED BY (ds STRING) LIFECYCLE 7",
    athena: "CREATE EXTERNAL TABLE s (xs array<int>) STORED AS ORC LOCATION 's3://b/s'; CREATE VIEW v AS SELECT x FROM s CROSS JOIN UNNEST(xs) e (x)",
    oracle: "CREATE TABLE t (a VARCHAR2(9)); SELEC 1",
    duckdb: "CREATE TABLE t AS SELECT a FROM read_parquet('s3://b/a.parquet')",
    clickhouse: "CREATE TABLE t (a Int64) ENGINE = MergeTree ORDER BY a",
    teradata: "CREATE TABLE t (a INT) PRIMARY INDEX (a)",
  }).map(([dialect, sql]) => [`such as ${dialect}`, { "a.sql": sql }, { dialect }]),
  ["a usage comment decides between dialects that read alike", { "a.sql": "-- spark3-sql -f a.sql\nSELECT a FROM d.t" }, { dialect: "spark" }],
  ["a folder that differs gets its own", { "a.sql": HIVE, "staging/b.sql": HIVE, "marts/[eu]/c.sql": POSTGRES },
    { overrides: [{ files: ["marts/**"], dialect: "postgres" }] }],
  ["and so does a lone file with another engine's words", { "a.sql": HIVE, "b.sql": HIVE, "c.sql": DORIS }, { overrides: [{ files: ["c.sql"], dialect: "doris" }] }],
  ["plain jobs go with the folder that is named after their engine",
    { "a.sql": HIVE, "doris/ddl/t.sql": DORIS, "doris/jobs/a.sql": JOB, "doris/jobs/b.sql": JOB }, { overrides: [{ files: ["doris/**"], dialect: "doris" }] }],
  ["but the name alone says nothing", { "a.sql": HIVE, "mysql/a.sql": JOB, "mysql/b.sql": JOB, "mysql/c.sql": JOB }, {}],
  ["where nothing speaks for a dialect and much is unread, it is a guess", { "ddl/a.sql": HIVE, "other/a.sql": JOB, "other/b.sql": FOREIGN },
    { overrides: [{ files: ["other/*"], guessed_dialect: true }] }],
  ["a file that no dialect reads changes nothing", { "a.sql": HIVE, "b/c.sql": "SELEC 1" }, {}],
  ["other extensions are included", { "a.ddl": HIVE, "b.sql": "SELECT a FROM dw.t" }, { include: ["**/*.sql", "**/*.ddl"] }],
  ["and with them the programs that run SQL", { "a.ddl": HIVE, "bin/a.sh": RUNS_HIVE, "b.sh": "ls" }, { include: ["**/*.ddl", "**/*.sh"] }],
  ["but not their tests", { "a.ddl": HIVE, "bin/a.sh": RUNS_HIVE, "tests/a.sh": RUNS_HIVE, nightly: `#!/bin/sh\n${RUNS_HIVE}` },
    { include: ["**/*.ddl", "bin/*.sh", "nightly"] }],
  ["scripts alone decide the dialect", { "a.sh": "psql -c 'CREATE VIEW mart.v AS SELECT a FROM mart.t'" }, { dialect: "postgres" }],
  ["and which of its client's engines it is", { "a.sh": "psql -f a.sql", "a.sql": "CREATE TABLE t (a INT) DISTKEY(a)" }, { dialect: "redshift" }],
  ["one dump does not outweigh them", { "a.sh": RUNS_HIVE, "b.sh": RUNS_HIVE, "dump/a.sql": "CREATE TABLE t (id int AUTO_INCREMENT)" },
    { overrides: [{ files: ["dump/**"], dialect: "mysql" }] }],
  ["a database that one script fills and another reads is shared, unlike a table",
    { "a.sh": 'hive -e "CREATE TABLE $DB.t (a INT); CREATE TABLE $T (a INT)"', "b.sh": 'hive -e "SELECT t.a FROM $DB.t, $T"' }, { shared_vars: ["DB"] }],
  ["DDL without a database is guessed to be where its tables are used",
    { "ddl.sql": "CREATE TABLE a (x INT); CREATE TABLE b (x INT); CREATE TABLE c (x INT)", "a.sh": "hive -e 'INSERT INTO dw.a SELECT b.x FROM dw.b, dw.c'" },
    { overrides: [{ files: ["ddl.sql"], guessed_database: "dw" }] }],
  ["values in usage comments stay there, as guesses",
    { "a.hql": load("-d target=dw.a -d password=hunter2"), "b.hql": load("--hivevar target='dw.b' \\"), "c.hql": load("") }, { usage_comments: true }],
  ["unless none is part of a table's name", { "a.hql": load("-d day=1", "dw.a") }, {}],
  ["a database that the comments agree on is a guess for the other files",
    { "a.hql": load("-d db=dw", "${db}.a"), "b.hql": load("", "${hivevar:db}.b") }, { usage_comments: true, guessed_vars: { db: "dw" } }],
  ["a stand-in is no value", { "a.hql": load("-d target=<table>"), "b.hql": load("-d target=$TABLE") }, {}],
  ["--database is a guess too", { "a.hql": load("--database dw", "a") }, { usage_comments: true }],
  ["a migration tool's layout needs no setting", { "db/V1__start.sql": HIVE }, {}],
  ["schemas that are swapped in end under their final name",
    { "a.sql": POSTGRES.replace("mart.v", "mart_next.v"), "b.sql": "SELECT util.replace_schema('other', 'other_next');" },
    { dialect: "postgres", schema_swaps: { "*_next": "*" } }],
];
for (const [rule, files, expected] of proposals) {
  test(rule, async () => {
    const folder = createFolder(files);
    await init(folder);
    assert.equal(parse(read(folder, "lineage-delta.yml")), { version: 1, dialect: "hive", ...expected });
  });
}

test("under a guessed dialect, SQL that cannot be read is a warning", async () => {
  const folder = createFolder({ "a.sql": FOREIGN });
  const findings = async () => JSON.parse((await runCli(folder, ["show", "--format", "json"])).stdout).diagnostics.map(({ severity }) => severity);
  assert.equal(await findings(), ["error"]);
  await init(folder);
  assert.equal(await findings(), ["warning"]);
});

test("flags are written down", async () => {
  const folder = createFolder({ "a.hql": load("-d db=dw", "${db}.a") });
  await init(folder, "--dialect", "spark", "--var", "db=007");
  assert.equal(parse(read(folder, "lineage-delta.yml")), { version: 1, dialect: "spark", vars: { db: "007" } });
});

test("it ends with how much is understood, and what would raise that", async () => {
  const output = await init(createFolder({ "a[1].hql": load("-d target=dw.a"), "b.hql": load(""), "c.hql": "\nSELEC 1" }));
  const ending = output.slice(output.indexOf("Understood"));
  for (const fact of ["2 of 3 files read in full", "2 of 3 tables have a name", "1 error that the SQL already has", "c.hql:2", "${target} in b.hql", "schemas pull`:\n    dw.t\n"]) {
    assert.match(ending, fact);
  }
});

test("an example value that splits a table in two is pointed out", async () => {
  const output = await init(createFolder({ "a.hql": load("-d target=sandbox.a"), "ddl.hql": "CREATE TABLE dw.a (a INT)" }));
  assert.match(output, "sandbox.a (a.hql) and dw.a (ddl.hql)");
});

test("a sandbox in a usage comment is shown, and not published", async () => {
  const folder = createFolder({ "a.hql": load("-d target=me.a"), "t.hql": HIVE });
  assert.match(await init(folder), "`overrides`:\n    me.a (a.hql)");
  assert.match((await runCli(folder, ["show"])).stdout, "me.a");
  await runCli(folder, ["publish", "--output", "mcps.json"]);
  assert.equal([read(folder, "mcps.json").includes("dw.t"), read(folder, "mcps.json").includes("me.a")], [true, false]);
});

test("examples that were copied into a configuration keep their meaning, and are pointed out", async () => {
  const config = "version: 1\noverrides:\n  # From usage comments, which often hold example values: check them.\n  - { files: [ a.hql ], vars: { target: dw.a } }\n";
  const folder = createFolder({ "a.hql": load("-d target=me.a"), "lineage-delta.yml": config });
  const output = await init(folder);
  assert.match(output, "set `usage_comments: true`");
  assert.not.match(output, "no guess");
});

test("a second run changes nothing", async () => {
  const repository = createRepository({ "a.hql": load("-d target=dw.a") });
  await init(repository.folder);
  const hook = read(repository.folder, ".git/hooks/pre-commit");
  repository.commit();
  assert.is((await init(repository.folder)).match(/^ {2}kept /gm).length, 3);
  assert.equal([repository.git("status", "--porcelain"), read(repository.folder, ".git/hooks/pre-commit")], ["", hook]);
});

test("the user's own files stay as they are, and it says what to add", async () => {
  const own = {
    "lineage-delta.yml": "dialect: spark # ours\n",
    ".git/hooks/pre-commit": "#!/usr/bin/env python3\n",
    ".github/workflows/lineage-delta.yml": "name: ours\n",
  };
  const { folder } = createRepository({ "a.hql": load("-d target=dw.a"), ...own });
  const output = await init(folder);
  for (const [path, text] of Object.entries(own)) assert.is(read(folder, path), text);
  assert.match(output, "lineage-delta diff --staged || exit");
  assert.match(output, "a usage comment says dw.a");
});

test("the plain hook refuses a commit that breaks a reader, and lets others pass", async () => {
  const repository = createRepository({ "sql/t.sql": HIVE, "sql/v.sql": "CREATE VIEW dw.v AS SELECT a FROM dw.t" });
  await init(join(repository.folder, "sql"));
  repository.stage({});
  repository.git("commit", "--message", "Set up");
  repository.stage({ "sql/t.sql": HIVE.replace("a INT", "b INT") });
  assert.throws(() => repository.git("commit", "--message", "Break"), /missing-column/);
});

const ENTRY = "- repo: local\n  hooks:\n    - id: lineage-delta\n      name: lineage-delta\n      entry: node_modules/.bin/lineage-delta diff --staged\n"
  + "      language: system\n      pass_filenames: false\n      always_run: true\n      verbose: true\n";
const indented = ENTRY.replace(/^(?=.)/gm, "  ");
const LINE = "node_modules/.bin/lineage-delta diff --staged\n";

const hooks = [
  ["husky's hook gets a line", ".husky/pre-commit", "npm test", `npm test\n${LINE}`],
  ["unless that line would never run", ".husky/pre-commit", "exec npm test\n", "exec npm test\n"],
  ["pre-commit gets an entry", ".pre-commit-config.yaml", "repos:\n- repo: meta # ours\n", `repos:\n- repo: meta # ours\n${ENTRY}`],
  ["before later keys", ".pre-commit-config.yaml", "repos:\n  - repo: meta\nfail_fast: true\n", `repos:\n  - repo: meta\n${indented}fail_fast: true\n`],
  ["also as its first", ".pre-commit-config.yaml", "repos: []\n", `repos:\n${indented}`],
  ["in the file's own line ends", ".pre-commit-config.yaml", "repos:\r\n- repo: meta\r\n", `repos:\n- repo: meta\n${ENTRY}`.replaceAll("\n", "\r\n")],
];
for (const [rule, path, before, after] of hooks) {
  test(rule, async () => {
    const { folder } = createRepository({ [path]: before, "node_modules/.bin/lineage-delta": "" });
    await init(folder);
    await init(folder);
    assert.is(read(folder, path), after);
    assert.not.ok(existsSync(join(folder, ".git/hooks/pre-commit")));
  });
}

test("husky is joined where it is in use, in a subfolder too", async () => {
  const repository = createRepository({ "web/.husky/_/pre-commit": "", "node_modules/.bin/lineage-delta": "" });
  repository.git("config", "core.hooksPath", "web/.husky/_");
  await init(repository.folder);
  assert.is(read(repository.folder, "web/.husky/pre-commit"), LINE);
});

test("hooks that other repositories share are left alone", async () => {
  const [repository, shared] = [createRepository({ "a.sql": HIVE }), createFolder()];
  repository.git("config", "core.hooksPath", shared);
  assert.match(await init(repository.folder), "Other repositories share the hooks");
  assert.not.ok(existsSync(join(shared, "pre-commit")));
});

const lockFile = (resolved) => JSON.stringify({ packages: { "node_modules/lineage-delta": { version: "1.0.0", resolved } } }, null, 2);
const installations = [
  ["the workflow runs the package of the lock file", lockFile("git+https://git.example.com/lineage-delta.git#1a2b"), "./node_modules/lineage-delta"],
  ["unless that is a path on the author's machine", lockFile("file:../lineage-delta.tgz"), "./.lineage-delta/node_modules/lineage-delta"],
];
for (const [rule, lock, action] of installations) {
  test(rule, async () => {
    const { folder } = createRepository({ "package-lock.json": lock });
    await init(folder);
    assert.is(parse(read(folder, ".github/workflows/lineage-delta.yml")).jobs.lineage.steps.at(-1).uses, action);
  });
}

test("the schedule has a workflow of its own, and a closed pull request stays out of the way of a publish", async () => {
  const { folder } = createRepository({ "a.sql": HIVE });
  await init(folder);
  const [review, nightly] = ["", ".nightly"].map((kind) => parse(read(folder, `.github/workflows/lineage-delta${kind}.yml`)));
  assert.equal([Object.keys(review.on), Object.keys(nightly.on)], [["pull_request", "merge_group", "push"], ["schedule"]]);
  assert.match(review.concurrency.group, "github.event.pull_request.number || github.ref");
  assert.is(review.jobs.lineage.if, "github.event.pull_request.state != 'closed'");
  assert.equal(nightly.jobs.publish.steps, review.jobs.lineage.steps);
  assert.not.match(await init(folder), "In lineage-delta.yml");
});

test("it names the pitfalls of a workflow that is there already", async () => {
  const workflow = "on:\r\n  pull_request:\r\n  schedule:\r\n    - cron: 17 3 * * *\r\nconcurrency:\r\n  group: ${{ github.workflow }}-${{ github.ref }}\r\n"
    + "jobs:\r\n  a:\r\n    steps:\r\n      - run: npm ci --allow-git=root\r\n      - uses: ./node_modules/lineage-delta\r\n";
  const output = await init(createRepository({ ".github/workflows/sql.yml": workflow }).folder);
  assert.equal(output.match(/In sql.yml, \w+ \S+/g), ["In sql.yml, move `schedule`", "In sql.yml, name the", "In sql.yml, give npm"]);
});

test("a project in a subfolder gets a workflow and a hook of its own, for the main branch", async () => {
  const repository = createRepository({ "data team/a.sql": HIVE, "other/b.sql": POSTGRES });
  repository.git("switch", "--create", "try-lineage");
  assert.match(await init(repository.folder, "--config", "data team"), "1 SQL file, read as hive");
  const workflow = parse(read(repository.folder, ".github/workflows/lineage-delta-data-team.yml"));
  assert.equal([workflow.on.push.branches, workflow.jobs.lineage.steps.at(-1).with.config], [["main"], "data team/lineage-delta.yml"]);
  assert.match(read(repository.folder, ".git/hooks/pre-commit"), "--config 'data team/lineage-delta.yml'");
});

test("only a variable that its author named is proposed", async () => {
  const program = (verb) => `spark.sql(f"${verb} {catalog}.{_}.t"); spark.sql(f"${verb} {value}.u"); spark.sql(f"${verb} {catalog}.dw.v")`;
  const repository = createRepository({
    "a.py": program("INSERT INTO").replaceAll('")', ' SELECT 1 AS a")'),
    "b.py": program("SELECT a FROM"),
    "c.sh": 'hive -e "SELECT a FROM dw.$(basename $1)"',
    "d.sql": "SELECT a FROM {{ ref('orders') }}",
  });
  const { stdout } = await runCli(repository.folder, ["init"]);
  const config = readFileSync(join(repository.folder, "lineage-delta.yml"), "utf8");
  assert.equal(config.match(/\S+(?=: VALUE)|shared_vars.*/g), ["catalog", "shared_vars: [ catalog ]"]);
  assert.equal(stdout.match(/\$\{.*?\}(?= in )/g), ["${catalog}"]);
});

test.run();
