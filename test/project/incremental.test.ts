// RUNS=2000 SEED=7 node --import tsx test/project/incremental.test.ts searches further.
import { deepStrictEqual } from "node:assert";
import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compare } from "../../src/delta/compare.js";
import { analyzeRevision } from "../../src/project/analyze.js";
import { compareRevisions } from "../../src/project/compare.js";
import { openProject } from "../../src/project/project.js";
import { dbtHistories } from "../support/dbt-histories.js";
import { hostHistories } from "../support/host-histories.js";
import { plainFacts } from "../support/lineage.js";
import { programHistories } from "../support/programs.js";
import { createRepository } from "../support/repository.js";
import { historiesOfOtherNames } from "../support/other-names.js";
import { routineHistories } from "../support/routine-histories.js";
import { histories } from "../support/warehouse.js";

const seed = Number(process.env.SEED ?? 1);

/** What the repository says of a dataset, without the columns that only its readers tell of. */
function factsOf(analysis, name) {
  const dataset = analysis.datasets.get(name);
  if (!dataset || dataset.kind === "external") return undefined;
  return plainFacts({ ...dataset, columns: dataset.columns.filter(({ evidence }) => evidence !== "read") });
}

async function checkStep(repository, older, newer, tally) {
  const project = openProject({ cwd: repository.folder });
  const { delta, whole, ...partial } = await compareRevisions(project, older.revision, newer.revision);
  const [before, after] = [older.analysis, newer.analysis];
  const edited = new Set(
    repository.git("diff", "--name-only", "--no-renames", older.revision.id, newer.revision.id).split("\n"),
  );
  deepStrictEqual(
    delta,
    compare({ before, after, files: delta.files, edited, texts: newer.texts, olderTexts: older.texts, options: newer.options }),
  );

  for (const name of new Set([...before.datasets.keys(), ...after.datasets.keys()])) {
    const full = [factsOf(before, name), factsOf(after, name)];
    if (whole.has(name)) deepStrictEqual([factsOf(partial.before, name), factsOf(partial.after, name)], full);
    else deepStrictEqual(full[0], full[1]);
  }
  if (delta.files.parsed.length < newer.texts.size && delta.changes.length > 0) tally.partial++;
  if (delta.findings.length > 0 && delta.impact.length > 0) tally.breaking++;
}

async function checkHistories(arbitrary, runs) {
  const tally = { partial: 0, breaking: 0 };
  await fc.assert(
    fc.asyncProperty(arbitrary, async (commits) => {
      const repository = createRepository();
      let older;
      for (const files of commits) {
        const revision = { kind: "commit", id: repository.commit(files) } as const;
        const newer = { revision, ...(await analyzeRevision(openProject({ cwd: repository.folder }), revision)) };
        if (older) await checkStep(repository, older, newer, tally);
        older = newer;
      }
    }),
    { numRuns: runs, seed, includeErrorInReport: true },
  );
  return tally;
}

const subjects = { hive: histories("hive"), postgres: histories("postgres"), "a dbt project": dbtHistories, programs: programHistories, "scripts and notebooks": hostHistories };
for (const [subject, arbitrary] of Object.entries(subjects)) {
  test(`the incremental delta is that of two full analyses, in ${subject}`, async () => {
    const numRuns = Number(process.env.RUNS ?? ([dbtHistories, programHistories, hostHistories].includes(arbitrary) ? 3 : 12));
    const tally = await checkHistories(arbitrary, numRuns);
    assert.ok(
      tally.partial > numRuns / 2 && tally.breaking > 0,
      `too few cases say anything: ${JSON.stringify(tally)}`,
    );
  });
}

for (const [names, dialect] of Object.entries({ synonyms: "oracle", stages: "snowflake", shards: "bigquery" })) {
  test(`so it is with ${names}`, async () => {
    const { partial } = await checkHistories(historiesOfOtherNames(dialect), Number(process.env.RUNS ?? 3));
    assert.ok(partial > 0, "no case left a file unparsed");
  });
}

test("and with functions, procedures and triggers", async () => {
  const { partial, breaking } = await checkHistories(routineHistories, Number(process.env.RUNS ?? 8));
  assert.ok(partial > 0 && breaking > 0, "too few cases say anything");
});

test.run();
