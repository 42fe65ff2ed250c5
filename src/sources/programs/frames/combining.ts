// The steps that combine frames, or rows.
import { Text } from "../../strings/text.js";
import { textOf } from "../evaluation/texts.js";
import {
  argument,
  type Call,
  isNothing,
  type Native,
  stringIn,
  type Value,
  valuesIn,
  withArguments,
} from "../evaluation/values.js";
import { Column, columnAt, columnIn, flattened, literalIn } from "./columns.js";
import type { FrameMethod } from "./frame-methods.js";
import { Frame, frameName, frameIn } from "./frame.js";
import { commaSeparated, quotedName, sqlAt } from "./sql.js";

const JOIN_TYPES = new Map(
  Object.entries({
    inner: "",
    cross: "",
    outer: "FULL",
    full: "FULL",
    left: "LEFT",
    right: "RIGHT",
    semi: "LEFT SEMI",
    anti: "LEFT ANTI",
  }),
);

export const join: FrameMethod = (left, call) => {
  const sql = sqlAt(call.spot);
  const right = frameIn(argument(call, 0, "other"), call);
  const how = argument(call, 2, "how", "joinType");
  const name = isNothing(how)
    ? "inner"
    : (stringIn(how) ?? "")
        .toLowerCase()
        .replaceAll("_", "")
        .replace(/^left(?=semi|anti)|(?<=.)outer$/, "");
  const type = JOIN_TYPES.get(name);
  const on = argument(call, 1, "on", "usingColumns", "usingColumn", "joinExprs");
  const keys = isNothing(on) || !on ? [] : flattened(withArguments(call, [on]));
  const isUsing = keys.length > 0 && keys.every((key) => stringIn(key) !== null);
  // Whether it merges its keys is not known, nor therefore which columns it has.
  if (type === undefined || (!isUsing && keys.some((key) => !(key instanceof Column))))
    return Frame.unknown([left, right], { step: "join", spot: call.spot }, call);

  const [leftName, rightName] = [frameName(left.from, call), frameName(right.from, call)];
  const sides = [...left.sides, { frame: left, qualifier: leftName }, { frame: right, qualifier: rightName }];
  const aliases = right.aliases.filter(({ value }) => !left.aliases.some((alias) => alias.value === value));
  const renaming = Text.join(aliases.map((alias) => sql` LATERAL FRAME AS ${alias}`));
  const aliased = sql`${right.asView(call)} AS ${rightName}`;
  const source = aliases.length > 0 ? sql`(${aliased}${renaming})` : aliased;
  const shape = { parents: [left, right], sides, aliases: [...left.aliases, ...aliases] };
  const start = sql`${left.from} LATERAL FRAME AS ${leftName} ${keys.length === 0 && type === "" ? "CROSS" : type} JOIN ${source}`;
  const both = new Frame({ ...shape, from: start }, call);
  const condition = isUsing
    ? sql` USING (${commaSeparated(
        keys.map((key) => quotedName(textOf(key, call), call.spot)),
        call.spot,
      )})`
    : sql` ON ${
        keys.length > 0
          ? Text.join(
              keys.map((key) => literalIn(key, call).operand.in(both)),
              sql` AND `,
            )
          : "TRUE"
      }`;
  return new Frame({ ...shape, from: start.concat(condition) }, call);
};

export function setOperation(operator: string): FrameMethod {
  return (left, call) => {
    const right = frameIn(argument(call, 0, "other"), call);
    return Frame.of(sqlAt(call.spot)`${left.query(call)} ${operator} ${right.query(call)}`, [left, right], call);
  };
}

/** What `groupBy` gives. */
export function grouped(frame: Frame, keys: readonly Column[], pivot?: Call): Native {
  const unknown = (step: string, call: Call): Frame => Frame.unknown([frame], { step, spot: call.spot }, call);
  return {
    kind: "native",
    method(name, call) {
      if (name === "pivot") return grouped(frame, keys, call);
      const plain = aggregatesOf(name, call);
      const aggregates = plain && pivot ? pivoted(plain, pivot) : plain;
      if (!aggregates) return unknown(pivot ? "pivot" : name, call);
      const sql = sqlAt(call.spot);
      const items = commaSeparated(
        [...keys, ...aggregates].map((column) => column.itemIn(frame)),
        call.spot,
      );
      const grouping =
        keys.length > 0
          ? sql` GROUP BY ${commaSeparated(
              keys.map((key) => key.in(frame)),
              call.spot,
            )}`
          : "";
      const result = Frame.of(sql`SELECT ${items} FROM ${frame.from}${grouping}`, [frame], call);
      // The keys can still be named by their frames' aliases.
      return result.alsoNamed(frame.aliases, call);
    },
  };
}

/** A column for each listed value and aggregate. Null if the values come from the data, or Spark names the columns. */
function pivoted(aggregates: readonly Column[], pivot: Call): Column[] | null {
  const values = argument(pivot, 1, "values");
  const isNamed = aggregates.length === 1 || aggregates.every(({ traits }) => traits.alias);
  if (values?.kind !== "list" || values.isOpen || !isNamed) return null;
  const key = columnIn(argument(pivot, 0, "pivot_col"), pivot);
  return valuesIn(values).flatMap((value) =>
    aggregates.map((aggregate) => {
      const suffixes = aggregates.length > 1 ? (aggregate.traits.alias ?? []) : [];
      const alias = [Text.join([textOf(value, pivot), ...suffixes], Text.inserted("_", pivot.spot))];
      return columnAt(aggregate.spot, { alias })`CASE WHEN ${key} = ${literalIn(value, pivot)} THEN ${aggregate} END`;
    }),
  );
}

function aggregatesOf(name: string, call: Call): Column[] | null {
  const sql = columnAt(call.spot);
  const applied = (aggregate: string | null, column: Value | undefined): Column =>
    sql`${aggregate === "mean" ? "avg" : /^\w+$/.test(aggregate ?? "") ? (aggregate ?? "") : "aggregate"}(${columnIn(column, call)})`;
  if (name === "count") return [columnAt(call.spot, { alias: [Text.inserted("count", call.spot)] })`count(*)`];
  if (/^(?:sum|avg|mean|min|max)$/.test(name))
    return call.args.length > 0 ? flattened(call).map((column) => applied(name, column)) : null;
  if (name !== "agg") return null;
  const isPair = (value: Value): boolean =>
    value.kind === "list" && value.flavour === "tuple" && call.scope.module.language === "scala";
  return call.args
    .flatMap((value) => {
      if (value.kind === "dictionary")
        return [...value.entries.values()].map((entry) => applied(stringIn(entry.value), entry.key));
      if (value.kind === "list" && isPair(value)) return [applied(stringIn(valuesIn(value)[1]), valuesIn(value)[0])];
      return flattened(withArguments(call, [value])).map((column) => columnIn(column, call));
    })
    .concat(call.form === "open" ? [literalIn(call.run.unknown("columns"), call)] : []);
}
