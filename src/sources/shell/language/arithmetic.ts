import {
  type ArithmeticBinary,
  type ArithmeticExpression,
  type ArithmeticUnary,
  type ArithmeticWord,
  parse,
  type Word,
} from "unbash";
import { LimitPassed } from "../../hosts/budget.js";
import { Text } from "../../strings/text.js";
import { valueOf } from "../state/look-up.js";
import { numberText, numberIn, applied, OPERATORS } from "../state/numbers.js";
import { type Shell, spotOf, assign } from "../state/shell.js";
import { ended, type Outcomes, withEach } from "./outcomes.js";
import { substituted } from "./substitution.js";
import { textOf, textOfParts } from "./words.js";

const MAX_OPERATORS = 200;

/** `(( expression ))` */
export function arithmeticTest(expression: ArithmeticExpression | undefined, shell: Shell): Outcomes {
  return withEach(
    shell,
    () => calculate(expression, shell),
    (result) => ended({ succeeds: result === null ? null : result !== 0 }, shell),
  );
}

/** Null if it is not known. */
export function calculate(node: ArithmeticExpression | undefined, shell: Shell, depth = 0): number | null {
  if (depth > MAX_OPERATORS) throw new LimitPassed(`has a calculation with more than ${MAX_OPERATORS} operators`);
  const operand = (inner: ArithmeticExpression): number | null => calculate(inner, shell, depth + 1);
  switch (node?.type) {
    case undefined:
      return 0;
    case "ArithmeticWord":
      return numberOfWord(node, shell);
    case "ArithmeticGroup":
      return operand(node.expression);
    case "ArithmeticCommandExpansion":
      return numberIn(substituted(node, shell));
    case "ArithmeticTernary": {
      const test = operand(node.test);
      return test === null ? null : operand(test === 0 ? node.alternate : node.consequent);
    }
    case "ArithmeticUnary":
      return unary(node, operand(node.operand), shell);
    case "ArithmeticBinary":
      return binary(node, operand(node.left), operand(node.right), shell);
  }
}

/** An array's index, or a bound of a slice. */
export function calculateWord(word: Word, shell: Shell): number | null {
  const spot = spotOf(word, shell);
  const code = Text.join([Text.inserted("((", spot), textOf(word, shell), Text.inserted("))", spot)]);
  const command = code.known === null ? undefined : parse(code.value).commands[0]?.command;
  return command?.type === "ArithmeticCommand"
    ? shell.host.budget.nested(() => calculate(command.expression, { ...shell, code }))
    : null;
}

function numberOfWord(node: ArithmeticWord, shell: Shell): number | null {
  const spot = spotOf(node, shell);
  const name = /^\$?([A-Za-z_]\w*)$|^\$(\d|#)$/.exec(node.value);
  if (name) return numberIn(valueOf(name[1] ?? name[2] ?? "", spot, shell));
  const text = node.parts ? textOfParts(node.parts, shell) : Text.inserted(node.value, spot);
  // A leading zero makes a number octal.
  return /^0\d/.test(text.value) ? null : numberIn(text.value.startsWith("10#") ? text.slice(3) : text);
}

function unary({ operator, operand, prefix }: ArithmeticUnary, value: number | null, shell: Shell): number | null {
  if (operator === "!") return applied("==", value, 0);
  if (operator.length === 1) return applied(operator, 0, value);
  const stepped = store(operand, applied(operator.charAt(0), value, 1), shell);
  return prefix ? stepped : value;
}

function binary(node: ArithmeticBinary, left: number | null, right: number | null, shell: Shell): number | null {
  const { operator } = node;
  if (OPERATORS.has(operator) || !operator.endsWith("=")) return applied(operator, left, right);
  return store(node.left, operator === "=" ? right : applied(operator.slice(0, -1), left, right), shell);
}

function store(target: ArithmeticExpression, value: number | null, shell: Shell): number | null {
  if (target.type === "ArithmeticWord") assign(target.value, numberText(value, spotOf(target, shell)), shell);
  return value;
}
