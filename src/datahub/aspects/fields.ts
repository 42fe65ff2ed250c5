import type { ColumnFacts } from "../../lineage/analysis.js";
import { unlessGarbled } from "../../publish/plan.js";
import type { DataType } from "../../sql/tree/data-type.js";
import type { JsonObject } from "../../collections/json.js";

/** DataHub's type, the Avro type that the Hive connector puts in a field's path, and Avro's logical type if it has one. */
type Scalar = readonly [type: string, avro: string, logical?: string];

const SCALARS: readonly (readonly [RegExp, Scalar])[] = [
  [/^(bigint|long|int8|int64|bigserial|largeint)\b/, ["Number", "long"]],
  [/^((tiny|small|medium|byte)?int(eger|2|4)?|(small)?serial|byte|short|year|oid)\b/, ["Number", "int"]],
  [/^(double|float8|float64)\b/, ["Number", "double"]],
  [/^(float4?|real)\b/, ["Number", "float"]],
  [/^((big)?(decimal|numeric)(v\d)?|dec|number|(small)?money)\b/, ["Number", "bytes", "decimal"]],
  [/^bool(ean)?$/, ["Boolean", "boolean"]],
  [/^date(v2)?$/, ["Date", "int", "date"]],
  [/^(time|(small)?datetime)/, ["Time", "int", "timestamp"]],
  [
    /^(string|n?(var|bp)?char|(tiny|medium|long|n|ci)?text|uuid|uniqueidentifier|name|xml|inet|cidr)/,
    ["String", "string"],
  ],
  [/^((var)?binary|bytea|bytes|(tiny|medium|long)?blob)$/, ["Bytes", "string"]],
  [/^enum$/, ["Enum", "string"]],
  [/^(jsonb?|variant|object|super)$/, ["Record", "string"]],
];
const UNKNOWN: Scalar = ["Null", "null"];

/** The platforms whose connectors give a complex column one field for each level. */
const NESTING = new Set(["hive", "trino", "presto", "bigquery", "glue", "databricks", "iceberg", "delta-lake"]);
const ROOT = "[version=2.0].[type=struct]";

type Print = (type: DataType) => string;

/** The fields of one column, its own first. */
export function fieldsOf(column: ColumnFacts, platform: string, print: Print): JsonObject[] {
  const { name, dataType, type, comment, partition } = column;
  const nests = dataType !== null && dataType.kind !== "scalar" && NESTING.has(platform);
  const [own, ...inner] = nests ? nestedFields(ROOT, name, dataType, print) : [field(name, dataType, "")];
  const partitioning = partition ? { isPartitioningKey: true } : {};
  return [{ ...own, nativeDataType: type ?? "", ...described(comment), ...partitioning }, ...inner];
}

function described(comment: string | null): JsonObject {
  const description = unlessGarbled(comment);
  return description ? { description } : {};
}

function field(fieldPath: string, type: DataType | null, nativeDataType: string): JsonObject {
  const [name, details] = typeOf(type);
  return {
    fieldPath,
    type: { type: { [`com.linkedin.schema.${name}Type`]: details } },
    nativeDataType,
    nullable: true,
  };
}

/** An array or a map adds a token to the path, and no field. A struct adds its fields, and a union one for each member. */
function nestedFields(parent: string, name: string, type: DataType, print: Print): JsonObject[] {
  const from = (prefix: string, inner: DataType, token = tokenOf(inner)): JsonObject[] => {
    const path = `${prefix}.[type=${token}]`;
    if (inner.kind === "array") return from(path, inner.element);
    if (inner.kind === "map") return from(path, inner.value);
    const own = field(`${path}.${name}`, type, print(type));
    if (inner.kind === "scalar") return [own];
    if (inner.kind === "union") {
      let structs = 0;
      return [
        own,
        ...inner.members.flatMap((member) =>
          from(path, member, member.kind === "struct" ? `struct${structs++}` : undefined),
        ),
      ];
    }
    return [
      own,
      ...inner.fields.flatMap((member) => {
        const [first, ...deeper] = nestedFields(`${path}.${name}`, member.name, member.type, print);
        return [{ ...first, ...described(member.comment) }, ...deeper];
      }),
    ];
  };
  return from(parent, type);
}

function scalarOf(name: string): Scalar {
  return SCALARS.find(([names]) => names.test(name))?.[1] ?? UNKNOWN;
}

function tokenOf(type: DataType): string {
  return type.kind === "scalar" ? scalarOf(type.name)[1] : type.kind;
}

function avroNameOf(type: DataType): string {
  if (type.kind === "scalar") return scalarOf(type.name)[2] ?? tokenOf(type);
  return type.kind === "struct" ? "record" : type.kind;
}

function typeOf(type: DataType | null): readonly [name: string, details: JsonObject] {
  if (type === null) return [UNKNOWN[0], {}];
  switch (type.kind) {
    case "scalar":
      return [scalarOf(type.name)[0], {}];
    case "array":
      return ["Array", { nestedType: [avroNameOf(type.element)] }];
    case "map":
      return ["Map", { keyType: "string", valueType: avroNameOf(type.value) }];
    case "struct":
      return ["Record", {}];
    case "union":
      return ["Union", {}];
  }
}
