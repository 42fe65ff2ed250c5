import { posix } from "node:path";
import type { ReviewOptions } from "../../delta/options.js";
import type { DialectName } from "../../sql/dialect.js";
import type { LineageOptions } from "../../sources/options.js";
import type { DataHubOptions } from "./datahub-options.js";

export const CONFIG_FILE = "lineage-delta.yml";
export const DEFAULT_SCHEMAS_FILE = "lineage-delta.schemas.json";
export const DEFAULT_ACCEPT_LABEL = "lineage-delta:accept";

/** The keys of `lineage-delta.yml`. */
export interface Options extends LineageOptions, ReviewOptions {
  /** The version of this format. */
  readonly version?: 1;
  /** The schema snapshot, relative to the project's folder. */
  readonly schemas?: string;
  /** The pull request label that accepts a deliberate break. */
  readonly accept_label?: string;
  readonly datahub?: DataHubOptions;
  readonly openlineage?: OpenLineageOptions;
}

export interface OpenLineageOptions {
  /** Of the tables on the top-level dialect's platform. */
  readonly namespace?: string;
  /** By platform, or by the scheme of a URI that names no host. */
  readonly namespaces?: Readonly<Record<string, string>>;
  readonly job_namespace?: string;
}

/** The usual name has two spellings, and a change may go from one to the other. */
export function configNames(config: string): string[] {
  const usual = [CONFIG_FILE, "lineage-delta.yaml"];
  return usual.includes(config) ? [...new Set([config, ...usual])] : [config];
}

export function snapshotPath({ schemas = DEFAULT_SCHEMAS_FILE }: Options): string {
  return posix.normalize(schemas);
}

/** Settings from the command line or the Action's inputs. They win over the file, in every revision. */
export interface Flags {
  readonly dialect?: DialectName;
  readonly vars?: Readonly<Record<string, string>>;
  readonly fail_on?: Options["fail_on"];
}

export function withFlags(options: Options, { dialect, vars = {}, fail_on }: Flags): Options {
  // `vars` go last among the overrides, where they add to every set of variables that a file has.
  const overrides = [...(options.overrides ?? []), { files: ["**"], vars }];
  return {
    ...options,
    ...(dialect && { dialect }),
    ...(fail_on && { fail_on }),
    ...(Object.keys(vars).length > 0 && { overrides }),
  };
}
