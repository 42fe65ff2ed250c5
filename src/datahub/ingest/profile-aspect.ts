import type { TableProfile } from "../../hive/profile/profiler.js";
import { QUANTILES } from "../../hive/profile/query.js";
import type { ProfilingOptions } from "../../project/config/datahub-options.js";
import { MASK, maskText } from "../../secrets/mask.js";
import type { JsonObject } from "../../collections/json.js";

/** With more distinct values than this, a column gets no frequencies. */
const MAX_FREQUENCIES = 25;
const DEFAULT_SAMPLES = 20;
/** The order in which a cluster adds up the rows changes the digits after these. */
const STABLE_DIGITS = 12;
const DOUBLE_DIGITS = 15;

/** How many values of each column the options need. */
export function listedValues(options: ProfilingOptions): number {
  const samples = options.include_field_sample_values ? (options.field_sample_values_limit ?? DEFAULT_SAMPLES) : 0;
  return Math.max(samples, options.include_field_distinct_value_frequencies ? MAX_FREQUENCIES : 0);
}

/** `datasetProfile`, but for its time. */
export function profileAspect(
  profile: TableProfile,
  columnCount: number,
  options: ProfilingOptions,
  isSensitive: (column: string) => boolean,
): JsonObject {
  const { rows, bytes, measuredRows, columns } = profile;
  const partition =
    profile.partition?.replace(/([^/=]+)=[^/]*/g, (pair, key: string) =>
      isSensitive(key) ? `${key}=${MASK}` : pair,
    ) ?? null;
  const partitionSpec =
    measuredRows === undefined
      ? { type: partition === null ? "FULL_TABLE" : "PARTITION", partition: partition ?? "FULL_TABLE_SNAPSHOT" }
      : { type: "QUERY", partition: `${partition === null ? "" : `${partition} `}SAMPLE (first ${measuredRows} rows)` };
  return {
    partitionSpec,
    rowCount: rows,
    columnCount,
    sizeInBytes: bytes,
    fieldProfiles: columns.map((column) => ({
      fieldPath: column.name,
      ...countsOf(column, measuredRows ?? rows ?? 0, options),
      ...(column.count > 0 && column.kind !== "other" && !isSensitive(column.name) && valuesOf(column, options)),
    })),
  };
}

type Column = TableProfile["columns"][number];

function countsOf({ kind, count, distinct }: Column, rows: number, options: ProfilingOptions): JsonObject {
  const share = (part: number, whole: number): number | undefined => (whole === 0 ? undefined : part / whole);
  return {
    ...(options.include_field_null_count !== false && {
      nullCount: rows - count,
      nullProportion: share(rows - count, rows),
    }),
    ...(options.include_field_distinct_count !== false &&
      kind !== "other" &&
      distinct !== undefined && { uniqueCount: distinct, uniqueProportion: share(distinct, count) }),
  };
}

function valuesOf(column: Column, options: ProfilingOptions): JsonObject {
  const { kind, distinct = Infinity, quantiles, values } = column;
  const showsExtremes = kind !== "text" || options.include_field_sample_values === true;
  return {
    ...(options.include_field_min_value !== false && showsExtremes && { min: column.min && maskText(column.min) }),
    ...(options.include_field_max_value !== false && showsExtremes && { max: column.max && maskText(column.max) }),
    ...(options.include_field_mean_value !== false && { mean: rounded(column.mean) }),
    ...(options.include_field_median_value !== false && { median: rounded(column.median, DOUBLE_DIGITS) }),
    ...(options.include_field_stddev_value !== false && { stdev: rounded(column.deviation) }),
    ...(options.include_field_quantiles &&
      kind === "number" &&
      quantiles.length > 0 && {
        quantiles: QUANTILES.map((quantile, index) => ({ quantile: String(quantile), value: quantiles[index] })),
      }),
    ...(options.include_field_distinct_value_frequencies &&
      distinct <= MAX_FREQUENCIES && {
        distinctValueFrequencies: values.map(([value, frequency]) => ({ value: maskText(value), frequency })),
      }),
    ...(options.include_field_sample_values &&
      values.length > 0 && {
        sampleValues: values
          .slice(0, options.field_sample_values_limit ?? DEFAULT_SAMPLES)
          .map(([value]) => maskText(value)),
      }),
  };
}

function rounded(value: number | undefined, digits = STABLE_DIGITS): string | undefined {
  return value === undefined ? undefined : String(Number(value.toPrecision(digits)));
}
