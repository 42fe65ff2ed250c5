import type { FileStore, SourceFile } from "./file.js";
import { Files, noDependencies, type Dependencies } from "./files.js";
import type { Extract, SourceKind } from "./kind.js";
import { isOnlyOfProjects, kindsOf, projectKindsWithExtension } from "./kinds.js";
import { foldersAbove } from "./links.js";
import type { LineageOptions } from "./options.js";
import type { ParsedScript, Script } from "./script.js";

/** What one input yields: no script at all, if it runs no SQL. */
export interface Extraction extends Dependencies {
  readonly path: string;
  readonly scripts: readonly Script[];
  /** The input, and the other files that it used. */
  readonly origins: readonly SourceFile[];
  /** Kept by `parseAll`, since a file may be analysed several times. */
  parsed: readonly ParsedScript[] | null;
}

interface Pending {
  readonly dependencies: Dependencies;
  readonly projectKinds: readonly SourceKind[];
}

/** Turns the inputs of one revision into scripts, each file once. */
export class Extractor {
  private readonly files: Files;
  private readonly extractions = new Map<string, Extraction>();
  private readonly loadedKinds = new Map<SourceKind, Extract>();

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
    const pending = new Map<string, Pending>();
    for (const path of paths) {
      if (this.extractions.has(path)) continue;
      const dependencies = noDependencies();
      const projectKinds = files.track(dependencies, () => this.projectKindsOf(path));
      // Outside a project, its kind's data files are not even read.
      if (projectKinds.length === 0 && isOnlyOfProjects(path)) this.keep(path, [], dependencies);
      else pending.set(path, { dependencies, projectKinds });
    }
    for (const file of files.load([...pending.keys()])) {
      const { dependencies = noDependencies(), projectKinds = [] } = pending.get(file.path) ?? {};
      let scripts: readonly Script[] | null = null;
      for (const kind of [...projectKinds, ...this.kindsOf(file)]) {
        if (kind.claims && !files.track(dependencies, () => kind.claims?.(file, files))) continue;
        const extract = this.loadedKinds.get(kind) ?? (await this.load(kind));
        scripts = files.track(dependencies, () => extract(file, files.settingsOf(file.path), files));
        if (scripts) break;
      }
      this.keep(file.path, scripts ?? [], dependencies);
    }
    return paths.flatMap((path) => this.extractions.get(path) ?? []);
  }

  read(paths: readonly string[]): SourceFile[] {
    return this.files.load(paths);
  }

  /** By path, of every file that has been read. */
  texts(): Map<string, string> {
    return new Map(Array.from(this.files.loaded, ([path, { text }]) => [path, text]));
  }

  packageFolders(): string[] {
    return [...this.files.installed.keys()];
  }

  private keep(path: string, scripts: readonly Script[], { links, runs }: Dependencies): void {
    const origins =
      scripts.length === 0 ? [] : [...new Set([path, ...links])].flatMap((each) => this.files.loaded.get(each) ?? []);
    this.extractions.set(path, { path, scripts, origins, links, runs, parsed: null });
  }

  private kindsOf(file: SourceFile): SourceKind[] {
    return kindsOf(file, this.options, this.isChosen(file.path) ? "chosen" : "found");
  }

  private projectKindsOf(path: string): SourceKind[] {
    return projectKindsWithExtension(path).filter(({ marker }) =>
      foldersAbove(path).some((folder) => this.files.at(`${folder}${marker}`)),
    );
  }

  private async load(kind: SourceKind): Promise<Extract> {
    const extract = await kind.load();
    this.loadedKinds.set(kind, extract);
    return extract;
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
