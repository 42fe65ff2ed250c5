import { test } from "uvu";
import * as assert from "uvu/assert";
import { publishReportAsText } from "../../src/datahub/report.js";
import { startDataHub } from "../support/datahub.js";
import {
  datasetsIn,
  drawEdge,
  edgesIn,
  fieldsIn,
  hubWith,
  ingestTable,
  publishSql,
  urn,
} from "../support/publishing.js";

const V = urn("dw.v");
const viewOf = (source: string, column = "a") => `CREATE VIEW dw.v COMMENT 'Ours' AS SELECT ${column} FROM ${source};`;
const other = { datahub: { repository_id: "shop_eu" } };
const stamp = { time: 1, actor: "urn:li:corpuser:someone" };

test("an edge that the SQL no longer has goes, and a person's stays", async () => {
  const hub = await hubWith(viewOf("ods.old"));
  drawEdge(hub, V, urn("ods.drawn"));
  await publishSql(hub, viewOf("ods.new"));
  assert.equal(edgesIn(hub), ["dw.v < ods.drawn", "dw.v < ods.new", "dw.v.a < ods.new.a"]);
});

test("it goes too where the new INSERT does not fit DataHub's schema, and the report says so", async () => {
  const hub = await startDataHub();
  ingestTable(hub, urn("dw.t"), ["x"]);
  await publishSql(hub, "INSERT INTO dw.t SELECT a FROM ods.old");
  const report = await publishSql(hub, "INSERT INTO dw.t SELECT a, b FROM ods.new");
  assert.equal(edgesIn(hub), ["dw.t < ods.new"]);
  assert.match(publishReportAsText(report), /more or fewer values.*\n {2}the column lineage of dw\.t/);
});

test("someone else's edge from the same table is neither doubled nor removed", async () => {
  const hub = await startDataHub();
  drawEdge(hub, V, urn("ods.src"));
  const { upstreams } = hub.aspect(V, "upstreamLineage");
  for (const sql of [viewOf("ods.src"), ""]) {
    await publishSql(hub, sql);
    assert.equal(hub.aspect(V, "upstreamLineage").upstreams, upstreams);
  }
});

test("a write that races with ours survives", async () => {
  const hub = await hubWith(viewOf("ods.old"));
  const racers = ["ods.first", "ods.second"];
  hub.intercept = ({ kind, type }) => {
    if (kind === "write" && type === "dataset" && racers.length > 0) drawEdge(hub, V, urn(racers.pop()));
  };
  await publishSql(hub, viewOf("ods.new"));
  assert.equal(edgesIn(hub), ["dw.v < ods.first", "dw.v < ods.new", "dw.v < ods.second", "dw.v.a < ods.new.a"]);
});

test("a connector's aspects stay as they are, through the SQL's whole life", async () => {
  const hub = await startDataHub();
  ingestTable(hub, V, ["a", "theirs"]);
  hub.put(V, "datasetProperties", { name: "V", description: "Theirs", customProperties: { rows: "7" } });
  hub.put(V, "viewProperties", { materialized: false, viewLogic: "theirs", viewLanguage: "SQL" });
  hub.put(V, "domains", { domains: ["urn:li:domain:theirs"] });
  const theirs = hub.aspects(V);
  await publishSql(hub, viewOf("ods.src"), { datahub: { domain: { "urn:li:domain:ours": {} } } });
  assert.is(hub.aspect(V, "datasetProperties").description, "Theirs");
  await publishSql(hub, "");
  for (const [name, value] of Object.entries(theirs)) assert.equal(hub.aspect(V, name), value, name);
  assert.equal(edgesIn(hub), []);
});

test("a schema or a description of ours that someone has edited is theirs", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  const schema = hub.aspect(V, "schemaMetadata");
  hub.put(V, "schemaMetadata", { ...schema, fields: [{ ...schema.fields[0], description: "Edited" }] });
  hub.put(V, "datasetProperties", { ...hub.aspect(V, "datasetProperties"), description: "Edited" });
  await publishSql(hub, viewOf("ods.src", "b").replace("Ours", "Newer"));
  assert.equal([fieldsIn(hub, V), hub.aspect(V, "datasetProperties").description], [["a"], "Edited"]);
});

test("ours are updated, also after a client wrote them back with its defaults", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  const schema = hub.aspect(V, "schemaMetadata");
  hub.put(V, "schemaMetadata", { ...schema, fields: [{ ...schema.fields[0], recursive: false }] });
  await publishSql(hub, viewOf("ods.src", "b").replace("Ours", "Newer"));
  assert.equal([fieldsIn(hub, V), hub.aspect(V, "datasetProperties").description], [["b"], "Newer"]);
});

test("a patch by someone else is no reason to write", async () => {
  const sql = "CREATE VIEW dw.v AS SELECT a + b AS c, a FROM ods.src";
  const hub = await hubWith(sql);
  drawEdge(hub, V, urn("ods.drawn"));
  assert.is((await publishSql(hub, sql)).sent.aspects, 0);
});

test("people's tags, column descriptions and links stay when ours go", async () => {
  const hub = await startDataHub();
  const field = { fieldPath: "a", description: "Edited", globalTags: { tags: [{ tag: "urn:li:tag:pii" }] } };
  const links = { elements: [{ url: "https://example.com/wiki", description: "Wiki", createStamp: stamp }] };
  hub.put(V, "editableSchemaMetadata", { editableSchemaFieldInfo: [field] });
  hub.put(V, "institutionalMemory", links);
  const options = {
    classification: [{ columns: ["a"], tags: ["pii", "gdpr"] }],
    datahub: { source_url: "https://example.com/{path}" },
  };
  await publishSql(hub, viewOf("ods.src"), options);
  assert.is(hub.aspect(V, "editableSchemaMetadata").editableSchemaFieldInfo[0].globalTags.tags.length, 2);
  assert.is(hub.aspect(V, "institutionalMemory").elements.length, 2);
  await publishSql(hub, viewOf("ods.src"));
  assert.equal(
    [hub.aspect(V, "editableSchemaMetadata").editableSchemaFieldInfo, hub.aspect(V, "institutionalMemory")],
    [[field], links],
  );
});

test("an edge that two repositories claim goes with the last claim", async () => {
  const sql = "INSERT INTO dw.t (x) SELECT a FROM ods.src";
  const hub = await hubWith(sql);
  await publishSql(hub, sql, other);
  await publishSql(hub, "");
  assert.equal(
    [edgesIn(hub), datasetsIn(hub), hub.live("container").length],
    [["dw.t < ods.src", "dw.t.x < ods.src.a"], ["dw.t"], 1],
  );
  await publishSql(hub, "", other);
  assert.equal(edgesIn(hub), []);
});

test("two repositories that share a table settle", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  await publishSql(hub, viewOf("ods.src", "b"), other);
  const again = [await publishSql(hub, viewOf("ods.src")), await publishSql(hub, viewOf("ods.src", "b"), other)];
  assert.equal(
    again.map(({ sent }) => sent.aspects),
    [0, 0],
  );
});

test("a table that loses its DDL, or comes back without it, has neither those columns nor that text", async () => {
  const load = "INSERT INTO dw.t SELECT a FROM ods.src";
  for (const history of [[load], ["", load]]) {
    const hub = await hubWith(`CREATE TABLE dw.t (former INT); ${load}`);
    for (const sql of history) await publishSql(hub, sql);
    assert.not.match(JSON.stringify(hub.aspects(urn("dw.t"))), "former");
  }
});

test("SQL can move to another repository", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  await publishSql(hub, "");
  await publishSql(hub, viewOf("ods.src", "b"), other);
  assert.equal([datasetsIn(hub), fieldsIn(hub, V)], [["dw.v"], ["b"]]);
  assert.match(hub.aspect(V, "viewProperties").viewLogic, "SELECT b");
});

test("what we created is soft-deleted with its SQL, and comes back as it was", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  const first = hub.aspects(V);
  await publishSql(hub, "");
  assert.equal([hub.live("dataset"), hub.live("container"), hub.live("query"), edgesIn(hub)], [[], [], [], []]);
  await publishSql(hub, viewOf("ods.src"));
  assert.equal([hub.aspects(V), hub.live("container").length, hub.live("query").length], [first, 1, 1]);
});

test("what a connector has taken over is not deleted, and what a person deleted is not revived", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  hub.put(V, "status", { removed: false });
  await publishSql(hub, "");
  assert.equal(datasetsIn(hub), ["dw.v"]);
  hub.put(V, "status", { removed: true }, "ui");
  await publishSql(hub, viewOf("ods.src"));
  assert.equal(datasetsIn(hub), []);
});

test("without remove_stale_metadata, only the lineage goes", async () => {
  const hub = await hubWith(viewOf("ods.src"));
  await publishSql(hub, "", { datahub: { stateful_ingestion: { remove_stale_metadata: false } } });
  assert.equal([datasetsIn(hub), edgesIn(hub)], [["dw.v"], []]);
});

test("above the fail-safe threshold nothing is removed, on every run, until it is raised", async () => {
  const views = (count: number) =>
    Array.from({ length: count }, (_, n) => `CREATE VIEW dw.v${n} AS SELECT 1 AS a;`).join("");
  const hub = await hubWith(views(3));
  const strict = { datahub: { stateful_ingestion: { fail_safe_threshold: 39 } } };
  for (const run of ["first", "second"]) {
    const { failures } = await publishSql(hub, `${views(1)} CREATE TABLE dw.t (a INT)`, strict);
    assert.match(failures[0], /Nothing was removed: 2 of the \d/, run);
    assert.equal(datasetsIn(hub), ["dw.t", "dw.v0", "dw.v1", "dw.v2"]);
  }
  await publishSql(hub, views(1));
  assert.equal(datasetsIn(hub), ["dw.v0"]);
});

test("what a stopped run added does not get the next past the fail-safe, and goes when the mistake is undone", async () => {
  const sql = viewOf("ods.src");
  const [meant, mistaken] = ["PROD", "DEV"].map((env) => ({ datahub: { env, stateful_ingestion: {} } }));
  const hub = await hubWith(sql, meant);
  for (const run of ["first", "second", "third"]) {
    assert.match((await publishSql(hub, sql, mistaken)).failures[0], "2 of the 2", run);
  }
  assert.equal([(await publishSql(hub, sql, meant)).failures, hub.live("dataset")], [[], [V]]);
});

test("a file that stops parsing keeps its lineage and fails the run once; the rest is published", async () => {
  const files = { "a.sql": viewOf("ods.src"), "b.sql": "CREATE VIEW dw.w AS SELECT * FROM dw.v" };
  const hub = await hubWith(files);
  const before = edgesIn(hub);
  const broken = { ...files, "a.sql": "CRATE VIEW 'dw.v AS", "c.sql": "CREATE TABLE dw.t (a INT)", "new.sql": "SELEC" };
  const report = await publishSql(hub, broken);
  assert.equal(report.failures, ["a.sql can no longer be read; what was published for it stays until the file is fixed."]);
  assert.match(publishReportAsText(report), /a\.sql:1:\d+: .*\n {2}new\.sql:1:1/);
  assert.equal([edgesIn(hub), datasetsIn(hub), fieldsIn(hub, urn("dw.w"))], [before, ["dw.t", "dw.v", "dw.w"], ["a"]]);
  assert.equal((await publishSql(hub, broken)).failures, []);
  await publishSql(hub, {});
  assert.equal([edgesIn(hub), datasetsIn(hub)], [[], []]);
});

test("DDL that stops parsing changes nothing, of its table's writers and readers either", async () => {
  const files = { "load.sql": "INSERT INTO dw.t SELECT a FROM ods.src", "v.sql": viewOf("dw.t", "*") };
  const options = { datahub: { source_url: "https://example.com/{path}" } };
  const hub = await hubWith({ ...files, "t.sql": "CREATE TABLE dw.t (x INT) COMMENT 'Ours'" }, options);
  assert.equal((await publishSql(hub, { ...files, "t.sql": "CRATE TABLE dw.t (x" }, options)).changes, []);
});

test("a table keeps what its broken writer gave, and gains what the other adds", async () => {
  const writer = (source: string) => `INSERT INTO dw.t (x) SELECT a FROM ${source}`;
  const hub = await hubWith({ "a.sql": writer("ods.a") });
  await publishSql(hub, { "a.sql": writer("WHERE"), "b.sql": writer("ods.b") });
  assert.equal(edgesIn(hub), ["dw.t < ods.a", "dw.t < ods.b", "dw.t.x < ods.a.a", "dw.t.x < ods.b.a"]);
});

test.run();
