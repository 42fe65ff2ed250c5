import type { Delta } from "../delta/model.js";
import type { Analysis } from "../lineage/analysis.js";

/** All that a report of a change can show. */
export interface Review {
  readonly delta: Delta;
  /** Of the files that were parsed: whole for what changed and what lies downstream of it. */
  readonly before: Analysis;
  readonly after: Analysis;
  /** The text of the parsed files in the newer revision, by path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly olderTexts: ReadonlyMap<string, string>;
  /** Null where DataHub is not configured. */
  readonly outside: OutsideImpact | null;
}

/** What DataHub knows to be downstream of a change, beyond the repository. */
export interface OutsideImpact {
  readonly assets: readonly OutsideAsset[];
  /** What could not be looked up and why, a sentence each. */
  readonly gaps: readonly string[];
}

/** What a report shows of an exposure, or of something in DataHub. */
export type Asset = Pick<OutsideAsset, "name" | "type" | "owners" | "via"> & Partial<Pick<OutsideAsset, "url">>;

export interface OutsideAsset {
  readonly urn: string;
  /** `dashboard`, `chart`, `dataset`, `job`, … */
  readonly type: string;
  readonly name: string;
  readonly url: string | null;
  readonly owners: readonly string[];
  /** The changed or affected dataset that it depends on. */
  readonly via: string;
}
