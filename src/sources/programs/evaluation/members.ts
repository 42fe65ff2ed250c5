import type { Evaluation } from "./evaluation.js";
import { invoke, OWN_CLASS } from "./functions.js";
import { type Call, type Class, type Plain, type Unknown, type Value, withArguments } from "./values.js";
import { read } from "./variables.js";

/** `object.name`, where no brackets follow. In Scala that calls a method. */
export function memberOf(object: Plain, name: string, call: Call): Value {
  const { run } = call;
  const own = ownMember(object, name, call);
  if (own) return own.kind === "function" && own.node.isProperty ? invoke(own, withArguments(call, [])) : own;
  if (object.kind === "unknown") return run.library.member(object, name, call) ?? unknownMember(object, name);
  if (object.kind === "object" || object.kind === "class") {
    const outside =
      (object.kind === "object" ? object.outside : null) ??
      outsideBaseOf(object.kind === "object" ? object.class : object);
    if (outside?.kind === "unknown") return unknownMember(outside, name);
  }
  return run.library.method(object, name, { ...withArguments(call, []), form: "bare" }) ?? run.unknown(name);
}

/** A member that the repository itself defines. */
export function ownMember(object: Value, name: string, call: Call): Value | undefined {
  const { run } = call;
  if (object.kind === "class") {
    const member = staticMember(object, name, run);
    const takesClass = member?.kind === "function" && member.node.receiver === "class";
    return takesClass ? { ...member, self: object } : member;
  }
  if (object.kind === "object") {
    const field = object.fields.variables.get(name);
    if (field) return read(field, run);
    const member = staticMember(object.class, name, run);
    if (member?.kind !== "function" || !member.node.receiver) return member;
    return { ...member, self: member.node.receiver === "class" ? object.class : object };
  }
  if (object.kind === "module") {
    const { module } = object;
    const variable = module.scope.variables.get(name);
    if (variable) return read(variable, run);
    const isPackage = module.path.endsWith("__init__.py");
    return (isPackage ? run.importer.resolve(`.${name}`, module) : undefined) ?? reexported(object, name, call);
  }
  return object.kind === "unknown" && object.source === "import"
    ? run.importer.resolve(pathTo(object, name), call.scope.module)
    : undefined;
}

/** What a module has from `from other import *`. Two modules may import each other so. */
function reexported({ module }: Value & { kind: "module" }, name: string, call: Call): Value | undefined {
  const wildcards = module.wildcards.splice(0);
  const members = wildcards.map((wildcard) => ownMember(read(wildcard, call.run), name, call));
  module.wildcards.unshift(...wildcards);
  return members.findLast(Boolean);
}

export function staticMember(type: Class, name: string, run: Evaluation): Value | undefined {
  const variable = type.statics.variables.get(name);
  if (variable) return read(variable, run);
  for (const base of type.bases) {
    const member = base.kind === "class" ? staticMember(base, name, run) : undefined;
    if (member) return member;
  }
  return undefined;
}

/** In Java, a class names the constants of its bases and interfaces as its own. */
export function inheritedStatic(name: string, { scope, run }: Call): Value | undefined {
  const type = scope.module.language === "java" ? scope.find(OWN_CLASS)?.value : undefined;
  return typeof type === "object" && type.kind === "class" ? staticMember(type, name, run) : undefined;
}

/** The first of its ancestors that comes from a library. */
export function outsideBaseOf(type: Class): Unknown | undefined {
  for (const base of type.bases) {
    const outside = base.kind === "class" ? outsideBaseOf(base) : base;
    if (outside?.kind === "unknown" && outside.path !== "object") return outside;
  }
  return undefined;
}

export function imported(path: string, { run, scope }: Call): Value {
  const name = path.slice(path.lastIndexOf(".") + 1);
  return run.importer.resolve(path, scope.module) ?? run.unknown(name, { path, identity: path, source: "import" });
}

export function importedMember(from: Plain, name: string, call: Call): Value {
  return ownMember(from, name, call) ?? (from.kind === "unknown" ? memberOf(from, name, call) : call.run.unknown(name));
}

export function unknownMember(receiver: Unknown, name: string): Unknown {
  const { identity, session, inputs } = receiver;
  const source = receiver.source === "setting" ? undefined : receiver.source;
  return {
    kind: "unknown",
    name,
    path: pathTo(receiver, name),
    identity: `${identity}.${name}`,
    isNegated: undefined,
    excludes: undefined,
    source,
    receiver,
    session,
    inputs,
  };
}

const MAX_PATH_LENGTH = 300;

function pathTo({ path }: Unknown, name: string): string {
  return `${path.slice(0, MAX_PATH_LENGTH)}${path.endsWith(".") ? "" : "."}${name}`;
}
