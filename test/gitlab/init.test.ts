import { appendFileSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { parse } from "yaml";
import { setUpGitLab } from "../../src/project/init/gitlab.js";
import { runCli } from "../support/cli.js";
import { createFolder, createRepository } from "../support/repository.js";

const [FILE, OWN_FILE] = [".gitlab-ci.yml", ".gitlab/lineage-delta.yml"];
const SETTINGS = { suffix: "", config: "lineage-delta.yml", packageSource: "variable" };
const RULES = '  rules:\n    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n';
const JOB = `unit:\n  script: [make]\n${RULES}`;

const read = (root, path) => readFileSync(join(root, path), "latin1");
const setUp = (root, settings = {}) => setUpGitLab({ root }, { ...SETTINGS, ...settings });

const added = [
  ["an empty file", "", "test"],
  ["comments alone", "# Nothing yet", "test"],
  ["stages and no job", "stages: [.pre, build]\n", "build"],
  ["stages that have test", `stages: [build, test]\n${JOB}`, "test"],
  ["stages that lack it", `stages:\n- "check: sql"\n- deploy\n${JOB}  stage: deploy\n`, "check: sql"],
  ["an include, and a job that shows a stage", `include: common.yml\n${JOB}  stage: verify\n`, "verify"],
  ["workflow rules for merge requests", "workflow:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\nunit: { script: make }\n", "test"],
  ["the older `only`", "unit:\n  script: make\n  only: { refs: [merge_requests] }\n", "test"],
  ["anchors, references and a repeated key", `.base: &base\n${RULES}a: { <<: *base, script: !reference [.x, script] }\na: { script: make }\n`, "test"],
  ["a header", `spec:\n  inputs: { x: { default: 1 } }\n---\n${JOB}`, "test"],
  ["Windows line ends, none at the end, and Latin-1", `# Gr\xfc\xdfe\n${JOB}`.trimEnd().replaceAll("\n", "\r\n"), "test"],
  ["the command in a comment, or for another project", `# lineage-delta gitlab\n${JOB}b: { script: lineage-delta gitlab --config b/lineage-delta.yml }\n`, "test"],
];
for (const [what, text, stage] of added) {
  test(`the job is added once, after every byte of a pipeline with ${what}`, () => {
    const root = createFolder({ [FILE]: Buffer.from(text, "latin1") });
    assert.equal([...setUp(root), ...setUp(root)].map(({ action }) => action), ["added to", "kept"]);
    const result = read(root, FILE);
    assert.ok(result.startsWith(text));
    assert.is(parse(result.slice(text.length))["lineage-delta"].stage, stage);
    assert.is(/[^\r]\n/.test(result), !text.includes("\r\n"));
  });
}

const leftAlone = [
  ["jobs of branch pipelines", "unit:\n  script: make\n", "Pipelines must succeed"],
  ["a workflow that rules merge requests out", `workflow:\n${RULES}      when: never\n    - when: always\n${JOB}`, "Pipelines must succeed"],
  ["a job for all but merge requests", 'unit:\n  script: make\n  rules: [{ if: $CI_PIPELINE_SOURCE != "merge_request_event" }]\n', "Pipelines must succeed"],
  ["stages that only an included file knows", `include: common.yml\n${JOB}`, "has no stage test"],
  ["stages by reference", `stages: !reference [.common, stages]\n${JOB}`, "has no stage test"],
  ["a syntax error", "unit: [\n", "could not be read"],
  ["an alias without its anchor", "unit: *gone\n", "could not be read"],
  ["JSON", '{ "unit": { "script": "make", "only": ["merge_requests"] } }\n', "under `include`"],
  ["an indented top", JOB.replace(/^(?=.)/gm, "  "), "under `include`"],
  ["the mark of a document's end", `${JOB}...\n`, "under `include`"],
  ["a last text that keeps its empty lines", `${JOB}  after_script: |+\n    make clean\n`, "under `include`"],
];
for (const [what, text, advice] of leftAlone) {
  test(`a pipeline with ${what} is left alone, and the job gets a file to include`, () => {
    const root = createFolder({ [FILE]: text });
    for (const outcomes of [setUp(root), setUp(root)]) assert.match(outcomes[0].todo.join("\n"), advice);
    assert.is(read(root, FILE), text);
    assert.is(parse(read(root, OWN_FILE))["lineage-delta"].script.at(-1), "lineage-delta gitlab");
    appendFileSync(join(root, FILE), `include: ${OWN_FILE}\n`);
    assert.equal(setUp(root).flatMap(({ todo }) => todo), []);
  });
}

test("a link is not written through, and a job of the same name is not replaced", () => {
  const linked = createFolder({ "shared.yml": JOB });
  symlinkSync("shared.yml", join(linked, FILE));
  const text = JOB.replace("unit", "lineage-delta");
  const named = createFolder({ [FILE]: text });
  assert.match(setUp(linked)[0].todo[0], "is a link");
  assert.match(setUp(named)[0].todo[0], "Rename it");
  assert.equal([read(linked, FILE), read(named, FILE)], [JOB, text]);
});

test("each project has a job, and one that the lock file holds needs no variable", () => {
  const root = createFolder();
  const other = { suffix: "-Bob-s-1", config: "Bob's #1/lineage-delta.yml", packageSource: "lock-file" };
  assert.match(setUp(root)[0].todo.join(), "LINEAGE_DELTA_PACKAGE");
  assert.not.match(setUp(root, other)[0].todo.join(), "LINEAGE_DELTA_PACKAGE");
  assert.equal(setUp(root, other).flatMap(({ todo }) => todo), []);
  assert.equal(Object.values(parse(read(root, FILE))).map(({ script }) => script.at(-1)), [
    "lineage-delta gitlab",
    "node_modules/.bin/lineage-delta gitlab --config 'Bob'\\''s #1/lineage-delta.yml'",
  ]);
});

test("the manual shows the job as it is written", () => {
  const root = createFolder();
  setUp(root);
  assert.ok(readFileSync("docs/gitlab.md", "utf8").includes(read(root, FILE).replace(/^#.*\n/, "")));
});

const signs = [
  ["the remote's host says GitLab", "git@gitlab.example.com:data/warehouse.git", {}, [], [true, false]],
  ["so does a pipeline", "https://git.example.com/data/warehouse", { [FILE]: JOB }, [], [true, false]],
  ["so does the flag", "https://git.example.com/data/warehouse", {}, ["--ci", "gitlab"], [true, false]],
  ["a repository's name does not", "https://git.example.com/data/gitlab-metrics", {}, [], [false, true]],
  ["a mirror on GitHub gets both", "https://github.com/data/warehouse", { [FILE]: JOB }, [], [true, true]],
];
for (const [rule, remote, files, args, expected] of signs) {
  test(rule, async () => {
    const repository = createRepository();
    repository.write({ "lineage-delta.yml": "", ...files });
    repository.git("remote", "add", "origin", remote);
    const { stdout, stderr } = await runCli(repository.folder, ["init", ...args]);
    assert.equal([/(wrote|added to) .gitlab-ci.yml/.test(stdout), existsSync(join(repository.folder, ".github"))], expected, stderr);
  });
}

test.run();
