import { test } from "uvu";
import * as assert from "uvu/assert";
import { commitOn, host, pullRequest, runAction, withNewView } from "../support/action.js";
import { shop, withoutDiscount } from "../support/shop.js";

const config = (text) => (text === undefined ? {} : { "lineage-delta.yml": text });
const WATCHED = "fail_on: warning\nclassification: [{ columns: [id] }]";

async function review({ base, proposed, files = withoutDiscount, labels = [], inputs = {} }) {
  const site = await host({ ...shop, ...config(base) });
  commitOn(site.origin, "work", { ...files, ...config(proposed) });
  const event = pullRequest(site.origin, "work", { labels: labels.map((name) => ({ name })) });
  return { ...await runAction(site, event, { inputs }), comment: site.github.comments[0]?.body };
}

const cases = [
  ["another label accepts nothing", { labels: ["bug"] }, "failed"],
  ["the label accepts a break, in any letter case", { labels: ["Lineage-Delta:Accept"] }, "accepted"],
  ["the label has nothing to accept in a harmless change", { labels: ["lineage-delta:accept"], files: withNewView }, "passed"],
  ["the base may name the label", { base: "accept_label: breaking", labels: ["breaking"] }, "accepted"],
  ["a change may not name the label", { proposed: "accept_label: bug", labels: ["bug"] }, "failed"],
  ["the base may turn the gate off", { base: "fail_on: never" }, "passed"],
  ["a change may not turn the gate off", { proposed: "fail_on: never" }, "failed"],
  ["the base may lower a severity", { base: "severity: { missing-column: warning }" }, "passed"],
  ["a change may not lower a severity", { proposed: 'severity: { missing-column: "off" }' }, "failed"],
  ["a change may not stop watching a column", { base: WATCHED, proposed: "fail_on: warning", files: withNewView }, "failed"],
  ["a change may start watching a column", { base: "fail_on: warning", proposed: WATCHED, files: withNewView }, "failed"],
  ["the input wins over the configuration", { base: "fail_on: never", inputs: { "fail-on": "error" } }, "failed"],
  ["a change may repair the configuration", { base: "dialekt: hive", proposed: "dialect: hive", files: withNewView }, "passed"],
  ["the usual configuration may be named, and absent", { inputs: { config: "lineage-delta.yml" }, files: withNewView }, "passed"],
];
for (const [rule, situation, verdict] of cases) {
  test(rule, async () => {
    const { status, outputs, log } = await review(situation);
    assert.equal([outputs.verdict, status], [verdict, verdict === "failed" ? 1 : 0], log);
  });
}

test("an accepted break is still shown, and annotated as a warning", async () => {
  const { comment, commands } = await review({ labels: ["lineage-delta:accept"] });
  assert.match(comment, "This change breaks `dw.revenue`, accepted by the label `lineage-delta:accept`");
  assert.equal(commands.filter(({ file }) => file).map(({ name }) => name), ["warning"]);
});

test("a change that hides the reader which it breaks fails, and is pointed out", async () => {
  const { comment, status } = await review({ proposed: "exclude: [marts/**]" });
  assert.is(status, 1);
  assert.match(comment, "This change breaks `dw.revenue`");
  assert.match(comment, "This change edits `exclude` in the configuration");
});

test("a change to the gate alone gets a comment", async () => {
  const { comment } = await review({ proposed: "fail_on: never", files: {} });
  assert.match(comment, "This change edits `fail_on` in the configuration, which takes effect only once it is merged");
});

test.run();
