import { analyzeTables } from "../../hive/analysis.js";
import { readWarehouse } from "../../hive/catalog/read.js";
import { withCatalog, type HiveServer } from "../../hive/server.js";
import { readOptions } from "../../project/config/setup.js";
import type { Project } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { readingWarnings } from "../../publish/held.js";
import { hostingOf, repositoryIdOf } from "../../publish/hosting.js";
import { withShortfalls, type Warnings } from "../../publish/warnings.js";
import { count } from "../../report/wording.js";
import { Client } from "../api/client.js";
import { EntityCache } from "../api/entity-cache.js";
import { LONG_RETRIES, type RetryPolicy, type Server } from "../../http/http.js";
import { combine } from "../aspects/entity.js";
import { Locator, type CatalogView } from "../aspects/locator.js";
import { resolveDomains, type Domains } from "../catalog/domains.js";
import { writeProposals } from "../file/write.js";
import { liveAuthorOf } from "../naming/author.js";
import { urnOf } from "../naming/urns.js";
import { progressBar, type PublishReport } from "../report.js";
import { deliver } from "./deliver.js";
import { describeWarehouse, type Findings } from "./describe.js";
import { measure } from "./measure.js";
import { selectionOf } from "./selection.js";

const MAX_LISTED_FAILURES = 20;

export interface IngestRequest {
  readonly project: Project;
  readonly hive: HiveServer;
  /** Null to ask no DataHub. */
  readonly server: Server | null;
  readonly file?: string;
  readonly overwrite?: boolean;
  readonly dryRun?: boolean;
  readonly retryPolicy?: RetryPolicy;
  readonly onProgress?: (activity: string) => void;
}

/** Nothing is written until all is read, so a server that fails midway leaves DataHub as it was. */
export async function ingest(request: IngestRequest): Promise<PublishReport> {
  const { project, hive, server, onProgress } = request;
  const options = await readOptions(project, { kind: "working-tree" });
  const settings = options.datahub ?? {};
  const author = liveAuthorOf(repositoryIdOf(project, options, await hostingOf(project)));
  const cache = server && new EntityCache(new Client(server, request.retryPolicy ?? LONG_RETRIES));
  await cache?.client.checkServer();
  const domains: Domains = cache
    ? await resolveDomains(settings, cache)
    : { urnFor: (key) => urnOf("domain", key), notes: [] };
  const catalog: CatalogView = { urnOf: ({ urn }) => urn, columnsAt: () => null, domainUrn: domains.urnFor };
  const locator = new Locator(settings, catalog);

  const selection = selectionOf(locator);
  onProgress?.("Listing the tables");
  const read = await withCatalog(hive, (live) =>
    readWarehouse(live, selection, (done, total) => onProgress?.(progressBar("Reading", done, total))),
  );
  if (settings.database !== undefined && read.databases.length === 0) {
    throw new UserError(
      `The database ${settings.database} is missing from Hive, hidden from this user, or excluded by a pattern; check datahub.database.`,
    );
  }
  const warehouse = { ...read, tables: read.tables.filter(selection.has) };
  const analysis = await analyzeTables(warehouse.tables);
  const measured = await measure({
    project,
    options,
    analysis,
    locator,
    author,
    cache,
    hive,
    tables: warehouse.tables,
    onProgress,
  });
  const findings = { ...measured, warehouse, analysis };

  const descriptions = describeWarehouse(findings, author, catalog);
  const omissions = [
    ...measured.omissions,
    ...[...descriptions.values()].flatMap((description) => description.omissions),
  ];
  const warnings = { ...warningsOf(findings), omissions, notes: domains.notes };
  const report = cache
    ? await deliver({ ...request, descriptions, warnings, settings, cache, author })
    : await writeProposals(
        { ...request, author, commit: null },
        combine([...descriptions.values()].flatMap(({ entities }) => entities)),
        warnings,
      );
  return { ...report, subject: `${count(warehouse.tables.length, "dataset")} of Hive` };
}

function warningsOf({ warehouse, analysis, failures }: Findings): Warnings {
  const reasons = [
    ...[...warehouse.unread].map(([name, reason]) => `${name} could not be read. ${reason}`),
    ...[...failures].map(([name, reason]) => `The rows of ${name} could not be read. ${reason}`),
  ].sort();
  const rest =
    reasons.length > MAX_LISTED_FAILURES ? `${reasons.length - MAX_LISTED_FAILURES} more could not be read.` : null;
  const views = readingWarnings(
    { analysis, unreadable: analysis.unreadableFiles },
    { datasets: new Map(), unreadable: [] },
    {},
  );
  return withShortfalls(views, [
    ...reasons.slice(0, MAX_LISTED_FAILURES),
    rest,
    reasons.length > 0 ? "Because of that, nothing was removed from DataHub." : null,
  ]);
}
