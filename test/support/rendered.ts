// Shows Markdown in Chromium much as GitHub does: GFM, its styles, and diagrams drawn by Mermaid with its defaults.
import { createRequire } from "node:module";
import { marked } from "marked";
import type { Page } from "puppeteer-core";

const { resolve } = createRequire(import.meta.url);

export function textsOf(page: Page, selector: string): Promise<string[]> {
  return page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
}

export async function prepare(page: Page): Promise<Page> {
  await page.setContent('<!doctype html><article class="markdown-body"></article>');
  await page.addStyleTag({ path: resolve("github-markdown-css/github-markdown-light.css") });
  await page.addScriptTag({ path: resolve("mermaid/dist/mermaid.min.js") });
  await page.evaluate("mermaid.initialize({ startOnLoad: false })");
  return page;
}

/** Nothing is sanitised, so markup that escaped would show in the page. A diagram that Mermaid refuses throws. */
export async function show(page: Page, markdown: string): Promise<void> {
  await page.evaluate(async (html) => {
    document.querySelector("article").innerHTML = html;
    for (const [index, block] of document.querySelectorAll("code.language-mermaid").entries()) {
      const { svg } = await mermaid.render(`diagram${index}`, block.textContent);
      block.parentElement.outerHTML = `<div class="diagram">${svg}</div>`;
    }
  }, marked.parse(markdown, { gfm: true, breaks: true }));
}
