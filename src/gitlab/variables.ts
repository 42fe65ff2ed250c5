import * as v from "valibot";
import { UserError } from "../project/user-error.js";

export const given = v.pipe(v.string(), v.nonEmpty("It is empty"));
export const id = v.pipe(v.string(), v.digits("Not a number"), v.transform(Number));
export const webAddress = v.pipe(v.string(), v.url("Not an address"), v.regex(/^https?:/, "Not a web address"));

export function readVariables<Value>(schema: v.GenericSchema<unknown, Value>, environment: NodeJS.ProcessEnv): Value {
  const result = v.safeParse(schema, { ...environment });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const problem = issue.input === undefined ? "It is not set" : issue.message;
  throw new UserError(
    `The job has no usable ${v.getDotPath(issue)}: ${problem}. This command runs in a GitLab pipeline; ` +
      "anywhere else, use `lineage-delta diff`.",
  );
}
