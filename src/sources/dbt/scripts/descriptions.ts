import { perFile } from "../../file.js";
import { shared } from "../../files.js";
import { hasHole } from "../../jinja/values/holes.js";
import { printed } from "../../jinja/values/printing.js";
import { callable, Unknown, type Dict } from "../../jinja/values/value.js";
import { NameSearch } from "../../name-search.js";
import type { Build } from "../../script.js";
import { renderedValue } from "../context/yaml-values.js";
import { propertiesHost } from "../nodes/config.js";
import type { Node } from "../nodes/node.js";
import { listOf, mappingsAt, textAt } from "../workspace/data.js";
import type { Workspace } from "../workspace/workspace.js";

const DOCS_BLOCK = /\{%-?\s*docs\s+(\w+)\s*-?%\}([^]*?)(?:\{%-?\s*enddocs|$)/g;

const docsBelow = shared((files, folder) => new NameSearch(files, [folder], ["*.md"]));

const blocksIn = perFile(({ text: whole }) => {
  const blocks = [...whole.replace(/\r\n?/g, "\n").matchAll(DOCS_BLOCK)];
  return new Map(
    blocks.map(([, name = "", text = ""]) => [name, text.replace(/\{%-?\s*(?:end)?raw\s*-?%\}/g, "").trim()]),
  );
});

/** The columns that its properties list. A version takes those of its model, unless it says which. */
export function listedColumns({ entry, version }: Node): Dict[] {
  const own = version ? mappingsAt(version.data, "columns") : [];
  const rule = own.find((item) => item.has("include") || item.has("exclude"));
  const include = rule?.get("include") ?? (own.length === 0 || rule ? "all" : []);
  const isInherited = (column: Dict): boolean => {
    const name = column.get("name");
    const isIncluded = typeof include === "string" || listOf(include).includes(name);
    return isIncluded && !listOf(rule?.get("exclude")).includes(name) && !own.some((item) => item.get("name") === name);
  };
  return [
    ...(entry ? mappingsAt(entry.data, "columns").filter(isInherited) : []),
    ...own.filter((item) => item.has("name")),
  ];
}

export function descriptionsOf(node: Node, workspace: Workspace): Pick<Build, "comment" | "columnComments"> {
  const doc = callable("doc", ({ positional }) => {
    const [name = "", packageName] = positional.map(printed).reverse();
    const owners = [node.owner, ...workspace.packages.values()].filter(
      (each) => packageName === undefined || each.name === packageName,
    );
    for (const folder of owners.flatMap((owner) => owner.foldersOf("docs"))) {
      const holders = docsBelow(workspace.files, folder).holding(name);
      const text = holders.map((file) => blocksIn(file).get(name)).findLast((block) => block !== undefined);
      if (text !== undefined) return text;
    }
    return new Unknown(name);
  });
  const host = propertiesHost(node.owner, workspace, { doc });
  const describe = (data: Dict | undefined): string | null => {
    const text = printed(renderedValue(data?.get("description") ?? "", host)).trim();
    return text === "" || hasHole(text) ? null : text;
  };
  const comments = listedColumns(node).flatMap((column): [string, string][] => {
    const text = describe(column);
    return text === null ? [] : [[textAt(column, "name")?.toLowerCase() ?? "", text]];
  });
  return { comment: describe(node.version?.data) ?? describe(node.entry?.data), columnComments: new Map(comments) };
}
