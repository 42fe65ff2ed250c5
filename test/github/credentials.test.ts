import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { checkOut, commitOn, host, pullRequest, runAction, SERVER_URL, withNewView } from "../support/action.js";
import { TOKENS } from "../support/github.js";
import { answerFetch } from "../support/repository.js";

const AUTHORIZATION = `basic ${btoa(`x-access-token:${TOKENS.workflow}`)}`;

/** A private repository over HTTP. Like GitHub, it refuses a request that has two authorizations. */
async function serve(origin) {
  const seen = [];
  const server = createServer((request, response) => {
    const given = request.headersDistinct.authorization ?? [];
    seen.push(...given);
    if (given.length !== 1 || given[0] !== AUTHORIZATION) return response.writeHead(given.length > 1 ? 400 : 401).end();
    return answerFetch(origin, request, response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, seen };
}

async function privateCheckout() {
  const site = await host();
  commitOn(site.origin, "work", withNewView);
  const event = pullRequest(site.origin, "work");
  const remote = await serve(site.origin);
  const workspace = checkOut(site.origin, event.sha);
  workspace.git("remote", "set-url", "origin", `${remote.url}/shop/warehouse`);
  return { remote, workspace, run: (serverUrl) => runAction(site, event, { workspace, serverUrl }) };
}

test("a checkout that kept no credentials is fetched into with the token, and keeps none", async () => {
  const { remote, workspace, run } = await privateCheckout();
  const { outputs, log } = await run(remote.url);
  assert.is(outputs.verdict, "passed", log);
  assert.not.match(workspace.git("config", "--list"), "extraheader");
});

test("a checkout that kept its credentials sends one authorization", async () => {
  const { remote, workspace, run } = await privateCheckout();
  workspace.git("config", `http.${remote.url}/.extraheader`, `AUTHORIZATION: ${AUTHORIZATION}`);
  const { outputs, log } = await run(remote.url);
  assert.is(outputs.verdict, "passed", log);
});

test("a remote on another server never gets the token", async () => {
  const { remote, run } = await privateCheckout();
  const { status, log } = await run(SERVER_URL);
  assert.equal([status, remote.seen], [1, []]);
  assert.match(log, "::error::git fetch failed");
});

test.run();
