// Column lineage against other tools: first as whole processes, which is what a user waits for, then warmed up.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { analyze } from "../dist/index.js";
import { against, duration, printTable, run, sideBySide } from "./measure.mjs";
import { warehouseFiles } from "./warehouse.mjs";

const SQLGLOT = { name: "sqlglot", requirements: ["sqlglot[c]==30.35.0"] };

const ROUNDS = 5;

// We always read the DDL on the clock. `schemas` says how the peer comes by them. `goal` is for the warm passes.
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
export function casesWorkload(path) {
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

export function workloadOf(texts) {
  const statements = texts.flatMap(statementsIn);
  const matching = (start) => statements.filter((statement) => start.test(statement));
  return { title: "generated warehouse", jobs: [{ ddl: matching(/^CREATE/), statements: matching(/^(INSERT|WITH)/) }] };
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

/** A tool on some jobs, as a function from `once` or `warm` to what its process printed. */
function runner(file, jobs, program, ...args) {
  writeFileSync(file, JSON.stringify(jobs));
  const env = { ...process.env, DATAHUB_TELEMETRY_ENABLED: "false" };
  return (mode) =>
    JSON.parse(
      run(program, [...args, mode, file], { env })
        .stdout.trim()
        .split("\n")
        .at(-1),
    );
}

/** With expected sources, the jobs that have them all right. Without, the statements that got an answer. */
function accuracy(jobs, answers) {
  const same = (found = [], wanted) => [...new Set(found)].sort().join() === wanted.toSorted().join();
  const marks = jobs.flatMap(({ columns }, index) =>
    columns
      ? answers[index].every(
          (answer) => answer && Object.entries(columns).every(([name, wanted]) => same(answer[name], wanted)),
        )
      : answers[index].map(Boolean),
  );
  const good = marks.filter(Boolean).length;
  return `${good} ${jobs[0].columns ? "exact" : "answered"} (${((100 * good) / marks.length).toFixed(1)}%)`;
}

function pythonFor({ name, requirements }) {
  const script = 'source .ci/tools.sh; need_python "$@"';
  return run("bash", ["-c", script, "bash", `bench-${name}`, ...requirements]).stdout.trim();
}

/** A whole process that reads the DDL and traces every statement. */
export function sqlglotOn(scratch, jobs) {
  const textOnly = jobs.map(({ ddl, statements }) => ({ ddl, statements }));
  const peer = runner(join(scratch, "theirs.json"), textOnly, pythonFor(SQLGLOT), "bench/peers/run.py", SQLGLOT.name);
  const answers = peer("once").answers.flat();
  if (answers.filter(Boolean).length < 0.9 * answers.length) throw new Error("sqlglot gave up on too much to compare.");
  return { measure: () => peer("once") };
}

function compare(scratch, { title, jobs }, { name, requirements, schemas, goal }) {
  const python = pythonFor({ name, requirements });
  const peer = (work) => runner(join(scratch, "theirs.json"), work, python, "bench/peers/run.py", name);
  const ours = (work) => runner(join(scratch, "ours.json"), work, process.execPath, "bench/peers/run.mjs");
  const textOnly = jobs.map(({ ddl, statements }) => ({ ddl, statements }));
  let tools = [ours(textOnly), peer(schemas === "reads the DDL" ? textOnly : jobs.map(withoutDdl))];
  const answers = tools.map((tool) => tool("once").answers);
  if (schemas === "none") {
    // It takes no schemas, so for the time both get the statements alone, and only those that it reads.
    const shared = jobs
      .map((job, index) => job.statements.filter((_, at) => answers[1][index][at]))
      .filter((statements) => statements.length > 0)
      .map((statements) => ({ ddl: [], schemas: {}, statements }));
    tools = [ours(shared), peer(shared)];
  }
  const whole = sideBySide(
    ROUNDS,
    tools.map((tool) => ({ measure: () => tool("once") })),
  );
  const warm = tools.map((tool) => tool("warm").milliseconds);
  const label = [title, `\`${requirements[0]}\``, schemas];
  const verdict = goal === undefined ? "" : against(`${goal}×`, warm[1] / warm[0] >= goal);
  return {
    whole: [...label, ...timeCells(whole), ...answers.map((each) => accuracy(jobs, each))],
    warm: [...label, ...timeCells(warm), verdict],
  };
}

function withoutDdl({ schemas, statements }) {
  return { schemas, statements };
}

function timeCells([our, their]) {
  return [duration(our), duration(their), `${(their / our).toFixed(1)}×`];
}

export async function benchPeers(scratch, { cases, tpcds, peer }) {
  const given = [cases && casesWorkload(cases), tpcds && tpcdsWorkload(tpcds)].filter(Boolean);
  const peers = PEERS.filter(({ name }) => peer?.includes(name) ?? true);
  const rows = [];
  for (const { title, jobs } of given.length > 0 ? given : [workloadOf(warehouseFiles(100).map(({ text }) => text))]) {
    const work = { title, jobs: await Promise.all(jobs.map(withSchemas)) };
    rows.push(...peers.map((each) => compare(scratch, work, each)));
  }
  const header = ["workload", "peer", "its schemas", "ours", "theirs", "theirs ÷ ours"];
  printTable(
    "Peers, as whole processes",
    [...header, "our accuracy", "theirs"],
    rows.map(({ whole }) => whole),
  );
  printTable(
    "Peers, warmed up and without start-up",
    [...header, "goal"],
    rows.map(({ warm }) => warm),
  );
}
