import { append } from "../../collections/keyed.js";
import { waitingLines } from "../../publish/unknowns.js";
import type { Omission } from "../../publish/warnings.js";
import { digestOf } from "../../collections/json.js";
import { describer, type Description } from "../aspects/dataset.js";
import { combine, type Entity } from "../aspects/entity.js";
import type { CatalogView } from "../aspects/locator.js";
import { entityTypeOf } from "../naming/urns.js";
import { describeOnline, type DiffRequest } from "./describe-online.js";
import { holdsOf, type Holds } from "./holds.js";
import { staleEntities, type StaleEntities } from "./stale.js";

/** Its `entities` are all those to compare with DataHub. */
export interface CheckpointDiff extends StaleEntities {
  readonly omissions: readonly Omission[];
  readonly notes: readonly string[];
  /** Whether datasets were published, and the repository has none of them. */
  readonly isUnrelated: boolean;
}

/** A digest is of the repository's part alone, so that telling what changed takes no request. */
const WITHOUT_DATAHUB: CatalogView = { urnOf: ({ urn }) => urn, columnsAt: () => null, domainUrn: (key) => key };

/** Null if the analysed part is too narrow: some dataset outside it shares an entity that changes. */
export async function diffWithCheckpoint(asked: DiffRequest): Promise<CheckpointDiff | null> {
  const holds = await holdsOf(asked);
  const request = { ...asked, input: { ...asked.input, held: holds.held, waiting: new Set(holds.waiting.keys()) } };
  const { input, part, checkpoint, distrusts } = request;
  const { digests, omissions } = digestsOf(request, holds);
  const changed = [...(part.names ?? new Set([...digests.keys(), ...checkpoint.datasets.keys()]))].filter(
    (name) => distrusts(name) || digests.get(name) !== checkpoint.datasets.get(name)?.digest,
  );
  const descriptions = await describeWithSharers(changed, request);
  if (descriptions === null) return null;

  const datasets = new Map(checkpoint.datasets);
  for (const [name, { entities }] of descriptions) {
    const earlier = input.held.has(name) ? checkpoint.datasets.get(name) : undefined;
    const urns = [...new Set([...entities.map(({ urn }) => urn), ...(earlier?.urns ?? [])])];
    const files = [...new Set([...(input.analysis.datasets.get(name)?.files ?? []), ...(earlier?.files ?? [])])];
    const isWaiting = holds.waiting.has(name) || undefined;
    const known = isWaiting ? earlier?.unknowns : holds.unknowns.digestsOf(name);
    const unknowns = known?.length ? known : undefined;
    if (urns.length > 0) datasets.set(name, { digest: digests.get(name) ?? "", files, urns, unknowns, isWaiting });
    else datasets.delete(name);
  }
  // A container that an unchanged dataset is in is as it should be.
  const settled = new Set([...checkpoint.datasets].flatMap(([name, { urns }]) => (descriptions.has(name) ? [] : urns)));
  const wanted = combine([...descriptions.values()].flatMap(({ entities }) => entities));
  const stale = staleEntities(checkpoint, datasets, input.options.datahub ?? {});
  const described = new Set(wanted.map(({ urn }) => urn));
  const kept = [...new Set([...descriptions.keys()].flatMap((name) => stale.datasets.get(name)?.urns ?? []))]
    .filter((urn) => !described.has(urn))
    .map((urn): Entity => ({ urn, treatment: "keep" }));
  return {
    ...stale,
    notes: waitingLines(holds.waiting),
    isUnrelated: checkpoint.datasets.size > 0 && ![...checkpoint.datasets.keys()].some((name) => datasets.has(name)),
    entities: [...wanted, ...kept, ...stale.entities].filter(({ urn }) => !settled.has(urn)),
    omissions: [...omissions, ...[...descriptions.values()].flatMap((description) => description.omissions)],
  };
}

function digestsOf(
  { input, part, catalog }: DiffRequest,
  { unknowns }: Holds,
): { digests: Map<string, string>; omissions: Omission[] } {
  const describe = describer(input, catalog.author, WITHOUT_DATAHUB);
  const digests = new Map<string, string>();
  const omissions: Omission[] = [];
  for (const name of part.names ?? input.analysis.datasets.keys()) {
    const [dataset, description] = [input.analysis.datasets.get(name), describe(name)];
    for (const omission of description.omissions) omissions.push(omission);
    if (description.entities.length > 0) {
      digests.set(
        name,
        digestOf(JSON.stringify([dataset?.naming, dataset?.files, unknowns.digestsOf(name), description.entities])),
      );
    }
  }
  return { digests, omissions };
}

/** An entity that several datasets share, such as a directory, can only be rebuilt from all of them. */
async function describeWithSharers(changed: string[], request: DiffRequest): Promise<Map<string, Description> | null> {
  const { checkpoint, part } = request;
  const sharers = new Map<string, string[]>();
  for (const [name, { urns }] of checkpoint.datasets) {
    for (const urn of urns) if (entityTypeOf(urn) === "dataset") append(sharers, urn, name);
  }
  const descriptions = new Map<string, Description>();
  for (let names = changed; names.length > 0;) {
    if (names.some((name) => part.names?.has(name) === false)) return null;
    const touched = new Set<string>();
    for (const [name, description] of await describeOnline(names, request)) {
      descriptions.set(name, description);
      for (const { urn } of description.entities) touched.add(urn);
      for (const urn of checkpoint.datasets.get(name)?.urns ?? []) touched.add(urn);
    }
    names = [...new Set([...touched].flatMap((urn) => sharers.get(urn) ?? []))].filter(
      (name) => !descriptions.has(name),
    );
  }
  return new Map([...descriptions].sort(([a], [b]) => (a < b ? -1 : 1)));
}
