import { analyzeRevision, type RunOptions } from "../../project/analyze.js";
import type { Project } from "../../project/project.js";
import type { Entity } from "../aspects/entity.js";
import type { ResolvedRevision } from "../../publish/revision.js";
import { isSameJson } from "../../collections/json.js";
import type { Author } from "../naming/author.js";
import { narrowComparison } from "../../publish/changed-part.js";
import { failSafeOf, removalsFor } from "../run/stale.js";
import { describeOffline, type RevisionEntities } from "./offline.js";

export interface DifferenceRequest extends Pick<RunOptions, "onProgress"> {
  readonly project: Project;
  /** Null for an empty DataHub. */
  readonly base: ResolvedRevision | null;
  readonly head: ResolvedRevision;
  readonly author: Author;
  /** Only then does a file soft-delete, which is what the fail-safe is for. */
  readonly overwrite?: boolean;
}

export interface Difference {
  readonly before: RevisionEntities | null;
  readonly after: RevisionEntities;
  /** All those of each dataset that changed, since DataHub may never have had the earlier file, and those that are gone. */
  readonly entities: Iterable<Entity>;
  readonly failSafe: string | null;
}

export async function differenceOf(request: DifferenceRequest): Promise<Difference> {
  const { project, base, head, onProgress } = request;
  const narrow = base && (await narrowDifference(base, request));
  if (narrow) return narrow;
  const describe = async (side: ResolvedRevision, earlier: RevisionEntities | null): Promise<RevisionEntities> => {
    const { analysis } = await analyzeRevision(project, side.revision, { onProgress, discardsColumns: true });
    return describeOffline({ ...side, analysis }, request.author, earlier);
  };
  const before = base && (await describe(base, null));
  return between(before, await describe(head, before), request);
}

/** From the files that changed, and those that they concern. Null where it takes every file to tell. */
async function narrowDifference(base: ResolvedRevision, request: DifferenceRequest): Promise<Difference | null> {
  const { project, head, onProgress } = request;
  if (!isSameJson([base.options, base.linkTemplate], [head.options, head.linkTemplate])) return null;
  const comparison = await narrowComparison(project, base.revision, head, { onProgress });
  if (comparison === null) return null;
  const before = describeOffline({ ...base, analysis: comparison.before }, request.author, null, comparison.whole);
  const after = describeOffline({ ...head, analysis: comparison.after }, request.author, before, comparison.whole);
  const movesStorage = [before, after]
    .flatMap(({ entities }) => entities.all())
    .some(({ urn, isStorage }) => isStorage && !isSameJson(before.entities.get(urn), after.entities.get(urn)));
  const difference = between(before, after, request);
  // What is gone is a greater share of a part than of the whole.
  return movesStorage || difference.failSafe !== null ? null : difference;
}

function between(
  before: RevisionEntities | null,
  after: RevisionEntities,
  { head, overwrite }: DifferenceRequest,
): Difference {
  const differs = (urn: string): boolean => !before || !isSameJson(before.entities.get(urn), after.entities.get(urn));
  const changed = new Set([...after.urns.values()].filter((urns) => urns.some(differs)).flat());
  const settings = head.options.datahub ?? {};
  const earlier = before?.entities.urns() ?? [];
  const current = new Set([...after.entities.urns(), ...after.heldUrns]);
  const failSafe = overwrite ? failSafeOf(earlier, current, settings) : null;
  const gone = failSafe === null ? removalsFor(earlier, current, settings) : [];
  function* entities(): Generator<Entity> {
    yield* after.entities.at(changed);
    yield* gone;
  }
  return { before, after, entities: entities(), failSafe };
}
