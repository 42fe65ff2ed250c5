import { remembered } from "../../collections/keyed.js";
import type { DatasetFacts } from "../../lineage/analysis.js";
import type { DataHubOptions } from "../../project/config/datahub-options.js";
import type { StoredColumn } from "../catalog/stored-schema.js";
import { addressOf, type Address, type Unaddressable } from "../naming/addresses.js";
import { admitting, type Admits } from "../naming/patterns.js";
import { fieldUrn } from "../naming/urns.js";

/** What DataHub is known to hold from others. */
export interface CatalogView {
  /** The URN under which it has the table, if it has it. */
  readonly urnOf: (address: Address, dataset: DatasetFacts) => string | null;
  readonly columnsAt: (urn: string) => readonly StoredColumn[] | null;
  /** Whether DataHub's dbt connector has a twin of the table, which holds its lineage. */
  readonly hasDbtTwin?: (urn: string) => boolean;
  /** For a key of `domain`. */
  readonly domainUrn: (key: string) => string;
}

interface Field {
  readonly urn: string;
  readonly storedPath?: string;
}

/** A dataset in DataHub's own spelling. */
export interface Located extends Address {
  readonly isRespelt?: boolean;
  /** The field for a column. Null if `column_pattern` leaves the column out. */
  readonly fieldOf: (column: string) => Field | null;
}

/** Each holds the URNs of its fields, which for a whole warehouse would take more memory than its lineage. */
const MAX_REMEMBERED = 100;

/** Says where in DataHub a dataset goes, under the options of `datahub`: its URN, its fields and its domain. */
export class Locator {
  readonly #admits: Readonly<Record<"database" | "schema" | "table" | "view" | "column", Admits>>;
  readonly #domains: readonly (readonly [string, Admits])[];
  #located = new Map<string, Located | Unaddressable>();

  constructor(
    readonly settings: DataHubOptions,
    private readonly catalog: CatalogView,
  ) {
    this.#admits = {
      database: admitting(settings.database_pattern),
      schema: admitting(settings.schema_pattern),
      table: admitting(settings.table_pattern),
      view: admitting(settings.view_pattern ?? settings.table_pattern),
      column: admitting(settings.column_pattern),
    };
    this.#domains = Object.entries(settings.domain ?? {}).map(([key, pattern]) => [key, admitting(pattern)]);
  }

  /** Whether DataHub is known to have it from others. */
  has(dataset: DatasetFacts): boolean {
    const address = addressOf(dataset, this.settings);
    return "urn" in address && this.catalog.urnOf(address, dataset) !== null;
  }

  /** Direct edges would be a second path beside the connector's. */
  leavesLineageToDbt({ urn }: Address): boolean {
    return this.settings.lineage_beside_dbt !== true && this.catalog.hasDbtTwin?.(urn) === true;
  }

  locate(dataset: DatasetFacts): Located | Unaddressable {
    if (this.#located.size > MAX_REMEMBERED) this.#located = new Map();
    const key = JSON.stringify([dataset.name, dataset.naming, dataset.database]);
    const located = this.#located.get(key) ?? this.#locate(dataset);
    this.#located.set(key, located);
    return located;
  }

  withFields(address: Address): Located {
    const columns = this.catalog.columnsAt(address.urn) ?? [];
    // An exact match comes last, and so wins.
    const stored = new Map([
      ...columns.map((column) => [column.name.toLowerCase(), column] as const),
      ...columns.map((column) => [column.name, column] as const),
    ]);
    const find = (column: string): Field | null => {
      if (!this.admitsColumn(address.name, column)) return null;
      const match = stored.get(column) ?? stored.get(column.toLowerCase());
      return { urn: fieldUrn(address.urn, match?.name ?? column), storedPath: match?.path };
    };
    return { ...address, fieldOf: remembered(new Map<string, Field | null>(), find) };
  }

  /** The option that leaves the dataset out, if one does. */
  exclusionOf(
    { kind }: Pick<DatasetFacts, "kind">,
    address: Pick<Address, "kind" | "name" | "containers">,
  ): string | null {
    if (address.kind === "storage") return null;
    const {
      name,
      containers: [database, schema],
    } = address;
    const ofDatabase = database === undefined ? null : this.exclusionOfDatabase(database, schema);
    if (ofDatabase !== null) return ofDatabase;
    if (kind === "table" && this.settings.include_tables === false) return "include_tables";
    if (kind === "view" && this.settings.include_views === false) return "include_views";
    if (kind === "table") return this.#admits.table(name) ? null : "table_pattern";
    return this.#admits.view(name) ? null : this.settings.view_pattern ? "view_pattern" : "table_pattern";
  }

  exclusionOfDatabase(database: string, schema?: string): string | null {
    if (!this.#admits.database(database)) return "database_pattern";
    // Where there are no schemas, the connectors take `schema_pattern` for the older name of `database_pattern`.
    const asSchema = schema ?? (this.settings.database_pattern ? undefined : database);
    return asSchema === undefined || this.#admits.schema(asSchema) ? null : "schema_pattern";
  }

  admitsColumn(table: string, column: string): boolean {
    return column !== "" && this.#admits.column(column, `${table}.${column}`);
  }

  domainsOf(name: string): { readonly domains: readonly string[] } | undefined {
    const match = this.#domains.findLast(([, admits]) => admits(name));
    return match && { domains: [this.catalog.domainUrn(match[0])] };
  }

  #locate(dataset: DatasetFacts): Located | Unaddressable {
    const address = addressOf(dataset, this.settings);
    if ("reason" in address) return address;
    const urn = this.catalog.urnOf(address, dataset) ?? address.urn;
    return { ...this.withFields({ ...address, urn }), isRespelt: urn !== address.urn };
  }
}
