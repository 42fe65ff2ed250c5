import {
  type ArithmeticFor,
  type CompoundList,
  type For,
  forEachChild,
  type Select,
  type SyntaxNode,
  type While,
} from "unbash";
import type { Alternative } from "../../strings/alternatives.js";
import type { Text } from "../../strings/text.js";
import { argumentsOf } from "../state/look-up.js";
import { type Shell, spotOf, assign } from "../state/shell.js";
import { unknownResult } from "../state/unknowns.js";
import { arithmeticTest } from "./arithmetic.js";
import { ended, type Ending, inTurn, landed, negated, type Outcomes, SUCCESS, withEach } from "./outcomes.js";
import { MAX_COUNT } from "./sequence.js";
import { runList } from "./statements.js";
import { fieldsOf } from "./words.js";

export function runFor(node: For | Select, shell: Shell): Outcomes {
  const { name, wordlist, body } = node;
  return withEach(
    shell,
    () => (wordlist ? fieldsOf(wordlist, shell) : argumentsOf(shell)),
    (items) => {
      for (const item of items) {
        assign(name.value, item, shell);
        const outcomes = runTurn(body, shell);
        if (outcomes.every(leavesLoop)) return landed(outcomes, "break");
      }
      return ended(SUCCESS, shell);
    },
  );
}

export function runWhile(node: While, shell: Shell): Outcomes {
  const test = (): Outcomes => runList(node.clause, shell);
  return repeat(node, shell, node.kind === "until" ? () => negated(test()) : test, () => runTurn(node.body, shell));
}

export function runCounted(node: ArithmeticFor, shell: Shell): Outcomes {
  arithmeticTest(node.initialize, shell);
  const test = (): Outcomes => (node.test ? arithmeticTest(node.test, shell) : ended(SUCCESS, shell));
  const steps = [() => runTurn(node.body, shell), () => arithmeticTest(node.update, shell)];
  return repeat(node, shell, test, () => inTurn(steps, shell, (step) => step()));
}

/** Turns for as long as the test is known to hold. Once it is not known, one more turn stands for all the rest. */
function repeat(node: While | ArithmeticFor, shell: Shell, test: () => Outcomes, turn: () => Outcomes): Outcomes {
  for (let count = 0; ; count++) {
    const { writes, exits } = shell.ways;
    const results = test().map(({ value }) => (value.jump ? false : value.succeeds));
    if (results.every((result) => result === false)) return ended(SUCCESS, shell);
    const isLast = results.some((result) => result !== true) || count >= MAX_COUNT;
    if (isLast) forgetCounters(node, shell);
    const outcomes = turn();
    if (outcomes.every(leavesLoop)) return landed(outcomes, "break");
    // `while true` ends by a way out that may be taken in any turn, or never.
    const mayHaveLeft = outcomes.some(leavesLoop) || shell.ways.exits > exits;
    if (isLast || shell.ways.writes === writes || (mayHaveLeft && isEndless(node))) return ended(SUCCESS, shell);
  }
}

function isEndless(node: While | ArithmeticFor): boolean {
  if (node.type === "ArithmeticFor") return !node.test;
  const test = node.clause.commands.at(-1)?.command;
  return (
    test?.type === "Command" &&
    !["read", "getopts"].includes(test.name?.value ?? "") &&
    test.args.every(({ text }) => !text.includes("$"))
  );
}

function runTurn(body: CompoundList, shell: Shell): Outcomes {
  shell.host.budget.turn();
  return landed(runList(body, shell), "continue");
}

function leavesLoop({ value }: Alternative<Ending>): boolean {
  return value.jump !== undefined;
}

/** The numbers that the loop's own arithmetic mentions and changes. */
function forgetCounters(loop: While | ArithmeticFor, shell: Shell): void {
  const visit = (node: SyntaxNode): void => {
    const name = changedBy(node);
    const value = name === null ? undefined : shell.variables.latest(name)?.get("0");
    if (name !== null && isNumber(value)) assign(name, unknownResult(name, spotOf(node, shell)), shell);
    forEachChild(node, visit);
  };
  visit(loop.body);
  if (loop.type === "ArithmeticFor" && loop.update) visit(loop.update);
}

function changedBy(node: SyntaxNode): string | null {
  if (node.type === "Assignment") return node.value.type === "Word" && node.value.parts ? node.name : null;
  if (node.type === "Command" && node.name?.value === "let") return /\w+/.exec(node.args[0]?.text ?? "")?.[0] ?? null;
  const isStep = node.type === "ArithmeticUnary" && ["++", "--"].includes(node.operator);
  const isAssignment = node.type === "ArithmeticBinary" && /^[-+*/]?=$/.test(node.operator);
  const target = isStep ? node.operand : isAssignment ? node.left : null;
  return target?.type === "ArithmeticWord" ? target.value : null;
}

function isNumber(text: Text | undefined): boolean {
  return /^-?\d+$/.test(text?.value ?? "");
}
