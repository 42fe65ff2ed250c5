import { mayHoldTag, templateOf } from "../../jinja/render.js";
import { execute } from "../../jinja/running/execute.js";
import { Scope, type Host, type Run } from "../../jinja/running/run.js";
import { asKnownText } from "../../jinja/values/conversions.js";
import { printed } from "../../jinja/values/printing.js";
import {
  callable,
  copyOf,
  dictOf,
  Instance,
  TemplateError,
  Unknown,
  type Args,
  type Dict,
  type Value,
} from "../../jinja/values/value.js";
import { starExceptIn } from "../builtins/types.js";
import { projectVar } from "../nodes/config.js";
import type { Node } from "../nodes/node.js";
import type { Reference } from "../nodes/references.js";
import { placedAt } from "../nodes/templates.js";
import type { Workspace } from "../workspace/workspace.js";
import { adapterValue, apiValue, WAREHOUSE_ONLY } from "./adapter.js";
import { baseValue } from "./base.js";
import { configValue } from "./config-value.js";
import type { Execution } from "./execution.js";
import { MacroNamespace } from "./macro-namespace.js";
import { nodeValue } from "./node-value.js";
import type { Relation } from "./relation.js";

export interface State {
  readonly config: Dict;
  readonly relation: Relation;
  /** Null while dbt only looks for what the node declares. */
  readonly execution: Execution | null;
}

/** The names that dbt gives a node's template, and the macros that it calls. */
export class Context implements Host {
  /** The arguments of each `config()`. */
  readonly configs: Dict[] = [];
  readonly references: Reference[] = [];
  /** How often an environment variable has had no value. */
  guesses = 0;
  private values = new Map<string, Value>();
  private macros: MacroNamespace | undefined;

  constructor(
    readonly node: Node,
    readonly workspace: Workspace,
    readonly state: State,
  ) {}

  /** A project's macro may take the place of anything, even of `ref`. */
  lookUp(name: string, run: Run): Value {
    if (this.macros?.run !== run)
      [this.macros, this.values] = [new MacroNamespace(this.node.owner, this.workspace, run), new Map<string, Value>()];
    if (!this.values.has(name)) this.values.set(name, this.macros.named(name) ?? this.builtin(name, run, this.macros));
    return this.values.get(name);
  }

  private builtin(name: string, run: Run, macros: MacroNamespace): Value {
    const { node, workspace } = this;
    const { config, relation, execution } = this.state;
    switch (name) {
      case "builtins":
      case "context":
        return new Instance(name, {
          member: (member) => (name === "context" ? this.lookUp(member, run) : this.builtin(member, run, macros)),
        });
      case "ref":
      case "source":
        return callable(name, (args) => this.refer(name, args, run));
      case "config":
        return configValue(config, this.configs);
      case "this":
        return relation;
      case "model":
        return new Map([
          ...nodeValue(node, config),
          ...dictOf({
            database: relation.path.database,
            schema: relation.path.schema,
            alias: relation.path.identifier,
          }),
        ]);
      case "database":
      case "schema":
        return relation.path[name];
      case "target":
        return new Map(workspace.target.fields);
      case "project_name":
        return workspace.root.name;
      case "execute":
        return execution !== null;
      case "adapter":
        return adapterValue(this, macros);
      case "api":
        return apiValue(workspace);
      case "render":
        return callable(name, (args) => renderedIn(asKnownText(args.get(0)), run));
      // These four are for the macros that are built in.
      case "_is_incremental":
        return execution?.isIncremental(node) ?? false;
      case "_is_known":
        return callable(name, (args) => !(args.get(0) instanceof Unknown));
      case "_star_except":
        return starExceptIn(workspace.settings.dialect.name);
      case "_query":
        return callable(name, (args) => execution?.query(printed(args.get(0)), run) ?? null);
      case "load_result":
        return callable(name, (args) =>
          execution ? new Unknown(`load_result(${printed(args.get(0))})`, WAREHOUSE_ONLY) : null,
        );
      case "graph":
      case "selected_resources":
      case "results":
      case "schemas":
        return new Unknown(name, `${name} is known only while dbt runs`);
      default:
        return baseValue(name, run, {
          vars: workspace.settings.variableSets[0],
          onGuess: () => this.guesses++,
          projectVar: (key) => {
            const value = projectVar(key, node.owner, workspace);
            return typeof value === "string" ? renderedIn(value, run) : copyOf(value);
          },
        });
    }
  }

  private refer(callee: Reference["callee"], args: Args, run: Run): Value {
    const given = callee === "ref" ? args.positional : [args.get(0, "source_name"), args.get(1, "table_name")];
    const [name, group = null] = given.map(asKnownText).reverse();
    if (name === undefined) throw new TemplateError("ref() needs the name of a model");
    const version = args.named.get("version") ?? args.named.get("v") ?? null;
    const reference = {
      callee,
      group,
      name,
      version: version === null ? null : printed(version),
      source: run.source,
      offset: run.offset,
    };
    this.references.push(reference);
    return this.state.execution?.refer(reference, this.node) ?? this.state.relation;
  }
}

/** A variable's value may itself be a template. */
function renderedIn(text: string, run: Run): string {
  if (!mayHoldTag(text)) return text;
  const template = templateOf(placedAt(text, run.source, run.offset), "template");
  if ("message" in template) throw new TemplateError(template.message.slice(0, -1));
  const scope = new Scope(run, template.source);
  execute(template.body, scope);
  return scope.output.text;
}
