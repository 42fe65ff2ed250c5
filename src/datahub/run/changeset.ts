import type { RunOptions } from "../../project/analyze.js";
import { compareRevisions } from "../../project/compare.js";
import { resolveCommit } from "../../project/git/history.js";
import type { Project } from "../../project/project.js";
import { UserError } from "../../project/user-error.js";
import { VERSION } from "../../project/version.js";
import { isForbidden, type Client } from "../api/client.js";
import { EntityCache } from "../api/entity-cache.js";
import type { Entity } from "../aspects/entity.js";
import { labelEntities } from "../aspects/schema.js";
import { Catalog } from "../catalog/catalog.js";
import { resolveDomains, type Domains } from "../catalog/domains.js";
import { commitNamed, type ResolvedRevision } from "../../publish/revision.js";
import { canonical, digestOf } from "../../collections/json.js";
import type { Author } from "../naming/author.js";
import { withShortfalls } from "../../publish/warnings.js";
import type { DataHubWarnings } from "../report.js";
import { heldDatasets, readingWarnings } from "../../publish/held.js";
import { entityTypeOf } from "../naming/urns.js";
import { NO_CHECKPOINT, type Checkpoint } from "../checkpoint/checkpoint.js";
import { diffWithCheckpoint, type CheckpointDiff } from "./checkpoint-diff.js";
import { hiddenEdgeLines } from "./hidden-edges.js";
import { analyzeChanges, analyzeWhole, type AnalyzedPart } from "../../publish/changed-part.js";
import { writesOf, type EntityWrites } from "./send.js";

export interface ChangesetRequest {
  readonly project: Project;
  readonly head: ResolvedRevision;
  readonly client: Client;
  readonly author: Author;
  /** Compares every dataset with what DataHub holds. */
  readonly all?: boolean;
  /** Compares those that changed since this revision too, whatever the checkpoint says. */
  readonly since?: string;
  /** Publishes from any branch and over a newer commit, and takes all that is stored for indexed. */
  readonly force?: boolean;
  readonly onProgress?: RunOptions["onProgress"];
}

/** What it takes to get from one checkpoint to the next. Working it out only reads. */
export interface Changeset {
  readonly cache: EntityCache;
  readonly updates: readonly EntityWrites[];
  readonly next: Checkpoint;
  readonly warnings: DataHubWarnings;
}

interface RunState {
  readonly checkpoint: Checkpoint;
  readonly catalog: Catalog;
  readonly domains: Domains;
  readonly run: RunOptions;
}

export async function prepareChangeset(request: ChangesetRequest, checkpoint: Checkpoint): Promise<Changeset> {
  const { head, author, onProgress } = request;
  const cache = new EntityCache(request.client);
  const catalog = new Catalog(cache, author, head.options.datahub ?? {});
  const run: RunOptions = { onProgress, schemaSource: catalog };
  const settings = digestOf(canonical([VERSION, head.options, head.linkTemplate]));
  const state = { checkpoint, catalog, run, domains: await resolveDomains(head.options.datahub ?? {}, cache) };
  const { part, diff } = await narrowestDiff(request, state, settings);
  if (head.isIdGuessed && diff.isUnrelated) await requireSameProject(request, checkpoint);

  onProgress?.("Comparing with DataHub");
  const updates = await updatesFor(diff.entities, cache, author, checkpoint);
  const next = {
    ...NO_CHECKPOINT,
    commit: head.commit,
    settings: diff.failSafe === null ? settings : null,
    varFlags: Object.keys(request.project.flags.vars ?? {}).sort(),
    datasets: diff.datasets,
    uncounted: diff.uncounted,
    unreadable: [...part.unreadable].sort(),
  };
  const warnings = warningsOf(diff, part, state, head);
  return { cache, updates, next, warnings };
}

/** Reads the entities, and the tags and terms that they use, and merges with them. */
export async function updatesFor(
  entities: readonly Entity[],
  cache: EntityCache,
  author: Author,
  checkpoint: Checkpoint,
): Promise<EntityWrites[]> {
  const urns = entities.map(({ urn }) => urn);
  // A first run's queries can hardly exist, and if they do, the conditional writes say so.
  await cache.load(checkpoint === NO_CHECKPOINT ? urns.filter((urn) => entityTypeOf(urn) !== "query") : urns);
  const labels = labelEntities(entities);
  await cache.load(labels.map(({ urn }) => urn)).catch((error: unknown) => {
    // They then count as absent, and the refusal of their write is reported.
    if (!isForbidden(error)) throw error;
  });
  return writesOf([...entities, ...labels], cache, author);
}

/** Two folders of one name would each remove what the other publishes. */
async function requireSameProject({ project, head }: ChangesetRequest, { commit }: Checkpoint): Promise<void> {
  if (project.repository && commit !== null && (await resolveCommit(project.repository, commit)) !== null) return;
  throw new UserError(
    `DataHub has other datasets from a project in a folder named "${head.repositoryId}"; ` +
      "set datahub.repository_id to that name if this is the same project, or to a new name if it is not.",
  );
}

/** Analyses as few files as give the exact result. */
async function narrowestDiff(
  request: ChangesetRequest,
  state: RunState,
  settings: string,
): Promise<{ part: AnalyzedPart; diff: CheckpointDiff }> {
  const { project, head, all, since } = request;
  const { checkpoint, catalog, domains, run } = state;
  const hasOtherSettings = checkpoint.settings !== settings;
  const isTrusted = !all && !hasOtherSettings && checkpoint.pending.length === 0;
  const lacksFlag = checkpoint.varFlags.some((name) => !Object.hasOwn(project.flags.vars ?? {}, name));
  const cause = lacksFlag ? "missing-flag" : hasOtherSettings ? "settings" : "edit";
  const named = since === undefined ? null : await datasetsChangedSince(since, request, run);
  const distrusts = (name: string): boolean => !isTrusted || named?.has(name) === true;
  const diffIn = async (narrow: AnalyzedPart | null): Promise<{ part: AnalyzedPart; diff: CheckpointDiff }> => {
    const part = narrow ?? (await analyzeWhole(project, head, run));
    run.onProgress?.("Looking up tables in DataHub");
    const held = heldDatasets(part.analysis, checkpoint.datasets, part.unreadable);
    const input = { ...head, analysis: part.analysis, held };
    const diff = await diffWithCheckpoint({ input, part, checkpoint, catalog, domains, cause, distrusts });
    return diff ? { part, diff } : diffIn(null);
  };
  // What a dataset waits for is in files that no longer name it.
  const isWaiting = [...checkpoint.datasets.values()].some((record) => record.isWaiting);
  const changed = isTrusted && !isWaiting ? await analyzeChanges(project, head, checkpoint, run) : null;
  return diffIn([...(named ?? [])].every((name) => changed?.names?.has(name)) ? changed : null);
}

async function datasetsChangedSince(
  since: string,
  { project, head }: ChangesetRequest,
  run: RunOptions,
): Promise<ReadonlySet<string>> {
  const id = await commitNamed(project, since);
  return (await compareRevisions(project, { kind: "commit", id }, head.revision, run)).whole;
}

function warningsOf(
  diff: CheckpointDiff,
  part: AnalyzedPart,
  state: RunState,
  { options }: ResolvedRevision,
): DataHubWarnings {
  const { checkpoint, catalog, domains } = state;
  const searchNotes =
    catalog.searchFault === null
      ? []
      : [
          `Tables may have been missed if DataHub spells their names in an unusual mix of upper and lower case. ${catalog.searchFault}`,
        ];
  return {
    ...withShortfalls(readingWarnings(part, checkpoint, options), [diff.failSafe]),
    omissions: diff.omissions,
    hiddenEdges: hiddenEdgeLines(diff.entities, (urn) => catalog.cache.get(urn), catalog.author),
    notes: [...diff.notes, ...searchNotes, ...domains.notes],
  };
}
