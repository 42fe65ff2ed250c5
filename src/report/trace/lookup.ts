import type { Lookup } from "../../delta/find-subject.js";
import { terminalSafe } from "../text/terminal.js";
import { count } from "../wording.js";

const MOST_CANDIDATES = 20;

/** Why a name is not that of one table or column, with those that may be meant. */
export function lookupFault(name: string, { kind, candidates }: Exclude<Lookup, { kind: "found" }>): string {
  const opening =
    kind === "ambiguous"
      ? `"${name}" matches ${count(candidates.length, "name")}. Which do you mean?`
      : `There is no table or column "${name}". ${candidates.length > 0 ? "Did you mean:" : "`lineage-delta show` lists them."}`;
  const listed = candidates.slice(0, MOST_CANDIDATES);
  if (listed.length < candidates.length) listed.push("…");
  return [opening, ...listed].map(terminalSafe).join("\n  ");
}
