// How long a map takes to open in Chromium, until its first card is drawn.
//
//   node --import tsx bench/map.ts MAP.html [ADDRESS…]
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browser.js";
import { median } from "./measure.mjs";

const RUNS = 5;

const [file, ...addresses] = process.argv.slice(2);
const browser = await launchBrowser();

/** Milliseconds on the clock, and of processor time in the page's process, which other work on the machine alters less. */
async function open(address) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const session = await page.createCDPSession();
  await session.send("Performance.enable");
  const start = performance.now();
  await page.goto(pathToFileURL(file).href + address);
  await page.waitForSelector(".card");
  const clock = performance.now() - start;
  const { metrics } = await session.send("Performance.getMetrics");
  await context.close();
  return { clock, processor: 1000 * metrics.find(({ name }) => name === "ProcessTime").value };
}

const medianOf = (runs, key) => Math.round(median(runs.map((run) => run[key])));

for (const address of ["", ...addresses]) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await open(address));
  console.log(
    `${address || "(overview)"}: ${medianOf(runs, "clock")} ms, ${medianOf(runs, "processor")} ms of processor`,
  );
}
await browser.close();
