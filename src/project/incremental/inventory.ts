import { parseAll } from "../../sources/parse.js";
import type { Extraction } from "../../sources/extractor.js";
import { suspectPaths } from "../files/tree.js";
import type { Change } from "../git/changes.js";
import type { Project } from "../project.js";
import type { Opened } from "../walk.js";
import { rolesOf, type Roles } from "./roles.js";
import { readCachedIndex, writeCachedIndex, type CachedIndex } from "./search/cached-index.js";
import { dependentsOf } from "./search/dependents.js";
import { keysOf } from "./search/file-keys.js";
import { SearchIndex } from "./search/search-index.js";
import type { Side } from "./side.js";

/** One version of an input that runs SQL. */
export interface Entry {
  readonly path: string;
  readonly roles: Roles;
}

/** Reading this many files again takes about as long as writing the cache of a large repository. */
const WORTH_SAVING = 20;
/** In milliseconds. One workflow or program can take longer than hundreds of other files. */
const SLOW = 150;

/** The inputs of one revision, as an index to search, and as entries for those that a search has led to. */
export class Inventory {
  /** Better keys than the cache has. */
  private readonly learnt = new Map<string, number[]>();

  private constructor(
    private readonly project: Project,
    private readonly side: Side,
    readonly index: SearchIndex,
    /** How many files the cache lacks, or has of another commit. */
    private readonly outdated: number,
    /** The milliseconds that reading them has taken, and then the files that a search led to. */
    private spent: number,
    /** Those that the cached keys were made with. */
    private readonly packageFolders: readonly string[],
  ) {}

  static async open(project: Project, side: Side): Promise<Inventory> {
    const { commit, options } = side;
    const latest = project.walk?.latest.get(options);
    const cached = latest
      ? carriedOver(latest, side)
      : commit === null
        ? null
        : readCachedIndex(project, { commit, options });
    const outdated = cached
      ? [...new Set([...cached.changes.keys(), ...dependentsOf(cached.index, cached.changes, side.read)])]
      : side.tree.paths();
    if (latest) side.extractor.inherit(latest.side.extractor, outdated);
    const keys = new Map<string, number[]>(cached ? outdated.map((path) => [path, []]) : []);
    const start = Date.now();
    for (const extraction of await side.extract(outdated)) keys.set(extraction.path, keysOf(extraction));
    const index = (cached?.index ?? new SearchIndex()).revised(keys);
    return new Inventory(
      project,
      side,
      index,
      cached ? keys.size : Infinity,
      Date.now() - start,
      cached?.packageFolders ?? [],
    );
  }

  async parse(paths: readonly string[]): Promise<Entry[]> {
    const known = this.project.walk?.entries;
    const start = Date.now();
    const all = await this.side.extract(paths);
    const extractions = all.filter((each) => !known?.has(each));
    const entries = await entriesOf(extractions);
    const byPath = new Map(entries.map((entry) => [entry.path, entry]));
    for (const each of extractions) {
      const entry = byPath.get(each.path);
      this.learnt.set(each.path, keysOf(each, entry?.roles));
      if (entry) known?.set(each, entry);
    }
    this.spent += Date.now() - start;
    return known ? all.flatMap((each) => known.get(each) ?? []) : entries;
  }

  /** Keeps what the trees said, so that a file whose words misled this search misleads no later one. */
  save(needed: ReadonlySet<string>): void {
    const { commit, options } = this.side;
    const { walk } = this.project;
    if (walk) {
      walk.latest.set(options, { side: this.side, index: this.index.revised(this.learnt) });
      return;
    }
    const wasted = [...this.learnt.keys()].filter((path) => !needed.has(path));
    // With nothing needed, the launcher would have ended the hook if the cache had been current.
    const least = needed.size === 0 || this.spent >= SLOW ? 1 : WORTH_SAVING;
    if (commit !== null && this.outdated + wasted.length >= least)
      writeCachedIndex(
        this.project,
        { commit, options },
        this.index.revised(this.learnt),
        new Set([...this.packageFolders, ...this.side.packageFolders()]),
      );
  }
}

/** On a walk, the index of the commit before stands in for the cache. */
function carriedOver({ side: { tree: from }, index }: Opened, { tree: to }: Side): CachedIndex {
  const changeOf = (path: string): [string, Change] => [path, { before: from.idOf(path), after: to.idOf(path) }];
  return { index, changes: new Map(Array.from(suspectPaths(from, to), changeOf)), packageFolders: [] };
}

export async function entriesOf(extractions: readonly Extraction[]): Promise<Entry[]> {
  await parseAll(extractions);
  return extractions
    .filter(({ scripts }) => scripts.length > 0)
    .map((each) => ({ path: each.path, roles: rolesOf(each) }));
}
