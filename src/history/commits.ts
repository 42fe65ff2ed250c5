import { resolveCommit } from "../project/git/history.js";
import { gitBytes } from "../project/git/local.js";
import type { Repository } from "../project/git/repository.js";
import { requireCommit } from "../project/diff.js";
import { UserError } from "../project/user-error.js";
import { maskText } from "../secrets/mask.js";

export interface Commit {
  readonly id: string;
  /** None for a root, and where a shallow clone ends. */
  readonly parents: readonly string[];
  /** As `.mailmap` has it. */
  readonly author: { readonly name: string; readonly email: string };
  /** When it was written, in ISO 8601 and the author's zone. */
  readonly date: string;
  readonly subject: string;
}

export interface Range {
  /** As git takes them: `main`, `v1..v2`, `^old`. */
  readonly revisions: readonly string[];
  /** A merge then stands for all that it brings in. */
  readonly firstParent?: boolean;
}

const RANGE_MARKS = /^\^|\.\.\.?|\^(?:[!@]|-\d*)$/;

/** Tells the one name, if there is one, from the revisions around it. */
export async function sortArguments(
  repository: Repository,
  words: readonly string[],
): Promise<{ name?: string; revisions: string[] }> {
  let name: string | undefined;
  const revisions: string[] = [];
  for (const word of words) {
    const isRevision = name !== undefined || RANGE_MARKS.test(word) || (await resolveCommit(repository, word)) !== null;
    if (isRevision) revisions.push(word);
    else name = word;
  }
  for (const end of revisions.flatMap((word) => word.split(RANGE_MARKS)).filter(Boolean))
    await requireCommit(repository, end);
  if (revisions.length > 0) return { name, revisions };
  if ((await resolveCommit(repository, "HEAD")) === null) throw new UserError("This branch has no commits yet.");
  return { name, revisions: ["HEAD"] };
}

/** The newest first, and no parent before its children. */
export function listCommits(repository: Repository, { revisions, firstParent }: Range): Commit[] {
  const flags = ["--date-order", "--encoding=UTF-8", "--format=%P%x00%aN%x00%aE%x00%aI%x00%s"];
  if (firstParent) flags.push("--first-parent");
  const output = gitBytes(repository, ["rev-list", ...flags, "--end-of-options", ...revisions, "--"]).toString();
  return Array.from(output.matchAll(/commit (\w+)\n([^\n]*)\n/g), ([, id = "", fields = ""]) => {
    const [parents = "", name = "", email = "", date = "", subject = ""] = fields.split("\0");
    const followed = parents.split(" ", firstParent ? 1 : undefined).filter(Boolean);
    return { id, parents: followed, author: { name, email }, date, subject: maskText(subject) };
  });
}
