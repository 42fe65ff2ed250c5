import { test } from "uvu";
import * as assert from "uvu/assert";
import { runCli } from "../support/cli.js";
import { createRepository } from "../support/repository.js";
import { inFolder, shop, withoutDiscount } from "../support/shop.js";

const twice = "CREATE VIEW dw.twice AS\nSELECT `[a](b){0}` FROM dw.orders;\nCREATE VIEW dw.again AS SELECT gone, gone + 1 AS next FROM dw.orders;\n";
const repository = createRepository(inFolder("team #1", { ...shop, "lineage-delta.yml": "" }));

async function diff(format, text) {
  repository.write(inFolder("team #1", { ...withoutDiscount, "new.sql": text }));
  const { status, stdout, stderr } = await runCli(repository.folder, ["diff", "--config", "team #1", "--format", format]);
  assert.is(status, 1, stderr);
  return JSON.parse(stdout);
}

test("Code Quality has each finding on a line of the diff, under a fingerprint of its own that outlives a move", async () => {
  const [issues, moved] = [await diff("gitlab", twice), await diff("gitlab", `\n\n${twice}`)];
  const places = issues.map(({ location }) => `${location.path}:${location.lines.begin}`);
  assert.equal([...new Set(places)].sort(), ["team #1/ddl/orders.sql:1", "team #1/new.sql:2", "team #1/new.sql:3"]);
  assert.match(issues[places.indexOf("team #1/ddl/orders.sql:1")].description, "marts/revenue.sql:2");
  const fingerprints = (list) => list.map(({ fingerprint }) => fingerprint);
  assert.equal([new Set(fingerprints(issues)).size, fingerprints(moved)], [4, fingerprints(issues)]);
});

test("SARIF has both places of a break as addresses, and no link or placeholder from users' text", async () => {
  const [{ tool, results }] = (await diff("sarif", twice)).runs;
  assert.equal(tool.driver.rules.map(({ id }) => id), ["missing-column"]);
  const at = ({ physicalLocation: { artifactLocation, region } }) => `${artifactLocation.uri}:${region.startLine}`;
  const { level, locations, relatedLocations } = results.find(({ message }) => message.text.includes("discount"));
  assert.equal([level, ...[...locations, ...relatedLocations].map(at)], ["error", "team%20%231/ddl/orders.sql:1", "team%20%231/marts/revenue.sql:2"]);
  assert.ok(results.some(({ message }) => message.text.includes("[a] (b){{0}}")));
});

test.run();
