import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Distinct, sort } from "../../src/lineage/lists.js";
import { compareNaturally } from "../../src/lineage/order.js";

const runs = { seed: 1, numRuns: 300 };
// Long enough to pass the lengths at which each changes its method.
const numbers = fc.array(fc.nat(60), { maxLength: 120, size: "max" });

test("sort is the built-in sort, ties included", () => {
  const byTens = (left, right) => Math.floor(left / 10) - Math.floor(right / 10);
  fc.assert(
    fc.property(numbers, (items) => assert.equal(sort([...items], byTens), items.toSorted(byTens))),
    runs,
  );
});

test("Distinct holds what a Set does, and knows where", () => {
  fc.assert(
    fc.property(numbers, (items) => {
      const distinct = new Distinct();
      const set = new Set();
      for (const item of items) assert.is(distinct.add(item), set.size < set.add(item).size);
      assert.equal(distinct.items, [...set]);
      for (let item = 0; item <= 61; item++) assert.is(distinct.positionOf(item), [...set].indexOf(item));
    }),
    runs,
  );
});

test("paths have one natural order, whichever they start in", () => {
  const ordered = ["V01__a", "V1__a", "V1__b", "V1.1__a", "V1_1__a", "V2", "V2__a", "V10__a", `V${"9".repeat(30)}`, "Va"];
  fc.assert(
    fc.property(fc.shuffledSubarray(ordered, { minLength: ordered.length }), (paths) =>
      assert.equal(paths.toSorted(compareNaturally), ordered),
    ),
    runs,
  );
});

test.run();
