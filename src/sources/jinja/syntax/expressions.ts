import { parseArguments, parseList, parsePrimary } from "./primaries.js";
import type { Tokens } from "./tokens.js";
import type { Application, BinaryOperator, Comparison, Expression } from "./tree.js";

const COMPARISONS: readonly Comparison[] = ["==", "!=", "<", "<=", ">", ">=", "in"];
const SUMS: readonly BinaryOperator[] = ["+", "-"];
const PRODUCTS: readonly BinaryOperator[] = ["*", "/", "//", "%"];
const POWER: readonly BinaryOperator[] = ["**"];

/** expression [, expression …], where a comma makes a tuple */
export function parseTuple(tokens: Tokens, parseItem = parseExpression): Expression {
  const first = parseItem(tokens);
  if (!tokens.at(",")) return first;
  const items = [first];
  while (tokens.accept(",") && tokens.token.kind !== "close" && !tokens.at(")")) items.push(parseItem(tokens));
  return { kind: "tuple", items };
}

/** or [if or [else expression]] */
export function parseExpression(tokens: Tokens): Expression {
  return tokens.nested(() => {
    let yes = parseOr(tokens);
    while (tokens.accept("if")) {
      const test = parseOr(tokens);
      yes = { kind: "choice", test, yes, no: tokens.accept("else") ? parseExpression(tokens) : null };
    }
    return yes;
  });
}

export function parseOr(tokens: Tokens): Expression {
  return parseRun(tokens, "or", "or", parseAnd);
}

function parseAnd(tokens: Tokens): Expression {
  return parseRun(tokens, "and", "and", parseNot);
}

function parseNot(tokens: Tokens): Expression {
  return tokens.accept("not")
    ? { kind: "not", operand: tokens.nested(() => parseNot(tokens)) }
    : parseComparison(tokens);
}

function parseComparison(tokens: Tokens): Expression {
  const first = parseSum(tokens);
  const rest: [Comparison, Expression][] = [];
  for (let operator; (operator = acceptComparison(tokens));) rest.push([operator, parseSum(tokens)]);
  return rest.length > 0 ? { kind: "compare", first, rest } : first;
}

function acceptComparison(tokens: Tokens): Comparison | undefined {
  if (!tokens.at("not") || tokens.peek().text !== "in") return tokens.acceptAny(COMPARISONS);
  tokens.advance();
  tokens.advance();
  return "not in";
}

function parseSum(tokens: Tokens): Expression {
  return parseBinary(tokens, SUMS, parseConcat);
}

function parseConcat(tokens: Tokens): Expression {
  return parseRun(tokens, "~", "concat", parseProduct);
}

function parseProduct(tokens: Tokens): Expression {
  return parseBinary(tokens, PRODUCTS, parsePower);
}

/** Unlike Python's, Jinja's `**` groups to the left, and binds less than a sign. */
function parsePower(tokens: Tokens): Expression {
  return parseBinary(tokens, POWER, parseFiltered);
}

function parseRun(
  tokens: Tokens,
  operator: string,
  kind: "or" | "and" | "concat",
  parseItem: (tokens: Tokens) => Expression,
): Expression {
  const first = parseItem(tokens);
  if (!tokens.at(operator)) return first;
  const items = [first];
  while (tokens.accept(operator)) items.push(parseItem(tokens));
  return { kind, items };
}

function parseBinary(
  tokens: Tokens,
  operators: readonly BinaryOperator[],
  parseOperand: (tokens: Tokens) => Expression,
): Expression {
  let left = parseOperand(tokens);
  for (let operator; (operator = tokens.acceptAny(operators));)
    left = { kind: "binary", operator, left, right: parseOperand(tokens) };
  return left;
}

/** signed [ | filter ] [ is [not] test ] … */
function parseFiltered(tokens: Tokens): Expression {
  for (let operand = parseSigned(tokens); ;) {
    if (tokens.accept("|")) operand = { kind: "filter", operand, ...parseFilter(tokens) };
    else if (tokens.accept("is")) operand = parseTest(tokens, operand);
    else if (tokens.at("(")) operand = { kind: "call", callee: operand, items: parseArguments(tokens) };
    else return operand;
  }
}

export function parseFilter(tokens: Tokens): Application {
  return { name: tokens.name(), items: tokens.at("(") ? parseArguments(tokens) : [] };
}

/** A test's only argument needs no brackets: `n is divisibleby 3`. */
function parseTest(tokens: Tokens, operand: Expression): Expression {
  const negated = tokens.accept("not");
  const name = tokens.name();
  const { kind, text } = tokens.token;
  const startsValue =
    kind === "name"
      ? !["else", "or", "and"].includes(text)
      : kind === "string" || kind === "number" || text === "[" || text === "{";
  const items = tokens.at("(")
    ? parseArguments(tokens)
    : startsValue
      ? [{ name: null, value: parsePostfix(tokens) }]
      : [];
  const test: Expression = { kind: "test", operand, name, items };
  return negated ? { kind: "not", operand: test } : test;
}

function parseSigned(tokens: Tokens): Expression {
  const sign = tokens.accept("-") ? -1n : tokens.accept("+") ? 1n : null;
  if (sign === null) return parsePostfix(tokens);
  return {
    kind: "binary",
    operator: "*",
    left: { kind: "constant", value: sign },
    right: tokens.nested(() => parseSigned(tokens)),
  };
}

/** primary [ .name | .0 | [key] | (arguments) ] … */
function parsePostfix(tokens: Tokens): Expression {
  for (let owner = parsePrimary(tokens); ;) {
    if (tokens.at("(")) owner = { kind: "call", callee: owner, items: parseArguments(tokens) };
    else if (tokens.accept("[")) owner = parseSubscript(tokens, owner);
    else if (!tokens.accept(".")) return owner;
    else if (tokens.token.kind === "number") owner = { kind: "item", owner, key: parsePrimary(tokens) };
    else owner = { kind: "attribute", owner, name: tokens.name() };
  }
}

/** key ] | [start] : [stop] [: [step]] ] */
function parseSubscript(tokens: Tokens, owner: Expression): Expression {
  const parseBound = (): Expression | null => (tokens.at(":") || tokens.at("]") ? null : parseExpression(tokens));
  const first = parseBound();
  if (first && tokens.accept(",")) {
    const others = parseList(tokens, "]", () => parseExpression(tokens));
    return { kind: "item", owner, key: { kind: "tuple", items: [first, ...others] } };
  }
  const bounds = [first];
  while (bounds.length < 3 && tokens.accept(":")) bounds.push(parseBound());
  tokens.expect("]");
  return first && bounds.length === 1 ? { kind: "item", owner, key: first } : { kind: "slice", owner, bounds };
}
