import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Options } from "./config/options.js";
import type { Project } from "./project.js";
import { BUILD } from "./version.js";

/** One value under git's directory. Whatever goes wrong with it costs only time. */
export interface Cache<Value> {
  readonly read: () => Value | undefined;
  readonly write: (value: Value) => void;
}

export function bytesCacheOf({ repository, prefix, config }: Project, name: string): Cache<Buffer> {
  if (!repository) return { read: () => undefined, write: () => undefined };
  const file = join(repository.gitDirectory, "lineage-delta", `${name}-${crc32(prefix + config).toString(16)}`);
  return { read: () => readChecked(file), write: (bytes) => writeChecked(file, bytes) };
}

/** For a value that survives JSON. */
export function cacheOf<Value>(project: Project, name: string): Cache<Value> {
  const { read, write } = bytesCacheOf(project, name);
  return {
    read: () => {
      const bytes = read();
      return bytes && fromCache<Value>(bytes.toString());
    },
    write: (value) => write(Buffer.from(JSON.stringify(value))),
  };
}

/** JSON out of a cache needs no checking: the seal shows that this build wrote it. */
export const fromCache: <Value>(json: string) => Value = JSON.parse;

/** A line of JSON and then bytes. They start at a multiple of eight, so that numbers and code can be used where they lie. */
export function withHeader(header: unknown, ...body: readonly Buffer[]): Buffer {
  const json = JSON.stringify(header);
  return Buffer.concat([Buffer.from(`${json}${" ".repeat(7 - (Buffer.byteLength(json) % 8))}\n`), ...body]);
}

export function splitHeader<Header>(bytes: Buffer): { header: Header; body: Buffer } {
  const start = bytes.indexOf("\n") + 1;
  return { header: fromCache(bytes.toString("utf8", 0, start)), body: bytes.subarray(start) };
}

/** The configuration last read from git, with its id. It spares the hook from loading a YAML parser and a validator. */
export function optionsCacheOf(project: Project): Cache<{ id: string; options: Options }> {
  return cacheOf(project, "options");
}

/** The header that tells a cache file from one that is damaged or that another build wrote. */
function sealOf(bytes: Buffer): Buffer {
  return withHeader([BUILD, crc32(bytes)]);
}

function readChecked(file: string): Buffer | undefined {
  try {
    const sealed = readFileSync(file);
    const start = sealed.indexOf("\n") + 1;
    const bytes = sealed.subarray(start);
    return sealed.subarray(0, start).equals(sealOf(bytes)) ? bytes : undefined;
  } catch {
    return undefined;
  }
}

/** A rename is atomic, so a concurrent run reads the old file or the new one. */
function writeChecked(file: string, bytes: Buffer): void {
  const draft = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, Buffer.concat([sealOf(bytes), bytes]));
    renameSync(draft, file);
  } catch {
    if (existsSync(draft)) rmSync(draft);
  }
}
