// Engines of which only the certain is known: declared types, casts, comparisons and the commonest functions.
import type { Engine, Result, Types } from "../engine.js";
import { afterFirst, first } from "../results.js";
import type { MaybeType } from "../rules.js";
import { printAngled, scalar, type Scalar } from "../shapes.js";
import { table, type Row, type Table } from "../table.js";

type Rows = readonly Row<Result>[];

export interface Outline extends Partial<Pick<Engine, "print" | "literal" | "generators" | "cast">> {
  readonly boolean: MaybeType;
  readonly synonyms: Table<Scalar>;
  /** What a type means when it is written without parameters. */
  readonly defaults?: Table<Scalar>;
  readonly functions: Rows;
  /** Beyond those that every engine has. */
  readonly aggregates: Rows;
  readonly outputName: Engine["outputName"];
  readonly valuesName: Engine["valuesName"];
}

const NULL = scalar("null");

/** Types that are all the same need no rule for widening. */
function agreed(types: Types): MaybeType {
  const head = types.find((type) => type !== NULL);
  if (!head) return head === null ? null : NULL;
  const agrees = (type: MaybeType): boolean =>
    type === head || type === NULL || (!!type && printAngled(type) === printAngled(head));
  return types.every(agrees) ? head : null;
}

const standardFunctions: Rows = [
  [first, "first_value last_value lag lead nth_value"],
  [agreed, "coalesce ifnull nvl greatest least"],
  [afterFirst(agreed), "if iff iif"],
];

const standardAggregates: Rows = [
  [first, "min max any_value"],
  [
    null,
    `array_agg avg bit_and bit_or bit_xor corr covar_pop covar_samp max_by median min_by mode percentile_cont
    percentile_disc regr_intercept regr_slope stddev stddev_pop stddev_samp sum var_pop var_samp variance`,
  ],
];

export function engineOf(outline: Outline): Engine {
  const { synonyms, defaults, literal } = outline;
  return {
    print: printAngled,
    generators: new Map(),
    ...outline,
    spell: (type) => {
      const named = synonyms.get(type.name) ?? type;
      return type.parameters.length > 0 ? scalar(named.name, type.parameters) : (defaults?.get(named.name) ?? named);
    },
    literal: (node) => {
      if (node.form === "null") return NULL;
      return node.form === "boolean" ? outline.boolean : (literal?.(node) ?? null);
    },
    stored: (type) => (type === NULL ? null : type),
    common: agreed,
    binary: new Map(),
    operations: table([[first, "collate"]]),
    functions: table([...standardFunctions, ...outline.functions]),
    aggregates: table([...standardAggregates, ...outline.aggregates]),
  };
}
