import { Text } from "../../strings/text.js";
import { callValue } from "../evaluation/calls.js";
import { textOf } from "../evaluation/texts.js";
import {
  argument,
  type Call,
  isNothing,
  type Native,
  NOTHING,
  stringIn,
  type Value,
  withArguments,
} from "../evaluation/values.js";
import { keywordsOf } from "../library/formatting.js";
import { hasKnownWords } from "../runners/submit.js";
import { flattened } from "./columns.js";
import type { Frame } from "./frame.js";
import { jdbcTable } from "./jdbc.js";
import { commaSeparated, quotedName, quotedPath, quotedString, sqlAt } from "./sql.js";

export const FILE_FORMATS = /^(?:parquet|orc|json|csv|text|avro|delta|xml|hudi|binaryFile)$/i;

type Verb = "create" | "append" | "insert" | "overwrite" | "directory" | "view" | "global view" | "refresh" | "flow";

/** Adds the statement that writes a frame. */
export function write(frame: Frame, verb: Verb, target: Text, call: Call, partitions: readonly Text[] = []): Value {
  const { spot, run } = call;
  const sql = sqlAt(spot);
  // A function that writes whatever it is given, wherever it is told to, is read where it is called.
  if (!hasKnownWords(target) && frame.gap && frame.parents.length === 0) return NOTHING;
  const name = quotedPath(target, spot);
  const partitioning = partitions.length > 0 ? sql` PARTITIONED BY (${commaSeparated(partitions, spot)})` : "";
  const heads: Record<Verb, () => Text> = {
    create: () => sql`CREATE OR REPLACE TABLE ${name}${partitioning} AS`,
    append: () => sql`INSERT INTO ${name} BY NAME`,
    insert: () => sql`INSERT INTO ${name}`,
    overwrite: () => sql`INSERT OVERWRITE TABLE ${name}`,
    directory: () => sql`INSERT OVERWRITE DIRECTORY ${quotedString(target, spot)}`,
    view: () => sql`CREATE OR REPLACE TEMPORARY VIEW ${name} AS`,
    "global view": () => sql`CREATE OR REPLACE GLOBAL TEMPORARY VIEW ${name} AS`,
    // A pipeline's own statements, in which `LIVE` is no database.
    refresh: () => sql`CREATE OR REFRESH TABLE ${name} AS`,
    flow: () => sql`CREATE FLOW appending AS INSERT INTO ${name} BY NAME`,
  };
  frame.run(sql`${heads[verb]()} ${frame.query(call)}`, call);
  if (frame.gap && !verb.endsWith("view")) {
    const message = `Not all columns of this data frame are known after ${frame.gap.step}, so the sources of ${target.written} are incomplete.`;
    run.host.sink.warn("dynamic-sql", message, frame.gap.spot);
  }
  return NOTHING;
}

/** The settings of a reader or a writer: `format`, `mode`, and each `option`. */
export function withSetting(
  settings: ReadonlyMap<string, Value>,
  name: string,
  call: Call,
): ReadonlyMap<string, Value> | null {
  const [first = NOTHING, second = NOTHING] = call.args;
  if (name === "option") return new Map(settings).set(stringIn(first)?.toLowerCase() ?? "", second);
  if (name === "options") return new Map([...settings, ...keywordsOf(call)]);
  return /^(?:format|mode|outputMode|using|schema)$/.test(name) ? new Map(settings).set(name, first) : null;
}

/** `DataFrameWriter`, `DataFrameWriterV2` and `DataStreamWriter`. */
export class Writer implements Native {
  readonly kind = "native";

  constructor(
    private readonly frame: Frame,
    /** Of `writeTo`. */
    private readonly table: Text | null = null,
    private readonly settings: ReadonlyMap<string, Value> = new Map(),
    private readonly partitions: readonly Text[] = [],
  ) {}

  method(name: string, call: Call): Value {
    const { frame, table } = this;
    const settings = withSetting(this.settings, name, call);
    if (settings) return new Writer(frame, table, settings, this.partitions);
    if (name === "partitionBy") return new Writer(frame, table, this.settings, namesIn(call));
    if (table && /^(?:create|replace|createOrReplace)$/.test(name)) return write(frame, "create", table, call);
    if (table && /^(?:append|overwrite|overwritePartitions)$/.test(name)) return write(frame, "append", table, call);
    const target = (): Text =>
      textOf(argument(call, 0, "name", "tableName", "path") ?? this.settings.get("path"), call);
    const mode = modeIn(call.named.get("mode") ?? this.settings.get("mode"));
    if (name === "insertInto") {
      const overwrites = argument(call, 1, "overwrite");
      return write(
        frame,
        mode === "overwrite" || (overwrites?.kind === "constant" && overwrites.value) ? "overwrite" : "insert",
        target(),
        call,
      );
    }
    if (name === "saveAsTable") {
      const given = call.named.get("partitionBy");
      const partitions = given ? namesIn(withArguments(call, [given])) : this.partitions;
      return write(
        frame,
        mode === "append" || mode === null ? "append" : "create",
        target(),
        call,
        partitions.filter(({ known }) => known !== null),
      );
    }
    if (name === "toTable" || name === "table") return write(frame, "append", target(), call);
    if (name === "foreachBatch" && call.args[0])
      callValue(call.args[0], withArguments(call, [frame, call.run.unknown("batch")]));
    return /^(?:save|start|jdbc)$/.test(name) || FILE_FORMATS.test(name) ? this.save(name, target(), call) : this;
  }

  private save(method: string, path: Text, call: Call): Value {
    const format = /^(?:save|start)$/.test(method)
      ? stringIn(call.named.get("format") ?? this.settings.get("format"))
      : method;
    const remote = format === "jdbc" ? jdbcTable(this.settings, call) : null;
    if (remote) return write(this.frame, "append", remote, call);
    const hasPath = !isNothing(argument(call, 0, "path") ?? this.settings.get("path"));
    if (hasPath && (format === null || FILE_FORMATS.test(format))) return write(this.frame, "directory", path, call);
    if (hasPath && format === "iceberg")
      return write(this.frame, path.value.includes("/") ? "directory" : "append", path, call);
    this.frame.run(this.frame.query(call), call);
    if (format !== null && !/^(?:console|memory|noop)$/.test(format))
      call.run.host.sink.warn(
        "dynamic-sql",
        `This data frame is written with ${format}, which is not supported, so its target is unknown.`,
        call.spot,
      );
    return NOTHING;
  }
}

function namesIn(call: Call): Text[] {
  return flattened(call).map((name) => quotedName(textOf(name, call), call.spot));
}

/** Null if it is not known. */
function modeIn(mode: Value | undefined): string | null {
  if (!mode) return "error";
  const name = mode.kind === "unknown" ? /\bSaveMode\.(\w+)$/.exec(mode.path)?.[1] : stringIn(mode);
  return name?.toLowerCase() ?? null;
}
