import type { Flags } from "../project/config/options.js";
import { openProject, type Project, type ProjectRequest } from "../project/project.js";
import type { DialectName } from "../sql/dialect.js";

/** The flags that every command takes. */
export interface ProjectFlags {
  readonly config?: string;
  readonly dialect?: DialectName;
  readonly var?: Flags["vars"];
  readonly failOn?: Flags["fail_on"];
}

export function projectRequestOf({ config, dialect, var: vars, failOn }: ProjectFlags): ProjectRequest {
  return { cwd: process.cwd(), config, flags: { dialect, vars, fail_on: failOn } };
}

export function projectOf(flags: ProjectFlags, cwd = process.cwd()): Project {
  return openProject({ ...projectRequestOf(flags), cwd });
}
