// Joins the tables of `library/`, `frames/` and `runners/` into the one thing that the evaluator knows of them.
import type { Library } from "./evaluation/evaluation.js";
import { textOf } from "./evaluation/texts.js";
import { type Call, isString, textValue, type Value } from "./evaluation/values.js";
import { applyToColumns } from "./frames/columns.js";
import { sparkMember } from "./frames/session.js";
import { percentFormatted } from "./library/formatting.js";
import { builtInMethod } from "./library/methods.js";
import { joinedPath } from "./library/paths.js";
import { libraryProperty } from "./library/settings.js";
import { afterConstruction } from "./runners/airflow.js";
import { runConfigured } from "./runners/configured.js";
import { decorated } from "./runners/decorators.js";
import { callOutside } from "./runners/outside.js";

export const LIBRARY: Library = {
  configured: runConfigured,
  call: callOutside,
  member: (object, name, call) => sparkMember(object, name, call) ?? libraryProperty(object, name, call),
  method: builtInMethod,
  operation: (left, operator, right, call) =>
    applyToColumns(left, operator, right, call) ?? applyToText(left, operator, right, call),
  decorated,
  constructed: afterConstruction,
};

/** `folder / name` and `template % values` */
function applyToText(left: Value, operator: string, right: Value, call: Call): Value | undefined {
  if (!isString(left) && !isString(right)) return undefined;
  const { budget } = call.run.host;
  if (operator === "/")
    return textValue(budget.built(joinedPath([textOf(left, call), textOf(right, call)], call.spot)));
  return operator === "%" && left.kind === "text"
    ? textValue(budget.built(percentFormatted(left.text, right, call)))
    : undefined;
}
