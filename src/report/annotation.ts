import type { Finding } from "../delta/model.js";
import type { Place } from "../sql/tree/span.js";

/** A finding as a remark beside one line. */
export interface Annotation {
  readonly place: Place;
  readonly message: string;
}

/** A change's diff shows only the files that it touches, so a break elsewhere is put on the line that causes it. */
export function annotationOf(finding: Finding, changed: ReadonlySet<string>): Annotation {
  const { file, line, message, cause } = finding;
  if (!cause || changed.has(file)) return { place: finding, message };
  const where = `${file}:${line}`;
  return { place: cause, message: message.includes(where) ? message : `${where}: ${message}` };
}
