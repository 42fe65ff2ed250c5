// RUNS=200 SEED=7 node --import tsx test/history/equals-diff.test.ts searches further.
import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { log } from "../../src/history/log.js";
import { openProject } from "../../src/project/project.js";
import { revisionAt } from "../../src/project/revision.js";
import { reviewAsText } from "../../src/report/text/review.js";
import { reviewChange } from "../../src/review/review.js";
import { dbtHistories } from "../support/dbt-histories.js";
import { hostHistories } from "../support/host-histories.js";
import { programHistories } from "../support/programs.js";
import { createRepository } from "../support/repository.js";
import { routineHistories } from "../support/routine-histories.js";
import { histories } from "../support/warehouse.js";

const seed = Number(process.env.SEED ?? 1);
const told = async (review) => ({ ...review.delta, verdict: review.verdict, text: await reviewAsText(review, { color: false }) });

/** The last commits are made on a branch from the first, so that the walk has to jump. */
function repositoryOf(commits) {
  const repository = createRepository();
  const ids = commits.map((files) => repository.commit(files));
  repository.git("switch", "--quiet", "--create", "side", ids[0]);
  for (const files of commits.slice(-2)) repository.commit(files);
  return repository;
}

async function checkHistory(commits) {
  const repository = repositoryOf(commits);
  const project = openProject({ cwd: repository.folder });
  const listed = new Map();
  for await (const { entry } of log(project, { revisions: ["main", "side"] }))
    if (entry) listed.set(entry.commit.id, await told({ ...entry.review, delta: entry.delta }));
  for (const line of repository.git("rev-list", "--parents", "main", "side").split("\n")) {
    const [id, parent = null] = line.split(" ");
    const base = revisionAt(parent);
    const expected = await told(await reviewChange(project, { base, head: revisionAt(id), target: parent ? base : undefined }));
    deepStrictEqual(listed.get(id), expected.changes.length + expected.findings.length > 0 ? expected : undefined);
  }
  return listed.size;
}

const subjects = { hive: histories("hive"), postgres: histories("postgres"), "a dbt project": dbtHistories, programs: programHistories, "scripts and notebooks": hostHistories, routines: routineHistories };
for (const [subject, arbitrary] of Object.entries(subjects)) {
  test(`log says of each commit what diff says, in ${subject}`, async () => {
    const numRuns = Number(process.env.RUNS ?? (subject === "hive" ? 3 : 1));
    let listed = 0;
    const property = fc.asyncProperty(arbitrary, async (commits) => void (listed += await checkHistory(commits)));
    await fc.assert(property, { numRuns, seed, includeErrorInReport: true });
    assert.ok(listed > numRuns, "no commit but the first changed anything");
  });
}

test.run();
