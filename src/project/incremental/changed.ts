import type { Extraction } from "../../sources/extractor.js";
import { linksTo } from "../../sources/links.js";
import type { Script } from "../../sources/script.js";
import { settingsKey, spreadCollections } from "../../sources/settings.js";
import type { Change } from "../git/changes.js";
import type { Project } from "../project.js";
import { FileGraph } from "./graph.js";
import { entriesOf, Inventory } from "./inventory.js";
import { keyOf } from "./name-keys.js";
import { dependentsOf } from "./search/dependents.js";
import { searchKey } from "./search/keys.js";
import { readAlike, resnapshotted, type Sides } from "./side.js";
import { Ties } from "./ties.js";

export interface ChangedFiles {
  readonly graph: FileGraph;
  readonly inventory: Inventory;
  /** Edited, or touched by a change to the configuration or the schema snapshot. */
  readonly changed: ReadonlySet<string>;
  /** Those, and the inputs whose scripts they change. Any other file differs only if a table that it names does. */
  readonly suspect: ReadonlySet<string>;
  /** As the newer revision has them. What both revisions have is extracted and parsed once. */
  readonly extractNewer: (paths: readonly string[]) => Promise<Extraction[]>;
  /** Of the newer revision's files that have been read so far, on either side. */
  readonly newerTexts: () => Map<string, string>;
}

export async function findChangedFiles(project: Project, sides: Sides): Promise<ChangedFiles> {
  const { older, newer } = sides;
  const inventory = await Inventory.open(project, older);
  const changes = changesBetween(sides);
  const renewed = [...new Set([...changes.keys(), ...dependentsOf(inventory.index, changes, newer.read)])];
  // Most programs that import a library run no SQL, which the index knows of the older revision.
  const ranSql = inventory.index.find(new Set(renewed.map((path) => searchKey("input", path))));
  const formerly = renewed.filter((path) => changes.has(path) || ranSql.has(path));
  const [before, after] = [byPath(await older.extract(formerly)), byPath(await newer.extract(renewed))];
  const differing = new Set(
    renewed.filter((path) =>
      changes.has(path) ? before.has(path) || after.has(path) : !isSame(before.get(path), after.get(path)),
    ),
  );
  const versions = [...before.values(), ...after.values()].filter(({ path }) => differing.has(path));
  const links = new Set(versions.flatMap((version) => [...version.links]));
  const changed = new Set(
    [...changes.keys()].filter(
      (path) => differing.has(path) || linksTo(path, "edited").some((link) => links.has(link)),
    ),
  );

  const added = await entriesOf([...differing].flatMap((path) => after.get(path) ?? []));
  const extractNewer = async (paths: readonly string[]): Promise<Extraction[]> => [
    ...(await older.extract(paths.filter((path) => !differing.has(path)))),
    ...(await newer.extract(paths.filter((path) => differing.has(path)))),
  ];
  const graph = new FileGraph(inventory, added, new Ties([older.extract, extractNewer]));
  const tables = resnapshotted(older, newer).map(keyOf);
  for (const path of await graph.settle(() => filesAbout(tables, graph))) changed.add(path);

  // A file is read on its own once nothing runs it any more, and no longer once something does.
  const runOnOneSide = versions.flatMap(({ path, runs }) =>
    [...runs].filter((run) => !before.get(path)?.runs.has(run) || !after.get(path)?.runs.has(run)),
  );
  const newerTexts = (): Map<string, string> => {
    const texts = older.texts();
    for (const path of changes.keys()) texts.delete(path);
    for (const [path, text] of newer.texts()) texts.set(path, text);
    return texts;
  };
  // What a synonym or a stage stands for shows only in the files that use it.
  const standIns = (): string[] =>
    [...differing].flatMap((path) => graph.at(path)).flatMap(({ roles }) => roles.pairs.map(([name]) => name));
  const redirected = await graph.settle(() => filesAbout(standIns(), graph));
  const suspect = new Set([...changed, ...differing, ...runOnOneSide, ...redirected]);
  return { graph, inventory, changed, suspect, extractNewer, newerTexts };
}

/** The files that are new, gone or edited, or that the newer configuration reads in another way. */
function changesBetween({ older, newer, suspect }: Sides): Map<string, Change> {
  const isReadAlike = readAlike(older, newer);
  const changes = new Map<string, Change>();
  for (const path of suspect) {
    const [before, after] = [older.tree.idOf(path), newer.tree.idOf(path)];
    if (before !== after || !isReadAlike(path)) changes.set(path, { before, after });
  }
  return changes;
}

function byPath(extractions: readonly Extraction[]): Map<string, Extraction> {
  return new Map(extractions.filter(({ scripts }) => scripts.length > 0).map((each) => [each.path, each]));
}

function isSame(before: Extraction | undefined, after: Extraction | undefined): boolean {
  // What they are once their questions are answered cannot be seen here.
  if (before?.scripts[0]?.inquiry || after?.scripts[0]?.inquiry) return false;
  if (before?.scripts.some(({ text }, index) => text !== after?.scripts[index]?.text)) return false;
  const [older, newer] = [before, after].map((each) =>
    JSON.stringify(each && [[...each.runs], each.scripts.map(asData)]),
  );
  return older === newer;
}

/** With the place of each word, since a script that has only moved has other lines to link to. */
function asData(script: Script): unknown {
  const places = Array.from(script.text.matchAll(/\S+/g), ({ index }) => script.locate(index));
  return JSON.stringify({ ...script, places, settings: settingsKey(script.settings) }, spreadCollections);
}

function filesAbout(names: readonly string[], graph: FileGraph): Set<string> {
  const tables = new Set(names);
  const paths = new Set<string>();
  for (const table of tables) {
    for (const alias of graph.aliasesOf(table)) tables.add(alias);
    for (const { path } of [...graph.shapersOf(table), ...graph.usersOf(table), ...graph.mentionersOf(table)])
      paths.add(path);
  }
  return paths;
}
