// How a reader gets around: choosing, unfolding, the keyboard, the history and search.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { check, lines, mapOf, shop } from "../../support/map.js";

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const shopMap = mapOf(shop);
const LONG = `sum(${times(30, (n) => `amount_${n}`).join(" + ")})`;
const wide = mapOf({
  "wide.sql": lines(
    `CREATE TABLE dw.wide (${times(80, (n) => `c${n} INT`)}, \`${LONG}\` INT);`,
    ...times(20, (n) => `CREATE VIEW dw.r${n} AS SELECT ${times(8, (m) => `c0 + ${m} AS v${m}`)} FROM dw.wide;`),
    ...times(50, (n) => `CREATE VIEW dw.s${n + 1} AS SELECT x FROM dw.s${n};`),
    ...times(400, (n) => `CREATE VIEW dw.d${n} AS SELECT day FROM dw.calendar;`),
  ),
});
const focused = (reader) => reader.text(".picture :focus > title");

check("a click on a column lights up its whole path, and the address keeps it", async (reader) => {
  const path = ["bi.far.total", "dw.paid.net", "dw.total.total", "ods.orders.amount", "ods.orders.discount"];
  await reader.open(shopMap, "#table=dw.paid");
  await reader.choose(".row", "dw.paid.net");
  assert.equal(await reader.names(".row.lit"), path);
  assert.is((await reader.names(".edge.lit")).length, 4);
  await reader.reload();
  assert.equal(await reader.names(".row.lit"), path);
});

check("a long list is grouped by table, and unfolds", async (reader) => {
  await reader.open(wide, "#table=dw.wide&column=c0");
  assert.is((await reader.list("Goes to", "h3")).length, 8);
  await reader.click(".more", "Show 12 more");
  assert.equal((await reader.list("Goes to", "h3")).sort(), times(20, (n) => `dw.r${n}`).sort());
  await reader.click(".more", "Show 3 more");
  assert.equal((await reader.list("Goes to", "h3, .entry span")).slice(0, 10), ["dw.r0", ...times(8, (m) => `v${m}`), "dw.r1"]);
});

check("a long name stays within its card, and is shown whole on focus and on hover", async (reader) => {
  await reader.open(wide, `#${new URLSearchParams({ table: "dw.wide", column: LONG })}`);
  const [name, card, other] = await reader.page.evaluate(() =>
    ["[aria-current] .name", ".chosen .body", ".card:not(.chosen) .body"].map((part) => document.querySelector(part).getBoundingClientRect().toJSON()));
  assert.ok(name.left > card.left && name.right < card.right);
  assert.is(Math.round(card.width), Math.round(other.width));
  assert.match(await reader.text("[aria-current] .name"), /^sum\(amount.*….*29\)$/);
  assert.is(await reader.text(".full-name:not([hidden])"), `dw.wide.${LONG}`);
  await (await reader.find(".row", "dw.wide.c38")).hover();
  assert.is(await reader.text(".full-name:not([hidden])"), undefined);
  await reader.page.hover("[aria-current]");
  assert.is(await reader.text(".full-name:not([hidden])"), `dw.wide.${LONG}`);
});

check("All steps, +8 and 41 more columns open what they count", async (reader) => {
  await reader.open(wide, "#table=dw.s0");
  assert.equal(await reader.names(".heading"), ["dw.s0", "dw.s1", "dw.s2"]);
  await reader.follow(() => reader.page.select("select", "Infinity"));
  assert.is((await reader.names(".heading")).length, 51);

  await reader.open(wide, "#table=dw.wide");
  assert.is((await reader.names(".heading")).length, 13);
  await reader.choose(".stub text", "+8");
  assert.is((await reader.names(".heading")).length, 21);
  await reader.choose(".rest", "41 more columns");
  assert.is((await reader.names(".chosen .row")).length, 81);
  assert.ok(await reader.isInSight(".row", "dw.wide.c40"));
  assert.equal(await reader.texts(".stub, .chosen .rest"), []);
});

check("what is too much to draw is said to be so, and is listed", async (reader) => {
  await reader.open(wide, "#table=dw.d7&depth=1");
  await reader.choose(".stub text", "+399");
  assert.is(await reader.text(".caption"), "299 of the 400 tables that read dw.calendar. The panel lists them all.");
  await reader.page.$eval(".more:not([hidden])", (more) => {
    while (!more.hidden) more.click();
  });
  assert.is((await reader.list("Read by")).length, 400);
});

const crossing = mapOf({
  "a.sql": lines(
    "CREATE TABLE d.s (a INT, b INT);", "CREATE VIEW d.m AS SELECT b AS from_b, a AS from_a FROM d.s;",
    "CREATE VIEW d.t AS SELECT from_a + from_b AS x FROM d.m;", "CREATE VIEW d.u AS SELECT 1 AS one FROM d.t WHERE x > 0;",
  ),
});

check("the arrow keys take the edges of the lit path, and reach all of it", async (reader) => {
  await reader.open(crossing, "#table=d.t&column=x");
  const visited = [];
  for (const key of ["Right", "Left", "Up", "Left", "Down", "Right", "Right"]) {
    await reader.press(`Arrow${key}`);
    visited.push(await focused(reader));
  }
  assert.equal(visited, ["d.u", "d.t.x", "d.m.from_a", "d.s.a", "d.s.b", "d.m.from_b", "d.t.x"]);
});

check("the keyboard alone searches, chooses and steps back", async (reader) => {
  await reader.open(shopMap);
  const steps = [["/ORDERS disc", "Enter"], ["", "ArrowRight", "Enter"], ["", "Escape"], ["", "ArrowDown", "Enter"], ["", "Escape"], ["", "Escape"], ["", "Escape"]];
  const titles = [];
  for (const [text, ...keys] of steps) {
    await reader.page.keyboard.type(text);
    await reader.follow(() => reader.press(...keys));
    titles.push(await reader.text("h1"));
  }
  assert.equal(titles, ["ods.orders.discount", "dw.paid.net", "dw.paid", "dw.paid.id", "dw.paid", "dw", "Lineage map"]);
});

check("Back returns to the same zoom, position, unfolded list and search", async (reader) => {
  const place = () => reader.page.evaluate(() => ({
    card: document.querySelector(".card").getBoundingClientRect().toJSON(),
    top: document.querySelector(".panel").scrollTop,
    entries: document.querySelectorAll(".entry").length,
  }));
  await reader.open(wide, "#table=dw.wide");
  await reader.page.keyboard.type("++");
  await reader.page.$eval(".viewport", (viewport) => viewport.scrollBy(40, 300));
  await reader.click(".more", "Show 73 more");
  await (await reader.find(".entry", "c70")).scrollIntoView();
  const left = await place();
  assert.ok(left.top > 500);
  await reader.choose(".entry", "c70");
  await reader.back();
  assert.equal(await place(), left);

  await reader.page.keyboard.type("/dw.s1");
  await reader.choose(".entry", "dw.s12");
  await reader.back();
  assert.is(await reader.page.$eval("input", ({ value }) => value), "dw.s1");
  assert.is((await reader.list("Tables", ".entry span"))[0], "dw.s1");
});

check("a shared link shows its edge on screen, however far it is from the chosen table", async (reader) => {
  for (const [address, edge] of [
    ["#table=dw.s0&depth=Infinity&from=dw.s48&to=dw.s49", "dw.s48 → dw.s49"],
    ["#table=dw.calendar&from=dw.calendar&to=dw.d399", "dw.calendar → dw.d399"],
    ["#table=dw.wide&column=c0&from=dw.wide&from-column=c0&to=dw.r9&to-column=v7", "dw.wide.c0 → dw.r9.v7"],
  ]) {
    await reader.open(wide, address);
    assert.ok(await reader.isInSight(".edge.chosen", edge), address);
  }
});

check("a link to what the map no longer has says so", async (reader) => {
  await reader.open(shopMap, "#table=dw.paid&column=gone");
  assert.equal(await reader.texts(".caption, h1"), ["This map has no dw.paid.gone.", "dw.paid"]);
});

check("a drag moves the picture and chooses nothing", async (reader) => {
  await reader.open(shopMap, "#table=dw.paid");
  await reader.page.keyboard.type("+++");
  const row = await reader.find(".row", "dw.paid.net");
  const { mouse } = reader.page;
  const start = await row.boundingBox();
  const [x, y] = [Math.round(start.x + 100), Math.round(start.y + 5)];
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x - 60, y, { steps: 3 });
  await mouse.up();
  assert.is(Math.round(start.x - (await row.boundingBox()).x), 60);
  assert.is(await reader.address(), "#table=dw.paid");
});

const namesakes = mapOf({
  "a.sql": lines(
    "CREATE TABLE archive.orders (id INT);", "CREATE TABLE backup.orders_2019 (id INT);", "CREATE TABLE dw.orders_daily (id INT);",
    "CREATE TABLE shop.orders (id INT, customer_id INT);", "CREATE VIEW bi.v AS SELECT o.id FROM shop.orders o, dw.orders_daily d;",
  ),
});

check("search puts the tables that matter first, and forgives a typo", async (reader) => {
  const ranked = ["shop.orders", "archive.orders", "dw.orders_daily", "backup.orders_2019"];
  await reader.open(namesakes);
  for (const [query, list, expected] of [
    ["orders", "Tables", ranked], ["ordres", "Tables", ranked], ["shop.oders", "Tables", ["shop.orders"]],
    ["custmer", "Columns", ["customer_id"]], ["zebra", "Tables", []],
  ]) {
    await reader.page.keyboard.type(`/${query}`);
    assert.equal(await reader.list(list, ".entry span"), expected, query);
    await reader.press("Escape");
  }
  await reader.page.keyboard.type("/ordres");
  assert.is(await reader.text(".remark"), "No name has that. These have “orders”.");
});

test.run();
