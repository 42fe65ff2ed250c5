// What can be taken out of the map, and that users' text stays text there too.
import { execFileSync } from "node:child_process";
import { parseXml } from "@rgrove/parse-xml";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { check, lines, mapOf, shop } from "../../support/map.js";

const times = (length, make) => Array.from({ length }, (_, n) => make(n));
const shopMap = mapOf(shop);
const chain = mapOf({ "a.sql": lines(...times(12, (n) => `CREATE VIEW dw.s${n + 1} AS SELECT x FROM dw.s${n};`), `CREATE TABLE dw.s0 (x INT, ${times(150, (n) => `col${n} INT`)});`) });
const WHOLE_CHAIN = "#table=dw.s0&depth=Infinity";

const elementsOf = (node) => [node, ...node.children.filter(({ type }) => type === "element").flatMap(elementsOf)];
const svgElements = (bytes) => elementsOf(parseXml(String(bytes)).root);

check("the SVG holds the whole picture, with its colours and without the page's links", async (reader) => {
  await reader.open(chain, "#table=dw.s0&column=x");
  assert.not.ok(await reader.isInSight(".heading", "dw.s12"));
  const { name, bytes } = await reader.save("Save SVG");
  const elements = svgElements(bytes);
  assert.is(name, "dw.s0.x-lineage.svg");
  assert.equal([...new Set(elements.map(({ name }) => name))].sort(), ["g", "path", "rect", "svg", "text", "title"]);
  assert.equal(elements.filter(({ name, text }) => name === "text" && /^s\d/.test(text)).map(({ text }) => text), times(13, (n) => `s${n}`));
  const accent = await reader.page.$eval(".edge.lit .line", (line) => getComputedStyle(line).stroke);
  assert.match(accent, /^rgb\(/);
  assert.is(elements.filter(({ name, attributes }) => name === "path" && attributes.stroke === accent).length, 12);
});

check("the PNG is the whole picture at twice its size", async (reader) => {
  await reader.open(chain, "#table=dw.s12&column=x");
  const { bytes } = await reader.save("Save PNG");
  const { size, drawn, expected } = await reader.page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const [picture, row] = [".picture", "[aria-current] rect"].map((part) => document.querySelector(part));
    const { width, height } = picture.viewBox.baseVal;
    const [frame, box] = [picture, row].map((each) => each.getBoundingClientRect());
    const scale = image.width / frame.width;
    const pixel = context.getImageData((box.x + box.width / 2 - frame.x) * scale, (box.y + box.height / 2 - frame.y) * scale, 1, 1).data;
    return { size: [image.width / width, image.height / height], drawn: `rgb(${pixel.slice(0, 3).join(", ")})`, expected: getComputedStyle(row).fill };
  }, bytes.toString("base64"));
  assert.equal(size, [2, 2]);
  assert.is(drawn, expected);
});

check("the lists are saved and copied as CSV", async (reader) => {
  const csv = lines(
    "list,name,column,note,sql,file,line",
    "Computed as,,,,amount - discount,paid.sql,3",
    'Comes from,ods.orders,amount,int,"amount INT,",orders.sql,3',
    'Comes from,ods.orders,discount,int,"discount INT,",orders.sql,4',
    "Goes to,dw.total,total,bigint,sum(net),total.sql,1",
    "Goes to,bi.far,total,bigint,total,far.sql,1", "",
  );
  await reader.open(shopMap, "#table=dw.paid&column=net");
  assert.is(String((await reader.save("Save CSV")).bytes), `\uFEFF${csv}`);
  await reader.click("button", "Copy");
  await reader.page.waitForSelector(".caption:not(:empty)");
  await reader.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()");
  await reader.page.keyboard.down("Control");
  await reader.press("v");
  await reader.page.keyboard.up("Control");
  assert.is(await reader.page.$eval("textarea", ({ value }) => value), csv);

  await reader.open(chain, "#table=dw.s0");
  assert.is(String((await reader.save("Save CSV")).bytes).match(/^Columns,/gm).length, 151);
});

check("the page prints whole: the picture beyond the window, and the lists to their ends", async (reader) => {
  await reader.open(chain, WHOLE_CHAIN);
  const printed = String(execFileSync("pdftotext", ["-raw", "-", "-"], { input: await reader.page.pdf({ format: "A4" }) }));
  const [firstSheet] = printed.split("\f");
  // Only a card has a table's name without its database.
  for (const name of times(13, (n) => `s${n}`)) assert.match(firstSheet, new RegExp(`(^|\\s)${name}\\s`));
  for (const name of times(150, (n) => `col${n}`)) assert.match(printed, new RegExp(`${name} int`));
  assert.not.match(printed, /Save SVG|Show \d+ more/);
});

const names = [
  "</script><script>alert(1)</script>", "<!--<script>", '"><img src=x onerror=alert(2)>', "__proto__", "constructor",
  "a&column=b#c%zz+", "javascript:alert(3)", "订单\u2028\u202e\u0001😀", "(*[\\", "=1+1",
];
const odd = mapOf({ "=<img src=x onerror=alert(4)>.sql": lines(...names.map((name) => `CREATE VIEW \`${name}\` AS SELECT x AS \`${name}\` FROM dw.t;`)) });

check("odd names stay text in the page, and links to them work", async (reader) => {
  await reader.open(odd, "#table=dw.t&column=x");
  const links = await reader.page.$$eval(".row.lit:not([aria-current])", (all) => all.map((row) => row.getAttribute("href")));
  const titles = [];
  for (const link of links) {
    await reader.follow(() => reader.page.evaluate((hash) => (location.hash = hash), link));
    titles.push(await reader.text("h1"));
    await reader.follow(() => reader.page.$eval(".spot", (spot) => spot.click()));
    assert.match((await reader.marked())[2], new URLSearchParams(link.slice(1)).get("column"));
    assert.is((await reader.texts("img, script")).length, 2);
  }
  assert.equal(titles.sort(), names.map((name) => `default.${name}.${name}`).sort());
});

check("odd names stay text in SVG, PNG and CSV", async (reader) => {
  await reader.open(odd, "#table=dw.t&column=x");
  const elements = svgElements((await reader.save("Save SVG")).bytes);
  assert.equal([...new Set(elements.map(({ name }) => name))].sort(), ["g", "path", "rect", "svg", "text", "title"]);
  assert.ok(elements.some(({ text }) => text === `default.${names[0]}`));
  assert.is(String((await reader.save("Save PNG")).bytes.subarray(1, 4)), "PNG");
  const csv = String((await reader.save("Save CSV")).bytes);
  assert.match(csv, "Goes to,default.=1+1,'=1+1,,x,'=<img");
  assert.not.match(csv, /(^|,)"?=/m);
});

test.run();
