import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { toLineage } from "../../src/lineage/public.js";
import { lineageAsMarkdown } from "../../src/report/markdown/lineage.js";
import { reviewAsMarkdown } from "../../src/report/markdown/review.js";
import { lineageAsMermaid } from "../../src/report/mermaid/lineage.js";
import { reviewAsMermaid } from "../../src/report/mermaid/review.js";
import { launchBrowser } from "../support/browser.js";
import { reviewOf } from "../support/delta.js";
import { dashboard, removal, shop, withOutside } from "../support/reviews.js";
import { prepare, show, textsOf } from "../support/rendered.js";

const browser = await launchBrowser();
const page = await prepare(await browser.newPage());
test.after(() => browser.close());

test("the verdict, the findings, the graph, what lies outside and the details come in that order", async () => {
  await show(page, reviewAsMarkdown(await withOutside(reviewOf(shop, removal), { assets: [dashboard], gaps: ["Tags could not be read."] })));
  const parts = await page.$$eval("article > *", (elements) => elements.map(({ localName }) => localName));
  assert.equal(parts, ["h3", "p", "blockquote", "p", "div", "table", "details", "details"]);
  assert.equal(await textsOf(page, "article > table td"), ["Sales", "dashboard", "finance", "dw.total"]);
  assert.equal(await textsOf(page, ".node b"), ["dw.orders", "dw.net", "dw.total", "Sales"]);
  assert.is((await textsOf(page, ".flowchart-link")).length, 3);
});

const hostileNames = [
  "a|b", "a\\|b", "`", "```mermaid", "`a` b", "@team", "(@org/team)", "#12", ":tada:", "</details>", "<!--", "-->", "<img src=x>", "</code>",
  "::error::", "##[error]", "a\n\n# b", "a\r\n| b |", "\u001b[31m", "\u202Eabc", "**a**", "_a_", "~~a~~", "[a](https://x.test)", "a]", "![a]",
  "www.x.test", "https://x.test/a", "a@x.test", "&amp;", "#35;", '"', "end", "a\\", "$$a$$", "%%{init:{}}%%", "fa:fa-car", "direction tb",
  "a\\nb", "<br>", "1. a", "订单 金额", "😀",
];
const shown = (name) => name.replace(/\s+/g, " ").trim().replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");

/** Every place where users' text enters a report holds the name. */
async function reportsWith(name) {
  const quoted = `\`${name.replaceAll("`", "``")}\``;
  const files = {
    [`${name}/t.sql`]: `CREATE TABLE dw.${quoted} (id INT, ${quoted} INT)`,
    [`${name}/v.sql`]: `CREATE VIEW bi.v AS SELECT ${quoted} AS x FROM dw.${quoted}`,
  };
  const edit = { [`${name}/t.sql`]: `CREATE TABLE dw.${quoted} (id INT)` };
  const asset = { ...dashboard, name, type: name, owners: [name], url: `https://hub.test/${name}`, via: "bi.v" };
  const review = await withOutside(reviewOf(files, edit), { assets: [asset], gaps: [name] });
  const lineage = toLineage(review.before);
  lineage.datasets[0].comment = `About ${name}`;
  return `${reviewAsMarkdown(review, { urlOf: ({ file }) => `https://hub.test/${file}`, acceptedBy: name })}\n\n${lineageAsMarkdown(lineage)}`;
}

/** The page's elements, but for code and the insides of diagrams; and its text, but for the same. */
async function structureOf(markdown) {
  await show(page, markdown);
  return page.$eval("article", (article) => {
    const copy = article.cloneNode(true);
    const labels = [...copy.querySelectorAll(".nodeLabel")].map((label) => [...label.querySelectorAll("*")].map(({ localName }) => localName));
    for (const element of copy.querySelectorAll("svg, code:not(:has(*))")) element.remove();
    return { outline: [...copy.querySelectorAll("*")].map(({ localName }) => localName), labels, prose: copy.textContent };
  });
}

const { outline, labels } = await structureOf(await reportsWith("plain"));

async function assertStaysText(name) {
  const markdown = await reportsWith(name);
  const { prose, ...structure } = await structureOf(markdown);
  assert.equal(structure, { outline, labels }, markdown);
  assert.not.match(prose, /@|#\d|:\w+:|\$/, "GitHub reads mentions, references, emoji and formulas outside code");
  assert.not.match(markdown, /^\s*::|##\[|[^\P{Cc}\n]/mu);
  assert.is((await textsOf(page, "article > table td"))[0], shown(name));
  const titles = await textsOf(page, ".node b");
  assert.ok(titles.some((title) => title.replaceAll("\u2060", "") === shown(name)), markdown);
}

for (const name of hostileNames) test(`${JSON.stringify(name)} stays text`, () => assertStaysText(name));

test("runs of hostile names stay text", async () => {
  const names = fc.array(fc.constantFrom(" a ", ...hostileNames), { minLength: 2, maxLength: 3 }).map((parts) => parts.join(""));
  await fc.assert(fc.asyncProperty(names, assertStaysText), { seed: 4, numRuns: 10 });
});

test("only a web address becomes a link", async () => {
  await show(page, reviewAsMarkdown(await withOutside(reviewOf(shop, removal), { assets: [{ ...dashboard, url: "javascript:alert(1)" }], gaps: [] })));
  assert.is((await textsOf(page, "article a")).length, 0);
});

/** 500 views, each of which reads the three before it. */
function warehouse(nameOf, value) {
  const table = (n) => (n < 0 ? "dw.orders" : `dw.\`${nameOf(n)}\``);
  const view = (n) => `CREATE VIEW ${table(n)} AS SELECT a.id, ${value} AS \`${nameOf(0)}\`
    FROM ${table(n - 1)} a, ${table(n - 2)} b, ${table(n - 3)} c, dw.orders o`;
  return Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`${n}.sql`, view(n)]));
}

async function assertMermaidAccepts(graph) {
  assert.ok(graph.length <= 50_000, "Mermaid's parser does not check the length");
  assert.is((await page.evaluate((text) => mermaid.parse(text), graph)).diagramType, "flowchart-v2");
}

for (const [names, nameOf] of [["short", (n) => `v${n}`], ["long and costly", (n) => `${n}${"😀|".repeat(200)}`]]) {
  test(`500 changed files with ${names} names stay within every limit, and the break stays in sight`, async () => {
    const review = await reviewOf({ ...shop, ...warehouse(nameOf, "o.amount") }, { ...removal, ...warehouse(nameOf, "o.id") });
    for (const mostBytes of [10_000, 60_000, 900_000]) {
      const markdown = reviewAsMarkdown(review, { mostBytes });
      assert.ok(Buffer.byteLength(markdown) <= mostBytes);
      assert.match(markdown, /^### ❌ This change breaks `dw.net`\n\n❌ .*`net.sql:1`/);
      assert.is(markdown.split("<details>").length, markdown.split("</details>").length);
    }
    const comment = reviewAsMarkdown(review, { mostBytes: 60_000 });
    assert.match(comment, /… and \d+ more/);
    assert.ok(Buffer.byteLength(comment) > 40_000, "the room is used");
    for (const graph of [reviewAsMermaid(review), reviewAsMermaid(review, 20), lineageAsMermaid(toLineage(review.after))]) {
      await assertMermaidAccepts(graph);
      assert.match(graph, /\d+ more nodes not drawn/);
    }
    assert.match(reviewAsMermaid(review, 2), /dw\.orders[^]*dw\.net[^]*n0 --> n1/);
  });
}

test("Mermaid accepts the graph of nothing", async () => {
  await assertMermaidAccepts(lineageAsMermaid({ datasets: [], diagnostics: [] }));
  await assertMermaidAccepts(reviewAsMermaid(await reviewOf(shop, {})));
});

test.run();
