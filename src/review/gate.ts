import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../delta/model.js";
import type { ReviewOptions } from "../delta/options.js";
import { fails } from "../delta/verdict.js";
import { DEFAULT_ACCEPT_LABEL, type Options, withFlags } from "../project/config/options.js";
import { readOptions } from "../project/config/setup.js";
import type { Project } from "../project/project.js";
import type { Revision } from "../project/revision.js";
import { UserError } from "../project/user-error.js";
import { series } from "../report/wording.js";
import { projectIn } from "./moved-project.js";

/** The settings that judge a change. */
export interface Gate {
  readonly options: Options;
  readonly acceptLabel: string;
  /** What a reviewer should know of the change's own settings. */
  readonly notices: readonly string[];
}

export type Verdict = "passed" | "failed" | "accepted";

const JUDGING_KEYS = ["fail_on", "severity", "accept_label"] as const;
const SCOPE_KEYS = ["include", "exclude"] as const;

export function ownGate(options: Options): Gate {
  return { options, acceptLabel: options.accept_label ?? DEFAULT_ACCEPT_LABEL, notices: [] };
}

/** The gate is that of the target, so that a change cannot wave itself through. */
export async function gateOf(
  project: Project,
  { base, head, target }: Readonly<Record<"base" | "head" | "target", Revision>>,
): Promise<Gate> {
  const optionsIn = (revision: Revision): Promise<Options> =>
    readOptions(projectIn(revision, project, head), revision).catch((error: unknown) => {
      // The change may be the one that repairs the file.
      if (error instanceof UserError) return withFlags({}, project.flags);
      throw error;
    });
  const proposed = await readOptions(project, head);
  const standing = await optionsIn(target);
  const original = isDeepStrictEqual(base, target) ? standing : await optionsIn(base);
  const noticeOf = (keys: readonly (keyof Options)[], consequence: string): string[] => {
    const edited = keys.filter((key) => !isDeepStrictEqual(original[key], proposed[key])).map((key) => `\`${key}\``);
    return edited.length > 0 ? [`This change edits ${series(edited)} in the configuration, ${consequence}.`] : [];
  };
  return {
    ...ownGate({ ...standing, ...watchedByEither(standing, proposed) }),
    notices: [
      ...noticeOf(JUDGING_KEYS, "which takes effect only once it is merged"),
      ...noticeOf(SCOPE_KEYS, "so a file that it leaves out will no longer be checked once it is merged"),
    ],
  };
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

export async function verdictOf(
  findings: readonly Finding[],
  { options, acceptLabel }: Gate,
  labels?: () => Promise<readonly string[]>,
): Promise<Verdict> {
  if (!fails(findings, options.fail_on)) return "passed";
  // Labels that differ in case alone are one label on GitHub.
  const isAccepted = (await labels?.())?.some((label) => label.toLowerCase() === acceptLabel.toLowerCase());
  return isAccepted ? "accepted" : "failed";
}
