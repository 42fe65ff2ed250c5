import type { Server } from "../http/http.js";
import type { Project } from "../project/project.js";

/** What a CI service gives a run. None of it is from the project's configuration, which a change can edit. */
export interface CiJob {
  readonly project: Project;
  /** `owner/name`. */
  readonly repositoryName: string;
  readonly repositoryUrl: string;
  /** What stands between that address and a commit's id, in a link to a file and in one to the commit. */
  readonly routes: { readonly file: string; readonly commit: string };
  readonly datahub: Server | null;
}
