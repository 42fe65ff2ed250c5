// Each action of a workflow is followed as the command line that Oozie would start.
import type { SourceFile } from "../file.js";
import type { Files } from "../files.js";
import type { Host } from "../hosts/host.js";
import { placesOf } from "../hosts/paths.js";
import { readHost } from "../hosts/read.js";
import type { Script } from "../script.js";
import type { FileSettings } from "../settings.js";
import { lastPart } from "../shell/commands/call.js";
import { pairsIn } from "../shell/commands/options.js";
import { runCommandLine, runPrograms } from "../shell/index.js";
import { Text } from "../strings/text.js";
import { Parameters } from "./parameters.js";
import { Element } from "./xml.js";

interface Action {
  readonly element: Element;
  readonly parameters: Parameters;
  /** Of the workflows that are running, the innermost last. */
  readonly paths: readonly string[];
}

export function extractWorkflow(file: SourceFile, settings: FileSettings, files: Files): Script[] {
  return readHost(file, settings, files, (host) => follow(file, host, []));
}

function follow(file: SourceFile, host: Host, outer: readonly string[], given?: ReadonlyMap<string, Text>): void {
  const workflow = Element.rootOf(file, host);
  if (workflow?.name !== "workflow-app") return;
  const parameters = new Parameters(workflow, file.path, host, given);
  for (const element of workflow.all("action").flatMap((action) => action.all())) {
    host.budget.step(10);
    const action = { element, parameters, paths: [...outer, file.path] };
    if (element.name === "sub-workflow") followInner(action, host);
    else runAction(action, host);
  }
}

function runAction({ element, parameters }: Action, host: Host): void {
  const texts = (...names: string[]): Text[] => element.all(...names).map(({ text }) => parameters.filled(text));
  const word = (value: string, [beside]: readonly Text[]): Text[] =>
    beside?.spot ? [Text.inserted(value, beside.spot)] : [];
  const options = (flag: string, name: string): Text[] =>
    texts(name).flatMap((value) => [...word(flag, [value]), value]);
  const args = texts("argument", "arg", "args");
  // `<file>path#name</file>` puts a file in the action's working folder.
  const files = texts("file").map((file) => {
    const [path = file, name = lastPart(path)] = file.split(/#/g);
    return { path, name };
  });
  const copies = files.map(({ path, name }) => [...word("cp", [path]), path, name]);
  const start = (words: readonly Text[]): void =>
    runPrograms(host, [...copies, words], new Map(pairsIn(texts("env-var"))));
  switch (element.name) {
    case "hive":
    case "hive2": {
      const sql = [...options("-f", "script"), ...options("-e", "query")];
      const client = word(element.name === "hive" ? "hive" : "beeline", sql);
      return runCommandLine(host, [
        ...client,
        ...options("-u", "jdbc-url"),
        ...options("--hivevar", "param"),
        ...args,
        ...sql,
      ]);
    }
    case "sqoop": {
      const words = [...texts("command").flatMap((command) => command.split(/\s+/g)), ...args];
      return start([...word("sqoop", words), ...words]);
    }
    case "shell": {
      const [name] = texts("exec");
      const program = files.find((file) => file.name.value === name?.value)?.path ?? name;
      return start(program ? [program, ...args] : []);
    }
    case "ssh":
      return start([...word("ssh", texts("host")), ...texts("host"), ...texts("command"), ...args]);
    case "java":
    case "spark":
      return start([...texts("main-class", "class"), ...args]);
  }
}

function followInner({ element, parameters, paths }: Action, host: Host): void {
  const path = parameters.filled(element.all("app-path")[0]?.text ?? Text.EMPTY);
  if (!path.spot) return;
  const whole = path.value.endsWith(".xml") ? path : path.concat(Text.inserted("/workflow.xml", path.spot));
  // By its last part alone, any workflow would do.
  const wanted = whole.value.split("/").slice(-2).join("/");
  const places = placesOf(whole, paths.at(-1) ?? "").filter(
    (place) => `/${place}`.endsWith(`/${wanted}`) && !paths.includes(place),
  );
  const place = places.find((each) => host.files.at(each));
  const file = place === undefined ? undefined : host.files.toRun(place);
  if (!file) return;
  const inherited = element.all("propagate-configuration").length > 0 ? [...parameters.values] : [];
  const own = element.all("configuration").flatMap(({ properties }) => properties);
  const given = new Map([...inherited, ...own.map(([name, value]) => [name, parameters.filled(value)] as const)]);
  host.budget.nested(() => follow(file, host, paths, given));
}
