import type { SimpleGit, SimpleGitFactory } from "simple-git";
import { environmentOf } from "./environment.js";
import { gitFailure } from "./local.js";
import type { Repository } from "./repository.js";

function clientOf(simpleGit: SimpleGitFactory, repository: Repository, input: string | undefined): SimpleGit {
  const environment = environmentOf(repository);
  return simpleGit({
    baseDir: repository.root,
    allowEnvironment: Object.keys(environment),
    allowConfig: Object.entries(environment)
      .filter(([name]) => name.startsWith("GIT_CONFIG_KEY_"))
      .map(([, key]) => key),
    completion: { onExit: false },
    input: () => input,
    // Status 1 without a word is git's "no". Any other failure, a signal included, must not pass for an empty answer.
    errors: (error, { exitCode, stdErr }) => {
      if (exitCode === 0 || (exitCode === 1 && stdErr.length === 0)) return error;
      return stdErr.length > 0 ? Buffer.concat(stdErr) : Buffer.from("it was stopped");
    },
  })
    .env(environment)
    .outputHandler(skipWaitForOutput);
}

/** simple-git waits 50 ms more for a command that has printed nothing, even when its output has ended. */
function skipWaitForOutput(_command: string, stdout: NodeJS.ReadableStream): void {
  stdout.once("end", () => stdout.emit("data", Buffer.alloc(0)));
}

export async function git(repository: Repository, args: string[], input?: string): Promise<string> {
  const { simpleGit } = await import("simple-git");
  try {
    return await clientOf(simpleGit, repository, input).raw(args);
  } catch (error) {
    throw gitFailure(args[0], error);
  }
}
