import type { ReviewOptions } from "../../delta/options.js";
import type { DialectName } from "../../sql/dialect.js";
import type { LineageOptions } from "../../sources/options.js";
import type { DataHubOptions } from "./datahub-options.js";
export declare const CONFIG_FILE = "lineage-delta.yml";
export declare const DEFAULT_SCHEMAS_FILE = "lineage-delta.schemas.json";
export declare const DEFAULT_ACCEPT_LABEL = "lineage-delta:accept";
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
export declare function configNames(config: string): string[];
export declare function snapshotPath({ schemas }: Options): string;
/** Settings from the command line or the Action's inputs. They win over the file, in every revision. */
export interface Flags {
    readonly dialect?: DialectName;
    readonly vars?: Readonly<Record<string, string>>;
    readonly fail_on?: Options["fail_on"];
}
export declare function withFlags(options: Options, { dialect, vars, fail_on }: Flags): Options;
