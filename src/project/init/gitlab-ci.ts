// What an existing .gitlab-ci.yml allows. Only that file is read, not what it includes.
import { isDeepStrictEqual } from "node:util";
import { type CollectionTag, parseAllDocuments } from "yaml";
import { isObject, type JsonObject, textIn } from "../../collections/json.js";

export const DEFAULT_STAGE = "test";
/** GitLab makes no pipeline whose only jobs are in these. */
const EDGE_STAGES = [".pre", ".post"];
const NO_JOBS = ["default", "stages", "variables", "image", "services", "cache", "before_script", "after_script"];
const ON_MERGE_REQUEST = /==\s*["']merge_request_event|(?<!!)\$CI_MERGE_REQUEST_(?!\w+\s*==\s*null)/;
/** What it stands for may be in another file, so it counts as no stage, rule or script. */
const REFERENCE: CollectionTag = { tag: "!reference", collection: "seq", resolve: () => false };

/** Null unless the text is YAML with a mapping at its top. */
export function parsePipeline(text: string): JsonObject | null {
  const documents = parseAllDocuments(text, { merge: true, uniqueKeys: false, customTags: [REFERENCE] });
  if (documents.some(({ errors }) => errors.length > 0)) return null;
  try {
    // A header with `spec` may stand before it.
    const pipeline: unknown = documents.at(-1)?.toJS({ maxAliasCount: -1 }) ?? {};
    return isObject(pipeline) ? pipeline : null;
  } catch (error) {
    // An alias without its anchor.
    if (error instanceof ReferenceError) return null;
    throw error;
  }
}

/** One that the pipeline surely has. Null if only an included file says which it has. */
export function stageIn(pipeline: JsonObject): string | null {
  const isStated = "stages" in pipeline;
  if (!isStated && !("include" in pipeline)) return DEFAULT_STAGE;
  const jobs = Object.entries(pipeline).flatMap(([name, job]) => (isObject(job) && !name.startsWith(".") ? [job] : []));
  const named: unknown[] = isStated ? itemsOf(pipeline.stages) : jobs.map(({ stage }) => stage);
  const stages = named.filter((stage) => typeof stage === "string").filter((stage) => !EDGE_STAGES.includes(stage));
  return stages.includes(DEFAULT_STAGE) ? DEFAULT_STAGE : (stages[0] ?? null);
}

/**
 * Whether a job for merge requests leaves the others as they are. Where they run in branch pipelines alone, it would start a
 * second pipeline, and "Pipelines must succeed" would look at that and no longer at theirs.
 */
export function suitsMergeRequestJob(pipeline: JsonObject): boolean {
  if (Object.keys(pipeline).every((key) => NO_JOBS.includes(key))) return true;
  const { workflow } = pipeline;
  return (isObject(workflow) && "rules" in workflow ? [workflow] : Object.values(pipeline)).some(runsOnMergeRequests);
}

function runsOnMergeRequests(job: unknown): boolean {
  if (!isObject(job)) return false;
  const { rules, only } = job;
  const admits = (rule: unknown): boolean =>
    isObject(rule) && rule.when !== "never" && ON_MERGE_REQUEST.test(textIn(rule.if));
  return itemsOf(rules).some(admits) || itemsOf(isObject(only) ? only.refs : only).includes("merge_requests");
}

export function scriptsIn(pipeline: JsonObject): string[] {
  const items = Object.values(pipeline).flatMap((job) => (isObject(job) ? itemsOf(job.script) : []));
  return items.filter((item) => typeof item === "string");
}

/** GitLab flattens the lists that anchors nest. */
function itemsOf(value: unknown): unknown[] {
  return [value].flat(2);
}

/** What to put at the end of the text so that it gains the job and nothing else changes. Null if that cannot be done. */
export function additionTo(text: string, job: string): string | null {
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  const addition = (gap + job).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
  const wanted = { ...parsePipeline(text), ...parsePipeline(job) };
  return isDeepStrictEqual(parsePipeline(text + addition), wanted) ? addition : null;
}
