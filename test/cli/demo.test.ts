import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { runProgram } from "../support/cli.js";
import { createFolder } from "../support/repository.js";

test("the demo shows what a removed column breaks, and writes the MCPs and the map", async () => {
  const { status, stdout, stderr } = await runProgram(process.execPath, ".", ["scripts/demo.mjs"], { env: { TMPDIR: createFolder() } });
  assert.is(status, 0, stderr);
  assert.match(stdout, "marts/revenue.sql:14");
  assert.match(stdout, "marts.monthly_revenue");

  const fileAfter = (label) => readFileSync(new RegExp(`${label}: +(.+)`).exec(stdout)[1], "utf8");
  const urns = JSON.parse(fileAfter("The MCPs for DataHub")).map(({ entityUrn }) => entityUrn);
  assert.ok(urns.includes("urn:li:dataset:(urn:li:dataPlatform:hive,marts.revenue,PROD)"));
  const { tables } = JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(fileAfter("The map of the change"))[1]);
  const removed = tables.flatMap(({ name, columns }) => columns.filter(({ status }) => status === "removed").map((column) => `${name}.${column.name}`));
  assert.equal(removed, ["shop.orders.discount"]);
});

test.run();
