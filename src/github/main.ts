import { UserError } from "../project/user-error.js";
import { tuneV8 } from "../project/v8-settings.js";
import { run } from "./run.js";
import { log } from "./runner.js";

tuneV8();
run().catch((error: unknown) => {
  if (error instanceof Error && !(error instanceof UserError)) log("debug", error.stack ?? "");
  log("setFailed", error instanceof Error ? error.message : String(error));
});
