import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { CONFIG_FILE } from "../../project/config/options.js";
import { oldGitNotice } from "../../project/git/version.js";
import type { Coverage } from "../../project/init/coverage.js";
import { GITLAB_CI_FILE } from "../../project/init/gitlab.js";
import { type CiService, initialize, type Setup } from "../../project/init/init.js";
import type { FoundProject } from "../../project/init/dbt.js";
import type { Proposal } from "../../project/init/proposal.js";
import { pathFrom, type Project } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { hostingOf } from "../../publish/hosting.js";
import { someOf } from "../../report/advice.js";
import { paletteOf, terminalSafe } from "../../report/text/terminal.js";
import { count } from "../../report/wording.js";
import { type ProjectFlags, projectOf } from "../flags.js";
import { type ExitStatus, print, wantsColour, withProgress } from "../terminal.js";

type Section = readonly [title: string, lines: readonly string[]];

export interface InitFlags extends ProjectFlags {
  readonly ci?: CiService;
}

export async function run(flags: InitFlags): Promise<ExitStatus> {
  const cliFile = realpathSync(process.argv[1] ?? "");
  const project = projectToSetUp(flags);
  const services = flags.ci ? [flags.ci] : await servicesOf(project);
  const setup = await withProgress((onProgress) => initialize(project, cliFile, services, { onProgress }));
  const { bold } = paletteOf({ color: wantsColour(process.stdout) });
  const sections = sectionsOf(setup)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [bold(title), ...lines.map(terminalSafe)].join("\n  "));
  print(sections.join("\n\n"));
  return 0;
}

/** Here `--config` may name a file that is yet to be written, or the folder for one. */
function projectToSetUp(flags: ProjectFlags): Project {
  if (flags.config === undefined) return projectOf(flags);
  const named = resolve(flags.config);
  const [folder, config] = /\.ya?ml$/.test(named) ? [dirname(named), basename(named)] : [named, CONFIG_FILE];
  if (!existsSync(folder)) throw new UserError(`There is no folder ${relative(".", folder)}.`);
  const around = projectOf({ ...flags, config: undefined }, folder);
  const path = around.repository ? pathFrom(around.repository.root, realpathSync(folder)) : "";
  return { ...around, folder: realpathSync(folder), config, prefix: path === "" ? "" : `${path}/` };
}

/** A repository on GitHub that has a pipeline is mirrored, and gets both. */
async function servicesOf(project: Project): Promise<CiService[]> {
  const host = (await hostingOf(project))?.url?.split("/")[2] ?? "";
  const hasPipeline = project.repository !== null && existsSync(join(project.repository.root, GITLAB_CI_FILE));
  if (!hasPipeline && !/gitlab/i.test(host)) return ["github"];
  return /github/i.test(host) ? ["github", "gitlab"] : ["gitlab"];
}

function sectionsOf({ proposal, outcomes, coverage, unread }: Setup): Section[] {
  const command = commandAsTyped();
  const oldGit = oldGitNotice();
  const firstSteps = [`${command} show --format html > map.html`, `${command} trace ${coverage.example}`];
  return [
    ["Found", proposal === null ? [] : findings(proposal)],
    ["Set up", outcomes.map(({ action, file }) => `${action} ${relative(".", file)}`)],
    ["Left for you to do", [...(oldGit === null ? [] : [oldGit]), ...outcomes.flatMap(({ todo }) => todo)]],
    ["Try", coverage.example === null ? [] : firstSteps],
    ["Understood", measures(coverage)],
    ["Not read", unread.flatMap(({ sentence, cases }) => [sentence, ...someOf(cases)])],
    ["To understand more", coverage.advice.flatMap(({ sentence, cases }) => [sentence, ...someOf(cases)])],
  ];
}

/** A local installation is not on the PATH. */
function commandAsTyped(): string {
  const started = process.argv[1] ?? "";
  return basename(dirname(started)) === ".bin" ? relative(".", started) : "lineage-delta";
}

function describeDbt({ name, file, target, dialect, packages }: FoundProject): string[] {
  const place = [target.database, target.schema].filter(Boolean).join(".");
  const unpublished = "so its tables are published only if DataHub already has them";
  return [
    `The dbt project ${name} (${file})${packages.length > 0 ? `, which builds ${packages.join(", ")} too` : ""}`,
    target.file === null
      ? `  its target is in no profiles.yml and is assumed to be ${target.name} in ${dialect}, ${unpublished}; set \`default_database\``
      : `  target ${target.name} of ${target.file}: ${target.adapter.types[0]}, in ${place}`,
    ...(target.file !== null && target.isGuess
      ? [`  that target is a guess, ${unpublished}; set \`dbt.target\`, and put its variables under \`vars\``]
      : []),
  ];
}

function findings({
  fileCount,
  dbtProjects,
  dialect,
  dialectOverrides,
  doubtful,
  usageComments,
  programCount,
  sharedVars,
  guessedDatabases,
  swapsSchemas,
}: Proposal): string[] {
  if (fileCount + programCount === 0) return [];
  return [
    ...(fileCount > 0 ? [`${count(fileCount, "SQL file")}, read as ${dialect}`] : []),
    ...someOf(dialectOverrides.map((override) => `${override.files.join(", ")} as ${override.dialect}`)),
    ...(programCount > 0
      ? [`SQL in ${count(programCount, "other file")}: scripts, notebooks, programs or workflows`]
      : []),
    ...dbtProjects.flatMap(describeDbt),
    ...someOf(
      doubtful.map(
        (files) => `the dialect of ${files} is a guess, so SQL that cannot be read there gives a warning, not an error`,
      ),
    ),
    ...(usageComments > 0
      ? [`${count(usageComments, "file")} with example values for variables in a comment, used to guess table names`]
      : []),
    ...someOf(
      [...guessedDatabases].map(
        ([file, name]) => `${file} is guessed to run in the database ${name}, because other files use its tables there`,
      ),
    ),
    ...(sharedVars.length > 0
      ? [`Table names with ${sharedVars.join(", ")}, which are assumed to have the same value in every file`]
      : []),
    ...(swapsSchemas ? ["Schemas that are built under a name like x_next, and then renamed to x"] : []),
  ];
}

function measures({ measures, errors }: Coverage): string[] {
  if (measures.length === 0)
    return ["No SQL was found. If your files have another extension, add it to `include` in lineage-delta.yml."];
  const shares = measures.map(({ what, part, whole }) => {
    const percent = `${Math.floor((100 * part) / whole)}%`.padStart(4);
    return `${percent}  ${part.toLocaleString("en")} of ${whole.toLocaleString("en")} ${what}`;
  });
  const old = `\`lineage-delta show\` lists ${count(errors, "error")} that the SQL already has. Only new errors stop a commit.`;
  return errors > 0 ? [...shares, old] : shares;
}
