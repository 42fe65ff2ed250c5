import { coded } from "../../sql/codes.js";
import type { Problem } from "../../sql/script.js";
import type { MappedText } from "../mapped-text.js";
import { LimitPassed, MAX_VARIANTS } from "./limits.js";
import { everyBranch, type Assumptions } from "./running/assumptions.js";
import { evaluate } from "./running/evaluate.js";
import { execute } from "./running/execute.js";
import type { Output } from "./running/output.js";
import { Run, Scope, type Host, type Template } from "./running/run.js";
import { parseTemplate, type Strictness } from "./syntax/template.js";
import { TemplateSyntaxError } from "./syntax/tokens.js";
import type { Expression } from "./syntax/tree.js";
import { Refusal, TemplateError, Unknown, type Value } from "./values/value.js";

export interface Rendering {
  /** As far as it got. */
  readonly output: Output;
  /** What stopped it, at an offset into the template. */
  readonly failure: Problem | null;
}

export function mayHoldTag(text: string): boolean {
  return text.includes("{") && /\{[{%#]/.test(text);
}

/** The template, or what is wrong with it. */
export function templateOf(source: MappedText, strictness: Strictness): Template | Problem {
  try {
    return { source, ...parseTemplate(source.text, strictness) };
  } catch (error) {
    if (!(error instanceof TemplateSyntaxError)) throw error;
    const { code, message, offset } = error;
    return { severity: code === "syntax-error" ? "error" : "warning", code, message: `${message}.`, offset };
  }
}

export function render({ source, body }: Template, host: Host, assumptions: Assumptions): Rendering {
  const run = new Run(source, host, assumptions);
  const scope = new Scope(run, source);
  try {
    execute(body, scope);
    return { output: scope.output, failure: null };
  } catch (error) {
    if (!(error instanceof LimitPassed || error instanceof Refusal)) throw error;
    const code = error instanceof LimitPassed ? "limit-exceeded" : "unsupported";
    const message = `This template fails here, so what it writes is unknown: ${error.message}.`;
    return { output: scope.output, failure: { ...coded(code), message, offset: run.offset } };
  }
}

/** The value of one expression, with its type. Unknown if it fails. */
export function valueOf(expression: Expression, source: MappedText, host: Host, assumptions: Assumptions): Value {
  try {
    return evaluate(expression, new Scope(new Run(source, host, assumptions), source));
  } catch (error) {
    if (!(error instanceof LimitPassed || error instanceof Refusal || error instanceof TemplateError)) throw error;
    return new Unknown(error.message);
  }
}

export interface Variants<Result> {
  /** No two have the same text. There is a failed one only if it is the only one. */
  readonly results: readonly Result[];
  readonly problem: Omit<Problem, "offset"> | null;
}

/** One result for each way that the unknown conditions can go, as far as is needed to see every branch. */
export function variantsOf<Result extends { readonly text: string; readonly failure: Problem | null }>(
  renderWith: (assumptions: Assumptions) => Result,
): Variants<Result> {
  let limited: Result | undefined;
  const { results, complete } = everyBranch((assumptions) => {
    const result = limited ?? renderWith(assumptions);
    if (result.failure?.code === "limit-exceeded") limited = result;
    return { result, failed: result.failure !== null };
  });
  const all = results.map(({ result }) => result);
  const sound = new Map(all.filter(({ failure }) => !failure).map((result) => [result.text, result]));
  const message = `Only ${MAX_VARIANTS} combinations of this template's conditions are read. Set the variables that they test under vars in lineage-delta.yml.`;
  return {
    results: limited ? [limited] : sound.size > 0 ? [...sound.values()] : all.slice(0, 1),
    problem: complete || limited ? null : { ...coded("limit-exceeded"), message },
  };
}
