import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { triggerOf } from "../../src/gitlab/pipeline.js";
import { commitOn, NO_COMMIT, withNewView } from "../support/action.js";
import { runCli } from "../support/cli.js";
import { startDataHub } from "../support/datahub.js";
import { PROJECT, startGitLab } from "../support/gitlab.js";
import { branchPipeline, mergeRequestPipeline, runJob, variablesOf } from "../support/pipeline.js";
import { createFolder, createRepository } from "../support/repository.js";
import { inFolder, shop, withoutDiscount } from "../support/shop.js";

const LENIENT = { "lineage-delta.yml": "fail_on: never\n" };
const STRICT = { "lineage-delta.yml": "fail_on: error\n" };
const reader = (name) => ({ [`marts/${name}.sql`]: `CREATE VIEW dw.${name} AS SELECT discount FROM dw.orders;\n` });

async function host(files = shop) {
  const origin = createRepository(files);
  return { origin, gitlab: await startGitLab({ [PROJECT.path]: origin }), first: origin.git("rev-parse", "main") };
}

test("a merge request is compared with its merge base, beyond the shallow clone, and judged by the target's tip", async () => {
  const { origin, gitlab, first } = await host({ ...shop, ...LENIENT });
  commitOn(origin, "work", withoutDiscount);
  const head = commitOn(origin, "work", { "lineage-delta.yml": "fail_on: never\naccept_label: mine\n" });
  origin.commit({ ...withNewView, ...STRICT });
  gitlab.mergeRequest.labels = ["mine"];
  const { status, log, report } = await runJob(gitlab, mergeRequestPipeline(gitlab, head, { CI_MERGE_REQUEST_DIFF_BASE_SHA: first }));
  assert.is(status, 1, log);
  assert.match(log, `Compared ${head.slice(0, 8)} with ${first.slice(0, 8)}`);
  assert.match(log, "This change edits `accept_label`");
  assert.not.match(log, "dw.big");
  assert.equal(report.map(({ check_name, severity, location }) => [check_name, severity, location.path]), [["missing-column", "critical", "ddl/orders.sql"]]);
  assert.match(gitlab.notes[0].body, `${gitlab.url}/${PROJECT.path}/-/blob/${head}/marts/revenue.sql#L2`);
  assert.match(gitlab.notes[0].body, "Add the label `lineage-delta:accept`");
});

test("a merged result shows the break that only the merge has", async () => {
  const { origin, gitlab } = await host({ "ddl/orders.sql": shop["ddl/orders.sql"] });
  const source = commitOn(origin, "work", withoutDiscount);
  const target = origin.commit(reader("late"));
  origin.git("switch", "--quiet", "--detach");
  origin.git("merge", "--quiet", "--no-ff", "--message=Merge", source);
  const { status, log } = await runJob(gitlab, mergeRequestPipeline(gitlab, origin.git("rev-parse", "HEAD"), {
    CI_MERGE_REQUEST_EVENT_TYPE: "merged_result",
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target,
    CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: source,
  }));
  assert.is(status, 1, log);
  assert.match(gitlab.notes[0].body, "This change breaks `dw.late`");
});

test("a train's car, even a rebased one, answers for itself alone, honours the label and writes no note", async () => {
  const { origin, gitlab } = await host();
  const ahead = commitOn(origin, "train", withoutDiscount);
  commitOn(origin, "train", reader("late"));
  const head = commitOn(origin, "train", withNewView);
  gitlab.mergeRequest.labels = ["sql", "lineage-delta:accept"];
  const { status, log, report } = await runJob(gitlab, mergeRequestPipeline(gitlab, head, {
    CI_MERGE_REQUEST_EVENT_TYPE: "merge_train",
    CI_MERGE_REQUEST_TARGET_BRANCH_SHA: ahead,
  }));
  assert.equal([status, gitlab.writes], [0, []], log);
  assert.equal(report.map(({ severity, location }) => [severity, location.path]), [["info", "marts/late.sql"]]);
});

test("in a fork, the target is the parent's branch, or else the merge base, and never the fork's own", async () => {
  const { origin, gitlab, first } = await host({ ...shop, ...LENIENT });
  const fork = (gitlab.repositories["someone/warehouse"] = origin.clone());
  const head = fork.commit(withoutDiscount);
  origin.commit(STRICT);
  origin.git("fetch", "--quiet", fork.folder, "main:refs/merge-requests/7/head");
  const pipeline = mergeRequestPipeline(gitlab, head, {
    CI_PROJECT_ID: "43", CI_PROJECT_PATH: "someone/warehouse", CI_MERGE_REQUEST_DIFF_BASE_SHA: first, GITLAB_TOKEN: "",
  });
  const withParent = await runJob(gitlab, pipeline);
  assert.equal([withParent.status, withParent.report.length], [1, 1], withParent.log);
  gitlab.repositories[PROJECT.path] = null;
  const alone = await runJob(gitlab, pipeline);
  assert.equal([alone.status, alone.report.length], [0, 1], alone.log);
  assert.match(alone.log, "the settings of the merge base judge the change");
});

test("only the default branch publishes, a push fails on no finding, and its report is an empty baseline", async () => {
  const { origin, gitlab, first } = await host();
  const hub = await startDataHub();
  const run = (branch, before, head) => runJob(gitlab, branchPipeline(branch, before, head, { DATAHUB_GMS_URL: hub.url }));
  const properties = () => hub.aspect("urn:li:dataset:(urn:li:dataPlatform:hive,dw.big,PROD)", "datasetProperties");

  const claim = commitOn(origin, "work", { ...withNewView, ...withoutDiscount, "lineage-delta.yml": "datahub: { default_branch: work }\n" });
  const onBranch = await run("work", NO_COMMIT, claim);
  assert.equal([onBranch.status, Boolean(properties())], [0, false], onBranch.log);
  assert.match(onBranch.log, "[missing-column]");

  const { status, log, report } = await run("main", first, origin.commit({ ...withNewView, ...withoutDiscount }));
  assert.equal([status, report, gitlab.writes], [0, [], []], log);
  assert.match(log, /\[missing-column\][^]*Published/);
  assert.is(properties().externalUrl, `${gitlab.url}/${PROJECT.path}/-/blob/main/marts/big.sql`);
});

test("a project in a folder has paths from the repository's top, and a committed link is not written through", async () => {
  const { origin, gitlab } = await host(inFolder("team a", { ...shop, ...STRICT }));
  const outside = join(createFolder({ file: "untouched" }), "file");
  symlinkSync(outside, join(origin.folder, "gl-code-quality-report.json"));
  const head = commitOn(origin, "work", inFolder("team a", withoutDiscount));
  const { status, log, report } = await runJob(gitlab, mergeRequestPipeline(gitlab, head), { args: ["--config", "team a", "--fail-on", "never"] });
  assert.equal([status, report[0].location.path, readFileSync(outside, "utf8")], [0, "team a/ddl/orders.sql", "untouched"], log);
  assert.match(gitlab.notes[0].body, /^<!-- lineage-delta: team%20a%2Flineage-delta.yml -->/);
});

const sources = [
  ["a schedule publishes everything", { CI_PIPELINE_SOURCE: "schedule" }, ["schedule", "main"]],
  ["a run by hand is no first push", { CI_PIPELINE_SOURCE: "web" }, ["manual", "main"]],
  ["a tag of the default branch's name is no branch", { CI_COMMIT_BRANCH: undefined, CI_COMMIT_TAG: "main" }, ["push", null]],
  ["a child pipeline has its parent's merge request", mergeRequestPipeline({ url: "https://gitlab.test", mergeRequest: {} }, "1".repeat(40), { CI_PIPELINE_SOURCE: "parent_pipeline" }), ["merge-request", undefined]],
];
for (const [rule, variables, expected] of sources) {
  test(rule, () => {
    const { kind, branch } = triggerOf(variablesOf({ url: "https://gitlab.test" }, branchPipeline("main", NO_COMMIT, "1".repeat(40), variables)));
    assert.equal([kind, branch], expected);
  });
}

const unusable = [
  ["outside a pipeline it names the first variable that it lacks", {}, "no usable CI_COMMIT_SHA: It is not set"],
  ["a commit that could pass for an option never reaches git", branchPipeline("main", "--upload-pack=x", "1".repeat(40)), "no usable CI_COMMIT_BEFORE_SHA"],
  ["a job without a clone is told why", branchPipeline("main", NO_COMMIT, "1".repeat(40)), "Set GIT_STRATEGY"],
];
for (const [rule, pipeline, message] of unusable) {
  test(rule, async () => {
    const { status, stderr } = await runCli(createFolder(), ["gitlab"], { env: variablesOf({ url: "http://127.0.0.1:1" }, pipeline) });
    assert.is(status, 2);
    assert.match(stderr, message);
  });
}

test.run();
