import type { Session } from "../../hosts/sink.js";
import { ALWAYS, type Alternative, type Alternatives, type Conditions } from "../../strings/alternatives.js";
import { type Spot, Text } from "../../strings/text.js";
import type { ClassNode, FunctionNode } from "../syntax/tree.js";
import type { Evaluation } from "./evaluation.js";
import type { Module, Scope } from "./scope.js";

export type Value = Plain | Choice;
export type Plain =
  TextValue | Constant | List | Dictionary | Closure | Class | Instance | Namespace | Native | Unknown;

/** One value for each way that the program may have gone. */
export interface Choice {
  readonly kind: "choice";
  readonly alternatives: Alternatives<Plain>;
}

export interface TextValue {
  readonly kind: "text";
  readonly text: Text;
  /** A default that the caller may replace: it names tables, but decides no branch. */
  readonly isDefault?: boolean;
  /** It stands for a number with a fraction. */
  readonly isNumber?: boolean;
}

export interface Constant {
  readonly kind: "constant";
  readonly value: number | boolean | null;
  readonly isDefault?: boolean;
}

/** Any sequence or set. A `builder` is a `StringBuilder`. */
export interface List {
  readonly kind: "list";
  readonly flavour: "list" | "tuple" | "builder";
  /** An item that was added in a branch is there only in that branch. */
  items: Alternative<Value>[];
  /** Whether it may have more items than these. */
  isOpen: boolean;
  /** How many loops of unknown length it was made in. */
  readonly loops: number;
}

export interface Dictionary {
  readonly kind: "dictionary";
  /** An entry that was added in a branch has its conditions. */
  readonly entries: Map<string, { readonly key: Value; readonly value: Value; readonly when?: Conditions }>;
  isOpen: boolean;
}

export interface Closure {
  readonly kind: "function";
  readonly node: FunctionNode;
  readonly scope: Scope;
  /** What a Python method is bound to. */
  readonly self?: Value;
  /** The function of the same name that was defined before it. */
  readonly overload?: Closure;
}

export interface Class {
  readonly kind: "class";
  readonly node: ClassNode;
  readonly statics: Scope;
  readonly bases: readonly Value[];
}

export interface Instance {
  readonly kind: "object";
  readonly class: Class;
  readonly fields: Scope;
  /** The part of it that a library's class provides. */
  outside: Value | null;
}

/** A module of the repository. */
export interface Namespace {
  readonly kind: "module";
  readonly module: Module;
}

/** An object of a library whose methods are followed, such as a data frame or an open file. */
export interface Native {
  readonly kind: "native";
  /** Undefined for a method that it does not know. Calling the object itself is `apply`. */
  method(name: string, call: Call): Value | undefined;
  /** What a loop over it visits. */
  readonly items?: (run: Evaluation) => List | null;
}

export interface Unknown {
  readonly kind: "unknown";
  /** Of the variable without a value that it becomes in SQL. */
  readonly name: string;
  /** How it was reached, without the brackets of calls: `psycopg2.connect.cursor`. */
  readonly path: string;
  /** Tests of unknowns with one identity are one decision. */
  readonly identity: string;
  readonly isNegated?: boolean;
  /** The tests that fail where this one holds. */
  readonly excludes?: readonly string[];
  /**
   * `import`: it may yet turn out to be a package of the repository. `setting`: it keeps its name when it is assigned.
   * `parameter`: it comes from the caller of an entry point.
   */
  readonly source?: "import" | "setting" | "parameter";
  /** What it is a member of. */
  readonly receiver?: Unknown;
  /** Of a connection, and all that is made from one. */
  readonly session?: Session;
  /** The data frames that it was made from. */
  readonly inputs?: readonly Native[];
}

export interface Call {
  readonly run: Evaluation;
  readonly scope: Scope;
  readonly spot: Spot;
  readonly args: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  /** The callee as the program spells it, such as `self.db.run`. */
  readonly written: string;
  /** `bare` has no brackets. `open` spreads something unknown, so there may be more arguments. */
  readonly form: "plain" | "bare" | "open";
}

export const NOTHING: Constant = { kind: "constant", value: null };
export const NO_NAMES: Call["named"] = new Map();

export function textValue(text: Text): TextValue {
  return { kind: "text", text };
}

export function stringValue(value: string, spot: Spot): TextValue {
  return textValue(Text.inserted(value, spot));
}

export function constant(value: number | boolean): Constant {
  return { kind: "constant", value };
}

export function listOf(values: readonly Value[], run: Evaluation, flavour: List["flavour"] = "list"): List {
  return {
    kind: "list",
    flavour,
    items: values.map((value) => ({ value, when: ALWAYS })),
    isOpen: false,
    loops: run.openLoops,
  };
}

export function valuesIn(list: List): Value[] {
  return list.items.map(({ value }) => value);
}

/** The argument at a position, or under one of these names. */
export function argument({ args, named }: Call, position: number, ...names: string[]): Value | undefined {
  return args[position] ?? names.map((name) => named.get(name)).find(Boolean);
}

/** Null unless it is a string of which every piece is known. */
export function stringIn(value: Value | undefined): string | null {
  return value?.kind === "text" ? value.text.known : null;
}

export function numberIn(value: Value | undefined): number | null {
  return value?.kind === "constant" && typeof value.value === "number" ? value.value : null;
}

export function isString(value: Value): boolean {
  return value.kind === "text" && !value.isNumber;
}

export function isNothing(value: Value | undefined): boolean {
  return value === undefined || (value.kind === "constant" && value.value === null);
}

/** What a dictionary files it under; null if it is not known. */
export function keyOf(value: Value): string | null {
  if (value.kind === "constant") return `\0${value.value}`;
  if (value.kind !== "list") return stringIn(value);
  const keys = valuesIn(value).map((item) => (item.kind === "list" ? null : keyOf(item)));
  return value.isOpen || keys.includes(null) ? null : `\0${JSON.stringify(keys)}`;
}

export function asDefault(value: Value): Value {
  return value.kind === "text" || value.kind === "constant" ? { ...value, isDefault: true } : value;
}

export function withArguments(call: Call, args: readonly Value[], named = NO_NAMES): Call {
  return { run: call.run, scope: call.scope, spot: call.spot, args, named, written: call.written, form: "plain" };
}

/** A table of functions or methods, each under its names in the three languages, with spaces between them. */
export function tableOf<Entry>(rows: Readonly<Record<string, Entry>>): ReadonlyMap<string, Entry> {
  return new Map(Object.entries(rows).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry])));
}
