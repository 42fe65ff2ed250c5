import { applyFilter } from "../library/filters.js";
import { GLOBALS } from "../library/globals.js";
import { applyTest } from "../library/tests.js";
import { checkDepth, checkLength } from "../limits.js";
import type { Application, Expression } from "../syntax/tree.js";
import { calculate } from "../values/arithmetic.js";
import { compare } from "../values/comparing.js";
import { joined } from "../values/conversions.js";
import { attributeOf, itemOf, sliceOf } from "../values/members.js";
import { printed } from "../values/printing.js";
import { TemplateError, tuple, Undecidable, Unknown, type Value } from "../values/value.js";
import { evaluateCall, withArguments } from "./calls.js";
import type { Scope } from "./run.js";
import { attempt, derived, nameOf, namesOf, negated, truthOf, unknownComparison } from "./unknowns.js";

export function evaluate(node: Expression, scope: Scope): Value {
  const { run } = scope;
  checkDepth(++run.depth);
  const value =
    node.kind === "constant" ? node.value : node.kind === "name" ? lookUp(node.name, scope) : computed(node, scope);
  run.depth--;
  const isMade = node.kind !== "name" && node.kind !== "attribute" && node.kind !== "item";
  const size = isMade && (typeof value === "string" || Array.isArray(value)) ? value.length : 0;
  checkLength(size);
  run.budget.spend(1 + (typeof value === "string" ? size / 100 : size / 10));
  return run.spoilt.size > 0 && typeof value === "object" ? (run.spoilt.get(value) ?? value) : value;
}

/** Whether a condition holds. One that is unknown is assumed, except in a loop that is only being tried. */
export function decide(node: Expression, scope: Scope): boolean | Unknown {
  const { run } = scope;
  if (!run.unknownItems) {
    if (node.kind === "and") return node.items.every((item) => decide(item, scope));
    if (node.kind === "or") return node.items.some((item) => decide(item, scope));
    if (node.kind === "not") return !decide(node.operand, scope);
  }
  const truth = truthOf(evaluate(node, scope));
  return truth instanceof Unknown && !run.unknownItems ? run.assumptions.holds(truth) : truth;
}

function lookUp(name: string, scope: Scope): Value {
  const owner = scope.ownerOf(name);
  return owner ? owner.variables.get(name) : (GLOBALS.get(name) ?? scope.run.host.lookUp(name, scope.run));
}

function computed(node: Exclude<Expression, { kind: "constant" | "name" }>, scope: Scope): Value {
  const { run } = scope;
  const of = (part: Expression | null): Value => (part ? evaluate(part, scope) : null);
  switch (node.kind) {
    case "list":
      return node.items.map(of);
    case "tuple":
      return tuple(node.items.map(of));
    case "dict":
      return new Map(node.pairs.map(([key, value]) => [of(key), of(value)]));
    case "concat":
      return joined(node.items.map(of).map(printed), "");
    case "attribute": {
      const owner = of(node.owner);
      if (owner === undefined && node.owner.kind === "name")
        throw new TemplateError(`${node.owner.name} is not defined`);
      return attempt(
        () => attributeOf(owner, node.name),
        () => `${nameOf(owner)}.${node.name}`,
      );
    }
    case "item": {
      const [owner, key] = [of(node.owner), of(node.key)];
      return attempt(
        () => itemOf(owner, key, run.budget),
        () => `${nameOf(owner)}[${nameOf(key)}]`,
      );
    }
    case "slice": {
      const [owner, bounds] = [of(node.owner), node.bounds.map(of)];
      return attempt(
        () => sliceOf(owner, bounds),
        () => `${nameOf(owner)}[${bounds.map(nameOf).join(":")}]`,
      );
    }
    case "binary": {
      const [left, right] = [of(node.left), of(node.right)];
      return attempt(
        () => calculate(node.operator, left, right),
        () => `${nameOf(left)} ${node.operator} ${nameOf(right)}`,
      );
    }
    case "call":
      return evaluateCall(node, scope);
    case "filter":
      return filtered(of(node.operand), node, scope);
    case "test": {
      const operand = of(node.operand);
      return withArguments(node, scope, (args) =>
        attempt(
          () => applyTest(node.name, operand, args),
          () => `${nameOf(operand)} is ${node.name}(${namesOf(args)})`,
        ),
      );
    }
    case "not": {
      const truth = truthOf(of(node.operand));
      return truth instanceof Unknown ? negated(truth) : !truth;
    }
    case "and":
    case "or":
      return shortCircuit(node.kind, node.items, scope);
    case "compare":
      return comparison(node, scope);
    case "choice": {
      const holds = decide(node.test, scope);
      if (holds instanceof Unknown)
        return derived(`${nameOf(of(node.yes))} if ${holds.name} else ${nameOf(of(node.no))}`, holds);
      return holds ? of(node.yes) : node.no ? of(node.no) : undefined;
    }
  }
}

export function filtered(operand: Value, filter: Application, scope: Scope): Value {
  return withArguments(filter, scope, (args) =>
    attempt(
      () => applyFilter(filter.name, operand, args),
      () => `${nameOf(operand)} | ${filter.name}${filter.items.length > 0 ? `(${namesOf(args)})` : ""}`,
    ),
  );
}

function shortCircuit(operator: "and" | "or", items: readonly Expression[], scope: Scope): Value {
  const open: Unknown[] = [];
  let value: Value;
  for (const item of items) {
    value = evaluate(item, scope);
    const truth = truthOf(value);
    if (truth instanceof Unknown) open.push(truth);
    else if (truth === (operator === "or")) break;
  }
  const [first] = open;
  return !first || first === value
    ? value
    : derived([...new Set([...open, value])].map(nameOf).join(` ${operator} `), first);
}

function comparison({ first, rest }: Expression & { readonly kind: "compare" }, scope: Scope): Value {
  let left = evaluate(first, scope);
  for (const [operator, operand] of rest) {
    const right = evaluate(operand, scope);
    try {
      if (!compare(operator, left, right, scope.run.budget)) return false;
    } catch (error) {
      if (error instanceof Undecidable) return unknownComparison(operator, left, right, error.unknown);
      throw error;
    }
    left = right;
  }
  return true;
}
