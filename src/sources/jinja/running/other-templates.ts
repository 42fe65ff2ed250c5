import type { Expression, Tag } from "../syntax/tree.js";
import { holeFor } from "../values/holes.js";
import { Instance, Unknown, type Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import { execute } from "./execute.js";
import { Scope, type Template } from "./run.js";
import { nameOf } from "./unknowns.js";

export function executeInclude(tag: Tag & { readonly kind: "include" | "extends" }, scope: Scope): null {
  const template =
    tag.kind === "include" ? load(tag.path, scope) : new Unknown("extends", "{% extends %} is not supported");
  if (!(template instanceof Unknown))
    execute(template.body, new Scope(scope.run, template.source, scope, scope.output));
  else if (!tag.optional) scope.print(holeFor(template), tag.start);
  return null;
}

export function executeImport({ path, names }: Tag & { readonly kind: "import" }, scope: Scope): null {
  const template = load(path, scope);
  let member = (name: string): Value => new Unknown(name, template instanceof Unknown ? template.reason : null);
  if (!(template instanceof Unknown)) {
    const module = new Scope(scope.run, template.source);
    execute(template.body, module);
    member = (name) => module.variables.get(name);
  }
  for (const [name, alias] of names)
    scope.variables.set(alias, name === "*" ? new Instance(`<module ${alias}>`, { member }) : member(name));
  return null;
}

function load(node: Expression, scope: Scope): Template | Unknown {
  const path = evaluate(node, scope);
  const template = typeof path === "string" ? scope.run.host.load?.(path) : undefined;
  return template ?? new Unknown(nameOf(path), `the template ${nameOf(path)} was not found in the project`);
}
