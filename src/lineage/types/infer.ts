import type { Call, Chain, Expression, Subquery, Subscript } from "../../sql/tree/expression.js";
import type { Engine, Result, Types } from "./engine.js";
import { narrows } from "./narrowing.js";
import { stringIn } from "./results.js";
import type { GeneratedColumn, MaybeType, TypeRules } from "./rules.js";
import { arrayOf, elementOf, fieldOf, isOfBoundedSize, mapScalars, structOf, valueOf } from "./shapes.js";
import { isTemplatedType } from "./templated.js";

/** These, their negations and every `IS …` give a truth value in all engines. */
const PREDICATES = new Set([
  "=",
  "<>",
  "<",
  "<=",
  ">",
  ">=",
  "<=>",
  "and",
  "or",
  "xor",
  "not",
  "in",
  "between",
  "like",
  "ilike",
  "rlike",
  "similar to",
  "overlaps",
]);

export function rulesOf(engine: Engine): TypeRules {
  const { print, common, outputName, valuesName, computed, stored } = engine;
  return {
    print,
    common,
    outputName,
    namesArePlain: engine.namesArePlain ?? false,
    valuesName,
    fieldOf,
    narrows,
    declared: (type) => mapScalars(type, engine.spell),
    stored: (type) => (type && stored ? stored(type) : type),
    hasUntypedLiterals: stored !== undefined,
    typeOf: (node, operands) => {
      const type = typeOf(engine, node, operands);
      if (!type || (type.kind !== "scalar" && !isOfBoundedSize(type))) return null;
      return computed ? computed(type) : type;
    },
    lambdaParameters: (call, earlier) => engine.lambdas?.get(call.name)?.(earlier) ?? [],
    isAggregate: (call) => engine.aggregates.has(builtInName(engine, call)),
    isGenerator: (call) => engine.generators.has(builtInName(engine, call)),
    generated: (call, operands) => generated(engine, call, operands),
  };
}

function typeOf(engine: Engine, node: Expression, operands: Types): MaybeType {
  switch (node.kind) {
    case "literal":
      return node.form === "keyword" ? null : engine.literal(node);
    case "chain":
      return typeOfChain(engine, node, operands);
    case "operation":
      return typeOfOperation(engine, node.operator, operands, node.operands);
    case "call":
      return typeOfCall(engine, node, operands);
    case "case":
      return (engine.branches ?? engine.common)(node.otherwise ? operands : withNull(engine, node, operands));
    case "cast": {
      if (isTemplatedType(node.type)) return null;
      const type = mapScalars(node.type, engine.spell);
      return engine.cast ? engine.cast(type, node) : type;
    }
    case "subscript":
      return typeOfSubscript(engine, node, operands[0] ?? null);
    case "subquery":
      return typeOfSubquery(engine, node, operands[0] ?? null);
    // Only a scope knows the types of these.
    case "variable":
    case "column":
    case "star":
    case "pattern":
    case "field":
    case "lambda":
      return null;
  }
}

/** A `CASE` without `ELSE` has `ELSE NULL`. */
function withNull(engine: Engine, { start, end }: Expression, types: Types): Types {
  return [...types, engine.literal({ kind: "literal", form: "null", text: "null", start, end })];
}

function typeOfChain(engine: Engine, node: Chain, types: Types): MaybeType {
  let left = types[0] ?? null;
  let leftNode = node.operands[0] ?? null;
  let position = 0;
  for (const operator of node.operators) {
    position++;
    const rule = engine.binary.get(operator);
    const right = types[position] ?? null;
    if (rule) left = left && right && rule(left, right, leftNode, node.operands[position] ?? null);
    else left = typeOfOperation(engine, operator, [left, right], node.operands);
    leftNode = null;
  }
  return left;
}

function typeOfOperation(engine: Engine, operator: string, types: Types, operands: readonly Expression[]): MaybeType {
  const result = engine.operations.get(operator);
  if (result !== undefined) return apply(result, types, operands);
  return PREDICATES.has(operator) || operator.startsWith("is ") || operator.startsWith("not ") ? engine.boolean : null;
}

function typeOfCall(engine: Engine, call: Call, types: Types): MaybeType {
  const name = builtInName(engine, call);
  const result = engine.functions.get(name) ?? engine.aggregates.get(name);
  if (result !== undefined) return apply(result, types, call.operands);
  const outputs = engine.generators.get(name)?.(types, call);
  if (!outputs) return null;
  return outputs.length === 1
    ? (outputs[0]?.type ?? null)
    : structOf(outputs.map((output) => [output.name, output.type]));
}

function generated(engine: Engine, call: Call, types: Types): readonly GeneratedColumn[] | null {
  const name = builtInName(engine, call);
  const generator = engine.generators.get(name);
  if (generator) return generator(types, call);
  if (!engine.anyFunctionInFrom || !engine.functions.has(name)) return null;
  return [{ name, takesAlias: true, type: typeOfCall(engine, call, types), inputs: null }];
}

function typeOfSubscript(engine: Engine, node: Subscript, base: MaybeType): MaybeType {
  // After one slice, every further subscript is a slice too.
  if (node.base.kind === "operation" && node.base.operator === "slice" && engine.operations.has("slice")) return base;
  if (base?.kind === "struct") return fieldOf(base, stringIn(node.index)?.toLowerCase() ?? "");
  return engine.subscript ? engine.subscript(base) : (elementOf(base) ?? valueOf(base));
}

function typeOfSubquery(engine: Engine, { role }: Subquery, output: MaybeType): MaybeType {
  if (role === "exists") return engine.boolean;
  const type = output && engine.stored ? engine.stored(output) : output;
  return role === "array" ? arrayOf(type) : type;
}

function apply(result: Result, types: Types, operands: readonly Expression[]): MaybeType {
  return typeof result === "function" ? result(types, operands) : result;
}

function builtInName({ builtInPrefix }: Engine, { name }: Call): string {
  return builtInPrefix !== undefined && name.startsWith(builtInPrefix) ? name.slice(builtInPrefix.length) : name;
}
