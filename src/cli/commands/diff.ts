import { glanceAtIndex, type Glance } from "../../project/git/glance.js";
import { judgeIndex } from "../../project/hook/judge.js";
import { scopeOf, type Project } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { projectOf, type ProjectFlags } from "../flags.js";
import type { Format } from "../formats.js";
import type { Look, Outcome } from "../review.js";
import { print, wantsColour, type ExitStatus } from "../terminal.js";

export interface DiffFlags extends ProjectFlags {
  readonly staged?: boolean;
  readonly format: Format;
}

const SILENCE: Outcome = { output: "", status: 0 };

/** The review is imported late, since the hook often needs none. `earlier` is a glance that the launcher has taken. */
export async function run(
  [base, head]: readonly (string | undefined)[],
  flags: DiffFlags,
  earlier: Glance | null,
): Promise<ExitStatus> {
  if (flags.staged && base !== undefined)
    throw new UserError("--staged compares the index with HEAD, so it takes no revision.");
  const project = projectOf(flags);
  const look = { format: flags.format, color: wantsColour(process.stdout) };
  const { output, status } = flags.staged
    ? await stagedOutcome(project, earlier ?? glanceAtIndex(scopeOf(project), project.config), look)
    : await (await import("../review.js")).reviewRevisions(project, base, head, look);
  print(output);
  return status;
}

function stagedOutcome(project: Project, glance: Glance | null, look: Look): Promise<Outcome> {
  const judge = async (): Promise<Outcome> => (await import("../review.js")).reviewStaged(project, glance, look);
  const ifIrrelevant = look.format === "text" ? SILENCE : undefined;
  return glance ? judgeIndex(project, glance, { judge, variant: JSON.stringify(look), ifIrrelevant }) : judge();
}
