import { Http, HttpError, LONG_RETRIES, type Server, type Service } from "../http/http.js";
import { eventAsJson, type StaticEvent } from "./spec.js";

export interface Consumer extends Server {
  /** Below the server's address. */
  readonly endpoint: string;
}

/** By the variables of OpenLineage's own clients. */
export function consumerFromEnvironment(environment: NodeJS.ProcessEnv): Consumer | null {
  const { OPENLINEAGE_URL: url, OPENLINEAGE_API_KEY: token = null, OPENLINEAGE_ENDPOINT: endpoint } = environment;
  return url?.trim() ? { url, token, endpoint: endpoint?.trim() || "api/v1/lineage" } : null;
}

const OPENLINEAGE: Service = {
  name: "The OpenLineage server",
  exampleUrl: "http://marquez:5000",
  advice: ({ status, path, hasToken }) => {
    if (status === 404 || status === 405) {
      return `The OpenLineage server does not accept events at ${path} (${status}); check OPENLINEAGE_URL, or set OPENLINEAGE_ENDPOINT.`;
    }
    if (status !== 401 && status !== 403) return null;
    const fault = hasToken ? "did not accept the key" : "needs a key";
    return `The OpenLineage server ${fault} (${status}); pass one that may post events as OPENLINEAGE_API_KEY.`;
  },
};

/** These say that one event is at fault, so the others are still sent. */
const REFUSALS = new Set<number | null>([400, 413, 422]);
/** So many, with none accepted, say that the server takes no such events at all. */
const MAX_FIRST_REFUSALS = 10;

export interface Delivery {
  readonly address: string;
  readonly accepted: readonly StaticEvent[];
  /** A sentence each. */
  readonly shortfalls: readonly string[];
}

/** One at a time, since a later event may replace an earlier one's facets. */
export async function sendEvents(
  consumer: Consumer,
  events: readonly StaticEvent[],
  onProgress?: (activity: string) => void,
): Promise<Delivery> {
  const http = new Http(consumer, OPENLINEAGE, LONG_RETRIES);
  const path = `/${consumer.endpoint.replace(/^\/+/, "")}`;
  const accepted: StaticEvent[] = [];
  const shortfalls: string[] = [];
  for (const [index, event] of events.entries()) {
    onProgress?.(`Sending event ${index + 1} of ${events.length}`);
    try {
      await http.request(path, eventAsJson(event, new Date()));
      accepted.push(event);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      const isOwnFault = REFUSALS.has(error.status);
      if (!isOwnFault && index === 0) throw error;
      shortfalls.push(`${event.subject} was not published. ${error.message}`);
      if (isOwnFault && (accepted.length > 0 || shortfalls.length < MAX_FIRST_REFUSALS)) continue;
      const rest = events.length - index - 1;
      if (rest > 0) shortfalls.push(`The other ${rest} of ${events.length} events were not sent; publish again.`);
      break;
    }
  }
  return { address: http.address, accepted, shortfalls };
}
