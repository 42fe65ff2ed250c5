import type { KnownSchemas } from "../../lineage/analysis.js";
import { Extractor, type Extraction } from "../../sources/extractor.js";
import type { SourceFile } from "../../sources/file.js";
import { inputsUnder } from "../../sources/inputs.js";
import { excludedBy } from "../../sources/patterns.js";
import { settingsByPath, settingsKey, type FileSettings } from "../../sources/settings.js";
import { configNames, snapshotPath, type Options } from "../config/options.js";
import { readOptions, readSnapshot } from "../config/setup.js";
import { decodingStore } from "../files/sources.js";
import { openTrees, type Tree } from "../files/tree.js";
import type { Project } from "../project.js";
import type { Revision } from "../revision.js";
import { UserError } from "../user-error.js";

/** One of the two revisions of a comparison. */
export interface Side {
  readonly tree: Tree;
  readonly options: Options;
  readonly snapshot: KnownSchemas;
  /** Null unless the revision is a commit. */
  readonly commit: string | null;
  /** Of those of the paths that are inputs. */
  readonly extract: (paths: readonly string[]) => Promise<Extraction[]>;
  readonly read: (paths: readonly string[]) => SourceFile[];
  /** Of the files that have been read so far. */
  readonly texts: () => Map<string, string>;
  /** Where installed packages have been looked for so far. */
  readonly packageFolders: () => string[];
  readonly extractor: Extractor;
}

export interface Sides {
  readonly older: Side;
  readonly newer: Side;
  /** Holds every path whose content differs, or that may be read in another way. */
  readonly suspect: Iterable<string>;
}

export interface SideOptions {
  /** The project as the base has it, if it has moved since. */
  readonly baseProject?: Project;
  /** Both sides are read under these, and with the newer side's snapshot. */
  readonly sharedOptions?: Options;
}

export async function openSides(
  project: Project,
  base: Revision,
  head: Revision,
  { baseProject = project, sharedOptions }: SideOptions = {},
): Promise<Sides> {
  const { base: baseTree, head: headTree, suspect } = openTrees(project, base, head, baseProject);
  const isSameFile = (path: string): boolean => baseTree.idOf(path) === headTree.idOf(path);

  const options = sharedOptions ?? (await readOptions(project, { ...head, tree: headTree }));
  const snapshot = await readSnapshot(project, { ...head, tree: headTree }, options);

  const source = { ...base, tree: baseTree };
  const isSameConfig = sharedOptions !== undefined || configNames(project.config).every(isSameFile);
  const oldOptions = isSameConfig ? options : await unlessBroken(readOptions(baseProject, source), options);
  const isSameSnapshot = snapshotPath(oldOptions) === snapshotPath(options) && isSameFile(snapshotPath(options));
  const oldSnapshot =
    sharedOptions !== undefined || isSameSnapshot
      ? snapshot
      : await unlessBroken(readSnapshot(baseProject, source, oldOptions), snapshot);

  // On a walk, the head has most often just been the base.
  const latest = project.walk?.latest.get(options)?.side;
  const isOpen = head.kind === "commit" && latest?.commit === head.id && latest.snapshot === snapshot;
  return {
    older: sideOf(project, base, baseTree, oldOptions, oldSnapshot),
    newer: isOpen ? latest : sideOf(project, head, headTree, options, snapshot),
    suspect: oldOptions === options ? suspect : new Set([...baseTree.paths(), ...headTree.paths()]),
  };
}

/** A broken file in the base must not block the change that repairs it, so the repaired one stands in. */
async function unlessBroken<Value>(reading: Promise<Value>, repaired: Value): Promise<Value> {
  try {
    return await reading;
  } catch (error) {
    // One with a cause is a failure of git, which says nothing about the file.
    if (error instanceof UserError && error.cause === undefined) return repaired;
    throw error;
  }
}

function sideOf(project: Project, revision: Revision, tree: Tree, options: Options, snapshot: KnownSchemas): Side {
  const extractor = new Extractor(decodingStore(tree, project, options), options);
  const isInput = inputsUnder(options);
  return {
    tree,
    options,
    snapshot,
    commit: revision.kind === "commit" ? revision.id : null,
    extract: async (paths) => {
      const extractions = await extractor.extract(paths.filter(isInput));
      // What is inherited was made from another commit's files, and a review shows this one's.
      const origins = project.walk ? extractions.flatMap((each) => each.origins.map(({ path }) => path)) : [];
      extractor.read(origins.filter((path) => tree.idOf(path) !== undefined));
      return extractions;
    },
    read: (paths) => extractor.read(paths),
    texts: () => extractor.texts(),
    packageFolders: () => extractor.packageFolders(),
    extractor,
  };
}

/** Whether a file of the older side is read in the same way under the newer side's configuration. */
export function readAlike({ options: older }: Side, { options: newer }: Side): (path: string) => boolean {
  if (older === newer) return () => true;
  const [olderKey, newerKey] = [settingsKeys(older), settingsKeys(newer)];
  return (path) => olderKey(path) === newerKey(path);
}

function settingsKeys(options: Options): (path: string) => string {
  const settingsOf = settingsByPath(options);
  const [isInput, isExcluded] = [inputsUnder(options), excludedBy(options)];
  const keys = new Map<FileSettings, string>();
  // These reach a file's settings only inside functions.
  const swaps = [options.schema_swaps, ...(options.overrides ?? []).filter(({ schema_swaps }) => schema_swaps)];
  return (path) => {
    const settings = settingsOf(path);
    const key =
      keys.get(settings) ??
      JSON.stringify([settingsKey(settings), options.table_platforms, swaps, options.include === undefined]);
    keys.set(settings, key);
    return `${isInput(path)} ${isExcluded(path)} ${key}`;
  };
}

/** The tables whose schema is not the same in the two snapshots. */
export function resnapshotted({ snapshot: older }: Side, { snapshot: newer }: Side): string[] {
  if (older === newer) return [];
  const names = new Set([...older.keys(), ...newer.keys()]);
  return [...names].filter((name) => JSON.stringify(older.get(name)) !== JSON.stringify(newer.get(name)));
}
