import { asKnownText, isTrue } from "../../jinja/values/conversions.js";
import { printed } from "../../jinja/values/printing.js";
import { callable, Instance, objectOf, Undecidable, Unknown, type Args, type Value } from "../../jinja/values/value.js";
import type { KnownColumn } from "../../script.js";
import { typeNamed } from "../builtins/types.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Context } from "./context.js";
import type { MacroNamespace } from "./macro-namespace.js";
import { quoted, Relation } from "./relation.js";

export const WAREHOUSE_ONLY = "only the warehouse knows the result of a query";

/** What templates see as `adapter`. It answers from the lineage what dbt would ask the warehouse. */
export function adapterValue({ workspace, state: { execution } }: Context, macros: MacroNamespace): Instance {
  const known = objectOf("adapter", {
    type: () => workspace.target.adapter.types[0],
    quote: (args) => quoted(printed(args.get(0, "identifier")), workspace),
    dispatch: (args) => {
      const namespace = args.get(1, "macro_namespace");
      return macros.dispatch(asKnownText(args.get(0, "macro_name")), typeof namespace === "string" ? namespace : null);
    },
    get_relation: (args) => {
      const relation = relationFrom(args, workspace);
      return execution?.find(relation, macros.run) ?? null;
    },
    get_columns_in_relation: (args) => {
      if (!execution) return [];
      const relation = args.get(0, "relation");
      if (relation instanceof Unknown) throw new Undecidable(relation);
      const columns = relation instanceof Relation ? execution.columnsOf(relation) : null;
      if (columns) return columns.map((column) => columnValue(column, workspace));
      const table = relation instanceof Relation ? relation.parts.join(".") : "a table";
      return new Unknown(
        `columns of ${table}`,
        `the columns of ${table} are not all known (for a source, run lineage-delta schemas pull)`,
      );
    },
    Relation: relationClass(workspace),
  });
  const other = (name: string): Value =>
    execution
      ? new Unknown(`adapter.${name}`, `only the warehouse can answer adapter.${name}`)
      : callable(name, () => null);
  return new Instance("adapter", { member: (name) => known.member?.(name) ?? other(name) });
}

export function apiValue(workspace: Workspace): Instance {
  const create = (args: Args): Value =>
    columnValue({ name: printed(args.get(0, "column")), type: printed(args.get(1, "dtype")) }, workspace);
  const { member } = objectOf("Column", {
    create,
    translate_type: (args) => typeNamed(asKnownText(args.get(0)), workspace.settings.dialect.name),
    string_type: (args) => `varchar(${printed(args.get(0))})`,
    numeric_type: (args) => `${printed(args.get(0))}(${printed(args.get(1))},${printed(args.get(2))})`,
  });
  return objectOf("api", {
    Relation: relationClass(workspace),
    Column: new Instance("Column", { member, call: create }),
  });
}

function relationClass(workspace: Workspace): Instance {
  return objectOf("Relation", { create: (args) => relationFrom(args, workspace) });
}

function relationFrom(args: Args, workspace: Workspace): Relation {
  return new Relation(
    { database: args.get(0, "database"), schema: args.get(1, "schema"), identifier: args.get(2, "identifier") },
    workspace,
  );
}

function columnValue(column: KnownColumn, workspace: Workspace): Instance {
  // Snowflake keeps names and types in upper case.
  const shown = (text: string): string =>
    workspace.target.adapter.types[0] === "snowflake" ? text.toUpperCase() : text;
  const name = shown(column.name);
  const unknown = new Unknown(`type of ${column.name}`);
  const type = column.type === null ? unknown : shown(column.type);
  const is = (pattern: RegExp) => () =>
    typeof type === "string" ? isTrue(pattern.test(type)) : new Unknown(`${unknown.name} is ${pattern.source}`);
  return objectOf(`<Column ${name}>`, {
    name,
    column: name,
    quoted: quoted(name, workspace),
    data_type: type,
    dtype: typeof type === "string" ? type.replace(/\(.*/, "") : type,
    char_size: null,
    numeric_precision: null,
    numeric_scale: null,
    string_size: () => 256n,
    is_string: is(/char|text|string/i),
    is_integer: is(/^\w*int(?:eger|\d+)?$/i),
    is_float: is(/float|double|real/i),
    is_numeric: is(/numeric|decimal|number/i),
    is_number: is(/^\w*int(?:eger|\d+)?$|float|double|real|numeric|decimal|number/i),
  });
}
