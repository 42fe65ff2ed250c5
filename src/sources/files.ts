import { append, remembered } from "../collections/keyed.js";
import type { FileStore, SourceFile } from "./file.js";
import { contentLink, listingLink, namesOf } from "./links.js";
import type { LineageOptions } from "./options.js";
import { excludedBy } from "./patterns.js";
import { settingsByPath, type FileSettings } from "./settings.js";

/** What some work has used of the other files. */
export interface Dependencies {
  /** Also to files that were looked for in vain, since adding one changes the result. */
  readonly links: Set<string>;
  /** A file that another runs may rely on that one's database and variables, so it is read only there. */
  readonly runs: Set<string>;
}

export interface Tracked<Value> {
  readonly dependencies: Dependencies;
  readonly value: Value;
}

export function noDependencies(): Dependencies {
  return { links: new Set(), runs: new Set() };
}

/**
 * The only way from a file to the other files of its revision. It notes every look, so that an incremental run
 * knows which scripts an edit can change, whatever kind of file they come from.
 */
export class Files {
  readonly settingsOf: (path: string) => FileSettings;
  /** Every file that has been read so far. */
  readonly loaded = new Map<string, SourceFile>();
  private readonly absent = new Set<string>();
  readonly isExcluded: (path: string) => boolean;
  private readonly listings = new Map<string, readonly string[]>();
  private byName: Map<string, string[]> | undefined;
  /** By folder. */
  readonly installed = new Map<string, readonly string[]>();
  private used = noDependencies();

  constructor(
    private readonly store: FileStore,
    options: LineageOptions,
  ) {
    this.settingsOf = settingsByPath(options);
    this.isExcluded = excludedBy(options);
  }

  link(link: string): void {
    this.used.links.add(link);
  }

  at(path: string): SourceFile | undefined {
    this.link(path);
    return this.loaded.get(path) ?? this.load([path])[0];
  }

  /** For a file whose SQL becomes part of this one's scripts. One that `exclude` names is not there. */
  toRun(path: string): SourceFile | undefined {
    const file = this.at(path);
    if (!file || this.isExcluded(path)) return undefined;
    this.used.runs.add(path);
    return file;
  }

  /** In order. `folder` is empty or ends in `/`; `name` is a whole file name, an extension as `*.sql`, or `*`. */
  pathsBelow(folder: string, name: string): readonly string[] {
    this.link(listingLink(folder, name));
    return this.peekBelow(folder, name);
  }

  /** Lets the files below a folder be seen as they are on the disk, if git has none there. It is for installed packages. */
  allowIgnored(folder: string): void {
    if (!this.installed.has(folder)) this.installed.set(folder, this.store.ignoredBelow?.(folder) ?? []);
  }

  /** The same as `pathsBelow`, but like `load` it notes nothing. */
  peekBelow(folder: string, name: string): readonly string[] {
    const list = (): string[] => this.candidates(folder, name).filter((path) => path.startsWith(folder));
    return remembered(this.listings, () => list().sort())(listingLink(folder, name));
  }

  /** The same with their text, read in one go. An edit to any of them counts. */
  below(folder: string, name: string): SourceFile[] {
    this.link(contentLink(folder, name));
    return this.load(this.pathsBelow(folder, name));
  }

  /** Reads files in one go, ahead of their use. It notes nothing. */
  load(paths: readonly string[]): SourceFile[] {
    const wanted = paths.filter((path) => !this.loaded.has(path) && !this.absent.has(path));
    if (wanted.length > 0) for (const file of this.store.read(wanted)) this.loaded.set(file.path, file);
    for (const path of wanted) if (!this.loaded.has(path)) this.absent.add(path);
    return paths.map((path) => this.loaded.get(path)).filter((file) => file !== undefined);
  }

  /** Does some work, and adds what it used to `dependencies`. */
  track<Value>(dependencies: Dependencies, work: () => Value): Value {
    const outer = this.used;
    this.used = dependencies;
    try {
      return work();
    } finally {
      this.used = outer;
    }
  }

  /** Does some work once for each key. Whoever asks for its result depends on what it used. */
  once<Value>(results: Map<string, Tracked<Value>>, key: string, work: () => Value): Value {
    let result = results.get(key);
    if (!result) {
      const dependencies = noDependencies();
      results.set(key, (result = { dependencies, value: this.track(dependencies, work) }));
    }
    for (const link of result.dependencies.links) this.used.links.add(link);
    for (const path of result.dependencies.runs) this.used.runs.add(path);
    return result.value;
  }

  private candidates(folder: string, name: string): readonly string[] {
    for (const [top, paths] of this.installed)
      if (paths.length > 0 && folder.startsWith(top)) return paths.filter((path) => namesOf(path).includes(name));
    if (!this.byName) {
      this.byName = new Map();
      for (const path of this.store.paths()) for (const key of namesOf(path)) append(this.byName, key, path);
    }
    return this.byName.get(name) ?? [];
  }
}

/**
 * For work that many inputs need, such as a project's settings or a module's constants. It is done once for each
 * revision and key, and every input that asks depends on the files that it used. Keep such work in no other cache.
 */
export function shared<Value>(compute: (files: Files, key: string) => Value): (files: Files, key: string) => Value {
  const resultsOf = remembered(
    new WeakMap<Files, Map<string, Tracked<Value>>>(),
    () => new Map<string, Tracked<Value>>(),
  );
  return (files, key) => files.once(resultsOf(files), key, () => compute(files, key));
}
