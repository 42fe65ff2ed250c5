import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createGunzip } from "node:zlib";

/** By path. `null` deletes the file. */
export type Files = Record<string, string | Uint8Array | null>;

/** This process's environment without anything that would point git or the product at the user's own things. */
export const cleanEnvironment: NodeJS.ProcessEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(GIT_|GITHUB_|GITLAB_|CI_|DATAHUB_|OPENLINEAGE_|HIVE_|FORCE_COLOR|NO_COLOR)/.test(name)),
  ),
  // Each repository is used a few times at most, so keeping compiled code in it would only cost time.
  CI: "true",
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lineage-delta-test-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file, { force: true });
    else writeFileSync(file, content);
  }
}

/** A plain folder that is removed when the process ends. */
export function createFolder(files: Files = {}): string {
  const folder = mkdtempSync(join(scratch, "folder-"));
  writeFiles(folder, files);
  return folder;
}

export class TestRepository {
  constructor(readonly folder: string) {}

  /** Its trimmed output. A failure throws. */
  git(...args: string[]): string {
    return execFileSync("git", args, {
      cwd: this.folder,
      env: cleanEnvironment,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  write(files: Files): void {
    writeFiles(this.folder, files);
  }

  stage(files: Files): void {
    this.write(files);
    this.git("add", "--all");
  }

  /** Commits everything, past any hook, and gives the commit's id. */
  commit(files: Files = {}, message = "Change"): string {
    this.stage(files);
    this.git("commit", "--quiet", "--allow-empty", "--no-verify", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  /** Through a URL, so that flags such as `--depth=1` and `--filter=blob:none` take effect. */
  clone(...flags: string[]): TestRepository {
    this.git("config", "uploadpack.allowFilter", "true");
    this.git("config", "uploadpack.allowAnySHA1InWant", "true");
    const folder = createFolder();
    this.git("clone", "--quiet", ...flags, pathToFileURL(this.folder).href, folder);
    return new TestRepository(folder);
  }
}

/** On the branch `main`. With files, they are its first commit. */
export function createRepository(files?: Files): TestRepository {
  const repository = new TestRepository(createFolder());
  repository.git("init", "--quiet", "--initial-branch=main", "--template=");
  if (files) repository.commit(files, "Start");
  return repository;
}

/** Answers one request of git's HTTP protocol, version 2. */
export function answerFetch({ folder }: TestRepository, request: IncomingMessage, response: ServerResponse): void {
  const advertises = request.method === "GET";
  const args = ["upload-pack", "--stateless-rpc", ...(advertises ? ["--advertise-refs"] : []), folder];
  const git = execFile("git", args, { env: { ...cleanEnvironment, GIT_PROTOCOL: "version=2" }, encoding: "buffer", maxBuffer: Infinity }, (_, output) => {
    response.writeHead(200, { "content-type": `application/x-git-upload-pack-${advertises ? "advertisement" : "result"}` }).end(output);
  });
  (request.headers["content-encoding"] === "gzip" ? request.pipe(createGunzip()) : request).pipe(git.stdin);
}
