import type { StoredEntity } from "../api/client.js";
import type { Entity } from "../aspects/entity.js";
import { objectIn, objectsIn, type JsonObject } from "../../collections/json.js";
import { isLive, isMarkOfAnyRepository, type Author } from "../naming/author.js";
import { entityTypeOf, platformUrn } from "../naming/urns.js";
import { claimsOn } from "./claims.js";

/** The status to write, if any. */
export function nextStatus(stored: StoredEntity, { urn, treatment }: Entity, { mark }: Author): JsonObject | null {
  const type = entityTypeOf(urn);
  const status = stored.get("status");
  const creator = stored.get(`${type}Key`)?.runId;
  if (treatment === "withdraw" || treatment === "create") return null;
  if (treatment === "delete") {
    // Nobody else has reason to create a query of ours, but one that came by file has lost its run id.
    const isOurs = creator === mark && status?.runId === mark;
    // A table that the server has lost goes with the last claim on it, whoever created it.
    const wasLive =
      type === "dataset" && (isLive(status?.runId ?? "") || (isLive(mark) && urn.includes(platformUrn("hive"))));
    const isOursAlone = type === "query" || ((isOurs || wasLive) && !isClaimedByOthers(stored, mark));
    return isOursAlone && stored.size > 0 && status?.value.removed !== true
      ? { ...status?.value, removed: true }
      : null;
  }
  // A query that the SQL still has comes back whoever deleted it, since DataHub's clean-up leaves no mark of its own.
  if (type === "query" && status?.value.removed === true) return { ...status.value, removed: false };
  if (treatment === "keep") return null;
  if (!status) return { removed: false };
  if (!isMarkOfAnyRepository(status.runId)) return null;
  // SQL may have moved here from the repository that deleted its table.
  if (status.value.removed === true) return { ...status.value, removed: false };
  // Restating the status, as connectors do, keeps the repository that created a shared container from deleting it.
  return type === "container" && status.runId === creator && creator !== mark ? status.value : null;
}

function isClaimedByOthers(stored: StoredEntity, mark: string): boolean {
  const claims = [
    ...Object.keys(objectIn(stored.get("datasetProperties")?.value.customProperties)).filter(isMarkOfAnyRepository),
    ...objectsIn(stored.get("upstreamLineage")?.value.upstreams).flatMap(claimsOn),
  ];
  return claims.some((claim) => claim !== mark);
}
