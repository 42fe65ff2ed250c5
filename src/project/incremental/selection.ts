import { addAll, addNew } from "../../collections/sets.js";
import type { FileGraph } from "./graph.js";
import type { Entry } from "./inventory.js";

/**
 * The files to parse, the same in both revisions. It grows as it is told what must be known, and closes over what
 * that depends on. The closures are loops over growing sets, since views can be thousands deep.
 */
export class Selection {
  /** To be parsed. */
  readonly paths = new Set<string>();
  /** Datasets of which every fact is known. */
  readonly whole = new Set<string>();
  /** Files whose result is what it would be in a full analysis. */
  readonly exact = new Set<string>();
  /** Those of `paths` of which more is needed than the tables that they define. */
  readonly inFull = new Set<string>();
  private readonly knownSchemas = new Set<string>();
  private readonly derived = new Set<Entry>();
  private readonly loaded = new Set<string>();

  constructor(private readonly graph: FileGraph) {}

  /** It grows whenever there is more to analyse. */
  get size(): number {
    return this.paths.size + this.inFull.size;
  }

  /** Everything that a changed file makes, in either revision. */
  addChanged(path: string): void {
    const paths = [path, ...this.graph.tiedTo(path)];
    for (const each of paths) this.addExact(each);
    for (const file of paths.flatMap((each) => this.graph.at(each))) {
      const contested = file.roles.reads.filter((name) => this.dependsOnReaders(name));
      this.addWhole([...this.graph.madeBy(file), ...contested]);
    }
  }

  /** Everything that depends on these datasets, at any distance. Gives their names and its own. */
  addDownstream(names: Iterable<string>): Set<string> {
    const reached = this.reach(names, (name) => this.graph.usersOf(name), outputsOf);
    this.addWhole(reached);
    for (const name of reached) {
      for (const { path } of this.graph.usersOf(name)) this.addExact(path);
      for (const { path } of this.graph.mentionersOf(name)) this.load(path);
    }
    return reached;
  }

  /** Everything that these datasets come from, at any distance. */
  addUpstream(names: Iterable<string>): void {
    const makersOf = (name: string): Entry[] => [
      ...this.graph.with("derives", name),
      ...this.graph.with("writes", name),
    ];
    this.addWhole(this.reach(names, makersOf, ({ roles }) => roles.reads));
  }

  /** Everything that the exact files read, at any distance. */
  closeUpstream(): void {
    for (const path of this.exact) {
      for (const { roles } of this.graph.at(path)) this.addWhole(roles.reads);
    }
  }

  private reach(
    starts: Iterable<string>,
    filesOf: (name: string) => readonly Entry[],
    namesOf: (file: Entry) => readonly string[],
  ): Set<string> {
    const names = new Set(starts);
    const visited = new Set<Entry>();
    for (const name of names) {
      addAll(names, this.graph.aliasesOf(name));
      for (const file of filesOf(name)) {
        if (!visited.has(file)) addAll(names, namesOf(file));
        visited.add(file);
      }
    }
    return names;
  }

  private addWhole(names: Iterable<string>): void {
    const pending = new Set(names);
    for (const name of pending) {
      if (this.whole.has(name)) continue;
      this.whole.add(name);
      addAll(pending, this.graph.aliasesOf(name));
      const contenders = this.dependsOnReaders(name) ? this.graph.with("reads", name) : [];
      for (const { path } of [...this.graph.shapersOf(name), ...this.graph.with("writes", name), ...contenders])
        this.addExact(path);
    }
  }

  private addExact(path: string): void {
    if (this.exact.has(path)) return;
    this.exact.add(path);
    this.load(path);
    for (const { roles } of this.graph.at(path)) this.addSchemas([...roles.shapes, ...roles.writes, ...roles.reads]);
  }

  /** Writers are not needed for this, which is why a table that every file reads or appends to stays cheap. */
  private addSchemas(names: Iterable<string>): void {
    const pending = new Set(names);
    for (const name of pending) {
      if (this.knownSchemas.has(name)) continue;
      this.knownSchemas.add(name);
      addAll(pending, this.graph.aliasesOf(name));
      for (const { path } of this.graph.shapersOf(name)) this.load(path, "definitions");
      if (this.mayBeScratch(name)) for (const { path } of this.graph.with("reads", name)) this.load(path);
      for (const file of this.graph.with("derives", name)) {
        if (!this.derived.has(file)) addAll(pending, [...file.roles.reads, ...file.roles.writes]);
        this.derived.add(file);
      }
    }
  }

  /** Merely reading a table takes its name from a bare query that had it, and makes a dataset of scratch space. */
  private dependsOnReaders(name: string): boolean {
    return this.graph.with("queries", name).length > 0 || this.mayBeScratch(name);
  }

  private mayBeScratch(name: string): boolean {
    const builders = this.graph.with("derives", name).filter(({ roles }) => roles.reads.includes(name));
    return builders.some(({ path }) => path !== builders[0]?.path);
  }

  /** A file that others run is read only through them, so they come with it. So do those that a procedure ties to it. */
  private load(start: string, need: "definitions" | "all" = "all"): void {
    if (need === "all") this.inFull.add(start);
    const pending = new Set([start]);
    for (const path of pending) {
      if (!addNew(this.loaded, path)) continue;
      for (const file of [...this.graph.at(path), ...this.graph.with("runs", path)]) {
        const ties = this.graph.tiedTo(file.path);
        this.paths.add(file.path);
        addAll(this.paths, file.roles.runs);
        addAll(pending, ties);
        if (file.roles.runs.length + ties.length > 0) addAll(this.inFull, [file.path, ...file.roles.runs]);
      }
    }
  }
}

/** What may come out differently when a table that the file uses does. A plain `CREATE TABLE` beside it cannot. */
function outputsOf({ roles }: Entry): string[] {
  return [...roles.derives, ...roles.writes];
}
