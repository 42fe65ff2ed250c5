import type { TestExpression, Word } from "unbash";
import { Text, UNKNOWN_MARK } from "../../strings/text.js";
import { applied, numberIn } from "../state/numbers.js";
import { fromWorkingFolder, type Shell } from "../state/shell.js";
import { branch, ended, FAILURE, negated, type Outcomes, SUCCESS, undecided, withEach } from "./outcomes.js";
import { isWholeMatch, wildcardPattern } from "./patterns.js";
import { patternOf, textOf } from "./words.js";

const COMPARISONS = new Map(
  Object.entries({ "-eq": "==", "-ne": "!=", "-lt": "<", "-le": "<=", "-gt": ">", "-ge": ">=" }),
);
const FILE_TESTS = new Set(["-e", "-f", "-r", "-s"]);

/** `[[ expression ]]` */
export function runTest(node: TestExpression, shell: Shell): Outcomes {
  const withText = (word: Word, next: (text: Text) => Outcomes): Outcomes =>
    withEach(shell, () => textOf(word, shell), next);
  switch (node.type) {
    case "TestGroup":
      return runTest(node.expression, shell);
    case "TestNot":
      return node.negations.length % 2 === 1 ? negated(runTest(node.operand, shell)) : runTest(node.operand, shell);
    case "TestLogical":
      return joined(node.operands, node.operator === "&&" ? "and" : "or", shell, (operand) => runTest(operand, shell));
    case "TestUnary":
      return withText(node.operand, (operand) => unary(node.operator, operand, shell));
    case "TestBinary":
      return withText(node.left, (left) => {
        if (node.operator === "!=") return negated(matches(left, node.right, shell));
        if (node.operator === "=" || node.operator === "==") return matches(left, node.right, shell);
        return withText(node.right, (right) => binary(left, node.operator, right, shell));
      });
  }
}

/** `test …` and `[ … ]` */
export function runTestCommand(words: readonly Text[], shell: Shell): Outcomes {
  const [first, second, third] = words;
  if (!first) return ended(FAILURE, shell);
  if (!second) return unary("-n", first, shell);
  if (words.length > 3 && words.some(({ value }) => value === "-o" || value === "-a")) {
    const connective = words.some(({ value }) => value === "-o") ? "-o" : "-a";
    const operands: Text[][] = [[]];
    for (const word of words) {
      if (word.value === connective) operands.push([]);
      else operands.at(-1)?.push(word);
    }
    return joined(operands, connective === "-a" ? "and" : "or", shell, (operand) => runTestCommand(operand, shell));
  }
  if (first.value === "!" && words.length <= 4) return negated(runTestCommand(words.slice(1), shell));
  if (!third) return unary(first.value, second, shell);
  return words.length === 3 ? binary(first, second.value, third, shell) : undecided(null, shell);
}

function joined<Operand>(
  operands: readonly Operand[],
  by: "and" | "or",
  shell: Shell,
  run: (operand: Operand) => Outcomes,
): Outcomes {
  let last = ended(by === "and" ? SUCCESS : FAILURE, shell);
  for (const operand of operands)
    last = branch(last, shell, (succeeds) => (succeeds === (by === "and") ? run(operand) : ended({ succeeds }, shell)));
  return last;
}

/** As `case` compares. */
export function matches(subject: Text, word: Word, shell: Shell): Outcomes {
  return withEach(
    shell,
    () => patternOf(word, shell),
    (written) => {
      if (written.wildcards === null) return equal(subject, written.text, shell);
      if (written.wildcards === "*") return ended(SUCCESS, shell);
      const pattern = wildcardPattern(written.wildcards);
      if (!pattern || subject.known === null) return about([subject, written.text], "matches", shell);
      return ended({ succeeds: isWholeMatch(pattern, subject.value, shell.host.budget) }, shell);
    },
  );
}

function unary(operator: string, operand: Text, shell: Shell): Outcomes {
  if (operator === "-z") return equal(operand, Text.EMPTY, shell);
  if (operator === "-n") return negated(equal(operand, Text.EMPTY, shell));
  if (!FILE_TESTS.has(operator)) return undecided(null, shell);
  return withEach(
    shell,
    () => shell.disk.committed(fromWorkingFolder(operand, shell)),
    (file) => (file ? ended(SUCCESS, shell) : undecided(null, shell)),
  );
}

function binary(left: Text, operator: string, right: Text, shell: Shell): Outcomes {
  if (operator === "=" || operator === "==") return equal(left, right, shell);
  if (operator === "!=") return negated(equal(left, right, shell));
  const result = applied(COMPARISONS.get(operator) ?? "", numberIn(left), numberIn(right));
  return result === null ? about([left, right], operator, shell) : ended({ succeeds: result === 1 }, shell);
}

function equal(left: Text, right: Text, shell: Shell): Outcomes {
  if (left.known !== null && right.known !== null) return ended({ succeeds: left.known === right.known }, shell);
  const [open, other] = left.known === null ? [left, right] : [right, left];
  const knownParts = open.value.split(UNKNOWN_MARK);
  if (other.known !== null && knownParts.some((part) => !other.value.includes(part))) return ended(FAILURE, shell);
  return undecided(shell.unknowns.equality(open, other), shell);
}

function about(operands: readonly Text[], operator: string, shell: Shell): Outcomes {
  const identities = operands.map((operand) => shell.unknowns.identity(operand));
  return undecided(identities.includes(null) ? null : identities.join(` ${operator} `), shell);
}
