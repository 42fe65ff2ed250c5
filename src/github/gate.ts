import { isDeepStrictEqual } from "node:util";
import type { ReviewOptions } from "../delta/options.js";
import { DEFAULT_ACCEPT_LABEL, type Options, withFlags } from "../project/config/options.js";
import type { Project } from "../project/project.js";
import { readOptions } from "../project/config/setup.js";
import { revisionAt } from "../project/revision.js";
import { UserError } from "../project/user-error.js";
import { series } from "../report/wording.js";
import type { Range } from "./revisions.js";

/** The settings that judge a change. They are those of its base, so that a pull request cannot wave itself through. */
export interface Gate {
  readonly options: Options;
  readonly acceptLabel: string;
  /** What a reviewer should know of the change's own settings. */
  readonly notices: readonly string[];
}

const JUDGING_KEYS = ["fail_on", "severity", "accept_label"] as const;
/** These must take effect at once, or no pull request could move its files. They can also hide a reader that breaks. */
const SCOPE_KEYS = ["include", "exclude"] as const;

export async function gateOf(project: Project, range: Range): Promise<Gate> {
  const optionsAt = (id: string | null): Promise<Options> => readOptions(project, revisionAt(id));
  const proposed = await optionsAt(range.head);
  if (range.judge === range.head) return { options: proposed, acceptLabel: acceptLabelOf(proposed), notices: [] };
  const orDefaults = (error: unknown): Options => {
    // The change may be the one that repairs the file.
    if (error instanceof UserError) return withFlags({}, project.flags);
    throw error;
  };
  const standing = await optionsAt(range.judge).catch(orDefaults);
  const original = range.base === range.judge ? standing : await optionsAt(range.base).catch(orDefaults);
  return {
    options: { ...standing, ...watchedByEither(standing, proposed) },
    acceptLabel: acceptLabelOf(standing),
    notices: [
      ...noticeOfEdits(JUDGING_KEYS, original, proposed, "which counts only once it is merged"),
      ...noticeOfEdits(SCOPE_KEYS, original, proposed, "and a file that is no longer read is not checked"),
    ],
  };
}

function acceptLabelOf(options: Options): string {
  return options.accept_label ?? DEFAULT_ACCEPT_LABEL;
}

/** A change may add to the columns that are watched, and take none away. */
function watchedByEither(standing: Options, proposed: Options): ReviewOptions {
  const rules = standing.classification ?? [];
  const added = (proposed.classification ?? []).filter((rule) => !rules.some((old) => isDeepStrictEqual(old, rule)));
  return {
    classification: [...rules, ...added],
    sensitive_tags: [...new Set([...(standing.sensitive_tags ?? []), ...(proposed.sensitive_tags ?? [])])],
  };
}

function noticeOfEdits(
  keys: readonly (keyof Options)[],
  before: Options,
  after: Options,
  consequence: string,
): string[] {
  const edited = keys.filter((key) => !isDeepStrictEqual(before[key], after[key])).map((key) => `\`${key}\``);
  return edited.length > 0 ? [`This change edits ${series(edited)} in the configuration, ${consequence}.`] : [];
}
