import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../project/user-error.js";
import type { HiveAddress } from "./address.js";
import { QueryTimeout } from "./errors.js";
import { faultAt } from "./wire/channel.js";
import { connect, type Connection } from "./wire/connection.js";
import { listIn, structIn, textIn, type Struct, type Value } from "./wire/values.js";

/** The first version that sends rows by column. Every server since Hive 0.13 has it. */
const PROTOCOL_V6 = 5;
const STATUS = { error: 3, invalidHandle: 4 };
const STATE = { initialized: 0, running: 1, finished: 2, pending: 7, timedOut: 8 };
const UNDER_WAY = new Set<Value | undefined>([STATE.initialized, STATE.running, STATE.pending]);
/** Hive holds back its answer about a running query for up to 5 s. */
const LONG_POLL_MS = 6_000;
/** However long a query may run, a server that cannot say how it stands is gone. */
const STATUS_TIMEOUT_MS = 60_000;
const LONGEST_PAUSE_MS = 250;
/** Hive answers a cancellation only once the query's tasks have stopped, which a busy one may be slow to do. */
const CANCEL_MS = 10_000;
const FAREWELL_MS = 2_000;
const ROWS_PER_FETCH = 10_000n;
const READING = /^(SHOW|DESCRIBE|SELECT) /;

/** Every value is text, so that none loses a digit. */
export type Row = readonly (string | null)[];

/** A session of HiveServer2, or of Spark's Thrift server. It runs one statement at a time, and only those that read. */
export class Session {
  private constructor(
    private readonly connection: Connection,
    private readonly handle: Value | undefined,
  ) {}

  static open(address: HiveAddress, timeoutMs: number): Promise<Session> {
    const { user, authentication, settings } = address;
    const configuration = new Map(
      [...settings].map(([key, value]) => [key === "hive.server2.proxy.user" ? key : `set:hiveconf:${key}`, value]),
    );
    return connect(address, timeoutMs, async (connection) => {
      const request = { 1: PROTOCOL_V6, 2: authentication === "kerberos" ? undefined : user, 4: configuration };
      return new Session(connection, (await call(connection, "OpenSession", request))[3]);
    });
  }

  async rows(statement: string, timeoutMs = this.connection.timeoutMs): Promise<Row[]> {
    if (!READING.test(statement)) throw new Error(`Only statements that read are sent, and not: ${statement}`);
    const deadline = Date.now() + timeoutMs;
    // The server gets the limit too, in case this process ends first.
    const request = { 1: this.handle, 2: statement, 4: true, 5: BigInt(Math.ceil((timeoutMs + LONG_POLL_MS) / 1000)) };
    const { 2: operation } = await call(this.connection, "ExecuteStatement", request, timeoutMs);
    try {
      if (await this.#finishes(operation, deadline)) return await this.#fetch(operation);
      await this.#release("CancelOperation", operation, Math.min(timeoutMs, CANCEL_MS));
      throw new QueryTimeout(
        `A statement took over ${timeoutMs / 1000} s on Hive, and was cancelled; allow more with --timeout.`,
      );
    } finally {
      await this.#release("CloseOperation", operation);
    }
  }

  async close(): Promise<void> {
    await this.#release("CloseSession", this.handle, FAREWELL_MS);
    this.connection.close();
  }

  async #finishes(operation: Value | undefined, deadline: number): Promise<boolean> {
    const { connection } = this;
    for (let pause = 2; Date.now() < deadline; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const { 2: state, 5: message } = await call(
        connection,
        "GetOperationStatus",
        { 1: operation },
        Math.min(connection.timeoutMs, STATUS_TIMEOUT_MS) + LONG_POLL_MS,
      );
      if (state === STATE.finished) return true;
      if (state === STATE.timedOut || Date.now() >= deadline) return false;
      if (!UNDER_WAY.has(state)) throw connection.refusal(textIn(message));
      await sleep(pause);
    }
    return false;
  }

  /** Until a page is empty, because Hive says after every page that there are no more. */
  async #fetch(operation: Value | undefined): Promise<Row[]> {
    const pages: Row[][] = [];
    while (pages.at(-1)?.length !== 0) {
      const { 3: rowSet } = await call(this.connection, "FetchResults", { 1: operation, 2: 0, 3: ROWS_PER_FETCH });
      const columns = listIn(structIn(rowSet)[3]).map(cellsOf);
      pages.push((columns[0] ?? []).map((_, row) => columns.map((cells) => cells[row] ?? null)));
    }
    return pages.flat();
  }

  /** A failure here changes no result, and the server frees what a lost connection held. */
  async #release(method: string, handle: Value | undefined, timeoutMs?: number): Promise<void> {
    await call(this.connection, method, { 1: handle }, timeoutMs).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
  }
}

async function call(connection: Connection, method: string, request: Struct, timeoutMs?: number): Promise<Struct> {
  const response = structIn(await connection.call(method, { 1: request }, timeoutMs));
  const { 1: status, 5: message } = structIn(response[1]);
  if (status === STATUS.invalidHandle || /Invalid (Session|Operation)Handle/.test(textIn(message))) {
    throw faultAt(connection.peer, "has lost the session, as it does when it is restarted");
  }
  if (status === STATUS.error) throw connection.refusal(textIn(message));
  return response;
}

/** A column is a union with one member for each type: the values, and a bit for each that is null. */
function cellsOf(column: Value): (string | null)[] {
  const members = Object.values<Value | undefined>({ ...structIn(column) });
  const { 1: values, 2: nulls } = structIn(members[0]);
  const isNull = (row: number): boolean => Buffer.isBuffer(nulls) && ((nulls[row >> 3] ?? 0) & (1 << (row & 7))) !== 0;
  return listIn(values).map((value, row) => (isNull(row) ? null : textIn(value)));
}
