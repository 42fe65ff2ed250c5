import { runInPipeline } from "../../gitlab/run.js";
import { type ProjectFlags, projectRequestOf } from "../flags.js";
import { type ExitStatus, print, tellOf } from "../terminal.js";
import { conclude } from "./publish.js";

export async function run(flags: ProjectFlags): Promise<ExitStatus> {
  const { verdict, published } = await runInPipeline(process.env, projectRequestOf(flags), { print, tell: tellOf });
  if (published) return conclude(published);
  return verdict === "failed" ? 1 : 0;
}
