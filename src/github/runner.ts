import { appendFileSync } from "node:fs";
import * as core from "@actions/core";
import type { Delta } from "../delta/model.js";
import { annotationOf } from "../report/annotation.js";
import { foldRepeats } from "../report/repeats.js";
import { terminalSafe } from "../report/text/terminal.js";

/** A summary over 1 MiB is dropped whole. The rest is for the part on publishing. */
export const MOST_SUMMARY_BYTES = 900_000;
/** GitHub shows ten of each level for a step, and the step needs one to say how it ended. */
const MOST_ANNOTATIONS = 9;

export function log(level: "debug" | "info" | "notice" | "warning" | "setFailed", message: string): void {
  core[level](terminalSafe(message));
}

export function addToSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, `${markdown}\n\n`);
}

export function setOutputs(outputs: Readonly<Record<string, string | number>>): void {
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
}

/** `prefix` is the project's folder in the repository. */
export function annotate({ findings, files }: Delta, prefix: string): void {
  const changed = new Set(files.changed);
  const distinct = foldRepeats(findings, 1);
  for (const level of ["error", "warning"] as const) {
    for (const finding of distinct.filter(({ severity }) => severity === level).slice(0, MOST_ANNOTATIONS)) {
      const { place, message } = annotationOf(finding, changed);
      core[level](terminalSafe(message), {
        title: finding.code,
        file: terminalSafe(prefix + place.file),
        startLine: place.line,
        startColumn: place.column,
      });
    }
  }
}
