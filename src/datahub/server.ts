import type { Server } from "../http/http.js";
import type { Project } from "../project/project.js";
import type { ReviewServices } from "../review/review.js";

export function serverFromEnvironment(environment: NodeJS.ProcessEnv): Server | null {
  const url = environment.DATAHUB_GMS_URL?.trim();
  return url ? { url, token: environment.DATAHUB_GMS_TOKEN?.trim() || null } : null;
}

/** Undefined without a server, and then no HTTP client is loaded. */
export function catalogOpener(server: Server | null, project: Project): ReviewServices["openCatalog"] {
  if (!server) return undefined;
  return async (options) => (await import("./metadata-catalog.js")).openMetadataCatalog(server, options, project);
}
