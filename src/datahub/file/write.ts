import { asciiJson } from "../../collections/json.js";
import { save } from "../../publish/save.js";
import type { Entity } from "../aspects/entity.js";
import { labelEntities } from "../aspects/schema.js";
import type { Author } from "../naming/author.js";
import { changeOf, reportOf, type Change, type DataHubWarnings, type PublishReport } from "../report.js";
import type { EntityIndex } from "./entity-index.js";
import { adding, overwriting, type Proposal } from "./proposals.js";

interface Destination {
  /** Without one, the report is of what an empty DataHub would get. */
  readonly file?: string | null;
  readonly dryRun?: boolean;
  readonly overwrite?: boolean;
  readonly author: Author;
  readonly commit: string | null;
  /** What an earlier file had. */
  readonly earlier?: EntityIndex;
}

export async function writeProposals(
  { file, dryRun, overwrite, author, commit, earlier }: Destination,
  entities: Iterable<Entity>,
  warnings: DataHubWarnings,
): Promise<PublishReport> {
  const proposalsFor = overwrite ? overwriting : adding;
  const changes: Change[] = [];
  function* proposals(): Generator<Proposal> {
    for (const entity of withLabels(entities)) {
      const writes = proposalsFor(entity, earlier?.get(entity.urn), author);
      if (writes.length > 0) changes.push(changeOf({ entity, writes }));
      yield* writes;
    }
  }
  const isWritten = typeof file === "string" && !dryRun;
  if (isWritten) await save(file, linesOf(proposals()));
  else for (const all = proposals(); !all.next().done;);
  const outcome = isWritten ? "written" : "planned";
  return reportOf({ outcome, destination: file ?? "an empty DataHub", commit }, changes, warnings);
}

function* withLabels(entities: Iterable<Entity>): Generator<Entity> {
  const labelled: Pick<Entity, "labels">[] = [];
  for (const entity of entities) {
    if (entity.labels?.length) labelled.push({ labels: entity.labels });
    yield entity;
  }
  yield* labelEntities(labelled);
}

function* linesOf(proposals: Iterable<Proposal>): Generator<string> {
  let separator = "";
  yield "[";
  for (const { item } of proposals) {
    yield `${separator}\n${asciiJson(item)}`;
    separator = ",";
  }
  yield "\n]\n";
}
