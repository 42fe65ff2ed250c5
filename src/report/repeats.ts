import type { Finding } from "../delta/model.js";
import { count } from "./wording.js";

/** With the later findings of its file that it stands for. */
export type Repeated<Kind extends Finding> = Kind & { readonly repeats: Finding[] };

const MOST_REPEATS = 5;
/** For one dataset in one file, however much the messages differ. */
const MOST_OF_A_CODE = 50;

/** Keeps the first few of each fault in a file, so that one that is on a thousand lines does not crowd out the rest. */
export function foldRepeats<Kind extends Finding>(findings: readonly Kind[], mostRepeats: number): Repeated<Kind>[] {
  const kept: Repeated<Kind>[] = [];
  const groups = new Map<string, Repeated<Kind>[]>();
  const groupOf = (...key: unknown[]): Repeated<Kind>[] => {
    const name = JSON.stringify(key);
    const group = groups.get(name) ?? [];
    groups.set(name, group);
    return group;
  };
  for (const finding of findings) {
    const { severity, code, file, dataset, subject, message } = finding;
    const [ofCode, same] = [
      groupOf(severity, code, file, dataset),
      groupOf(severity, code, file, dataset, subject ?? message),
    ];
    const last = same[mostRepeats - 1] ?? ofCode[MOST_OF_A_CODE - 1];
    if (last) {
      last.repeats.push(finding);
    } else {
      const shown = { ...finding, repeats: [] };
      for (const list of [kept, ofCode, same]) list.push(shown);
    }
  }
  return kept;
}

/** For a plain list: the last one that is shown says how many are not. */
export function capRepeats<Kind extends Finding>(
  findings: readonly Kind[],
): (Omit<Repeated<Kind>, "repeats"> & Pick<Finding, "message">)[] {
  return foldRepeats(findings, MOST_REPEATS).map(({ repeats, ...finding }) => {
    const more = repeats.length > 0 ? ` (and ${count(repeats.length, "more finding")} like it in this file)` : "";
    return { ...finding, message: finding.message + more };
  });
}
