import { ingest } from "../../datahub/ingest/index.js";
import { hiveServerOf, type HiveFlags } from "../../hive/server.js";
import { projectOf } from "../flags.js";
import { withProgress, type ExitStatus } from "../terminal.js";
import { conclude, serverFor, type PublishFlags } from "./publish.js";

export type IngestFlags = HiveFlags & Omit<PublishFlags, "to" | "since" | "all" | "force">;

export async function run(flags: IngestFlags): Promise<ExitStatus> {
  const { output: file, overwrite, dryRun } = flags;
  const request = {
    hive: hiveServerOf(flags, process.env),
    server: serverFor(flags),
    project: projectOf(flags),
    file,
    overwrite,
    dryRun,
  };
  return conclude(await withProgress((onProgress) => ingest({ ...request, onProgress })));
}
