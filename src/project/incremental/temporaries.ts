import { Namer } from "../../lineage/catalog/naming.js";
import type { Run, Step } from "../../lineage/catalog/run.js";
import { Timeline } from "../../lineage/catalog/timeline.js";

/** Whether a name stands for a temporary table of the run itself, before a step or after it. */
export type IsTemporary = (parts: readonly string[], step: Step, time: "before" | "after") => boolean;

/** Unrelated jobs give their temporary views the same few names. Only a bare name is found without the other files. */
export function temporariesOf(run: Run): IsTemporary {
  if (!run.steps.some(({ statement }) => statement.kind === "create" && statement.temporary)) return () => false;
  // An ephemeral model's name leads to its own file, which tells whether a fault in it is old.
  if (run.script.builds.some(({ temporary }) => temporary)) return () => false;
  const timeline = new Timeline(run, new Namer([run]));
  return (parts, step, time) => {
    if (parts.length > 1 || step.statement.kind === "routine") return false;
    const { version } = timeline.find({ parts }, step, step.index + Number(time === "after"));
    return version?.table?.creation?.statement.temporary === true && version.named.schema === undefined;
  };
}
