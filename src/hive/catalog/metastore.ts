import { chunksOf } from "../../collections/chunks.js";
import type { KnownSchema } from "../../lineage/analysis.js";
import type { HiveAddress } from "../address.js";
import { Refusal } from "../errors.js";
import { connect, type Connection } from "../wire/connection.js";
import { listIn, structIn, textIn, textsIn, type Struct, type Value } from "../wire/values.js";
import { propertiesOf } from "./metastore-properties.js";
import { withSparkColumns } from "./spark-schema.js";
import { commentOf, kindOf, type LiveCatalog, type LiveTable, type UnreadTable } from "./table.js";

const TABLES_PER_CALL = 100;
const GREETING_MS = 20_000;
/** Without these, the metastore refuses to describe insert-only transactional tables. */
const CAPABILITIES = { 1: [2] };

export function openMetastore(address: HiveAddress, timeoutMs: number): Promise<LiveCatalog> {
  return connect(address, timeoutMs, async (connection): Promise<LiveCatalog> => {
    const databases = listIn(await connection.call("get_all_databases", {}, Math.min(timeoutMs, GREETING_MS))).map(
      textIn,
    );
    return {
      databases: () => Promise.resolve(databases),
      tablesIn: async (database) => listIn(await connection.call("get_all_tables", { 1: database })).map(textIn),
      describe: async (database, names, onRead) => {
        const batches: (LiveTable | UnreadTable)[][] = [];
        for (const batch of chunksOf(names, TABLES_PER_CALL)) {
          batches.push(await describe(connection, database, batch));
          onRead?.(batch.length);
        }
        return batches.flat();
      },
      close: () => Promise.resolve(connection.close()),
    };
  });
}

/** One damaged table fails its whole call, so a call that fails is made again for each half. */
async function describe(
  connection: Connection,
  database: string,
  names: string[],
): Promise<(LiveTable | UnreadTable)[]> {
  try {
    const result = await connection.call("get_table_objects_by_name_req", {
      1: { 1: database, 2: names, 3: CAPABILITIES },
    });
    const found = new Map(listIn(structIn(result)[1]).map((table) => [textIn(structIn(table)[1]), structIn(table)]));
    const tables: (LiveTable | UnreadTable)[] = [];
    for (const name of names) {
      const table = found.get(name);
      if (table) tables.push(withSparkColumns(tableOf(table, await columnsOf(table, connection))));
      else tables.push({ database, name, reason: "The metastore lists it, but gives no description of it." });
    }
    return tables;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (names.length === 1) return names.map((name) => ({ database, name, reason: error.message }));
    const halves: (LiveTable | UnreadTable)[][] = [];
    for (const half of chunksOf(names, Math.ceil(names.length / 2)))
      halves.push(await describe(connection, database, half));
    return halves.flat();
  }
}

async function columnsOf(
  { 1: name, 2: database, 7: storage, 8: partitionKeys, 9: parameters }: Struct,
  connection: Connection,
): Promise<KnownSchema> {
  const stored = listIn(structIn(storage)[1]);
  // Where an Avro schema's file has the columns, the stored ones may be stale or absent.
  const asksSerDe = stored.length === 0 || textsIn(parameters).has("avro.schema.url");
  const fields = asksSerDe ? listIn(await connection.call("get_fields", { 1: database, 2: name })) : stored;
  const column = (field: Value, partition: boolean): KnownSchema[number] => {
    const { 1: name, 2: type, 3: comment } = structIn(field);
    return { name: textIn(name), type: textIn(type), partition, comment: commentOf(textIn(comment)) };
  };
  return [...fields.map((field) => column(field, false)), ...listIn(partitionKeys).map((field) => column(field, true))];
}

function tableOf(table: Struct, columns: KnownSchema): LiveTable {
  const { 1: name, 2: database, 7: storage, 9: parameters, 10: written, 11: expanded, 12: type } = table;
  const kind = kindOf(textIn(type));
  return {
    database: textIn(database),
    name: textIn(name),
    kind,
    columns,
    comment: textsIn(parameters).get("comment") || null,
    location: textIn(structIn(storage)[2]) || null,
    query: kind === "table" ? null : textIn(expanded) || textIn(written),
    properties: propertiesOf(table),
  };
}
