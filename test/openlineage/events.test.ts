import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { publishEvents } from "../../src/openlineage/publish.js";
import { openProject } from "../../src/project/project.js";
import { parseConfig } from "../../src/project/config/parse.js";
import { runCli } from "../support/cli.js";
import { WAREHOUSE } from "../support/openlineage.js";
import { createFolder, createRepository } from "../support/repository.js";

const HIVE = "hive://metastore:9083";
const CONFIG = `default_database: dw\nopenlineage: { namespace: "${HIVE}", job_namespace: shop }\n`;
const PUBLISH = ["publish", "--to", "openlineage"];

async function published(folder, request = {}) {
  const file = join(createFolder(), "events.ndjson");
  const report = await publishEvents({ project: openProject({ cwd: folder }), destination: { file }, ...request });
  const written = readFileSync(file, "utf8");
  const events = written.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const job = (name) => events.find((event) => event.job?.name === name);
  const dataset = (name) => events.find((event) => event.dataset?.name === name)?.dataset;
  return { report, written, events, job, dataset, subjects: events.map(({ job, dataset }) => (job ?? dataset).name) };
}

const ids = (datasets) => datasets.map(({ namespace, name }) => `${namespace} ${name}`);
const ways = (inputs) =>
  inputs.flatMap(({ name, field, transformations }) =>
    transformations.map(({ type, subtype, description = "" }) => `${name}.${field} ${type} ${subtype} ${description}`.trim()),
  );

const shop = createRepository(WAREHOUSE);
shop.git("remote", "add", "origin", "https://user:hunter2@git.example.com/data/shop.git");
const all = await published(shop.folder);

test("a file is a job without a run, with its SQL and its place", () => {
  const { job, inputs, outputs, run, schemaURL } = all.job("jobs/spend.sql");
  assert.is(run, undefined);
  assert.match(schemaURL, /\/JobEvent$/);
  assert.is(job.namespace, "shop");
  assert.is(job.facets.sql.query, WAREHOUSE["jobs/spend.sql"].slice(0, -1));
  const { url, path, version } = job.facets.sourceCodeLocation;
  assert.equal([url, path], ["https://git.example.com/data/shop/blob/main/jobs/spend.sql", "jobs/spend.sql"]);
  assert.is(version, shop.git("rev-parse", "HEAD"));
  assert.equal([ids(inputs), ids(outputs)], [[`${HIVE} dw.buyers`, `${HIVE} dw.orders`], [`${HIVE} dw.spend`]]);
});

test("sources are direct; filters, joins and keys are indirect", () => {
  const { fields, dataset } = all.job("jobs/spend.sql").outputs[0].facets.columnLineage;
  assert.equal(ways(fields.email.inputFields), ["dw.buyers.email DIRECT IDENTITY"]);
  assert.equal(ways(fields.total.inputFields), ["dw.orders.total DIRECT TRANSFORMATION sum(o.total)"]);
  assert.equal(ways(dataset), [
    "dw.buyers.id INDIRECT JOIN b.id = o.buyer",
    "dw.orders.buyer INDIRECT JOIN b.id = o.buyer",
    "dw.orders.state INDIRECT FILTER o.state = 'paid'",
    "dw.buyers.email INDIRECT GROUP_BY GROUP BY b.email",
    "dw.orders.total INDIRECT SORT ORDER BY 2",
  ]);
});

test("a table that no job writes has an event of its own, with its schema, description and tags", () => {
  const { schema, documentation, columnLineage } = all.dataset("dw.orders").facets;
  assert.equal(schema.fields[2], { name: "total", type: "double", description: "with tax", ordinal_position: 3 });
  assert.is(documentation.description, "One row an order");
  assert.is(columnLineage, undefined);
  assert.equal(all.dataset("dw.buyers").facets.schema.fields[2].fields.map(({ name }) => name), ["city", "zip"]);
  const { tags } = all.job("jobs/spend.sql").outputs[0].facets.tags;
  assert.equal(tags.map(({ key, field }) => [key, field]), [["pii", "email"]]);
});

test("a table that several files write ends with the lineage of all", () => {
  assert.ok(all.subjects.indexOf("dw.ids") > all.events.findLastIndex(({ job }) => job));
  assert.equal(ways(all.dataset("dw.ids").facets.columnLineage.fields.id.inputFields), [
    "dw.buyers.id DIRECT TRANSFORMATION id + 1",
    "dw.orders.id DIRECT IDENTITY",
  ]);
});

test("a job with two outputs says which input feeds which", () => {
  const { entries } = all.job("jobs/two tables 表.sql").job.facets.lineage;
  assert.equal(entries.map(({ name, inputs }) => [name, inputs.map((input) => input.name)]), [["dw.ids", ["dw.orders"]], ["buyers", ["dw.buyers"]]]);
});

test("another platform has its own namespace, and a bare query that of the jobs", () => {
  assert.equal(ids(all.job("pg/users.sql").inputs), ["postgres://db:5432 app.public.users"]);
  assert.equal(ids(all.job("reports/top.sql").outputs), ["shop reports.top"]);
});

const directories = [
  ["s3a://key:secret@bucket/a/b/", "s3://bucket a/b"],
  ["gs://bucket", "gs://bucket /"],
  ["abfs://lake@shop.dfs.core.windows.net/a", "abfss://lake@shop.dfs.core.windows.net a"],
  ["hdfs://namenode:8020/a/b", "hdfs://namenode:8020 /a/b"],
  ["/tmp/a", "file /tmp/a"],
  ["hdfs:///a", "set `openlineage.namespaces.hdfs`"],
  ["a/b", "no name for a relative path"],
];
for (const [uri, expected] of directories) {
  test(`the directory ${uri} is ${expected}`, async () => {
    const files = { "lineage-delta.yml": CONFIG, "a.sql": `LOAD DATA INPATH '${uri}' INTO TABLE t;` };
    const { job, report } = await published(createFolder(files));
    const [found, ...others] = [...ids(job("a.sql").inputs), ...report.omissions.map(({ reason }) => reason)];
    assert.ok(found === expected || (job("a.sql").inputs.length === 0 && found.includes(expected)), found);
    assert.equal(others, []);
  });
}

test("nothing guessed, templated, assumed or secret is published", async () => {
  const { written, subjects, report, job } = await published(
    createFolder({
      "lineage-delta.yml": `openlineage: { namespace: "${HIVE}" }`,
      "guess.sql": "CREATE VIEW implied AS SELECT a FROM dw.t;",
      "template.sql": "INSERT INTO ${db}.x SELECT a FROM dw.t;",
      "assumed.sql": "INSERT INTO dw.unknown SELECT a FROM dw.t JOIN guessed g ON g.k = t.k;",
      "secret.sql": "CREATE VIEW dw.v AS SELECT f('jdbc:mysql://u:hunter2@h/d', a) AS b FROM dw.t WHERE a = 'mysql://u:hunter2@h';",
    }),
  );
  assert.equal(subjects, ["assumed.sql", "secret.sql"]);
  assert.not.match(written, "hunter2");
  const { inputs, outputs } = job("assumed.sql");
  assert.equal([ids(inputs), outputs[0].facets.columnLineage.fields], [[`${HIVE} dw.t`], {}]);
  assert.equal(ways(outputs[0].facets.columnLineage.dataset), ["dw.t.k INDIRECT JOIN g.k = t.k"]);
  assert.equal(report.omissions.map(({ what }) => what).sort(), ["${db}.x@template.sql", "default.guessed", "default.implied", "the column lineage of dw.unknown"]);
});

test("--since goes by the names that the consumer has, whatever the repository calls them", async () => {
  const config = (dialect, host, jobs) =>
    JSON.stringify({ dialect, database: "app", overrides: [{ files: ["*.sql"], dialect: "postgres" }], openlineage: { namespace: host, namespaces: { postgres: host }, job_namespace: jobs } });
  const view = (value) => `CREATE VIEW dw.v AS SELECT ${value} AS a FROM dw.t`;
  const repository = createRepository({ "lineage-delta.yml": config("hive", "pg://old", "one"), "v.sql": view("a") });
  const since = async (edit) => {
    repository.commit(edit);
    const { events } = await published(repository.folder, { since: "HEAD~1" });
    const told = ({ namespace, facets }) => `${namespace} ${Object.keys(facets.columnLineage.fields)}`;
    return events.map(({ job, outputs, dataset }) => (job ? [job.namespace, ...outputs.map(told)] : [told(dataset)]));
  };
  assert.equal(await since({ "lineage-delta.yml": config("postgres", "pg://old", "one"), "v.sql": view("a + 1") }), [["one", "pg://old a"]]);
  assert.equal(await since({ "lineage-delta.yml": config("postgres", "pg://new", "two") }), [["two", "pg://new a"], ["one"], ["pg://old "]]);
});

test("--since sends what changed, and takes the edges from what is gone", async () => {
  const repository = createRepository(WAREHOUSE);
  repository.commit({ "jobs/spend.sql": null, "reports/top.sql": null, "jobs/more_ids.sql": "INSERT INTO ids SELECT id + 2 FROM buyers;" });
  const { subjects, job, dataset } = await published(repository.folder, { since: "HEAD~1" });
  assert.equal(subjects, ["jobs/more_ids.sql", "jobs/spend.sql", "reports/top.sql", "reports.top", "dw.ids", "dw.spend"]);
  assert.equal([job("jobs/spend.sql").inputs, job("jobs/spend.sql").outputs], [[], []]);
  for (const name of ["dw.spend", "reports.top"]) assert.equal(dataset(name).facets.columnLineage.fields, {});
  assert.is(dataset("dw.ids").facets.columnLineage.fields.id.inputFields.length, 2);
});

test("a file that no longer parses, or whose table has lost its name, keeps what it had", async () => {
  const repository = createRepository(WAREHOUSE);
  repository.commit({
    "jobs/more_ids.sql": "INSERT INTO ids SELECT id + FROM buyers; CREATE VIEW sound AS SELECT id FROM orders;",
    "jobs/spend.sql": WAREHOUSE["jobs/spend.sql"].replace("TABLE spend", "TABLE ${db}.spend"),
  });
  const { events, report } = await published(repository.folder, { since: "HEAD~1" });
  assert.equal(events.map(({ job, outputs }) => [job?.name, outputs?.[0]]), [["jobs/two tables 表.sql", { namespace: HIVE, name: "dw.ids" }]]);
  assert.match(report.failures[0], "jobs/more_ids.sql can no longer be read");
  const forced = await published(repository.folder, { force: true });
  assert.equal(ids(forced.job("jobs/more_ids.sql").outputs), [`${HIVE} dw.sound`]);
});

/** Answers each event with the status that `statusOf` gives. */
async function publishToServer(statusOf, env = {}, folder = shop.folder) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const event = JSON.parse(await text(request));
    requests.push({ line: `${request.method} ${request.url} ${request.headers.authorization}`, event });
    response.writeHead(statusOf(event, requests.length)).end(`you sent ${request.headers.authorization}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const outcome = await runCli(folder, PUBLISH, { env: { OPENLINEAGE_URL: url, OPENLINEAGE_API_KEY: "key-4711", ...env } });
  server.close();
  return { ...outcome, requests };
}

test("a server gets the events of the file, in order, and a passing fault is tried again", async () => {
  const { status, stdout, requests } = await publishToServer((_, number) => (number === 1 ? 503 : 201));
  assert.is(status, 0);
  assert.match(stdout, "sent 5 job events and 3 dataset events");
  assert.equal(new Set(requests.map(({ line }) => line)), new Set(["POST /api/v1/lineage Bearer key-4711"]));
  const timeless = (event) => JSON.stringify({ ...event, eventTime: null }).replace(/lineage-delta@[^"]+/g, "");
  assert.equal(requests.slice(1).map(({ event }) => timeless(event)), all.events.map(timeless));
});

test("one refused event does not stop the others, and the key is not printed", async () => {
  const { status, stdout, stderr, requests } = await publishToServer(({ job }) => (job?.name === "jobs/spend.sql" ? 422 : 200));
  assert.equal([status, requests.length], [2, all.events.length]);
  assert.match(stderr, /jobs\/spend.sql was not published.*422/);
  assert.not.match(stdout + stderr, "key-4711");
});

test("a key that is refused ends the run", async () => {
  const { status, stderr, requests } = await publishToServer(() => 401, { OPENLINEAGE_ENDPOINT: "events" });
  assert.equal([status, requests.map(({ line }) => line)], [2, ["POST /events Bearer key-4711"]]);
  assert.match(stderr, "did not accept the key");
});

test("only the default branch publishes to a server", async () => {
  const repository = createRepository(WAREHOUSE);
  repository.git("switch", "--quiet", "--create", "feature");
  const { status, stderr, requests } = await publishToServer(() => 201, {}, repository.folder);
  assert.equal([status, requests], [2, []]);
  assert.match(stderr, "Only main publishes to OpenLineage");
});

test("a missing namespace or server is an error that says what to set", async () => {
  const folder = createFolder({ "a.sql": "CREATE TABLE dw.a (x INT);" });
  const [unnamed, nowhere] = await Promise.all([runCli(folder, [...PUBLISH, "--output", "e.json"]), runCli(shop.folder, PUBLISH)]);
  assert.equal([unnamed.status, nowhere.status], [2, 2]);
  assert.match(unnamed.stderr, "Set openlineage.namespace in lineage-delta.yml");
  assert.match(nowhere.stderr, "Set OPENLINEAGE_URL");
});

test("no namespace may hold a password", () => {
  for (const setting of ["namespace: 'hive://etl:hunter2@h'", "namespaces: { mysql: 'mysql://db?password=hunter2' }", "job_namespace: 'https://u:hunter2@h'"]) {
    assert.throws(() => parseConfig("c.yml", `openlineage: { ${setting} }`), ({ message }) => /must hold no password/.test(message) && !/hunter2/.test(message));
  }
  for (const namespace of ["abfss://data@shop.dfs.core.windows.net", "arn:aws:glue:eu-west-1:123456789012", "snowflake://org-account"])
    assert.is(parseConfig("c.yml", `openlineage: { namespace: "${namespace}" }`).openlineage.namespace, namespace);
});

test.run();
