// The hook's arguments have been read by the launcher, so it need not load the parser of arguments.
import type { StagedState } from "../project/git/staged-state.js";
import { run as diff } from "./commands/diff.js";
import { fail, finish } from "./outcome.js";

export function run(config: string | undefined, staged: StagedState): void {
  diff([], { staged: true, format: "text", config }, staged).then(finish, fail);
}
