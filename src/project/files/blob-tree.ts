import { join } from "node:path";
import { extensionOf } from "../../sources/file.js";
import { blobIdOf } from "../git/blob-id.js";
import { blobFetcherOf, readBlobs } from "../git/blobs.js";
import type { Listing } from "../git/listing.js";
import { repositoryOf, type Project } from "../project.js";
import type { Content } from "../revision.js";
import { isRegularFile, readFromDisk } from "./disk.js";

/** Reading and hashing this many files takes about as long as starting git. */
const MAX_FROM_DISK = 30;

/** And git gives this many in the time that it takes to start. */
const FILES_PER_PROCESS = 300;
const MIN_LONE_READS = 3;

/** The bytes of so many files are not kept beside their text. */
export const MAX_KEPT = 5000;

/** A project's regular files in one revision. */
export interface Tree {
  /** What git says of them. It leaves out the files of a working tree that have been edited. */
  readonly listing: Listing;
  readonly paths: () => string[];
  /** Equal ids mean equal content. Undefined for a path that is not there. */
  readonly idOf: (path: string) => string | undefined;
  /** Those of the paths that are there, in a fixed number of processes. */
  readonly read: (paths: readonly string[]) => Map<string, Content>;
}

/** In a blobless clone, `commit` is where to look for the blobs that are missing. Trees may share `blobs`. */
export function treeOfBlobs(
  project: Project,
  listing: Listing,
  commit: string,
  blobs = new Map<string, Content>(),
): Tree {
  let fetchMissing: ((ids: readonly string[]) => void) | undefined;
  // The checked-out file is the blob if it has the blob's id, whatever the revision.
  const takeFromDisk = (path: string): void => {
    const [id, file] = [listing.get(path), join(project.folder, path)];
    const content = id === undefined || blobs.has(id) || !isRegularFile(file) ? null : readFromDisk(file);
    if (id !== undefined && content instanceof Uint8Array && blobIdOf(content, id) === id) blobs.set(id, content);
  };
  const missingIds = (paths: readonly string[]): string[] =>
    paths
      .map((path) => listing.get(path))
      .filter((id) => id !== undefined)
      .filter((id) => !blobs.has(id));
  // Imports and `ref`s ask for one file at a time. Once those have cost as much as all of their kind would, all are read.
  const loneReads = new Map<string, number>();
  const toReadWith = (path: string): string[] => {
    const extension = extensionOf(path);
    const count = (loneReads.get(extension) ?? 0) + 1;
    loneReads.set(extension, count);
    const alike = count < MIN_LONE_READS ? [] : [...listing.keys()].filter((each) => extensionOf(each) === extension);
    return alike.length <= count * FILES_PER_PROCESS ? alike : [];
  };
  return {
    listing,
    paths: () => [...listing.keys()],
    idOf: (path) => listing.get(path),
    read: (paths) => {
      if (paths.length <= MAX_FROM_DISK) for (const path of paths) takeFromDisk(path);
      let ids = missingIds(paths);
      const lone = ids.length === 1 ? paths.find((path) => listing.get(path) === ids[0]) : undefined;
      if (lone !== undefined) ids = missingIds([lone, ...toReadWith(lone)]);
      if (ids.length > 0) {
        (fetchMissing ??= blobFetcherOf(repositoryOf(project), commit))(ids);
        for (const [id, content] of readBlobs(repositoryOf(project), ids)) blobs.set(id, content);
      }
      const contents = new Map<string, Content>();
      for (const path of paths) {
        const content = blobs.get(listing.get(path) ?? "");
        if (content) contents.set(path, content);
      }
      if (paths.length >= MAX_KEPT) for (const id of ids) blobs.delete(id);
      return contents;
    },
  };
}
