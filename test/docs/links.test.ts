import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { pages, tokensOf } from "./pages.js";

/** As GitHub names a heading. */
const anchorOf = ({ text }) => text.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");

function linksOf(page) {
  const targets = [...tokensOf(page, "link"), ...tokensOf(page, "image")].map(({ href }) => href);
  return targets.filter((href) => !/^\w+:/.test(href)).map((href) => {
    const [path, anchor] = href.split("#");
    return { href, anchor, file: path ? join(dirname(page), path) : page };
  });
}

const resolves = ({ file, anchor }) => existsSync(file) && (!anchor || tokensOf(file, "heading").map(anchorOf).includes(anchor));

for (const page of pages) {
  test(`each link of ${page} leads to a file or a heading`, () => {
    assert.equal(linksOf(page).filter((link) => !resolves(link)).map(({ href }) => href), []);
  });
}

test.run();
