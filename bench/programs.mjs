// What reading Python, Scala and Java costs: nothing for code without SQL, and little for Airflow's files.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { bareNode, command, row } from "./commands.mjs";
import { printTable, sideBySide } from "./measure.mjs";
import { git, writeRepository } from "./warehouse.mjs";

function applicationFile(index) {
  const path = `app/part_${index % 100}/service_${index}`;
  const methods = Array.from({ length: 20 }, (_, step) => step);
  if (index % 2 === 0) {
    const functions = methods.map(
      (step) => `def step_${step}(request):\n    return {"total": request.count * ${step}, "note": "step ${step}"}\n`,
    );
    return { path: `${path}.py`, text: `from app.part_0 import service_0\n\n${functions.join("\n")}` };
  }
  const body = methods.map((step) => `  int step${step}(Request request) { return request.count() * ${step}; }\n`);
  return { path: `${path}.java`, text: `package app;\n\nclass Service${index} {\n${body.join("")}}\n` };
}

function dagFile(index) {
  let text = `from datetime import datetime, timedelta
from airflow import DAG
from airflow.providers.apache.hive.operators.hive import HiveOperator
from settings import MART, STAGE

dag = DAG("load_${index}", start_date=datetime(2024, 1, 1), default_args={"retries": 2, "retry_delay": timedelta(minutes=5)})
`;
  for (let task = 0; text.length < 10_000; task++) {
    text += `
load_${task} = HiveOperator(
    task_id="load_${task}",
    dag=dag,
    hql=f"""
        INSERT OVERWRITE TABLE {MART}.totals_${index}_${task} PARTITION (day = '{{{{ ds }}}}')
        SELECT o.customer_id, c.country, count(*) AS orders, sum(o.price * o.units - o.discount) AS revenue,
               max(CASE WHEN o.status = 'returned' THEN o.price ELSE 0 END) AS largest_return
        FROM {STAGE}.orders_${index % 50} o
        JOIN {STAGE}.customers c ON c.id = o.customer_id
        WHERE o.day = '{{{{ ds }}}}' AND o.channel = ${task}
        GROUP BY o.customer_id, c.country
    """,
)
${task > 0 ? `load_${task - 1} >> load_${task}` : ""}
`;
  }
  return { path: `dags/load_${index}.py`, text };
}

const settings = { path: "dags/settings.py", text: 'MART = "mart"\nSTAGE = "stage"\n' };
const many = (count, fileAt) => Array.from({ length: count }, (_, index) => fileAt(index));

export function benchPrograms(scratch) {
  const [application, airflow] = ["application", "airflow"].map((name) => join(scratch, name));
  writeRepository(application, [...many(10_000, applicationFile), settings, dagFile(0)]);
  writeRepository(airflow, [...many(500, dagFile), settings]);

  const hook = command(application, "diff", "--staged");
  const edit = () => {
    for (const { path } of many(2, applicationFile)) appendFileSync(join(application, path), "\n");
    git(application, "add", ...many(2, applicationFile).map(({ path }) => path));
  };
  edit();
  // The first run fills the cache.
  hook.measure();
  const show = command(airflow, "show");
  printTable(
    "Programs",
    ["measure", "ours", "baseline", "ratio", "goal"],
    [
      row(
        "`diff --staged`, code without SQL among 10,000 such files, against `node -e 0`",
        sideBySide(31, [{ ...hook, prepare: edit }, bareNode]),
        2.5,
      ),
      row("`show` on 500 Airflow files of 10 kB, against `node -e 0`", sideBySide(11, [show, bareNode]), 100),
    ],
  );
}
