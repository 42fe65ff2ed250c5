import * as v from "valibot";
import { UserError } from "../../project/user-error.js";
import { asciiJson, digestOf } from "../../collections/json.js";
import type { Author } from "../naming/author.js";
import type { Checkpoint } from "./checkpoint.js";

const VERSION = 2;
/** DataHub sends an aspect's old and new value to Kafka in one message of at most 5 MiB. Five such lists stay well below. */
const MAX_INLINE_CHARACTERS = 200_000;
/** On average, before compression. */
const MAX_PART_CHARACTERS = 1_000_000;

const texts = v.array(v.string());
const commit = v.nullable(v.pipe(v.string(), v.hexadecimal()));
const record = { name: v.string(), digest: v.string(), files: texts };
const state = {
  commit,
  settings: v.nullable(v.string()),
  varFlags: v.optional(texts, []),
  attempt: v.nullable(v.object({ id: v.string(), commit, interruptions: v.number() })),
};
const lists = {
  datasets: v.optional(
    v.array(v.object({ ...record, urns: texts, unknowns: v.optional(texts), isWaiting: v.optional(v.boolean()) })),
    [],
  ),
  pending: v.optional(texts, []),
  unreadable: v.optional(texts, []),
  uncounted: v.optional(texts, []),
  unindexed: v.optional(texts, []),
};
const version2 = v.object({ version: v.literal(2), ...state, ...lists, parts: v.record(v.string(), v.string()) });
/** In `urns`, a container is an index into `containers`, and a query an id without the prefix. */
const version1 = v.object({
  version: v.literal(1),
  ...state,
  ...lists,
  containers: texts,
  datasets: v.array(v.object({ ...record, urns: v.array(v.union([v.string(), v.number()])) })),
});
const rootFormat = v.pipe(v.string(), v.parseJson(), v.variant("version", [version1, version2]));
const partFormat = v.pipe(v.string(), v.parseJson(), v.object(lists));

/** It has the short lists itself. A long one is split into `parts`, which has the digest of each by its name. */
export type Root = v.InferOutput<typeof version2>;

export interface EncodedCheckpoint {
  readonly root: string;
  /** By name, such as `datasets-3`. */
  readonly parts: ReadonlyMap<string, string>;
}

export function encodeCheckpoint({ commit, settings, varFlags, attempt, ...rest }: Checkpoint): EncodedCheckpoint {
  const parts = new Map<string, string>();
  /** By a hash of each entry's key, so that a small change alters few parts. Gives what stays in the root. */
  const split = <Entry>(list: string, entries: readonly Entry[], keyOf: (entry: Entry) => string): readonly Entry[] => {
    const size = asciiJson(entries).length;
    if (size <= MAX_INLINE_CHARACTERS) return entries;
    const count = 2 ** Math.max(0, Math.ceil(Math.log2(size / MAX_PART_CHARACTERS)));
    const groups = Array.from({ length: count }, (): Entry[] => []);
    for (const entry of entries) groups[parseInt(digestOf(keyOf(entry)).slice(0, 8), 16) % count]?.push(entry);
    groups.forEach((group, index) => parts.set(`${list}-${index}`, asciiJson({ [list]: group })));
    return [];
  };
  const records = [...rest.datasets]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { digest, files, urns, unknowns, isWaiting }]) => ({
      name,
      digest,
      files,
      urns,
      unknowns,
      isWaiting,
    }));
  const inline = {
    pending: split("pending", rest.pending, String),
    unreadable: split("unreadable", rest.unreadable, String),
    uncounted: split("uncounted", rest.uncounted, String),
    unindexed: split("unindexed", rest.unindexed, String),
    datasets: split("datasets", records, ({ name }) => name),
  };
  const digests = Object.fromEntries([...parts].map(([name, text]) => [name, digestOf(text)]));
  return {
    root: asciiJson({ version: VERSION, commit, settings, varFlags, attempt, ...inline, parts: digests }),
    parts,
  };
}

export function decodeRoot(blob: string, author: Author): Root {
  const result = v.safeParse(rootFormat, blob, { abortEarly: true });
  if (result.success) return result.output.version === 1 ? migrated(result.output, author) : result.output;
  throw new UserError(
    `The checkpoint ${author.checkpointUrn} is not in format 1 or ${VERSION}; upgrade lineage-delta, or delete that entity to start over.`,
  );
}

export function decodeCheckpoint(root: Root, parts: readonly string[]): Checkpoint {
  const all = [root, ...parts.map((text) => v.parse(partFormat, text))];
  return {
    commit: root.commit,
    settings: root.settings,
    varFlags: root.varFlags,
    attempt: root.attempt,
    datasets: new Map(all.flatMap(({ datasets }) => datasets).map(({ name, ...rest }) => [name, rest])),
    pending: all.flatMap(({ pending }) => pending),
    unreadable: all.flatMap(({ unreadable }) => unreadable),
    uncounted: all.flatMap(({ uncounted }) => uncounted),
    unindexed: all.flatMap(({ unindexed }) => unindexed),
  };
}

/** Without `settings`, the next run merges every entity, and so migrates their marks too. */
function migrated({ containers, ...old }: v.InferOutput<typeof version1>, { queryPrefix }: Author): Root {
  const lengthen = (short: string | number): string | string[] => {
    if (typeof short === "number") return containers.slice(short, short + 1);
    return short.startsWith("urn:") ? short : queryPrefix + short;
  };
  const datasets = old.datasets.map((dataset) => ({ ...dataset, urns: dataset.urns.flatMap(lengthen) }));
  return { ...old, version: VERSION, settings: null, datasets, parts: {} };
}
