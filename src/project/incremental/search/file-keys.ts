import type { Extraction } from "../../../sources/extractor.js";
import { queryNamesOf, ROLES, type Role, type Roles } from "../roles.js";
import { isRoutineKey } from "../routine-roles.js";
import { keyOfHash, searchKey, type Access } from "./keys.js";
import { addShardKeys, addWordKeys, routineKeysFor, wordKeysFor } from "./word-keys.js";
import { wordsOf } from "./words.js";

const ACCESS_OF = {
  shapes: "shape",
  derives: "shape",
  renames: "shape",
  revises: "shape",
  queries: "shape",
  standIns: "shape",
  procedures: "shape",
  followed: "shape",
  calls: "read",
  supplies: "read",
  writes: "write",
  reads: "read",
} as const satisfies Partial<Record<Role, Access>>;

/** What an input is found by: what its tree says where it has been parsed, and otherwise its words. */
export function keysOf(extraction: Extraction, roles?: Roles): number[] {
  return [...distinctKeysOf(extraction, roles)];
}

function distinctKeysOf({ path, scripts, links, runs }: Extraction, roles?: Roles): Set<number> {
  const keys = new Set<number>();
  for (const link of links) keys.add(searchKey("link", link));
  if (scripts.length === 0) return keys;
  keys.add(searchKey("any")).add(searchKey("input", path));
  if (roles) {
    for (const role of ROLES) for (const name of roles[role]) keys.add(roleKey(role, name));
    for (const name of [...roles.shapes, ...roles.writes, ...roles.reads])
      for (const qualifier of name.split(".").slice(0, -1)) keys.add(searchKey("qualifier", qualifier));
    return keys;
  }
  for (const run of runs) keys.add(roleKey("runs", run));
  for (const name of queryNamesOf(path)) keys.add(roleKey("queries", name));
  for (const { text, hidden, settings, builds, inquiry } of scripts) {
    if (settings.dialect.meaning.has("sharded-tables")) {
      const named = [
        ...builds.flatMap(({ name, parents }) => [name, ...parents]).map(({ parts }) => `\`${parts.at(-1)}\``),
        text,
      ];
      for (const each of named) addShardKeys(keys, each);
    }
    // These names need not stand in the text.
    for (const { name } of builds) addWordKeys(keys, name.parts.slice(-1).join());
    for (const parts of [
      ...builds.flatMap(({ parents }) => parents.map(({ parts }) => parts)),
      ...(inquiry?.tables ?? []),
    ])
      addWordKeys(keys, `from "${parts.at(-1)}"`);
    // A migration revises whatever it names, since it sees even the tables that it reads in an earlier state.
    if (settings.migration) for (const word of wordsOf(text)) keys.add(keyOfHash("word", word));
    addWordKeys(keys, text, settings);
    for (const part of hidden) addWordKeys(keys, part.text);
  }
  return keys;
}

/** Any file that has this role for this name has one of these keys. */
export function keysFor(role: Role, name: string): number[] {
  const own = roleKey(role, name);
  if (role === "ties" || role === "templates") return [own];
  // Only its tree tells which schemas a file moves.
  if (role === "schemas" || role === "renamedSchemas") return [own, searchKey("moves schemas")];
  if (role === "runs" || role === "stages" || role === "unreadWords") return [own];
  return [own, ...(isRoutineKey(name) ? routineKeysFor : wordKeysFor)(ACCESS_OF[role], name)];
}

/** Any file that names a table of this schema has one of these keys. */
export function keysForSchema(schema: string): number[] {
  return [searchKey("unparsed"), searchKey("qualifier", schema.slice(schema.lastIndexOf(".") + 1))];
}

function roleKey(role: Role, name: string): number {
  if (role === "unreadWords") return keyOfHash("word in unread SQL", Number(name));
  if (role === "schemas" || role === "renamedSchemas") return searchKey("moves schemas", name);
  if (role === "stages") return searchKey("defines stages");
  // Which tables such a file is about depends on its callers.
  if (role === "templates" || role === "ties") return searchKey("unsearchable");
  if (role === "supplies") return searchKey("supplies", name);
  return searchKey(role === "runs" ? role : ACCESS_OF[role], name);
}
