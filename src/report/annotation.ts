import { digestOf } from "../collections/json.js";
import { fileAndLine } from "../delta/findings/context.js";
import type { Delta, Finding } from "../delta/model.js";
import type { Place } from "../sql/tree/span.js";

/** A finding as a remark beside one line. */
export interface Annotation {
  readonly place: Place;
  readonly message: string;
}

/** A change's diff shows only the files that it touches, so a break elsewhere is put on the line that causes it. */
export function annotationOf(finding: Finding, changed: ReadonlySet<string>): Annotation {
  const { file, message, cause } = finding;
  if (!cause || changed.has(file)) return { place: finding, message };
  const where = fileAndLine(finding);
  return { place: cause, message: message.includes(where) ? message : `${where}: ${message}` };
}

export interface TrackedAnnotation extends Annotation {
  readonly finding: Finding;
  /** Unique in a delta, and the same after lines have moved, so that a server can follow the finding over commits. */
  readonly fingerprint: string;
}

/** Of every finding. `prefix` is the project's folder in the repository. */
export function trackedAnnotations({ findings, files }: Delta, prefix: string): TrackedAnnotation[] {
  const changed = new Set(files.changed);
  const seen = new Map<string, number>();
  return findings.map((finding) => {
    const { code, file, dataset, subject } = finding;
    const identity = JSON.stringify([code, prefix + file, dataset, subject]);
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    return { ...annotationOf(finding, changed), finding, fingerprint: digestOf(`${identity}${occurrence}`) };
  });
}
