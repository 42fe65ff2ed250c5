// Opens maps as a reader does, in Chromium and in Firefox.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Page } from "puppeteer-core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { type BrowserName, launchBrowser } from "./browser.js";
import { runCli } from "./cli.js";
import { createFolder, createRepository } from "./repository.js";

export const lines = (...all: string[]) => all.join("\n");

export const shop = {
  "orders.sql": lines("CREATE TABLE ods.orders (", "  id INT,", "  amount INT,", "  discount INT,", "  status STRING", ");"),
  "paid.sql": lines("CREATE VIEW dw.paid AS", "SELECT id,", "  amount - discount AS net", "FROM ods.orders", "WHERE id > 0", "  AND status = 'paid';"),
  "total.sql": "CREATE VIEW dw.total AS SELECT sum(net) AS total FROM dw.paid;",
  "far.sql": "CREATE VIEW bi.far AS SELECT total FROM dw.total;",
  "alone.sql": "CREATE TABLE dw.alone (x INT);",
};

/** Runs the command once, for however many tests and browsers, and gives the path of its page. */
function mapFrom(folderOf: () => string, args: string[]): () => Promise<string> {
  let made: Promise<string> | undefined;
  const make = async () => {
    const file = join(createFolder(), "map.html");
    writeFileSync(file, (await runCli(folderOf(), [...args, "--format", "html"])).stdout);
    return file;
  };
  return () => (made ??= make());
}

export const mapOf = (files, args = ["show"]) => mapFrom(() => createFolder(files), args);

export const changeMapOf = (files, edit) =>
  mapFrom(() => {
    const repository = createRepository(files);
    repository.stage(edit);
    return repository.folder;
  }, ["diff", "--staged"]);

async function until(what: string, isSo: () => unknown): Promise<void> {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 600, `Waited in vain for ${what}`);
    await sleep(50);
  }
}

export class Reader {
  constructor(readonly page: Page, readonly browser: BrowserName, private readonly downloads: string) {}

  async open(map: () => Promise<string>, address = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(pathToFileURL(await map()).href + address);
    await this.page.waitForSelector(".picture");
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.page.waitForSelector(".picture");
  }

  /** Takes a step that changes the address, and waits until the page has followed it. */
  async follow(step: () => Promise<unknown>): Promise<void> {
    await this.page.evaluate("followed = false; addEventListener('hashchange', () => (followed = true), { once: true })");
    await step();
    await until("another address", () => this.page.evaluate("followed"));
  }

  back = () => this.follow(() => this.page.evaluate("history.back()"));

  address = (): Promise<string> => this.page.evaluate("location.hash");

  /** The first match whose text, or whose tooltip, is this. */
  async find(selector: string, text: string) {
    const handle = await this.page.evaluateHandle(
      (selector, text) => [...document.querySelectorAll(selector)].find((each) => [each, each.firstChild].some((part) => part?.textContent === text)),
      selector, text,
    );
    assert.ok(handle.asElement(), `No ${selector} says ${text}`);
    return handle.asElement();
  }

  async click(selector: string, text: string): Promise<void> {
    await (await this.find(selector, text)).click();
  }

  choose = (selector: string, text: string) => this.follow(() => this.click(selector, text));

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  texts = (selector: string) => this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));

  text = async (selector: string) => (await this.texts(selector))[0];

  /** The full names of the picture's headings, rows or edges. */
  names = async (selector: string) => (await this.texts(`${selector} > title`)).sort();

  /** The texts within the panel's list of this heading. */
  list = (heading: string, selector = ".entry"): Promise<string[]> =>
    this.page.$$eval(".panel section", (all, heading, selector) => {
      const section = all.find((each) => each.querySelector("h2").firstChild.textContent === heading);
      return [...(section?.querySelectorAll(selector) ?? [])].map(({ textContent }) => textContent.trim());
    }, heading, selector);

  /** The place of the SQL that is shown, and its marked line with the number. */
  marked = async () => [await this.text(".sql-view h2"), ...(await this.texts(".lines mark > *"))];

  /** Whether an element lies wholly within the part of the page that scrolls it. */
  async isInSight(selector: string, text: string): Promise<boolean> {
    return (await this.find(selector, text)).evaluate((element) => {
      const [box, frame] = [element, element.closest(".viewport, .lines, .panel")].map((each) => each.getBoundingClientRect());
      return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    });
  }

  async save(button: string): Promise<{ name: string; bytes: Buffer }> {
    await this.click("button", button);
    const isWhole = (name) => /\.(svg|png|csv)$/.test(name) && statSync(join(this.downloads, name), { throwIfNoEntry: false })?.size > 0;
    await until("a download", () => readdirSync(this.downloads).map(isWhole).join() === "true");
    const [name] = readdirSync(this.downloads);
    const bytes = readFileSync(join(this.downloads, name));
    rmSync(join(this.downloads, name));
    return { name, bytes };
  }
}

const browsers = new Map();
const downloads = createFolder();

/** A test in each browser. Any error, dialog or request to a network fails it. */
export function check(rule: string, body: (reader: Reader) => Promise<void>): void {
  for (const name of ["chromium", "firefox"] as const) {
    test(`${rule} (${name})`, async () => {
      if (!browsers.has(name)) browsers.set(name, await launchBrowser(name, downloads));
      const page = await browsers.get(name).newPage();
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      page.on("request", (request) => /^(file:.*\/map\.html(#|$)|data:|blob:|about:)/.test(request.url()) || faults.push(request.url()));
      try {
        await body(new Reader(page, name, downloads));
      } finally {
        await page.close();
      }
      assert.equal(faults, []);
    });
  }
}

test.after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));
