import type { FunctionNode, Parameter } from "../syntax/tree.js";
import { choiceHere } from "./choices.js";
import { dictionaryOf } from "./containers.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import type { Scope } from "./scope.js";
import { asDefault, type Call, type Closure, listOf, NOTHING, stringValue, type Value } from "./values.js";
import { declare, named } from "./variables.js";

/** Under these names a method finds its class, and a Python method's `super()` its instance. */
export const OWN_CLASS = "own class";
export const OWN_INSTANCE = "own instance";

/** A function that calls itself is followed this deep. */
const MAX_RECURSION = 3;

export function defineFunction(node: FunctionNode, scope: Scope, run: Evaluation): Value {
  // A Python method does not see the names in its class's body.
  const isMethod = scope.parent?.variables.has(OWN_CLASS) ?? false;
  const closure: Closure = {
    kind: "function",
    node,
    scope: isMethod && scope.module.language === "python" ? (scope.parent ?? scope) : scope,
  };
  if (node.name !== null && !isMethod && !scope.variables.has("this")) run.defined.push(closure);
  return node.decorators?.length ? run.library.decorated(closure, scope, run) : closure;
}

export function invoke(callee: Closure, call: Call): Value {
  const { run } = call;
  const { node, scope, self } = overloadFor(callee, call);
  if (run.patience.givenUp.has(node) || run.running.filter((other) => other === node).length >= MAX_RECURSION)
    return run.unknown(node.name ?? "value");
  run.called.set(
    node,
    (run.called.get(node) ?? new Set()).add((self?.kind === "object" ? self.fields : scope).variables),
  );
  const locals = scope.inner();
  if (self) declare(locals, OWN_INSTANCE, self, run);
  bindParameters(node.parameters, self ? { ...call, args: [self, ...call.args] } : call, locals);
  const outer = run.returns;
  const returns: typeof outer = [];
  run.returns = returns;
  run.running.push(node);
  const { budget, branches, sink } = run.host;
  const submitted = sink.submissionCount;
  const follow = (): void => {
    const value = evaluate(node.body, locals, run);
    const gives = node.givesBody || (node.body.kind === "unknown" && node.body.parts.length === 0);
    if (!run.jump && (gives || scope.module.language === "python"))
      returns.push({ value: gives ? value : NOTHING, when: run.when });
  };
  const isWhole = run.patience.follow(node, () => budget.nested(() => branches.under(run.when, follow)));
  if (sink.submissionCount > submitted) run.modulesWithSql.add(scope.module);
  run.running.pop();
  run.returns = outer;
  run.jump = null;
  return isWhole && returns.length > 0 ? choiceHere(returns, run) : run.unknown(node.name ?? "value");
}

/** The latest definition that takes these arguments, going by their number and by which of them are strings. */
function overloadFor(callee: Closure, { args, named: names }: Call): Closure {
  if (!callee.overload) return callee;
  const fitting: Closure[] = [];
  for (let each: Closure | undefined = callee; each; each = each.overload) {
    const { parameters } = each.node;
    const count = args.length + names.size;
    const least = parameters.filter(({ fallback, collects }) => !fallback && !collects).length;
    if (count >= least && (count <= parameters.length || parameters.some(({ collects }) => collects)))
      fitting.push(each);
  }
  const agrees = ({ type }: Parameter, index: number): boolean => {
    const kind = args[index]?.kind ?? "unknown";
    return kind === "unknown" || kind === "choice" || (kind === "text") === (type === "String");
  };
  return fitting.find(({ node }) => node.parameters.every(agrees)) ?? fitting[0] ?? callee;
}

export function bindParameters(parameters: readonly Parameter[], call: Call, locals: Scope): void {
  const { run, args, spot } = call;
  const isOpen = call.form === "open";
  const unused = new Map(call.named);
  let position = 0;
  for (const parameter of parameters) {
    const { name, collects } = parameter;
    let value: Value | undefined;
    if (collects === "list") {
      const rest = args.slice(position);
      const isArray = locals.module.language === "java" && rest.length === 1 && rest[0]?.kind === "list";
      value = isArray ? rest[0] : { ...listOf(rest, run, "tuple"), isOpen };
      position = args.length;
    } else if (collects === "dictionary") {
      value = { ...dictionaryOf([...unused].map(([key, entry]) => [stringValue(key, spot), entry])), isOpen };
    } else {
      value = args[position++] ?? unused.get(name);
      unused.delete(name);
    }
    declare(locals, name, value ? typed(named(value, name), parameter) : missing(parameter, call, locals), run);
  }
}

function typed(value: Value, { type }: Parameter): Value {
  return value.kind === "unknown" && type !== undefined && !value.path.includes(".") ? { ...value, path: type } : value;
}

function missing({ name, type, fallback }: Parameter, { run, form }: Call, locals: Scope): Value {
  const value = fallback && evaluate(fallback, locals, run);
  if (value && form !== "open") return named(value, name);
  // Of a function that is called from elsewhere, only a default that is a string says something about its SQL.
  if (value?.kind === "text" && value.text.value !== "") return asDefault(value);
  return run.unknown(name, { path: type ?? name, source: "parameter" });
}
