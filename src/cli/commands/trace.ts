import { findSubject } from "../../delta/find-subject.js";
import { directions, type Subject, trace, type Trace } from "../../delta/trace.js";
import type { Analysis } from "../../lineage/analysis.js";
import { analyzeRevision } from "../../project/analyze.js";
import { UserError } from "../../project/user-error.js";
import type { AnalyzedFiles } from "../../report/html/document.js";
import { asJson } from "../../report/json.js";
import { traceAsCsv } from "../../report/trace/csv.js";
import { lookupFault } from "../../report/trace/lookup.js";
import { traceAsMarkdown } from "../../report/trace/markdown.js";
import { traceAsMermaid } from "../../report/trace/mermaid.js";
import { traceAsText } from "../../report/trace/text.js";
import { count } from "../../report/wording.js";
import { type ProjectFlags, projectOf } from "../flags.js";
import type { Format } from "../formats.js";
import { type ExitStatus, print, tellOf, wantsColour, withProgress } from "../terminal.js";

export interface TraceFlags extends ProjectFlags {
  readonly format: Format;
  readonly upstream?: true;
  readonly downstream?: true;
  readonly depth?: number;
}

export async function run(name: string, flags: TraceFlags): Promise<ExitStatus> {
  const { analysis, texts } = await withProgress((onProgress) =>
    analyzeRevision(projectOf(flags), { kind: "working-tree" }, { onProgress }),
  );
  const asked = directions.filter((direction) => flags[direction]);
  const wanted = asked.length > 0 ? asked : directions;
  const result = trace(analysis, subjectNamed(name, analysis), wanted, flags.depth ?? Infinity);
  print(await formatted(result, { analysis, texts }, flags.format));
  const unread = analysis.unreadableFiles.size;
  if (unread > 0)
    tellOf(`The trace may be incomplete: ${count(unread, "file")} could not be read. \`lineage-delta show\` says why.`);
  return 0;
}

function subjectNamed(name: string, analysis: Analysis): Subject {
  const lookup = findSubject(analysis, name);
  if (lookup.kind === "found") return lookup.subject;
  throw new UserError(lookupFault(name, lookup));
}

async function formatted(result: Trace, files: AnalyzedFiles, format: Format): Promise<string> {
  switch (format) {
    case "text":
      return traceAsText(result, { color: wantsColour(process.stdout) });
    case "json":
      return asJson(result);
    case "csv":
      return traceAsCsv(result);
    case "markdown":
      return traceAsMarkdown(result);
    case "mermaid":
      return traceAsMermaid(result);
    case "html":
      return (await import("../../report/html/document.js")).traceAsHtml(result, files);
  }
}
