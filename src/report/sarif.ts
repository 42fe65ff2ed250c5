import type { Delta } from "../delta/model.js";
import { CODES } from "../sql/codes.js";
import type { Place } from "../sql/tree/span.js";
import { type TrackedAnnotation, trackedAnnotations } from "./annotation.js";
import { asJson } from "./json.js";
import { encodePath } from "./links.js";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** The findings as SARIF 2.1.0. `prefix` is the project's folder in the repository, and `version` that of this tool. */
export function deltaAsSarif(delta: Delta, prefix: string, version: string): string {
  const rules = [...new Set(delta.findings.map(({ code }) => code))].map((code) => ({
    id: code,
    defaultConfiguration: { level: CODES[code].severity },
  }));
  const run = {
    tool: { driver: { name: "lineage-delta", version, rules } },
    columnKind: "utf16CodeUnits",
    results: trackedAnnotations(delta, prefix).map((annotation) => resultOf(annotation, prefix)),
  };
  return asJson({ $schema: SCHEMA, version: "2.1.0", runs: [run] });
}

function resultOf({ finding, place, message, fingerprint }: TrackedAnnotation, prefix: string): object {
  const physicalLocation = ({ file, line, column }: Place): object => ({
    artifactLocation: { uri: encodePath(prefix + file), uriBaseId: "%SRCROOT%" },
    region: { startLine: line, startColumn: column },
  });
  const [other, text] = place === finding ? [finding.cause, "The change is here."] : [finding, "The effect is here."];
  return {
    ruleId: finding.code,
    level: finding.accepted ? "note" : finding.severity,
    message: { text: plainText(message) },
    locations: [{ physicalLocation: physicalLocation(place) }],
    relatedLocations: other && [{ physicalLocation: physicalLocation(other), message: { text } }],
    partialFingerprints: { "finding/v1": fingerprint },
  };
}

/** In a message `{0}` is a placeholder, and `[text](address)` a link, which viewers draw whatever is escaped in it. */
function plainText(message: string): string {
  return message.replace(/[{}]/g, "$&$&").replaceAll("](", "] (");
}
