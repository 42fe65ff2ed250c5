import * as v from "valibot";
import { maskText } from "../../secrets/mask.js";
import { dialectNames } from "../../sql/dialect.js";
import { CODES } from "../../sql/codes.js";
import { datahubSchema, regExps } from "./datahub-schema.js";
import { DEFAULT_ACCEPT_LABEL, DEFAULT_SCHEMAS_FILE, type Options } from "./options.js";
import { mapping, name, section, setting } from "./setting.js";

const MAX_PATTERN_LENGTH = 1000;

function isEncoding(label: string): boolean {
  try {
    new TextDecoder(label);
    return true;
  } catch {
    return false;
  }
}

const pattern = v.pipe(name, v.maxLength(MAX_PATTERN_LENGTH, `must be at most ${MAX_PATTERN_LENGTH} characters long`));
const patterns = v.array(pattern);
const variables = mapping(v.union([v.string(), v.number(), v.boolean()]));
const encoding = v.pipe(v.string(), v.check(isEncoding, "must name an encoding, such as utf-8, gbk or windows-1252"));
const ownFile = v.pipe(
  name,
  v.check((path) => !/^[/\\]|^\w:|(^|\/)\.\.\//.test(path), "must be a path inside the project's folder"),
);

const readingSettings = {
  dialect: setting(v.picklist(dialectNames), "The SQL dialect. Default: hive."),
  default_database: setting(name, "The database or schema of unqualified table names."),
  database: setting(name, "The PostgreSQL database (or the like) that the schemas are in. DataHub's URNs need it."),
  vars: setting(
    v.union([v.array(variables), variables]),
    "Values of variables. A list reads each file once for each set.",
  ),
  usage_comments: setting(v.boolean(), "Guess the values in table names from each file's usage comment."),
  guessed_vars: setting(variables, "Guesses for the variables in table names that have no other value."),
  guessed_dialect: setting(v.boolean(), "The dialect is a guess, so SQL that cannot be read is a warning."),
  guessed_database: setting(
    name,
    "A guess for the database of unqualified names, where `default_database` is not set.",
  ),
  shared_vars: setting(v.array(name), "Variables without a value that are the same in every file."),
  encoding: setting(encoding, "The encoding of files that have no byte-order mark. Default: utf-8."),
  doubled_quotes: setting(v.boolean(), "The SQL was pasted out of a string, so that every ' is doubled."),
  schema_swaps: setting(mapping(name), 'Schemas that are renamed outside the SQL, such as { "*_next": "*" }.'),
  query_platform: setting(name, "The DataHub platform of files that are a bare SELECT. Default: sql."),
  dbt: setting(
    section({ target: setting(name, "The target that builds production. Default: prod or production.") }),
    "How dbt is run.",
  ),
};

const override = section({
  files: v.pipe(patterns, v.description("The files that these settings are for.")),
  ...readingSettings,
});

const classificationKeys = section({
  columns: setting(patterns, "Patterns of column names."),
  values: setting(
    regExps,
    "Regular expressions. For ingest, a column belongs if most of its sampled values match one.",
  ),
  tags: setting(v.array(name), "DataHub tags for these columns and those downstream of them."),
  terms: setting(v.array(name), "DataHub glossary terms for these columns and those downstream of them."),
  sensitive: setting(v.boolean(), "Whether to warn when such a column reaches a new dataset. Default: true."),
});
const classificationRule = v.pipe(
  classificationKeys,
  v.check(({ columns, values }) => columns !== undefined || values !== undefined, "needs columns or values"),
);

const severity = v.optional(v.picklist(["error", "warning", "off"]));
const severities = section(Object.fromEntries(Object.keys(CODES).map((code) => [code, severity])));

const namespace = v.pipe(
  name,
  v.check((text) => maskText(text) === text, "must hold no password"),
);
const openlineage = section({
  namespace: setting(namespace, "The namespace of the tables, such as hive://metastore:9083."),
  namespaces: setting(mapping(namespace), "The namespace of each other platform, such as postgres or hdfs."),
  job_namespace: setting(namespace, "The namespace of the jobs. Default: the remote's owner and name."),
});

export const optionsSchema: v.GenericSchema<Options> = section({
  version: setting(v.literal(1), "The version of this format."),
  ...readingSettings,
  include: setting(
    patterns,
    "The files to read. Default: SQL files, dbt projects, and the scripts, notebooks, programs and workflows that run SQL.",
  ),
  exclude: setting(patterns, "Files to leave out."),
  overrides: setting(v.array(override), "Settings about reading SQL, by file pattern. Later entries win."),
  runners: setting(
    mapping(v.picklist(dialectNames)),
    "Your own calls and commands that run SQL, with their dialects, such as { inhouse.submit: hive }.",
  ),
  migrations: setting(
    v.union([pattern, patterns]),
    "Files that run once, in natural order of path, besides those in a tool's layout.",
  ),
  table_platforms: setting(mapping(name), "Tables on another platform than the SQL that names them."),
  schemas: setting(ownFile, `The schema snapshot. Default: ${DEFAULT_SCHEMAS_FILE}.`),
  fail_on: setting(v.picklist(["error", "warning", "never"]), "The least severity that fails a check. Default: error."),
  severity: setting(severities, "The severity of findings, by code."),
  classification: setting(v.array(classificationRule), "Classes of columns, which follow the lineage downstream."),
  sensitive_tags: setting(v.array(name), "DataHub tags that mark a column as sensitive."),
  accept_label: setting(
    name,
    `The pull request label that accepts a deliberate break. Default: ${DEFAULT_ACCEPT_LABEL}.`,
  ),
  datahub: setting(datahubSchema, "How to publish to DataHub."),
  openlineage: setting(openlineage, "How to name datasets and jobs for OpenLineage."),
});
