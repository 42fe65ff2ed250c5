import { sortArguments } from "../../history/commits.js";
import type { Entry } from "../../history/entry.js";
import { entryAsJson, entryAsText } from "../../history/formats.js";
import { log, type LogRequest } from "../../history/log.js";
import { repositoryOf } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { count } from "../../report/wording.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import { printNow, progressLine, tell, tellOf, wantsColour, type ExitStatus } from "../terminal.js";

export interface LogFlags extends ProjectFlags, Pick<LogRequest, "upstream" | "firstParent" | "currentConfig"> {
  readonly format: "text" | "json";
  readonly maxCount?: number;
}

export async function run(words: readonly string[], flags: LogFlags): Promise<ExitStatus> {
  const { format, maxCount = Infinity } = flags;
  const project = projectOf(flags);
  const { name, revisions } = await sortArguments(repositoryOf(project), words);
  if (flags.upstream && name === undefined) throw new UserError("--upstream needs the name of a table or column.");
  // It would be drawn over a pager.
  const progress = process.stdout.isTTY ? progressLine() : null;
  const tally = { read: 0, listed: 0, failed: 0 };
  try {
    for await (const event of log(project, { ...flags, name, revisions })) {
      progress?.(event.kind === "progress" ? `Reading commit ${event.read + 1} of ${event.total}…` : "");
      if (event.kind === "progress") tally.read++;
      if (event.kind === "note") tellOf(event.text);
      if (event.kind !== "entry") continue;
      const { entry } = event;
      if (!(await printNow(await itemOf(entry, format, tally.listed++)))) return 0;
      if ("review" in entry && entry.review.verdict === "failed") tally.failed++;
      if (tally.listed === maxCount) break;
    }
  } finally {
    progress?.("");
  }
  if (format === "json") await printNow(tally.listed === 0 ? "[]\n" : "\n]\n");
  const failed = name === undefined ? ` The check would have failed on ${tally.failed}.` : "";
  const gap = format === "text" && tally.listed > 0 ? "\n" : "";
  tell(`${gap}Listed ${tally.listed} of ${count(tally.read, "commit")}.${failed}`);
  return 0;
}

async function itemOf(entry: Entry, format: LogFlags["format"], position: number): Promise<string> {
  if (format === "json") return `${position === 0 ? "[" : ","}\n${entryAsJson(entry).trimEnd().replace(/^/gm, "  ")}`;
  return `${position === 0 ? "" : "\n"}${await entryAsText(entry, { color: wantsColour(process.stdout) })}`;
}
