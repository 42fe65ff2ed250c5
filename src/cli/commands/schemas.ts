import { relative } from "node:path";
import { serverFromEnvironment } from "../../datahub/server.js";
import { fails } from "../../delta/verdict.js";
import { hiveSchemaSource } from "../../hive/schema-source.js";
import { hiveServerOf, withCatalog, type HiveFlags } from "../../hive/server.js";
import type { Options } from "../../project/config/options.js";
import { readOptions } from "../../project/config/setup.js";
import { dbtCatalog } from "../../project/dbt-catalog.js";
import { readSources } from "../../project/files/sources.js";
import type { Project } from "../../project/project.js";
import { pullSchemas } from "../../project/pull-schemas.js";
import { checkSchemas } from "../../project/schema-check/index.js";
import type { SchemaSource } from "../../project/schema-source.js";
import { UserError } from "../../project/user-error.js";
import { diagnosticsAsText } from "../../report/text/diagnostics.js";
import { terminalSafe } from "../../report/text/terminal.js";
import { count } from "../../report/wording.js";
import { lineShowerOf } from "../../secrets/files.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import { print, tellOf, wantsColour, type ExitStatus } from "../terminal.js";

export interface SchemasFlags extends ProjectFlags, HiveFlags {
  readonly from?: "datahub" | "hive";
  readonly catalog?: string;
  readonly format?: "text" | "json";
}

/** A source of schemas, as messages speak of it. */
interface Origin {
  readonly source: SchemaSource;
  readonly name: string;
  /** For tables that it lacks. */
  readonly advice: string;
}

const WORKING_TREE = { kind: "working-tree" } as const;

export function pull(flags: SchemasFlags): Promise<ExitStatus> {
  return withOrigin(flags, async ({ source, name, advice }, project, options) => {
    const { file, schemas, unknown } = await pullSchemas(project, options, source);
    const lines = [
      `Saved ${count(schemas.size, "schema")} to ${relative(process.cwd(), file)}; commit that file.`,
      ...(unknown.length === 0 ? [] : [`${name} has no schema for these; ${advice}:`]),
      ...unknown.map((table) => `  ${table}`),
    ];
    print(lines.map(terminalSafe).join("\n"));
    return 0;
  });
}

export function check(flags: SchemasFlags): Promise<ExitStatus> {
  return withOrigin(flags, async ({ source, name }, project, options) => {
    const sources = await readSources(project, WORKING_TREE, options);
    const { tables, findings, secrets } = await checkSchemas(sources, source, name);
    if (flags.format === "json") print(JSON.stringify({ tables, findings }, null, 2));
    else {
      const differences = count(findings.filter(({ code }) => code === "schema-drift").length, "difference");
      const errors = count(findings.filter(({ severity }) => severity === "error").length, "error");
      print(
        await diagnosticsAsText(findings, lineShowerOf(sources.texts, secrets()), {
          color: wantsColour(process.stdout),
        }),
      );
      print(`Compared ${count(tables, "table")} with ${name}: ${differences}, and ${errors} in statements.`);
    }
    return fails(findings, flags.failOn) ? 1 : 0;
  });
}

type Job = (origin: Origin, project: Project, options: Options) => Promise<ExitStatus>;

async function withOrigin(flags: SchemasFlags, job: Job): Promise<ExitStatus> {
  const project = projectOf(flags);
  const options = await readOptions(project, WORKING_TREE);
  const run = async (origin: Origin): Promise<ExitStatus> => {
    const status = await job(origin, project, options);
    for (const [table, reason] of origin.source.unread ?? []) tellOf(`${table} could not be read. ${reason}`);
    return origin.source.unread?.size ? 2 : status;
  };
  if (flags.catalog !== undefined) {
    return run({
      source: dbtCatalog(flags.catalog),
      name: flags.catalog,
      advice: "check that dbt wrote it for the same target",
    });
  }
  const namesHive = flags.hiveUrl !== undefined || (!!process.env.HIVE_URL && !serverFromEnvironment(process.env));
  if (flags.from === "datahub" || (flags.from === undefined && !namesHive))
    return run(await openDataHub(project, options));
  return withCatalog(hiveServerOf(flags, process.env), (catalog) =>
    run({
      source: hiveSchemaSource(catalog),
      name: "Hive",
      advice: "check their names, and that the Hive user is allowed to see them",
    }),
  );
}

async function openDataHub(project: Project, options: Options): Promise<Origin> {
  const server = serverFromEnvironment(process.env);
  if (!server) throw new UserError("Set DATAHUB_GMS_URL to DataHub's API, or HIVE_URL to a live Hive.");
  const { LONG_RETRIES } = await import("../../http/http.js");
  const { openCatalog } = await import("../../datahub/catalog/catalog.js");
  const source = await openCatalog(server, LONG_RETRIES, project, options);
  await source.cache.client.checkServer();
  return { source, name: "DataHub", advice: "check datahub.env and datahub.platform_instance" };
}
