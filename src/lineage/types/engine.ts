import type { DataType } from "../../sql/tree/data-type.js";
import type { Call, Cast, Expression, Literal } from "../../sql/tree/expression.js";
import type { GeneratedColumn, MaybeType, TypeRules } from "./rules.js";
import type { Scalar } from "./shapes.js";
import type { Table } from "./table.js";

export type Types = readonly MaybeType[];

/** What a function or operator gives: always one type, or one that follows from its operands. */
export type Result = MaybeType | ((types: Types, operands: readonly Expression[]) => MaybeType);

/** An operand's node is null where it is the result of the operators before it in a chain. */
export type Binary = (
  left: DataType,
  right: DataType,
  leftNode: Expression | null,
  rightNode: Expression | null,
) => MaybeType;

export type Generator = (types: Types, call: Call) => readonly GeneratedColumn[] | null;

/** One engine's tables, from which `rulesOf` makes its `TypeRules`. */
export interface Engine extends Pick<TypeRules, "print" | "common" | "outputName" | "valuesName"> {
  /** The type of a predicate. */
  readonly boolean: MaybeType;
  readonly spell: (type: Scalar) => DataType;
  readonly literal: (node: Literal) => MaybeType;
  /** Infix operators whose result is unknown unless both operands are known. */
  readonly binary: Table<Binary>;
  /** All other operators, except for the standard predicates. */
  readonly operations: Table<Result>;
  readonly functions: Table<Result>;
  readonly aggregates: Table<Result>;
  readonly generators: Table<Generator>;
  /** The parameters of a higher-order function's lambda, given the arguments before it. */
  readonly lambdas?: Table<(earlier: Types) => Types>;
  readonly namesArePlain?: TypeRules["namesArePlain"];
  /** The schema of the built-in functions, where a call may name it. */
  readonly builtInPrefix?: string;
  /** Whether a function of one value may stand in `FROM`, as a table of one column. */
  readonly anyFunctionInFrom?: boolean;
  /** Where they differ from `common`: the type of a `CASE`. */
  readonly branches?: (types: Types) => MaybeType;
  /** Where it is not simply the type that is named. */
  readonly cast?: (type: DataType, node: Cast) => MaybeType;
  /** Where more than arrays and maps have subscripts. */
  readonly subscript?: (base: MaybeType) => MaybeType;
  /** What becomes of a type once an expression has computed it. */
  readonly computed?: (type: DataType) => DataType;
  readonly stored?: (type: DataType) => MaybeType;
}
