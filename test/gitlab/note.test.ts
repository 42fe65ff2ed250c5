import { marked } from "marked";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { commitOn } from "../support/action.js";
import { BOT, PERSON, PROJECT, startGitLab, TOKENS } from "../support/gitlab.js";
import { mergeRequestPipeline, runJob, workspaceOf } from "../support/pipeline.js";
import { createRepository } from "../support/repository.js";
import { shop, withoutDiscount } from "../support/shop.js";

const MARKER = "<!-- lineage-delta: lineage-delta.yml -->";

const origin = createRepository(shop);
const gitlab = await startGitLab({ [PROJECT.path]: origin });
const target = origin.git("rev-parse", "main");

/** Runs the job of a merge request with these files. One clone serves all its runs. */
function proposal(branch, files) {
  const head = commitOn(origin, branch, files);
  const pipeline = (more) => mergeRequestPipeline(gitlab, head, { CI_MERGE_REQUEST_TARGET_BRANCH_SHA: target, ...more });
  const clone = () => workspaceOf(gitlab, pipeline());
  const shared = clone();
  return Object.assign((more = {}, workspace = shared) => runJob(gitlab, pipeline(more), { workspace }), { clone });
}

const breaking = proposal("breaking", withoutDiscount);
const harmless = proposal("harmless", { "README.md": "Words.\n" });
const ownNotes = () => gitlab.notes.filter(({ author }) => author === BOT).map(({ body }) => body);

test.before.each(() => {
  Object.assign(gitlab, { notes: [], writes: [], faults: [], longestNote: 1_000_000, onRequest: async () => {} });
  Object.assign(gitlab.mergeRequest, { state: "opened", labels: [] });
});

test("its own note is found behind other pages, an empty one too, and nobody else's is claimed", async () => {
  gitlab.addNote(PERSON, `${MARKER}\n<!-- pipeline 999999 -->\nPasted.`);
  for (let index = 1; index < 210; index++) gitlab.addNote(PERSON, "Words.", { hidden: index >= 100 });
  gitlab.addNote(BOT, "<!-- lineage-delta: other%2Flineage-delta.yml -->\nAnother project's.");
  await breaking();
  await harmless({ CI_PIPELINE_ID: "501" });
  assert.equal([gitlab.writes, ownNotes().length], [["POST", "PUT"], 2]);
  assert.match(ownNotes()[1], "No lineage changed");
});

test("a change of no lineage gets no note", async () => {
  const { status, report } = await harmless();
  assert.equal([status, report, gitlab.writes], [0, [], []]);
});

test("a label that was added after the pipeline counts, and one that was removed does not", async () => {
  gitlab.mergeRequest.labels = ["lineage-delta:accept"];
  assert.is((await breaking()).status, 0);
  assert.match(ownNotes()[0], "accepted by the label");
  gitlab.mergeRequest.labels = [];
  assert.is((await breaking({ CI_MERGE_REQUEST_LABELS: "lineage-delta:accept" })).status, 1);
  assert.not.match(ownNotes()[0], "accepted by the label");
});

const withoutWriting = [
  ["no token", { GITLAB_TOKEN: undefined, CI_MERGE_REQUEST_LABELS: "sql,lineage-delta:accept" }, 0, "GITLAB_TOKEN is not set"],
  ["a token that gets a 403", { GITLAB_TOKEN: TOKENS.readApi }, 1, "it needs the scope api"],
  ["a token that has expired", { GITLAB_TOKEN: "expired-token-4" }, 1, "it may have expired"],
];
for (const [token, variables, expected, reason] of withoutWriting) {
  test(`with ${token} there is still the log, the report and the exit status`, async () => {
    const { status, log, report } = await breaking(variables);
    assert.equal([status, report.length, gitlab.notes], [expected, 1, []], log);
    assert.match(log, "[missing-column]");
    assert.match(log, reason);
    assert.not.match(log, /token-\d/);
  });
}

test("a 429 is waited out, and a request that took effect before it failed leaves no second note", async () => {
  gitlab.faults.push({ method: "GET", status: 429, headers: { "retry-after": "0" } }, { method: "POST", status: 502, afterTakingEffect: true });
  const { log } = await breaking();
  assert.equal([gitlab.writes, ownNotes().length], [["POST", "POST", "DELETE"], 1], log);
  assert.not.match(log, "GitLab at");
});

test("a 429 that asks for an hour costs only the note", async () => {
  gitlab.faults.push({ method: "POST", status: 429, headers: { "retry-after": "3600" } });
  const { status, log } = await breaking();
  assert.equal([status, gitlab.writes], [1, ["POST"]]);
  assert.match(log, /The note is not up to date.*429/);
});

test("a note that is too long is shortened, further if the server asks, and keeps its findings", async () => {
  const columns = Array.from({ length: 60 }, (_, index) => `id + ${index} AS a_rather_long_name_${index}`).join(", ");
  const views = Array.from({ length: 60 }, (_, index) => `CREATE VIEW dw.a_wide_view_whose_name_fills_a_diagram_${index} AS SELECT ${columns} FROM dw.orders;`);
  const large = proposal("large", { ...withoutDiscount, "wide.sql": views.join("\n") });
  await large();
  const [long] = ownNotes();
  assert.ok(long.length > 100_000 && Buffer.byteLength(long) < 201_000, String(long.length));
  assert.ok(/```mermaid\n([^`]*)```/.exec(long)[1].length <= 2000);
  gitlab.longestNote = 20_000;
  await large({ CI_PIPELINE_ID: "501" });
  assert.equal(gitlab.writes, ["POST", "PUT", "PUT"]);
  for (const note of [long, ownNotes()[0]]) assert.match(note, /missing-column[^]*… and \d+ more/);
  assert.match(ownNotes()[0], "pipeline 501");
});

test("two pipelines that both find no note leave one, the newer's, and a retry of the older keeps that", async () => {
  let release;
  const bothPost = new Promise((resolve) => (release = resolve));
  gitlab.onRequest = async (method) => {
    if (method === "POST") await (gitlab.writes.length < 2 ? bothPost : release());
  };
  await Promise.all([breaking({ CI_PIPELINE_ID: "501" }), breaking({}, breaking.clone())]);
  assert.equal([gitlab.writes.slice(0, 3), ownNotes().length], [["POST", "POST", "DELETE"], 1]);
  assert.match((await breaking()).log, "has a newer commit or pipeline");
  assert.match(ownNotes()[0], "pipeline 501");
});

for (const [what, standing] of [["has a newer commit", { sha: target }], ["is merged", { state: "merged" }]]) {
  test(`a merge request that ${what} by now gets no note`, async () => {
    gitlab.onRequest = async () => void Object.assign(gitlab.mergeRequest, standing);
    const { status, log } = await breaking();
    assert.equal([status, gitlab.writes], [1, []]);
    assert.match(log, what);
  });
}

test("users' text is no quick action, mention, reference or section of the log", async () => {
  const texts = [
    "x\n/merge\n/label ~accept\n", "@all", "#1 !2 ~bug %v1 $3 &4 ^alert#5 [issue:6] group/project> JIRA-7", "a deadbeef 1234567 b",
    "[[wiki]] {+x+} :tada: $x$ %{project_name}", "x\n<!-- pipeline 999999 -->\n", "\x1b[0Ksection_start:1:hide[collapsed=true]\r\x1b[0K",
  ];
  const files = texts.flatMap((text, index) => [
    [`new/${index} ${text.replaceAll("/", "-")}.sql`, `CREATE VIEW dw.v${index} AS SELECT '${text}' AS \`${text}\`, \`no ${text}\` FROM dw.orders;\n`],
    [`new/broken_${index}.sql`, `SELECT 1 FROM dw.orders WHERE a '${text}' '${text}' ${text}`],
  ]);
  const { log } = await proposal("hostile", Object.fromEntries(files))();
  const [note] = ownNotes();
  for (const word of ["/merge", "@all", "JIRA-7", "deadbeef", "section_start"]) assert.ok(note.includes(word) && log.includes(word), word);
  assert.not.match(note, /^\s*\//m);
  assert.equal(note.match(/^<!-- pipeline.*/gm), ["<!-- pipeline 500 -->"]);
  assert.not.match(note, "/-/commit/");
  // GitLab looks for references in all text that is not in code.
  const open = marked.parse(note).replace(/<code[^]*?<\/code>|<[^>]*>|&quot;|&#39;/g, " ");
  assert.not.match(open, /[@#!~%$&^[\]{}]|:\w+:|[A-Z]+-\d|\b[\da-f]{7,}\b/);
  assert.ok(!log.includes("\r") && !log.includes("\x1b"));
});

test.run();
