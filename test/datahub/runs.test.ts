import { test } from "uvu";
import * as assert from "uvu/assert";
import { runCli } from "../support/cli.js";
import { startDataHub, type DataHub } from "../support/datahub.js";
import { CHECKPOINT, checkpointIn, configured, datasetsIn, edgesIn, publishTo, urn } from "../support/publishing.js";
import { createFolder, createRepository } from "../support/repository.js";

const viewOf = (source: string, name = "v") => ({
  [`${name}.sql`]: `CREATE VIEW dw.${name} AS SELECT 1 AS one FROM ${source}`,
});
const hosting = { repository: "acme/shop", url: null, defaultBranch: "main" };

/** A repository that is its own remote, with one published commit. */
async function published() {
  const repository = createRepository({ ...viewOf("ods.first"), ...configured() });
  repository.git("remote", "add", "origin", repository.folder);
  const hub = await startDataHub();
  await publishTo(hub, repository.folder);
  hub.requests = [];
  return { repository, hub, folder: repository.folder, first: repository.git("rev-parse", "HEAD") };
}

/** Has something happen just before the next write of datasets. */
function beforeDatasetWrite(hub: DataHub, event: () => Promise<unknown>): void {
  hub.intercept = async ({ kind, type }) => {
    if (kind !== "write" || type !== "dataset") return;
    hub.intercept = () => undefined;
    await event();
  };
}

test("a second run sends nothing, with --all too", async () => {
  const { hub, folder } = await published();
  await publishTo(hub, folder);
  assert.is(hub.requests.length, 2);
  await publishTo(hub, folder, { all: true });
  assert.equal(hub.writes, []);
});

test("--all and --since restore what a connector overwrote", async () => {
  const { repository, hub, folder, first } = await published();
  repository.commit(viewOf("ods.second"));
  await publishTo(hub, folder);
  for (const request of [{ all: true }, { since: first }]) {
    hub.put(urn("dw.v"), "upstreamLineage", { upstreams: [] });
    const { changes } = await publishTo(hub, folder, request);
    assert.equal([changes.map(({ aspects }) => aspects), edgesIn(hub)], [[["upstreamLineage"]], ["dw.v < ods.second"]]);
  }
});

test("the checkpoint names what is about to be touched, so a run that dies and is reverted is undone", async () => {
  const { repository, hub, folder, first } = await published();
  repository.commit(viewOf("ods.new", "w"));
  let hasLanded = false;
  hub.intercept = ({ kind, type }) => {
    if (hasLanded) return { status: 500 };
    hasLanded = kind === "write" && type === "dataset";
  };
  assert.match(await publishTo(hub, folder).catch(String), "answered 500");
  assert.equal(
    [checkpointIn(hub).commit, checkpointIn(hub).pending.includes(urn("dw.w")), datasetsIn(hub)],
    [first, true, ["dw.v", "dw.w"]],
  );
  hub.intercept = () => undefined;
  repository.commit({ "w.sql": null });
  await publishTo(hub, folder);
  assert.equal([datasetsIn(hub), checkpointIn(hub).pending], [["dw.v"], []]);
});

test("an old run changes nothing, unless it is forced", async () => {
  const { repository, hub, folder, first } = await published();
  repository.commit(viewOf("ods.second"));
  await publishTo(hub, folder);
  const rerun = repository.clone("--depth=1");
  rerun.git("fetch", "--quiet", "--depth=1", "origin", first);
  rerun.git("checkout", "--quiet", "-B", "main", first);
  assert.equal([(await publishTo(hub, rerun.folder)).outcome, edgesIn(hub)], ["overtaken", ["dw.v < ods.second"]]);
  await publishTo(hub, rerun.folder, { force: true });
  assert.equal(edgesIn(hub), ["dw.v < ods.first"]);
});

test("a force-push back is published, and a run of the dropped commit is not", async () => {
  const { repository, hub, folder, first } = await published();
  const dropped = repository.commit(viewOf("ods.second", "w"));
  await publishTo(hub, folder);
  repository.git("reset", "--hard", first);
  await publishTo(hub, folder);
  assert.equal(
    [(await publishTo(hub, folder, { commit: dropped, hosting })).outcome, datasetsIn(hub)],
    ["overtaken", ["dw.v"]],
  );
});

test("a scheduler's clone of a commit that was dropped since does not publish it", async () => {
  const { repository, hub, first } = await published();
  repository.commit(viewOf("ods.second"));
  const stale = repository.clone();
  repository.git("reset", "--hard", first);
  assert.equal([(await publishTo(hub, stale.folder)).outcome, hub.writes], ["overtaken", []]);
});

test("a shallow clone publishes after skipped runs, and when the published commit is gone", async () => {
  const { repository, hub } = await published();
  repository.commit(viewOf("ods.second", "w"));
  repository.commit(viewOf("ods.third"));
  await publishTo(hub, repository.clone("--depth=1").folder);
  assert.equal(edgesIn(hub), ["dw.v < ods.third", "dw.w < ods.second"]);
  await publishTo(hub, createRepository({ ...viewOf("ods.rewritten"), ...configured() }).clone("--depth=1").folder);
  assert.equal(edgesIn(hub), ["dw.v < ods.rewritten"]);
});

const rivals = [
  ["rewrites", viewOf("ods.third"), ["dw.v < ods.third"]],
  ["reverts", viewOf("ods.first"), ["dw.v < ods.first"]],
] as const;
for (const [what, files, expected] of rivals) {
  test(`a run that is overtaken in mid-flight by one that ${what} its change leaves the newer state`, async () => {
    const { repository, hub, folder } = await published();
    const older = repository.commit(viewOf("ods.second"));
    const newer = repository.commit(files);
    beforeDatasetWrite(hub, () => publishTo(hub, folder));
    await publishTo(hub, folder, { commit: older, hosting });
    assert.equal([edgesIn(hub), checkpointIn(hub).commit, checkpointIn(hub).pending], [expected, newer, []]);
  });
}

test("an older run that starts during a newer one stands back", async () => {
  const { repository, hub, folder } = await published();
  const older = repository.commit(viewOf("ods.second"));
  repository.commit(viewOf("ods.third"));
  beforeDatasetWrite(hub, () => publishTo(hub, folder, { commit: older, hosting }));
  assert.equal([(await publishTo(hub, folder)).outcome, edgesIn(hub)], ["published", ["dw.v < ods.third"]]);
});

test("a checkpoint of a later format is left alone", async () => {
  const { hub, folder } = await published();
  const info = hub.aspect(CHECKPOINT, "platformResourceInfo");
  hub.put(CHECKPOINT, "platformResourceInfo", { ...info, value: { ...info.value, blob: '{"version":3}' } });
  assert.match(await publishTo(hub, folder).catch(String), "upgrade lineage-delta");
  assert.equal(hub.writes, []);
});

test("only the default branch publishes, and any branch can see its plan", async () => {
  const { repository, hub, folder } = await published();
  const env = { DATAHUB_GMS_URL: hub.url };
  repository.git("checkout", "--quiet", "-b", "feature");
  repository.commit(viewOf("ods.second"));
  const refused = await runCli(folder, ["publish"], { env });
  assert.equal([refused.status, hub.requests], [2, []]);
  assert.match(refused.stderr, "Only main publishes to DataHub, and this is feature");
  const planned = await runCli(folder, ["publish", "--dry-run"], { env });
  assert.equal([planned.status, hub.writes], [0, []]);
  assert.match(planned.stdout, /write +urn:li:dataset:.*dw\.v.*upstreamLineage[^]*Dry run/);
  repository.git("checkout", "--quiet", "--detach");
  assert.match(await publishTo(hub, folder).catch(String), "a commit that is not on it");
  assert.equal(
    [(await runCli(folder, ["publish", "--force"], { env })).status, edgesIn(hub)],
    [0, ["dw.v < ods.second"]],
  );
});

test("the commit is published, not the working tree", async () => {
  const { repository, hub, folder } = await published();
  repository.write({ ...viewOf("ods.dirty"), ...configured({ datahub: { env: "DEV" } }) });
  const { notes } = await publishTo(hub, folder, { all: true });
  assert.equal(hub.writes, []);
  assert.match(notes[0], "changes to lineage-delta.yml and 1 other file");
  const unconfigured = createRepository(viewOf("ods.first"));
  unconfigured.write(configured({ datahub: { repository_id: "other", env: "DEV" } }));
  assert.equal((await publishTo(hub, unconfigured.folder)).notes, []);
  assert.ok(hub.urns().includes(urn("dw.v").replace("PROD", "DEV")));
  unconfigured.git("add", ".");
  assert.match(await publishTo(hub, unconfigured.folder).catch(String), "commit it first");
});

test("a detached HEAD publishes if it is the tip of the remote's branch", async () => {
  const { repository, hub } = await published();
  const job = repository.clone("--depth=1");
  const tip = repository.commit(viewOf("ods.second"));
  job.git("fetch", "--quiet", "--depth=1", "origin", tip);
  job.git("checkout", "--quiet", tip);
  await publishTo(hub, job.folder);
  assert.equal(edgesIn(hub), ["dw.v < ods.second"]);
});

test("a plan is printed even where a run would stand back", async () => {
  const { repository, hub, folder, first } = await published();
  repository.commit(viewOf("ods.second"));
  await publishTo(hub, folder);
  const { outcome, changes, notes } = await publishTo(hub, folder, { commit: first, dryRun: true });
  assert.equal([outcome, changes.length], ["planned", 2]);
  assert.match(notes[0], "would need --force");
});

test("a dry run ends with the summary of a real one, also without a server", async () => {
  const hub = await startDataHub();
  const folder = createFolder({
    "a.sql": "INSERT INTO dw.t (x) SELECT a FROM ods.src; CREATE TABLE ${db}.u (a INT)",
    "b.sql": "SELEC",
    ...configured({ classification: [{ columns: ["a"], tags: ["pii"] }] }),
  });
  const summaryOf = async (flags: string[], env = {}) => {
    const { stdout } = await runCli(folder, ["publish", ...flags], { env });
    return /(\d+ aspects \(.*?\)).*\n([^]*)/.exec(stdout)?.slice(1);
  };
  const env = { DATAHUB_GMS_URL: hub.url };
  const planned = [await summaryOf(["--dry-run"]), await summaryOf(["--dry-run"], env)];
  const real = await summaryOf([], env);
  assert.match(real[1], /Left out[^]*not read in full[^]*Upstreams with no schema[^]*Targets with no schema/);
  assert.equal(planned, [real, real]);
});

test("without a remote or an id, the folder's name will do, but not for two projects", async () => {
  const hub = await startDataHub();
  const folderWith = (name: string) =>
    `${createFolder({ [`sql/${name}.sql`]: `CREATE TABLE dw.${name} (a INT)` })}/sql`;
  assert.match((await publishTo(hub, folderWith("t"))).notes[0], 'project is called "sql"');
  assert.is((await publishTo(hub, folderWith("t"))).sent.aspects, 0);
  assert.match(await publishTo(hub, folderWith("u")).catch(String), "set datahub.repository_id");
  assert.equal(datasetsIn(hub), ["dw.t"]);
});

test("a repository without a remote is known by its history, even when all its datasets are new", async () => {
  const hub = await startDataHub();
  const repository = createRepository(viewOf("ods.first"));
  await publishTo(hub, repository.folder);
  repository.commit({ "v.sql": null, ...viewOf("ods.first", "w") });
  await publishTo(hub, repository.folder);
  assert.equal(datasetsIn(hub), ["dw.w"]);
});

const endings = [
  ["a file that stops parsing", viewOf("WHERE"), {}, 1, "v.sql can no longer be read"],
  ["the same under fail_on: never", viewOf("WHERE"), { fail_on: "never" }, 0, /^$/],
  ["the fail-safe", {}, { datahub: { stateful_ingestion: {} } }, 2, "Nothing was removed"],
] as const;
for (const [what, files, options, expected, message] of endings) {
  test(`${what} ends in status ${expected}`, async () => {
    const { hub } = await published();
    const folder = createFolder({ ...files, ...configured(options) });
    const { status, stderr } = await runCli(folder, ["publish", "--all"], { env: { DATAHUB_GMS_URL: hub.url } });
    assert.equal([status, edgesIn(hub)], [expected, ["dw.v < ods.first"]]);
    assert.match(stderr, message);
  });
}

test("a plain folder is published, and the report says what was sent", async () => {
  const hub = await startDataHub();
  const run = (files) => runCli(createFolder(files), ["publish", "--all"], { env: { DATAHUB_GMS_URL: hub.url } });
  const { status, stdout } = await run({ ...viewOf("ods.first"), ...configured() });
  assert.is(status, 0);
  assert.match(
    stdout,
    /^Published the folder to .*: sent \d+ aspects \(1 dataset, 1 container, 1 query\)[^]*no schema in DataHub.*\n.*ods\.first/,
  );
});

test.run();
