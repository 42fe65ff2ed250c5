// Column lineage against other tools. Each runs in a process of its own, warmed up, with imports left out of the time.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { analyze } from "../dist/index.js";
import { against, duration, printTable, run } from "./measure.mjs";
import { warehouseFiles } from "./warehouse.mjs";

const SQLGLOT = { name: "sqlglot", requirements: ["sqlglot[c]==30.35.0"] };

// We always read the DDL on the clock. `schemas` says how the peer comes by them.
const PEERS = [
  { ...SQLGLOT, schemas: "reads the DDL", goal: 20 },
  { ...SQLGLOT, schemas: "handed over" },
  {
    name: "datahub",
    requirements: ["acryl-datahub[sql-parser]==1.7.0.19", "sqlparse"],
    schemas: "handed over",
    goal: 50,
  },
  { name: "sqllineage", requirements: ["sqllineage==1.5.9"], schemas: "handed over", goal: 50 },
  { name: "openlineage", requirements: ["openlineage-sql==1.56.0"], schemas: "none", goal: 1 },
];

// A workload is a list of jobs: some DDL, the statements that rely on it, and the expected sources if there are any.
function casesWorkload(path) {
  const jobs = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const { sql, columns } = JSON.parse(line);
      const statements = sql.split(/\n;\n/).filter((statement) => statement.trim());
      return { ddl: statements.slice(0, -1), statements: statements.slice(-1), columns };
    });
  return { title: basename(path), jobs };
}

function statementsIn(text) {
  return text
    .replace(/^\s*--.*$/gm, "")
    .split(/;\s*$/m)
    .map((statement) => statement.trim());
}

function tpcdsWorkload(testbench) {
  const read = (...path) =>
    statementsIn(readFileSync(join(testbench, ...path), "utf8").replaceAll("${LOCATION}", "/data"));
  const ddl = read("ddl-tpcds", "text", "alltables.sql").filter((statement) => /^create external/i.test(statement));
  const queries = readdirSync(join(testbench, "sample-queries-tpcds")).filter((name) => /^query.*\.sql$/.test(name));
  const statements = queries
    .flatMap((name) => read("sample-queries-tpcds", name))
    .filter((statement) => /^(select|with|\()/i.test(statement));
  return {
    title: "TPC-DS",
    jobs: [{ ddl, statements: statements.map((query, index) => `CREATE TABLE result_${index} AS ${query}`) }],
  };
}

function generatedWorkload() {
  const statements = warehouseFiles(100).flatMap(({ text }) => statementsIn(text));
  const matching = (start) => statements.filter((statement) => statement.startsWith(start));
  return { title: "generated warehouse", jobs: [{ ddl: matching("CREATE"), statements: matching("INSERT") }] };
}

async function withSchemas(job) {
  const { datasets } = await analyze([{ path: "ddl.sql", text: job.ddl.join("\n;\n") }]);
  const columnsOf = ({ columns }) => Object.fromEntries(columns.map(({ name, type }) => [name, type ?? "string"]));
  return {
    ...job,
    schemas: Object.fromEntries(
      datasets.filter(({ complete }) => complete).map((table) => [table.name, columnsOf(table)]),
    ),
  };
}

function timed(scratch, jobs, program, ...args) {
  const file = join(scratch, "jobs.json");
  writeFileSync(file, JSON.stringify(jobs));
  const env = { ...process.env, DATAHUB_TELEMETRY_ENABLED: "false", PYTHONDONTWRITEBYTECODE: "1" };
  return JSON.parse(
    run(program, [...args, file], { env })
      .stdout.trim()
      .split("\n")
      .at(-1),
  );
}

/** With expected sources, the share of jobs that have them all right. Without, the share of statements that got an answer. */
function accuracy(jobs, answers) {
  const same = (found = [], wanted) => [...new Set(found)].sort().join() === wanted.toSorted().join();
  const marks = jobs.flatMap(({ columns }, index) =>
    columns
      ? answers[index].every(
          (answer) => answer && Object.entries(columns).every(([name, wanted]) => same(answer[name], wanted)),
        )
      : answers[index].map(Boolean),
  );
  return `${((100 * marks.filter(Boolean).length) / marks.length).toFixed(1)}% ${jobs[0].columns ? "exact" : "answered"}`;
}

function compare(scratch, { title, jobs }, { name, requirements, schemas, goal }) {
  const python = run("bash", [
    "-c",
    'source .ci/tools.sh; need_python "$@"',
    "bash",
    `bench-${name}`,
    ...requirements,
  ]).stdout.trim();
  const peer = (work) => timed(scratch, work, python, "bench/peers/run.py", name);
  const ours = (work) => timed(scratch, work, process.execPath, "bench/peers/run.mjs");
  const given = schemas === "reads the DDL" ? jobs.map(({ ddl, statements }) => ({ ddl, statements })) : jobs;
  let [their, our] = [peer(given), ours(jobs)];
  const accuracies = [accuracy(jobs, our.answers), accuracy(jobs, their.answers)];
  if (schemas === "none") {
    // It takes no schemas, so for the time both get the statements alone, and only those that it reads.
    const shared = jobs.map((job, index) => ({
      ddl: [],
      schemas: {},
      statements: job.statements.filter((_, at) => their.answers[index][at]),
    }));
    [their, our] = [peer, ours].map((tool) => tool(shared.filter(({ statements }) => statements.length > 0)));
  }
  const ratio = their.milliseconds / our.milliseconds;
  const times = [duration(our.milliseconds), duration(their.milliseconds), `${ratio.toFixed(1)}×`];
  const verdict = goal === undefined ? "" : against(`${goal}×`, ratio >= goal);
  return [title, `\`${requirements[0]}\``, schemas, ...times, verdict, ...accuracies];
}

export async function benchPeers(scratch, { cases, tpcds, peer }) {
  const given = [cases && casesWorkload(cases), tpcds && tpcdsWorkload(tpcds)].filter(Boolean);
  const peers = PEERS.filter(({ name }) => peer?.includes(name) ?? true);
  const rows = [];
  for (const { title, jobs } of given.length > 0 ? given : [generatedWorkload()]) {
    const work = { title, jobs: await Promise.all(jobs.map(withSchemas)) };
    rows.push(...peers.map((each) => compare(scratch, work, each)));
  }
  printTable(
    "Peers",
    ["workload", "peer", "its schemas", "ours", "theirs", "faster by", "goal", "our accuracy", "theirs"],
    rows,
  );
}
