// RUNS=200 SEED=7 node --import tsx test/datahub/convergence.test.ts searches further.
import { deepStrictEqual, ok } from "node:assert";
import { basename } from "node:path";
import fc from "fast-check";
import { test } from "uvu";
import { canonical } from "../../src/collections/json.js";
import { analyzeRevision } from "../../src/project/analyze.js";
import { openProject } from "../../src/project/project.js";
import { startDataHub, type DataHub, type Fault } from "../support/datahub.js";
import { checkpointIn, configured, drawEdge, ingestTable, publishTo, urn } from "../support/publishing.js";
import { createRepository, type Files, type TestRepository } from "../support/repository.js";
import { histories } from "../support/warehouse.js";

const numRuns = Number(process.env.RUNS ?? 5);
const seed = Number(process.env.SEED ?? 1);
const hosting = { repository: "acme/shop", url: "https://example.com/acme/shop", defaultBranch: "main" };
const stamp = { time: 1, actor: "urn:li:corpuser:someone" };

function extend(hub: DataHub, dataset: string, aspect: string, list: string, entry: object): void {
  hub.put(dataset, aspect, { [list]: [...(hub.aspect(dataset, aspect)?.[list] ?? []), entry] });
}

/** Each leaves its word in the dataset. */
const otherWriters = {
  edge: (hub, dataset, word) => drawEdge(hub, dataset, urn(word)),
  link: (hub, dataset, url) =>
    extend(hub, dataset, "institutionalMemory", "elements", { url, description: "", createStamp: stamp }),
  tag: (hub, dataset, fieldPath) =>
    extend(hub, dataset, "editableSchemaMetadata", "editableSchemaFieldInfo", {
      fieldPath,
      globalTags: { tags: [{ tag: "urn:li:tag:pii" }] },
    }),
  property: (hub, dataset, word) => {
    const stored = hub.aspect(dataset, "datasetProperties");
    hub.put(dataset, "datasetProperties", {
      ...stored,
      description: "Edited",
      customProperties: { ...stored?.customProperties, [word]: "" },
    });
  },
  repository: (hub, dataset, word) => {
    const value = {
      dataset: urn(word),
      type: "VIEW",
      created: { time: 0, actor: "urn:li:corpuser:lineage-delta", message: "lineage-delta:other" },
    };
    hub.patch(dataset, [{ op: "add", path: `/upstreams/${urn(word)}`, value }]);
  },
};

const faults: Fault[] = [
  { status: 429 },
  { status: 500 },
  { status: 503, after: true },
  { status: "drop" },
  { status: "drop", after: true },
];
/** What happens at one request. */
const event = fc.oneof(
  { weight: 5, arbitrary: fc.constant({}) },
  { weight: 1, arbitrary: fc.record({ fault: fc.constantFrom(...faults) }) },
  { weight: 2, arbitrary: fc.record({ writer: fc.constantFrom(...Object.keys(otherWriters)), pick: fc.nat(50) }) },
);
const run = fc.record({
  kind: fc.constantFrom("usual", "usual", "usual", "skipped", "crashed", "late", "overtaken", "force-pushed"),
  pick: fc.nat(3),
  events: fc.array(event, { minLength: 30, maxLength: 30 }),
});

const switches = fc.record({ hasTags: fc.boolean(), hasConnector: fc.boolean() });

function withSettings(files: Files, dialect: string, hasTags: boolean): Files {
  if (!files["lineage-delta.yml"]) return files;
  const options = JSON.parse(String(files["lineage-delta.yml"]));
  const classification = hasTags ? options.classification?.map((rule) => ({ ...rule, tags: ["pii"] })) : undefined;
  return {
    ...files,
    ...configured({
      ...options,
      classification,
      database: dialect === "postgres" ? "db" : undefined,
    }),
  };
}

/** What unreadable SQL gave is kept on purpose, so only a commit without any can be held against a clean publish. */
async function commitWithoutUnreadable(repository: TestRepository): Promise<void> {
  for (;;) {
    const { analysis } = await analyzeRevision(openProject({ cwd: repository.folder }), { kind: "working-tree" });
    const paths = [...analysis.unreadableFiles];
    if (paths.length === 0) return;
    repository.commit(Object.fromEntries(paths.map((path) => [path, null])));
  }
}

/** So is what an unknown name may stand for, until its file goes, from whichever folder it may have moved to. */
function filesThatWait(hub: DataHub, repository: TestRepository): string[] {
  const waiting = checkpointIn(hub).datasets.filter(({ isWaiting }) => isWaiting);
  const names = new Set(waiting.flatMap(({ files }) => files.map((path) => basename(path))));
  return repository.git("ls-files").split("\n").filter((path) => names.has(basename(path)));
}

/** Without the order of lists, the digests in our claim, and aspects that were blanked for want of a conditional delete. */
function substanceOf(value, key = "") {
  if (key === "lineage-delta:shop") return true;
  if (typeof value !== "object") return value;
  if (value.fields?.length === 0 || value.viewLogic === "") return undefined;
  if (Array.isArray(value)) {
    return value.length === 0 ? undefined : value.map((item) => canonical(substanceOf(item))).sort();
  }
  const entries = Object.entries(value)
    .map(([name, inner]) => [name, substanceOf(inner, name)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length === 0 ? undefined : Object.fromEntries(entries);
}

function assertSameState(hub: DataHub, clean: DataHub, touchedByOthers: Set<string>): void {
  deepStrictEqual(checkpointIn(hub), checkpointIn(clean));
  for (const entity of new Set([...hub.urns(), ...clean.urns()])) {
    const [actual, expected] = [hub.aspects(entity), clean.aspects(entity)];
    const isPublished =
      expected.status !== undefined &&
      (!expected.datasetKey || JSON.stringify(expected).includes("lineage-delta:shop"));
    // A dataset that has left the repository keeps its subtype, its place and its last schema, as after a connector's run.
    const shared = ["upstreamLineage", "datasetProperties", "institutionalMemory", "editableSchemaMetadata"];
    // Whoever writes first gets the server's defaults for these two.
    const defaults = touchedByOthers.has(entity) ? ["browsePathsV2", "dataPlatformInstance"] : [];
    for (const aspect of isPublished
      ? Object.keys({ ...actual, ...expected }).filter((name) => !defaults.includes(name))
      : shared) {
      deepStrictEqual(
        { entity, aspect, value: substanceOf(actual[aspect]) },
        { entity, aspect, value: substanceOf(expected[aspect]) },
      );
    }
    if (!clean.urns().includes(entity)) {
      deepStrictEqual({ entity, removed: actual.status.removed }, { entity, removed: true });
    }
  }
}

for (const dialect of ["hive", "postgres"] as const) {
  test(`any history ends as one clean publish does, and loses nothing of others, in ${dialect}`, async () => {
    const tally = { crashes: 0, foreignWrites: 0, removals: 0 };
    const runs = fc.array(run, { minLength: 8, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(histories(dialect), runs, switches, async (history, plans, { hasTags, hasConnector }) => {
        const [hub, clean] = [await startDataHub(), await startDataHub()];
        const ingested = dialect === "hive" ? urn("Y.T2") : urn("db.y.t2", "postgres");
        for (const each of hasConnector ? [hub, clean] : []) ingestTable(each, ingested, ["a", "b", "email"]);
        const repository = createRepository();
        repository.git("remote", "add", "origin", repository.folder);
        const publish = (commit?: string) => publishTo(hub, repository.folder, { commit, hosting });
        const commits: string[] = [];
        const foreign: [dataset: string, word: string][] = [];

        const disturb = ({ kind, pick, events }, duringWrite?: () => Promise<unknown>) => {
          let writesLeft = kind === "crashed" ? pick + 1 : Infinity;
          hub.intercept = async (request) => {
            if (request.kind === "write" && writesLeft-- <= 0) return { status: 500 };
            if (request.kind === "write" && request.type === "dataset") await duringWrite?.();
            const { fault, writer, pick: choice } = events.pop() ?? {};
            const targets =
              request.kind === "write" && request.type === "dataset"
                ? request.body.map((entity) => entity.urn)
                : hub.urns("dataset");
            const dataset = targets[choice % targets.length];
            if (writer && dataset) {
              const word = `foreign_${foreign.length}_`;
              foreign.push([dataset, word]);
              for (const each of [hub, clean]) otherWriters[writer](each, dataset, word);
            }
            return fault;
          };
        };

        for (const [index, files] of history.entries()) {
          const plan = { ...plans[index], events: [...plans[index].events] };
          if (plan.kind === "force-pushed" && index > 1) repository.git("reset", "--hard", "HEAD~1");
          commits.push(repository.commit(withSettings(files, dialect, hasTags)));
          if (plan.kind === "skipped") continue;
          const newerRuns =
            plan.kind === "overtaken" ? [() => publish(repository.commit({ "x/t1.sql": null, "y/t2.sql": null }))] : [];
          disturb(plan, async () => newerRuns.pop()?.());
          await publish(commits.at(-1)).catch((error) => {
            ok(plan.kind === "crashed", error);
            tally.crashes++;
          });
          if (plan.kind === "late") await publish(commits[plan.pick % commits.length]);
        }
        await commitWithoutUnreadable(repository);
        disturb({ ...plans[7], kind: "usual", events: [...plans[7].events] });
        await publish();
        for (let paths; (paths = filesThatWait(hub, repository)).length > 0; await publish()) {
          repository.commit(Object.fromEntries(paths.map((path) => [path, null])));
          await commitWithoutUnreadable(repository);
        }
        await publishTo(clean, repository.folder, { hosting });

        deepStrictEqual([...hub.unindexed], []);
        assertSameState(hub, clean, new Set(foreign.map(([dataset]) => dataset)));
        for (const [dataset, word] of foreign) {
          ok(JSON.stringify(hub.aspects(dataset)).includes(word), `${word} is lost`);
        }
        if (hasConnector) deepStrictEqual(hub.aspect(ingested, "schemaMetadata").hash, "");
        [hub.intercept, hub.requests] = [() => undefined, []];
        await publish();
        deepStrictEqual(hub.writes, []);
        tally.foreignWrites += foreign.length;
        tally.removals += hub.urns().length - hub.live().length;
        await Promise.all([hub.close(), clean.close()]);
      }),
      { numRuns, seed, includeErrorInReport: true, endOnFailure: true },
    );
    ok(
      Object.values(tally).every((count) => count > 0),
      `too few cases say anything: ${JSON.stringify(tally)}`,
    );
  });
}

test.run();
