import { Text, UNKNOWN_MARK } from "../../strings/text.js";
import { withoutBackslashes } from "../language/escapes.js";
import { separatorOf } from "../language/fields.js";
import { ended, type Outcomes, SUCCESS, UNCERTAIN, withEach } from "../language/outcomes.js";
import { assign } from "../state/shell.js";
import { unknownResult } from "../state/unknowns.js";
import { arrayOf } from "../state/variables.js";
import { type Call, inputOf, linesIn } from "./call.js";
import { Options } from "./options.js";

/** read [-r] [-d delimiter] [-a array] name… */
export function read(args: readonly Text[], call: Call): Outcomes {
  const { shell, spot } = call;
  const options = new Options(args, "a d i n N p t u");
  const names = options.operands.length > 0 ? options.operands.map(({ value }) => value) : ["REPLY"];
  const delimiter = options.last("d")?.value.charAt(0) ?? "\n";
  const array = options.last("a")?.value;
  const state = (): { input: Text; separator: RegExp | null } => ({
    input: options.has("u n N") ? unknownResult("read", spot) : inputOf([], call),
    separator: separatorOf(shell),
  });
  return withEach(shell, state, ({ input, separator }) => {
    const end = delimiter === "" ? -1 : input.value.indexOf(delimiter);
    const written = end < 0 ? input : input.slice(0, end);
    const line = options.has("r") ? written : withoutBackslashes(written, "none");
    // It may stand for any number of lines and fields.
    const isUnknown = line.value.trim() === UNKNOWN_MARK;
    const fields = isUnknown
      ? names.map(() => unknownResult("read", spot))
      : split(line, separator, array ? Infinity : names.length);
    if (array) shell.variables.set(array, arrayOf(fields));
    else names.forEach((name, index) => assign(name, fields[index] ?? Text.EMPTY, shell));
    shell.input?.clear();
    if (end >= 0) shell.input?.write(input.slice(end + 1));
    return ended(isUnknown ? UNCERTAIN : { succeeds: end >= 0 }, shell);
  });
}

/** The last field is the rest of the line. */
function split(line: Text, separator: RegExp | null, count: number): Text[] {
  if (!separator) return [line];
  const gaps = [...line.value.matchAll(separator)].map((gap) => ({
    start: gap.index,
    end: gap.index + gap[0].length,
    isBlank: gap[1] === undefined,
  }));
  const start = gaps[0]?.start === 0 && gaps[0].isBlank ? (gaps.shift()?.end ?? 0) : 0;
  const last = gaps.at(-1);
  const end = last?.end === line.value.length && last.isBlank ? (gaps.pop()?.start ?? 0) : line.value.length;
  const used = gaps.slice(0, count - 1);
  return [start, ...used.map((gap) => gap.end)].map((from, index) => line.slice(from, used[index]?.start ?? end));
}

/** mapfile [-t] array */
export function mapfile(args: readonly Text[], call: Call): Outcomes {
  const { shell } = call;
  const name = new Options(args, "d n O s u C c").operands[0]?.value ?? "MAPFILE";
  return withEach(
    shell,
    () => linesIn(inputOf([], call)),
    (items) => {
      shell.variables.set(name, arrayOf(items));
      return ended(SUCCESS, shell);
    },
  );
}
