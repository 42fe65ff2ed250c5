// Prints the events of a test project, of a change to it that removes files, and of each example.
import { cpSync, readdirSync, readFileSync, appendFileSync } from "node:fs";
import { join } from "node:path";
import { runCli } from "../../support/cli.js";
import { WAREHOUSE } from "../../support/openlineage.js";
import { createFolder, createRepository } from "../../support/repository.js";

async function print(folder, ...flags) {
  const file = join(createFolder(), "events.ndjson");
  const { status, stderr } = await runCli(folder, ["publish", "--to", "openlineage", "--output", file, ...flags]);
  if (status !== 0) throw new Error(stderr);
  process.stdout.write(readFileSync(file));
}

const repository = createRepository(WAREHOUSE);
await print(repository.folder);
repository.git("remote", "add", "origin", "git@git.example.com:data/shop.git");
await print(repository.folder);
repository.commit({ "jobs/spend.sql": null, "reports/top.sql": null });
await print(repository.folder, "--since", "HEAD~1");

for (const example of readdirSync("examples", { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const folder = createFolder();
  cpSync(join("examples", example.name), folder, { recursive: true });
  appendFileSync(join(folder, "lineage-delta.yml"), '\nopenlineage: { namespace: "hive://metastore:9083" }\n');
  await print(folder);
}
