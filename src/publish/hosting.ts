import { basename, isAbsolute } from "node:path";
import { CONFIG_FILE, type Options } from "../project/config/options.js";
import { remoteUrl } from "../project/git/history.js";
import type { Project } from "../project/project.js";
import { encodePath } from "../report/links.js";

/** Where a repository is hosted. */
export interface Hosting {
  /** `owner/name` */
  readonly repository: string;
  /** Its web page. Null for a remote that is a folder. */
  readonly url: string | null;
  /** As in `FILE_ROUTES`, where it need not be told from the host's name. */
  readonly fileRoute?: string;
}

/** The part of a link between a repository's page and the branch, where it is not GitHub's. */
const FILE_ROUTES = [
  [/gitlab/, "-/blob"],
  [/bitbucket/, "src"],
  [/gitea|forgejo|codeberg/, "src/branch"],
] as const;

/** Nothing of a remote's user, password or query is kept. */
export function hostingAt(remote: string): Hosting {
  const [, scheme = "ssh", host = "", port = "", location = remote] =
    /^(?:([\w+]+):\/\/)(?:.*@)?([^:/]*)(:\d+)?\/([^?#]*)/.exec(remote) ??
    /^()(?:.*@)?([^:/\\]{2,})():(.*)/.exec(remote) ??
    [];
  const path = location
    .replace(/(\/?\.git)?\/*$/, "")
    .split(/[\\/]/)
    .filter(Boolean);
  if (host === "") return { repository: path.slice(-2).join("/"), url: null };
  const site = scheme.startsWith("http") ? `${scheme}://${host}${port}` : `https://${host}`;
  return { repository: path.join("/"), url: `${site}/${path.join("/")}` };
}

export async function hostingOf({ repository }: Project): Promise<Hosting | null> {
  const remote = repository && (await remoteUrl(repository));
  return remote === null ? null : hostingAt(remote);
}

/** Projects that share a repository differ by their configuration's path, or each would remove what the other publishes. */
export function repositoryIdOf({ folder, prefix, config }: Project, options: Options, hosting: Hosting | null): string {
  const place = hosting ? `${hosting.repository.toLowerCase()}/${prefix}` : `${basename(folder)}/`;
  const file = config === CONFIG_FILE || isAbsolute(config) ? "" : basename(config);
  return options.datahub?.repository_id ?? `${place}${file}`.replace(/\/$/, "");
}

/** The address of any file of the project, with `{path}` in the file's place. */
export function linkTemplateOf(
  { prefix }: Project,
  options: Options,
  hosting: Hosting | null,
  branch: string | null,
): string | null {
  const site = hosting?.url ?? null;
  const route = hosting?.fileRoute ?? FILE_ROUTES.find(([host]) => host.test(site?.split("/")[2] ?? ""))?.[1] ?? "blob";
  const template =
    options.datahub?.source_url?.replace(/\/\/[^/]*@/, "//") ?? (site && `${site}/${route}/{branch}/{path}`);
  return (
    template
      ?.replaceAll("{branch}", encodePath(branch ?? "HEAD"))
      .replaceAll("{path}", `${encodePath(prefix)}{path}`) ?? null
  );
}

export function linkTo(template: string, file: string): string {
  return template.replaceAll("{path}", encodePath(file));
}
