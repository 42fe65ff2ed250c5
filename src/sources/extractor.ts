import { NONE, trimmed } from "../sql/lists.js";
import { baseName, type FileStore, type SourceFile } from "./file.js";
import { Files, noDependencies, shared, type Dependencies } from "./files.js";
import type { Extract, SourceKind } from "./kind.js";
import { isOnlyOfProjects, kindsOf, projectKindsWithExtension } from "./kinds.js";
import { foldersAbove } from "./links.js";
import type { LineageOptions } from "./options.js";
import type { ParsedScript, Script } from "./script.js";

/** What one input yields: no script at all, if it runs no SQL. */
export interface Extraction {
  readonly path: string;
  /** As in `Dependencies`. */
  readonly links: readonly string[];
  readonly runs: ReadonlySet<string>;
  readonly scripts: readonly Script[];
  /** The input, and the other files that it used. */
  readonly origins: readonly SourceFile[];
  /** Kept by `parseAll`, since a file may be analysed several times. */
  parsed: readonly ParsedScript[] | null;
}

const NO_RUNS: ReadonlySet<string> = new Set();

/** Whether a file of this name is in the folder of this path, or in one above it. */
const isAtOrAbove = shared((files, path) => foldersAbove(path).some((folder) => files.at(folder + baseName(path))));

const loadedKinds = new Map<SourceKind, Extract>();

async function load(kind: SourceKind): Promise<Extract> {
  const extract = await kind.load();
  loadedKinds.set(kind, extract);
  return extract;
}

/** Turns the inputs of one revision into scripts, each file once. */
export class Extractor {
  private readonly files: Files;
  private extractions = new Map<string, Extraction>();

  /** @param isChosen Whether the user has named this very file. */
  constructor(
    store: FileStore,
    private readonly options: LineageOptions,
    private readonly isChosen: (path: string) => boolean = () => options.include !== undefined,
  ) {
    this.files = new Files(store, options);
  }

  /** Of those of the paths that are there. */
  async extract(paths: readonly string[]): Promise<Extraction[]> {
    const { files } = this;
    const wanted: string[] = [];
    for (const path of new Set(paths)) {
      if (this.extractions.has(path)) continue;
      const dependencies = isOnlyOfProjects(path) ? noDependencies() : null;
      // Outside a project, its kind's data files are not even read.
      if (dependencies && this.projectKindsOf(path, dependencies).length === 0) this.keep(path, NONE, dependencies);
      else wanted.push(path);
    }
    for (const file of files.load(wanted)) {
      const dependencies = noDependencies();
      const projectKinds = this.projectKindsOf(file.path, dependencies);
      let scripts: readonly Script[] | null = null;
      for (const kind of [...projectKinds, ...this.kindsOf(file)]) {
        if (kind.claims && !files.track(dependencies, () => kind.claims?.(file, files))) continue;
        const extract = loadedKinds.get(kind) ?? (await load(kind));
        scripts = files.track(dependencies, () => extract(file, files.settingsOf(file.path), files));
        if (scripts) break;
      }
      this.keep(file.path, scripts ?? [], dependencies);
    }
    return paths.map((path) => this.extractions.get(path)).filter((each) => each !== undefined);
  }

  read(paths: readonly string[]): SourceFile[] {
    return this.files.load(paths);
  }

  /** Takes over what was extracted from another revision under the same options, but for the inputs that may differ. */
  inherit(earlier: Extractor, outdated: readonly string[]): void {
    this.extractions = new Map(earlier.extractions);
    for (const path of outdated) this.extractions.delete(path);
  }

  /** By path, of every file that has been read. */
  texts(): Map<string, string> {
    return new Map(Array.from(this.files.loaded, ([path, { text }]) => [path, text]));
  }

  packageFolders(): string[] {
    return [...this.files.installed.keys()];
  }

  private keep(path: string, scripts: readonly Script[], { links, runs }: Dependencies): void {
    const { loaded } = this.files;
    const linked = [...links];
    const used = scripts.length === 0 ? [] : [path, ...linked.filter((link) => link !== path)];
    this.extractions.set(path, {
      path,
      scripts: trimmed(scripts),
      origins: trimmed(used.map((each) => loaded.get(each)).filter((file) => file !== undefined)),
      links: linked,
      runs: runs.size > 0 ? runs : NO_RUNS,
      parsed: null,
    });
  }

  private kindsOf(file: SourceFile): SourceKind[] {
    return kindsOf(file, this.options, this.isChosen(file.path) ? "chosen" : "found");
  }

  private projectKindsOf(path: string, dependencies: Dependencies): SourceKind[] {
    const { files } = this;
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    return files.track(dependencies, () =>
      projectKindsWithExtension(path).filter(({ marker }) => isAtOrAbove(files, `${folder}${marker}`)),
    );
  }
}

/** Without the files that are read through another. Files that run each other would vanish that way, and stay. */
export function standalone(extractions: readonly Extraction[]): readonly Extraction[] {
  const runners = new Map(extractions.filter(({ runs }) => runs.size > 0).map(({ path, runs }) => [path, runs]));
  if (runners.size === 0) return extractions;
  const runByOthers = new Set<string>();
  for (const [path, runs] of runners)
    for (const other of runs) if (!runners.get(other)?.has(path)) runByOthers.add(other);
  return extractions.filter(({ path }) => !runByOthers.has(path));
}
