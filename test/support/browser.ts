import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, launch } from "puppeteer-core";

const COMMANDS = { chromium: ["chromium", "chromium-browser", "google-chrome"], firefox: ["firefox-esr", "firefox"] };

export type BrowserName = keyof typeof COMMANDS;

/** Starts the browser that `CHROMIUM` or `FIREFOX` names, or else the one on the PATH. It saves its downloads in a folder. */
export function launchBrowser(name: BrowserName = "chromium", downloads?: string): Promise<Browser> {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => COMMANDS[name].map((command) => join(folder, command)));
  const executablePath = process.env[name.toUpperCase()] ?? onPath.find((path) => existsSync(path));
  if (executablePath === undefined) throw new Error(`These tests need ${name}: put it on the PATH, or its path in ${name.toUpperCase()}.`);
  const common = { executablePath, defaultViewport: { width: 1280, height: 720 }, timeout: 120_000 };
  if (name === "firefox") {
    const extraPrefsFirefox = downloads ? { "browser.download.dir": downloads, "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": false } : {};
    return launch({ ...common, browser: "firefox", extraPrefsFirefox });
  }
  // Chromium does not start as root with its sandbox, and CI containers run as root.
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return launch({ ...common, args, downloadBehavior: downloads ? { policy: "allow", downloadPath: downloads } : undefined });
}
