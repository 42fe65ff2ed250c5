import { macroOf } from "../../jinja/running/calls.js";
import { Scope, type Run } from "../../jinja/running/run.js";
import { Instance, TemplateError, Unknown, type Value } from "../../jinja/values/value.js";
import { builtInMacro, isBuiltIn, isPreferred } from "../builtins/index.js";
import type { Macro } from "../workspace/macros.js";
import type { Package, Workspace } from "../workspace/workspace.js";
import { listOf, mappingsAt } from "../workspace/data.js";

/** Finds macros by dbt's rules, for one rendering of a node of one package. */
export class MacroNamespace {
  private readonly values = new Map<Macro, Instance>();

  constructor(
    private readonly owner: Package,
    private readonly workspace: Workspace,
    readonly run: Run,
  ) {}

  /** A macro of the node's own package, of the project or of dbt; or a package. */
  named(name: string): Value {
    const { packages, absentPackages } = this.workspace;
    const macro = this.find(null, name);
    if (macro) return this.valueOf(macro);
    if (!packages.has(name) && !isBuiltIn(name) && !absentPackages.includes(name)) return undefined;
    return new Instance(name, { member: (member) => this.inPackage(name, member) });
  }

  /** `adapter.dispatch`: the first package on the search order that has the macro for this adapter, or for any. */
  dispatch(name: string, namespace: string | null): Value {
    const { root, target } = this.workspace;
    const configured = mappingsAt(root.file.data, "dispatch").find((each) => each.get("macro_namespace") === namespace);
    const isPackage = namespace !== null && (this.workspace.packages.has(namespace) || isBuiltIn(namespace));
    const order = configured ? listOf(configured.get("search_order")) : isPackage ? [root.name, namespace] : [null];
    for (const place of [...order, ...(namespace === "dbt" ? [null] : [])]) {
      for (const prefix of [...target.adapter.types, "default"]) {
        const macro = typeof place === "string" || place === null ? this.find(place, `${prefix}__${name}`) : undefined;
        if (macro) return this.valueOf(macro);
      }
    }
    throw new TemplateError(`no macro ${name} can be dispatched for ${target.adapter.types[0]}`);
  }

  private inPackage(packageName: string, name: string): Value {
    const macro = this.find(packageName, name);
    if (macro) return this.valueOf(macro);
    if (this.workspace.packages.has(packageName)) return undefined;
    const reason =
      packageName === "dbt"
        ? `dbt.${name} is a macro of dbt that lineage-delta does not have`
        : `${packageName}.${name} is in a package that is not installed (run dbt deps)`;
    return new Unknown(`${packageName}.${name}`, reason);
  }

  private find(packageName: string | null, name: string): Macro | undefined {
    const { root, packages, settings } = this.workspace;
    const builtIn = (): Macro | undefined => builtInMacro(packageName ?? "dbt", name, settings.dialect.name);
    if (packageName === null) return this.owner.macros.get(name) ?? root.macros.get(name) ?? builtIn();
    const installed = packages.get(packageName);
    const isReplaced = !installed || (installed !== root && isPreferred(packageName, name));
    return isReplaced ? builtIn() : installed.macros.get(name);
  }

  private valueOf(macro: Macro): Instance {
    const value = this.values.get(macro) ?? macroOf(macro.routine, new Scope(this.run, macro.source));
    this.values.set(macro, value);
    return value;
  }
}
