import type { Code } from "../../../sql/codes.js";
import { ANY_TYPE, declaration, mark } from "../../../sql/grammar/procedural/nodes.js";
import { NONE } from "../../../sql/lists.js";
import type { Action, Control, Mark, VariableType } from "../../../sql/tree/procedural.js";
import type { Span } from "../../../sql/tree/span.js";
import type { Statement } from "../../../sql/tree/statement.js";
import { namespacesAfter, type Run, type Step } from "../../catalog/run.js";
import type { Definition } from "../library.js";
import { Variable, VariableScope, type Assigned } from "../variables.js";
import { assign, planAssignment, planCursor, planOpening } from "./assignments.js";
import { Branches } from "./branches.js";
import { planCall, planCallingQuery } from "./calls.js";
import { planDefinition } from "./definitions.js";
import { planExecution, planWithNames } from "./dynamic.js";
import { planInstances } from "./instances.js";
import type { Setting } from "./setting.js";

/** Of calls and dynamic SQL within each other. */
const MAX_DEPTH = 16;
/** Of the SQL that calls and dynamic SQL add to a script: this much, and so many times its own length. */
const FREE_CHARACTERS = 1_000_000;
const CHARACTERS_PER_CHARACTER = 100;

/** Turns one script's statements into steps: it binds variables, follows calls, and reads dynamic SQL. */
export class Planner {
  readonly branches = new Branches();
  /** The routines whose bodies are being planned, outermost first. */
  readonly active: Definition[] = [];
  /** The routine that is being planned where it is defined. */
  root: Definition | null = null;
  /** Those of the packages and routines that others stand in. */
  readonly scopes = new Map<Definition, VariableScope>();
  private readonly outerScopes: VariableScope[] = [];
  private added = 0;

  /** @param omitted Routines that are read where they are called, and not where they are defined. */
  constructor(
    readonly run: Run,
    readonly omitted: ReadonlySet<Definition>,
  ) {}

  plan(statements: readonly Statement[], setting: Setting): void {
    let reread = -1;
    for (const statement of statements) {
      if (statement.kind === "control") this.control(statement, setting);
      else if (statement.kind === "routine") planDefinition(this, statement, setting);
      else if (statement.kind === "query" && statement.into) planAssignment(this, statement, setting);
      // The parts of one statement share its start.
      else if (statement.start === reread) continue;
      else if (this.run.isProcedural && planWithNames(this, statement, NONE, setting)) reread = statement.start;
      else if (statement.kind === "use") setting.namespaces = namespacesAfter(statement, setting.namespaces);
      else if (statement.kind === "query" && !statement.discarded && setting.rowTargets.length > 0)
        assign(this, { ...statement, discarded: true }, setting.rowTargets, setting);
      else {
        if (statement.kind === "query") planCallingQuery(this, statement, setting);
        this.add(statement, setting);
      }
    }
  }

  add(statement: Statement, setting: Setting, sets: readonly (Assigned | null)[] = NONE): Step {
    const { run } = this;
    const { script, namespaces, scope, within, isInner } = setting;
    const instances = run.library.hasTemplateFunctions ? planInstances(this, statement, setting) : null;
    const step: Step = {
      run,
      index: run.steps.length,
      statement,
      script,
      namespaces,
      scope: run.isProcedural ? scope : null,
      within,
      isInner,
      branch: this.branches.branch,
      sets,
      instances,
      creates: null,
      result: null,
    };
    run.steps.push(step);
    return step;
  }

  mark(kind: Mark, at: number, setting: Setting): void {
    this.follow(mark(kind, at), setting);
  }

  /** A new variable that holds nothing. */
  declare(name: string, type: VariableType, span: Span, setting: Setting): Variable {
    this.run.isProcedural = true;
    const variable = setting.scope.variables.get(name) ?? new Variable(name, ANY_TYPE, this.run.steps.length);
    variable.type = (type.form === "value" && setting.scope.typeNamed(type.name.join("."))) || type;
    variable.texts = NONE;
    setting.scope.variables.set(name, variable);
    this.add(declaration("variable", name, type, span), setting, [{ variable, field: null, keeps: false }]);
    return variable;
  }

  warn(code: Code, message: string, { start: offset }: Span, { script }: Setting): void {
    this.run.notices.push({ problem: { severity: "warning", code, message, offset }, script, step: undefined });
  }

  /** Whether so much more SQL may be read at this place. If not, it says so. */
  admits(length: number, span: Span, setting: Setting): boolean {
    const most = FREE_CHARACTERS + CHARACTERS_PER_CHARACTER * this.run.script.text.length;
    const limit =
      setting.depth >= MAX_DEPTH
        ? `nest more than ${MAX_DEPTH} levels deep`
        : (this.added += length) > most && `add more than ${most} characters to this script`;
    if (limit) this.warn("limit-exceeded", `Calls and dynamic SQL ${limit}, so this one is not read.`, span, setting);
    return !limit;
  }

  private control(statement: Control, setting: Setting): void {
    switch (statement.action) {
      case "mark":
        return this.follow(statement, setting);
      case "declare": {
        const { what, name, type } = statement;
        if (what === "type") setting.scope.types.set(name, setting.scope.typeNamed(type.name.join(".")) ?? type);
        else if (what === "variable" || !setting.scope.named(name))
          this.declare(name, type, statement, owner(name, setting));
        return;
      }
      case "cursor":
        return planCursor(this, statement, setting);
      case "open":
        return planOpening(this, statement, setting);
      case "call":
        return planCall(this, statement, setting);
      case "execute":
        return planExecution(this, statement, setting);
    }
  }

  private follow(statement: Action<"mark">, setting: Setting): void {
    const { mark, label } = statement;
    this.run.isProcedural = true;
    this.branches.follow(mark);
    this.add(statement, setting);
    if (mark === "end") setting.scope = this.outerScopes.pop() ?? setting.scope;
    else if (mark === "if" || mark === "loop" || mark === "block" || mark === "routine")
      this.outerScopes.push(setting.scope);
    // T-SQL's variables last to the end of their batch.
    if (mark === "block" && !setting.script.settings.dialect.syntax.has("optional-semicolons"))
      setting.scope = new VariableScope(setting.scope, label);
  }
}

/** A prepared statement belongs to the session. */
function owner(name: string, setting: Setting): Setting {
  return name.startsWith("(prepared") ? { ...setting, scope: setting.scope.session } : setting;
}
