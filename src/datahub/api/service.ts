import type { Service } from "../../http/http.js";

const WHERE = "Under Settings > Permissions > Policies, create";

export const DATAHUB: Service = {
  name: "DataHub",
  exampleUrl: "http://datahub:8080",
  advice: ({ status, path, hasToken }) => {
    if (status === 403) return policyAdvice(path);
    if (status !== 401) return null;
    const fault = hasToken ? "did not accept the token" : "needs a token";
    return `DataHub ${fault}; create an access token in its settings, and pass it as DATAHUB_GMS_TOKEN or the datahub-token input.`;
  },
};

/** What to say when DataHub answers a request for this path with 403. */
function policyAdvice(path: string): string {
  if (path.endsWith("/restoreIndices")) {
    return `DataHub refused to index them (403). ${WHERE} a Platform policy that gives the token's user "Restore Indices API".`;
  }
  const [, type, isRead] = /\/entity\/(\w+)(\/batchGet)?/.exec(path) ?? [];
  const refused = type === undefined ? "a request" : `to ${isRead ? "read" : "write"} ${type} entities`;
  return (
    `DataHub refused ${refused} (403). To publish, the token's user needs "Edit Entity" on dataset, container, query, ` +
    `platformResource, tag and glossaryTerm, which the Editor role does not give. ${WHERE} a Metadata policy with that ` +
    'privilege for the user, and leave its resource types empty, which means all. To only read, "View Entity Page" will do.'
  );
}
