import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { remembered } from "../../collections/keyed.js";
import type { KnownSchemas } from "../../lineage/analysis.js";
import { optionsCacheOf } from "../cache.js";
import { configNames, snapshotPath, withFlags, type Options } from "./options.js";
import { decode } from "../files/decode.js";
import { readFromDisk } from "../files/disk.js";
import { pathFrom, type Project } from "../project.js";
import type { Content, Revision } from "../revision.js";
import { openTree, type Tree } from "../files/tree.js";
import { UserError } from "../user-error.js";

/** A revision, with its tree if that has been listed already. */
export type SetupSource = Revision & { readonly tree?: Tree };

interface SetupFile {
  /** Undefined for a file on disk. */
  readonly id: string | undefined;
  readonly read: () => Content | undefined;
}

/** The revision's own configuration, with the project's flags applied. */
export async function readOptions(project: Project, source: SetupSource): Promise<Options> {
  for (const config of configNames(project.config)) {
    const file = findFile(project, source, config);
    if (!file) continue;
    const read = async (): Promise<Options> => withFlags(await optionsIn({ ...project, config }, file), project.flags);
    return once(project.walk?.options, `${config} ${file.id}`, read);
  }
  return once(project.walk?.options, "", () => Promise.resolve(withFlags({}, project.flags)));
}

/** Empty where the revision has no snapshot. */
export async function readSnapshot(project: Project, source: SetupSource, options: Options): Promise<KnownSchemas> {
  const path = snapshotPath(options);
  const file = findFile(project, source, path);
  return once(project.walk?.snapshots, `${path} ${file && file.id}`, async () => {
    if (!file) return new Map();
    const { parseSnapshot } = await import("./snapshot.js");
    return parseSnapshot(shownPath(project, path), textOf(file, shownPath(project, path)));
  });
}

/** On a walk, what has been worked out for one commit is kept for the others. */
function once<Value>(known: Map<string, Value> | undefined, key: string, work: () => Value): Value {
  return known ? remembered(known, work)(key) : work();
}

async function optionsIn(project: Project, file: SetupFile): Promise<Options> {
  const cache = optionsCacheOf(project);
  const cached = cache.read();
  if (cached && cached.id === file.id) return cached.options;
  const { parseConfig } = await import("./parse.js");
  const path = shownPath(project, project.config);
  const options = parseConfig(path, textOf(file, path));
  if (file.id !== undefined) cache.write({ id: file.id, options });
  return options;
}

/** A file that git does not track belongs to no revision, so the one on disk holds for all that have none. */
function findFile(project: Project, source: SetupSource, path: string): SetupFile | null {
  const location = resolve(project.folder, path);
  const onDisk = existsSync(location) ? { id: undefined, read: () => readFromDisk(location) } : null;
  if (isAbsolute(path) || (source.kind === "working-tree" && !source.tree)) return onDisk;
  const tree = source.tree ?? openTree(project, source, path);
  const id = tree.idOf(path);
  if (id !== undefined) return { id, read: () => tree.read([path]).get(path) };
  const isTracked = (): boolean => openTree(project, { kind: "index" }, path).idOf(path) !== undefined;
  return onDisk && !once(project.walk?.tracked, location, isTracked) ? onDisk : null;
}

function textOf(file: SetupFile, path: string): string {
  const { text, problem } = decode(path, file.read() ?? new Uint8Array());
  if (problem?.code === "invalid-encoding")
    throw new UserError(`${path} is not valid UTF-8; save it in that encoding.`);
  if (problem) throw new UserError(`${path}: ${problem.message}`);
  return text;
}

function shownPath({ folder }: Project, path: string): string {
  return isAbsolute(path) ? path : pathFrom(process.cwd(), resolve(folder, path));
}
