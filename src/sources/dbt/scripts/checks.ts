import type { Dict, Value } from "../../jinja/values/value.js";
import { quoted } from "../context/relation.js";
import { isEnabled, merged, projectLayers, propertiesHost, rendered, fqnOf } from "../nodes/config.js";
import { declarationOf } from "../nodes/declaration.js";
import type { Node } from "../nodes/node.js";
import { placedAt } from "../nodes/templates.js";
import type { Workspace } from "../workspace/workspace.js";
import { listOf, mappingAt, textAt } from "../workspace/data.js";
import { listedColumns } from "./descriptions.js";
import type { Session } from "./session.js";

/** Arguments of dbt's tests and of the usual packages' that name columns of the model. */
const COLUMN_ARGUMENTS = [
  "column_name",
  "combination_of_columns",
  "column_list",
  "column_A",
  "column_B",
  "group_by_columns",
];

/** These ask whether a column is there, and so do not need it. */
const ABOUT_EXISTENCE = /to_exist|to_not_contain|to_contain_set|to_match_(?:set|ordered_list)/;

/** Writes queries of the columns that a test or an enforced contract names, each placed where the YAML names it. */
export function writeChecks(node: Node, workspace: Workspace, session: Session): void {
  const { entry, version } = node;
  if (!entry) return;
  const { config, relation } = declarationOf(node, workspace);
  const own = relation.path.type === "cte" ? `ref('${node.owner.name}', '${node.name}')` : "this";
  const { source, offsetOf } = entry.file;
  /** By the Jinja that gives their table, with the offset of each. */
  const columns = new Map<string, Map<string, number>>();
  const check = (name: Value, holder: Dict, table: string, isQuoted = false): void => {
    const column = typeof name === "string" ? columnIn(name, isQuoted, workspace) : null;
    const known = columns.get(table) ?? new Map<string, number>();
    if (column !== null && !known.has(column)) columns.set(table, known.set(column, offsetOf(holder)));
  };
  const checkTests = (holder: Dict): boolean => {
    const tests = testsOf(holder, node, workspace);
    for (const { args, place } of tests) {
      for (const key of COLUMN_ARGUMENTS) for (const name of listOf(args.get(key))) check(name, place, own);
      const other = textAt(args, "to");
      if (other !== undefined && /^\s*(?:ref|source)\(/.test(other)) check(args.get("field"), place, other);
    }
    return tests.length > 0;
  };

  const isEnforced = mappingAt(config, "contract").get("enforced") === true;
  for (const column of listedColumns(node))
    if (checkTests(column) || isEnforced) check(column.get("name"), column, own, column.get("quote") === true);
  checkTests(version && (version.data.has("tests") || version.data.has("data_tests")) ? version.data : entry.data);

  for (const [table, offsets] of columns) {
    const from = session.prepare(node, placedAt(` from {{ ${table} }}`, source, Math.min(...offsets.values())));
    for (const [index, [column, offset]] of [...offsets].entries())
      session.writer.insert(`${index === 0 ? "select" : ","} ${column}`, source, offset);
    from.write();
    session.endStatement();
  }
}

/** Those that are enabled. */
function testsOf(holder: Dict, node: Node, workspace: Workspace): { args: Dict; place: Dict }[] {
  const listed = [...listOf(holder.get("tests")), ...listOf(holder.get("data_tests"))];
  if (listed.length === 0) return [];
  const fqn = fqnOf(node).slice(0, -1);
  const inProject = [node.owner, workspace.root].flatMap((project) =>
    ["tests", "data_tests"].flatMap((section) => projectLayers(project, section, fqn, workspace)),
  );
  return listed.flatMap((test) => {
    const [name, body] =
      test instanceof Map ? (test.has("test_name") ? [test.get("test_name"), test] : ([...test][0] ?? [])) : [test];
    const given: Dict = body instanceof Map ? body : new Map<Value, Value>();
    const own = [given, mappingAt(given, "config")]
      .filter((each) => each.has("enabled"))
      .map((each): Dict => new Map([["enabled", each.get("enabled")]]));
    const config = merged([
      ...inProject,
      ...own.map((each) => rendered(each, propertiesHost(node.owner, workspace), workspace)),
    ]);
    if (!isEnabled(config) || typeof name !== "string" || ABOUT_EXISTENCE.test(name)) return [];
    return { args: new Map([...given, ...mappingAt(given, "arguments")]), place: test instanceof Map ? test : holder };
  });
}

/** Null for an expression. Of a nested field, the column that holds it. */
function columnIn(name: string, isQuoted: boolean, workspace: Workspace): string | null {
  const inQuotes = /^"([^"{]+)"$|^`([^`{]+)`$/.exec(name);
  if (inQuotes || (isQuoted && !name.includes("{"))) return quoted(inQuotes?.[1] ?? inQuotes?.[2] ?? name, workspace);
  const column = /^([A-Za-z_]\w*)(?:\.\w+)*$/.exec(name)?.[1];
  return column === undefined ? null : quoted(column.toLowerCase(), workspace);
}
