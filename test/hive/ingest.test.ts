import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { ingest } from "../../src/datahub/ingest/index.js";
import { parseAddress } from "../../src/hive/address.js";
import { Session } from "../../src/hive/session.js";
import { openProject } from "../../src/project/project.js";
import { startDataHub } from "../support/datahub.js";
import { startHive } from "../support/hive.js";
import { configured, datasetsIn, edgesIn, fieldsIn, ingestTable, publishSql, urn } from "../support/publishing.js";
import { createFolder } from "../support/repository.js";

const TABLES = {
  "dw.a": { columns: ["x int", "mail string"], parameters: { "jdbc.password": "sesame", numRows: "2" } },
  "dw.b": { columns: ["y string", "late int"] },
  "dw.v": { columns: ["z int"], query: "SELECT\n\t`a`.`x` AS `z`\nFROM `dw`.`a` WHERE '${no}' <> '{{ more }}'" },
};
const JOB = "CREATE TABLE dw.b (y string); INSERT INTO dw.b SELECT mail FROM dw.a";
const VIEW_EDGES = ["dw.v < dw.a", "dw.v.z < dw.a.x"];

async function setUp(options = {}, files = {}) {
  const [hive, hub] = [await startHive(TABLES), await startDataHub()];
  const project = openProject({ cwd: createFolder({ ...configured(options), ...files }) });
  const run = (timeoutMs = 20_000, url = hive.url) => ingest({ project, hive: { address: parseAddress(url, undefined), timeoutMs }, server: { url: hub.url, token: null } });
  const writesOf = async (job: () => Promise<unknown>) => {
    const before = hub.writes.length;
    await job();
    return hub.writes.length - before;
  };
  return { hive, hub, run, writesOf };
}

test("tables, views and their lineage arrive without secrets, by reading alone, and once", async () => {
  const { hive, hub, run, writesOf } = await setUp({ datahub: { ingest_owner: true, domain: { "urn:li:domain:d": { allow: ["dw.a"] } } } });
  assert.equal((await run()).failures, []);
  assert.equal([datasetsIn(hub), edgesIn(hub)], [["dw.a", "dw.b", "dw.v"], VIEW_EDGES]);
  const { datasetProperties, ownership, domains } = hub.aspects(urn("dw.a"));
  assert.equal([datasetProperties.customProperties["Table Parameters: numRows"], ownership.owners, domains.domains], ["2", [{ owner: "urn:li:corpuser:etl", type: "DATAOWNER" }], ["urn:li:domain:d"]]);
  assert.not.match(JSON.stringify(hub.writes), "sesame");
  assert.ok(hive.log.every((statement) => /^(SHOW|DESCRIBE) /.test(statement)));
  assert.is(await writesOf(run), 0);
});

test("what the patterns leave out is not even described", async () => {
  const { hive, hub, run } = await setUp({ datahub: { table_pattern: { deny: ["dw.b"] }, include_views: false } });
  await run();
  assert.equal([datasetsIn(hub), hive.log.filter((statement) => statement.includes("`b`"))], [["dw.a"], []]);
});

for (const isIngestFirst of [true, false]) {
  test(`with ${isIngestFirst ? "ingest" : "publish"} first, the two give the live schema and both lineages, and then rest`, async () => {
    const { hub, run, writesOf } = await setUp();
    const steps = [run, () => publishSql(hub, JOB)];
    for (const step of isIngestFirst ? steps : steps.toReversed()) await step();
    assert.equal([fieldsIn(hub, urn("dw.b")), edgesIn(hub)], [["y", "late"], ["dw.b < dw.a", "dw.b.y < dw.a.mail", ...VIEW_EDGES]]);
    // The live schema of its upstream makes the repository's edge more certain.
    await publishSql(hub, JOB);
    assert.equal([await writesOf(run), (await publishSql(hub, JOB)).changes, await writesOf(run)], [0, [], 0]);
  });

  for (const isDroppedFirst of [true, false]) {
    test(`a table goes only when both have lost it (${isIngestFirst}, ${isDroppedFirst})`, async () => {
      const { hive, hub, run } = await setUp();
      const steps = [run, () => publishSql(hub, JOB)];
      for (const step of isIngestFirst ? steps : steps.toReversed()) await step();
      const losses = [() => delete hive.tables["dw.b"] && run(), () => publishSql(hub, "CREATE TABLE dw.a (x int)")];
      const presence = [];
      for (const loss of isDroppedFirst ? losses : losses.toReversed()) presence.push(await loss().then(() => datasetsIn(hub).includes("dw.b")));
      assert.equal(presence, [true, false]);
    });
  }
}

test("a connector's stale schema is brought up to date, and people's work stays", async () => {
  const { hive, hub, run, writesOf } = await setUp();
  const globalTags = { tags: [{ tag: "urn:li:tag:key" }] };
  ingestTable(hub, urn("dw.a"), [{ fieldPath: "x", description: "Written by Ann", globalTags }, "dropped"]);
  hub.put(urn("dw.a"), "datasetProperties", { description: "Ann's", customProperties: { team: "core", "Table Parameters: numRows": "1" } });
  await run();
  hive.tables["dw.a"].columns.push("added int");
  await run();
  const { schemaMetadata: { fields: [first] }, datasetProperties: { description, customProperties } } = hub.aspects(urn("dw.a"));
  assert.equal([fieldsIn(hub, urn("dw.a")), first.description, first.globalTags], [["x", "mail", "added"], "Written by Ann", globalTags]);
  assert.equal([description, customProperties.team, customProperties["Table Parameters: numRows"], await writesOf(run)], ["Ann's", "core", "2", 0]);
});

test("the fail-safe stops a run that would remove too much", async () => {
  const { hive, hub, run } = await setUp({ datahub: { stateful_ingestion: {} } });
  await run();
  hive.tables = {};
  assert.match((await run()).failures[0], "Nothing was removed: 4 of the 4");
  assert.is(datasetsIn(hub).length, 3);
});

test("a table that cannot be read costs only itself, and nothing is removed until it can", async () => {
  const { hive, hub, run } = await setUp();
  await run();
  hive.tables = { "dw.a": TABLES["dw.a"], "dw.b": TABLES["dw.b"], "dw.c`d": TABLES["dw.b"] };
  hive.intercept = (statement) => (statement.endsWith("`a`") ? { error: "Permission denied" } : undefined);
  const { fellShort, failures } = await run();
  assert.equal([fellShort, failures, datasetsIn(hub)], [true, ["dw.a could not be read. Hive said: Permission denied.", "Because of that, nothing was removed from DataHub."], ["dw.a", "dw.b", "dw.c`d", "dw.v"]]);
  hive.intercept = () => undefined;
  await run();
  assert.equal(datasetsIn(hub), ["dw.a", "dw.b", "dw.c`d"]);
});

test("a view whose query cannot be parsed keeps its schema and its lineage", async () => {
  const { hive, hub, run } = await setUp();
  await run();
  hive.tables["dw.v"] = { columns: ["z int", "more int"], query: "/* Presto View */" };
  assert.equal([(await run()).unreadable.map(({ file }) => file), fieldsIn(hub, urn("dw.v")), edgesIn(hub)], [["dw.v"], ["z", "more"], VIEW_EDGES]);
});

const faults = [
  ["dies", "die", /closed the connection/],
  ["falls silent", "silent", /did not answer within 1 s/],
  ["never ends a statement", "endless", /took over 1 s on Hive, and was cancelled/],
  ["has lost the session", { error: "Invalid SessionHandle: x" }, /lost the session/],
];
for (const [what, answer, message] of faults) {
  test(`a server that ${what} midway ends the run, which writes nothing`, async () => {
    const { hive, hub, run } = await setUp();
    hive.intercept = (statement) => (statement.endsWith("`b`") ? answer : undefined);
    assert.match(await run(1000).catch((error) => error.message), message);
    assert.equal([hub.writes, hive.log.includes("cancel")], [[], answer === "endless"]);
  });
}

const strangers = [
  ["HTTP", (socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n"), /transportMode=http/],
  ["TLS", (socket) => socket.end(Buffer.of(0x15, 3, 3, 0, 2, 2, 80)), /speaks TLS/],
  ["no SASL", () => undefined, /did not answer within 0.3 s. It may expect no login/],
  ["something else", (socket) => socket.end("SSH-2.0\r\n"), /does not speak Thrift/],
];
for (const [what, answer, message] of strangers) {
  test(`a server that speaks ${what} is named as such, and the next one is tried`, async () => {
    const { hive, run } = await setUp();
    const server = createServer((socket) => socket.on("error", () => undefined).once("data", () => answer(socket))).listen(0, "127.0.0.1").unref();
    await once(server, "listening");
    const url = `hive2://127.0.0.1:${server.address().port}`;
    assert.match(await run(what === "no SASL" ? 300 : 5000, url).catch((error) => error.message), message);
    if (what !== "no SASL") assert.equal((await run(5000, `${url},${hive.url.split("@")[1]}`)).failures, []);
  });
}

test("a session sends no statement that writes", async () => {
  const hive = await startHive(TABLES);
  const session = await Session.open(parseAddress(hive.url, undefined), 5000);
  assert.match(await session.rows("DROP TABLE dw.a").catch((error) => error.message), "Only statements that read");
  assert.equal(hive.log, []);
  await session.close();
});

/** Two rows, with 7 or `ann@example.com` in both columns. */
function answerQueries(hive, table = "`a`"): void {
  const row = (position: number, value: string) => {
    const hex = Buffer.from(value).toString("hex");
    return [String(position), "2", "1", value === "7" ? "7" : null, value === "7" ? "0" : null, `1:2:${hex}`, ...Array(9).fill(hex)];
  };
  hive.intercept = (statement) => {
    if (!statement.startsWith("SELECT")) return undefined;
    if (!statement.includes(table)) return [];
    return statement.endsWith("LIMIT 100") ? [["7", "ann@example.com"]] : [row(0, ""), row(1, "7"), row(2, "ann@example.com")];
  };
}

const SAMPLES = { enabled: true, include_field_sample_values: true, include_field_distinct_value_frequencies: true };
const privacy = [
  ["by default, text stays", { datahub: { profiling: { enabled: true } } }, {}, false],
  ["on request, it leaves", { datahub: { profiling: SAMPLES } }, {}, true],
  ["but not for a rule's column", { classification: [{ columns: ["mail"] }], datahub: { profiling: SAMPLES } }, {}, false],
  ["nor for a rule's values", { classification: [{ values: [".+@.+"] }], datahub: { profiling: SAMPLES } }, {}, false],
  ["nor for a tag in DataHub", { sensitive_tags: ["pii"], datahub: { profiling: SAMPLES } }, {}, false],
  ["nor if the repository fills it from such a column", { classification: [{ columns: ["raw.users.email"] }], datahub: { profiling: SAMPLES } }, { "a.sql": "INSERT INTO dw.a SELECT id, email FROM raw.users" }, false],
  ["a rule may say that it is not sensitive", { classification: [{ columns: ["mail"], sensitive: false }], datahub: { profiling: SAMPLES } }, {}, true],
];
for (const [rule, options, files, leaves] of privacy) {
  test(`profiles: ${rule}`, async () => {
    const { hive, hub, run, writesOf } = await setUp(options, files);
    hub.put(urn("dw.a"), "editableSchemaMetadata", { editableSchemaFieldInfo: [{ fieldPath: "mail", globalTags: { tags: [{ tag: "urn:li:tag:PII" }] } }] });
    answerQueries(hive);
    assert.equal((await run()).failures, []);
    assert.equal([JSON.stringify(hub.writes).includes("ann@"), hub.aspect(urn("dw.a"), "datasetProfile").fieldProfiles[0].max, await writesOf(run)], [leaves, "7", 0]);
  });
}

test("a table over a limit is not queried, and current statistics count its rows", async () => {
  const { hive, hub, run } = await setUp({ datahub: { profile_pattern: { allow: ["dw.a"] }, profiling: { enabled: true, profile_table_row_limit: 1 } } });
  hive.tables["dw.a"].parameters.COLUMN_STATS_ACCURATE = '{\\"BASIC_STATS\\":\\"true\\"}';
  assert.match((await run()).omissions[0].reason, "profile_table_row_limit");
  assert.equal([hub.aspect(urn("dw.a"), "datasetProfile").rowCount, hive.log.filter((statement) => statement.startsWith("SELECT"))], [2, []]);
});

test("a profile that times out is cancelled, and costs only itself, even if its session never answers again", async () => {
  const { hive, hub, run } = await setUp({ datahub: { profiling: { enabled: true, max_workers: 1 } } });
  hive.ignoresCancel = true;
  hive.intercept = (statement) => (statement.startsWith("SELECT") ? (statement.includes("`a`") ? "endless" : []) : undefined);
  assert.match((await run(1000)).failures[0], "The rows of dw.a could not be read. A statement took over 1 s");
  assert.equal([hive.log.at(-2), datasetsIn(hub).length, hub.aspect(urn("dw.b"), "datasetProfile").rowCount], ["cancel", 3, 0]);
});

test.run();
