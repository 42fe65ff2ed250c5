import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { configNames } from "../project/config/options.js";
import { openTree, type Tree } from "../project/files/tree.js";
import { repositoryOf, type Project } from "../project/project.js";
import type { Revision } from "../project/revision.js";
import { extensionOf } from "../sources/file.js";
import { plainSql } from "../sources/sql/kind.js";

/** The id of each file's content, by its path from the project's folder. */
type ContentIds = ReadonlyMap<string, string | undefined>;

/** The project as an older revision has it: in another folder, if it has moved since. */
export function projectIn(older: Revision, project: Project, head: Revision): Project {
  if (older.kind !== "commit" || !gainsConfig(project, older, head) || !gainsFiles(project, older, head))
    return project;
  const { root } = repositoryOf(project);
  const top = { ...project, folder: root, prefix: "" };
  const [before, after] = [openTree(top, older), openTree(top, head)];
  const names = configNames(project.config);
  const isVanishedConfig = (path: string): boolean => names.includes(posix.basename(path)) && !after.idOf(path);
  const ours = filesUnder(project.prefix, after, names);
  const contents = new Set(ours.values());

  let best = { project, shared: 0 };
  for (const path of before.paths().filter(isVanishedConfig)) {
    const config = posix.basename(path);
    const prefix = path.slice(0, -config.length);
    const shared = [...filesUnder(prefix, before, names)].filter(([file, id]) => ours.has(file) || contents.has(id));
    if (shared.length > best.shared)
      best = { project: { ...project, folder: join(root, prefix), prefix, config }, shared: shared.length };
  }
  if (best.shared > 0) return best.project;
  const prefix = formerPrefix(ours, project.prefix, before, after);
  return prefix === undefined ? project : { ...project, folder: join(root, prefix), prefix };
}

/** Without a configuration to go by: the folder that had most of these very files, if all its SQL has left it. */
function formerPrefix(ours: ContentIds, own: string, before: Tree, after: Tree): string | undefined {
  const votes = new Map<string, number>();
  const olderSql = before.paths().filter(isSql);
  for (const path of olderSql) {
    for (const prefix of ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))]) {
      const file = path.slice(prefix.length);
      const isOurs = prefix === own ? ours.has(file) : ours.get(file) === before.idOf(path);
      if (isOurs) votes.set(prefix, (votes.get(prefix) ?? 0) + 1);
    }
  }
  const [[likeliest, count] = [own, 0]] = [...votes].sort(([, left], [, right]) => right - left);
  const hasLeft = olderSql.every((path) => !path.startsWith(likeliest) || !after.idOf(path));
  return hasLeft && count > (votes.get(own) ?? 0) ? likeliest : undefined;
}

function isSql(path: string): boolean {
  return plainSql.extensions.includes(extensionOf(path));
}

function gainsConfig(project: Project, older: Revision, head: Revision): boolean {
  const { folder, config } = project;
  // The hook knows what is staged, and need not ask git again.
  if (head.kind === "index" && head.changes && ![...head.changes].some(([path]) => path === config)) return false;
  if (posix.basename(config) !== config || !existsSync(resolve(folder, config))) return false;
  return openTree(project, older, config).idOf(config) === undefined;
}

/** A project that has moved in brings some. This spares a walk through commits the listing of the whole repository. */
function gainsFiles(project: Project, older: Revision, head: Revision): boolean {
  const before = openTree(project, older);
  return openTree(project, head)
    .paths()
    .some((path) => before.idOf(path) === undefined);
}

function filesUnder(prefix: string, tree: Tree, except: readonly string[]): ContentIds {
  const paths = tree.paths().filter((path) => path.startsWith(prefix) && !except.includes(posix.basename(path)));
  return new Map(paths.map((path) => [path.slice(prefix.length), tree.idOf(path)]));
}
