import { encodePath } from "../report/links.js";
import { code, link } from "../report/markdown/inline.js";
import type { MarkdownSettings } from "../report/markdown/review.js";
import type { CiJob } from "./job.js";
import type { RangeReview } from "./review.js";

/** A review that has nothing to say only replaces an earlier one. */
export type Worth = "posting" | "updating";

const SHORT_ID = 7;

export function worthOf({ delta, gate }: RangeReview): Worth {
  return delta.changes.length + delta.findings.length + gate.notices.length > 0 ? "posting" : "updating";
}

/** A comment's first line. The configuration's path tells the comments of two projects in one repository apart. */
export function markerOf({ project }: CiJob): string {
  return `<!-- lineage-delta: ${encodeURIComponent(project.prefix + project.config)} -->`;
}

/** `hints` are Markdown for the footer. */
export function markdownSettingsOf(
  { project, repositoryUrl, routes }: CiJob,
  { range, gate, verdict, basePrefix }: RangeReview,
  hints: readonly string[],
): MarkdownSettings {
  const commit = (id: string): string => link(code(id.slice(0, SHORT_ID)), `${repositoryUrl}/${routes.commit}/${id}`);
  const name = project.prefix === "" ? "lineage-delta" : `lineage-delta for ${code(project.prefix)}`;
  const commits = range.base === null ? commit(range.head) : `${commit(range.base)} → ${commit(range.head)}`;
  return {
    urlOf: ({ file, line, revision }) => {
      const [id, prefix] = revision === "before" ? [range.base, basePrefix] : [range.head, project.prefix];
      return `${repositoryUrl}/${routes.file}/${id}/${encodePath(prefix + file)}#L${line}`;
    },
    acceptedBy: verdict === "accepted" ? gate.acceptLabel : undefined,
    notices: gate.notices,
    footer: `<sub>${[name, commits, ...hints].join(" · ")}</sub>`,
  };
}
