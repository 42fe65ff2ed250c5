import { Text } from "../../strings/text.js";
import { ended, type Ending, FAILURE, type Outcomes, SUCCESS, UNCERTAIN, withEach } from "../language/outcomes.js";
import { runTestCommand } from "../language/tests.js";
import { argumentsOf, valueOf } from "../state/look-up.js";
import { numberIn } from "../state/numbers.js";
import { fromWorkingFolder } from "../state/shell.js";
import { firstOfUnknownArguments, unknownArguments } from "../state/unknowns.js";
import { ARGUMENTS, arrayOf } from "../state/variables.js";
import { type Call, type Program, text } from "./call.js";
import { getopts } from "./getopts.js";
import { printf } from "./printf.js";
import { mapfile, read } from "./read.js";
import { runCode, source } from "./scripts.js";

/** The commands that change the shell itself. */
export const BUILTINS: ReadonlyMap<string, Program> = new Map(
  Object.entries<Program>({
    ":": (_, { shell }) => ended(SUCCESS, shell),
    true: (_, { shell }) => ended(SUCCESS, shell),
    false: (_, { shell }) => ended(FAILURE, shell),
    test: (args, { shell }) => runTestCommand(args, shell),
    "[": (args, { shell }) => runTestCommand(args.slice(0, -1), shell),
    break: (_, { shell }) => ended({ succeeds: true, jump: "break" }, shell),
    continue: (_, { shell }) => ended({ succeeds: true, jump: "continue" }, shell),
    return: ([status], { shell }) => ended({ ...endingOf(status), jump: "return" }, shell),
    exit: ([status], { shell }) => {
      shell.ways.exit();
      return ended({ ...endingOf(status), jump: "exit" }, shell);
    },
    unset: (names, { shell }) => {
      for (const { value } of names) shell.variables.set(value, new Map());
      return ended(SUCCESS, shell);
    },
    eval: (args, call) => runCode(Text.join(args, text(" ", call)), call),
    let: (args, call) =>
      runCode(Text.join([text("((", call), Text.join(args, text(",", call)), text("))", call)]), call),
    trap: (_, { shell }) => ended(SUCCESS, shell),
    ".": source,
    source,
    cd: changeFolder,
    pushd: changeFolder,
    popd: (_, call) => changeFolder([text("-", call)], call),
    getopts,
    mapfile,
    readarray: mapfile,
    printf,
    read,
    set,
    shift,
  }),
);

function endingOf(status: Text | undefined): Ending {
  const number = status ? numberIn(status) : null;
  return number === null ? UNCERTAIN : { succeeds: number === 0 };
}

function changeFolder(args: readonly Text[], call: Call): Outcomes {
  const { shell, spot } = call;
  const path = args.find(({ value }) => !/^-./.test(value)) ?? Text.unknown("HOME", spot);
  const folders = (): Text[] => [
    valueOf("PWD", spot, shell),
    path.value === "-" ? valueOf("OLDPWD", spot, shell) : fromWorkingFolder(path, shell),
  ];
  return withEach(shell, folders, ([old = Text.EMPTY, folder = Text.EMPTY]) => {
    shell.variables.set("OLDPWD", arrayOf([old]));
    shell.variables.set("PWD", arrayOf([folder]));
    return ended(SUCCESS, shell);
  });
}

function set(args: readonly Text[], { shell }: Call): Outcomes {
  const end = args.findIndex(({ value }) => value === "--");
  const flags = args.slice(0, end < 0 ? undefined : end).map(({ value }) => value);
  const exporting = flags.find((flag) => /^[-+][a-z]*a/.test(flag));
  if (exporting) shell.variables.exportsAll = exporting.startsWith("-");
  if (end >= 0) shell.variables.set(ARGUMENTS, arrayOf(args.slice(end + 1)));
  return ended(SUCCESS, shell);
}

function shift([count]: readonly Text[], { shell, spot }: Call): Outcomes {
  const shifted = (): Text[] => {
    const items = argumentsOf(shell);
    const dropped = count ? numberIn(count) : 1;
    if (dropped === null) return [unknownArguments(items.length + 1, spot)];
    const open = items.slice(0, dropped).findIndex((item) => firstOfUnknownArguments(item) !== null);
    const first = firstOfUnknownArguments(items[open] ?? Text.EMPTY);
    return first === null ? items.slice(dropped) : [unknownArguments(first + dropped - open, spot)];
  };
  return withEach(shell, shifted, (items) => {
    shell.variables.set(ARGUMENTS, arrayOf(items));
    return ended(SUCCESS, shell);
  });
}
