// Plants marked secrets, and looks for the mark in all that the product says. A long run: FUZZ_RUNS=20000 FUZZ_SEED=2
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { analyze } from "../../src/index.js";
import { parseConfig } from "../../src/project/config/parse.js";
import { diagnosticsAsText } from "../../src/report/text/diagnostics.js";
import { reviewAsText } from "../../src/report/text/review.js";
import { lineShowerOf } from "../../src/secrets/files.js";
import { commitOn, host, NO_COMMIT, pullRequest, push, runAction } from "../support/action.js";
import { runCli } from "../support/cli.js";
import { startDataHub } from "../support/datahub.js";
import { reviewOf } from "../support/delta.js";
import { PROJECT, startGitLab } from "../support/gitlab.js";
import { mergeRequestPipeline, runJob } from "../support/pipeline.js";
import { createRepository } from "../support/repository.js";
import { inHosts, inSql } from "./places.js";

const parameters = { numRuns: Number(process.env.FUZZ_RUNS ?? 300), seed: Number(process.env.FUZZ_SEED ?? 1) };
const MARK = /.{0,80}zqx.{0,40}/i;

const places = Object.entries(inSql).flatMap(([dialect, texts]) => texts.map((text) => ({ dialect, text })));
/** The mark is at both ends, so that half a secret shows too. */
const secret = fc.stringMatching(/^(?:[a-z]{0,6}|[A-Za-z0-9_.!%^+=~-]{1,50})$/).map((middle) => `zqx${middle}zqx`);

/** Ways to save a file, and mistakes that make messages and code frames quote it. */
const treatments: ((text: string) => string)[] = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  (text) => text.replace(/\b(?:password|token|aes_\w+|pgp_\w+)\b(?![}'])(?<!:password)/g, (word) => word.toUpperCase()),
  (text) => text.replace(/;$/, " oops oops oops;"),
  (text) => text.replace(/\)(?= AS | FROM |;| COMMENT)(?![^]*\))/, ""),
  (text) => text.replace("(a, '", "(a '"),
  (text) => text.replace(/zqx'(?![^]*zqx)/, "zqx"),
  (text) => text.replace(" FROM ods.s", ", gone FROM ods.s"),
];
const planting = fc.record({ secrets: fc.array(secret, { minLength: 4, maxLength: 4 }), treatment: fc.constantFrom(...treatments) });

function planted(text: string, { secrets, treatment }): string {
  let count = 0;
  return treatment(text.replaceAll("§", () => secrets[count++ % secrets.length]));
}

function assertClean(what: string, output: string): void {
  assert.is(MARK.exec(output)?.[0], undefined, `${what} shows ${MARK.exec(output)?.[0]}`);
}

test("no secret is in the library's result, a review, the analysis, or a frame of any line", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...places), planting, async ({ dialect, text }, how) => {
      const sql = planted(text, how);
      const options = { dialect };
      const review = await reviewOf(planted(text, { ...how, secrets: ["zqxold"] }), sql, { options });
      const everyLine = sql.split("\n").map((line, index) => {
        return { severity: "error", code: "syntax-error", message: "", file: "a.sql", line: index + 1, column: line.search(/zqx|$/) + 1 };
      });
      assertClean("the library", JSON.stringify(await analyze([{ path: "a.sql", text: sql }], options)));
      assertClean("the delta", JSON.stringify(review.delta));
      assertClean("the review", await reviewAsText(review, { color: false }));
      for (const { definition, writes, location, properties } of review.after.datasets.values())
        assertClean("the analysis", JSON.stringify([definition, writes, location, [...properties]]));
      assertClean("a frame", await diagnosticsAsText(everyLine, lineShowerOf(review.texts), { color: false }));
    }),
    { ...parameters, includeErrorInReport: true },
  ));

for (const files of inHosts) {
  test(`nor one that reaches SQL from another kind of file: ${Object.values(files).join(" ").slice(0, 200)}`, async () => {
    for (const how of fc.sample(planting, { seed: parameters.seed, numRuns: 4 })) {
      const edit = Object.entries(files).map(([path, text]) => [path, planted(text, { ...how, treatment: treatments[0] })]);
      const review = await reviewOf({ "s.sql": "CREATE TABLE ods.s (a STRING, b STRING)" }, Object.fromEntries(edit));
      const { writes, definition, upstreams, properties } = review.after.datasets.get("dw.t");
      assert.equal(upstreams, ["ods.s"]);
      assertClean("the analysis", JSON.stringify([writes, definition, [...properties], review.after.diagnostics]));
      assertClean("the delta", JSON.stringify(review.delta));
      assertClean("the review", await reviewAsText(review, { color: false }));
    }
  });
}

/** Every place at once, each in a file and a table of its own. */
function warehouse(seed: number, chosen = treatments) {
  const plantings = fc.sample(planting, { seed, numRuns: places.length });
  const files = places.map(({ dialect, text }, index) => {
    const how = { ...plantings[index], treatment: chosen[(index + seed) % chosen.length] };
    return [`${dialect}/job${index}.sql`, planted(text.replaceAll("dw.t", `dw.t${index}`), how)];
  });
  const overrides = Object.keys(inSql).map((dialect) => ({ files: [`${dialect}/**`], dialect, database: "d" }));
  const openlineage = { namespace: "hive://h", namespaces: Object.fromEntries([...Object.keys(inSql), "mssql", "hdfs"].map((name) => [name, `${name}://h`])) };
  const vars = { api_token: `zqx${seed}`, cipher: `zqxkey${seed}`, pw1: "zqxplain" };
  return {
    ...Object.fromEntries(files),
    "source.sql": "CREATE TABLE ods.s (a STRING, b STRING);",
    "configured.sql": "CREATE VIEW dw.c AS SELECT f(a, '${api_token}') a, aes_encrypt(b, '${cipher}') b, f('${pw1}') c FROM ods.s;",
    "lineage-delta.yml": JSON.stringify({ overrides, vars, datahub: { repository_id: "shop" }, openlineage }),
  };
}

const sound = warehouse(parameters.seed, treatments.slice(0, 3));
const broken = warehouse(parameters.seed + 1);

test("no command shows one, in any format", async () => {
  const repository = createRepository(sound);
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await runCli(repository.folder, args);
    assert.ok(status !== 2, stderr);
    assertClean(args.join(" "), stdout + stderr);
    return stdout;
  };
  await run("publish", "--output", ".git/proposals.json");
  const proposals = readFileSync(join(repository.folder, ".git/proposals.json"), "utf8");
  assertClean("the proposals", proposals);
  assert.match(proposals, "aes_encrypt(b, '****')");
  await run("publish", "--to", "openlineage", "--force", "--output", ".git/events.ndjson");
  const events = readFileSync(join(repository.folder, ".git/events.ndjson"), "utf8");
  assertClean("the events", events);
  assert.match(events, "aes_encrypt(b, '****')");

  repository.stage(broken);
  assert.match(await run("diff", "--staged"), "****");
  for (const format of ["text", "json", "csv", "markdown", "mermaid", "html"])
    await Promise.all([["show"], ["diff"], ["trace", "ods.s.a"]].map((command) => run(...command, "--format", format)));
  await run("diff", "--format", "sarif");

  repository.git("commit", "--message", "Set password=zqxzqx");
  const logs = await Promise.all([["--format", "json"], ["dw.c.b"]].map((more) => run("log", "-n", "1", ...more)));
  for (const log of logs) assert.match(log, "'****')");
});

test("nor does the job on GitLab", async () => {
  const origin = createRepository(sound);
  const gitlab = await startGitLab({ [PROJECT.path]: origin });
  commitOn(origin, "work", broken);
  const { log, report } = await runJob(gitlab, mergeRequestPipeline(gitlab, origin.git("rev-parse", "work")));
  for (const [what, output] of Object.entries({ log, report, notes: gitlab.notes })) assertClean(what, JSON.stringify(output));
  for (const output of [log, gitlab.notes]) assert.match(JSON.stringify(output), "****");
});

test("nor does the Action, to GitHub or to DataHub", async () => {
  const site = await host(sound);
  const hub = await startDataHub();
  const inputs = { "datahub-url": hub.url };
  const published = await runAction(site, push("refs/heads/main", NO_COMMIT, site.origin.git("rev-parse", "main")), { inputs });
  commitOn(site.origin, "work", broken);
  const reviewed = await runAction(site, pullRequest(site.origin, "work"), { inputs });
  const said = { published, reviewed, comments: site.github.comments, requests: hub.requests };
  for (const [what, output] of Object.entries(said)) assertClean(what, JSON.stringify(output));
  for (const output of [reviewed.summary, reviewed.delta, site.github.comments, hub.requests]) assert.match(JSON.stringify(output), "****");
});

test("init copies no secret from a usage comment, and none becomes a guess", async () => {
  const repository = createRepository({
    "job.hql": "-- hive -f job.hql -d db=dw -d token=zqxzqx\nINSERT INTO ${db}.t SELECT a FROM ${db}.s_${token};",
    "load.hql": "-- hive -f load.hql -d k=zqxzqx\nINSERT OVERWRITE DIRECTORY '/out/${k}' SELECT aes_encrypt(a, '${k}') FROM dw.s;",
  });
  const { stdout, stderr } = await runCli(repository.folder, ["init"]);
  const configuration = readFileSync(join(repository.folder, "lineage-delta.yml"), "utf8");
  assertClean("init", stdout + stderr + configuration);
  const shown = await runCli(repository.folder, ["show"]);
  assertClean("show", shown.stdout + shown.stderr);
  assert.match(shown.stdout, "dw.t  table");
});

test("a mistake in the configuration does not quote one", () => {
  for (const text of ["vars:\n  password: *zqx", "vars:\n  password: |zqx", "vars: password=zqx"])
    assert.throws(() => parseConfig("c.yml", text), ({ message }) => message.includes("****") && !MARK.test(message));
});

const keyed = (key: string, column = "a") => `CREATE TABLE s (${column} STRING, b STRING);
  CREATE VIEW v AS SELECT aes_encrypt(${column}, '${key}') AS x FROM s;
  CREATE VIEW w AS SELECT b FROM s WHERE aes_decrypt(${column}, '${key}') = 'x';`;

for (const [rule, column] of [["a changed secret is a change", "a"], ["also beside a renamed column", "c"]]) {
  test(rule, async () => {
    const review = await reviewOf(keyed("old"), keyed("new", column));
    const changes = review.delta.changes.filter(({ dataset }) => dataset !== "default.s");
    assert.equal(changes.map(({ kind }) => kind), ["column-recomputed", "rows-changed"]);
    assert.is((await reviewAsText(review, { color: false })).match(/\+ aes_.*\*{4}/g)?.length, 2);
  });
}

test.run();
