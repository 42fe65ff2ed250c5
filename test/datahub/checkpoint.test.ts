// RECORDS=100000 node --import tsx test/datahub/checkpoint.test.ts gives the sizes in docs/stored-formats.md.
import { deepStrictEqual } from "node:assert";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Client } from "../../src/datahub/api/client.js";
import { SHORT_RETRIES } from "../../src/http/http.js";
import { digestOf } from "../../src/collections/json.js";
import { NO_CHECKPOINT } from "../../src/datahub/checkpoint/checkpoint.js";
import { CheckpointStore } from "../../src/datahub/checkpoint/store.js";
import { authorOf } from "../../src/datahub/naming/author.js";
import { startDataHub, type DataHub } from "../support/datahub.js";
import { CHECKPOINT, checkpointIn, datasetsIn, edgesIn, hubWith, publishSql, urn } from "../support/publishing.js";

const RECORDS = Number(process.env.RECORDS ?? 15_000);
const author = authorOf("shop");
const storeAt = ({ url }: DataHub) =>
  new CheckpointStore(new Client({ url, token: null }, { ...SHORT_RETRIES, timeoutMs: 600_000 }), author);

function checkpointOf(count: number, edition = "") {
  const records = Array.from({ length: count }, (_, n) => {
    const name = `dw.orders_${digestOf(String(n)).slice(0, 6)}_${n}`;
    const urns = [urn(name), `urn:li:container:${"0".repeat(32)}`, author.queryPrefix + digestOf(name)];
    return [name, { digest: digestOf(edition + n), files: [`area${n % 100}/${name}.sql`], urns }] as const;
  });
  return { ...NO_CHECKPOINT, datasets: new Map(records) };
}

async function readBack(hub: DataHub) {
  const store = storeAt(hub);
  await store.refresh();
  return store.checkpoint;
}

test("a large checkpoint passes Kafka and the UI's proxy at each step, and a small change rewrites one part", async () => {
  const hub = await startDataHub();
  const [store, first, second] = [storeAt(hub), checkpointOf(RECORDS), checkpointOf(RECORDS, "second")];
  const pending = [...first.datasets.values()].flatMap(({ urns }) => [urns[0], urns[2]]);
  for (const step of [{ ...NO_CHECKPOINT, pending }, first, { ...first, pending }, second]) {
    assert.ok(await store.replace(step));
  }
  const [[name, record]] = second.datasets;
  const edited = { ...second, datasets: new Map([...second.datasets, [name, { ...record, digest: "" }]]) };
  await store.replace(edited);
  deepStrictEqual(await readBack(hub), edited);
  console.log(`requests of ${hub.writes.map(({ bytes }) => bytes).join(", ")} bytes`);
  assert.ok(hub.writes.every(({ bytes }) => bytes < (10_000_000 * RECORDS) / 100_000));
  assert.equal([[...hub.unindexed], hub.writes.length, hub.writes.at(-1).body.length], [[], 5, 2]);
});

test("a run that loses the root writes no part, and a reader never mixes two checkpoints", async () => {
  const hub = await startDataHub();
  const [winner, loser] = [storeAt(hub), storeAt(hub)];
  const [first, second] = [checkpointOf(1000), checkpointOf(1000, "second")];
  await winner.replace(first);
  assert.is(await loser.replace(second), false);
  deepStrictEqual(await readBack(hub), first);
  hub.intercept = async ({ kind, body }) => {
    if (kind === "read" && body[0].urn !== CHECKPOINT) await winner.replace(second);
  };
  deepStrictEqual(await readBack(hub), second);
});

test("a checkpoint that lacks a part is not taken for whole", async () => {
  const hub = await startDataHub();
  await storeAt(hub).replace(checkpointOf(1000));
  hub.hardDelete(hub.urns("platformResource").find((each) => each !== CHECKPOINT));
  assert.match(await readBack(hub).catch(String), `delete ${CHECKPOINT} to start over`);
});

/** .ci/checks/datahub-upgrade.sh does this with the release itself. */
function rewriteAsVersion1(hub: DataHub): void {
  for (const query of hub.urns("query")) {
    hub.put(query, "queryProperties", { ...hub.aspect(query, "queryProperties"), source: "SYSTEM" }, author.mark);
  }
  for (const dataset of hub.urns("dataset")) {
    const lineage = hub.aspect(dataset, "upstreamLineage");
    const upstreams = lineage.upstreams.map((edge) => ({ ...edge, properties: { [author.mark]: "true" } }));
    hub.put(dataset, "upstreamLineage", { ...lineage, upstreams }, author.mark);
  }
  const { commit, settings, datasets } = checkpointIn(hub);
  const shorten = (each) => (each.includes(":container:") ? 0 : each.replace(author.queryPrefix, ""));
  const blob = JSON.stringify({
    ...{ version: 1, commit, settings, pending: [], attempt: null, unreadable: [], uncounted: [] },
    containers: hub.urns("container"),
    datasets: datasets.map(({ name, digest, files, urns }) => ({ name, digest, files, urns: urns.map(shorten) })),
  });
  const info = hub.aspect(CHECKPOINT, "platformResourceInfo");
  hub.put(CHECKPOINT, "platformResourceInfo", { ...info, value: { contentType: "JSON", blob } });
}

test("version 1 is migrated by a plain run, also for a file that cannot be read", async () => {
  const view = (name: string) => `CREATE VIEW dw.${name} AS SELECT 1 AS a FROM ods.src`;
  const hub = await hubWith({ "a.sql": view("a"), "b.sql": view("b"), "c.sql": view("c") });
  rewriteAsVersion1(hub);
  hub.cleanUpQueries();
  assert.equal([hub.live("query"), hub.unindexed.size], [[], 3]);
  await publishSql(hub, { "a.sql": view("a"), "b.sql": "CRATE" });
  hub.cleanUpQueries();
  assert.equal(
    [datasetsIn(hub), edgesIn(hub), hub.live("query").length, [...hub.unindexed], checkpointIn(hub).version],
    [["dw.a", "dw.b"], ["dw.a < ods.src", "dw.b < ods.src"], 2, [], 2],
  );
});

test.run();
