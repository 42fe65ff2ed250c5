import type { Function as FunctionNode } from "unbash";
import type { Host } from "../../hosts/host.js";
import { absolutePath } from "../../hosts/paths.js";
import { type Spot, Text, UNKNOWN_MARK } from "../../strings/text.js";
import { Disk } from "./disk.js";
import type { Stream } from "./stream.js";
import { unknownArguments, Unknowns } from "./unknowns.js";
import { ARGUMENTS, arrayOf, Variables } from "./variables.js";
import { Ways } from "./ways.js";

/** All that a command can see. A function, a subshell or a redirection makes a copy with some parts replaced. */
export interface Shell {
  readonly host: Host;
  readonly ways: Ways;
  readonly unknowns: Unknowns;
  readonly disk: Disk;
  readonly variables: Variables;
  readonly functions: Map<string, { readonly node: FunctionNode; readonly code: Text }>;
  /** The arrays that `declare -A` has made. The index of any other is a calculation. */
  readonly dictionaries: Set<string>;
  /** What the positions of the syntax tree refer to. */
  readonly code: Text;
  /** Null where it comes from outside, or goes where nothing reads it. */
  readonly input: Stream | null;
  readonly output: Stream | null;
  /** The functions and files that are running, each with the position of its call. */
  readonly calls: readonly { readonly name: string; readonly position: number }[];
  /** How many compound commands and calls are open. */
  readonly depth: number;
  /** Told of each client that is started, with the calls that led to it. */
  readonly onClient: (calls: Shell["calls"]) => void;
}

interface Node {
  readonly pos: number;
  readonly end: number;
}

/** The shell of a script that is started with unknown arguments, in an unknown environment. */
export function startShell(host: Host): Shell {
  const ways = new Ways(host);
  const variables = new Variables(ways, "process");
  const spot = { origin: host.source, offset: 0 };
  variables.set("0", arrayOf([absolutePath(host.path, spot)]));
  variables.set(ARGUMENTS, arrayOf([unknownArguments(1, spot)]));
  return {
    host,
    ways,
    unknowns: new Unknowns(ways),
    disk: new Disk(host, ways),
    variables,
    functions: new Map(),
    dictionaries: new Set(),
    code: Text.EMPTY,
    input: null,
    output: null,
    calls: [],
    depth: 0,
    onClient: () => undefined,
  };
}

export function codeOf({ pos, end }: Node, shell: Shell): Text {
  return shell.code.slice(pos, end);
}

export function spotOf({ pos }: Node, shell: Shell): Spot {
  return shell.code.slice(pos, pos + 1).spot ?? { origin: shell.host.source, offset: 0 };
}

/** A path from the folder that `cd` has chosen, if it has. */
export function fromWorkingFolder(path: Text, shell: Shell): Text {
  const isAbsolute = path.value.startsWith(UNKNOWN_MARK) || /^(?:[/~]|\w+:)/.test(path.value);
  const folder = isAbsolute ? undefined : shell.variables.get("PWD")?.get("0");
  return folder && path.spot ? Text.join([folder, Text.inserted("/", path.spot), path]) : path;
}

export function assign(name: string, text: Text, shell: Shell): void {
  shell.variables.set(name, arrayOf([shell.unknowns.assigned(name, text)]));
}
