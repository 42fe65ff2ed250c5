// The standard tools that SQL and paths commonly pass through. Each gives null for a use that it does not model.
import { Text } from "../../strings/text.js";
import { withEscapes } from "../language/escapes.js";
import { sequence } from "../language/sequence.js";
import { valueOf } from "../state/look-up.js";
import { applied, numberIn, numberText } from "../state/numbers.js";
import { fromWorkingFolder } from "../state/shell.js";
import { type Call, inputOf, lastPart, lines, text, type Tool } from "./call.js";
import { cut, envsubst, grep, tr } from "./filters.js";
import { Options } from "./options.js";

export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  Object.entries<Tool>({
    basename,
    cat: (args, call) => inputOf(new Options(args, "").operands, call),
    cut,
    dirname,
    echo,
    egrep: (args, call) => grep([text("-E", call), ...args], call),
    envsubst,
    expr,
    grep,
    ls,
    mktemp: (_, call) => lines([Text.unknown(`temporary_file_${call.position}`, call.spot)], call),
    pwd: (_, call) => lines([valueOf("PWD", call.spot, call.shell)], call),
    readlink: realpath,
    realpath,
    seq,
    tr,
    which: (args, call) => lines(args, call),
  }),
);

function echo(args: readonly Text[], call: Call): Text {
  const first = args.findIndex(({ value }) => !/^-[neE]+$/.test(value));
  const flags = (first < 0 ? args : args.slice(0, first)).map(({ value }) => value).join("");
  const joined = Text.join(first < 0 ? [] : args.slice(first), text(" ", call));
  const printed = flags.includes("e") ? withEscapes(joined, "\\") : joined;
  return flags.includes("n") ? printed : lines([printed], call);
}

function basename(args: readonly Text[], call: Call): Text | null {
  const options = new Options(args, "s");
  const [path, suffix = options.last("s")] = options.operands;
  const name = path && lastPart(path);
  if (!name?.known) return null;
  const hasSuffix = suffix && name.value !== suffix.value && name.value.endsWith(suffix.value);
  return lines([hasSuffix ? name.slice(0, name.value.length - suffix.value.length) : name], call);
}

function dirname(args: readonly Text[], call: Call): Text | null {
  const [path] = new Options(args, "").operands;
  if (!path || lastPart(path).known === null) return null;
  const end = path.value.lastIndexOf("/", path.value.length - 2);
  return lines([end < 0 ? text(".", call) : path.slice(0, Math.max(end, 1))], call);
}

function realpath(args: readonly Text[], call: Call): Text {
  return lines(
    new Options(args, "").operands.map((path) => fromWorkingFolder(path, call.shell)),
    call,
  );
}

/** Of files that a wildcard has listed, or of one folder. */
function ls(args: readonly Text[], call: Call): Text | null {
  const { shell } = call;
  const options = new Options(args, "");
  const paths = options.operands.length > 0 ? options.operands : [text(".", call)];
  if (!options.hasOnly("1")) return null;
  if (paths.every((path) => shell.disk.committed(fromWorkingFolder(path, shell)))) return lines(paths, call);
  const names =
    paths.length === 1 ? paths.flatMap((path) => shell.disk.namesIn(fromWorkingFolder(path, shell), "*")) : [];
  return names.length === 0
    ? null
    : lines(
        names.map((name) => text(name, call)),
        call,
      );
}

function seq(args: readonly Text[], call: Call): Text | null {
  const numbers = args.map(({ value }) => value).filter((value) => value !== "-w");
  const [first = "1", step = "1"] = numbers.slice(0, -1);
  const range = { first, step, last: numbers.at(-1) ?? "", isPadded: numbers.length < args.length };
  return numbers.length > 3 ? null : lines(sequence(range, call.spot), call);
}

function expr([left, operator, right, ...more]: readonly Text[], call: Call): Text | null {
  if (!left || !operator || !right || more.length > 0) return null;
  return lines([numberText(applied(operator.value, numberIn(left), numberIn(right)), call.spot)], call);
}
