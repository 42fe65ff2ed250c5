import { LimitPassed } from "../../hosts/budget.js";
import { Text } from "../../strings/text.js";
import type { Item, Node } from "../syntax/tree.js";
import { callOf, evaluateCall } from "./calls.js";
import { each, eachSettled } from "./choices.js";
import { classOf, defineClass, superOf } from "./classes.js";
import { addAll, addItem, dictionaryOf, setEntry } from "./containers.js";
import { evaluateBlock, evaluateIf, evaluateJump, evaluateTry, negated } from "./control.js";
import type { Evaluation } from "./evaluation.js";
import { defineFunction } from "./functions.js";
import { evaluateFor, evaluateWhile } from "./loops.js";
import { imported, importedMember, memberOf } from "./members.js";
import { evaluateOperation } from "./operators.js";
import type { Scope } from "./scope.js";
import { fillerOf, textOf } from "./texts.js";
import { type List, listOf, NOTHING, textValue, type Value } from "./values.js";
import { deferred, evaluateAssignment, lookUp, shareOuterVariables } from "./variables.js";

const MAX_DEPTH = 500;

export function evaluate(node: Node, scope: Scope, run: Evaluation): Value {
  run.host.budget.step();
  run.patience.check();
  if (++run.depth > MAX_DEPTH) throw new LimitPassed(`nests code and calls more than ${MAX_DEPTH} deep`);
  const value = valueOf(node, scope, run);
  run.depth--;
  return value;
}

function valueOf(node: Node, scope: Scope, run: Evaluation): Value {
  switch (node.kind) {
    case "text":
      return textValue(node.text);
    case "constant":
      return { kind: "constant", value: node.value };
    case "decimal":
      return { kind: "text", text: Text.inserted(node.digits, node), isNumber: true };
    case "template":
      return eachSettled(
        node.parts.map((part) => evaluate(part, scope, run)),
        run,
        (values) => {
          const texts = values.map((value, index) => {
            const spot = node.parts[index] ?? node;
            return (spot.kind === "text" ? textOf : fillerOf)(value, { spot, scope });
          });
          return textValue(run.host.budget.built(Text.join(texts)));
        },
      );
    case "name":
      return lookUp(node.name, callOf(node, scope, run));
    case "member":
      return each(evaluate(node.object, scope, run), run, (object) =>
        memberOf(object, node.name, callOf(node, scope, run)),
      );
    case "call":
      return evaluateCall(node, scope, run);
    case "operation":
      return evaluateOperation(node, scope, run);
    case "not":
      return each(evaluate(node.operand, scope, run), run, (value) => negated(value, callOf(node, scope, run)));
    case "list":
      return evaluateList(node.items, listOf([], run, node.flavour), scope, run);
    case "dictionary":
      return evaluateDictionary(node, scope, run);
    case "function":
      return defineFunction(node, scope, run);
    case "class":
      return defineClass(node, scope, run);
    case "super":
      return superOf(callOf(node, scope, run));
    case "import":
      return imported(node.path, callOf(node, scope, run));
    case "import-member": {
      const call = callOf(node, scope, run);
      return each(evaluate(node.from, scope, run), run, (from) => importedMember(from, node.name, call));
    }
    case "new":
      return classOf(evaluate(node.type, scope, run), run);
    case "outer":
      return shareOuterVariables(node.names, scope, run);
    case "breakable": {
      const value = run.host.branches.under(run.when, () => evaluate(node.body, scope, run));
      if (run.jump === "break") run.jump = null;
      return value;
    }
    case "import-all":
      scope.module.wildcards.push(deferred(node.from, scope, run));
      return NOTHING;
    case "assign":
      return evaluateAssignment(node, scope, run);
    case "block":
      return evaluateBlock(node.steps, node.hasScope ? scope.inner() : scope, run);
    case "if":
      return evaluateIf(node, scope, run);
    case "for":
      return evaluateFor(node, scope, run);
    case "while":
      return evaluateWhile(node, scope, run);
    case "yield": {
      const value = evaluate(node.value, scope, run);
      if (run.gathered) addItem(run.gathered, value, run);
      return NOTHING;
    }
    case "gather":
      return gather(node.body, scope, run);
    case "try":
      return evaluateTry(node, scope, run);
    case "jump":
      return evaluateJump(node, scope, run);
    case "unknown":
      for (const part of node.parts) if (!run.jump) evaluate(part, scope, run);
      return run.unknown("value", { path: node.type ?? "value" });
  }
}

function evaluateList(items: readonly Item[], list: List, scope: Scope, run: Evaluation): List {
  for (const item of items) {
    const value = evaluate(item.value, scope, run);
    if (item.spread) addAll(list, value, run);
    else list.items.push(...listOf([value], run).items);
  }
  return list;
}

function evaluateDictionary(node: Node & { kind: "dictionary" }, scope: Scope, run: Evaluation): Value {
  const dictionary = dictionaryOf([]);
  for (const entry of node.entries) {
    const key = entry.key && evaluate(entry.key, scope, run);
    const value = evaluate(entry.value, scope, run);
    if (key) setEntry(dictionary, key, value);
    else if (value.kind === "dictionary")
      for (const each of value.entries.values()) setEntry(dictionary, each.key, each.value);
    dictionary.isOpen ||= !key && (value.kind !== "dictionary" || value.isOpen);
  }
  return dictionary;
}

function gather(body: Node, scope: Scope, run: Evaluation): List {
  const { gathered, returns } = run;
  const list = listOf([], run);
  run.gathered = list;
  run.returns = [];
  run.host.branches.under(run.when, () => evaluate(body, scope.inner(), run));
  run.gathered = gathered;
  run.returns = returns;
  run.jump = null;
  return list;
}
