// Draws docs/comment.png: the comment that the built Action writes when `discount` is removed from examples/.
// GitHub and DataHub are the tests' stand-ins. Run it with `npm run picture`.
import { cpSync, readFileSync } from "node:fs";
import { commitOn, host, NO_COMMIT, pullRequest, push, runAction } from "../test/support/action.js";
import { launchBrowser } from "../test/support/browser.js";
import { startDataHub } from "../test/support/datahub.js";
import { prepare, show } from "../test/support/rendered.js";

const DASHBOARD = "urn:li:dashboard:(superset,revenue)";
const FRAME = `
  body { margin: 0 }
  article.markdown-body { box-sizing: border-box; width: 840px; padding: 16px; font-size: 14px;
    border: 1px solid #d1d9e0; border-radius: 6px }
  .diagram { margin-bottom: 16px; text-align: center }`;

async function commentOnABreak(): Promise<string> {
  const site = await host({});
  cpSync("examples", site.origin.folder, { recursive: true });
  const hub = await startDataHub();
  const inputs = { "datahub-url": hub.url };
  await runAction(site, push("refs/heads/main", NO_COMMIT, site.origin.commit()), { inputs });
  const monthlyRevenue = "urn:li:dataset:(urn:li:dataPlatform:hive,marts.monthly_revenue,PROD)";
  hub.put(DASHBOARD, "info", { name: "Revenue", inputs: [monthlyRevenue] });
  hub.put(DASHBOARD, "ownership", { owners: [{ owner: "urn:li:corpGroup:finance" }] });

  const orders = readFileSync("examples/ddl/orders.sql", "utf8");
  commitOn(site.origin, "work", { "ddl/orders.sql": orders.replace(/^ *discount .*\n/m, "") });
  const { log } = await runAction(site, pullRequest(site.origin, "work"), { inputs });
  await hub.close();
  if (site.github.comments.length === 0) throw new Error(`The Action wrote no comment:\n${log}`);
  return site.github.comments[0].body;
}

const comment = await commentOnABreak();
const browser = await launchBrowser();
const page = await prepare(await browser.newPage());
await page.addStyleTag({ content: FRAME });
await show(page, comment);
await page.locator("summary::-p-text(1 column removed)").click();
await (await page.locator("article").waitHandle()).screenshot({ path: "docs/comment.png" });
await browser.close();
