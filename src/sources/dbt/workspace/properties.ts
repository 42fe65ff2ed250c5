import { append } from "../../../collections/keyed.js";
import { perFile } from "../../file.js";
import type { Files } from "../../files.js";
import type { Dict } from "../../jinja/values/value.js";
import { NameSearch } from "../../name-search.js";
import { DOCUMENTED, type Project } from "./project.js";
import { mappingsAt, textAt } from "./data.js";
import { readYaml, type YamlFile } from "./yaml.js";

/** An item of `models:`, `sources:` or the like in a property file. */
export interface Entry {
  readonly data: Dict;
  readonly file: YamlFile;
}

const SECTIONS = ["models", "seeds", "snapshots", "sources"] as const;
type Section = (typeof SECTIONS)[number];

/** A project's property files. One is parsed only once a name that its text holds is asked for. */
export class Properties {
  private readonly search: NameSearch;

  constructor(project: Project, files: Files) {
    this.search = new NameSearch(files, DOCUMENTED.flatMap(project.foldersOf), ["*.yml", "*.yaml"]);
  }

  /**
   * Those with this name, with a table of this name, or with a version that is defined in a file of this name. Those in
   * files that do not also hold `group` are left out.
   */
  about(section: Section, name: string, group?: string): readonly Entry[] {
    const holders = group === undefined ? this.search.holding(name) : this.search.holding(group, name);
    return holders.flatMap((source) => parsed(source).entries.get(`${section} ${name}`) ?? []);
  }

  /** Whether a file that cannot be parsed may be about this name. */
  isInDoubt(name: string): boolean {
    return this.search.holding(name).some((source) => parsed(source).file.problem);
  }

  /** For the scripts of that very file. */
  at(path: string): YamlFile | undefined {
    const source = this.search.all.find((each) => each.path === path);
    return source && parsed(source).file;
  }
}

interface PropertyFile {
  readonly file: YamlFile;
  /** By section and name. */
  readonly entries: ReadonlyMap<string, Entry[]>;
}

const parsed = perFile((source): PropertyFile => {
  const file = readYaml(source);
  const entries = new Map<string, Entry[]>();
  for (const section of SECTIONS) {
    for (const data of mappingsAt(file.data, section)) {
      const tables = mappingsAt(data, "tables").map((table) => textAt(table, "name"));
      const versions = mappingsAt(data, "versions").map((version) => textAt(version, "defined_in"));
      for (const name of new Set([textAt(data, "name"), ...tables, ...versions]))
        if (name !== undefined) append(entries, `${section} ${name}`, { data, file });
    }
  }
  return { file, entries };
});
