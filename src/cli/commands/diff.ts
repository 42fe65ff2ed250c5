import { catalogOpener, serverFromEnvironment } from "../../datahub/server.js";
import { namedRevisions, stagedRevisions } from "../../project/diff.js";
import { readStagedState, type StagedState } from "../../project/git/staged-state.js";
import { scopeOf } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { VERSION } from "../../project/version.js";
import type { Review } from "../../report/review.js";
import { reviewAsText } from "../../report/text/review.js";
import { reviewChange } from "../../review/review.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import type { DiffFormat } from "../formats.js";
import { print, tellOf, wantsColour, withProgress, type ExitStatus } from "../terminal.js";

export interface DiffFlags extends ProjectFlags {
  readonly staged?: boolean;
  readonly format: DiffFormat;
}

/** `earlier` is what the launcher has seen of the index. */
export async function run(
  [base, head]: readonly (string | undefined)[],
  flags: DiffFlags,
  earlier?: StagedState,
): Promise<ExitStatus> {
  const { staged, format } = flags;
  if (staged && base !== undefined)
    throw new UserError("--staged compares the index with HEAD, so it takes no revision.");
  const project = projectOf(flags);
  const change = staged
    ? await stagedRevisions(project, earlier ?? readStagedState(scopeOf(project), project.config))
    : await namedRevisions(project, base, head);
  // The hook asks no server, and says nothing of a commit that changes no SQL.
  const openCatalog = catalogOpener(staged ? null : serverFromEnvironment(process.env), project);
  const review = await withProgress((onProgress) => reviewChange(project, change, { openCatalog, onProgress }));
  if (staged && format === "text" && review.delta.files.changed.length === 0) return 0;
  for (const notice of review.gate.notices) tellOf(notice);
  print(await rendered(review, format, project.prefix));
  if (review.verdict !== "failed") return 0;
  if (staged && format === "text")
    tellOf("This stops the commit. Fix it, or skip the check with `git commit --no-verify`.");
  return 1;
}

async function rendered(review: Review, format: DiffFormat, prefix: string): Promise<string> {
  switch (format) {
    case "text":
      return reviewAsText(review, { color: wantsColour(process.stdout) });
    case "json":
      return (await import("../../report/json.js")).asJson({ ...review.delta, outside: review.outside ?? undefined });
    case "csv":
      return (await import("../../report/csv.js")).reviewAsCsv(review);
    case "markdown":
      return (await import("../../report/markdown/review.js")).reviewAsMarkdown(review);
    case "mermaid":
      return (await import("../../report/mermaid/review.js")).reviewAsMermaid(review);
    case "html":
      return (await import("../../report/html/document.js")).reviewAsHtml(review);
    case "gitlab":
      return (await import("../../report/code-quality.js")).deltaAsCodeQuality(review.delta, prefix);
    case "sarif":
      return (await import("../../report/sarif.js")).deltaAsSarif(review.delta, prefix, VERSION);
  }
}
