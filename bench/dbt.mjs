// A dbt project of 600 models: `show` against `dbt parse`, and the hook against Node's own start.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bareNode, command, dropCache, row } from "./commands.mjs";
import { printTable, run, sideBySide } from "./measure.mjs";
import { git, writeRepository } from "./warehouse.mjs";

const DOMAINS = 20;
const COLUMNS = Array.from({ length: 12 }, (_, index) => `value_${index}`);

const staging = (domain, n) => `with source as (select * from {{ source('${domain}', 'table_${n}') }})
select id, cast(updated as {{ dbt.type_timestamp() }}) as updated_at,
  ${COLUMNS.map((name) => `{{ cleaned('raw_${name}') }} as ${name}`).join(",\n  ")}
from source
where not deleted
`;

const joined = (left, right) => `{{ config(materialized='incremental', unique_key='id') }}
with l as (select * from {{ ref('${left}') }}), r as (select * from {{ ref('${right}') }})
select l.id, l.updated_at
{% for n in range(${COLUMNS.length}) %}
  , coalesce(l.value_{{ n }}, 0) + r.value_{{ n }} * {{ var('rate') }} as value_{{ n }}
{% endfor %}
from l left join r on r.id = l.id
{% if is_incremental() %} where l.updated_at > (select max(updated_at) from {{ this }}) {% endif %}
`;

const mart = (parent) => `select {{ all_but(ref('${parent}'), 'value_0') }}, sum(value_0) over () as total
from {{ ref('${parent}') }}
`;

/** Each domain has 15 staging models, 10 that join two, and 5 marts, with a property file that tests and describes all. */
function domainFiles(domain) {
  const models = new Map();
  const name = (layer, n) => `${layer}_${domain}_${n}`;
  for (let n = 0; n < 15; n++) models.set(name("stg", n), staging(domain, n));
  for (let n = 0; n < 10; n++)
    models.set(name("int", n), joined(name(n < 5 ? "stg" : "int", n % 5), name("stg", n + 5)));
  for (let n = 0; n < 5; n++) models.set(name("mart", n), mart(name("int", n + 5)));
  const described = COLUMNS.slice(1).map(
    (column) => `      - name: ${column}\n        description: The ${column} of the row.\n`,
  );
  const entries = [...models.keys()].map(
    (model) =>
      `  - name: ${model}\n    columns:\n      - name: id\n        data_tests: [unique, not_null]\n${described.join("")}`,
  );
  const tables = Array.from({ length: 15 }, (_, n) => `      - name: table_${n}\n`);
  return [
    ...[...models].map(([model, text]) => ({ path: `models/${domain}/${model}.sql`, text })),
    {
      path: `models/${domain}/schema.yml`,
      text: `sources:\n  - name: ${domain}\n    tables:\n${tables.join("")}models:\n${entries.join("")}`,
    },
  ];
}

function projectFiles() {
  const macros = `{% macro cleaned(column) %}nullif({{ column }}, -1){% endmacro %}
{% macro all_but(relation, name) %}{{ adapter.get_columns_in_relation(relation) | map(attribute='name') | reject('eq', name) | join(', ') }}{% endmacro %}
`;
  return [
    { path: ".gitignore", text: "target\nlogs\n.user.yml\n" },
    { path: "lineage-delta.yml", text: "dialect: duckdb\n" },
    { path: "dbt_project.yml", text: "name: big\nconfig-version: 2\nprofile: big\nvars: { rate: 2 }\n" },
    { path: "profiles.yml", text: "big: { target: prod, outputs: { prod: { type: duckdb, path: ':memory:' } } }\n" },
    { path: "macros/all.sql", text: macros },
    ...Array.from({ length: DOMAINS }, (_, n) => domainFiles(`d${n}x`)).flat(),
  ];
}

export function benchDbt(scratch) {
  const cwd = join(scratch, "dbt");
  writeRepository(cwd, projectFiles());
  const install = "source .ci/tools.sh; need_python dbt --only-binary :all: dbt-core==1.10.23 dbt-duckdb==1.12.0";
  const dbt = join(dirname(run("bash", ["-c", install]).stdout.trim()), "dbt");
  const env = {
    ...process.env,
    DO_NOT_TRACK: "1",
    DBT_SEND_ANONYMOUS_USAGE_STATS: "false",
    DBT_VERSION_CHECK: "false",
  };
  const parse = (...flags) => ({ measure: () => run(dbt, ["--quiet", "parse", ...flags], { cwd, env }) });
  const fresh = { ...command(cwd, "show"), prepare: () => dropCache(cwd) };
  const [first, cold, again, warm] = sideBySide(5, [fresh, parse("--no-partial-parse"), command(cwd, "show"), parse()]);
  const rows = [
    row("`show`, against `dbt parse` in a fresh clone", [first, cold], 1 / 10),
    row("the same, each with its cache and no edit", [again, warm]),
  ];

  const path = "models/d7x/stg_d7x_0.sql";
  writeFileSync(join(cwd, path), readFileSync(join(cwd, path), "utf8").replace("as value_3", "* 2 as value_3"));
  git(cwd, "add", path);
  const hook = command(cwd, "diff", "--staged");
  if (
    !run(process.execPath, [join(process.cwd(), "dist/cli.js"), "diff", "--staged"], { cwd }).stdout.includes(
      "mart_d7x_0",
    )
  )
    throw new Error("The edit was not followed.");
  let edits = 0;
  const editAgain = (file, comment) => () => {
    appendFileSync(join(cwd, file), `${comment} ${edits++}\n`);
    git(cwd, "add", file);
  };
  rows.push(
    row(
      "`diff --staged`, a new edit to one model, against `node -e 0`",
      sideBySide(21, [{ ...hook, prepare: editAgain(path, "--") }, bareNode]),
      10,
    ),
  );
  rows.push(
    row(
      "the same with an edit to a property file",
      sideBySide(5, [{ ...hook, prepare: editAgain("models/d7x/schema.yml", "#") }, bareNode]),
    ),
  );
  printTable("A dbt project of 600 models", ["measure", "ours", "baseline", "ratio", "goal"], rows);
}
