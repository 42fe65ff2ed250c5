// Runs the job that `init` writes, from the installation to the note, as on a company's own GitLab: behind a private
// certificate, with the tarball in its package registry. Usage: job.ts TARBALL KEY CERTIFICATE
import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { parse } from "yaml";
import { commitOn } from "../../support/action.js";
import { runCli, runProgram } from "../../support/cli.js";
import { PROJECT, startGitLab, TOKENS } from "../../support/gitlab.js";
import { mergeRequestPipeline, variablesOf, workspaceOf } from "../../support/pipeline.js";
import { createFolder, createRepository } from "../../support/repository.js";
import { shop, withoutDiscount } from "../../support/shop.js";

const PACKAGE = "/api/v4/projects/9/packages/generic/lineage-delta/1/lineage-delta.tgz";
const [tarball, key, certificate] = process.argv.slice(2);

const origin = createRepository({ ...shop, "tools/lineage-delta.tgz": readFileSync(tarball) });
await runCli(origin.folder, ["init", "--ci", "gitlab"]);
origin.commit();
const job = parse(readFileSync(join(origin.folder, ".gitlab-ci.yml"), "utf8"))["lineage-delta"];

const gitlab = await startGitLab({ [PROJECT.path]: origin }, (answer) =>
  createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (request, response) => {
    if (request.url !== PACKAGE) return answer(request, response);
    if (request.headers.authorization !== `Basic ${btoa(`gitlab-ci-token:${TOKENS.job}`)}`) return response.writeHead(401).end();
    return createReadStream(tarball).pipe(response);
  }),
);
const pipeline = mergeRequestPipeline(gitlab, commitOn(origin, "work", withoutDiscount), { CI_SERVER_TLS_CA_FILE: certificate });

async function runWith(source) {
  const { folder } = workspaceOf(gitlab, pipeline);
  const home = createFolder();
  const variables = { ...variablesOf(gitlab, pipeline), LINEAGE_DELTA_PACKAGE: source, PATH: process.env.PATH, HOME: home, TMPDIR: home };
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  const { status, stdout, stderr } = await runProgram("env", folder, ["-i", ...assignments, "sh", "-ec", job.script.join("\n")]);
  return { status, log: stdout + stderr, report: () => JSON.parse(readFileSync(join(folder, job.artifacts.reports.codequality), "utf8")) };
}

for (const source of ["./tools/lineage-delta.tgz", gitlab.url.replace("//", `//gitlab-ci-token:${TOKENS.job}@`) + PACKAGE]) {
  gitlab.notes = [];
  const { status, log, report } = await runWith(source);
  assert.deepEqual([status, gitlab.notes.length], [1, 1], log);
  assert.equal(report()[0].check_name, "missing-column");
  assert.ok(!log.includes(TOKENS.job), log);
}
console.log("ok    the job, with the tarball in the repository and in the package registry");
