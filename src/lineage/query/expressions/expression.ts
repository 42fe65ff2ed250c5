import { trimmed } from "../../../sql/lists.js";
import { column } from "../../../sql/grammar/common/nodes.js";
import type {
  Case,
  Chain,
  ColumnPattern,
  Expression,
  Operation,
  Star,
  Subquery,
} from "../../../sql/tree/expression.js";
import { fingerprintOf, fingerprintOfType, mix, mixText, type Fingerprint } from "../../fingerprint.js";
import type { MaybeType } from "../../types/rules.js";
import { visitCall, visitLambda } from "./calls.js";
import type { ResolverContext } from "../context.js";
import { reportUnresolved } from "../faults.js";
import { lookUp } from "../scope/lookup.js";
import { resolveQuery } from "../query.js";
import { valuesOf, type Entry } from "../model/relation.js";
import { withInnerAliases, type QueryScope } from "../scope/scope.js";
import { expandPattern, expandStar } from "../select/stars.js";
import type { Effect } from "../model/usage.js";
import type { Span } from "../../../sql/tree/span.js";
import {
  originAt,
  computed,
  isComputed,
  mixAll,
  NO_INPUTS,
  NO_SOURCES,
  passedOn,
  sourcesOf,
  type Typed,
  type Value,
} from "../model/value.js";
import { rowQualifier } from "./whole-rows.js";
import { EACH_COLUMN } from "../../../sql/tree/expression.js";
import { buildsStruct, builtMembers, carriedMembers, withOtherInputs, type Visited } from "./structs.js";
import { inArrays, memberOf } from "../model/members.js";
import { scalarCall } from "../../routines/values/functions.js";
import { markedVariable } from "../../routines/values/lookup.js";

/** One walk over an expression gives its type and fingerprint, and gathers the columns that it reads. */
export interface ExpressionVisitor {
  readonly scope: QueryScope;
  readonly context: ResolverContext;
  readonly inputs: Value[];
  /** Filled with the type of every node, where a caller asks for that. */
  readonly partTypes: Map<Expression, MaybeType> | undefined;
}

const NO_TYPES: readonly MaybeType[] = [];

export function resolveValue(
  node: Expression,
  scope: QueryScope,
  context: ResolverContext,
  partTypes?: ExpressionVisitor["partTypes"],
): Value {
  const { script } = context;
  if (node.kind === "column") return passedOn(lookUp(node, scope, context), script, node, null);
  const inputs: Value[] = [];
  const typed = visit(node, { scope, context, inputs, partTypes });
  const inner = inputs.some(isComputed) ? trimmed(inputs.filter(isComputed)) : NO_INPUTS;
  return computed(typed, sourcesOf(inputs), originAt(script, node, inner));
}

/** Resolves a filter or a join condition, whose columns are uses and no sources. */
export function resolveCondition(
  node: Expression,
  scope: QueryScope,
  context: ResolverContext,
  effect: Effect = "filter",
  words = "",
): Fingerprint {
  if (node.kind !== "chain" || node.operators[0] !== "and")
    return useAsCondition(resolveValue(node, scope, context), node, context, effect, words);
  // Each part between the ANDs has its own columns, and often its own line.
  const visitPart = (part: Expression, walk: ExpressionVisitor): Typed => {
    const typed = visit(part, walk);
    context.usage.addClause("key", effect, part, sourcesOf(walk.inputs.splice(0)));
    return typed;
  };
  const { fingerprint } = visitChain(node, { scope, context, inputs: [], partTypes: undefined }, visitPart);
  context.usage.addClause("condition", effect, node, NO_SOURCES, words);
  return fingerprint;
}

export function useAsCondition(
  value: Value,
  span: Span,
  { usage }: ResolverContext,
  effect: Effect,
  words = "",
): Fingerprint {
  usage.addClause("condition", effect, span, value.sources, words);
  return value.fingerprint;
}

export function visit(node: Expression, walk: ExpressionVisitor): Visited {
  const from = walk.inputs.length;
  const passed = walk.context.routines && passedValue(node, walk);
  const typed: Visited = passed ? read(passed, walk) : visitNode(node, walk);
  walk.partTypes?.set(node, typed.type);
  if (!typed.members) return typed;
  const members = withOtherInputs(typed, walk.inputs, from);
  return { type: typed.type, fingerprint: typed.fingerprint, members, covers: [{ from, to: walk.inputs.length }] };
}

/** What a variable holds, or what one of the repository's functions gives. */
function passedValue(node: Expression, { scope, context }: ExpressionVisitor): Value | null {
  return markedVariable(node, context) ?? (node.kind === "call" ? scalarCall(node, scope, context) : null);
}

/** For a field of a struct, which keeps its own sources. */
export function visitMember(node: Expression, walk: ExpressionVisitor): Value {
  const from = walk.inputs.length;
  const typed = visit(node, walk);
  const inputs = walk.inputs.slice(from);
  if (node.kind === "column" && inputs[0]) return passedOn(inputs[0], walk.context.script, node, null);
  const origin = originAt(walk.context.script, node, inputs.filter(isComputed));
  return computed(typed, sourcesOf(inputs), origin);
}

function visitNode(node: Expression, walk: ExpressionVisitor): Visited {
  const { types } = walk.context;
  switch (node.kind) {
    case "column":
      return read(lookUp(node, walk.scope, walk.context), walk);
    case "literal":
      return {
        type: types.typeOf(node, NO_TYPES),
        fingerprint: mix(fingerprintOf(node.text), Number(node.form === "string")),
      };
    case "variable":
      return { type: null, fingerprint: mixText(1, node.name) };
    case "star":
    case "pattern":
      if (isEachColumn(node, walk.scope)) return visit(column([EACH_COLUMN], node.start, node.end), walk);
      return { type: null, fingerprint: mixAll(0, valuesOf(visitColumns(node, walk))) };
    case "field":
      return visitField(node, walk);
    case "subscript":
      return visitEntry(node, "[]", node.base, node.index, walk);
    case "chain":
      return visitChain(node, walk);
    case "operation":
      return visitOperation(node, walk);
    case "call":
      return visitCall(node, walk);
    case "case":
      return visitCase(node, walk);
    case "cast": {
      const target = mix(fingerprintOfType(types.declared(node.type)), Number(node.form === "try"));
      return over(node, target, [visit(node.operand, walk)], walk);
    }
    case "subquery":
      return visitSubquery(node, walk);
    case "lambda":
      return visitLambda(node, NO_TYPES, walk);
  }
}

/** Whether this is the `COLUMNS(…)` of an item that is being resolved for one of those columns. */
export function isEachColumn(node: Expression, scope: QueryScope | null): boolean {
  if (node.kind !== "star" || !node.expands || !scope) return false;
  return scope.sources.bindings.some(({ relation }) => relation.only(EACH_COLUMN)) || isEachColumn(node, scope.outer);
}

export function visitAll(nodes: readonly Expression[], walk: ExpressionVisitor): Typed[] {
  return nodes.map((node) => visit(node, walk));
}

function visitField(
  { base, name, start, end }: Extract<Expression, { kind: "field" }>,
  walk: ExpressionVisitor,
): Typed {
  const row = rowQualifier(base, walk.scope, walk.context);
  if (row && name !== "*") return visit(column([...row, name], start, end), walk);
  const struct = visit(base, walk);
  const type = walk.context.types.fieldOf(struct.type, name);
  return readMember(struct, name, type, walk) ?? { type, fingerprint: mixText(struct.fingerprint, name) };
}

/** Puts a field of a built struct in the place of all that the struct reads. */
function readMember(struct: Visited, name: string, type: MaybeType, walk: ExpressionVisitor): Value | undefined {
  const member = memberOf(struct, name);
  const [range] = struct.covers ?? [];
  if (!member || !range) return undefined;
  walk.inputs.length = range.from;
  return read(type ? { ...member, type } : member, walk);
}

/** `base[key]`, `base:key` and `get(base, key)` */
export function visitEntry(
  node: Expression,
  label: string,
  base: Expression,
  key: Expression,
  walk: ExpressionVisitor,
): Visited {
  const container = visit(base, walk);
  const entry = over(node, fingerprintOf(label), [container, visit(key, walk)], walk);
  const name = container.members && key.kind === "literal" ? key.text.toLowerCase() : null;
  const member = name === null ? undefined : readMember(container, name, entry.type, walk);
  return member ? { ...member, type: entry.type } : entry;
}

function visitOperation(node: Operation, walk: ExpressionVisitor): Visited {
  const [base, path] = node.operator === "json path" ? node.operands : [];
  if (base && path) return visitEntry(node, node.operator, base, path, walk);
  const operands = buildsStruct(node)
    ? node.operands.map((member) => visitMember(member, walk))
    : visitAll(node.operands, walk);
  return over(node, fingerprintOf(node.operator), operands, walk);
}

function read(value: Value, walk: ExpressionVisitor): Value {
  walk.inputs.push(value);
  return value;
}

export function typesOf(parts: readonly Typed[]): MaybeType[] {
  return parts.map(({ type }) => type);
}

export function over(
  node: Expression,
  label: Fingerprint,
  operands: readonly Visited[],
  walk: ExpressionVisitor,
): Visited {
  const [type, fingerprint] = [walk.context.types.typeOf(node, typesOf(operands)), mixAll(label, operands)];
  if (buildsStruct(node)) return { type, fingerprint, members: builtMembers(node, operands, type) };
  return operands.some(({ members }) => members)
    ? { type, fingerprint, ...carriedMembers(node, operands) }
    : { type, fingerprint };
}

/** Folded from the left, so that brackets which change nothing leave the fingerprint alone. */
function visitChain(node: Chain, walk: ExpressionVisitor, visitOperand = visit): Typed {
  const types: MaybeType[] = [];
  let sum = 0;
  for (const operand of node.operands) {
    const { type, fingerprint } = visitOperand(operand, walk);
    const operator = types.length > 0 ? node.operators[types.length - 1] : undefined;
    sum = operator === undefined ? fingerprint : mix(mixText(sum, operator), fingerprint);
    types.push(type);
  }
  return { type: walk.context.types.typeOf(node, types), fingerprint: sum };
}

export function visitColumns(node: Star | ColumnPattern, walk: ExpressionVisitor): readonly Entry[] {
  const { scope, context } = walk;
  const entries = node.kind === "star" ? expandStar(node, scope, context) : expandPattern(node, scope, context);
  reportUnresolved(context, "the columns of *", entries, node);
  for (const { value } of entries) read(value, walk);
  return entries;
}

function visitCase(node: Case, walk: ExpressionVisitor): Typed {
  let label = node.operand ? visit(node.operand, walk).fingerprint : 3;
  const results: Typed[] = [];
  for (const { when, then } of node.branches) {
    label = mix(label, visit(when, walk).fingerprint);
    results.push(visit(then, walk));
  }
  if (node.otherwise) results.push(visit(node.otherwise, walk));
  return over(node, label, results, walk);
}

function visitSubquery(node: Subquery, walk: ExpressionVisitor): Typed {
  const { context } = walk;
  const relation = resolveQuery(node.query, withInnerAliases(walk.scope), context);
  const label = mixText(relation.rows, node.role);
  if (node.role === "exists") return over(node, label, [], walk);
  reportUnresolved(context, "what the subquery gives", relation.wildcards, node);
  const outputs = relation.entries.map(({ value }) => read(value, walk));
  const { type, fingerprint } = over(node, label, outputs, walk);
  // Several outputs make a struct, as in BigQuery's SELECT AS STRUCT.
  const row = outputs.length > 1 ? { entries: relation.entries, arrays: 0 } : outputs[0]?.members;
  return { type, fingerprint, members: inArrays(row, Number(node.role === "array")) };
}
