import type { Host } from "../../hosts/host.js";
import type { Alternative, Conditions } from "../../strings/alternatives.js";
import type { FunctionNode, Jump } from "../syntax/tree.js";
import { Patience } from "./patience.js";
import type { Module, Scope, Variable } from "./scope.js";
import type { Class, Closure, Instance, List, Unknown, Value, Call, Plain } from "./values.js";

/** Finds what the repository holds under a name. */
export interface Importer {
  /** By a dotted name, as `from` would import it. */
  resolve(path: string, from: Module): Value | undefined;
  /** A name that needs no import, since it is in the same package. */
  neighbour(name: string, from: Module): Value | undefined;
  /** A class in Airflow's `plugins` folder. */
  plugin(name: string): Value | undefined;
}

/** What the evaluator asks of everything that the repository does not define. Undefined where that has nothing to say. */
export interface Library {
  /** A call that `runners` names, whoever defines it. */
  configured(callee: string, call: Call): Value | undefined;
  call(callee: Unknown, call: Call): Value;
  member(object: Unknown, name: string, call: Call): Value | undefined;
  method(receiver: Plain, name: string, call: Call): Value | undefined;
  operation(left: Value, operator: string, right: Value, call: Call): Value | undefined;
  decorated(closure: Closure, scope: Scope, run: Evaluation): Value;
  /** Told of each new instance of the repository's own classes. */
  constructed(instance: Instance, call: Call): void;
}

/** The state of following one program, across all its modules. */
export class Evaluation {
  /** Set while statements are being skipped on the way out of a loop or a function. */
  jump: Jump | null = null;
  returns: Alternative<Value>[] = [];
  /** Where a `yield` puts its value. */
  gathered: List | null = null;
  /** How many loops around the present statement have an unknown number of turns. */
  openLoops = 0;
  depth = 0;
  readonly running: FunctionNode[] = [];
  /** Each function that has been called, with the variables of the objects that it was called on. */
  readonly called = new Map<FunctionNode, Set<Scope["variables"]>>();
  /** Those whose functions have run SQL. */
  readonly modulesWithSql = new Set<Module>();
  /** The named functions outside classes, and the classes, that have been defined. They may be entry points. */
  readonly defined: (Closure | Class)[] = [];
  /** The classes of Scala and Java, which are defined on first use. */
  readonly types: { readonly variable: Variable; readonly module: Module }[] = [];
  readonly constructing: Class[] = [];
  /** The latest of each class. */
  readonly instances = new Map<Class, Instance>();
  readonly patience = new Patience(this);
  private readonly states = new Map<unknown, unknown>();
  private unknowns = 0;

  constructor(
    readonly host: Host,
    readonly importer: Importer,
    readonly library: Library,
  ) {}

  get when(): Conditions {
    return this.host.branches.when;
  }

  unknown(name: string, traits: Partial<Unknown> = {}): Unknown {
    const {
      path = name,
      identity = `?${this.unknowns + 1}`,
      isNegated,
      excludes,
      source,
      receiver,
      session,
      inputs,
    } = traits;
    this.unknowns++;
    return { kind: "unknown", name, path, identity, isNegated, excludes, source, receiver, session, inputs };
  }

  /** The one instance of a class in which a library keeps what it must remember, such as Airflow's present DAG. */
  stateOf<State extends object>(type: new () => State): State {
    const kept = this.states.get(type);
    const state = kept instanceof type ? kept : new type();
    this.states.set(type, state);
    return state;
  }
}
