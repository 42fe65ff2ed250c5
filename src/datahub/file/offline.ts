import { heldDatasets } from "../../publish/held.js";
import { isInSnapshot } from "../../publish/names.js";
import type { PlanInput } from "../../publish/plan.js";
import { mayExplain, waitingLines, type Unknown } from "../../publish/unknowns.js";
import type { Omission } from "../../publish/warnings.js";
import type { StoredEntity } from "../api/client.js";
import { isSameJson } from "../../collections/json.js";
import { describer } from "../aspects/dataset.js";
import { EntityIndex } from "./entity-index.js";
import type { CatalogView } from "../aspects/locator.js";
import { writesFor } from "../merge/index.js";
import { lostNames, unknownsIn } from "../merge/losses.js";
import type { Author } from "../naming/author.js";
import { urnOf } from "../naming/urns.js";

/** The schema snapshot is all that is known of DataHub. */
const OFFLINE: CatalogView = {
  urnOf: ({ urn }, dataset) => (isInSnapshot(dataset) ? urn : null),
  columnsAt: () => null,
  domainUrn: (key) => urnOf("domain", key),
};

/** All that one revision publishes. */
export interface RevisionEntities {
  readonly input: Omit<PlanInput, "held">;
  readonly entities: EntityIndex;
  /** By the name of the dataset. */
  readonly urns: ReadonlyMap<string, readonly string[]>;
  /** Those of the earlier revision that stay because less is known of them now. */
  readonly heldUrns: readonly string[];
  readonly omissions: readonly Omission[];
  readonly notes: readonly string[];
}

/** Only the datasets in `names`, unless that is null. */
export function describeOffline(
  input: Omit<PlanInput, "held">,
  author: Author,
  earlier: RevisionEntities | null,
  names: ReadonlySet<string> | null = null,
): RevisionEntities {
  const { analysis } = input;
  const heldWith = (waiting: Iterable<string>): Set<string> =>
    heldDatasets(analysis, earlier?.input.analysis.datasets ?? new Map(), analysis.unreadableFiles, waiting);
  const waiting = earlier
    ? waitingSince(earlier, { ...input, held: heldWith([]) }, author)
    : new Map<string, Unknown[]>();
  const held = heldWith(waiting.keys());
  const describe = describer({ ...input, held, waiting: new Set(waiting.keys()) }, author, OFFLINE);
  const entities = new EntityIndex((name) => describe(name).entities);
  const urns = new Map<string, string[]>();
  const omissions: Omission[] = [];
  for (const name of analysis.datasets.keys()) {
    if (names?.has(name) === false) continue;
    const description = describe(name);
    entities.add(name, description.entities);
    urns.set(
      name,
      description.entities.map(({ urn }) => urn),
    );
    for (const omission of description.omissions) omissions.push(omission);
  }
  const heldUrns = [...held].flatMap((name) => earlier?.urns.get(name) ?? []);
  return { input, entities, urns, heldUrns, omissions, notes: waitingLines(waiting) };
}

/** The datasets that would lose something only because of what is unknown now, with that. */
function waitingSince(earlier: RevisionEntities, input: PlanInput, author: Author): Map<string, Unknown[]> {
  const { analysis, options } = earlier.input;
  const [before, now] = [unknownsIn(analysis, options), unknownsIn(input.analysis, input.options)];
  const cause = isSameJson(options, input.options) ? "edit" : "settings";
  const describe = describer(input, author, OFFLINE);
  const storedAt = (urn: string): StoredEntity => {
    const entity = earlier.entities.get(urn);
    const writes = entity ? writesFor(entity, new Map(), author) : [];
    return new Map(writes.map(({ aspect, value }) => [aspect, { value, version: "1", runId: author.mark }]));
  };
  const waiting = new Map<string, Unknown[]>();
  for (const [name, urns] of earlier.urns) {
    const found = now.since(name, {
      files: analysis.datasets.get(name)?.files ?? [],
      unknowns: before.digestsOf(name),
    });
    const lost = found.length === 0 ? [] : lostNames(urns, describe(name).entities, storedAt, author);
    if (mayExplain(found, lost, cause)) waiting.set(name, found);
  }
  return waiting;
}
