import { extensionOf } from "../../file.js";
import type { Host } from "../../jinja/running/run.js";
import { Unknown, type Dict, type Value } from "../../jinja/values/value.js";
import { baseHost } from "../context/base.js";
import { needsEnvironment, renderedValue } from "../context/yaml-values.js";
import { listOf, mappingAt, textAt } from "../workspace/data.js";
import type { Package, Workspace } from "../workspace/workspace.js";
import type { Node } from "./node.js";

const SECTIONS = {
  model: ["models"],
  seed: ["seeds"],
  snapshot: ["snapshots"],
  test: ["tests", "data_tests"],
  analysis: ["analyses"],
  operation: [],
};
export const HOOKS = ["pre_hook", "post_hook"];
const APPENDED = [...HOOKS, "tags"];
const NAMING = ["database", "project", "catalog", "schema", "dataset", "alias", "target_database", "target_schema"];
const MERGED = ["meta", "contract", "column_types", "quoting", "persist_docs"];

/** The package's name, the folders, and the node's name. */
export function fqnOf({ owner, inner, name, kind, version }: Node): string[] {
  const folders = inner.slice(0, -extensionOf(inner).length).split("/");
  // The file of a snapshot counts as a folder, since it may hold several.
  const isBlock = kind === "snapshot" && inner.endsWith(".sql");
  return [owner.name, ...(isBlock ? folders : folders.slice(0, -1)), name, ...(version ? [`v${version.name}`] : [])];
}

/** From the weakest to the strongest: its project, its properties, its own `config()`, and the project that uses it. */
export function configOf(node: Node, inline: readonly Dict[], workspace: Workspace): Dict {
  const { owner, entry, version } = node;
  const fqn = fqnOf(node);
  const inProject = (project: Package): Dict[] =>
    SECTIONS[node.kind].flatMap((section) => projectLayers(project, section, fqn, workspace));
  const host = propertiesHost(owner, workspace);
  const properties = [entry?.data, version?.data].flatMap((data) =>
    data ? rendered(mappingAt(data, "config"), host, workspace) : [],
  );
  return merged([
    ...inProject(owner),
    ...properties,
    ...inline,
    ...(owner === workspace.root ? [] : inProject(workspace.root)),
  ]);
}

/** What `dbt_project.yml` says at each level on the way to a node. */
export function projectLayers(project: Package, section: string, fqn: readonly string[], workspace: Workspace): Dict[] {
  const { settings, target } = workspace;
  // The file's own `vars` are not yet known while dbt reads it.
  const host = baseHost({ vars: settings.variableSets[0] }, { target: target.fields });
  const levels = [mappingAt(project.file.data, section)];
  for (const [index, name] of fqn.entries()) levels.push(mappingAt(levels[index] ?? new Map<Value, Value>(), name));
  const isSetting = ([key, value]: [Value, Value]): boolean =>
    typeof key === "string" && (key.startsWith("+") || !(value instanceof Map));
  return levels
    .filter(({ size }) => size > 0)
    .map((level) => rendered(new Map([...level].filter(isSetting)), host, workspace));
}

function keyOf(written: Value): string {
  return typeof written === "string" ? written.replace(/^\+\s*/, "").replace("-hook", "_hook") : "";
}

/** Hooks are rendered later, as their node runs. */
export function rendered(layer: Dict, host: Host, { settings }: Workspace): Dict {
  const result: Dict = new Map();
  for (const [key, value] of layer) {
    result.set(key, HOOKS.includes(keyOf(key)) ? value : renderedValue(value, host));
    if (NAMING.includes(keyOf(key)))
      result.set(`guessed ${keyOf(key)}`, needsEnvironment(value, settings.variableSets[0]));
  }
  return result;
}

/** Whether a part of the name is the default of an environment variable. */
export function hasGuessedName(config: Dict): boolean {
  return NAMING.some((key) => config.get(`guessed ${key}`) === true);
}

export function merged(layers: readonly Dict[]): Dict {
  const config: Dict = new Map();
  for (const [written, value] of layers.flatMap((layer) => [...layer])) {
    const key = keyOf(written);
    if (APPENDED.includes(key)) config.set(key, [...listOf(config.get(key)), ...listOf(value)]);
    else
      config.set(
        key,
        MERGED.includes(key) && value instanceof Map ? new Map([...mappingAt(config, key), ...value]) : value,
      );
  }
  return config;
}

/** One whose switch is unknown counts. */
export function isEnabled(config: Dict): boolean {
  const enabled = config.get("enabled");
  return enabled !== false && !(typeof enabled === "string" && /^\s*false\s*$/i.test(enabled));
}

/** A variable of `dbt_project.yml`, as a package sees it. The project that uses the package has the last word. */
export function projectVar(name: string, owner: Package, { root }: Workspace): Value {
  const [ofRoot, own] = [mappingAt(root.file.data, "vars"), mappingAt(owner.file.data, "vars")];
  const scopes = [mappingAt(ofRoot, owner.name), ofRoot, mappingAt(own, owner.name), own];
  const value = scopes.find((scope) => scope.has(name))?.get(name);
  return isPlaceholder(value) ? new Unknown(name) : value;
}

/** YAML takes `{YOUR_SCHEMA_HERE}` for a mapping, but it marks a value that is filled in before dbt runs. */
function isPlaceholder(value: Value): boolean {
  if (!(value instanceof Map) || value.size !== 1) return false;
  return [...value].every(([key, entry]) => entry === null && typeof key === "string" && /^[A-Z][A-Z\d_]+$/.test(key));
}

export function propertiesHost(
  owner: Package,
  workspace: Workspace,
  others: Readonly<Record<string, Value>> = {},
): Host {
  const variables = {
    vars: workspace.settings.variableSets[0],
    projectVar: (name: string): Value => projectVar(name, owner, workspace),
  };
  return baseHost(variables, { target: workspace.target.fields, project_name: workspace.root.name, ...others });
}

export function materializationOf({ kind, path }: Node, config: Dict): string {
  if (kind !== "model") return kind;
  return textAt(config, "materialized") ?? (path.endsWith(".py") ? "table" : "view");
}
