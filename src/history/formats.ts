import { append } from "../collections/keyed.js";
import type { Change } from "../delta/model.js";
import { asJson } from "../report/json.js";
import { changeLines } from "../report/text/changes.js";
import { findingParagraphs } from "../report/text/diagnostics.js";
import { paragraphs } from "../report/text/layout.js";
import { reviewAsText } from "../report/text/review.js";
import { drawn, type Screen } from "../report/text/screen.js";
import { paletteOf, terminalSafe, type TextStyle } from "../report/text/terminal.js";
import { lineShowerOf } from "../secrets/files.js";
import type { Compared, Entry, Followed } from "./entry.js";
import { short } from "./log.js";

/** An item of the array that `log --format json` prints. */
export function entryAsJson(entry: Entry): string {
  const { id, ...commit } = entry.commit;
  const heading = { commit: id, ...commit };
  if ("fault" in entry) return asJson({ ...heading, fault: entry.fault, changes: [], findings: [] });
  const { delta, followed, review } = entry;
  const { changes, findings } = delta;
  return asJson(
    followed ? { ...heading, ...followed, changes, findings } : { ...heading, verdict: review.verdict, ...delta },
  );
}

export async function entryAsText(entry: Entry, style: TextStyle): Promise<string> {
  const { id, date, author, subject } = entry.commit;
  const { yellow, cyan, bold } = paletteOf(style);
  const heading = [yellow(short(id)), date.slice(0, 10), cyan(terminalSafe(author.name)), bold(terminalSafe(subject))];
  const body = await bodyOf(entry, style);
  return `${heading.join("  ")}\n${body.replace(/^(?=.)/gm, "  ")}`;
}

async function bodyOf(entry: Entry, style: TextStyle): Promise<string> {
  if ("fault" in entry)
    return paragraphs([["This commit could not be compared:", ...entry.fault.split("\n").map(terminalSafe)]]);
  const { review, delta, followed } = entry;
  if (followed) return drawn(style, (screen) => drawFollowed(entry, followed, screen));
  return reviewAsText({ ...review, delta }, style);
}

function drawFollowed({ review, delta }: Compared, { renames, unread }: Followed, screen: Screen): string {
  const byDataset = new Map<string, Change[]>(renames.map(({ after }) => [after, []]));
  for (const change of delta.changes) append(byDataset, change.dataset, change);
  const formerly = new Map(renames.map(({ before, after }) => [after, before]));
  const changed = [...byDataset].flatMap(([dataset, changes]) => {
    const lines = changeLines(dataset, changes, screen);
    const former = formerly.get(dataset);
    return former === undefined
      ? lines
      : lines.toSpliced(1, 0, `  ${screen.yellow("~")} renamed from ${terminalSafe(former)}`);
  });
  return paragraphs([
    [
      ...changed,
      ...unread.map((file) => `${screen.yellow("?")} ${terminalSafe(file)} was edited, and could not be read in full`),
    ],
    ...findingParagraphs(delta.findings, lineShowerOf(review.texts, review.after.secrets()), screen),
  ]);
}
