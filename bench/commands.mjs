// The commands as a user runs them, start-up included, on the generated warehouses of ../shared/warehouse.mjs.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { against, duration, printTable, run, sideBySide } from "./measure.mjs";
import { casesWorkload, sqlglotOn, workloadOf } from "./peers.mjs";
import { git } from "./warehouse.mjs";

const CLI = resolve("dist/cli.js");
const SHARED = resolve("../shared");
/** A job with three layers downstream of it, and an edit that changes its lineage. */
const EDIT = { path: "area0/stg/t3.sql", from: "a.measure_0 AS", to: "a.measure_0 + a.measure_1 AS" };
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

export const command = (cwd, ...args) => ({
  measure: () => run(process.execPath, [CLI, ...args], { cwd, mayFind: true, stdio: ["ignore", "ignore", "pipe"] }),
});
export const bareNode = { measure: () => run(process.execPath, ["-e", "0"]) };

export function dropCache(folder) {
  rmSync(join(folder, ".git", "lineage-delta"), { recursive: true, force: true });
}

export function row(measure, [time, baseline], most) {
  const ratio = time / baseline;
  return [
    measure,
    duration(time),
    duration(baseline),
    `${ratio.toFixed(2)}×`,
    most === undefined ? "" : against(`at most ${+most.toFixed(2)}×`, ratio <= most),
  ];
}

function warehouseOf(scratch, files) {
  const folder = join(scratch, `warehouse-${files}`);
  run(process.execPath, [join(SHARED, "warehouse.mjs"), folder, String(files)]);
  return folder;
}

function hookRows(scratch, folder) {
  const hook = command(folder, "diff", "--staged");
  writeFileSync(join(folder, "NOTES.md"), "No SQL here.\n");
  git(folder, "add", "NOTES.md");
  const rows = [row("the hook with no SQL staged", sideBySide(31, [hook, bareNode]), 2)];

  const edited = join(folder, EDIT.path);
  writeFileSync(edited, readFileSync(edited, "utf8").replace(EDIT.from, EDIT.to));
  git(folder, "add", EDIT.path);
  if (!run(process.execPath, [CLI, "diff", "--staged"], { cwd: folder }).stdout.includes("app.area0_t3"))
    throw new Error("The edit was not followed downstream.");
  let edits = 0;
  const editAgain = () => {
    // As in daily use, HEAD has moved on since the cache was written.
    appendFileSync(join(folder, "NOTES.md"), "More.\n");
    git(folder, "commit", "--quiet", "--message=Add a note", "NOTES.md");
    appendFileSync(edited, `-- ${edits++}\n`);
    git(folder, "add", EDIT.path);
  };
  rows.push(row("the hook on a new edit", sideBySide(15, [{ ...hook, prepare: editAgain }, bareNode]), 4));
  rows.push(
    row("the first hook, with no cache", sideBySide(7, [{ ...hook, prepare: () => dropCache(folder) }, bareNode]), 25),
  );

  git(folder, "commit", "--quiet", "--message=Change one job");
  const clone = join(scratch, "clone");
  const prepare = () => {
    rmSync(clone, { recursive: true, force: true });
    git(scratch, "clone", "--quiet", "--no-local", folder, clone);
  };
  const fresh = sideBySide(7, [{ ...command(clone, "diff", "HEAD~1", "HEAD"), prepare }, bareNode]);
  return [...rows, row("`diff BASE HEAD` in a fresh clone", fresh, 25)];
}

/** The time and the peak memory of one run, with Node's default heap. */
function costOf(cwd, args) {
  const start = performance.now();
  const { stderr } = run(process.execPath, ["--import", PRINT_PEAK, CLI, ...args], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  return { time: performance.now() - start, megabytes: (Number(/peak (\d+)/.exec(stderr)[1]) * 1024) / 1e6 };
}

function memoryCells({ megabytes }, most) {
  return [`${Math.round(megabytes)} MB`, against(`at most ${most} MB`, megabytes <= most)];
}

function sizeRows(scratch, large, huge) {
  const rowsOf = (name, args, most) => {
    const [ofLarge, ofHuge] = [large, huge].map((folder) => costOf(folder, args));
    const growth = ofHuge.time / ofLarge.time;
    return [
      [name, "10,000", duration(ofLarge.time), "", ...memoryCells(ofLarge, most)],
      [
        name,
        "100,000",
        `${duration(ofHuge.time)} (${growth.toFixed(1)}×)`,
        against("at most 11×", growth <= 11),
        ...memoryCells(ofHuge, 2000),
      ],
    ];
  };
  const formatRow = (format) => {
    const cost = costOf(large, ["show", "--format", format]);
    return [`\`show --format ${format}\``, "10,000", duration(cost.time), "", ...memoryCells(cost, 1000)];
  };
  return [
    ...rowsOf("`show`", ["show"], 300),
    ...rowsOf("`publish --output`", ["publish", "--output", join(scratch, "proposals.json")], 1000),
    ...["json", "html"].map(formatRow),
  ];
}

function peerRows(scratch, small) {
  const peerRow = (measure, ours, { jobs }, least) => {
    const [our, their] = sideBySide(5, [ours, sqlglotOn(scratch, jobs)]);
    const cells = [duration(our), duration(their), `${(their / our).toFixed(1)}×`];
    return [measure, ...cells, against(`at least ${least}×`, their / our >= least)];
  };
  const cases = join(SHARED, "corpus", "hive-lineage.jsonl");
  const score = { measure: () => run(process.execPath, [join(SHARED, "score.mjs"), cases]) };
  const paths = readdirSync(small, { recursive: true }).filter((path) => path.endsWith(".sql"));
  const texts = paths.map((path) => readFileSync(join(small, path), "utf8"));
  return [
    peerRow("`score.mjs` on the 981 Hive cases", score, casesWorkload(cases), 5),
    peerRow("`show` on 1,000 files", command(small, "show"), workloadOf(texts), 15),
  ];
}

export function benchCommands(scratch) {
  const [small, large] = [1000, 10_000].map((files) => warehouseOf(scratch, files));
  const show = row("`show`", sideBySide(5, [command(large, "show"), bareNode]), 100);
  const rows = [...hookRows(scratch, large), show];
  printTable("Among 10,000 files", ["measure", "ours", "`node -e 0`", "ratio", "goal"], rows);
  printTable("Against sqlglot", ["measure", "ours", "sqlglot", "times faster", "goal"], peerRows(scratch, small));
  const sizes = sizeRows(scratch, large, warehouseOf(scratch, 100_000));
  printTable("Large repositories", ["command", "files", "time", "goal", "peak memory", "goal"], sizes);
}
