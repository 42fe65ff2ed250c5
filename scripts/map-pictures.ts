// Draws the pictures of docs/map.md from the built command's map of examples/. Run it with `npm run picture`.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../test/support/browser.js";
import { runCli } from "../test/support/cli.js";
import { createFolder } from "../test/support/repository.js";

const PICTURES = [
  { path: "docs/map-overview.png", height: 700, address: "" },
  {
    path: "docs/map.png",
    height: 860,
    address: "#table=staging.order_lines&column=revenue&file=staging/order_lines.sql&line=19",
  },
] as const;

const file = join(createFolder(), "map.html");
writeFileSync(file, (await runCli(resolve("examples"), ["show", "--format", "html"])).stdout);
const browser = await launchBrowser();
for (const { path, height, address } of PICTURES) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1360, height });
  await page.goto(pathToFileURL(file).href + address);
  await page.waitForSelector(".card");
  await page.screenshot({ path });
}
await browser.close();
