// Whatever a user can write in the configuration, or meet in brackets after a message, is explained on some page.
import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { CODES } from "../../src/sql/codes.js";
import { pages, tokensOf } from "./pages.js";

const code = pages.filter((page) => page.startsWith("docs/")).flatMap((page) => [...tokensOf(page, "codespan"), ...tokensOf(page, "code")]);
const words = new Set(code.flatMap(({ text }) => text.split(/[^\w-]+/)));
const undocumented = (names) => [...new Set(names)].filter((name) => !words.has(name));

function keysOf({ properties = {}, items, anyOf = [] }) {
  return [...Object.keys(properties), ...[...Object.values(properties), ...anyOf, items ?? []].flat().flatMap(keysOf)];
}

test("the manual names every key of the configuration", () => {
  const keys = keysOf(JSON.parse(readFileSync("dist/lineage-delta.schema.json", "utf8")));
  assert.ok(keys.includes("fail_safe_threshold"));
  assert.equal(undocumented(keys), []);
});

test("the manual names every code of a message", () => {
  assert.equal(undocumented(Object.keys(CODES)), []);
});

test.run();
