import type { Analysis, DatasetFacts, KnownSchema, KnownSchemas } from "../../lineage/analysis.js";
import { append } from "../../collections/keyed.js";
import type { DataHubOptions } from "../../project/config/datahub-options.js";
import type { Options } from "../../project/config/options.js";
import type { Project } from "../../project/project.js";
import type { SchemaSource } from "../../project/schema-source.js";
import { dialectNamed } from "../../sql/dialects/index.js";
import { addressOf, type Address } from "../naming/addresses.js";
import { chunksOf } from "../../collections/chunks.js";
import { inParallel } from "../api/batches.js";
import { Client } from "../api/client.js";
import { HttpError, type RetryPolicy, type Server } from "../../http/http.js";
import { objectsIn, textIn } from "../../collections/json.js";
import { platformUrn } from "../naming/urns.js";
import { search, VALUES_PER_SEARCH } from "../api/search.js";
import { EntityCache } from "../api/entity-cache.js";
import { authorOf, type Author } from "../naming/author.js";
import { hostingOf, repositoryIdOf } from "../../publish/hosting.js";
import { likelySpellings } from "../naming/spellings.js";
import { foreignColumns, knownSchemaOf, type StoredColumn } from "./stored-schema.js";

/** So few tables are read in one request with their other spellings. For more, it pays to see first which are missing. */
const FEW_TABLES = 25;

/** What others have put in DataHub about the datasets of an analysis, in whichever letter case. */
export class Catalog implements SchemaSource {
  readonly preloaded: KnownSchemas = new Map();
  /** Why other spellings could only be guessed at, if so. */
  searchFault: string | null = null;
  /** From the URN that a connector would make to the one that DataHub has. */
  readonly #found = new Map<string, string | null>();

  constructor(
    readonly cache: EntityCache,
    readonly author: Author,
    private readonly options: DataHubOptions,
  ) {}

  /** The other methods know only of datasets that were looked up. */
  async lookUp(datasets: readonly DatasetFacts[], analysis: Analysis): Promise<void> {
    const byUrn = new Map(this.#addressesOf(datasets).map((address) => [address.urn, address]));
    const addresses = [...byUrn.values()].filter(({ urn }) => !this.#found.has(urn));
    if (addresses.length === 0) return;
    const areFew = addresses.length <= FEW_TABLES;
    if (!areFew) await this.cache.load(addresses.map(({ urn }) => urn));
    const likely = likelySpellings(analysis);
    // Where quotes keep a name's case, the repository may have both `Orders` and `orders`.
    const taken = new Set(this.#addressesOf([...analysis.datasets.values()]).map(({ urn }) => urn));
    const settle = async (candidates: readonly Address[], spellingsOf: (table: Address) => string[]): Promise<void> => {
      const spellings = candidates.map((address) => {
        const others = address.kind === "table" && !this.#isKeptByOthers(address.urn) ? spellingsOf(address) : [];
        return [address.urn, ...others.filter((urn) => !taken.has(urn)).sort()] as const;
      });
      const urns = [...new Set(spellings.flat())];
      await (areFew ? this.cache.load(urns) : this.cache.probe(urns));
      for (const each of spellings) this.#found.set(each[0], each.find((urn) => this.#isKeptByOthers(urn)) ?? null);
    };
    await settle(addresses, likely);
    const missing = addresses.filter((address) => address.kind === "table" && this.urnOf(address) === null);
    const searched = await this.#searchIgnoringCase(missing.map(({ urn }) => urn));
    await settle(missing, ({ urn }) => searched.get(urn.toLowerCase()) ?? []);
  }

  /** Null unless DataHub has it from someone other than this repository. */
  urnOf({ urn }: Address): string | null {
    return this.#found.get(urn) ?? null;
  }

  /** The URN that stands for it, whether DataHub has it or not. Null if it can have none. */
  urnFor(dataset: DatasetFacts): string | null {
    const [address] = this.#addressesOf([dataset]);
    return address ? (this.urnOf(address) ?? address.urn) : null;
  }

  columnsAt(urn: string): StoredColumn[] | null {
    return foreignColumns(this.cache.get(urn), this.author);
  }

  /** The connector gives a table that dbt builds one edge, from its twin on the platform `dbt`. */
  hasDbtTwin(urn: string): boolean {
    const upstreams = objectsIn(this.cache.get(urn).get("upstreamLineage")?.value.upstreams);
    return upstreams.some(({ dataset }) => textIn(dataset).startsWith(`urn:li:dataset:(${platformUrn("dbt")},`));
  }

  async schemasOf(tables: readonly DatasetFacts[], analysis: Analysis): Promise<KnownSchemas> {
    await this.lookUp(tables, analysis);
    return this.schemasFound(tables);
  }

  schemasFound(datasets: readonly DatasetFacts[]): KnownSchemas {
    const schemas = new Map<string, KnownSchema>();
    for (const dataset of datasets) {
      const [urn = null] = this.#addressesOf([dataset]).map((address) => this.urnOf(address));
      const columns = urn === null ? null : this.columnsAt(urn);
      if (columns) schemas.set(dataset.name, knownSchemaOf(columns.map((column) => asNamedIn(dataset, column))));
    }
    return schemas;
  }

  #addressesOf(datasets: readonly DatasetFacts[]): Address[] {
    return datasets.map((dataset) => addressOf(dataset, this.options)).filter((address) => "urn" in address);
  }

  #isKeptByOthers(urn: string): boolean {
    const stored = this.cache.get(urn);
    const status = stored.get("status");
    const isOurs = stored.get("datasetKey")?.runId === this.author.mark && status?.runId === this.author.mark;
    return stored.size > 0 && (!isOurs || this.columnsAt(urn) !== null) && status?.value.removed !== true;
  }

  /** By URN in lower case. Publishing goes on without the search. */
  async #searchIgnoringCase(urns: readonly string[]): Promise<Map<string, string[]>> {
    const found = new Map<string, string[]>();
    if (this.searchFault !== null) return found;
    try {
      await inParallel(chunksOf(urns, VALUES_PER_SEARCH), async (values) => {
        const matches = await search(this.cache.client, { type: "DATASET", field: "urn", condition: "IEQUAL", values });
        for (const urn of matches) append(found, urn.toLowerCase(), urn);
      });
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      this.searchFault = error.message;
    }
    return found;
  }
}

export async function openCatalog(
  server: Server,
  retryPolicy: RetryPolicy,
  project: Project,
  options: Options,
): Promise<Catalog> {
  const author = authorOf(repositoryIdOf(project, options, await hostingOf(project)));
  return new Catalog(new EntityCache(new Client(server, retryPolicy)), author, options.datahub ?? {});
}

/** Lineage has names in lower case, unless the dialect lets quotes keep their case. */
function asNamedIn({ dialect }: DatasetFacts, column: StoredColumn): StoredColumn {
  return dialectNamed(dialect).quotedNamesKeepCase ? column : { ...column, name: column.name.toLowerCase() };
}
