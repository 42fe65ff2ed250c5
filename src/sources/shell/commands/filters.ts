// Tools that change text on its way through a pipe. Each gives null for a use that it does not model.
import { exactly, Text, UNKNOWN_MARK } from "../../strings/text.js";
import { withEscapes } from "../language/escapes.js";
import { compiled, posixPattern } from "../language/patterns.js";
import { valueOf } from "../state/look-up.js";
import { numberIn } from "../state/numbers.js";
import { type Call, inputOf, lines, linesIn } from "./call.js";
import { Options } from "./options.js";

/** A variable that is not exported here may come from the environment, so it stays. */
export function envsubst([only]: readonly Text[], call: Call): Text {
  const { shell, spot } = call;
  const input = inputOf([], call);
  const reference = /\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;
  const listed = [...(only?.value ?? "").matchAll(reference)].map((match) => match[1] ?? match[2]);
  const names = new Set(shell.variables.exportedNames().filter((name) => !only || listed.includes(name)));
  return input.replace(reference, ({ 0: whole, 1: braced, 2: bare = "", index }) => {
    const written = input.slice(index, index + whole.length);
    return names.has(braced ?? bare) ? valueOf(braced ?? bare, written.spot ?? spot, shell) : written;
  });
}

export function grep(args: readonly Text[], call: Call): Text | null {
  const options = new Options(args, "e");
  const [written, ...paths] = [...options.all("e"), ...options.operands];
  const pattern = written && posixPattern(written.value, options.has("E") ? "extended" : "basic");
  const input = linesIn(inputOf(paths, call));
  if (!pattern || !options.hasOnly("e E i v") || options.all("e").length > 1 || paths.length > 1) return null;
  if (input.some(({ value }) => value === UNKNOWN_MARK)) return null;
  const isKept = ({ value }: Text): boolean =>
    compiled(pattern, options.has("i") ? "i" : "", value, call.shell.host.budget).test(value) !== options.has("v");
  return lines(input.filter(isKept), call);
}

/** cut -d delimiter -f number */
export function cut(args: readonly Text[], call: Call): Text | null {
  const options = new Options(args, "d f b c");
  const field = numberIn(options.last("f") ?? Text.EMPTY);
  const input = inputOf(options.operands, call);
  if (field === null || input.known === null) return null;
  const delimiter = exactly(options.last("d")?.value ?? "\t");
  const rows = linesIn(input).map((line) => line.split(delimiter));
  return lines(
    rows.map((row) => row[row.length === 1 ? 0 : field - 1] ?? Text.EMPTY),
    call,
  );
}

export function tr(args: readonly Text[], call: Call): Text | null {
  const isDeleting = args[0]?.value === "-d";
  const sets = args.slice(isDeleting ? 1 : 0).map((set) => charactersIn(withEscapes(set).value));
  const [from, to = []] = sets;
  const input = inputOf([], call);
  if (!from || sets.length !== (isDeleting ? 1 : 2) || input.value.trim() === UNKNOWN_MARK) return null;
  if (args.some(({ known }) => known === null || /^-[cst]|\[:(?!upper|lower)/.test(known))) return null;
  const changes = new Map(from.map((character, index) => [character, to[index] ?? to.at(-1) ?? ""]));
  if (isDeleting) return Text.join(input.split(new RegExp(from.map((each) => exactly(each).source).join("|"), "g")));
  return input.mapKnown((value) => value.replace(/[^]/g, (character) => changes.get(character) ?? character));
}

function charactersIn(set: string): string[] {
  const ranges = set.replace("[:upper:]", "A-Z").replace("[:lower:]", "a-z");
  return [...ranges.matchAll(/([ -~])-([ -~])|[^]/g)].flatMap(([whole, first, last]) => {
    if (!first || !last) return [whole];
    const start = first.charCodeAt(0);
    return Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, index) => String.fromCharCode(start + index));
  });
}
