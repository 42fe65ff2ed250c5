// The answers of real engines, which .ci/checks/spark.sh and hive.sh record.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { analysisOf } from "../support/lineage.js";
import { casesOf, textOf, verdictOn } from "./cases.js";

/** Makes the query at the end of a script into a view, and gives that view's columns. */
async function outputsOf(script, dialect) {
  const statements = script.split("; ");
  const query = statements.pop();
  const text = `${textOf(`${dialect}/tables.sql`)} ${statements.join(";")}; CREATE VIEW result AS ${query}`;
  const { datasets, diagnostics } = await analysisOf(text, { dialect });
  assert.equal(
    diagnostics.map(({ message }) => message),
    [],
  );
  return datasets.get("default.result").columns.map(({ name, type }) => [name, type]);
}

for (const dialect of ["spark", "hive"]) {
  const recorded = textOf(`${dialect}/recorded.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test(`every case has an answer from ${dialect}`, () => {
    assert.equal(
      recorded.map(([script]) => script),
      casesOf(dialect),
    );
  });

  const types = { right: 0, wrong: 0, unknown: 0 };
  for (const [script, columns] of recorded) {
    test(`${dialect}: ${script}`, async () => {
      const outputs = await outputsOf(script, dialect);
      // Names in a lineage are lower case, and Hive's type checker records none for a plain expression.
      const expected = columns.map(([name, type], position) => [name?.toLowerCase() ?? outputs[position][0], type]);
      for (const [position, [, type]] of expected.entries()) types[verdictOn(outputs[position]?.[1] ?? null, type)]++;
      assert.equal(outputs, expected);
    });
  }

  test(`the manual gives the numbers of right, wrong and unknown types for ${dialect}`, () => {
    const counts = Object.values(types).map((count) => count.toLocaleString("en"));
    assert.match(textOf("../../docs/accuracy.md").toLowerCase(), `| the ${dialect} cases | ${counts.join(" | ")} |`);
  });
}

test.run();
