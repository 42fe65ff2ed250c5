import { canonical, digestOf, objectsIn, textIn, type Json } from "../../collections/json.js";

const TOOL = "lineage-delta";
/** No repository's id has a tilde. */
const LIVE = "~hive";
const QUERY = /^urn:li:query:lineage-delta_(.+)_[0-9a-f]{16}$/;

export const ACTOR = `urn:li:corpuser:${TOOL}`;
/** With the clock's time in it, no two publishes would be equal. */
export const STAMP = { time: 0, actor: ACTOR };
/** DataHub's nightly clean-up deletes every `SYSTEM` query whose stamp is over 30 days old. */
export const QUERY_SOURCE = "MANUAL";
/** The mark of a schema that its repository no longer has, and that any other may take over. */
export const RELEASED = `${TOOL}:`;

/** The marks by which one repository knows its own work in DataHub. */
export interface Author {
  readonly id: string;
  /** Its run id, its key in property maps, and the start of its schemas' hashes. */
  readonly mark: string;
  readonly linkActor: string;
  readonly queryPrefix: string;
  readonly checkpointUrn: string;
}

export function authorOf(repositoryId: string): Author {
  const plain = repositoryId.replace(/[^\w./-]/g, "-").slice(0, 100);
  return authorWithId(plain === repositoryId ? plain : `${plain}-${digestOf(repositoryId)}`);
}

function authorWithId(id: string): Author {
  return {
    id,
    mark: `${TOOL}:${id}`,
    linkActor: `${ACTOR}_${id}`,
    queryPrefix: `urn:li:query:${TOOL}_${id}_`,
    checkpointUrn: `urn:li:platformResource:${TOOL}_${id}`,
  };
}

/** The author of what `ingest` sends for a project. It keeps its own checkpoint, and its own claims. */
export function liveAuthorOf(repositoryId: string): Author {
  return authorWithId(authorOf(repositoryId).id + LIVE);
}

/** Whether the mark is of what a live server was seen to hold, and not of what a repository says. */
export function isLive(mark: string): boolean {
  return isMarkOfAnyRepository(mark) && mark.endsWith(LIVE);
}

export function isMarkOfAnyRepository(text: string): boolean {
  return text.startsWith(`${TOOL}:`);
}

/** Of the repository that published the query. Empty for anybody else's. */
export function markOfQuery(urn: Json | undefined): string {
  const id = QUERY.exec(textIn(urn))?.[1];
  return id === undefined ? "" : `${TOOL}:${id}`;
}

/** The prefix alone would not do: that of the repository `shop` is also the start of that of `shop_eu`. */
export function isQueryOf({ mark }: Author, urn: Json | undefined): boolean {
  return markOfQuery(urn) === mark;
}

/** Flags that are false do not count, because a client that writes a schema back fills in those defaults. */
export function schemaHash(mark: string, fields: Json | undefined): string {
  const stated = objectsIn(fields).map((field) =>
    Object.fromEntries(Object.entries(field).filter(([, value]) => value !== false)),
  );
  return `${mark}:${digestOf(canonical(stated))}`;
}

export function markInHash(hash: string): string {
  return hash.slice(0, hash.lastIndexOf(":"));
}
