import { dialectNamed } from "../../../sql/dialects/index.js";
import { shared, type Files } from "../../files.js";
import type { FileSettings } from "../../settings.js";
import { macrosOf, type Macro } from "./macros.js";
import { packagesOf } from "./packages.js";
import { projectAt, type Project } from "./project.js";
import { Properties } from "./properties.js";
import { targetOf, type Target } from "./target.js";

export interface Package extends Project {
  readonly macros: ReadonlyMap<string, Macro>;
  readonly properties: Properties;
}

/** A project as dbt is run in it: with its packages and its target. Every one of its scripts depends on all of this. */
export interface Workspace {
  readonly root: Package;
  /** By name. The root comes first. */
  readonly packages: ReadonlyMap<string, Package>;
  readonly absentPackages: readonly string[];
  readonly target: Target;
  /** Those of `dbt_project.yml`, with the dialect and the database of the target. */
  readonly settings: FileSettings;
  readonly files: Files;
}

const workspaceAt = shared((files, folder): Workspace => {
  const project = projectAt(files, folder);
  if (!project) throw new Error(`There is no dbt project in ${folder}`);
  const { present, absent } = packagesOf(project, files);
  const packageOf = (each: Project): Package => ({
    ...each,
    macros: macrosOf(each, files),
    properties: new Properties(each, files),
  });
  const root = packageOf(project);
  const packages = new Map([root, ...present.slice(1).map(packageOf)].map((each) => [each.name, each]));
  const configured = files.settingsOf(project.file.path);
  const target = targetOf(project, configured, files);
  return { root, packages, absentPackages: absent, target, settings: settingsUnder(target, configured), files };
});

export function workspaceOf(project: Project, files: Files): Workspace {
  return workspaceAt(files, project.folder);
}

function settingsUnder({ adapter, database, schema }: Target, configured: FileSettings): FileSettings {
  const dialect = adapter.dialect === null ? configured.dialect : dialectNamed(adapter.dialect);
  const namespace = database === null ? schema : `${database}.${schema}`;
  return {
    ...configured,
    dialect,
    defaultDatabase: dialect.quotedNamesKeepCase ? namespace : namespace.toLowerCase(),
    // A session of PostgreSQL can reach no other database, so its tables' names have none.
    database: adapter.types[0] === "postgres" ? (database ?? configured.database) : configured.database,
    homePlatform: configured.isDialectStated ? configured.homePlatform : dialect.platform,
    migration: false,
  };
}
