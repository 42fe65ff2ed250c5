// Finds the repository's own modules and classes, as an import names them.
import { posix } from "node:path";
import { shared } from "../files.js";
import { MAX_HOST_LENGTH } from "../hosts/budget.js";
import type { Host } from "../hosts/host.js";
import { ALWAYS } from "../strings/alternatives.js";
import { evaluateBlock } from "./evaluation/control.js";
import { Evaluation, type Importer } from "./evaluation/evaluation.js";
import { Module } from "./evaluation/scope.js";
import type { Value } from "./evaluation/values.js";
import { read } from "./evaluation/variables.js";
import { LIBRARY } from "./library.js";
import type { Programs } from "./programs.js";
import type { Program } from "./syntax/tree.js";

/** Looking for these in the repository would only cost time. */
const LIBRARIES =
  /^(?:os|sys|re|json|time|datetime|logging|typing|pathlib|subprocess|textwrap|string|functools|itertools|collections|argparse|__future__|pandas|numpy|pendulum|pyspark|sqlalchemy|psycopg2|airflow\.(?:operators|providers|models|hooks|sensors|utils|decorators|contrib|sdk|[A-Z]\w*)|java|javax|scala|org\.(?:slf4j|apache\.(?:spark|hadoop|commons|log4j|flink)))(?:\.|$)|^airflow$/;
/** The folders that Airflow and packaging tools put on Python's path. */
const PYTHON_ROOTS = ["", "dags", "plugins", "src"];

export class RepositoryImporter implements Importer {
  readonly run: Evaluation;
  readonly modules = new Map<string, Module>();
  private readonly found = new Map<string, Value | undefined>();

  constructor(
    private readonly host: Host,
    private readonly programs: Programs,
  ) {
    this.run = new Evaluation(host, this, LIBRARY);
  }

  /** Runs a file or a cell in a module. */
  follow(program: Program, module: Module): void {
    module.packageName = program.packageName;
    for (const path of program.imports) module.imports.push(path);
    for (const name of program.mentions) module.mentions.add(name);
    for (const suppression of program.suppressions) this.host.suppressions.push(suppression);
    const { run } = this;
    const { returns } = run;
    run.returns = [];
    this.host.branches.under(module.path === this.host.path ? run.when : ALWAYS, () =>
      evaluateBlock(program.steps, module.scope, run),
    );
    run.returns = returns;
    run.jump = null;
  }

  resolve(path: string, from: Module): Value | undefined {
    if (LIBRARIES.test(path)) return undefined;
    const key = `${posix.dirname(from.path)} ${path}`;
    if (this.found.has(key)) return this.found.get(key);
    const value = from.language === "python" ? this.pythonModule(path, from) : this.jvmClass(path, from);
    this.found.set(key, value);
    return value;
  }

  neighbour(name: string, from: Module): Value | undefined {
    if (from.language === "python") return undefined;
    if (/^[A-Z]/.test(name) && !/^(?:String|System|Seq|List|Array|Map|Set|Some|None|Option|Integer|Math)$/.test(name))
      return this.resolve(from.packageName === "" ? name : `${from.packageName}.${name}`, from);
    return from.language === "scala" ? this.inPackageObject(name, posix.dirname(from.path)) : undefined;
  }

  plugin(name: string): Value | undefined {
    const definition = new RegExp(`^class ${name.replace(/\W/g, ".")}\\b`, "m");
    const folders = foldersUpFrom(posix.dirname(this.host.path)).map((folder) => posix.join(folder, "plugins/"));
    const file = folders
      .flatMap((folder) => this.host.files.below(folder, "*.py"))
      .find(({ text }) => definition.test(text));
    const module = file && this.moduleAt(file.path);
    return module && this.variableOf(module, name);
  }

  private pythonModule(path: string, from: Module): Value | undefined {
    const places = placesOfModule(
      this.host.files,
      [path, posix.dirname(from.path), posix.dirname(this.host.path)].join("\0"),
    );
    // A module that imports its own name means a library, or a package further up.
    const module = this.firstOf(places.filter((place) => place !== from.path || place.endsWith("__init__.py")));
    // A folder that the program adds to the path by itself is found by the module's name, if only one has it.
    const stray =
      module || path.startsWith(".") || !from.mentions.has("path")
        ? undefined
        : this.onlyOneEndingIn(`${path.replaceAll(".", "/")}.py`, from);
    const found = module ?? stray;
    return found && { kind: "module", module: found };
  }

  private jvmClass(path: string, from: Module): Value | undefined {
    const name = path.slice(path.lastIndexOf(".") + 1);
    if (!/^[A-Z]/.test(name) || /(?:^|\.)[A-Z].*\./.test(path)) return undefined;
    const packageName = path.slice(0, Math.max(path.lastIndexOf("."), 0));
    const beside = posix.dirname(from.path);
    const isIn = (module: Module | undefined): module is Module =>
      module?.packageName === packageName && module.scope.variables.has(name);
    const { files } = this.host;
    const namesakes = [".scala", ".java"].flatMap((extension) => files.pathsBelow("", name + extension));
    const nearestFirst = namesakes.toSorted((a, b) => sharedLength(b, from.path) - sharedLength(a, from.path));
    for (const place of nearestFirst) {
      const module = files.at(place)?.text.includes(packageName.split(".").at(-1) ?? "")
        ? this.moduleAt(place)
        : undefined;
      if (isIn(module)) return this.variableOf(module, name);
    }
    // A Scala file may define any number of names.
    const folder = packageName === from.packageName ? beside : folderOfPackage(packageName, from);
    if (from.language !== "scala" || folder === null) return undefined;
    const definition = new RegExp(`\\b(?:object|class|trait)\\s+${name.replace(/\W/g, ".")}\\b`);
    const siblings = files
      .pathsBelow(folder === "." ? "" : `${folder}/`, "*.scala")
      .filter((place) => posix.dirname(place) === folder);
    const holders = files.load(siblings).filter(({ path: place }) => definition.test(files.at(place)?.text ?? ""));
    const module = holders.map(({ path: place }) => this.moduleAt(place)).find(isIn);
    return module && this.variableOf(module, name);
  }

  private inPackageObject(name: string, folder: string): Value | undefined {
    const module = this.moduleAt(posix.join(folder, "package.scala"));
    const holder = module && this.variableOf(module, posix.basename(folder));
    const member = holder?.kind === "object" ? holder.fields.variables.get(name) : undefined;
    return member && read(member, this.run);
  }

  private variableOf(module: Module, name: string): Value | undefined {
    const variable = module.scope.variables.get(name);
    return variable && read(variable, this.run);
  }

  private firstOf(places: readonly string[]): Module | undefined {
    this.host.files.load(places);
    const place = places.find((each) => this.host.files.at(each));
    return place === undefined ? undefined : this.moduleAt(place);
  }

  private onlyOneEndingIn(ending: string, from: Module): Module | undefined {
    const places = this.host.files
      .pathsBelow("", posix.basename(ending))
      .filter((place) => place.endsWith(`/${ending}`) && place !== from.path);
    return places.length === 1 ? this.firstOf(places) : undefined;
  }

  private moduleAt(path: string): Module | undefined {
    const known = this.modules.get(path);
    if (known) return known;
    const file = this.host.files.at(path);
    if (!file || file.problem || file.text.length > MAX_HOST_LENGTH) return undefined;
    const program = this.programs(file);
    const module = new Module(path, program.language);
    this.modules.set(path, module);
    this.run.patience.follow(null, () => this.host.budget.nested(() => this.follow(program, module)));
    return module;
  }
}

/** Where a module may be. The key has its dotted path, the importing file's folder, and that of the file that is run. */
const placesOfModule = shared((_files, key): string[] => {
  const [path = "", beside = "", started = ""] = key.split("\0");
  const dots = /^\.*/.exec(path)?.[0].length ?? 0;
  const relative = path.slice(dots).replaceAll(".", "/");
  const folders = [...new Set([beside, started].flatMap(foldersUpFrom))];
  const roots =
    dots > 0
      ? [posix.join(beside, "../".repeat(dots - 1))]
      : PYTHON_ROOTS.flatMap((root) => folders.map((folder) => posix.join(folder, root)));
  return roots.flatMap((root) => [
    posix.join(root, relative, "__init__.py"),
    ...(relative ? [posix.join(root, `${relative}.py`)] : []),
  ]);
});

function foldersUpFrom(folder: string): string[] {
  return folder === "." ? ["."] : [folder, ...foldersUpFrom(posix.dirname(folder))];
}

function sharedLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

/** Where a package lies, if the importing file's own folder follows its package. */
function folderOfPackage(packageName: string, { path, packageName: own }: Module): string | null {
  const [folder, ownFolder] = [posix.dirname(path), own.replaceAll(".", "/")];
  return own !== "" && folder.endsWith(ownFolder)
    ? folder.slice(0, -ownFolder.length) + packageName.replaceAll(".", "/")
    : null;
}
