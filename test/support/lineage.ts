import { test } from "uvu";
import * as assert from "uvu/assert";
import { analyzeFiles } from "../../src/lineage/analyze.js";
import { innerExpressions } from "../../src/lineage/derivations.js";

/** `sql` is one file's text, or texts by path. */
export function analysisOf(sql, options = {}, knownSchemas?) {
  const texts = typeof sql === "string" ? { "case.sql": sql } : sql;
  const files = Object.entries(texts).map(([path, text]) => ({ path, text: String(text) }));
  return analyzeFiles(files, options, knownSchemas);
}

/** A dataset's facts as data that can be compared, with what is otherwise worked out on demand. */
export function plainFacts(dataset) {
  const spelt = (write) => ({ ...write, clauses: write.clauses() });
  const columns = dataset.columns.map((column) => ({
    ...column,
    derivations: column.derivations.map((each) => ({ ...each, inputs: innerExpressions(each), write: spelt(each.write) })),
  }));
  return { ...dataset, columns, writes: dataset.writes.map(spelt) };
}

const short = (name) => name.replace(/^(default|public|dbo)\./, "");
const refs = (columns) => columns.map(({ dataset, column }) => `${short(dataset)}.${column}`);

const facets = {
  /** `dst.x < src.a src.b` for each column that has sources. */
  edges: (datasets) =>
    datasets.flatMap(({ name, columns }) =>
      columns.filter(({ sources }) => sources.length > 0).map((column) => `${short(name)}.${column.name} < ${refs(column.sources).join(" ")}`),
    ),
  upstreams: (datasets) =>
    datasets.filter(({ upstreams }) => upstreams.length > 0).map(({ name, upstreams }) => `${short(name)} < ${upstreams.map(short).join(" ")}`),
  datasets: (datasets) => datasets.map(({ name }) => short(name)),
  uses: (datasets) => datasets.flatMap(({ uses }) => refs(uses)),
  mentions: (datasets) => datasets.flatMap(({ mentions }) => refs(mentions)),
  /** `dst(x, y?, …)`: `?` is assumed, and `…` stands for columns that are not known. */
  columns: (datasets) =>
    datasets.filter(({ kind }) => kind !== "external").map(({ name, columns, complete }) => {
      const names = columns.map((column) => column.name + (column.assumed ? "?" : ""));
      return `${short(name)}(${[...names, ...(complete ? [] : ["…"])].join(", ")})`;
    }),
  uncertain: (datasets) => datasets.filter(({ uncertain }) => uncertain).map(({ name }) => short(name)),
};

/**
 * Each row is [the rule in words, SQL, what is expected]. What is expected is a list of edges, or an object with any
 * of the facets above, `options`, `known` schemas, and the `codes` of the diagnostics, of which there are otherwise none.
 */
export function checkRows(rows, defaults = {}) {
  for (const [rule, sql, expectation] of rows) {
    const { options, known, codes = [], ...expected } = Array.isArray(expectation) ? { edges: expectation } : expectation;
    test(rule, async () => {
      const { schema = "", ...shared } = defaults;
      const files = typeof sql === "string" ? { "case.sql": sql } : sql;
      const { datasets, diagnostics } = await analysisOf(schema ? { "schema.sql": schema, ...files } : files, { ...shared, ...options }, known);
      const found = diagnostics.map(({ code }) => code);
      assert.equal(found, codes, `diagnostics: ${diagnostics.map(({ message }) => message).join("; ")}`);
      const own = [...datasets.values()].filter((dataset) => dataset.writes.length > 0 || !dataset.files.includes("schema.sql"));
      for (const [facet, wanted] of Object.entries(expected)) assert.equal(facets[facet](own), wanted);
    });
  }
}
