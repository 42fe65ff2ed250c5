import { posix } from "node:path";
import { shared, type Files } from "../../files.js";
import { PROJECT_FILE } from "../kind.js";
import { folderIn, placeIn, projectAt, type Project } from "./project.js";
import { profilesOf } from "./target.js";
import { mappingsAt, textAt } from "./data.js";
import { readYaml } from "./yaml.js";

export interface Packages {
  /** The project itself comes first. */
  readonly present: readonly Project[];
  /** The likely names of those that `dbt deps` would fetch. */
  readonly absent: readonly string[];
}

const PACKAGE_FILES = ["packages.yml", "dependencies.yml"];

const packagesAt = shared((files, folder): Packages => {
  const root = projectAt(files, folder);
  const present = new Set(root ? [root] : []);
  const declared = new Set<string>();
  for (const project of present) {
    for (const name of PACKAGE_FILES) {
      const file = files.at(project.folder + name);
      for (const entry of file ? mappingsAt(readYaml(file).data, "packages") : []) {
        const local = textAt(entry, "local");
        const found = local === undefined ? null : projectAt(files, folderIn(project.folder, local));
        if (found) present.add(found);
        else
          declared.add(
            likelyName(["package", "subdirectory", "git", "private", "name", "local"].map((key) => textAt(entry, key))),
          );
      }
    }
  }
  const names = new Set([...present].map(({ name }) => name));
  const installed = (root ? installedIn(root, files) : []).filter(({ name }) => !names.has(name));
  const absent =
    installed.length >= declared.size
      ? []
      : [...declared].filter((name) => !installed.some((each) => each.name === name));
  return { present: [...present, ...installed], absent };
});

export function packagesOf(project: Project, files: Files): Packages {
  return packagesAt(files, project.folder);
}

function likelyName(addresses: readonly (string | undefined)[]): string {
  return posix.basename(addresses.find(Boolean) ?? "", ".git").replaceAll("-", "_");
}

function installedIn(root: Project, files: Files): Project[] {
  return root.foldersOf("packages").flatMap((folder) => {
    files.allowIgnored(folder);
    const tops = files
      .pathsBelow(folder, PROJECT_FILE)
      .filter((path) => path.slice(folder.length).split("/").length === 2);
    return tops.flatMap((path) => projectAt(files, path.slice(0, -PROJECT_FILE.length)) ?? []);
  });
}

/** All but those that dbt has installed or generated. */
export const ownProjects = shared((files): Project[] => {
  const projects: Project[] = [];
  for (const path of files.pathsBelow("", PROJECT_FILE).toSorted((a, b) => a.length - b.length)) {
    const isCopy = projects.some((outer) => ["packages", "target"].includes(placeIn(outer, path)?.role ?? ""));
    const project = isCopy || files.isExcluded(path) ? null : projectAt(files, path.slice(0, -PROJECT_FILE.length));
    if (project) projects.push(project);
  }
  return projects;
});

/** The projects that dbt is run in. A package is built by the projects that use it, unless it has a profile as well. */
export const rootProjects = shared((files): Project[] => {
  const projects = ownProjects(files, "");
  const uses = (user: Project, used: Project): boolean => packagesOf(user, files).present.includes(used);
  return projects.filter((project) => {
    const users = projects.filter((other) => uses(other, project) && !uses(project, other));
    // A project inside a package is there to run it, with the variables and inputs that it lacks.
    const hasHarness = users.some(({ folder }) => folder.startsWith(project.folder));
    return users.length === 0 || (!hasHarness && profilesOf(project, files).length > 0);
  });
});
