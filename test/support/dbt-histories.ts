import fc from "fast-check";

const NAMES = ["m0", "m1", "m2", "m3", "m4", "m5"];
const column = fc.constantFrom("a", "a", "b", "c");

/** A model reads only those before it. */
function model(index) {
  const parent = fc.constantFrom("source('raw', 's')", "ref('seeded')", ...NAMES.slice(0, index).flatMap((name) => [`ref('${name}')`, `ref('${name}')`]));
  const config = fc.constantFrom("", "", "", "", "materialized='ephemeral'", "materialized='incremental'", `alias='other${index}'`, "enabled=var('on')");
  return fc.tuple(parent, config, column, fc.nat(6)).map(([from, settings, name, form]) => {
    const items = ["a, b, c", "*", `a, {{ calc('${name}') }} as b, c`, "a, {{ var('chosen') }} as b", `{{ dbt_utils.star(${from}, except=['${name}']) }}`, `a, {{ each(${from}) }}`, `${name} as a, b, c`][form];
    return `{{ config(${settings}) }}\nselect ${items} from {{ ${from} }} {% if is_incremental() %} where a not in (select a from {{ this }}) {% endif %}`;
  });
}

const name = fc.constantFrom(...NAMES);
const FILES = {
  ...Object.fromEntries(NAMES.map((each, index) => [`models/${each}.sql`, fc.option(model(index), { freq: 10 })])),
  "macros/calc.sql": fc.tuple(fc.constantFrom("", "\n"), fc.constantFrom("1", "2", "b", "c")).map(([gap, term]) => `${gap}{% macro calc(x) %}{{ x }} + ${term}{% endmacro %}`),
  // Its edit shows only once the columns are known.
  "macros/each.sql": column.map((left) => `{% macro each(r) %}{% for c in adapter.get_columns_in_relation(r) %}{{ 0 if c.name == '${left}' else c.name }} as {{ c.name }}2, {% endfor %} b{% endmacro %}`),
  "dbt_project.yml": fc.tuple(column, fc.boolean(), name).map(([chosen, on, moved]) => `name: p\nvars: { chosen: ${chosen}, "on": ${on} }\nmodels: { p: { ${moved}: { +schema: x } } }`),
  "models/sources.yml": fc.constantFrom("s", "t").map((identifier) => `sources: [{ name: raw, tables: [{ name: s, identifier: ${identifier} }] }]`),
  "models/properties.yml": fc.option(fc.tuple(name, column, name, name).map(([tested, key, renamed, exposed]) =>
    `models:\n- { name: ${tested}, description: "{{ doc('d') }}", columns: [{ name: ${key}, tests: [unique] }] }\n- { name: ${renamed}, config: { alias: from_yaml } }\n` +
    `exposures: [{ name: e, depends_on: ["ref('${exposed}')"] }]`)),
  // It may describe the same model or source as the others do.
  "models/more.yml": fc.option(fc.oneof(name.map((off) => `models: [{ name: ${off}, config: { schema: y } }]`), fc.constant("sources: [{ name: raw, schema: z, tables: [{ name: s }] }]"), name.map((broken) => `models: [${broken}`))),
  "models/docs.md": column.map((text) => `{% docs d %}${text}{% enddocs %}`),
  "seeds/seeded.csv": fc.option(fc.constantFrom("a,b,c\n", "a,b,c\n1,2,3\n", "a,b\n"), { freq: 10 }),
  "ddl/raw.sql": fc.constantFrom("a INT, b INT, c INT", "a INT, b INT, c INT, d INT", "a INT, c INT").map((columns) => `CREATE TABLE raw.s (${columns})`),
  "tests/t.sql": fc.option(fc.tuple(name, column).map(([tested, key]) => `select ${key} from {{ ref('${tested}') }}`)),
};

const edit = fc.oneof(...Object.entries(FILES).map(([path, text]) => text.map((content) => ({ [path]: content }))));

/** Commits of a dbt project: all its files, and then edits to its models, macros, variables and YAML. */
export const dbtHistories = fc
  .tuple(fc.record(FILES), fc.array(edit, { minLength: 5, maxLength: 7 }))
  .map(([first, edits]) => [{ "lineage-delta.yml": "dialect: spark\ndefault_database: an\n", ...first }, ...edits]);
