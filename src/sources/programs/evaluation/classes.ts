import { type ClassNode, constructorOf } from "../syntax/tree.js";
import { argumentsOf, callOf, callValue } from "./calls.js";
import { evaluateBlock } from "./control.js";
import { evaluate } from "./evaluate.js";
import type { Evaluation } from "./evaluation.js";
import { bindParameters, invoke, OWN_CLASS, OWN_INSTANCE } from "./functions.js";
import { memberOf, outsideBaseOf, staticMember } from "./members.js";
import { Scope } from "./scope.js";
import { type Call, type Class, type Instance, NOTHING, stringValue, type Value } from "./values.js";
import { define, read } from "./variables.js";

export function defineClass(node: ClassNode, scope: Scope, run: Evaluation): Value {
  const around = scope.inner();
  const bases = node.bases.map(({ type }) => classOf(evaluate(type, scope, run), run));
  const defined: Class = { kind: "class", node, statics: around.inner(), bases };
  define(around, OWN_CLASS, defined);
  // Its members may name it while it is still being defined.
  if (scope.module.language !== "scala") define(around, node.name, defined);
  run.defined.push(defined);
  evaluateBlock(node.statics, defined.statics, run);
  run.jump = null;
  if (/^enum\.(?:Str)?Enum$/.test(bases.map((base) => (base.kind === "unknown" ? base.path : "")).at(-1) ?? ""))
    makeEnumMembers(defined, run);
  if (!node.isSingleton) return defined;
  const instance = instanceOf(defined);
  define(around, node.name, instance);
  // The body of an imported object is a job of its own, and is not run for the sake of one constant.
  const steps = scope.module.path === run.host.path ? "all" : "members only";
  return construct(instance, callOf(node, scope, run), steps);
}

/** Each constant of a Python `Enum` is an instance with a `name` and a `value`. One that is also a string stays a string. */
function makeEnumMembers(type: Class, run: Evaluation): void {
  const isString = type.bases.some((base) => base.kind === "unknown" && /^str$|StrEnum$/.test(base.path));
  for (const [name, variable] of type.statics.variables) {
    const value = read(variable, run);
    if (value.kind === "function" || isString) continue;
    const member = instanceOf(type);
    define(member.fields, "name", stringValue(name, type.node));
    define(member.fields, "value", value);
    variable.value = member;
  }
}

/** A Scala class and an object may share a name. It stands for the object, and this for the class. */
export function companionName(name: string): string {
  return `class ${name}`;
}

export function classOf(value: Value, run: Evaluation): Value {
  const companion =
    value.kind === "object" ? value.class.statics.find(companionName(value.class.node.name)) : undefined;
  return companion ? read(companion, run) : value;
}

function instanceOf(type: Class): Instance {
  return { kind: "object", class: type, fields: type.statics.inner(), outside: null };
}

export function instantiate(type: Class, call: Call): Value {
  const { run } = call;
  // A class may make instances of itself.
  if (run.constructing.filter((other) => other === type).length >= 2) return run.unknown(type.node.name);
  run.constructing.push(type);
  const instance = run.host.budget.nested(() => construct(instanceOf(type), call, "all"));
  run.constructing.pop();
  run.library.constructed(instance, call);
  return instance;
}

function construct(instance: Instance, call: Call, steps: "all" | "members only"): Instance {
  const { run } = call;
  const type = instance.class;
  run.instances.set(type, instance);
  if (type.statics.module.language === "python") return constructPython(instance, call);
  const parts: { type: Class; scope: Scope }[] = [];
  define(instance.fields, "this", instance);
  addPart(type, call, instance, parts);
  for (const part of steps === "all" ? parts : []) {
    run.host.branches.under(run.when, () => evaluateBlock(part.type.node.steps, part.scope, run));
    run.jump = null;
  }
  const constructor = instance.fields.variables.get(constructorOf(type.node.name));
  if (constructor) callValue(read(constructor, run), call);
  return instance;
}

/** Binds the members of a class after those of its bases, so that it overrides them. */
function addPart(type: Class, call: Call, instance: Instance, parts: { type: Class; scope: Scope }[]): void {
  const { run } = call;
  if (parts.some((part) => part.type === type)) return;
  const scope = new Scope(type.statics.module, type.statics, instance.fields.variables);
  bindParameters(type.node.parameters, call, scope);
  type.bases.forEach((base, index) => {
    const items = type.node.bases[index]?.items ?? [];
    if (base.kind === "class") addPart(base, argumentsOf(items, callOf(type.node, scope, run)), instance, parts);
  });
  evaluateBlock(type.node.members, scope, run);
  parts.push({ type, scope });
}

function constructPython(instance: Instance, call: Call): Instance {
  const initializer = staticMember(instance.class, "__init__", call.run);
  const outside = outsideBaseOf(instance.class);
  if (initializer?.kind === "function") invoke({ ...initializer, self: instance }, call);
  else if (outside && /(?:Operator|Hook)$/.test(outside.path)) instance.outside = callValue(outside, call);
  // The annotated names of a data class or a named tuple.
  else bindParameters(instance.class.node.parameters, call, instance.fields);
  return instance;
}

/** Python's `super()`: the instance, seen as one of its class's bases. */
export function superOf({ scope, run }: Call): Value {
  const [type, self] = [OWN_CLASS, OWN_INSTANCE].map((name) => scope.find(name)?.value);
  if (typeof type !== "object" || type.kind !== "class" || typeof self !== "object") return run.unknown("super");
  const method = (name: string, call: Call): Value => {
    const inherited = type.bases
      .map((base) => (base.kind === "class" ? staticMember(base, name, run) : undefined))
      .find(Boolean);
    if (inherited) return callValue(inherited.kind === "function" ? { ...inherited, self } : inherited, call);
    const outside = outsideBaseOf(type);
    if (!outside || self.kind !== "object") return NOTHING;
    if (name === "__init__") return (self.outside = callValue(outside, call));
    return callValue(memberOf(self.outside?.kind === "unknown" ? self.outside : outside, name, call), call);
  };
  return { kind: "native", method };
}
