import { test } from "uvu";
import * as assert from "uvu/assert";
import { parseConfig } from "../../src/project/config/parse.js";

function mistakeIn(text) {
  try {
    parseConfig("c.yml", text);
  } catch (error) {
    assert.is(error.name, "UserError");
    return error.message;
  }
  return "accepted";
}

const accepted = [
  ["CR alone", "dialect: spark\rdatabase: d\r", { dialect: "spark", database: "d" }],
  ["non-breaking spaces", "vars:\n\u00a0\u00a0a:\u00a0x\u00a0y", { vars: { a: "x\u00a0y" } }],
  ["an empty file", "", {}],
  ["comments alone", "# dialect: spark\n", {}],
  [
    "a key whose entries are all commented out",
    "exclude:\n  # - scratch/**\nvars:\ndialect: spark",
    { dialect: "spark" },
  ],
  [
    "a variable is the text that was typed",
    "vars: { m: 01, v: 1.10, on: no, e: , n: null }",
    { vars: { m: "01", v: "1.10", on: "no", e: "", n: "null" } },
  ],
  [
    "so is one in a list of sets in an override",
    "overrides: [{ files: [a], vars: [{ m: 007 }] }]",
    { overrides: [{ files: ["a"], vars: [{ m: "007" }] }] },
  ],
  ["CRLF", "dialect: spark\r\nexclude:\r\n  - a\r\n", { dialect: "spark", exclude: ["a"] }],
  [
    "anchors and merges",
    "vars: &v { a: x }\noverrides: [{ files: [f], vars: { <<: *v, b: y } }]",
    { vars: { a: "x" }, overrides: [{ files: ["f"], vars: { a: "x", b: "y" } }] },
  ],
];
for (const [rule, text, options] of accepted) test(rule, () => assert.equal(parseConfig("c.yml", text), options));

const refused = [
  ["a misspelt key", "dialect: hive\nexlude: [a]", 'c.yml:2:1: unknown key "exlude"; did you mean "exclude"?'],
  [
    "a key in another style",
    "defaultDatabase: dw",
    'c.yml:1:1: unknown key "defaultDatabase"; did you mean "default_database"?',
  ],
  [
    "a misspelt key in an override",
    "overrides:\n  - files: [a]\n    dialekt: spark",
    'c.yml:3:5: unknown key "overrides[0].dialekt"; did you mean "dialect"?',
  ],
  [
    "a misspelt key that is required",
    "overrides:\n  - file: [a]",
    'c.yml:2:5: unknown key "overrides[0].file"; did you mean "files"?',
  ],
  [
    "a misspelt key under datahub",
    "datahub:\n  platform_instanse: a",
    'c.yml:2:3: unknown key "datahub.platform_instanse"; did you mean "platform_instance"?',
  ],
  [
    "a key like no other",
    "classification:\n  - columns: [a]\n    zzzzzzzz: 1",
    'c.yml:3:5: unknown key "classification[0].zzzzzzzz"; the keys here are columns, values, tags, terms, sensitive.',
  ],
  [
    "a misspelt value",
    "\ndialect: postgresql",
    'c.yml:2:10: "dialect" cannot be "postgresql"; did you mean "postgres"?',
  ],
  ["a value in capitals", "dialect: HIVE", 'c.yml:1:10: "dialect" cannot be "HIVE"; did you mean "hive"?'],
  [
    "a value like no other",
    "fail_on: sometimes",
    'c.yml:1:10: "fail_on" must be error, warning or never, not "sometimes".',
  ],
  [
    "a misspelt finding",
    "severity:\n  missing_column: warning",
    'c.yml:2:3: unknown key "severity.missing_column"; did you mean "missing-column"?',
  ],
  ["text for a list", "include: a.sql", 'c.yml:1:10: "include" must be a list, not "a.sql".'],
  ["a list for a mapping", "datahub: [a]", 'c.yml:1:10: "datahub" must be a mapping, not a list.'],
  ["names for variables", "vars: [a, b]", 'c.yml:1:8: "vars[0]" must be a mapping, not "a".'],
  [
    "a list for a variable",
    "vars: { a: [b] }",
    'c.yml:1:12: "vars.a" must be text, a number or true or false, not a list.',
  ],
  ["a list for the whole", "- dialect: hive", "c.yml:1:1: the settings must be a mapping, not a list."],
  ["a missing key", "overrides:\n  - dialect: spark", 'c.yml:2:5: "overrides[0].files" is missing.'],
  ["an empty pattern", 'exclude: [""]', 'c.yml:1:11: "exclude[0]" must not be empty.'],
  [
    "an unknown encoding",
    "encoding: klingon",
    'c.yml:1:11: "encoding" must name an encoding, such as utf-8, gbk or windows-1252.',
  ],
  [
    "a snapshot outside the project",
    "schemas: ../s.json",
    `c.yml:1:10: "schemas" must be a path inside the project's folder.`,
  ],
  ["a later format", "version: 2", 'c.yml:1:10: "version" must be 1, not 2.'],
  ["a repeated key", "dialect: hive\ndialect: spark", 'c.yml:2:1: the key "dialect" is there twice.'],
  [
    "a pattern without quotes",
    "include:\n  - **/*.sql",
    'c.yml:2:5: a value that starts with * needs quotes: "**/*.sql".',
  ],
  ["nesting past the limit", `vars: ${"[".repeat(900_000)}`, "c.yml is nested more than 50 deep."],
  ["aliases past the limit", `database: &a x\nexclude:\n${"- *a\n".repeat(1001)}`, "c.yml has more than 1000 aliases."],
  ["a second document", "dialect: hive\n---\ndialect: spark", "c.yml:2:1: a second YAML document starts here."],
  ["a file past the limit", `# ${"x".repeat(2 ** 20)}`, "c.yml is over the limit of 1 MiB for a configuration file."],
];
for (const [rule, text, message] of refused) test(rule, () => assert.is(mistakeIn(text), message));

test("aliases that multiply are refused", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  assert.match(mistakeIn(["k0: &a0 [x]", ...levels].join("\n")), /^c\.yml:1:1: Excessive alias count/);
});

test.run();
