import { append, remembered } from "../../collections/keyed.js";
import { addAll, addNew } from "../../collections/sets.js";
import type { Entry, Inventory } from "./inventory.js";
import { ROLES, type Role } from "./roles.js";
import { keysFor, keysForSchema } from "./search/file-keys.js";
import { searchKey } from "./search/keys.js";
import { ownWordOf } from "./search/words.js";
import type { Ties } from "./ties.js";

/** Past this many steps through views on views, it is quicker to parse every file than to go on searching. */
const MAX_SEARCHES = 100;

/**
 * Which files have which roles for which names, over two revisions at once. It answers from the files that have been
 * parsed, so it is asked only inside `settle`, which parses the files that could add to an answer.
 */
export class FileGraph {
  private readonly byPath = new Map<string, Entry[]>();
  private readonly byRole = new Map<Role, Map<string, Entry[]>>(ROLES.map((role) => [role, new Map()]));
  /** The entries that call or define procedures. */
  private readonly withCalls: Entry[] = [];
  private readonly parsed = new Set<string>();
  /** The names that have been asked about, by what was asked. */
  private readonly asked = remembered(new Map<Role | "input" | "tables", Set<string>>(), () => new Set<string>());
  private unsearched = new Set<number>();

  /** @param added The files of the newer revision that the older does not have as they are. */
  constructor(
    private readonly older: Inventory,
    added: readonly Entry[],
    private readonly ties: Ties,
  ) {
    this.add(added);
  }

  /** Asks again until no file that has not been parsed could change the answer. */
  async settle<Answer>(ask: () => Answer): Promise<Answer> {
    for (let searches = 0; ; searches++) {
      const answer = ask();
      this.ties.search(this.withCalls, this);
      if (searches === MAX_SEARCHES) this.unsearched.add(searchKey("any"));
      const candidates = [...this.older.index.find(this.unsearched)].filter((path) => !this.parsed.has(path));
      this.unsearched = new Set();
      for (const path of candidates) this.parsed.add(path);
      const entries = await (candidates.length > 0 ? this.older.parse(candidates) : this.ties.entries());
      if (candidates.length + entries.length === 0) return answer;
      this.add(entries);
    }
  }

  /** One for each version of the file. */
  at(path: string): readonly Entry[] {
    if (!this.parsed.has(path) && addNew(this.asked("input"), path)) this.unsearched.add(searchKey("input", path));
    return this.byPath.get(path) ?? [];
  }

  with(role: Role, name: string): readonly Entry[] {
    if (addNew(this.asked(role), name)) for (const key of keysFor(role, name)) this.unsearched.add(key);
    return this.byRole.get(role)?.get(name) ?? [];
  }

  /** The files whose procedures are among this one's steps, and those that have its procedures among theirs. */
  tiedTo(path: string): string[] {
    return [...this.at(path).flatMap(({ roles }) => roles.ties), ...this.with("ties", path).map((file) => file.path)];
  }

  /** The files that decide whether a table exists, and with which columns. */
  shapersOf(name: string): Entry[] {
    return [...this.with("shapes", name), ...this.schemasOf(name).flatMap((schema) => this.with("schemas", schema))];
  }

  /** The files whose result depends on that. */
  usersOf(name: string): Entry[] {
    return [...this.with("reads", name), ...this.with("writes", name)];
  }

  /** The files with SQL that cannot be read and that may be about it. They may get a warning, but nothing in them changes. */
  mentionersOf(name: string): readonly Entry[] {
    return this.with("unreadWords", String(ownWordOf(name)));
  }

  /** The names that a table may also go by, through one rename of itself or of its schema, one synonym or one stage. */
  aliasesOf(name: string): string[] {
    const inOtherSchemas = this.schemasOf(name).flatMap((schema) => {
      const start = schemaStart(name, schema);
      const others = this.with("renamedSchemas", schema).flatMap(({ roles }) => roles.renamedSchemas);
      return others.map((other) => name.slice(0, start) + other + name.slice(start + schema.length));
    });
    return [
      ...this.with("renames", name).flatMap(({ roles }) => roles.renames),
      ...inOtherSchemas,
      ...this.standInsFor(name),
    ];
  }

  private standInsFor(name: string): string[] {
    if (!name.startsWith("@") && !name.startsWith("//"))
      return this.with("standIns", name).flatMap(({ roles }) =>
        roles.pairs.filter((pair) => pair.includes(name)).flat(),
      );
    // Any stage may lie above a URL, so all are looked for.
    this.with("stages", name);
    const stages = new Set(this.namesWith("stages").flatMap((stage) => this.with("stages", stage)));
    const moved = (from: string, to: string): string[] =>
      `${name}/`.startsWith(`${from}/`) ? [to + name.slice(from.length)] : [];
    const isUsed = (staged: string): boolean =>
      this.with("reads", staged).length + this.with("writes", staged).length > 0;
    return [...stages].flatMap(({ roles }) =>
      roles.pairs
        .filter(([, url]) => !url.startsWith("@"))
        .flatMap(([stage, url]) => [...moved(stage, url), ...moved(url, stage).filter(isUsed)]),
    );
  }

  /** The names of everything that a file may define, change or remove. */
  madeBy({ roles }: Entry): string[] {
    if (roles.schemas.length === 0) return [...roles.shapes, ...roles.writes];
    for (const schema of roles.schemas)
      if (addNew(this.asked("tables"), schema)) addAll(this.unsearched, keysForSchema(schema));
    const moved = new Set(roles.schemas);
    const inSchemas = (["shapes", "writes", "reads"] as const)
      .flatMap((role) => this.namesWith(role))
      .filter((name) => qualifiersOf(name).some((schema) => moved.has(schema)));
    return [...roles.shapes, ...roles.writes, ...inSchemas];
  }

  /** Of the schemas that some file renames or drops, those that a table may be in. */
  private schemasOf(name: string): string[] {
    return qualifiersOf(name).filter((schema) => this.with("schemas", schema).length > 0);
  }

  private namesWith(role: Role): string[] {
    return [...(this.byRole.get(role)?.keys() ?? [])];
  }

  private add(entries: readonly Entry[]): void {
    for (const entry of entries) {
      append(this.byPath, entry.path, entry);
      if (entry.roles.calls.length + entry.roles.procedures.length > 0) this.withCalls.push(entry);
      for (const [role, byName] of this.byRole) for (const name of entry.roles[role]) append(byName, name, entry);
    }
  }
}

/** Every run of a name's parts but the last, since a schema may be written with its catalogue. */
function qualifiersOf(name: string): string[] {
  const qualifiers: string[] = [];
  for (let start = 0, dot; (dot = name.indexOf(".", start)) >= 0; start = dot + 1)
    for (let end = dot; end >= 0; end = name.indexOf(".", end + 1)) qualifiers.push(name.slice(start, end));
  return qualifiers;
}

/** Where a schema stands in a dataset's name, after any catalogue; -1 if it does not. */
function schemaStart(name: string, schema: string): number {
  return `.${name}`.lastIndexOf(`.${schema}.`);
}
