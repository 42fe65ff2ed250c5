import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { runCli } from "../support/cli.js";
import { startDataHub } from "../support/datahub.js";
import { checkpointIn, configured, datasetsIn, publishSql, publishTo, urn } from "../support/publishing.js";
import { createFolder } from "../support/repository.js";

const TOKEN = "hunter2.hunter2";
const folder = createFolder({ "t.sql": "CREATE TABLE dw.t (a INT)", ...configured() });
const tables = (count: number, comment = "") =>
  Array.from({ length: count }, (_, n) => `CREATE TABLE dw.t${n} (a INT COMMENT '${comment}');`).join("\n");

const refusals = [
  ["a wrong token", { token: "other" }, undefined, /did not accept the token; create an access token/],
  ["a missing privilege", {}, { status: 403 }, /needs "Edit Entity"/],
  [
    "the UI's address",
    {},
    { status: 200, body: { config: { application: "datahub-frontend" } } },
    /is DataHub's UI, not its API; give/,
  ],
  ["some other server", {}, { status: 404 }, /is not DataHub's API; give/],
  ["a server that is too old", { version: "v0.15.0" }, undefined, /v0\.15\.0 is too old .* upgrade it to 1\.0\.0/],
  [
    "an answer that repeats the token",
    {},
    { status: 400, body: { error: `Bad header\nBearer ${TOKEN}` } },
    /400 \(Bad header Bearer \*{4}\)/,
  ],
] as const;
for (const [what, server, fault, sentence] of refusals) {
  test(`${what} gets one sentence, without the token`, async () => {
    const hub = await startDataHub(server);
    hub.intercept = () => fault;
    const { status, stdout, stderr } = await runCli(folder, ["publish"], {
      env: { DATAHUB_GMS_URL: hub.url, DATAHUB_GMS_TOKEN: TOKEN },
    });
    assert.equal([status, stdout, stderr.trim().split("\n").length, hub.urns()], [2, "", 1, []]);
    assert.match(stderr, sentence);
    assert.not.match(stderr, "hunter2");
  });
}

const versions = [
  ["v1.0.0", "core"],
  ["v1.6.0rc1", "core"],
  ["null", "core"],
  ["v0.3.12", "cloud"],
];
for (const [version, serverEnv] of versions) {
  test(`version ${version} of ${serverEnv} will do`, async () => {
    const hub = await startDataHub({ version, token: TOKEN });
    hub.config = { ...hub.config, datahub: { serverEnv } };
    await publishTo(hub, folder, { server: { url: `${hub.url}/`, token: `${TOKEN}\n` } });
    assert.equal(datasetsIn(hub), ["dw.t"]);
  });
}

test("a redirect is not followed", async () => {
  const [hub, elsewhere] = [await startDataHub(), await startDataHub()];
  hub.intercept = () => ({ status: 307, headers: { location: `${elsewhere.url}/config` } });
  assert.match(
    await publishTo(hub, folder, { server: { url: hub.url, token: TOKEN } }).catch(String),
    "a token is never sent on",
  );
  assert.equal(elsewhere.requests, []);
});

test("the configuration cannot name a server", async () => {
  const hub = await startDataHub();
  const { status } = await runCli(createFolder(configured({ datahub: { server: hub.url } })), ["publish"], {
    env: { DATAHUB_GMS_URL: hub.url },
  });
  assert.equal([status, hub.requests], [2, []]);
});

for (const fault of [
  { status: 429 },
  { status: 503, after: true },
  { status: "drop", after: true },
  { status: "drop" },
] as const) {
  test(`every request may first meet ${JSON.stringify(fault)}`, async () => {
    const hub = await startDataHub();
    hub.intercept = () => (hub.requests.length % 2 === 1 ? fault : undefined);
    const { outcome } = await publishTo(hub, folder);
    assert.equal([outcome, datasetsIn(hub), checkpointIn(hub).pending], ["published", ["dw.t"], []]);
  });
}

test("a server that does not answer is given up", async () => {
  const hub = await startDataHub();
  hub.intercept = () => ({ status: "hang" });
  const retryPolicy = { timeoutMs: 50, retries: 1, backOffMs: 0, longestWaitMs: 0 };
  assert.match(await publishTo(hub, folder, { retryPolicy }).catch(String), "cannot be reached (no answer in 0.05 s)");
  await hub.close();
});

test("Retry-After is waited for, unless it is too long", async () => {
  const hub = await startDataHub();
  const times: number[] = [];
  hub.intercept = () => ({ status: 429, headers: { "retry-after": times.push(Date.now()) === 1 ? "1" : "3600" } });
  assert.match(await publishTo(hub, folder).catch(String), "answered 429");
  assert.equal([times.length, times[1] - times[0] >= 990], [2, true]);
});

test("requests go through the proxy that the environment names", async () => {
  const hub = await startDataHub();
  let forwarded = 0;
  const proxy = createServer((incoming, response) => {
    forwarded++;
    const { method, headers } = incoming;
    const target = hub.url + String(incoming.url).slice(hub.url.length);
    incoming.pipe(
      request(target, { method, headers }, (answer) =>
        answer.pipe(response.writeHead(Number(answer.statusCode), answer.headers)),
      ),
    );
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const address = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const env = { DATAHUB_GMS_URL: hub.url, http_proxy: address, HTTP_PROXY: address, no_proxy: "", NO_PROXY: "" };
  assert.equal([(await runCli(folder, ["publish"], { env })).status, forwarded], [0, hub.requests.length]);
});

test("batches are bounded in aspects, bytes and number at once", async () => {
  for (const sql of [tables(450), tables(40, "x".repeat(100_000))]) {
    const hub = await startDataHub();
    await publishSql(hub, sql);
    assert.is(datasetsIn(hub).length, sql.split("\n").length);
    assert.ok(
      hub.writes.every(
        ({ bytes, body }) => bytes <= 4_000_000 && body.flatMap(Object.keys).length - body.length <= 500,
      ),
    );
    assert.ok(hub.requests.every(({ kind, body }) => kind !== "read" || body.length <= (body[0].status ? 100 : 500)));
    assert.ok(hub.concurrency <= 4);
  }
});

test("an entity that DataHub refuses fails the run, holds up no other, and is tried again", async () => {
  const hub = await startDataHub();
  const isRefused = ({ kind, body }) => kind === "write" && body.some((entity) => entity.urn === urn("dw.t1"));
  hub.intercept = (sent) => (isRefused(sent) ? { status: 400, body: { error: "Against policy" } } : undefined);
  const { failures } = await publishSql(hub, tables(3));
  assert.match(failures.join(), /^urn:.*dw\.t1.* was not published\. .*Against policy/);
  assert.equal([datasetsIn(hub), checkpointIn(hub).pending], [["dw.t0", "dw.t2"], [urn("dw.t1")]]);
});

test.run();
