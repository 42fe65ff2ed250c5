import { dictOf, type Dict } from "../../jinja/values/value.js";
import { fqnOf, materializationOf } from "../nodes/config.js";
import type { Node } from "../nodes/node.js";
import { listOf, mappingAt, mappingsAt } from "../workspace/data.js";

/** What templates see as `model`, and the naming macros as `node`. */
export function nodeValue(node: Node, config: Dict): Dict {
  const { name, kind, owner, path, inner, version } = node;
  const defaults = dictOf({
    enabled: true,
    alias: null,
    schema: null,
    database: null,
    tags: [],
    meta: new Map(),
    materialized: materializationOf(node, config),
  });
  const columns: Dict = new Map();
  for (const column of node.entry ? mappingsAt(node.entry.data, "columns") : [])
    columns.set(column.get("name"), new Map(column));
  return dictOf({
    name,
    alias: name,
    identifier: name,
    resource_type: kind,
    package_name: owner.name,
    path: inner,
    fqn: fqnOf(node),
    unique_id: `${kind}.${owner.name}.${name}`,
    original_file_path: path.slice(owner.folder.length),
    version: version ? (version.data.get("v") ?? null) : null,
    config: new Map([...defaults, ...config]),
    unrendered_config: new Map(config),
    tags: [...listOf(config.get("tags"))],
    meta: new Map(mappingAt(config, "meta")),
    description: node.entry?.data.get("description") ?? "",
    columns,
  });
}
