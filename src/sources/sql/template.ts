import { coded } from "../../sql/codes.js";
import type { Problem } from "../../sql/script.js";
import { asSql, variableNamed, type RenderedSql } from "../jinja/as-sql.js";
import { render, templateOf, variantsOf } from "../jinja/render.js";
import { Assumptions } from "../jinja/running/assumptions.js";
import type { Host, Template } from "../jinja/running/run.js";
import { asKnownText } from "../jinja/values/conversions.js";
import { callable, Instance, Unknown, type Args, type Value } from "../jinja/values/value.js";
import type { MappedText } from "../mapped-text.js";
import type { Script } from "../script.js";
import { suppressionsIn, type Suppression } from "../suppressions.js";

export interface Surroundings {
  readonly valueOf: (name: string) => string | undefined;
  readonly textAt: (path: string) => MappedText | undefined;
  readonly assumptions: Assumptions;
}

/** One script for each way through the conditions of its templates that have no value. */
export function forEveryBranch(scriptWith: (assumptions: Assumptions) => Script): Script[] {
  const probe = new Assumptions();
  const first = scriptWith(probe);
  if (probe.made.size === 0) return [first];
  const { results, problem } = variantsOf((assumptions) => {
    const script = scriptWith(assumptions);
    return {
      script,
      text: script.text,
      failure: script.problems.find(({ code }) => code === "limit-exceeded") ?? null,
    };
  });
  return results.map(({ script }) => ({
    ...script,
    variant: results.length > 1 ? "assumed" : null,
    problems: problem ? [...script.problems, { ...problem, offset: 0 }] : script.problems,
  }));
}

/** Runs the Jinja in a file of SQL, as Airflow or the like would. A problem's offset is into `source`. */
export function rendered(
  source: MappedText,
  surroundings: Surroundings,
): (RenderedSql & { suppressions: Suppression[] }) | Problem {
  const template = templateIn(source);
  if ("message" in template) {
    const code = template.code === "syntax-error" ? "unsupported" : template.code;
    return { ...template, ...coded(code), message: `This template is not read. ${template.message}` };
  }
  const { output, failure } = render(template, hostOf(surroundings), surroundings.assumptions);
  if (failure) return failure;
  const { text, locate, gaps } = asSql(
    output,
    template.source,
    (name) => surroundings.valueOf(name) ?? variableNamed(name),
  );
  return {
    text,
    locate,
    gaps,
    suppressions: template.comments.flatMap(({ start, end }) => suppressionsIn(source, start, end)),
  };
}

/** Jinja runs the tags in SQL's comments too. If it could not, those only talk of tags. */
function templateIn(source: MappedText): Template | Problem {
  const template = templateOf(source, "sql");
  if (!("message" in template)) return template;
  const text = source.text.replace(/--.*/g, (comment) => comment.replace(/\{(?=[{%#])/g, " "));
  return text === source.text ? template : templateOf({ ...source, text }, "sql");
}

/** Any name is a variable. So are Airflow's `params.name` and `var.value.name`, and dbt's `var('name')`. */
function hostOf({ valueOf, textAt }: Surroundings): Host {
  const given = (name: string): Value => {
    const text = valueOf(name);
    if (text === undefined) return undefined;
    return /^(?:true|false)$/i.test(text)
      ? /true/i.test(text)
      : /^(?:0|-?[1-9]\d{0,30})$/.test(text)
        ? BigInt(text)
        : text;
  };
  const get = (args: Args): Value => {
    const name = asKnownText(args.get(0));
    return given(name) ?? (args.has(1, "default") ? args.get(1, "default") : new Unknown(name));
  };
  const variables = new Instance("params", {
    member: (name) => (name === "get" ? callable(name, get) : (given(name) ?? new Unknown(name))),
  });
  const builtIn = (name: string): Value => {
    switch (name) {
      case "params":
        return variables;
      case "var":
        return new Instance(name, {
          call: get,
          member: (key) => (key === "value" ? variables : new Unknown(`var.${key}`)),
        });
      case "env_var":
        return callable(name, get);
      case "config":
        return new Instance(name, {
          call: () => "",
          member: (key) => given(`config.${key}`) ?? new Unknown(`config.${key}`),
        });
      default:
        return new Unknown(name);
    }
  };
  const load = (path: string): Template | undefined => {
    const source = textAt(path);
    const template = source && templateIn(source);
    return template && "body" in template ? template : undefined;
  };
  return { lookUp: (name) => given(name) ?? builtIn(name), load };
}
