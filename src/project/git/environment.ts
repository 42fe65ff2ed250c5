import type { GitAccess, Repository } from "./repository.js";

/** What simple-git removes from git's environment, and refuses to be given, unless it is allowed by name. */
const GUARDED = /^(GIT_.*|EDITOR|VISUAL|PAGER|PREFIX|SSH_ASKPASS)$/i;
const INHERITED =
  /^(GIT_(INDEX_FILE|CONFIG_(?!PARAMETERS).*|SSL_.*|SSH.*|ASKPASS|TERMINAL_PROMPT|.*OBJECT_DIRECTOR.*)|SSH_ASKPASS)$/;

/** Without the variables that would change what a command means, such as `GIT_LITERAL_PATHSPECS`. */
export function environmentOf({ root, gitDirectory, access }: Repository): Record<string, string> {
  const environment = Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      value !== undefined && (INHERITED.test(name) || !GUARDED.test(name)) ? [[name, value] as const] : [],
    ),
  );
  // Not inherited: they may be relative, and `GIT_DIR` alone makes git take any folder for the top.
  if (process.env.GIT_DIR && process.env.GIT_WORK_TREE)
    Object.assign(environment, { GIT_DIR: gitDirectory, GIT_WORK_TREE: root });
  if (!access) return environment;
  const settings: [string, string][] = [["safe.directory", root], ...serverSettings(access)];
  const first = Number(environment.GIT_CONFIG_COUNT ?? 0);
  for (const [index, [key, value]] of settings.entries()) {
    environment[`GIT_CONFIG_KEY_${first + index}`] = key;
    environment[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return { ...environment, GIT_CONFIG_COUNT: String(first + settings.length), GIT_TERMINAL_PROMPT: "0" };
}

/** The form in which git sends the token, for a CI job to mask. */
export function encodedToken({ user, token }: GitAccess): string {
  return Buffer.from(`${user}:${token}`).toString("base64");
}

function serverSettings(access: GitAccess): [string, string][] {
  const { serverUrl, token, certificates } = access;
  const server = `http.${new URL(serverUrl).origin}/`;
  const trust: [string, string][] = certificates ? [[`${server}.sslCAInfo`, certificates]] : [];
  if (token === "") return trust;
  const key = `${server}.extraheader`;
  // The empty value clears a header that the checkout left: GitHub refuses a request that has two.
  return [...trust, [key, ""], [key, `AUTHORIZATION: basic ${encodedToken(access)}`]];
}
