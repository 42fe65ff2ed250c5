import { remembered } from "../../../collections/keyed.js";
import { render, templateOf, valueOf } from "../../jinja/render.js";
import { Assumptions } from "../../jinja/running/assumptions.js";
import type { Host } from "../../jinja/running/run.js";
import type { Expression } from "../../jinja/syntax/tree.js";
import { printed } from "../../jinja/values/printing.js";
import type { Dict, Value } from "../../jinja/values/value.js";
import type { MappedText } from "../../mapped-text.js";
import { Context } from "../context/context.js";
import { nodeValue } from "../context/node-value.js";
import { Relation } from "../context/relation.js";
import { listOf, mappingAt, textAt } from "../workspace/data.js";
import type { Workspace } from "../workspace/workspace.js";
import { configOf, hasGuessedName, HOOKS, isEnabled, materializationOf } from "./config.js";
import type { Node } from "./node.js";
import type { Reference } from "./references.js";
import { placedAt } from "./templates.js";

/** What dbt learns of a node before it runs anything. */
export interface Declaration {
  readonly config: Dict;
  readonly isEnabled: boolean;
  readonly references: readonly Reference[];
  readonly relation: Relation;
  /** Whether the name rests on a condition that is unknown, or on the default of an environment variable. */
  readonly isGuess: boolean;
}

const NAMED_BY_ENVIRONMENT = /\b(?:database|schema|alias)["']?\s*[=:]\s*env_var\(/;

/** It depends only on the node's file, its properties and the workspace, and whoever has the node depends on those. */
const declarations = new WeakMap<Node, Declaration>();

/** Like dbt, this renders the node once with `execute` false, to see its calls of `config`, `ref` and `source`. */
export function declarationOf(node: Node, workspace: Workspace): Declaration {
  const known = declarations.get(node);
  if (known) return known;
  const { target } = workspace;
  const provisional = new Relation(
    { database: target.fields.get("database"), schema: target.schema, identifier: node.name },
    workspace,
  );
  const assumptions = new Assumptions();
  const context = new Context(node, workspace, {
    config: configOf(node, [], workspace),
    relation: provisional,
    execution: null,
  });
  if (!("message" in node.template)) render(node.template, context, assumptions);
  const config = context.configs.length > 0 ? configOf(node, context.configs, workspace) : context.state.config;
  for (const hook of hooksOf(config, node).filter(({ text }) => /\b(?:ref|source)\s*\(/.test(text))) {
    const template = templateOf(hook, "template");
    if (!("message" in template)) render(template, context, assumptions);
  }
  const naming = new Assumptions();
  const { guesses } = context;
  const relation = relationOf(node, config, context, naming);
  const declaration = {
    config,
    isEnabled: isEnabled(config),
    references: context.references,
    relation,
    isGuess:
      naming.made.size > 0 ||
      context.guesses > guesses ||
      hasGuessedName(config) ||
      (guesses > 0 && NAMED_BY_ENVIRONMENT.test(node.source.text)),
  };
  declarations.set(node, declaration);
  return declaration;
}

export function hooksOf(config: Dict, { source }: Node): MappedText[] {
  return HOOKS.flatMap((key) => listOf(config.get(key))).flatMap((hook) => {
    const text = hook instanceof Map ? textAt(hook, "sql") : hook;
    return typeof text === "string" ? placedAt(text, source, Math.max(0, source.text.indexOf(text))) : [];
  });
}

const hasOwnNaming = remembered(new WeakMap<Workspace, boolean>(), ({ packages }) =>
  [...packages.values()].some(({ macros }) => [...macros.keys()].some((name) => /generate_\w+_name$/.test(name))),
);

function namingCall(part: string, workspace: Workspace): Expression {
  // Dispatching takes longer than the macro that it would find.
  const macro = `${hasOwnNaming(workspace) ? "" : "default__"}generate_${part}_name`;
  const items = ["#custom", "#node"].map((name) => ({ name: null, value: { kind: "name", name } }) as const);
  return { kind: "call", callee: { kind: "name", name: macro }, items };
}

/** The project's own naming macros have their say. */
function relationOf(node: Node, config: Dict, context: Context, assumptions: Assumptions): Relation {
  const { workspace } = context;
  const materialized = materializationOf(node, config);
  const value = nodeValue(node, config);
  const generated = (part: string, ...keys: string[]): Value => {
    const custom = keys.map((key) => config.get(key)).find((each) => each !== undefined) ?? null;
    const lookUp: Host["lookUp"] = (key, run) =>
      key === "#custom" ? custom : key === "#node" ? value : context.lookUp(key, run);
    const name = valueOf(namingCall(part, workspace), node.source, { lookUp }, assumptions) ?? null;
    return name === null || printed(name).trim() === "None" ? null : printed(name).trim();
  };
  const identifier = generated("alias", "alias");
  if (materialized === "ephemeral")
    return new Relation(
      { database: null, schema: null, identifier: `__dbt__cte__${printed(identifier)}`, type: "cte" },
      workspace,
    );
  const own = (key: string): Value => (node.kind === "snapshot" ? config.get(key) : undefined);
  const database = own("target_database") ?? generated("database", "database", "project", "catalog");
  const schema = own("target_schema") ?? generated("schema", "schema", "dataset");
  return new Relation(
    {
      database,
      schema,
      identifier,
      type: materialized === "view" ? "view" : "table",
      quoting: mappingAt(config, "quoting"),
    },
    workspace,
  );
}
