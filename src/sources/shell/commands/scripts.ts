// Code that a script runs besides its own: `eval`, `source`, and other scripts.
import { parse, type ParsedScript } from "unbash";
import { remembered } from "../../../collections/keyed.js";
import { perFile, type SourceFile } from "../../file.js";
import { Host } from "../../hosts/host.js";
import { absolutePath } from "../../hosts/paths.js";
import { asWritten } from "../../mapped-text.js";
import { Text, UNKNOWN_MARK } from "../../strings/text.js";
import { mayHaveSuppressions } from "../../suppressions.js";
import { isShellScript, mentionsSql } from "../kind.js";
import { suppressionsInShell } from "../language/comments.js";
import { ended, inProcess, landed, type Outcomes, UNCERTAIN, withEach } from "../language/outcomes.js";
import { runList } from "../language/statements.js";
import { fromWorkingFolder, type Shell, spotOf, startShell } from "../state/shell.js";
import { isNameless } from "../state/unknowns.js";
import { ARGUMENTS, arrayOf } from "../state/variables.js";
import type { Call, Program } from "./call.js";
import { invoke } from "./invoke.js";

const codeOfFile = perFile((file) => Text.copied(asWritten(file)));
const treeOf = remembered(new WeakMap<Text, ParsedScript>(), ({ value }) => parse(value));

/** Code with a syntax error is not followed at all, since one stray quote turns the rest inside out. */
export function runScript(code: Text, outer: Shell): Outcomes {
  const shell = { ...outer, code };
  const { host } = shell;
  const tree = treeOf(code);
  const [error] = tree.errors ?? [];
  host.budget.step(code.value.length >> 8);
  if (mayHaveSuppressions(code.value) && code.written === code.value)
    for (const suppression of suppressionsInShell(code.mapped(host.source), tree)) host.suppressions.push(suppression);
  if (!error) return runList(tree, shell);
  const message = `This shell code is not read: ${error.message}. What it writes is unknown.`;
  const spot = spotOf({ pos: Math.min(error.pos, code.value.length - 1), end: code.value.length }, shell);
  if (mentionsSql(code.value, Object.keys(host.settings.runners))) host.sink.giveUp("unsupported", message, spot);
  return ended(UNCERTAIN, shell);
}

export function runCode(code: Text, call: Call): Outcomes {
  if (code.value.trim() === UNKNOWN_MARK) return invoke([code.slice(0, 1)], call);
  return call.shell.host.budget.nested(() => runScript(code, entered("", call)));
}

/** source file [argument…]. One that is not committed, such as /etc/profile, leaves its variables unknown. */
export function source([path = Text.EMPTY, ...args]: readonly Text[], call: Call): Outcomes {
  const { shell } = call;
  const find = (): { file: SourceFile | undefined; code: Text | null } => {
    const whole = fromWorkingFolder(path, shell);
    const file = shell.disk.isWritten(whole) ? undefined : shell.disk.committed(whole);
    return { file, code: file && !file.problem ? codeOfFile(file) : shell.disk.read(whole) };
  };
  return withEach(shell, find, ({ file, code }) => {
    const name = file?.path ?? path.value;
    if (!code || isRunning(name, shell)) return ended(UNCERTAIN, shell);
    const variables = shell.variables.inner("function");
    if (args.length > 0) variables.setLocal(ARGUMENTS, arrayOf(args));
    const inner = { ...entered(name, call), variables: args.length > 0 ? variables : shell.variables };
    const run = (running: Shell): Outcomes => shell.host.budget.nested(() => runScript(code, running));
    return landed(file ? claiming(file, inner, run) : run(inner), "return");
  });
}

/** A committed script as a program. Unless a shell is named for it, it has to be a shell script by its name or its first line. */
export function scriptAt(path: Text, { shell }: Call, kind: "shell" | "any" = "shell"): Program | undefined {
  if (kind === "shell" && !path.value.includes("/") && !path.value.endsWith(".sh")) return undefined;
  const file = shell.ways.each(() => shell.disk.committed(fromWorkingFolder(path, shell)))[0]?.value;
  if (!file || file.problem || (kind === "shell" && !isShellScript(file))) return undefined;
  return (args, call) => {
    const isTold =
      args.some((word) => !isNameless(word)) ||
      shell.variables.exportedNames().length > 0 ||
      shell.input ||
      shell.output;
    // A script that is told nothing does the same as when it is read on its own.
    if (isRunning(file.path, shell) || (!isTold && isShellScript(file))) return ended(UNCERTAIN, shell);
    return inChildProcess(args, { ...call, shell: entered(file.path, call) }, ({ shell: child }) => {
      child.variables.set("0", arrayOf([absolutePath(file.path, call.spot)]));
      return claiming(file, child, (running) => shell.host.budget.nested(() => runScript(codeOfFile(file), running)));
    });
  };
}

export function inChildProcess(args: readonly Text[], call: Call, run: (child: Call) => Outcomes): Outcomes {
  const variables = call.shell.variables.inner("process");
  variables.set(ARGUMENTS, arrayOf(args));
  return inProcess(call.shell, () => run({ ...call, shell: { ...call.shell, variables, functions: new Map() } }));
}

/**
 * A script that this one runs is read only here, unless that would leave out some of its SQL: `load.sh orders` says
 * nothing of what `load.sh customers` does.
 */
function claiming(file: SourceFile, shell: Shell, run: (shell: Shell) => Outcomes): Outcomes {
  const reached = new Set<string>();
  const onClient = (calls: Shell["calls"]): void => {
    reached.add(siteOf(calls.slice(shell.calls.length)));
    shell.onClient(calls);
  };
  const outcomes = run({ ...shell, onClient });
  if (reached.size > 0 && sitesOf(file, shell).every((site) => reached.has(site))) shell.host.files.toRun(file.path);
  return outcomes;
}

/** Where a script starts a client when nothing is known of how it is run. */
function sitesOf(file: SourceFile, { host, calls }: Shell): string[] {
  const sites: string[] = [];
  const running = [...calls, { name: host.path, position: 0 }];
  const onClient = (open: Shell["calls"]): void => void sites.push(siteOf(open.slice(running.length)));
  const alone = startShell(new Host(file, host.settings, host.files, host.budget));
  host.budget.nested(() => runScript(codeOfFile(file), { ...alone, calls: running, onClient }));
  return sites;
}

function siteOf(calls: Shell["calls"]): string {
  return calls.map(({ position }) => position).join();
}

function entered(name: string, { shell, position }: Call): Shell {
  return { ...shell, calls: [...shell.calls, { name, position }] };
}

function isRunning(path: string, { host, calls }: Shell): boolean {
  return path === host.path || calls.some(({ name }) => name === path);
}
