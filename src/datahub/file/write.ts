import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { UserError } from "../../project/user-error.js";
import { asciiJson } from "../../collections/json.js";
import type { Entity } from "../aspects/entity.js";
import { labelEntities } from "../aspects/schema.js";
import type { Author } from "../naming/author.js";
import { reportOf, type DataHubWarnings, type PublishReport } from "../report.js";
import { adding, overwriting, type Proposal } from "./proposals.js";

interface Destination {
  /** Without one, the report is of what an empty DataHub would get. */
  readonly file?: string | null;
  readonly dryRun?: boolean;
  readonly overwrite?: boolean;
  readonly author: Author;
  readonly commit: string | null;
  /** By URN, what an earlier file had. */
  readonly earlier?: ReadonlyMap<string, Entity>;
}

export async function writeProposals(
  { file, dryRun, overwrite, author, commit, earlier }: Destination,
  entities: readonly Entity[],
  warnings: DataHubWarnings,
): Promise<PublishReport> {
  const proposalsFor = overwrite ? overwriting : adding;
  const updates = [...entities, ...labelEntities(entities)]
    .map((entity) => ({ entity, writes: proposalsFor(entity, earlier?.get(entity.urn), author) }))
    .filter(({ writes }) => writes.length > 0);
  const isWritten = typeof file === "string" && !dryRun;
  if (isWritten)
    await save(
      file,
      updates.flatMap(({ writes }) => writes),
    );
  const outcome = isWritten ? "written" : "planned";
  return reportOf({ outcome, destination: file ?? "an empty DataHub", commit }, updates, warnings);
}

/** A line at a time, since the whole may be longer than a string can be. */
async function save(file: string, proposals: readonly Proposal[]): Promise<void> {
  function* lines(): Generator<string> {
    yield "[";
    for (const [index, { item }] of proposals.entries()) yield `${index === 0 ? "" : ","}\n${asciiJson(item)}`;
    yield "\n]\n";
  }
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, lines());
  } catch (error) {
    throw new UserError(`${file} could not be written: ${error instanceof Error ? error.message : String(error)}.`);
  }
}
