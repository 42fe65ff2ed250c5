import { TextDecoder } from "node:util";
import { remembered } from "../../collections/keyed.js";
import type { SourceFile } from "../../sources/file.js";
import { coded, type Code } from "../../sql/codes.js";
import type { Content } from "../revision.js";

const ENCODINGS_BY_MARK = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
] as const;

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;

const decoderOf = remembered(new Map<string, TextDecoder>(), (encoding) => new TextDecoder(encoding));

/** A byte-order mark wins over the setting. A file that cannot be read comes back with its `problem`. */
export function decode(path: string, content: Content, setting = "utf-8"): SourceFile {
  if (!(content instanceof Uint8Array)) return unread(path, content.code, content.reason);
  const encoding =
    ENCODINGS_BY_MARK.find(([, mark]) => mark.every((byte, index) => content[index] === byte))?.[0] ?? setting;
  const text = decoderOf(encoding).decode(content);
  if (LFS_POINTER.test(text))
    return unread(path, "unreadable-file", "is stored in Git LFS, so its SQL cannot be read from git");
  // UTF-16 without its mark is valid UTF-8 in which every other character is a zero.
  if (!text.slice(0, 2).includes("\0")) return { path, text };
  const reason = `is not ${encoding} text. Save it as UTF-8, or name its encoding in the "encoding" setting`;
  return unread(path, "invalid-encoding", reason);
}

function unread(path: string, code: Code, reason: string): SourceFile {
  return { path, text: "", problem: { ...coded(code), message: `This file ${reason}.`, offset: 0 } };
}
