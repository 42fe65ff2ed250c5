import type { Engine, Result } from "../engine.js";
import { first } from "../results.js";
import { printAngled } from "../shapes.js";
import { table } from "../table.js";
import { binary, common, intervalOf, LOCAL_TIMESTAMP, united } from "./arithmetic.js";
import { aggregates, concat, functions, generators, signed, struct } from "./functions.js";
import { outputName } from "./names.js";
import { BIGINT, BOOLEAN, decimal, DOUBLE, FLOAT, INT, literalBy, MAX_PRECISION, spellingBy } from "./scalars.js";

export const hive: Engine = {
  boolean: BOOLEAN,
  spell: spellingBy(
    table([
      [INT, "integer"],
      [FLOAT, "real"],
      [DOUBLE, ["double precision"]],
      [LOCAL_TIMESTAMP, "timestamplocaltz"],
    ]),
  ),
  print: printAngled,
  // Hive drops a literal's trailing zeros.
  literal: literalBy((whole, fraction) => {
    const scale = fraction.replace(/0+$/, "").length;
    return whole.length > MAX_PRECISION ? DOUBLE : decimal(Math.max(whole.length + scale, 1), scale);
  }),
  common: united,
  branches: common,
  binary,
  operations: table<Result>([
    [signed, "-"],
    [first, "+ ~"],
    [BIGINT, "div"],
    [concat, "||"],
    [struct, "row"],
    [(_, operands) => intervalOf(operands), "interval"],
  ]),
  functions,
  aggregates,
  generators,
  outputName,
  namesArePlain: true,
  valuesName: (position) => `col${position + 1}`,
};
