// npm run bench -- [peers] [commands] [log] [programs] [shapes] [dbt] [--cases FILE.jsonl] [--tpcds HIVE_TESTBENCH] [--peer NAME]
// Prints the tables of docs/performance.md, and exits 1 if a goal is missed.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { benchCommands } from "./commands.mjs";
import { benchDbt } from "./dbt.mjs";
import { benchLog } from "./log.mjs";
import { benchPeers } from "./peers.mjs";
import { benchPrograms } from "./programs.mjs";
import { benchShapes } from "./shapes.mjs";

const sections = new Map([
  ["peers", benchPeers],
  ["commands", benchCommands],
  ["log", benchLog],
  ["programs", benchPrograms],
  ["shapes", benchShapes],
  ["dbt", benchDbt],
]);
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { cases: { type: "string" }, tpcds: { type: "string" }, peer: { type: "string", multiple: true } },
});
const unknown = positionals.find((name) => !sections.has(name));
if (unknown) throw new Error(`There is no section ${unknown}. Choose from ${[...sections.keys()].join(", ")}.`);

// Loading extra certificates triples the start of `node -e 0`, which would flatter every ratio against it.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
const scratch = mkdtempSync(join(tmpdir(), "lineage-delta-bench-"));
try {
  for (const name of positionals.length > 0 ? positionals : sections.keys()) await sections.get(name)(scratch, values);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
