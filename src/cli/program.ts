import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { UserError } from "../project/user-error.js";
import { VERSION } from "../project/version.js";
import { dialectNames } from "../sql/dialect.js";
import type { DiffFlags } from "./commands/diff.js";
import type { IngestFlags } from "./commands/ingest.js";
import type { InitFlags } from "./commands/init.js";
import type { LogFlags } from "./commands/log.js";
import type { SchemasFlags } from "./commands/schemas.js";
import type { ShowFlags } from "./commands/show.js";
import type { PublishFlags } from "./commands/publish.js";
import type { TraceFlags } from "./commands/trace.js";
import type { ProjectFlags } from "./flags.js";
import { diffFormats, formats } from "./formats.js";
import { fail, finish } from "./outcome.js";
import { print, tell } from "./terminal.js";

const program = new Command("lineage-delta")
  .description("Table and column lineage for SQL in git.")
  .version(VERSION)
  .configureOutput({ writeOut: print, writeErr: tell })
  .exitOverride()
  .addHelpText(
    "after",
    `
Examples:
  lineage-delta init
  lineage-delta show --format html > lineage.html
  lineage-delta diff main

Exit status: 0 if all is well, 1 if a finding fails the check (see --fail-on), 2 if the command could not run.`,
  );

/** A command with the flags that all have. Its action imports its module, so that no command pays for another. */
function command(usage: string, description: string, examples: readonly string[], parent = program): Command {
  return parent
    .command(usage)
    .description(description)
    .option(
      "--config <file>",
      "the configuration file; the SQL in its folder is read (default: the nearest lineage-delta.yml)",
    )
    .addOption(new Option("--dialect <name>", "the SQL dialect").choices(dialectNames))
    .option("--var <name=value>", "the value of a variable; may be repeated", addVariable)
    .addHelpText("after", `\nExamples:\n${examples.map((example) => `  lineage-delta ${example}`).join("\n")}`);
}

function addVariable(assignment: string, earlier: Record<string, string> | undefined): Record<string, string> {
  const equals = assignment.indexOf("=");
  // Commander would repeat the argument, which may be a password.
  if (equals < 1) throw new UserError("An argument of --var is invalid. Write it as NAME=VALUE.");
  return { ...earlier, [assignment.slice(0, equals)]: assignment.slice(equals + 1) };
}

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

function formatOption(choices: readonly string[] = formats): Option {
  return new Option("--format <format>", "the form of the output").choices(choices).default("text");
}

function failOnOption(fallback: string): Option {
  const description = `exit with status 1 if there is a finding of this severity or worse (default: ${fallback})`;
  return new Option("--fail-on <severity>", description).choices(["error", "warning", "never"]);
}

command("show [paths...]", "print the lineage of the project, or of the named files and folders; - is standard input", [
  "show",
  "show marts/ ddl/orders.sql --dialect spark",
  "show --format html > lineage.html",
  "show - --format json < query.sql",
])
  .addOption(formatOption())
  .addOption(failOnOption("never"))
  .action(async (paths: string[], flags: ShowFlags) =>
    finish(await (await import("./commands/show.js")).run(paths, flags)),
  );

command(
  "diff [base] [head]",
  "review what HEAD changed since it branched from BASE, and what that breaks; without HEAD, review the working tree",
  ["diff", "diff main", "diff origin/main HEAD --format markdown", "diff --staged"],
)
  .option("--staged", "compare the index with HEAD, as the pre-commit hook does")
  .addOption(formatOption(diffFormats))
  .addOption(failOnOption("fail_on in the configuration, or error"))
  .action(async (base: string | undefined, head: string | undefined, flags: DiffFlags) =>
    finish(await (await import("./commands/diff.js")).run([base, head], flags)),
  );

command("trace <name>", "follow a table or column to where its data comes from and where it goes", [
  "trace dw.orders.amount",
  "trace dw.orders --downstream --depth 2",
  "trace dw.orders.amount --format csv > edges.csv",
])
  .option("--upstream", "only where its data comes from")
  .option("--downstream", "only where its data goes")
  .option("--depth <steps>", "stop after this many steps (default: all)", wholeNumber)
  .addOption(formatOption())
  .action(async (name: string, flags: TraceFlags) =>
    finish(await (await import("./commands/trace.js")).run(name, flags)),
  );

command("log [name] [revisions...]", "list the commits that changed the lineage, or that of one table or column", [
  "log dw.orders.amount",
  "log dw.orders.amount --upstream -n 5",
  "log v1.0..main --format json",
])
  .option("--upstream", "also the commits that changed what feeds it")
  .option("-n, --max-count <number>", "list at most so many commits", wholeNumber)
  .option("--first-parent", "list each merge with all that it brings in, and not the commits of its branch")
  .option("--current-config", "read every commit under today's configuration")
  .addOption(formatOption(["text", "json"]))
  .action(async (first: string | undefined, rest: string[], flags: LogFlags) =>
    finish(await (await import("./commands/log.js")).run(first === undefined ? [] : [first, ...rest], flags)),
  );

const since = new Option(
  "--since <revision>",
  "send what changed since this revision; a server is also sent anything else that it lacks",
);
command(
  "publish",
  "send the lineage to DataHub (DATAHUB_GMS_URL, DATAHUB_GMS_TOKEN) or OpenLineage (OPENLINEAGE_URL, OPENLINEAGE_API_KEY)",
  ["publish --dry-run", "publish --all", "publish --since HEAD~1 --output mcps.json", "publish --to openlineage"],
)
  .addOption(
    new Option("--to <target>", "where the lineage goes").choices(["datahub", "openlineage"]).default("datahub"),
  )
  .addOption(since.conflicts("all"))
  .option("--all", "compare everything with what DataHub holds, and send the difference")
  .option("--output <file>", "instead of sending, write a file for DataHub's file source, or of OpenLineage events")
  .option("--overwrite", "with --output: replace what others wrote in DataHub, instead of adding to it")
  .option("--dry-run", "print what would be sent, and change nothing")
  .option(
    "--force",
    "publish from any branch, even over a newer commit, and stop asking DataHub to restore its indices",
  )
  .action(async (flags: PublishFlags) => finish(await (await import("./commands/publish.js")).run(flags)));

function withHiveOptions(named: Command): Command {
  return named
    .option("--hive-url <url>", "hive2://user@host:10000, a JDBC URL or thrift://host:9083 (default: HIVE_URL)")
    .option("--timeout <seconds>", "how long Hive may take over one statement (default: 60)", wholeNumber);
}

const schemas = program.command("schemas").description("fetch or check table schemas against DataHub or a live Hive");

function schemasCommand(name: string, description: string, examples: readonly string[]): Command {
  const from = new Option(
    "--from <server>",
    "the server to ask (default: datahub, or hive if only Hive's address is set)",
  );
  return withHiveOptions(command(name, description, examples, schemas).addOption(from.choices(["datahub", "hive"])));
}

schemasCommand("pull", "save the schemas of the tables that the SQL does not define", [
  "schemas pull --from hive",
  "schemas pull --catalog target/catalog.json",
])
  .addOption(new Option("--catalog <file>", "take them from dbt's catalog.json instead of a server").conflicts("from"))
  .action(async (flags: SchemasFlags) => finish(await (await import("./commands/schemas.js")).pull(flags)));

schemasCommand("check", "list where the DDL and the server differ, and which statements would fail there", [
  "schemas check --from hive",
  "schemas check --fail-on warning",
])
  .addOption(formatOption(["text", "json"]))
  .addOption(failOnOption("error"))
  .action(async (flags: SchemasFlags) => finish(await (await import("./commands/schemas.js")).check(flags)));

withHiveOptions(
  command("ingest", "send DataHub the databases, tables, views and profiles of a live Hive", [
    "ingest --dry-run",
    "ingest --hive-url thrift://metastore:9083 --output mcps.json",
  ]),
)
  .option("--output <file>", "write a file for DataHub's file source to ingest, instead of sending")
  .option("--overwrite", "with --output: replace what others wrote in DataHub, instead of adding to it")
  .option("--dry-run", "print what would be sent, and change nothing")
  .action(async (flags: IngestFlags) => finish(await (await import("./commands/ingest.js")).run(flags)));

command(
  "gitlab",
  "in a GitLab pipeline: review the merge request, or publish the default branch; GITLAB_TOKEN writes the note",
  ["gitlab", "gitlab --config warehouse/lineage-delta.yml --fail-on warning"],
)
  .addOption(failOnOption("fail_on on the target branch, or error"))
  .action(async (flags: ProjectFlags) => finish(await (await import("./commands/gitlab.js")).run(flags)));

const ci = new Option(
  "--ci <service>",
  "whose job to write (default: gitlab if the remote or a .gitlab-ci.yml says so)",
);
command("init", "write the configuration, the hook and the workflow; overwrites nothing", [
  "init",
  "init --dialect spark --var db=dw",
  "init --config warehouse/lineage-delta.yml",
])
  .addOption(ci.choices(["github", "gitlab"]))
  .action(async (flags: InitFlags) => finish(await (await import("./commands/init.js")).run(flags)));

/** Flags may stand before the command too. It is the first word that is no flag's value. */
function commandFirst(words: readonly string[]): string[] {
  const options = program.commands.flatMap((each) => each.options);
  const takesValue = (word = ""): boolean =>
    options.some(({ short, long, required }) => required && [short, long].includes(word));
  const start = words.findIndex((word, index) => !word.startsWith("-") && !takesValue(words[index - 1]));
  if (start <= 0) return [...words];
  const end = start + (words[start] === schemas.name() ? 2 : 1);
  return [...words.slice(start, end), ...words.slice(0, start), ...words.slice(end)];
}

export function run(): void {
  program
    .parseAsync(commandFirst(process.argv.slice(2)), { from: "user" })
    .catch((error) => (error instanceof CommanderError ? finish(error.exitCode === 0 ? 0 : 2) : fail(error)));
}
