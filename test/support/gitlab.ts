// A stand-in for GitLab: git over HTTP for a job's token, and the part of the REST API that `lineage-delta gitlab` uses,
// after the documentation of notes, merge requests, pagination and rate limits.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { answerFetch } from "./repository.js";

export const PROJECT = { id: 42, path: "data/shop/warehouse" };
export const IID = 7;
export const [BOT, PERSON] = [{ id: 100 }, { id: 200 }];
export const TOKENS = { api: "project-token-1", readApi: "read-token-2", job: "job-token-3" };

const JOB_AUTHORIZATION = btoa(`gitlab-ci-token:${TOKENS.job}`);
const MERGE_REQUEST = `/projects/${PROJECT.id}/merge_requests/${IID}`;
const NOT_FOUND = { status: 404, body: { message: "404 Not found" } };

/** `repositories` are by their project's path. */
export async function startGitLab(repositories, listener = createServer) {
  let lastId = 1000;
  const gitlab = {
    url: "",
    repositories,
    mergeRequest: { iid: IID, state: "opened", sha: null, labels: [] },
    /** Oldest first. One that is `hidden` takes its place on a page, and is then left out. */
    notes: [],
    longestNote: 1_000_000,
    /** The methods of the API's requests other than GET. */
    writes: [],
    /** Each `{ method, status, headers?, body?, afterTakingEffect? }` answers the next request with that method. */
    faults: [],
    /** Called with its method, and awaited, before a request is answered. */
    onRequest: async () => {},
    addNote(author, body, more = {}) {
      gitlab.notes.push({ id: ++lastId, author, body, system: false, ...more });
      return gitlab.notes.at(-1);
    },
  };

  function listNotes({ searchParams }) {
    const size = Math.min(Number(searchParams.get("per_page") ?? 20), 100);
    const page = Number(searchParams.get("page") ?? 1);
    const all = searchParams.get("sort") === "asc" ? gitlab.notes : gitlab.notes.toReversed();
    const headers = { "x-page": page, "x-next-page": page * size < all.length ? page + 1 : "" };
    return { status: 200, headers, body: all.slice((page - 1) * size, page * size).filter(({ hidden }) => !hidden) };
  }

  function save(text, apply) {
    if ([...text].length <= gitlab.longestNote) return apply(text.replaceAll("\r", "").trimEnd());
    return { status: 400, body: { message: `400 Bad request - Note {:note=>["is too long (maximum is ${gitlab.longestNote} characters)"]}` } };
  }

  function answer({ method, headers }, url, sent) {
    const token = headers["private-token"];
    if (token !== TOKENS.api && token !== TOKENS.readApi) return { status: 401, body: { message: "401 Unauthorized" } };
    if (method !== "GET" && token !== TOKENS.api) return { status: 403, body: { error: "insufficient_scope", scope: "api" } };
    const path = url.pathname.replace("/api/v4", "").replace(MERGE_REQUEST, "MR");
    const note = gitlab.notes.find(({ id }) => path === `MR/notes/${id}`);
    if (note && note.author !== BOT) return { status: 403, body: { message: "403 Forbidden" } };
    switch (`${method} ${note ? "note" : path}`) {
      case "GET /user": return { status: 200, body: BOT };
      case "GET MR": return { status: 200, body: gitlab.mergeRequest };
      case "GET MR/notes": return listNotes(url);
      case "POST MR/notes": return save(sent.body, (body) => ({ status: 201, body: gitlab.addNote(BOT, body) }));
      case "PUT note": return save(sent.body, (body) => ({ status: 200, body: Object.assign(note, { body }) }));
      case "DELETE note":
        gitlab.notes.splice(gitlab.notes.indexOf(note), 1);
        return { status: 204 };
      default: return NOT_FOUND;
    }
  }

  const server = listener(async (request, response) => {
    const url = new URL(request.url, gitlab.url);
    if (!url.pathname.startsWith("/api/v4/")) {
      if (request.headers.authorization?.split(" ")[1] !== JOB_AUTHORIZATION) return response.writeHead(401).end();
      const repository = repositories[/^\/(.*)\.git\//.exec(url.pathname)?.[1]];
      return repository ? answerFetch(repository, request, response) : response.writeHead(403).end();
    }
    const { method } = request;
    const sent = method === "POST" || method === "PUT" ? await json(request) : null;
    if (method !== "GET") gitlab.writes.push(method);
    await gitlab.onRequest(method);
    const fault = gitlab.faults[0]?.method === method ? gitlab.faults.shift() : null;
    const usual = !fault || fault.afterTakingEffect ? answer(request, url, sent) : null;
    const { status, headers = {}, body } = fault ?? usual;
    return response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  gitlab.url = `${listener === createServer ? "http" : "https"}://127.0.0.1:${server.address().port}`;
  return gitlab;
}
