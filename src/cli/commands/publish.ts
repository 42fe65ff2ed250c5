import { publishReportAsText, type PublishReport } from "../../datahub/report.js";
import { serverFromEnvironment } from "../../datahub/server.js";
import type { Server } from "../../http/http.js";
import { UserError } from "../../project/user-error.js";
import type { Warnings } from "../../publish/warnings.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import { print, tellOf, withProgress, type ExitStatus } from "../terminal.js";

export interface PublishFlags extends ProjectFlags {
  readonly to?: "datahub" | "openlineage";
  readonly since?: string;
  readonly all?: boolean;
  readonly output?: string;
  readonly overwrite?: boolean;
  readonly dryRun?: boolean;
  readonly force?: boolean;
}

export async function run(flags: PublishFlags): Promise<ExitStatus> {
  if (flags.to === "openlineage") return toOpenLineage(flags);
  return conclude(await withProgress((onProgress) => publishAsTold(flags, onProgress)));
}

async function toOpenLineage(flags: PublishFlags): Promise<ExitStatus> {
  const { since, output, overwrite, dryRun, force } = flags;
  if (overwrite)
    throw new UserError("--overwrite is for DataHub: an OpenLineage event always replaces the one before.");
  const { consumerFromEnvironment } = await import("../../openlineage/send.js");
  const { eventReportAsText, publishEvents } = await import("../../openlineage/publish.js");
  const named = output === undefined ? consumerFromEnvironment(process.env) : { file: output };
  if (!named && !dryRun) throw new UserError("Set OPENLINEAGE_URL to the server, or write a file with --output.");
  const request = { project: projectOf(flags), destination: dryRun ? null : named, since, force };
  const report = await withProgress((onProgress) => publishEvents({ ...request, onProgress }));
  print(eventReportAsText({ ...report, failures: [] }));
  return statusOf(report);
}

export function conclude(report: PublishReport): ExitStatus {
  print(publishReportAsText({ ...report, failures: [] }));
  return statusOf(report);
}

function statusOf({ failures, fellShort }: Warnings): ExitStatus {
  for (const failure of failures) tellOf(failure);
  if (fellShort) return 2;
  return failures.length === 0 ? 0 : 1;
}

/** Null where the flags ask for a file, or for a dry run without a server. */
export function serverFor({ output, overwrite, dryRun }: PublishFlags): Server | null {
  if (output !== undefined) return null;
  if (overwrite)
    throw new UserError(
      "--overwrite works only with --output. Publishing to a server always keeps what others wrote there.",
    );
  const server = serverFromEnvironment(process.env);
  if (!server && !dryRun) throw new UserError("Set DATAHUB_GMS_URL to DataHub's API, or write a file with --output.");
  return server;
}

async function publishAsTold(flags: PublishFlags, onProgress?: (activity: string) => void): Promise<PublishReport> {
  const { since, all, output, overwrite, dryRun, force } = flags;
  const server = serverFor(flags);
  const project = projectOf(flags);
  if (server) {
    const { publish } = await import("../../datahub/publish.js");
    return publish({ project, server, since, all, dryRun, force, onProgress });
  }
  const { exportToFile } = await import("../../datahub/file/export.js");
  return exportToFile({ project, file: output ?? null, dryRun, since, overwrite, onProgress });
}
