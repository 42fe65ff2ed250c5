// Runs each *.test.ts under test/ in a process of its own, or with --browser each *.browser.ts, which needs Chromium and Firefox.
// Other arguments keep only the paths that contain one of them.
// uvu exits 0 when a hook throws or `run()` is missing, so a file passes only if its own totals say so.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs, stripVTControlCharacters } from "node:util";
import { build } from "esbuild";
import pLimit from "p-limit";

const FILE_TIMEOUT_MS = 600_000;

const { values, positionals: filters } = parseArgs({ allowPositionals: true, options: { browser: { type: "boolean" } } });
const ending = values.browser ? ".browser.ts" : ".test.ts";
const files = readdirSync("test", { recursive: true })
  .map((path) => join("test", path))
  .filter((path) => path.endsWith(ending) && (filters.length === 0 || filters.some((part) => path.includes(part))))
  .sort();

// Started from a git hook, the tests would otherwise work on this repository's index.
// Extra certificates, which no test needs, triple the time that each Node process takes to start.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(GIT_|GITHUB_|DATAHUB_|NODE_EXTRA_CA)/.test(name)));

/** Tests find their data from their own place, which compiling moves. */
const keepingPlaces = {
  name: "keep import.meta.url",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path))),
      loader: "ts",
    })),
};

// Compiled once for all: loading the source through tsx would cost each process two seconds.
const outdir = join(".cache", `tests-${process.pid}`);
process.on("exit", () => rmSync(outdir, { recursive: true, force: true }));
const asModules = { bundle: true, splitting: true, format: "esm", platform: "node", packages: "external" };
// Node cannot load this package's ES modules, whose imports have no extensions.
const alias = { "jsonc-parser": "./node_modules/jsonc-parser" };
await build({ ...asModules, alias, entryPoints: files, outdir, outbase: ".", plugins: [keepingPlaces], logLevel: "error" });

function execute(file) {
  return new Promise((resolve) => {
    const options = { env, timeout: FILE_TIMEOUT_MS, maxBuffer: 1 << 28 };
    execFile(process.execPath, [join(outdir, file.replace(/ts$/, "js"))], options, (error, stdout, stderr) => {
      resolve({ exitedCleanly: error === null, output: stripVTControlCharacters(stdout + stderr) });
    });
  });
}

function everySuiteRuns(file) {
  const source = readFileSync(file, "utf8");
  return [...source.matchAll(/(\w+) = suite\b/g)].every(([, name]) => source.includes(`${name}.run()`));
}

async function runFile(file) {
  const start = Date.now();
  const { exitedCleanly, output } = await execute(file);
  const count = (label) => Number(new RegExp(`^\\s*${label}:\\s+(\\d+)$`, "m").exec(output)?.[1] ?? 0);
  const passed = count("Passed");
  const notPassed = count("Total") - passed + count("Skipped");
  const ok = exitedCleanly && passed > 0 && notPassed === 0 && everySuiteRuns(file);
  console.log(ok ? `ok    ${file} (${passed}, ${Math.round((Date.now() - start) / 1000)} s)` : `FAIL  ${file}\n${output}`);
  return { passed, failed: ok ? 0 : Math.max(notPassed, 1) };
}

const results = await pLimit(availableParallelism()).map(files, runFile);
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log(`${total("passed")} passed, ${total("failed")} failed`);
if (total("passed") === 0 || total("failed") > 0) process.exitCode = 1;
