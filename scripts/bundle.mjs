// Builds dist/, which is committed because GitHub runs an Action straight from its repository.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { toJsonSchema } from "@valibot/to-json-schema";
import { build, transform } from "esbuild";
import { tsImport } from "tsx/esm/api";
import { declarationsOf } from "./declarations.mjs";
import { indexedArrays } from "./indexed-arrays.mjs";
import { bundleMapPage } from "./map-page.mjs";
import { noticesOf } from "./notices.mjs";

const entryPoints = {
  index: "./src/index.ts",
  program: "./src/cli/program.ts",
  hook: "./src/cli/hook.ts",
  action: "./src/github/main.ts",
};
const forNode = { minify: true, platform: "node", target: "node20", logLevel: "warning" };
const toCommonJs = { ...forNode, format: "cjs", supported: { "dynamic-import": false } };

/** esbuild exports through getters, which make a lexer's loop several times slower. No export here is ever reassigned. */
const PLAIN_EXPORTS = "module.exports={__esModule:true,...module.exports};";

/** Keys the cache: two builds from git may have one version number and still read SQL differently. */
function hashOfSources() {
  const sources = readdirSync("src", { recursive: true }).filter((path) => path.endsWith(".ts"));
  const paths = ["package-lock.json", ...sources.map((path) => `src/${path.replaceAll(sep, "/")}`).sort()];
  return paths
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256"))
    .digest("hex")
    .slice(0, 16);
}

const identity = {
  "process.env.LINEAGE_DELTA_VERSION": JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version),
  "process.env.LINEAGE_DELTA_BUILD": JSON.stringify(hashOfSources()),
};

const require = createRequire(import.meta.url);
const wasmFiles = ["web-tree-sitter", "tree-sitter-python", "tree-sitter-scala", "tree-sitter-java"].map((name) =>
  require.resolve(`${name}/${name}.wasm`),
);

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

function patch(name, filter, change) {
  const load = ({ path }) => ({ contents: change(readFileSync(path, "utf8")) });
  return { name, setup: ({ onLoad }) => onLoad({ filter }, load) };
}

/** Outside node_modules, Node prints a warning for `new Buffer`, which Thrift's packages still use. */
const withoutNewBuffer = patch(
  "without-new-buffer",
  /node_modules[\\/](thrift|node-int64)[\\/].*\.js$/,
  (code) => `${code.replaceAll("new Buffer(", "bufferOf(")}
    function bufferOf(from, encoding) { return typeof from === "number" ? Buffer.alloc(from) : Buffer.from(from, encoding); }`,
);

/**
 * A third of the time to walk a tree goes to a field whose name is a number, and to decoding the name "i32".
 * The text is copied to the parser one character at a time.
 */
const quickerNodes = patch("quicker-nodes", /web-tree-sitter\.cjs$/, (code) =>
  code
    .replace(/(?<=var Node = class \{[^]{0,200})\[0\] = 0;/, "")
    .replace(/this\[0\](?= = other;)|\bnode\[0\]/g, (handle) => handle.replace("[0]", ".handle"))
    .replace(
      "stringToUTF16(string, inputBufferAddress, INPUT_BUFFER_SIZE);",
      'Buffer.from(HEAPU8.buffer).write(string, inputBufferAddress, INPUT_BUFFER_SIZE, "utf16le");',
    )
    .replace(
      'function getValue(ptr, type = "i8") {',
      '$& if (type === "i32") return HEAP_DATA_VIEW.getInt32(ptr, true);',
    )
    .replace(
      'function setValue(ptr, value, type = "i8") {',
      '$& if (type === "i32") return HEAP_DATA_VIEW.setInt32(ptr, value, true);',
    ),
);

const ENGINE = ["src/lineage/analyze.ts", "src/sources/sql/extract.ts"];
const REVIEW = [...ENGINE, "src/cli/hook.ts"];

/**
 * esbuild makes a chunk for each set of entry points that share some files, which would be over fifty for the hook.
 * When every entry point imports the whole engine, or the whole review, each of those is one chunk.
 */
const wholeStages = {
  name: "whole-stages",
  setup: ({ onResolve, onLoad }) => {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const file = relative(".", resolve(resolveDir, path)).replaceAll(sep, "/").replace(/\.js$/, ".ts");
      const isEntry = kind === "dynamic-import" || (kind === "entry-point" && path !== entryPoints.program);
      return isEntry && file.startsWith("src/") ? { path: file, namespace: "entry" } : undefined;
    });
    onLoad({ filter: /./, namespace: "entry" }, ({ path }) => {
      const stage = /^src\/(?:sql\/|sources\/|index)/.test(path) ? ENGINE : REVIEW;
      const imports = stage.map((file) => `import "./${file}";`).join("");
      return { contents: `${imports} export * from "./${path}";`, resolveDir: resolve(".") };
    });
  },
};

/** Node starts CommonJS much sooner than ES modules, but esbuild splits only the latter into lazily loaded chunks. */
async function writeCode() {
  const mapPage = await bundleMapPage();
  const { outputFiles, metafile } = await build({
    ...forNode,
    entryPoints,
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    write: false,
    metafile: true,
    plugins: [withoutNewBuffer, quickerNodes, wholeStages, indexedArrays()],
    // Its ES module asks for `import.meta`, which CommonJS lacks.
    alias: { "web-tree-sitter": require.resolve("web-tree-sitter") },
    define: { ...mapPage.define, ...identity },
  });
  await Promise.all(
    outputFiles.map(async ({ path, text }) => {
      const footer = dirname(path).endsWith("chunks") ? PLAIN_EXPORTS : "";
      const { code } = await transform(text, { ...toCommonJs, banner: '"use strict";', footer });
      write(path, code);
    }),
  );
  for (const file of wasmFiles) write(join("dist", "chunks", basename(file)), readFileSync(file));
  write(join("dist", "package.json"), '{ "type": "commonjs" }\n');
  write(join("dist", "THIRD-PARTY-NOTICES.txt"), `${noticesOf([metafile, mapPage.metafile], wasmFiles)}\n`);
}

/** The launcher asks the kinds of file only whether a file may hold SQL, and never loads their readers. */
const withoutReaders = {
  name: "without-readers",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.endsWith(`${sep}kind.ts`) ? { external: true } : undefined,
    ),
};

/** One file, since each further one would cost every commit half a millisecond. */
async function writeLauncher() {
  await build({
    ...toCommonJs,
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: "dist",
    bundle: true,
    external: ["./program.js"],
    plugins: [withoutReaders],
    define: identity,
  });
}

async function writeConfigSchema() {
  const { optionsSchema } = await tsImport("../src/project/config/schema.ts", import.meta.url);
  const schema = toJsonSchema(optionsSchema, { typeMode: "output", ignoreActions: ["check"] });
  write(
    join("dist", "lineage-delta.schema.json"),
    `${JSON.stringify({ title: "lineage-delta.yml", ...schema }, null, 2)}\n`,
  );
}

rmSync("dist", { recursive: true, force: true });
await Promise.all([writeCode(), writeLauncher(), writeConfigSchema()]);
for (const [path, text] of declarationsOf("index.ts")) write(join("dist", "types", path), text);
