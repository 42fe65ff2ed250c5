import { setTimeout as sleep } from "node:timers/promises";
import axios, { type AxiosResponse } from "axios";
import pRetry from "p-retry";
import { UserError } from "../project/user-error.js";
import { VERSION } from "../project/version.js";
import { maskText } from "../secrets/mask.js";
import { isObject, textIn } from "../collections/json.js";

/** An API. It is named by the environment or by a job's inputs, never by a file in the repository. */
export interface Server {
  readonly url: string;
  readonly token: string | null;
}

/** How messages speak of one kind of server. */
export interface Service {
  readonly name: string;
  readonly exampleUrl: string;
  /** What to say of a refusal, where more is known than its status. */
  readonly advice: (refusal: { status: number; path: string; hasToken: boolean }) => string | null;
  /** By default the token is a bearer's. */
  readonly tokenHeaders?: (token: string) => Record<string, string>;
}

export interface HttpRequest {
  readonly method: "GET" | "POST" | "PUT" | "DELETE";
  readonly path: string;
  /** JSON. */
  readonly body?: string;
}

export type HttpAnswer = Pick<AxiosResponse<unknown>, "status" | "data" | "headers">;

export interface RetryPolicy {
  readonly timeoutMs: number;
  readonly retries: number;
  /** The first wait between attempts. Each later one is twice as long. */
  readonly backOffMs: number;
  /** A longer `Retry-After` ends the request. */
  readonly longestWaitMs: number;
}

export const LONG_RETRIES: RetryPolicy = { timeoutMs: 60_000, retries: 5, backOffMs: 250, longestWaitMs: 300_000 };
/** For a review or a search, where no answer is better than a late one. */
export const SHORT_RETRIES: RetryPolicy = { timeoutMs: 10_000, retries: 1, backOffMs: 250, longestWaitMs: 5_000 };

const PASSING_FAULTS = new Set([408, 429, 500, 502, 503, 504]);
const MAX_QUOTED_CHARACTERS = 400;

interface RequestOptions {
  readonly retryPolicy?: RetryPolicy;
  /** Called for each 500, also where a later attempt succeeds. */
  readonly onServerError?: () => void;
}

export class HttpError extends UserError {
  /** `status` is null where no answer came. */
  constructor(
    message: string,
    readonly status: number | null,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
  }
}

/** Requests to one server, with retries. No error that leaves it holds the token, or axios's error, which would. */
export class Http {
  /** Safe to print. */
  readonly address: string;
  requests = 0;
  readonly #server: Server;

  constructor(
    server: Server,
    private readonly service: Service,
    private readonly retryPolicy: RetryPolicy,
  ) {
    this.#server = { url: server.url.trim().replace(/\/+$/, ""), token: server.token?.trim() || null };
    this.address = this.quote(this.#server.url);
  }

  /** A GET without a body, a POST with one. */
  async request(path: string, body?: string, options?: RequestOptions): Promise<unknown> {
    return (await this.send({ method: body === undefined ? "GET" : "POST", path, body }, options)).data;
  }

  send(
    request: HttpRequest,
    { retryPolicy = this.retryPolicy, onServerError }: RequestOptions = {},
  ): Promise<HttpAnswer> {
    const { timeoutMs, retries, backOffMs, longestWaitMs } = retryPolicy;
    return pRetry(() => this.#attempt(request, timeoutMs), {
      retries,
      minTimeout: 0,
      onFailedAttempt: ({ error }) => {
        if (error instanceof HttpError && error.status === 500) onServerError?.();
      },
      shouldRetry: async ({ error, attemptNumber }) => {
        if (!(error instanceof HttpError) || (error.status !== null && !PASSING_FAULTS.has(error.status))) {
          return false;
        }
        const wait = Math.max(error.retryAfterMs ?? 0, backOffMs * 2 ** (attemptNumber - 1) * (1 + Math.random() / 2));
        if (wait > longestWaitMs) return false;
        return sleep(wait, true);
      },
    });
  }

  /** The server's words as part of one line. It may have repeated the request's headers. */
  quote(text: string): string {
    const { token } = this.#server;
    const hidden = maskText(token === null ? text : text.replaceAll(token, "****"));
    return hidden
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .slice(0, MAX_QUOTED_CHARACTERS);
  }

  async #attempt({ method, path, body }: HttpRequest, timeoutMs: number): Promise<HttpAnswer> {
    const { name, exampleUrl, tokenHeaders = asBearer } = this.service;
    const { url, token } = this.#server;
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      throw new UserError(
        `${name}'s address must start with http:// or https://, as in ${exampleUrl}; it is ${this.address}.`,
      );
    }
    this.requests++;
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await axios
      .request<unknown>({
        url: url + path,
        method,
        // As bytes, which axios does not parse again.
        data: body === undefined ? undefined : Buffer.from(body),
        headers: {
          "Content-Type": "application/json",
          "User-Agent": `lineage-delta/${VERSION}`,
          ...(token !== null && tokenHeaders(token)),
        },
        maxRedirects: 0,
        validateStatus: null,
        signal,
      })
      .catch((error: unknown) => {
        const cause = axios.isAxiosError(error) ? error.message || error.code : undefined;
        const reason = signal.aborted ? `no answer in ${timeoutMs / 1000} s` : this.quote(cause ?? String(error));
        throw new HttpError(
          `${name} at ${this.address} cannot be reached (${reason}); check the address and any proxy.`,
          null,
        );
      });
    if (response.status < 300) return { status: response.status, data: response.data, headers: response.headers };
    throw new HttpError(this.#explain(path, response), response.status, retryAfterOf(response));
  }

  #explain(path: string, { status, data, headers }: AxiosResponse<unknown>): string {
    const { name } = this.service;
    const advice = this.service.advice({ status, path, hasToken: this.#server.token !== null });
    if (advice !== null) return advice;
    if (status < 400) {
      const target = this.quote(String(headers.location).replace(/[?#].*/s, ""));
      return `${this.address} redirects to ${target}, and a token is never sent on to another address; give the address of ${name}'s API itself.`;
    }
    const said = isObject(data)
      ? `${textIn(data.error)} ${textIn(data.message)}`
      : typeof data === "string"
        ? data
        : "";
    return `${name} at ${this.address} answered ${status}${said.trim() === "" ? "" : ` (${this.quote(said)})`}.`;
  }
}

function asBearer(token: string): Record<string, string> {
  return { Authorization: `Bearer ${token}` };
}

function retryAfterOf({ headers }: AxiosResponse<unknown>): number | null {
  const value = String(headers["retry-after"]);
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(wait) ? null : wait;
}
