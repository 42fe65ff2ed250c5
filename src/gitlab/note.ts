import type { Worth } from "../ci/comment.js";
import { HttpError } from "../http/http.js";
import type { MergeRequestApi, Note } from "./api.js";

export interface Draft {
  readonly marker: string;
  readonly pipelineId: number;
  readonly markdownWithin: (mostBytes: number) => string;
  readonly worth: Worth;
}

/** GitLab takes 1,000,000 characters, but gives its Markdown filters only seconds for them. */
const MOST_BYTES = 200_000;
/** For a server, or a proxy before it, that takes less. */
const FEWER_BYTES = 10_000;
const STAMP = /^<!-- pipeline (\d+) -->$/m;

/**
 * Keeps one note for the project on the merge request, that of the newest pipeline. GitLab has no conditional write,
 * so two pipelines may each add one, as may a request that is tried again. Whoever looks last removes the others.
 */
export async function keepNote(api: MergeRequestApi, draft: Draft): Promise<"kept" | "overtaken"> {
  const userId = await api.userId();
  const ours = (): Promise<Note[]> => notesOf(api, userId, draft.marker);
  const [earlier] = await ours();
  if (earlier && pipelineOf(earlier) > draft.pipelineId) return "overtaken";
  if (!earlier && draft.worth === "updating") return "kept";
  await write(api, earlier, draft, MOST_BYTES).catch((error: unknown) => {
    if (!isTooLong(error)) throw error;
    return write(api, earlier, draft, FEWER_BYTES);
  });
  for (const spare of (await ours()).slice(1)) await unlessGone(api.deleteNote(spare));
  return "kept";
}

/** The one to keep comes first. Anyone can paste a marker, so the author must be the token's user too. */
async function notesOf(api: MergeRequestApi, userId: number, marker: string): Promise<Note[]> {
  const found: Note[] = [];
  for await (const note of api.notes())
    if (note.author?.id === userId && note.body.startsWith(marker)) found.push(note);
  return found.sort((one, other) => pipelineOf(other) - pipelineOf(one) || one.id - other.id);
}

function pipelineOf({ body }: Note): number {
  return Number(STAMP.exec(body)?.[1] ?? 0);
}

async function write(api: MergeRequestApi, earlier: Note | undefined, draft: Draft, mostBytes: number): Promise<void> {
  const body = `${draft.marker}\n<!-- pipeline ${draft.pipelineId} -->\n${draft.markdownWithin(mostBytes)}`;
  if (earlier && (earlier.body === body || (await unlessGone(api.editNote(earlier, body))) !== null)) return;
  if (draft.worth === "posting") await api.addNote(body);
}

function isTooLong(error: unknown): boolean {
  return (
    error instanceof HttpError && (error.status === 413 || (error.status === 400 && /too long/.test(error.message)))
  );
}

/** Null where someone has just deleted the note. */
async function unlessGone<Result>(request: Promise<Result>): Promise<Result | null> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof HttpError && error.status === 404) return null;
    throw error;
  }
}
