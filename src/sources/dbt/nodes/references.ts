import type { MappedText } from "../../mapped-text.js";
import type { Relation } from "../context/relation.js";
import { rootProjects } from "../workspace/packages.js";
import { workspaceOf, type Package, type Workspace } from "../workspace/workspace.js";
import { declarationOf } from "./declaration.js";
import { nodesNamed, type Node } from "./node.js";
import { findSource } from "./sources.js";

/** A call of `ref` or `source`, with its place. */
export interface Reference {
  readonly callee: "ref" | "source";
  /** The package, or the source. */
  readonly group: string | null;
  readonly name: string;
  readonly version: string | null;
  readonly source: MappedText;
  readonly offset: number;
}

export type Referent =
  /** A source has no node. */
  | { readonly relation: Relation; readonly node: Node | null; readonly isGuess: boolean }
  /** `doubtful`: it may be in a package, or be enabled by a variable. `unreadable`: it may be in YAML that is not read. */
  | { readonly relation: null; readonly message: string; readonly certainty: Certainty };

type Certainty = "missing" | "doubtful" | "unreadable";

/** Packages that bring no models or sources. */
const ONLY_MACROS =
  /utils$|^(?:codegen|audit_helper|automate_dv|dbtvault|dbt_(?:expectations|date|external_tables|meta_testing|unit_testing|constraints|profiler))$/;

export function writtenAs({ callee, group, name, version }: Reference): string {
  return `${callee}(${group === null ? "" : `'${group}', `}'${name}'${version === null ? "" : `, v=${version}`})`;
}

export function resolve(reference: Reference, from: Package, workspace: Workspace): Referent {
  // dbt looks in the project that is run, then in the node's own package, then in the others.
  const packages = [...new Set([workspace.root, from, ...workspace.packages.values()])];
  const found =
    reference.callee === "ref" ? findNode(reference, packages, workspace) : findSource(reference, packages, workspace);
  if (typeof found !== "string") return found;
  const { callee, group, name } = reference;
  const missing = (cause: string, certainty: Certainty = "doubtful"): Referent => ({
    relation: null,
    message: `${writtenAs(reference)} ${cause}`,
    certainty,
  });
  if (found === "disabled") return missing("is disabled");
  if (packages.some(({ properties }) => properties.isInDoubt(name)))
    return missing("may be in a YAML file that cannot be read", "unreadable");
  if (found === "elsewhere") return missing(`is in ${group}, which is not in this repository`);
  const candidates =
    callee === "ref" && group !== null ? [] : workspace.absentPackages.filter((each) => !ONLY_MACROS.test(each));
  const kind = callee === "ref" ? "model, seed or snapshot" : "table of a source";
  return candidates.length > 0
    ? missing(`matches no ${kind} in this project, and ${candidates.join(", ")} is not installed`)
    : missing(`matches no ${kind}`, "missing");
}

export type Miss = "absent" | "disabled" | "elsewhere";

function findNode(
  { group, name, version }: Reference,
  packages: readonly Package[],
  workspace: Workspace,
): Referent | Miss {
  const searched = packages.filter((each) => group === null || each.name === group);
  if (searched.length === 0) {
    // In a mesh, another project builds it, under its own target.
    const project = rootProjects(workspace.files, "").find((each) => each.name === group);
    const other = project && workspaceOf(project, workspace.files);
    return other ? findAmong([other.root], other) : "elsewhere";
  }
  return findAmong(searched, workspace);

  function findAmong(owners: readonly Package[], home: Workspace): Referent | Miss {
    let miss: Miss = "absent";
    for (const owner of owners) {
      for (const node of nodesNamed(name, owner, home)) {
        if (version === null ? node.version?.isLatest === false : node.version?.name !== version) continue;
        const { isEnabled, relation, isGuess } = declarationOf(node, home);
        if (isEnabled) return { relation, node, isGuess: isGuess || home.target.isGuess };
        miss = "disabled";
      }
    }
    return miss;
  }
}
