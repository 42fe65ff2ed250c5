import type { Delta, Finding } from "../delta/model.js";
import { trackedAnnotations } from "./annotation.js";
import { asJson } from "./json.js";

/** GitLab's Code Quality report, with the further keys that Code Climate's format, its origin, asks for. */
export function deltaAsCodeQuality(delta: Delta, prefix: string): string {
  return asJson(
    trackedAnnotations(delta, prefix).map(({ finding, place, message, fingerprint }) => ({
      type: "issue",
      check_name: finding.code,
      description: message,
      categories: ["Bug Risk"],
      severity: severityOf(finding),
      fingerprint,
      location: { path: prefix + place.file, lines: { begin: place.line, end: place.line } },
    })),
  );
}

function severityOf({ accepted, severity }: Finding): string {
  if (accepted) return "info";
  return severity === "error" ? "critical" : "minor";
}
