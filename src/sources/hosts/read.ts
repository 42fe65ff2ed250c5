import type { SourceFile } from "../file.js";
import type { Files } from "../files.js";
import type { Script } from "../script.js";
import type { FileSettings } from "../settings.js";
import { formatLimit } from "../sql/limits.js";
import { LimitPassed, MAX_HOST_LENGTH } from "./budget.js";
import { Host } from "./host.js";
import { scriptsOf } from "./scripts.js";

/** The scripts of a host file, given the work of following it. */
export function readHost(
  file: SourceFile,
  settings: FileSettings,
  files: Files,
  follow: (host: Host) => void,
): Script[] {
  const host = new Host(file, settings, files);
  const start = { origin: host.source, offset: 0 };
  try {
    if (file.text.length > MAX_HOST_LENGTH)
      throw new LimitPassed(`has more than ${formatLimit(MAX_HOST_LENGTH)} characters`);
    if (file.problem) host.sink.giveUp(file.problem.code, file.problem.message, start);
    else follow(host);
  } catch (error) {
    if (!(error instanceof LimitPassed)) throw error;
    const message = `This file ${error.message}, so it is not read further, and what it writes is unknown. Split it, or exclude it.`;
    host.sink.giveUp("limit-exceeded", message, start);
  }
  const { suppressions } = host;
  return scriptsOf(host).map((script, index) =>
    index === 0 && suppressions.length > 0
      ? { ...script, suppressions: [...(script.suppressions ?? []), ...suppressions] }
      : script,
  );
}
