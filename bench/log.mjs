// `log` through 250 commits of a repository of 1,000 files, against one `show`.
import { join, resolve } from "node:path";
import { command, row } from "./commands.mjs";
import { printTable, run, sideBySide } from "./measure.mjs";
import { git, warehouseFiles, writeRepository } from "./warehouse.mjs";

const COMMITS = 250;
const GOAL = 5;

/** Each changes the lineage: of one column, or of all the rows. */
const EDITS = [
  (text, number) => text.replace("  base.metric_0", `  base.metric_0 + ${number}`),
  (text, number) => text.replace("WHERE ", `WHERE base.entry_id <> ${number} AND `),
  (text) => text.replace("  base.metric_4", "  base.metric_4 - base.metric_1"),
];

/** Every commit edits a job, and the jobs are spread evenly over the domains and the tiers. */
export function writeHistory(folder) {
  const files = warehouseFiles(1000);
  writeRepository(folder, files);
  const jobs = files.filter(({ text }) => text.includes("INSERT"));
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = Array.from({ length: COMMITS }, (_, number) => {
    const job = jobs[(number * 137) % jobs.length];
    job.text = EDITS[number % EDITS.length](job.text, number + 1);
    return [
      `commit refs/heads/main\ncommitter bench <bench@example.com> ${2e9 + number} +0000\n${data(`Edit ${job.path}`)}`,
      number === 0 ? "from refs/heads/main^0\n" : "",
      `M 100644 inline ${job.path}\n${data(job.text)}`,
    ].join("");
  });
  run("git", ["fast-import", "--quiet"], { cwd: folder, input: commits.join("") });
  git(folder, "reset", "--quiet", "--hard");
}

export function benchLog(scratch) {
  const folder = join(scratch, "history");
  writeHistory(folder);
  const range = `HEAD~${COMMITS}..`;
  const { stdout } = run(process.execPath, [resolve("dist/cli.js"), "log", range, "--format", "json"], { cwd: folder });
  if (JSON.parse(stdout).length !== COMMITS) throw new Error("Not every commit was listed.");

  const upstream = command(folder, "log", "serving_d0.part_0.metric_0", "--upstream", range);
  const [all, followed, show] = sideBySide(5, [command(folder, "log", range), upstream, command(folder, "show")]);
  printTable(
    "History",
    ["measure", "ours", "baseline", "ratio", "goal"],
    [
      row(`\`log\` of ${COMMITS} commits among 1,000 files, against \`show\``, [all, show], GOAL),
      row("the same for one column, with `--upstream`", [followed, show], GOAL),
    ],
  );
}
