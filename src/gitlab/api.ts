import * as v from "valibot";
import { Http, type HttpRequest, type RetryPolicy, type Server, type Service } from "../http/http.js";
import { UserError } from "../project/user-error.js";
import type { MergeRequest } from "./pipeline.js";

const ADVICE = new Map([
  [401, "GitLab does not accept GITLAB_TOKEN; it may have expired."],
  [403, "GitLab does not let GITLAB_TOKEN do this; it needs the scope api and the role Reporter."],
  [404, "GitLab cannot find this merge request with GITLAB_TOKEN; the token may belong to another project."],
]);

const GITLAB: Service = {
  name: "GitLab",
  exampleUrl: "https://gitlab.example.com/api/v4",
  advice: ({ status }) => ADVICE.get(status) ?? null,
  tokenHeaders: (token) => ({ "PRIVATE-TOKEN": token }),
};

/** Most of GitLab's rate limits are by the minute. One by the hour can ask for longer than a note is worth. */
const RETRIES: RetryPolicy = { timeoutMs: 30_000, retries: 3, backOffMs: 250, longestWaitMs: 180_000 };

const userFormat = v.object({ id: v.number() });
const noteFormat = v.object({ id: v.number(), body: v.nullish(v.string(), ""), author: v.nullish(userFormat) });
const standingFormat = v.object({ state: v.string(), sha: v.nullish(v.string()), labels: v.array(v.string()) });

export type Note = v.InferOutput<typeof noteFormat>;
/** A merge request as it is now, which may be long after its pipeline was made. */
export type Standing = v.InferOutput<typeof standingFormat>;

/** GitLab's API for one merge request. Every failure is a `UserError`. */
export class MergeRequestApi {
  readonly #http: Http;
  readonly #path: string;

  constructor(server: Server, { projectId, iid }: MergeRequest) {
    this.#http = new Http(server, GITLAB, RETRIES);
    this.#path = `/projects/${projectId}/merge_requests/${iid}`;
  }

  async userId(): Promise<number> {
    return this.#read(userFormat, await this.#http.request("/user")).id;
  }

  async standing(): Promise<Standing> {
    return this.#read(standingFormat, await this.#http.request(this.#path));
  }

  /** A page can be short, even empty, before the last: GitLab drops the notes that the token may not see after paging. */
  async *notes(): AsyncGenerator<Note> {
    for (let page = 1; ; page++) {
      const path = `${this.#path}/notes?order_by=created_at&sort=asc&per_page=100&page=${page}`;
      const { data, headers } = await this.#http.send({ method: "GET", path });
      yield* this.#read(v.array(noteFormat), data);
      if (!(Number(headers["x-next-page"]) > page)) return;
    }
  }

  addNote(body: string): Promise<unknown> {
    return this.#send("POST", "notes", body);
  }

  editNote({ id }: Note, body: string): Promise<unknown> {
    return this.#send("PUT", `notes/${id}`, body);
  }

  deleteNote({ id }: Note): Promise<unknown> {
    return this.#send("DELETE", `notes/${id}`);
  }

  #send(method: HttpRequest["method"], part: string, body?: string): Promise<unknown> {
    return this.#http.send({ method, path: `${this.#path}/${part}`, body: body && JSON.stringify({ body }) });
  }

  #read<Value>(format: v.GenericSchema<unknown, Value>, data: unknown): Value {
    const result = v.safeParse(format, data);
    if (result.success) return result.output;
    throw new UserError(`${this.#http.address} does not answer as GitLab's API does; check any proxy before it.`);
  }
}
