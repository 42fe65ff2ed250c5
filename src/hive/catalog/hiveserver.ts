import type { HiveAddress } from "../address.js";
import { Refusal } from "../errors.js";
import { quotedName } from "../quoting.js";
import { Sessions } from "../sessions.js";
import { queryIn, tableIn } from "./description.js";
import { withSparkColumns } from "./spark-schema.js";
import type { LiveCatalog, LiveTable, TableId, UnreadTable } from "./table.js";

const SESSIONS = 4;

export async function openHiveServer(address: HiveAddress, timeoutMs: number): Promise<LiveCatalog> {
  const sessions = new Sessions(address, timeoutMs, SESSIONS);
  const rows = await sessions.rows("SHOW DATABASES").catch(async (error: unknown) => {
    await sessions.close();
    throw error;
  });
  return {
    databases: () => Promise.resolve(rows.map(([name]) => name ?? "")),
    tablesIn: async (database) => {
      const tables = await sessions.rows(`SHOW TABLES IN ${quotedName(database)}`);
      // Spark gives the database first, and then whether the table is temporary.
      return tables
        .filter(([, , isTemporary]) => isTemporary !== "true")
        .map(([first, second]) => second ?? first ?? "");
    },
    describe: (database, names, onRead) =>
      Promise.all(names.map((name) => describe({ database, name }, sessions).finally(() => onRead?.(1)))),
    close: () => sessions.close(),
  };
}

async function describe(id: TableId, sessions: Sessions): Promise<LiveTable | UnreadTable> {
  try {
    const name = quotedName(id.database, id.name);
    const rows = await sessions.rows(`DESCRIBE FORMATTED ${name}`);
    const table = withSparkColumns(tableIn(rows, id));
    if (table.kind === "table" || table.query !== null) return table;
    const query = queryIn(await sessions.rows(`DESCRIBE EXTENDED ${name}`), rows);
    return query === null
      ? {
          ...id,
          reason:
            "This HiveServer2 gives only part of the view's query; set HIVE_URL to the metastore to read all of it.",
        }
      : { ...table, query };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...id, reason: error.message };
  }
}
