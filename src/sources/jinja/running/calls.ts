import { Mutator } from "../library/collection-methods.js";
import type { Arguments, Expression, Routine } from "../syntax/tree.js";
import { asDict, itemsOf, typeOf } from "../values/conversions.js";
import { printed } from "../values/printing.js";
import { Args, Instance, TemplateError, tuple, Unknown, type Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import { execute } from "./execute.js";
import { Output } from "./output.js";
import type { Scope } from "./run.js";
import { attempt, derived, nameOf, namesOf } from "./unknowns.js";

const NO_KEYWORDS: Args["named"] = new Map();
const NO_VARARGS = tuple([]);

/** Arguments that are spread from something unknown make the whole call unknown. */
export function withArguments({ items }: Arguments, scope: Scope, use: (args: Args) => Value): Value {
  const positional: Value[] = [];
  let named: Map<string, Value> | undefined;
  for (const { name, value: node } of items) {
    const value = evaluate(node, scope);
    if (name === null) positional.push(value);
    else if (!name.startsWith("*")) (named ??= new Map()).set(name, value);
    else if (value instanceof Unknown) return derived(name + value.name, value);
    else if (name === "*") for (const item of itemsOf(value)) positional.push(item);
    else for (const [key, item] of asDict(value)) (named ??= new Map()).set(printed(key), item);
  }
  return use(new Args(positional, named ?? NO_KEYWORDS, scope.run.budget));
}

export function evaluateCall(node: Expression & { readonly kind: "call" }, scope: Scope, caller?: Instance): Value {
  const { run } = scope;
  const callee = evaluate(node.callee, scope);
  const written = (): string => writtenName(node.callee);
  return withArguments(node, scope, (given) => {
    const args = caller ? new Args(given.positional, new Map([...given.named, ["caller", caller]]), run.budget) : given;
    if (callee instanceof Unknown) return derived(`${callee.name}(${namesOf(args)})`, callee);
    const call = callee instanceof Instance ? callee.call : undefined;
    if (!call)
      throw new TemplateError(
        callee === undefined ? `${written()} is not defined` : `${written()} is ${typeOf(callee)}, not a macro`,
      );
    const { depth } = run;
    const result = attempt(
      () => call(args),
      () => `${written()}(${namesOf(args)})`,
    );
    run.depth = depth;
    const doubt = run.unknownItems ?? result;
    if (callee instanceof Mutator && doubt instanceof Unknown)
      run.spoilt.set(callee.owner, derived(`${nameOf(callee.owner)} after ${written()}(${namesOf(args)})`, doubt));
    return result;
  });
}

function writtenName(node: Expression): string {
  if (node.kind === "attribute") return `${writtenName(node.owner)}.${node.name}`;
  return node.kind === "name" ? node.name : "(…)";
}

/** It sees the variables of the scope that it was defined in. */
export function macroOf({ name, parameters, body }: Routine, home: Scope): Instance {
  const call = ({ positional, named }: Args): Value => {
    const scope = home.inner(new Output());
    const { run, variables } = scope;
    const others = named.size > 0 ? new Map<Value, Value>(named) : new Map<Value, Value>();
    if (others.delete("caller") || name !== "caller") variables.set("caller", named.get("caller"));
    const varargs = positional.length > parameters.length ? tuple(positional.slice(parameters.length)) : NO_VARARGS;
    variables.set("varargs", varargs).set("kwargs", others);
    for (const [index, parameter] of parameters.entries()) {
      const given = index < positional.length ? positional[index] : named.get(parameter.name);
      const isGiven = index < positional.length || others.delete(parameter.name);
      variables.set(parameter.name, isGiven || !parameter.fallback ? given : evaluate(parameter.fallback, scope));
    }
    // Python would not get here in `return(a) ~ b()`.
    if (run.returned) return undefined;
    execute(body, scope);
    return returnedBy(scope);
  };
  return new Instance(`<Macro '${name}'>`, { call, member: (member) => (member === "name" ? name : undefined) });
}

function returnedBy(scope: Scope): Value {
  const { returned } = scope.run;
  scope.run.returned = null;
  return returned ? returned.value : scope.captured();
}
