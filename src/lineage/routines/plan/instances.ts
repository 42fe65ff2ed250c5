// A function that builds its query from its arguments is read again for each call in a statement.
import { restoreQuery } from "../../../sources/spared-trees.js";
import { nodesIn } from "../../../sql/tree/nodes.js";
import type { Call } from "../../../sql/tree/expression.js";
import type { Routine } from "../../../sql/tree/procedural.js";
import type { Statement } from "../../../sql/tree/statement.js";
import { takes, type Instance } from "../library.js";
import { placeholderFor } from "../values/placeholders.js";
import { assignValue, whole } from "./assignments.js";
import { argumentsOf, settingOf } from "./calls.js";
import { argumentFor, bindArguments, planBody } from "./definitions.js";
import { runsText } from "./mentions.js";
import type { Planner } from "./planner.js";
import type { Setting } from "./setting.js";
import { Strings } from "./strings.js";

export function planInstances(planner: Planner, statement: Statement, caller: Setting): Map<Call, Instance> {
  const { run, active, root } = planner;
  const instances = new Map<Call, Instance>();
  restoreQuery(statement, caller.script);
  for (const call of nodesIn(statement).filter((node) => node.kind === "call")) {
    const fits = (routine: Routine): boolean => routine.form === "function" && takes(routine, call.operands.length);
    const [callee, other] = run.library.find(call.name.split("."), caller, fits);
    if (!callee || other || active.includes(callee) || !runsText(callee.routine, callee.script.text)) continue;
    const { routine } = callee;
    if (!planner.admits(routine.end - routine.start, call, caller)) continue;
    run.followed.push({ callee, from: root });
    const setting = settingOf(planner, callee, caller);
    const parameters = bindArguments(planner, routine.parameters, [], { caller, callee: setting, span: routine });
    for (const [position, variable] of parameters.entries()) {
      const parameter = routine.parameters[position];
      const value = parameter && argumentFor(parameter, position, argumentsOf(call))?.value;
      const isConstant =
        value && new Strings(caller, planner.branches).of(value)?.every((text) => text.value.known !== null);
      variable.placeholder = placeholderFor(position);
      if (isConstant) assignValue(planner, value, [whole(variable)], caller);
    }
    const result = planBody(planner, routine, parameters, setting);
    instances.set(call, { routine, run, parameters, result, end: run.steps.length });
  }
  return instances;
}
