import { words } from "../../../sql/words.js";
import { Text, UNKNOWN_MARK } from "../../strings/text.js";
import { clientNamed } from "../clients/programs.js";
import {
  ended,
  firstOf,
  landed,
  type Outcomes,
  SUCCESS,
  UNCERTAIN,
  undecided,
  withEach,
} from "../language/outcomes.js";
import { isWholeMatch, wildcardPattern } from "../language/patterns.js";
import { run, runList } from "../language/statements.js";
import { unknownResult } from "../state/unknowns.js";
import { ARGUMENTS, arrayOf } from "../state/variables.js";
import { BUILTINS } from "./builtins.js";
import { type Call, lastPart, lines, type Program, type Tool } from "./call.js";
import { FILE_PROGRAMS } from "./files.js";
import { LAUNCHERS } from "./launchers.js";
import { scriptAt } from "./scripts.js";
import { TOOLS } from "./tools.js";

/** A function that calls itself, as to retry, is followed this deep. */
const MAX_RECURSION = 2;

/** Stands among the open calls while a function runs whose name was not known. */
const CHOICE = "*";

/** They pass text on to people, not to a database. */
const MESSENGERS = words("git grep logger mail mailx md5sum mutt sendmail sha1sum sha256sum wall wc");

const SILENT = words("chmod chown kinit ln logger mkdir sleep touch wait");

export function invoke([name, ...args]: readonly Text[], call: Call): Outcomes {
  if (!name) return ended(SUCCESS, call.shell);
  const program = programNamed(name, call) ?? scriptAt(name, call);
  return program ? program(args, call) : runUnknown(name, args, call);
}

function programNamed(path: Text, { shell }: Call): Program | undefined {
  const name = lastPart(path).written;
  if (shell.functions.has(path.value)) return (args, call) => callFunction(path.value, args, call);
  const tool = TOOLS.get(name);
  if (tool) return (args, call) => runTool(name, tool, args, call);
  return clientNamed(name, shell) ?? BUILTINS.get(name) ?? FILE_PROGRAMS.get(name) ?? LAUNCHERS.get(name);
}

function callFunction(name: string, args: readonly Text[], { shell, position }: Call): Outcomes {
  const definition = shell.functions.get(name);
  if (!definition || shell.calls.filter((open) => open.name === name).length > MAX_RECURSION)
    return ended(UNCERTAIN, shell);
  const { body } = definition.node;
  const variables = shell.variables.inner("function");
  variables.setLocal(ARGUMENTS, arrayOf(args));
  const inner = { ...shell, variables, code: definition.code, calls: [...shell.calls, { name, position }] };
  const outcomes = shell.host.budget.nested(() =>
    body.type === "CompoundList" ? runList(body, inner) : run(body, inner),
  );
  return landed(outcomes, "return");
}

function runTool(name: string, tool: Tool, args: readonly Text[], call: Call): Outcomes {
  const { shell } = call;
  return withEach(
    shell,
    () => tool(args, call),
    (printed) => {
      if (!printed) return runUnknown(Text.inserted(name, call.spot), args, call);
      shell.output?.write(shell.host.budget.built(printed));
      return ended(name === "echo" || name === "printf" ? SUCCESS : UNCERTAIN, shell);
    },
  );
}

export function runUnknown(path: Text, args: readonly Text[], call: Call): Outcomes {
  const { shell, spot } = call;
  const name = lastPart(path);
  const chosen = functionsChosenBy(path, call);
  if (chosen.length > 0) return callOneOf(chosen, args, call);
  if (!MESSENGERS.has(name.value)) {
    const inputs = shell.ways.each(() => shell.input?.read()).flatMap(({ value }) => value ?? []);
    for (const text of [...args, ...inputs]) shell.host.sink.unread(text, name.written.replace(/[{}]/g, ""));
  }
  if (!SILENT.has(name.value)) shell.output?.write(lines([unknownResult(name.known ?? "command", spot)], call));
  return ended(UNCERTAIN, shell);
}

/** `"$@"` or `load_$1` leaves it to the script's caller which function runs. */
function functionsChosenBy(name: Text, { shell }: Call): string[] {
  const isOpen = name.value === UNKNOWN_MARK ? shell.unknowns.isArgument(name) : name.known === null;
  const pattern = isOpen ? wildcardPattern(name.value.replaceAll(UNKNOWN_MARK, "*")) : null;
  if (!pattern || shell.calls.some((open) => open.name === CHOICE)) return [];
  const isRunning = (each: string): boolean => shell.calls.some((open) => open.name === each);
  return [...shell.functions.keys()].filter(
    (each) => !isRunning(each) && isWholeMatch(pattern, each, shell.host.budget),
  );
}

function callOneOf(names: readonly string[], args: readonly Text[], call: Call): Outcomes {
  const shell = { ...call.shell, calls: [...call.shell.calls, { name: CHOICE, position: call.position }] };
  return firstOf(
    names,
    shell,
    () => undecided(null, shell),
    (name) => callFunction(name, args, { ...call, shell }),
  );
}
