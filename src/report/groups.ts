// Warnings that one edit would mend are one piece of news. People read them as a group; JSON and annotations keep each.
import { append } from "../collections/keyed.js";
import { fileAndLine } from "../delta/findings/context.js";
import type { Finding } from "../delta/model.js";
import { variablesIn } from "../lineage/names.js";

/** The first finding of a group. */
export interface Group extends Finding {
  readonly others: readonly Likewise[];
}

/** More places with the same warning. */
export interface Likewise {
  /** Such as `${db}`, if they are about another variable or other tables than the first finding. */
  readonly topic: string | null;
  /** One for each line. */
  readonly places: readonly Finding[];
}

/** In the order of their first findings. Each error stands alone. */
export function groupWarnings(findings: readonly Finding[]): Group[] {
  const groups = new Map<string | Finding, Finding[]>();
  for (const finding of findings) append(groups, finding.severity === "error" ? finding : kindOf(finding), finding);
  return [...groups.values()].flatMap(([first, ...rest]) =>
    first ? [{ ...first, others: othersOf(first, rest) }] : [],
  );
}

function kindOf(warning: Finding): string {
  const { code, message } = warning;
  // Missing schemas belong together where their remedy is the same.
  if (code === "unknown-schema") return `${code} ${message.slice(message.lastIndexOf(";"))}`;
  // A message may name its own place.
  return `${code} ${topicOf(warning) === null ? message.replace(fileAndLine(warning), "") : ""}`;
}

/** What sets a warning apart from others that have the same remedy. */
function topicOf({ code, subject }: Finding): string | null {
  if (code === "unknown-schema") return subject?.datasets.join(", ") ?? null;
  const [variable] = code === "unresolved-variable" ? variablesIn(subject?.datasets[0] ?? "") : [];
  return variable === undefined ? null : `\${${variable}}`;
}

function othersOf(first: Finding, rest: readonly Finding[]): Likewise[] {
  const own = topicOf(first);
  const byTopic = new Map([[own, new Map<string, Finding>()]]);
  for (const finding of rest) {
    const topic = topicOf(finding);
    const byLine = byTopic.get(topic) ?? new Map<string, Finding>();
    byTopic.set(topic, byLine.set(fileAndLine(finding), finding));
  }
  byTopic.get(own)?.delete(fileAndLine(first));
  return [...byTopic]
    .filter(([, byLine]) => byLine.size > 0)
    .map(([topic, byLine]) => ({ topic: topic === own ? null : topic, places: [...byLine.values()] }));
}
