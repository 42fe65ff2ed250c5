// Compiling the program takes longer than judging a change does, so V8's compiled form is kept between runs.
// Node's own cache needs version 22, and leaves out the functions that are compiled only once they are called.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import { Script } from "node:vm";
import { splitHeader, withHeader, type Cache } from "./cache.js";

type Require = (name: string) => unknown;
type ModuleFunction = (module: { exports: unknown }, exports: unknown, require: Require, folder: string) => void;

/** Loads the bundle's CommonJS files. At exit it keeps their compiled code, if any of it was not in the cache. */
export function requireCompiled<Exports>(entry: string, cache: Cache<Buffer>): Exports {
  const requireBuiltIn: Require = createRequire(entry);
  const kept = unpacked(cache.read());
  const modules = new Map<string, { exports: unknown }>();
  const scripts = new Map<string, Script>();
  let isStale = false;

  const load = (file: string): unknown => {
    const loaded = modules.get(file);
    if (loaded) return loaded.exports;
    const source = readFileSync(file, "utf8");
    // V8 itself checks only the length of the source, and a part of its own version. The cache's seal names the build.
    const key = `${basename(file)} ${process.version} ${process.arch}`;
    const script = new Script(`(function(module,exports,require,__dirname){${source}\n})`, {
      filename: file,
      cachedData: kept.get(key),
    });
    isStale ||= script.cachedDataRejected !== false;
    scripts.set(key, script);
    const module = { exports: {} };
    modules.set(file, module);
    // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- it is the function written above
    const run: ModuleFunction = script.runInThisContext();
    run(
      module,
      module.exports,
      (name) => (name.startsWith(".") ? load(resolve(dirname(file), name)) : requireBuiltIn(name)),
      dirname(file),
    );
    return module.exports;
  };

  process.once("exit", () => {
    if (!isStale) return;
    for (const [key, script] of scripts) kept.set(key, script.createCachedData());
    cache.write(packed(kept));
  });
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- the caller names its own module
  return load(entry) as Exports;
}

function packed(parts: ReadonlyMap<string, Buffer>): Buffer {
  const lengths = [...parts].map(([key, { length }]) => [key, length]);
  return withHeader(lengths, ...parts.values());
}

function unpacked(bytes: Buffer | undefined): Map<string, Buffer> {
  if (!bytes) return new Map();
  const { header, body } = splitHeader<[key: string, length: number][]>(bytes);
  let offset = 0;
  return new Map(header.map(([key, length]) => [key, body.subarray(offset, (offset += length))]));
}
