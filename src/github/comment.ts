import type { Worth } from "../ci/comment.js";
import { type Api, withRetries, statusOf } from "./api.js";
import { type Authored, firstOfOurs } from "./author.js";

/** GitHub takes 65,536 characters, and no text has more characters than bytes. The rest is for the marker. */
export const MOST_COMMENT_BYTES = 60_000;

export interface Comment {
  readonly pullNumber: number;
  readonly marker: string;
  readonly markdown: string;
  readonly worth: Worth;
}

interface Posted extends Authored {
  readonly id: number;
  readonly html_url: string;
}

/** Keeps one comment for the project on the pull request. Gives its address, if there is one. */
export function keepComment(api: Api, { pullNumber, marker, markdown, worth }: Comment): Promise<string | null> {
  const body = `${marker}\n${markdown}`;
  const { issues } = api.octokit.rest;
  const thread = { ...api.repository, issue_number: pullNumber };
  // A retry looks again first: a request that seemed to fail may have made the comment.
  return withRetries(async () => {
    const comments = await api.octokit.paginate(issues.listComments, { ...thread, per_page: 100 });
    const marked = comments.filter((comment) => comment.body?.startsWith(marker));
    const earlier = await firstOfOurs(api, marked);
    if (earlier?.body === body) return earlier.html_url;
    const updated = earlier && (await update(api, earlier, body));
    if (updated) return updated.html_url;
    return worth === "posting" ? (await issues.createComment({ ...thread, body })).data.html_url : null;
  });
}

/** Null where someone has just deleted the comment. */
async function update({ octokit, repository }: Api, { id }: Posted, body: string): Promise<Posted | null> {
  try {
    return (await octokit.rest.issues.updateComment({ ...repository, comment_id: id, body })).data;
  } catch (error) {
    if (statusOf(error) === 404) return null;
    throw error;
  }
}
