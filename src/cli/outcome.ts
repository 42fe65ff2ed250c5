import { UserError } from "../project/user-error.js";
import { allWritten, tell, tellOf, type ExitStatus } from "./terminal.js";

/** Left to itself, the process would first wait for V8 to finish optimising code that will not run again. */
export function finish(status: ExitStatus): void {
  void allWritten().then(() => process.exit(status));
}

export function fail(error: unknown): void {
  // A system error, such as a folder that may not be read, names its own cause. Anything else is a fault of ours.
  if (error instanceof UserError || (error instanceof Error && "syscall" in error)) tellOf(error.message);
  else
    tell(
      `lineage-delta failed. This is a bug in lineage-delta, not in your SQL; please report it with this trace:\n${error instanceof Error ? error.stack : String(error)}`,
    );
  finish(2);
}
