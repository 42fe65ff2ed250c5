import { lineShowerOf } from "../../secrets/files.js";
import { buffer } from "node:stream/consumers";
import { catalogOpener, serverFromEnvironment } from "../../datahub/server.js";
import { fails } from "../../delta/verdict.js";
import { viewAsLineage } from "../../lineage/public.js";
import { analyzeSources } from "../../project/analyze.js";
import type { Options } from "../../project/config/options.js";
import { projectAround, readNamed } from "../../project/files/named.js";
import type { Project } from "../../project/project.js";
import { readOptions, readSnapshot } from "../../project/config/setup.js";
import { readSources, type Sources } from "../../project/files/sources.js";
import { leftOutByInclude, unreadSql } from "../../project/unread.js";
import { someOf } from "../../report/advice.js";
import type { AnalyzedFiles } from "../../report/html/document.js";
import { terminalSafe } from "../../report/text/terminal.js";
import { diagnosticsAsText } from "../../report/text/diagnostics.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import type { Format } from "../formats.js";
import { printPieces, tell, tellOf, wantsColour, withProgress, type ExitStatus } from "../terminal.js";

export interface ShowFlags extends ProjectFlags {
  readonly format: Format;
}

const MOST_UNREAD_FILES = 20;
/** These are written a dataset at a time. */
const STREAMED: readonly Format[] = ["text", "json", "csv"];
const STANDARD_INPUT = "-";
const WORKING_TREE = { kind: "working-tree" } as const;

export async function run(names: readonly string[], flags: ShowFlags): Promise<ExitStatus> {
  const paths = names.filter((name) => name !== STANDARD_INPUT);
  const project = projectAround(paths, projectOf(flags), flags.config);
  const options = await readOptions(project, WORKING_TREE);
  const snapshot = await readSnapshot(project, WORKING_TREE, options);
  const sources =
    names.length === 0 ? await readSources(project, WORKING_TREE, options) : await filesNamed(project, names, options);
  if (sources.inputs.length === 0)
    tellOf(
      `No SQL was found in ${paths.join(", ") || project.folder}. If your files have another extension, add it to "include" in lineage-delta.yml.`,
    );

  const catalog = await catalogOpener(serverFromEnvironment(process.env), project)?.(options);
  const { analysis, texts } = await withProgress((onProgress) =>
    analyzeSources(sources, options, snapshot, {
      schemaSource: catalog?.schemaSource,
      onProgress,
      discardsColumns: STREAMED.includes(flags.format),
    }),
  );
  await printPieces(await rendered({ analysis, texts }, flags.format));
  if (flags.format !== "json")
    tell(
      await diagnosticsAsText(analysis.diagnostics, lineShowerOf(texts, analysis.secrets()), {
        color: wantsColour(process.stderr),
      }),
    );
  const leftOut = names.length === 0 ? leftOutByInclude(project, options) : [];
  for (const { sentence, cases } of [...(flags.format === "json" ? [] : unreadSql(analysis.diagnostics)), ...leftOut])
    tell([sentence, ...someOf(cases, MOST_UNREAD_FILES)].map(terminalSafe).join("\n"));
  for (const gap of catalog?.gaps ?? []) tellOf(gap);
  // `fail_on` is about what a change introduces, so only the flag makes old faults fail.
  return fails(analysis.diagnostics, flags.failOn ?? "never") ? 1 : 0;
}

async function filesNamed(project: Project, names: readonly string[], options: Options): Promise<Sources> {
  const piped = new Map(names.includes(STANDARD_INPUT) ? [["stdin", await buffer(process.stdin)]] : []);
  const paths = names.filter((name) => name !== STANDARD_INPUT);
  return readNamed(project, paths, piped, options);
}

async function rendered(files: AnalyzedFiles, format: Format): Promise<Iterable<string> | AsyncIterable<string>> {
  if (format === "html") return [await (await import("../../report/html/document.js")).lineageAsHtml(files)];
  const lineage = viewAsLineage(files.analysis);
  switch (format) {
    case "text":
      return (await import("../../report/text/lineage.js")).lineageAsText(lineage, {
        color: wantsColour(process.stdout),
      });
    case "json":
      return (await import("../../report/json.js")).lineageAsJson(lineage);
    case "csv":
      return (await import("../../report/csv.js")).lineageAsCsv(lineage);
    case "markdown":
      return [(await import("../../report/markdown/lineage.js")).lineageAsMarkdown(lineage)];
    case "mermaid":
      return [(await import("../../report/mermaid/lineage.js")).lineageAsMermaid(lineage)];
  }
}
