import { asciiJson } from "../../collections/json.js";
import { save } from "../../publish/save.js";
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
  if (isWritten) await save(file, linesOf(updates.flatMap(({ writes }) => writes)));
  const outcome = isWritten ? "written" : "planned";
  return reportOf({ outcome, destination: file ?? "an empty DataHub", commit }, updates, warnings);
}

function* linesOf(proposals: readonly Proposal[]): Generator<string> {
  yield "[";
  for (const [index, { item }] of proposals.entries()) yield `${index === 0 ? "" : ","}\n${asciiJson(item)}`;
  yield "\n]\n";
}
