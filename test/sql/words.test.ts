import { test } from "uvu";
import * as assert from "uvu/assert";
import { wordAt } from "../../src/sql/lexing/word-table.js";

test("a word is never taken for another, even with more of them than the table has room for", () => {
  // They share their last letters, by which the table finds them, and differ in length and case.
  const words = ["", "_sold_date_sk", "_SOLD_DATE_SK"].flatMap((ending) =>
    Array.from({ length: 30_000 }, (_, number) => `a${number.toString(36)}${ending}`),
  );
  const wrong = [...words, ...words].filter((word) => wordAt(`(${word})`, 1) !== word.toLowerCase());
  assert.equal(wrong, []);
});

test.run();
