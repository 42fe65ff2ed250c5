import type { SourceFile } from "../file.js";
import type { Files } from "../files.js";
import { LimitPassed } from "../hosts/budget.js";
import type { Host } from "../hosts/host.js";
import { readHost } from "../hosts/read.js";
import type { Script } from "../script.js";
import type { FileSettings } from "../settings.js";
import { Text } from "../strings/text.js";
import { invoke } from "./commands/invoke.js";
import { runScript } from "./commands/scripts.js";
import { mentionsSql } from "./kind.js";
import { type Shell, startShell } from "./state/shell.js";
import { arrayOf } from "./state/variables.js";

type Environment = ReadonlyMap<string, Text>;

export function extractShell(file: SourceFile, settings: FileSettings, files: Files): Script[] {
  return readHost(file, settings, files, (host) => {
    try {
      runCommandLine(host, Text.copied(host.source));
    } catch (error) {
      // Build scripts and installers can be intricate, and are no concern of lineage.
      const isAboutSql = host.sink.sessions.size > 0 || mentionsSql(file.text, Object.keys(settings.runners));
      if (isAboutSql || !(error instanceof LimitPassed)) throw error;
    }
  });
}

/** Follows shell code, or one program with its arguments, which no shell then reads. */
export function runCommandLine(host: Host, command: Text | readonly Text[], environment?: Environment): void {
  if (command instanceof Text) runScript(command, shellWith(environment, host));
  else runPrograms(host, [command], environment);
}

/** Follows programs one after the other, so that each sees the files that those before it wrote. */
export function runPrograms(host: Host, commands: readonly (readonly Text[])[], environment?: Environment): void {
  const shell = shellWith(environment, host);
  commands.forEach((words, position) => {
    const spot = words[0]?.spot;
    if (spot) invoke(words, { shell, spot, position });
  });
}

function shellWith(environment: Environment | undefined, host: Host): Shell {
  const shell = startShell(host);
  for (const [name, value] of environment ?? []) {
    shell.variables.set(name, arrayOf([value]));
    shell.variables.export(name);
  }
  return shell;
}
