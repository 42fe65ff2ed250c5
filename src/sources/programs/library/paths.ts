// A path is a string, whichever class the program keeps it in.
import { placesOf } from "../../hosts/paths.js";
import { type Spot, Text, UNKNOWN_MARK } from "../../strings/text.js";
import type { Evaluation } from "../evaluation/evaluation.js";
import { textOf } from "../evaluation/texts.js";
import {
  type Call,
  type List,
  listOf,
  type Native,
  numberIn,
  stringIn,
  tableOf,
  textValue,
  type Value,
} from "../evaluation/values.js";
import { linesOf } from "./margins.js";
import type { TextMethod } from "./text-methods.js";

export function joinedPath(parts: readonly Text[], spot: Spot): Text {
  const start = Math.max(
    parts.findLastIndex(({ value }) => value.startsWith("/")),
    0,
  );
  const kept = parts.slice(start).filter(({ value }) => value !== "");
  const bare = kept.map((part, index) =>
    index < kept.length - 1 && part.value.endsWith("/") ? part.slice(0, part.value.length - 1) : part,
  );
  return Text.join(bare, Text.inserted("/", spot));
}

export function folderOf(path: Text, { spot }: Call): Text {
  const slash = path.value.lastIndexOf("/");
  return slash < 0 && path.known === null ? Text.unknown("folder", spot) : path.slice(0, Math.max(slash, 0));
}

function fileNameOf(path: Text): Text | undefined {
  const name = path.slice(path.value.lastIndexOf("/") + 1);
  return name.value.includes(UNKNOWN_MARK) ? undefined : name;
}

/** The text of a file of the repository. `folders` are further places to start from. */
export function contentOf(path: Text, call: Call, folders: readonly string[] = []): Value {
  const { run, scope } = call;
  const starts = [run.host.path, scope.module.path, ...folders];
  const text = run.host.read([...new Set(starts.flatMap((from) => placesOf(path, from)))]);
  return text ? textValue(text) : run.unknown("sql");
}

function linesIn(content: Value, breaks: "kept" | "dropped", run: Evaluation): List | null {
  return content.kind === "text" ? listOf(linesOf(content.text, breaks).map(textValue), run) : null;
}

/** An open file, or a Scala `Source`. */
export function openFile(content: () => Value): Native {
  const file: Native = {
    kind: "native",
    items: (run) => linesIn(content(), "kept", run),
    method(name, { run }) {
      if (/^(?:read|mkString|readAllBytes)$/.test(name)) return content();
      if (!/^(?:readlines|getLines|lines)$/.test(name)) return name === "apply" ? file : run.unknown(name);
      return linesIn(content(), name === "readlines" ? "kept" : "dropped", run) ?? run.unknown("lines");
    },
  };
  return file;
}

export const open: TextMethod = (path, call) =>
  /[wax]/.test(stringIn(call.args[0] ?? call.named.get("mode")) ?? "")
    ? undefined
    : openFile(() => contentOf(path, call));

export const PATH_METHODS = tableOf<TextMethod>({
  "parent getParent": folderOf,
  parents: (path) => ({
    kind: "native",
    method: (_, call) => {
      const levels = Math.min(numberIn(call.args[0]) ?? 0, 20) + 1;
      return textValue(Array.from({ length: levels }).reduce<Text>((folder) => folderOf(folder, call), path));
    },
  }),
  name: fileNameOf,
  stem: (path) => fileNameOf(path)?.replace(/\.\w*$/g, () => Text.EMPTY),
  "joinpath resolve": (path, call) => joinedPath([path, ...call.args.map((part) => textOf(part, call))], call.spot),
  with_name: (path, call) => joinedPath([folderOf(path, call), textOf(call.args[0], call)], call.spot),
  "absolute as_posix expanduser toPath toAbsolutePath toURI getPath": (path) => path,
  "read_text read_bytes": contentOf,
  open,
});
