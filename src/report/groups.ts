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
  /** As in `${db}`, if they are about another variable than the first finding. */
  readonly variable: string | null;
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

/** A message may name its own place. */
function kindOf(warning: Finding): string {
  const gist = variableInName(warning) === null ? warning.message.replace(fileAndLine(warning), "") : "";
  return `${warning.code} ${gist}`;
}

/** All variables in the names of tables have one remedy. */
function variableInName({ code, subject }: Finding): string | null {
  const [variable] = code === "unresolved-variable" ? variablesIn(subject?.datasets[0] ?? "") : [];
  return variable === undefined ? null : `\${${variable}}`;
}

function othersOf(first: Finding, rest: readonly Finding[]): Likewise[] {
  const own = variableInName(first);
  const byVariable = new Map([[own, new Map<string, Finding>()]]);
  for (const finding of rest) {
    const variable = variableInName(finding);
    const byLine = byVariable.get(variable) ?? new Map<string, Finding>();
    byVariable.set(variable, byLine.set(fileAndLine(finding), finding));
  }
  byVariable.get(own)?.delete(fileAndLine(first));
  return [...byVariable]
    .filter(([, byLine]) => byLine.size > 0)
    .map(([variable, byLine]) => ({ variable: variable === own ? null : variable, places: [...byLine.values()] }));
}
