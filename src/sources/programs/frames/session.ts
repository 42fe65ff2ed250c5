// Tells the calls and members of Spark from those of any other library.
import { eachCall } from "../evaluation/choices.js";
import type { Module } from "../evaluation/scope.js";
import { textOf } from "../evaluation/texts.js";
import {
  argument,
  type Call,
  NOTHING,
  stringIn,
  stringValue,
  type Unknown,
  type Value,
  withArguments,
} from "../evaluation/values.js";
import { notebookSetting, setConfiguration } from "../library/settings.js";
import { Window } from "./column-methods.js";
import { Column } from "./columns.js";
import { deltaTableOf } from "./delta-table.js";
import { Frame, frameIn } from "./frame.js";
import { callColumnFunction, typeNamed, userFunction } from "./functions.js";
import { reader, sparkSql, table } from "./reading.js";
import { sqlAt } from "./sql.js";

const SPARK_IMPORT = /^(?:pyspark|org\.apache\.spark|awsglue|databricks\.connect)\b/;
const OTHER_SESSIONS = /^(?:duckdb|snowflake|pyflink|org\.apache\.flink|polars|ibis|dask|pandasql)\b/;
const FUNCTIONS = /^(?:pyspark|org\.apache\.spark)\.sql\.functions\./;
/** Functions of the languages themselves, which an import of all of Spark's does not hide. */
const OWN_FUNCTIONS =
  /^(?:[A-Z]\w*|print\w*|display\w*|str|int|float|bool|len|list|dict|set|tuple|range|xrange|open|zip|map|enumerate|sorted|format|repr|locals|globals|vars|getattr|hasattr|isinstance|type|any|all|next|iter|input|exit|quit|require|assert|unicode|getArgument)$/;

/** A session is known by where it comes from or what it is called, since notebooks and helpers are simply handed one. */
function isSpark({ path, name, session }: Unknown, module: Module): boolean {
  if (session || OTHER_SESSIONS.test(path)) return false;
  const isNamedSo = /spark_?(?:session|sql)?$|(?:sql|hive)_?(?:context|ctx)$/i;
  return (
    /\b(?:SparkSession|DatabricksSession|HiveContext|SQLContext)\b/.test(path) ||
    isNamedSo.test(name) ||
    isNamedSo.test(path) ||
    /^_?(?:ss|hc|sqlc)$/.test(name) ||
    (name === "session" && module.importsAny(SPARK_IMPORT))
  );
}

/** Members of unknown values that only Spark has. */
export function sparkMember(object: Unknown, name: string, call: Call): Value | undefined {
  const { module } = call.scope;
  if (/^read(?:Stream)?$/.test(name) && isSpark(object, module)) return reader(new Map());
  if (/^(?:partitionBy|orderBy|rowsBetween|rangeBetween)$/.test(name) && /(?:^|\.)Window$/.test(object.path))
    return { kind: "native", method: (_, given) => new Window().method(name, given) };
  const type = module.language === "python" ? null : typeNamed(name, []);
  if (type !== null && name !== "DecimalType" && /\b(?:DataTypes|types)$/.test(object.path))
    return stringValue(type, call.spot);
  // In Python and Java, a file has a `write` too.
  const isFrame = object.inputs !== undefined || /\b(?:DataFrame|Dataset)$/.test(object.path);
  if (name !== "write" || !(isFrame || module.importsAny(SPARK_IMPORT))) return undefined;
  return {
    kind: "native",
    method: (method, given) => {
      if (method === "apply") return given.run.unknown(name);
      const writer = frameIn(object, given).method("write", given);
      return writer?.kind === "native" ? writer.method(method, given) : undefined;
    },
  };
}

/** Undefined if the call is none of Spark's. */
export function callSpark(callee: Unknown, name: string, call: Call): Value | undefined {
  const { path, receiver } = callee;
  const { module } = call.scope;
  const isImportedWithAll = path === name && !OWN_FUNCTIONS.test(name) && module.importsAny(/\.sql\.functions\.\*$/);
  if (
    FUNCTIONS.test(path) ||
    path === "$" ||
    (isImportedWithAll && !call.args.some((value) => value instanceof Frame && name !== "broadcast"))
  ) {
    if (isImportedWithAll)
      for (const value of call.args)
        if (value.kind === "text" && name !== "expr") call.run.host.sink.unread(value.text, name);
    return eachCall(call, (each) => callColumnFunction(name, each));
  }
  const type = module.importsAny(/\.sql\.types\b/) ? typeNamed(name, call.args) : null;
  if (type !== null) return stringValue(type, call.spot);
  if (/^dlt\.(?:read|read_stream|readStream)$/.test(path)) return eachCall(call, (each) => table(each));
  if (/\bDeltaTable\.for(?:Name|Path)$/.test(path)) return eachCall(call, (each) => deltaTableOf(name, each));
  if (/\budf\.register$/.test(path)) return userFunction(stringIn(call.args[0]) ?? "udf");
  if (receiver?.receiver && isSpark(receiver.receiver, module))
    return callPartOfSession(`${receiver.name}.${name}`, call);
  const mayBeSession =
    receiver &&
    name === "sql" &&
    !receiver.session &&
    module.importsAny(SPARK_IMPORT) &&
    !module.importsAny(OTHER_SESSIONS);
  if (
    name === "sql" &&
    (mayBeSession || (receiver && isSpark(receiver, module)) || (path === "sql" && module.importsAny(SPARK_IMPORT)))
  )
    return eachCall(call, (each) => sparkSql(argument(each, 0, "sqlQuery", "sqlText"), each));
  if (receiver && name === "table" && isSpark(receiver, module)) return eachCall(call, table);
  if (receiver && /^(?:createOrReplaceTempView|createTempView|registerTempTable|writeTo|toDF)$/.test(name))
    return eachCall(call, (each) => frameIn(receiver, each).method(name, each) ?? NOTHING);
  if (receiver && /^(?:createDataFrame|createDataset|range)$/.test(name) && isSpark(receiver, module))
    return eachCall(call, madeFrame);
  // Any other function of columns computes a value from them.
  if (
    module.language !== "java" &&
    !receiver &&
    call.args.length > 0 &&
    call.args.every((value) => value instanceof Column) &&
    !OWN_FUNCTIONS.test(name)
  )
    return userFunction(name).method("apply", call);
  return undefined;
}

/** A frame of the program's own rows, whose columns have names if it lists them. */
function madeFrame(call: Call): Value {
  const frame = frameIn(call.args[0], call);
  const names = argument(call, 1, "schema");
  return (names?.kind === "list" ? frame.method("toDF", withArguments(call, [names])) : undefined) ?? frame;
}

function callPartOfSession(path: string, call: Call): Value | undefined {
  const { host } = call.run;
  if (path === "conf.set") return eachCall(call, setConfiguration);
  if (path === "conf.get") return eachCall(call, notebookSetting);
  const words =
    path === "catalog.setCurrentDatabase" ? "USE" : path === "catalog.setCurrentCatalog" ? "USE CATALOG" : null;
  if (words === null) return undefined;
  return eachCall(
    call,
    (each) => (
      host.sink.run(sqlAt(call.spot)`${words} ${textOf(each.args[0], each)}`, host.spark, each.run.when),
      NOTHING
    ),
  );
}
