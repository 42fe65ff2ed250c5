import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { save } from "../../src/publish/save.js";
import { runCli } from "../support/cli.js";
import { startDataHub } from "../support/datahub.js";
import {
  configured,
  datasetsIn,
  drawEdge,
  edgesIn,
  fieldsIn,
  ingestTable,
  publishTo,
  urn,
} from "../support/publishing.js";
import { createFolder, createRepository } from "../support/repository.js";

const start = {
  "v.sql": "CREATE VIEW dw.v AS SELECT a / 2 AS 数 FROM ods.old",
  "w.sql": "CREATE VIEW dw.w AS SELECT a FROM ods.old",
  "t.sql": "CREATE TABLE dw.t (a INT)",
  ...configured(),
};
const change = { "v.sql": "CREATE VIEW dw.v AS SELECT b AS 数 FROM ods.new", "w.sql": null };

async function proposalsOf(folder: string, ...flags: string[]) {
  const file = join(createFolder(), "new", "mcps.json");
  const { status, stderr } = await runCli(folder, ["publish", "--output", file, ...flags]);
  assert.is(status, 0, stderr);
  const text = readFileSync(file, "latin1");
  assert.not.match(text, /[^\n -~]/);
  return JSON.parse(text);
}

test("by default a file only adds, and with --since it also removes our edges", async () => {
  const hub = await startDataHub();
  ingestTable(hub, urn("dw.v"), ["theirs"]);
  drawEdge(hub, urn("dw.v"), urn("ods.drawn"));
  const repository = createRepository(start);
  hub.ingest(await proposalsOf(repository.folder));
  assert.equal(edgesIn(hub), [
    "dw.v < ods.drawn",
    "dw.v < ods.old",
    "dw.v.数 < ods.old.a",
    "dw.w < ods.old",
    "dw.w.a < ods.old.a",
  ]);
  repository.commit(change);
  const proposals = await proposalsOf(repository.folder, "--since", "HEAD~1");
  assert.not.ok(proposals.some(({ entityUrn, changeType }) => entityUrn === urn("dw.t") || changeType === "UPSERT"));
  hub.ingest(proposals);
  assert.equal(edgesIn(hub), ["dw.v < ods.drawn", "dw.v < ods.new", "dw.v.数 < ods.new.b"]);
  assert.equal([fieldsIn(hub, urn("dw.v")), datasetsIn(hub)], [["theirs"], ["dw.t", "dw.v", "dw.w"]]);
});

test("--overwrite writes upserts that give what a server would hold", async () => {
  const [ingested, published] = [await startDataHub(), await startDataHub()];
  const repository = createRepository(start);
  const proposals = await proposalsOf(repository.folder, "--overwrite");
  assert.ok(proposals.every(({ changeType }) => changeType === "UPSERT"));
  ingested.ingest(proposals);
  await publishTo(published, repository.folder);
  assert.equal(ingested.aspects(urn("dw.v")), published.aspects(urn("dw.v")));
  repository.commit(change);
  ingested.ingest(await proposalsOf(repository.folder, "--overwrite", "--since", "HEAD~1"));
  assert.equal(
    [edgesIn(ingested), datasetsIn(ingested)],
    [
      ["dw.v < ods.new", "dw.v.数 < ods.new.b"],
      ["dw.t", "dw.v"],
    ],
  );
});

test("a server's publish knows what came by file as its own", async () => {
  const hub = await startDataHub();
  const repository = createRepository(start);
  hub.ingest(await proposalsOf(repository.folder));
  repository.commit({ "v.sql": "CREATE VIEW dw.v AS SELECT b FROM ods.new" });
  await publishTo(hub, repository.folder);
  assert.equal(
    [edgesIn(hub).slice(0, 2), fieldsIn(hub, urn("dw.v"))],
    [["dw.v < ods.new", "dw.v.b < ods.new.b"], ["b"]],
  );
  assert.match(
    hub.aspect(hub.aspect(urn("dw.v"), "upstreamLineage").upstreams[0].query, "queryProperties").statement.value,
    "ods.new",
  );
});

test("a file that stops parsing loses no edge", async () => {
  const repository = createRepository(start);
  repository.commit({ "v.sql": "CREATE VIEW dw.v AS SELECT FROM FROM" });
  const { status } = await runCli(repository.folder, [
    "publish",
    "--since",
    "HEAD~1",
    "--overwrite",
    "--output",
    "mcps.json",
  ]);
  assert.equal([status, JSON.parse(readFileSync(join(repository.folder, "mcps.json"), "utf8"))], [1, []]);
});

test("a changed dataset is in the file whole, for a DataHub that never had it", async () => {
  const [hub, repository] = [await startDataHub(), createRepository(start)];
  repository.commit({ "w.sql": `${start["w.sql"]} WHERE a > 0` });
  hub.ingest(await proposalsOf(repository.folder, "--since", "HEAD~1"));
  assert.equal(
    [datasetsIn(hub), edgesIn(hub), hub.aspect(urn("dw.w"), "status"), hub.live("container").length],
    [["dw.w"], ["dw.w < ods.old", "dw.w.a < ods.old.a"], { removed: false }, 1],
  );
});

test("the fail-safe concerns only a file that soft-deletes, and counts the whole repository", async () => {
  const repository = createRepository({ ...start, "lineage-delta.yml": "{}" });
  const overwrite = ["publish", "--since", "HEAD~1", "--overwrite", "--output", "mcps.json"];
  repository.commit({ "t.sql": null, "w.sql": null });
  assert.is((await runCli(repository.folder, overwrite)).status, 0);
  repository.commit({ "v.sql": null });
  assert.is((await runCli(repository.folder, overwrite)).status, 2);
  const proposals = await proposalsOf(repository.folder, "--since", "HEAD~1");
  assert.match(proposals[0].aspect.value, '"op":"remove"');
});

test("a directory that another table is at does not go with the first", async () => {
  const at = (name: string) => ({ [`${name}.sql`]: `CREATE EXTERNAL TABLE dw.${name} (a INT) LOCATION 's3://b/p'` });
  const repository = createRepository({
    ...at("t"),
    ...at("u"),
    ...configured({ datahub: { emit_storage_lineage: true } }),
  });
  const hub = await startDataHub();
  hub.ingest(await proposalsOf(repository.folder, "--overwrite"));
  repository.commit({ "t.sql": null });
  hub.ingest(await proposalsOf(repository.folder, "--overwrite", "--since", "HEAD~1"));
  assert.equal(datasetsIn(hub), ["dw.u", "s3:b/p"]);
});

test("--dry-run writes no file", async () => {
  const folder = createFolder(start);
  const { stdout } = await runCli(folder, ["publish", "--dry-run", "--output", "mcps.json"]);
  assert.match(stdout, /write +urn:li:dataset:.*dw\.t/);
  assert.not.ok(existsSync(join(folder, "mcps.json")));
});

test("a failure while the file's contents are made is not blamed on the file", async () => {
  const failure = new TypeError("halfway");
  function* pieces() {
    yield "[";
    throw failure;
  }
  assert.is(await save(join(createFolder(), "mcps.json"), pieces()).catch((error) => error), failure);
});

const mistakes = [
  [[], "Set DATAHUB_GMS_URL"],
  [["--overwrite"], "--overwrite works only with --output"],
  [["--output", "mcps.json", "--since", "nowhere"], "no commit nowhere"],
  [["--output", "v.sql/mcps.json"], "v.sql/mcps.json could not be written"],
] as const;
for (const [flags, message] of mistakes) {
  test(`publish ${flags.join(" ")} says what is wrong`, async () => {
    const { status, stderr } = await runCli(createRepository(start).folder, ["publish", ...flags]);
    assert.is(status, 2);
    assert.match(stderr, message);
  });
}

test.run();
