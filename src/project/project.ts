import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { CONFIG_FILE, type Flags } from "./config/options.js";
import { repositoryAt, repositoryInEnvironment, type GitAccess, type Repository } from "./git/repository.js";
import type { Scope } from "./git/scope.js";
import { UserError } from "./user-error.js";
import type { Walk } from "./walk.js";

/** A folder of SQL with its configuration. Every path in a lineage or a delta is relative to that folder. */
export interface Project {
  readonly folder: string;
  /** The folder's path in the repository: empty, or ending in `/`. Put it before a path to link to the file. */
  readonly prefix: string;
  /** The configuration's path from `folder`, whether it exists or not. Absolute if outside the repository. */
  readonly config: string;
  readonly flags: Flags;
  readonly repository: Repository | null;
  /** Set while one commit after another is compared. */
  readonly walk?: Walk;
}

export interface ProjectRequest {
  /** Where to start looking. */
  readonly cwd: string;
  /** A configuration file, or the folder of one. */
  readonly config?: string;
  readonly flags?: Flags;
  readonly access?: GitAccess;
}

/** The folder of the nearest configuration at or above `cwd`; without one, the top of the repository, or else `cwd`. */
export function openProject({ cwd, config, flags = {}, access }: ProjectRequest): Project {
  const start = realpathSync(cwd);
  const named = config === undefined ? null : namedConfig(resolve(start, config), config);
  const found = enclosingRepository(start) ?? (named === null ? null : enclosingRepository(dirname(named)));
  const repository = found && { ...found, access };
  if (named !== null && repository && !isInside(repository.root, named)) {
    return { folder: repository.root, prefix: "", config: named, flags, repository };
  }
  const file = named ?? nearestConfig(start, repository) ?? join(repository?.root ?? start, CONFIG_FILE);
  const folder = dirname(file);
  const prefix = repository && folder !== repository.root ? `${pathFrom(repository.root, folder)}/` : "";
  return { folder, prefix, config: basename(file), flags, repository };
}

export function repositoryOf({ repository, folder }: Project): Repository {
  if (!repository) throw new UserError(`This needs a git repository, and ${folder} is not in one.`);
  return repository;
}

export function scopeOf(project: Project, only?: string): Scope {
  return { repository: repositoryOf(project), prefix: project.prefix, only };
}

/** With `/` between its parts on every system, as in git. */
export function pathFrom(folder: string, file: string): string {
  return relative(folder, file).split(sep).join("/");
}

export function isInside(folder: string, file: string): boolean {
  const path = pathFrom(folder, file);
  return path !== ".." && !path.startsWith("../") && !isAbsolute(path);
}

function namedConfig(path: string, written: string): string {
  const file = existsSync(path) && statSync(path).isDirectory() ? configIn(path) : path;
  if (file === undefined || !existsSync(file)) throw new UserError(`There is no configuration at ${written}.`);
  return join(realpathSync(dirname(file)), basename(file));
}

function* selfAndAncestors(start: string): Generator<string> {
  for (let folder = start; ; folder = dirname(folder)) {
    yield folder;
    if (dirname(folder) === folder) return;
  }
}

function enclosingRepository(start: string): Repository | null {
  const named = repositoryInEnvironment();
  if (named && isInside(named.root, start)) return named;
  for (const folder of selfAndAncestors(start)) {
    const repository = repositoryAt(folder);
    if (repository) return repository;
  }
  return null;
}

function configIn(folder: string): string | undefined {
  return [CONFIG_FILE, CONFIG_FILE.replace(/yml$/, "yaml")].map((name) => join(folder, name)).find(existsSync);
}

function nearestConfig(start: string, repository: Repository | null): string | null {
  for (const folder of selfAndAncestors(start)) {
    const file = configIn(folder);
    if (file !== undefined) return file;
    if (folder === repository?.root) break;
  }
  return null;
}
