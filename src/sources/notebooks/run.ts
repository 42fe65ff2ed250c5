import { extensionOf, type SourceFile } from "../file.js";
import type { Host } from "../hosts/host.js";
import { placesOf } from "../hosts/paths.js";
import { readHost } from "../hosts/read.js";
import type { Extract } from "../kind.js";
import { asWritten } from "../mapped-text.js";
import { loadProgramReader, type ProgramReader } from "../programs/index.js";
import { runCommandLine } from "../shell/index.js";
import { Text } from "../strings/text.js";
import { databricksNotebook } from "./databricks.js";
import { jupyterNotebook } from "./jupyter.js";
import { isNotebook, mayRunSql } from "./kind.js";
import { cellMagicOf, type Magic, withoutLineMagics, withUnknownValues } from "./magics.js";
import type { Cell, Notebook } from "./notebook.js";
import { SqlCells } from "./sql-cells.js";

const EXTENSIONS = ["", ".py", ".sql", ".scala", ".ipynb"];

/** By the name of a kernel's language, or of a magic command. Those that only time or wrap a cell keep its language. */
const LANGUAGES = new Map(
  Object.entries({
    python: "python python2 python3 py pyspark",
    scala: "scala spark",
    sql: "sql sparksql spark_sql bigquery",
    shell: "sh bash shell sx system",
    same: "time timeit capture prun",
  }).flatMap(([language, names]) => names.split(" ").map((name) => [name, language])),
);

export async function loadExtract(): Promise<Extract> {
  const readerOf = await loadProgramReader();
  return (file, settings, files) =>
    // Pictures among the outputs do not count towards the limit on a file's size.
    readHost(extensionOf(file.path) === ".ipynb" ? { ...file, text: "" } : file, settings, files, (host) => {
      const notebook = notebookOf(file, host);
      const code = notebook?.cells.map((cell) => `${cell.language} ${cell.code.value}`).join("\n") ?? "";
      host.budget.allowLength(code.length);
      if (!notebook || !mayRunSql(code, Object.keys(settings.runners))) return;
      const programs = readerOf(host);
      new Run(host, programs, new SqlCells(host, notebook.isDatabricks)).follow(notebook, file.path);
      programs.finish();
    });
}

function notebookOf(file: SourceFile, { sink }: Host): Notebook | null {
  const source = asWritten(file);
  const extension = extensionOf(file.path);
  const notebook = extension === ".ipynb" ? jupyterNotebook(source) : databricksNotebook(source, extension);
  if ("cells" in notebook) return notebook;
  const message = `This notebook is not read: ${notebook.message}. What it writes is unknown.`;
  sink.giveUp("unreadable-file", message, { origin: source, offset: notebook.offset });
  return null;
}

/** A notebook's cells from top to bottom, with those of the notebooks that it runs. */
class Run {
  private readonly running: string[] = [];

  constructor(
    private readonly host: Host,
    private readonly programs: ProgramReader,
    private readonly sql: SqlCells,
  ) {}

  follow({ cells, isDatabricks }: Notebook, path: string): void {
    this.running.push(path);
    for (const cell of cells) {
      this.host.budget.step(10 + (cell.code.value.length >> 8));
      const magic = cellMagicOf(cell.code, isDatabricks);
      if (magic) this.runMagic(magic, cell.language);
      else this.runCell(cell);
    }
    this.running.pop();
  }

  private runCell({ language, code }: Cell): void {
    const { host } = this;
    switch (LANGUAGES.get(language)) {
      case "python": {
        const { python, magics } = withoutLineMagics(code);
        this.programs.run(python.mapped(host.source), "python");
        for (const magic of magics) this.runLineMagic(magic);
        return;
      }
      case "scala":
        return this.programs.run(code.mapped(host.source), "scala");
      case "sql":
        return this.sql.run(code);
      case "shell":
        return runCommandLine(host, code);
      default:
        if (language !== "md" && language !== "markdown") host.sink.unread(code, language);
    }
  }

  private runMagic(magic: Magic, outer: string): void {
    const { name, line, body } = magic;
    const language = LANGUAGES.get(name);
    if (name === "run") return this.runOther(line.concat(body));
    // sparkmagic's `%%spark -c sql`
    if (name === "spark" && /\ssql\b/.test(line.value)) return this.sql.run(body, this.host.spark);
    if (language === "sql") return this.sql.runMagic(magic);
    if (name === "script") return this.runCell({ language: line.value.trim(), code: body });
    const code =
      /^\s*-/.test(line.value) || language === "same" ? body : line.concat(body).replace(/^ +/g, () => Text.EMPTY);
    this.runCell({ language: language === "same" ? outer : name, code });
  }

  private runLineMagic(magic: Magic): void {
    const language = LANGUAGES.get(magic.name);
    if (magic.name === "run") this.runOther(magic.line);
    else if (language === "sql") this.sql.runMagic(magic);
    else if (language === "shell") runCommandLine(this.host, withUnknownValues(magic.line));
  }

  /** %run path [$name="value" …] */
  private runOther(command: Text): void {
    const { host } = this;
    const [whole = "", quoted, bare = ""] = /^\s*(?:-\w\s+)?(?:["']([^"'\n]*)["']|(\S+))/.exec(command.value) ?? [];
    const { spot } = command;
    if (!spot || whole === "") return;
    const places = placesOf(Text.inserted(quoted ?? bare, spot), this.running.at(-1) ?? host.path);
    const path = places
      .flatMap((place) => EXTENSIONS.map((extension) => place + extension))
      .find((each) => host.files.at(each));
    if (path !== undefined && this.running.includes(path)) return;
    const file = path === undefined ? undefined : host.files.toRun(path);
    if (!file || file.problem)
      return host.sink.warn(
        "unread-source",
        `${quoted ?? bare} is run here but was not found in the project, so what it reads and writes is unknown. Check its path.`,
        spot,
      );
    for (const [, name = "", , value = ""] of command.value.slice(whole.length).matchAll(/\$(\w+) *= *(["'])(.*?)\2/g))
      this.sql.setWidget(name, Text.inserted(value, spot));
    const plain = {
      cells: [{ language: extensionOf(file.path) === ".sql" ? "sql" : "python", code: Text.copied(asWritten(file)) }],
      isDatabricks: false,
    };
    const notebook = isNotebook(file) ? notebookOf(file, host) : plain;
    if (notebook) host.budget.nested(() => this.follow(notebook, file.path));
  }
}
