// Themes, contrast and what axe-core checks.
import axe from "axe-core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { changeMapOf, check, lines, mapOf, shop } from "../../support/map.js";

const readers = Array.from({ length: 14 }, (_, n) => `CREATE VIEW bi.r${n} AS SELECT net FROM dw.paid;`);
const warehouse = mapOf({ ...shop, "more.sql": lines(...readers, "CREATE VIEW bi.bad AS SELECT nothing FROM ods.orders;", "INSERT INTO ${x} SELECT a FROM ext.t;") });
const change = changeMapOf(shop, {
  "orders.sql": "CREATE TABLE ods.orders (id BIGINT, amount INT, status STRING, note STRING);",
  "total.sql": "CREATE VIEW dw.total AS SELECT max(net) AS total FROM dw.paid;",
  "new.sql": "CREATE VIEW dw.new AS SELECT a FROM ext.t;",
});

/** Between them, these have every kind of card, row, list and mark. */
const views = [
  [warehouse, ["", "#database=bi", "#table=dw.paid&from=ods.orders&to=dw.paid&file=paid.sql&line=4", "#table=ods.orders&column=id"]],
  [change, ["", "#table=ods.orders&column=discount", "#table=ods.orders&column=note"]],
];

const isDark = (reader) => reader.page.evaluate("Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]) < 128");

/** axe-core cannot tell what lies behind a text in SVG. This finds the shape or element there, and applies WCAG's formula. */
function contrasts() {
  const luminance = (colour) =>
    colour.match(/[\d.]+/g).slice(0, 3).map((part) => part / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
      .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0);
  const ratio = (...colours) => Math.max(...colours.map((each) => luminance(each) + 0.05)) / Math.min(...colours.map((each) => luminance(each) + 0.05));
  const opacity = (element) => (element ? getComputedStyle(element).opacity * opacity(element.parentElement) : 1);
  return [...document.querySelectorAll(".picture text")].map((text) => {
    const shapes = [text.parentElement.querySelector("rect"), text.closest(".card")?.querySelector(".body")];
    const behind = shapes.map((shape) => shape && getComputedStyle(shape).fill).find((fill) => fill && fill !== "none");
    return { text: text.textContent, ratio: opacity(text) < 1 ? 0 : ratio(getComputedStyle(text).fill, behind) };
  });
}

async function faultsOf(reader) {
  const serious = await reader.page.evaluate(async () => {
    const { violations, passes } = await window.axe.run();
    if (!passes.some(({ id }) => id === "color-contrast")) return ["axe-core checked no contrast"];
    return violations.filter(({ impact }) => impact === "serious" || impact === "critical").map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  const texts = await reader.page.evaluate(contrasts);
  assert.ok(texts.length > 5);
  return [...serious, ...texts.filter(({ ratio }) => !(ratio >= 4.5)).map(({ text, ratio }) => `${text}: ${ratio}`)];
}

for (const theme of ["light", "dark"]) {
  check(`in ${theme}, axe-core finds nothing serious, and all text has a contrast of 4.5:1`, async (reader) => {
    for (const [map, addresses] of views) {
      await reader.open(map);
      await reader.page.evaluate(`${axe.source}; document.documentElement.style.colorScheme = "${theme}"`);
      assert.is(await isDark(reader), theme === "dark");
      for (const address of addresses) {
        if (address) await reader.follow(() => reader.page.evaluate((hash) => (location.hash = hash), address));
        assert.equal(await faultsOf(reader), [], address);
      }
      await reader.page.keyboard.type("/id");
      assert.equal(await faultsOf(reader), [], "search");
    }
  });
}

check("it follows the system's light or dark, until a button chooses the other for good", async (reader) => {
  // Firefox's driver cannot set the system's theme.
  if (reader.browser === "chromium") await reader.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await reader.open(warehouse);
  const system = await reader.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches");
  assert.is(await isDark(reader), system);
  await reader.click("button", "◐");
  assert.is(await isDark(reader), !system);
  await reader.reload();
  assert.is(await isDark(reader), !system);
});

test.run();
